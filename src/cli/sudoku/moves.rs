//! The commands that play on a board. Each is turned into a script of moves, which `sudoku::game`
//! then applies.

use std::path::PathBuf;

use anyhow::Result;
use bstr::ByteSlice;
use clap::{ArgMatches, Args, FromArgMatches};

use super::save::{Saved, Spacer};
use super::{InputArgs, PrintArgs, StyleArgs, TimeArgs};
use crate::cli::console::{self, Console};
use crate::cli::table::FormatArgs;
use crate::cli::{Answer, Context};
use crate::sudoku::format::{self, Shape};
use crate::sudoku::game::{self, Command, Game, Messages, Position, Rules};
use crate::sudoku::logic::Style;
use crate::text::table::{Kind, Titles, columns};
use crate::text::{Fault, Monitor, Wait, fault};

const MOST_MOVES: usize = 1_000_000;

#[derive(Args)]
pub struct CellArgs {
    /// The row, from 1; or, for ROW and COL, a name such as r1c2
    row: i64,

    /// The column, from 1
    #[arg(value_name = "COL")]
    column: i64,
}

impl CellArgs {
    pub fn position(&self) -> Position {
        Position { row: self.row, column: self.column }
    }
}

#[derive(Args)]
pub struct MoveArgs {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    print: PrintArgs,
}

#[derive(Args, Default)]
pub struct RuleArgs {
    /// Also refuse a move after which there is no solution
    #[arg(long)]
    strict: bool,

    #[arg(skip)]
    style: Style,
    #[command(flatten)]
    time: TimeArgs,
}

#[derive(Args)]
pub struct SetArgs {
    #[command(flatten)]
    cell: CellArgs,

    /// The value, in the symbols of the board
    value: String,

    #[command(flatten)]
    args: MoveArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

#[derive(Args)]
pub struct HintArgs {
    /// Fill the next cell that a person could find, and name the steps
    #[arg(long)]
    logic: bool,

    #[command(flatten)]
    style: StyleArgs,
    #[command(flatten)]
    args: MoveArgs,
    #[command(flatten)]
    time: TimeArgs,
}

#[derive(Args)]
pub struct InfoArgs {
    #[command(flatten)]
    cell: CellArgs,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    pub table: FormatArgs,
}

#[derive(Args)]
pub struct EditArgs {
    #[command(flatten)]
    script: Script,
    #[command(flatten)]
    args: MoveArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

/// A move, and the file and line of the script that it came from.
struct Instruction {
    command: Command,
    origin: Option<String>,
}

impl RuleArgs {
    /// The time for `--timeout` starts with this call.
    pub fn rules(&self, context: &Context) -> Rules {
        Rules {
            is_strict: self.strict,
            style: self.style,
            solver: self.time.solver(context).started(),
        }
    }
}

impl SetArgs {
    pub fn run(&self, context: &Context) -> Result<Answer> {
        if !self.rules.strict {
            context.note_idle("timeout", "on a move without --strict");
        }
        self.args.run_one(
            context,
            Command::Set(self.cell.position(), self.value.clone()),
            Some(&self.rules),
        )
    }
}

impl HintArgs {
    pub fn run(self, context: &Context) -> Result<Answer> {
        if !self.logic {
            ["timeout", "style"]
                .iter()
                .for_each(|flag| context.note_idle(flag, "on a hint without --logic"));
        }
        let command = if self.logic { Command::LogicHint } else { Command::Hint };
        self.args.run_one(
            context,
            command,
            Some(&RuleArgs { strict: false, style: self.style.style, time: self.time }),
        )
    }
}

impl InfoArgs {
    pub fn run(&self, context: &Context) -> Result<Answer> {
        let columns = columns(Kind::Text, ["allowed", "excluded"]);
        let mut table = self.table.writer(context, Titles::Beside, columns);
        for path in self.input.paths() {
            let mut source = self.input.open(context, path, None)?;
            while let Some(puzzle) = source.next(Wait::Yes)? {
                let cell = self.cell.position().on(puzzle.board.size())?;
                table.row(format::info(
                    &puzzle.board,
                    puzzle.givens_or_board(),
                    cell,
                    &puzzle.symbols,
                ))?;
            }
        }
        table.finish()?;
        Ok(Answer::Yes)
    }
}

impl EditArgs {
    pub fn run(&self, context: &Context) -> Result<Answer> {
        let mut instructions = Vec::new();
        for part in &self.script.0 {
            match part {
                Part::Expression(text) => parse(text, None, &mut instructions)?,
                Part::File(path) => {
                    let mut input = context.open(Some(path))?;
                    let name = input.name().to_owned();
                    while let Some(line) =
                        input.next_line().map_err(|fault| fault.of_file(&name))?
                    {
                        let origin = format!("{name}:{}", line.number);
                        parse(&line.text.to_str_lossy(), Some(&origin), &mut instructions)
                            .map_err(|cause| line.fault(cause).of_file(&name))?;
                    }
                }
            }
        }
        self.args.run(context, &instructions, Some(&self.rules))
    }
}

fn parse(
    text: &str,
    origin: Option<&str>,
    instructions: &mut Vec<Instruction>,
) -> Result<(), Fault> {
    for command in game::commands(text) {
        if instructions.len() == MOST_MOVES {
            return Err(fault!("a script is limited to {MOST_MOVES} moves"));
        }
        instructions
            .push(Instruction { command: command.parse()?, origin: origin.map(str::to_owned) });
    }
    Ok(())
}

impl MoveArgs {
    pub fn run_one(
        &self,
        context: &Context,
        command: Command,
        rules: Option<&RuleArgs>,
    ) -> Result<Answer> {
        self.run(context, &[Instruction { command, origin: None }], rules)
    }

