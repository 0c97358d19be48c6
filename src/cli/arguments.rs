//! Turns the command line into a request, the same way for every tool.

use std::ffi::OsString;

use anyhow::{Result, anyhow};
use clap::{Arg, ArgAction, Command};
use clap_complete::Shell;

use super::Tool;

pub enum Request<T> {
    Run(T),
    /// Help, the version or a completion script.
    Print(Vec<u8>),
}

const HELP_TEMPLATE: &str = "{about}\n\n{usage-heading} {usage}\n\n{all-args}{after-help}";

/// The tool's own flags, with the settings and flags that all tools have.
pub fn command<T: Tool>() -> Command {
    let help = Arg::new("help").short('h').long("help").action(ArgAction::Help).global(true);
    let version = Arg::new("version").short('V').long("version").action(ArgAction::Version);
    let completions = Arg::new("completions")
        .long("completions")
        .value_name("SHELL")
        .value_parser(["bash", "zsh", "fish"]);
    T::command()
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
        .help_template(HELP_TEMPLATE)
        .mut_args(take_negative_numbers)
        .mut_subcommands(|sub| sub.help_template(HELP_TEMPLATE).mut_args(take_negative_numbers))
}

fn take_negative_numbers(argument: Arg) -> Arg {
    let takes_values = argument.get_action().takes_values();
    argument.allow_negative_numbers(takes_values)
}

pub fn parse<T: Tool>(mut words: Vec<OsString>) -> Result<Request<T>> {
    let mut command = command::<T>();
    let mut invocation = T::NAME.to_owned();
    if let Some(position) = find_subcommand(&command, &words) {
        // clap wants the subcommand first, but `life -o FILE new` is as clear.
        words[1..=position].rotate_right(1);
        invocation = format!("{invocation} {}", words[1].display());
    }
    let matches = match command.try_get_matches_from_mut(words) {
        Ok(matches) => matches,
        Err(error) if error.use_stderr() => return Err(usage_error(&error, &invocation)),
        Err(help) => return Ok(Request::Print(help.to_string().into_bytes())),
    };
    if let Some(shell) = matches.get_one::<String>("completions") {
        let shell: Shell = shell.parse().map_err(|cause: String| anyhow!(cause))?;
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut command, T::NAME, &mut script);
        return Ok(Request::Print(script));
    }
    Ok(Request::Run(T::from_arg_matches(&matches)?))
}

/// The position of the first operand, if it names a subcommand.
fn find_subcommand(command: &Command, words: &[OsString]) -> Option<usize> {
    let mut words = words.iter().enumerate().skip(1);
    while let Some((position, word)) = words.next() {
        let word = word.to_string_lossy();
        if word == "--" || word == "-" || !word.starts_with('-') {
            return command.find_subcommand(&*word).map(|_| position);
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

/// Folds clap's paragraphs into one line.
fn usage_error(error: &clap::Error, invocation: &str) -> anyhow::Error {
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
