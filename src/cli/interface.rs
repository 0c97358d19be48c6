//! Tests that keep the man pages and the list of all flags in step with the flags themselves.
//!
//! With `PIPELAB_REFRESH=1` they rewrite those files instead, for review in `git diff`.

use std::collections::HashSet;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use clap::{Arg, Command};

use super::arguments::command;
use super::{birds, ca_run, life, strategy, sudoku};

const BEGIN: &str =
    ".\\\" From here to the matching comment, `make refresh` writes the text from the flags.\n";
const END: &str = ".\\\" End of the text that is written from the flags.\n";

fn tools() -> [Command; 5] {
    let mut tools = [
        command::<life::Life>(),
        command::<ca_run::CaRun>(),
        command::<sudoku::Sudoku>(),
        command::<birds::Birds>(),
        command::<strategy::Strategy>(),
    ];
    tools.iter_mut().for_each(Command::build);
    tools
}

/// The tool itself and then its subcommands, each with the words that invoke it.
fn commands(tool: &Command) -> Vec<(String, &Command)> {
    let subcommands =
        tool.get_subcommands().map(|sub| (format!("{} {}", tool.get_name(), sub.get_name()), sub));
    [(tool.get_name().to_owned(), tool)].into_iter().chain(subcommands).collect()
}

fn project_file(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn assert_file_holds(path: &Path, expected: &str) {
    if std::env::var_os("PIPELAB_REFRESH").is_some() {
        fs::write(path, expected).unwrap();
    }
    let is_current = fs::read_to_string(path).unwrap() == expected;
    assert!(
        is_current,
        "{} differs from the flags; see `make refresh && git diff`",
        path.display()
    );
}

/// As in `-o, --output FILE`.
fn spelling(argument: &Arg) -> String {
    let flags = [
        argument.get_short().map(|short| format!("-{short}")),
        argument.get_long().map(|long| format!("--{long}")),
    ];
    let flags = flags.into_iter().flatten().collect::<Vec<_>>().join(", ");
    let value = argument.get_value_names().filter(|_| argument.get_action().takes_values());
    format!("{flags} {}", value.map_or("", |names| &names[0])).trim().to_owned()
}

fn details(argument: &Arg) -> String {
    let mut text = String::new();
    if argument.get_action().takes_values() {
        let values: Vec<_> = argument
            .get_possible_values()
            .iter()
            .map(|value| value.get_name().to_owned())
            .collect();
        if !values.is_empty() && !argument.is_hide_possible_values_set() {
            write!(text, " [{}]", values.join(", ")).unwrap();
        }
        if let [default] = argument.get_default_values() {
            write!(text, " [default: {}]", default.display()).unwrap();
        }
    }
    text
}

fn roff(text: &str) -> String {
    text.replace('\\', r"\e").replace('-', r"\-").replace('\'', r"\(aq").replace('^', r"\(ha")
}

/// Prose in lines that are short enough for `mandoc -Tlint`.
fn prose(text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in roff(text).split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < 79 => *line += &format!(" {word}"),
            _ if word.starts_with('.') => lines.push(format!("\\&{word}")),
            _ => lines.push(word.to_owned()),
        }
    }
    lines.join("\n")
}

/// Describes each option where it first appears, and only names it after that.
fn options_section(tool: &Command) -> String {
    let (mut text, mut described) = (String::new(), HashSet::new());
    for (name, command) in commands(tool) {
        let is_tool = std::ptr::eq(command, tool);
        let is_shared = |argument: &Arg| {
            argument.is_global_set()
                || ["version", "completions"].contains(&argument.get_id().as_str())
        };
        if is_tool && tool.has_subcommands() {
            text += ".SS Every command\n";
        } else if !is_tool {
            let operands = command.get_positionals().map(|operand| {
                let is_list = matches!(operand.get_action(), clap::ArgAction::Append);
                let word = spelling(operand) + if is_list { "..." } else { "" };
                if operand.is_required_set() { format!(" {word}") } else { format!(" [{word}]") }
            });
            let about = command.get_about().unwrap().to_string();
            writeln!(
                text,
                ".SS \"{}{}\"\n{}.",
                roff(&name),
                operands.collect::<String>(),
                prose(&about)
            )
            .unwrap();
        }
        let mut repeated = Vec::new();
        for argument in command
            .get_arguments()
            .filter(|argument| is_shared(argument) == is_tool || !tool.has_subcommands())
        {
            let description = format!("{}{}", argument.get_help().unwrap(), details(argument));
            if described.insert((spelling(argument), description.clone())) {
                writeln!(
                    text,
                    ".TP\n\\fB{}\\fR\n{}",
                    roff(&spelling(argument)),
                    prose(&description)
                )
                .unwrap();
            } else if let Some(long) = argument.get_long() {
                repeated.push(format!("\\%\\fB{}\\fR", roff(&format!("--{long}"))));
            }
        }
        if !repeated.is_empty() {
            let paragraph = if text.ends_with(".\n") { "" } else { ".PP\n" };
            writeln!(text, "{paragraph}As above:\n{}.", repeated.join(",\n")).unwrap();
        }
    }
    text
}

#[test]
fn the_man_pages_describe_the_flags() {
    for tool in tools() {
        let path = project_file(&format!("man/{}.1", tool.get_name()));
        let page = fs::read_to_string(&path).unwrap();
        let (before, after) = (page.split_once(BEGIN).unwrap().0, page.split_once(END).unwrap().1);
        assert_file_holds(&path, &[before, BEGIN, &options_section(&tool), END, after].concat());
    }
}

/// A line that leaves this list is a break for someone's script.
#[test]
fn every_command_and_flag_is_listed() {
    let mut list = String::new();
    for tool in tools() {
        for (name, command) in commands(&tool) {
            for argument in command.get_arguments() {
                writeln!(list, "{name} {}{}", spelling(argument), details(argument)).unwrap();
            }
        }
    }
    assert_file_holds(&project_file("fixtures/interface.txt"), &list);
}

#[test]
fn short_help_fits_one_screen() {
    for tool in tools() {
        assert!(tool.get_after_help().unwrap().to_string().contains("Examples:"));
        for (name, command) in commands(&tool) {
            let help = command.clone().term_width(80).render_help().to_string();
            assert!(help.lines().count() <= 34, "{name}:\n{help}");
            for listed in command.get_subcommands().map(Command::get_name) {
                let about = command.find_subcommand(listed).unwrap().get_about().unwrap();
                let start = String::from_iter(about.to_string().chars().take(50));
                let lists = |line: &&str| line.contains(&start) && line.len() <= 80;
                assert_eq!(help.lines().filter(lists).count(), 1, "{name} {listed}");
            }
        }
    }
}
