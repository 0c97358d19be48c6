//! Flags, subcommands and exit statuses: one path from `main` to a line and a status.

mod advice;
mod allocator;
mod arguments;
pub mod automata;
pub mod birds;
pub mod ca_run;
mod completions;
mod console;
mod context;
mod crash;
mod diff;
mod endings;
mod help;
#[cfg(test)]
mod interface;
pub mod life;
mod picture;
mod source;
pub mod strategy;
pub mod sudoku;
mod table;
mod values;
mod watcher;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, Parser};

pub use self::allocator::Allocator;
use self::arguments::Request;
pub use self::arguments::parse;
use self::context::Context;
use crate::signals;
use crate::text::table::Format;
use crate::text::{Fault, FaultKind, Output};

/// One of the five filters.
pub trait Tool: Parser {
    const NAME: &'static str;
    /// A command that works anywhere, for someone who started the tool without input.
    const EXAMPLE: &'static str;

    /// The commands as the help groups them, each group under the name of a task. A tool with few
    /// commands has no groups.
    const TASKS: &[(&str, &[&str])] = &[];

    fn has_command(name: &str) -> bool;
    fn common(&self) -> &Common;
    fn run(self, context: &Context) -> Result<Answer>;

    /// The format of the table that this run prints, if it prints one.
    fn table(&self) -> Option<Format>;

    /// For a run that prints no table: whether it writes the format that a file name with `ending`
    /// suggests.
    fn writes(&self, ending: &str) -> bool;

    /// The command that makes a file with `ending`, if there is one.
    fn command_for(ending: &str) -> Option<&'static str>;

    /// The operands that the first operand of `command` is short for, if it is.
    fn expand_operand(_command: &str, _operand: &str) -> Option<Vec<String>> {
        None
    }
}

/// The command `name` of each tool that has one, as in `ca-run render`.
fn commands_called(name: &str) -> impl Iterator<Item = String> {
    fn of<T: Tool>(name: &str) -> Option<String> {
        T::has_command(name).then(|| format!("{} {name}", T::NAME))
    }
    [
        of::<life::Life>,
        of::<ca_run::CaRun>,
        of::<sudoku::Sudoku>,
        of::<birds::Birds>,
        of::<strategy::Strategy>,
    ]
    .into_iter()
    .filter_map(|command_of| command_of(name))
}

/// How a run ended, if it had no error.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    Yes,
    /// Some answer was no, and the output or standard error has said why.
    No,
    /// Some inputs could not be read. Each has had its message, and the output covers the others.
    SomeUnreadable,
    /// This signal cut it short, and the output is whole as far as it goes.
    Interrupted(i32),
}

/// The options of every command of every tool.
#[derive(Args)]
pub struct Common {
    /// Write to FILE, replacing it only when complete
    #[arg(short, long, global = true, value_name = "FILE", display_order = 100)]
    output: Option<PathBuf>,

    /// Show no progress and no notes
    #[arg(short, long, global = true, display_order = 100, hide_short_help = true)]
    quiet: bool,

    /// Use at most N threads [default: one per core]
    #[arg(short = 'j', long, global = true, value_name = "N", value_parser = values::threads)]
    #[arg(display_order = 100, hide_short_help = true)]
    threads: Option<std::num::NonZeroUsize>,
}

const STATUS_NO: u8 = 1;
const STATUS_TROUBLE: u8 = 2;

pub fn main<T: Tool>() -> ExitCode {
    console::set_tool(T::NAME);
    crash::catch_panics();
    ExitCode::from(conclude(run::<T>()))
}

fn run<T: Tool>() -> Result<Answer> {
    signals::survive_file_size_limit()?;
    match parse::<T>(std::env::args_os().collect())? {
        Request::Print(text) => {
            write_to(None, |output| Ok(output.write(text).map(|()| Answer::Yes)?))
        }
        Request::Run { tool, flags } => {
            if tool.common().quiet {
                console::silence_notes();
            }
            write_to(tool.common().output.clone(), |output| {
                let context = Context::new::<T>(output.clone(), tool.common(), flags)?;
                endings::check(&tool, &context);
                watcher::start(output.clone());
                tool.run(&context)
            })
        }
    }
}

fn write_to(path: Option<PathBuf>, job: impl FnOnce(&Output) -> Result<Answer>) -> Result<Answer> {
    let output = Output::create(path.as_deref().unwrap_or(Path::new("-")))?;
    let result = job(&output);
    watcher::stop();
    match result {
        Ok(_) => output.finish()?,
        Err(_) => output.discard(),
    }
    result
}

/// Says what went wrong, if anything did, and returns the exit status.
fn conclude(result: Result<Answer>) -> u8 {
    console::end_task();
    match result {
        Ok(Answer::Yes) => 0,
        Ok(Answer::No) => STATUS_NO,
        Ok(Answer::SomeUnreadable) => STATUS_TROUBLE,
        Ok(Answer::Interrupted(signal)) => {
            signals::die_of(signal);
            STATUS_TROUBLE
        }
        Err(error) => {
            let fault = error.downcast_ref::<Fault>();
            let kind = fault.map_or(FaultKind::Trouble, Fault::kind);
            if kind == FaultKind::ReaderGone {
                return 0;
            }
            console::report(format_args!(
                "{error:#}{}",
                fault.map(advice::suffix).unwrap_or_default()
            ));
            if kind == FaultKind::Refusal { STATUS_NO } else { STATUS_TROUBLE }
        }
    }
}
