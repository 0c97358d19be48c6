//! `sudoku`: solves, checks, explains, edits and generates puzzles.

mod caption;
mod diff;
mod generate;
mod moves;
mod play;
mod questions;
mod reasoning;
mod render;
mod rewrite;
mod save;
mod source;
mod stream;
mod variant;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::builder::TypedValueParser;
use clap::{Args, Parser, Subcommand};

use self::diff::DiffArgs;
use self::generate::GenerateArgs;
use self::moves::{CellArgs, EditArgs, HintArgs, InfoArgs, MoveArgs, SetArgs};
use self::play::PlayArgs;
use self::questions::{CheckArgs, CountArgs, SolveArgs};
use self::reasoning::{ExplainArgs, RateArgs};
use self::render::RenderArgs;
use self::rewrite::{CanonicalArgs, MinimizeArgs, ShowArgs, ShuffleArgs};
use self::variant::VariantArgs;
use super::{Answer, Common, Context, Tool, arguments, picture, values};
use crate::sudoku::Symbols;
use crate::sudoku::format::Shape;
use crate::sudoku::game::{self, Command as Move};
use crate::sudoku::logic::Style;
use crate::sudoku::solve::{Solver, TimeLimit};
use crate::text::table::Format;

/// Solve, check, explain, rate, edit, generate and print sudoku puzzles
#[derive(Parser)]
#[command(name = "sudoku", override_usage = "sudoku [COMMAND] [OPTIONS] [FILE...]")]
#[command(mut_args(arguments::only_in_long_help(&["files", "method", "timeout", "save", "unique", "all"])))]
#[command(after_help = "Examples:
  sudoku generate --difficulty hard | sudoku --to boxed
  sudoku set 1 2 5 --save game.msk")]
pub struct Sudoku {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    solve: SolveArgs,
    #[command(flatten)]
    common: Common,
}

#[derive(Subcommand)]
enum Command {
    /// Solve each puzzle (the default)
    Solve(SolveArgs),
    /// Print solved, unique, multiple, unsolvable or invalid
    Check(CheckArgs),
    /// Count the solutions of each puzzle
    Count(CountArgs),
    /// Compare boards with a fixture, and say why they differ
    Diff(DiffArgs),
    /// Print the steps that a person would take, as a table
    Explain(ExplainArgs),
    /// Rate each puzzle on the scale of Sukaku Explainer
    Rate(RateArgs),
    /// Print each board with its pencil marks
    Show(ShowArgs),
    /// Draw boards, or a booklet, as PDF, SVG or PNG
    Render(RenderArgs),
    /// Make puzzles that have exactly one solution
    Generate(GenerateArgs),
    /// Take away the givens that a puzzle does not need
    Minimize(MinimizeArgs),
    /// Disguise each puzzle as an equivalent one
    Shuffle(ShuffleArgs),
    /// Print the form that a 9x9 shares with all its shuffles
    Canonical(CanonicalArgs),
    /// Fill a cell, unless that breaks the rules
    Set(SetArgs),
    /// Empty a cell that is not a given
    Clear {
        #[command(flatten)]
        cell: CellArgs,
        #[command(flatten)]
        args: MoveArgs,
    },
    /// Empty every cell but the givens
    Reset(MoveArgs),
    /// Fill a cell that allows one value, or any with --logic
    Hint(HintArgs),
    /// Print the values that a cell allows and excludes
    Info(InfoArgs),
    /// Apply a script of moves
    Edit(EditArgs),
    /// Play a puzzle at a prompt
    Play(PlayArgs),
}

/// Where the boards come from.
#[derive(Args, Default)]
struct InputArgs {
    /// The puzzles [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    boards: BoardArgs,
}

/// How the boards are read.
#[derive(Args, Default)]
struct BoardArgs {
    #[command(flatten)]
    variant: VariantArgs,

    /// The symbols of the values in order, such as 0-9A-F, or 'numbers'
    #[arg(long, value_name = "LIST", hide_short_help = true)]
    symbols: Option<Symbols>,

    /// The givens of the boards [default: NAME.msk for NAME.sol]
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    givens: Option<PathBuf>,
}

#[derive(Args)]
struct ShapeArgs {
    /// The shape of the output [default: that of the input]
    #[arg(long, value_name = "SHAPE", ignore_case = true, hide_short_help = true)]
    #[arg(value_parser = shapes())]
    to: Option<Shape>,
}

