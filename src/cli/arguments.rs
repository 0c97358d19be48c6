//! Turns the command line into a request, the same way for every tool.

use std::ffi::OsString;

use anyhow::{Result, anyhow, ensure};
use clap::error::{ContextKind, ContextValue};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Command};
use clap_complete::Shell;

use super::{Tool, completions, help};
use crate::text::excerpt;

pub enum Request<T> {
    /// `flags` are the long names of those that were given.
    Run { tool: T, flags: Vec<String> },
    /// Help, the version or a completion script.
    Print(Vec<u8>),
}

/// The tool's own flags, with the settings and flags that all tools have.
pub fn command<T: Tool>() -> Command {
    let help = Arg::new("help").short('h').long("help").action(ArgAction::Help).global(true);
    let version = Arg::new("version").short('V').long("version").action(ArgAction::Version);
    let completions = Arg::new("completions")
        .long("completions")
        .value_name("SHELL")
        .value_parser(["bash", "zsh", "fish"]);
    help::lay_out::<T>(T::command())
        .version(env!("CARGO_PKG_VERSION"))
        .max_term_width(100)
        .args_conflicts_with_subcommands(true)
        .args_override_self(true)
        .disable_help_subcommand(true)
        .disable_help_flag(true)
        .disable_version_flag(true)
        .arg(help.help("Print help: -h the main options, --help all").display_order(200))
        .arg(version.help("Print the version").hide_short_help(true).display_order(200))
        .arg(completions.help("Print a completion script").hide_short_help(true).display_order(200))
        .mut_args(take_negative_numbers)
        .mut_subcommands(|sub| sub.mut_args(take_negative_numbers))
}

/// Keeps the arguments with these ids out of `-h`, which has only one screen.
pub fn only_in_long_help(ids: &'static [&str]) -> impl Fn(Arg) -> Arg {
    |argument| match ids.contains(&argument.get_id().as_str()) {
        true => argument.hide_short_help(true),
        false => argument,
    }
}

fn take_negative_numbers(argument: Arg) -> Arg {
    let takes_values = argument.get_action().takes_values();
    argument.allow_negative_numbers(takes_values)
}

pub fn parse<T: Tool>(mut words: Vec<OsString>) -> Result<Request<T>> {
    let mut command = command::<T>();
    let mut invocation = T::NAME.to_owned();
    if let Some((position, name)) = find_operand(&command, &words, 1) {
        if command.find_subcommand(&name).is_some() {
            // clap wants the subcommand first, but `life -o FILE new` is as clear.
            words[1..=position].rotate_right(1);
            invocation = format!("{invocation} {name}");
            if let Some((at, operand)) = find_operand(&command, &words, 2)
                && let Some(operands) = T::expand_operand(&name, &operand)
            {
                words.splice(at..=at, operands.into_iter().map(OsString::from));
            }
        } else {
            let meant = help::meant_by(&name, &command).join("' or '");
            let name = excerpt(name);
            ensure!(meant.is_empty(), "{name} is not a command or a file; did you mean '{meant}'?");
        }
    }
    let matches = match command.try_get_matches_from_mut(words) {
        Ok(matches) => matches,
        Err(error) if error.use_stderr() => return Err(usage_error(&error, &command, &invocation)),
        Err(help) => return Ok(Request::Print(help.to_string().into_bytes())),
    };
    if let Some(shell) = matches.get_one::<String>("completions") {
        let shell: Shell = shell.parse().map_err(|cause: String| anyhow!(cause))?;
        return Ok(Request::Print(completions::script(shell, &mut command).into_bytes()));
    }
    let flags = given_flags(&command, &matches);
    Ok(Request::Run { tool: T::from_arg_matches(&matches)?, flags })
}

fn given_flags(command: &Command, matches: &ArgMatches) -> Vec<String> {
    let subcommand = |(name, matches)| Some((command.find_subcommand(name)?, matches));
    let (command, matches) =
        matches.subcommand().and_then(subcommand).unwrap_or((command, matches));
    let given = matches
        .ids()
        .filter(|id| matches.value_source(id.as_str()) == Some(ValueSource::CommandLine));
    let long_name =
        |id| command.get_arguments().find(|argument| argument.get_id() == id)?.get_long();
    given.filter_map(long_name).map(str::to_owned).collect()
}

/// The first operand from position `start` on, and its position. None if it comes after `--`.
fn find_operand(command: &Command, words: &[OsString], start: usize) -> Option<(usize, String)> {
    let mut words = words.iter().enumerate().skip(start).take_while(|(_, word)| *word != "--");
    while let Some((position, word)) = words.next() {
        let word = word.to_string_lossy();
        if word == "-" || !word.starts_with('-') {
            return Some((position, word.into_owned()));
        }
        if is_followed_by_value(command, &word) {
            words.next();
        }
    }
    None
}

fn is_followed_by_value(command: &Command, flag: &str) -> bool {
    let valued: Vec<&Arg> = (command.get_subcommands().flat_map(Command::get_arguments))
        .chain(command.get_arguments())
        .filter(|argument| argument.get_action().takes_values())
        .collect();
    if let Some(long) = flag.strip_prefix("--") {
        return valued.iter().any(|argument| argument.get_long() == Some(long));
    }
    // In a cluster such as `-qo`, whatever follows the first flag with a value is that value.
    let takes_value = |short| valued.iter().any(|argument| argument.get_short() == Some(short));
    flag.find(takes_value) == Some(flag.len() - 1)
}

/// Turns clap's error, which has several paragraphs, into one line.
fn usage_error(error: &clap::Error, command: &Command, invocation: &str) -> anyhow::Error {
    // clap reports a surplus operand as an unknown subcommand, which would mislead.
    if let Some(ContextValue::String(word)) = error.get(ContextKind::InvalidSubcommand)
        && command.find_subcommand(word).is_none()
    {
        return anyhow!("{} is one operand too many; see '{invocation} --help'", excerpt(word));
    }
    let text = error.to_string();
    let mut paragraphs = text.split("\n\n");
    let cause = paragraphs.next().unwrap_or_default().trim_start_matches("error: ");
    let cause = cause.lines().map(str::trim).collect::<Vec<_>>().join(" ");
    let tip = paragraphs.flat_map(str::lines).find_map(|line| line.trim().strip_prefix("tip: a "));
    match tip {
        Some(tip) => anyhow!("{cause}; a {tip}"),
        None => anyhow!("{cause}; see '{invocation} --help'"),
    }
}