    fn run(
        &self,
        context: &Context,
        script: &[Instruction],
        rules: Option<&RuleArgs>,
    ) -> Result<Answer> {
        let (mut spacer, paths) = (Spacer::default(), self.input.paths());
        let rules = || rules.unwrap_or(&RuleArgs::default()).rules(context);
        if self.print.save {
            Saved::check_names(&paths)?;
        }
        let mut is_alone = paths.len() == 1;
        for path in paths {
            let saved = self.print.save.then(|| Saved::create(context, path)).transpose()?;
            let output = saved.as_ref().map_or(&context.output, |saved| &saved.output);
            let (mut source, mut earlier) = (self.input.open(context, path, Some(output))?, None);
            if let Some(saved) = &saved {
                spacer = Spacer::default();
                earlier = saved.earlier(context, path, self.input.boards.hints(context)?)?;
            }
            while let Some(mut puzzle) = source.next(Wait::Yes)? {
                let givens = puzzle.givens.take().map(|givens| *givens);
                let mut game = Game::new(puzzle.board, givens, puzzle.symbols.clone());
                let news = play(&mut game, script, rules()).map_err(|error| match is_alone {
                    true => error,
                    false => error.context(format!("{}:{}", source.name, puzzle.line)),
                })?;
                if game.has_own_marks {
                    puzzle.shape = Shape::Marks;
                }
                (puzzle.board, is_alone) = (game.board, false);
                earlier.as_mut().map(|earlier| earlier.check(Some(&puzzle))).transpose()?;
                for Messages { lines, warning } in news {
                    lines.into_iter().for_each(console::answer);
                    warning.into_iter().for_each(|warning| Console.note(warning));
                }
                // Where no cell has two marks, the last marks could not be told from entries.
                let has_lists =
                    || puzzle.board.allowed_everywhere().iter().any(|digits| digits.len() > 1);
                if puzzle.shape == Shape::Marks && !has_lists() {
                    puzzle.shape = Shape::Boxed;
                }
                let shape = source.shape_for(&puzzle, self.print.shape.to);
                let mut text = [spacer.gap(shape), &puzzle.comments].concat();
                format::write(&puzzle.board, &puzzle.symbols, shape, &mut text);
                output.write(text)?;
            }
            output.write(source.reader.comments)?;
            earlier.map(|mut earlier| earlier.check(None)).transpose()?;
            saved.map(|saved| saved.output.finish()).transpose()?;
        }
        Ok(Answer::Yes)
    }
}

/// Returns what the hints have said.
fn play(game: &mut Game, script: &[Instruction], rules: Rules) -> Result<Vec<Messages>> {
    let mut news = Vec::new();
    for Instruction { command, origin } in script {
        news.push(game.apply(command, rules).map_err(|error| match origin {
            Some(origin) => error.within(format!("{origin}: ")),
            None => error,
        })?);
    }
    Ok(news)
}

#[derive(Args)]
#[group(required = true, multiple = true)]
struct ScriptArgs {
    /// A move, such as r1c2=5, r1c2<>5, clear 1 2, hint logic or solve
    #[arg(short, long, value_name = "COMMAND")]
    expression: Vec<String>,

    /// A file of such moves
    #[arg(short = 'f', long, value_name = "SCRIPT")]
    script: Vec<PathBuf>,
}

enum Part {
    Expression(String),
    File(PathBuf),
}

/// The `-e` and `-f` options in the order in which they were given, which deriving would lose.
struct Script(Vec<Part>);

impl FromArgMatches for Script {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let ScriptArgs { expression, script } = ScriptArgs::from_arg_matches(matches)?;
        let positions = |id| matches.indices_of(id).into_iter().flatten();
        let expressions = positions("expression").zip(expression.into_iter().map(Part::Expression));
        let mut parts: Vec<_> = expressions
            .chain(positions("script").zip(script.into_iter().map(Part::File)))
            .collect();
        parts.sort_by_key(|&(position, _)| position);
        Ok(Self(parts.into_iter().map(|(_, part)| part).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|script| *self = script)
    }
}

impl Args for Script {
    fn augment_args(command: clap::Command) -> clap::Command {
        ScriptArgs::augment_args(command)
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        ScriptArgs::augment_args_for_update(command)
    }
}