/// Where the boards go.
#[derive(Args)]
struct PrintArgs {
    #[command(flatten)]
    shape: ShapeArgs,

    /// Write NAME.sol beside each input NAME.msk, or over NAME.sol
    #[arg(long)]
    save: bool,
}

fn shapes() -> impl TypedValueParser<Value = Shape> {
    values::named([
        ("grid", Shape::Grid),
        ("line", Shape::Line),
        ("boxed", Shape::Boxed),
        ("marks", Shape::Marks),
        ("fpuzzles", Shape::Link),
    ])
}

#[derive(Args, Default)]
struct StyleArgs {
    /// The techniques: those of the ratings, or those that people learn
    #[arg(long, value_name = "NAME", default_value = "explainer", ignore_case = true)]
    #[arg(value_parser = values::named([("explainer", Style::Explainer), ("human", Style::Human)]))]
    style: Style,
}

#[derive(Args, Default)]
struct TimeArgs {
    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    timeout: Option<Duration>,
}

impl TimeArgs {
    fn solver(&self, context: &Context) -> Solver {
        Solver {
            level: context.level,
            time_limit: self.timeout.map_or(TimeLimit::None, TimeLimit::EachSearch),
        }
    }
}

impl Tool for Sudoku {
    const NAME: &str = "sudoku";
    const EXAMPLE: &str = "sudoku generate | sudoku --to boxed";
    const TASKS: &[(&str, &[&str])] = &[
        ("Solve", &["solve", "check", "count", "diff", "explain", "rate"]),
        ("Play", &["play", "set", "clear", "reset", "hint", "info", "edit"]),
        ("Make", &["generate", "minimize", "shuffle", "canonical"]),
        ("Print", &["show", "render"]),
    ];

    fn has_command(name: &str) -> bool {
        Command::has_subcommand(name)
    }

    fn common(&self) -> &Common {
        &self.common
    }

    fn table(&self) -> Option<Format> {
        match self.command.as_ref()? {
            Command::Check(CheckArgs { table, .. })
            | Command::Count(CountArgs { table, .. })
            | Command::Info(InfoArgs { table, .. }) => Some(table.to),
            Command::Explain(ExplainArgs { table, .. }) | Command::Rate(RateArgs { table, .. }) => {
                Some(table.format.to)
            }
            Command::Diff(args) => Some(args.diff.table.format.to),
            _ => None,
        }
    }

    fn writes(&self, ending: &str) -> bool {
        matches!(&self.command, Some(Command::Render(args)) if picture::Format::suits(args.to, ending))
    }

    fn command_for(ending: &str) -> Option<&'static str> {
        match ending {
            "tsv" => Some("sudoku explain"),
            "pdf" | "svg" | "png" => Some("sudoku render"),
            _ => None,
        }
    }

    fn expand_operand(command: &str, operand: &str) -> Option<Vec<String>> {
        let words =
            game::cell_words(operand).filter(|_| matches!(command, "set" | "clear" | "info"));
        Some(words?.into_iter().map(str::to_owned).collect())
    }

    fn run(self, context: &Context) -> Result<Answer> {
        match self.command.unwrap_or(Command::Solve(self.solve)) {
            Command::Solve(args) => args.run(context),
            Command::Check(args) => args.run(context),
            Command::Count(args) => args.run(context),
            Command::Diff(args) => args.run(context),
            Command::Explain(args) => args.run(context),
            Command::Rate(args) => args.run(context),
            Command::Show(args) => args.run(context),
            Command::Render(args) => args.run(context),
            Command::Generate(args) => args.run(context),
            Command::Minimize(args) => args.run(context),
            Command::Shuffle(args) => args.run(context),
            Command::Canonical(args) => args.run(context),
            Command::Set(args) => args.run(context),
            Command::Clear { cell, args } => {
                args.run_one(context, Move::Clear(cell.position()), None)
            }
            Command::Reset(args) => args.run_one(context, Move::Reset, None),
            Command::Hint(args) => args.run(context),
            Command::Info(args) => args.run(context),
            Command::Play(args) => args.run(context),
            Command::Edit(args) => args.run(context),
        }
    }
}
