//! The commands that ask the same question of each puzzle: solve, count and check.

use std::ops::ControlFlow;

use anyhow::Result;
use clap::{Args, ValueEnum};

use super::save::Spacer;
use super::stream::{Form, Numbered, Question, Reply, Verdict};
use super::{InputArgs, PrintArgs, TimeArgs};
use crate::cli::table::FormatArgs;
use crate::cli::{Answer, Context, console, values};
use crate::sudoku::Board;
use crate::sudoku::format;
use crate::sudoku::solve::{self, Failure, Found, Solver, Want};
use crate::text::table::{Kind, Titles, columns};
use crate::text::{Fault, Wait};

const USUAL_LIMIT: u64 = 1000;

#[derive(Args)]
pub struct SearchArgs {
    #[command(flatten)]
    pub(super) input: InputArgs,
    #[command(flatten)]
    pub(super) time: TimeArgs,
}

#[derive(Args)]
pub struct CheckArgs {
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    pub table: FormatArgs,
}

#[derive(Args)]
pub struct SolveArgs {
    /// How to solve: fast, singles or brute
    #[arg(long, default_value = "fast", ignore_case = true, hide_possible_values = true)]
    method: Method,

    /// Refuse a puzzle that has several solutions
    #[arg(long)]
    unique: bool,

    /// Print every solution of each puzzle
    #[arg(long, conflicts_with_all = ["method", "unique", "save"])]
    all: bool,

    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    print: PrintArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Method {
    Fast,
    Singles,
    Brute,
}

#[derive(Args)]
pub struct CountArgs {
    /// Stop counting at N [default: 1000, and print 1000+ if there are more]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = |text: &str| values::count_between(text, 1, u64::MAX))]
    limit: Option<u64>,

    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    pub table: FormatArgs,
}

type Solution = Result<Board, Failure>;

impl SolveArgs {
    pub fn run(&self, context: &Context) -> Result<Answer> {
        if self.all {
            return self.print_all(context);
        }
        if self.method == Method::Singles && !self.unique {
            context.note_idle("timeout", "on the method 'singles', which does not search");
        }
        let want = if self.unique { Want::Unique } else { Want::Any };
        let solve = Solve { solver: self.search.time.solver(context), method: self.method, want };
        self.search.input.answer_all(context, Form::Boards(&self.print), &solve)
    }

    fn print_all(&self, context: &Context) -> Result<Answer> {
        let (input, solver) = (&self.search.input, self.search.time.solver(context));
        let (mut spacer, mut answer, mut text) = (Spacer::default(), Answer::Yes, Vec::new());
        for path in input.paths() {
            let mut source = input.open(context, path, None)?;
            while let Some(puzzle) = source.next(Wait::Yes)? {
                let (shape, mut written) =
                    (self.print.shape.to.unwrap_or(puzzle.shape).for_solution(), Ok(()));
                let outcome = solver.each_solution(&puzzle.board, &mut |solution| {
                    text.clear();
                    text.extend(spacer.gap(shape));
                    format::write(solution, &puzzle.symbols, shape, &mut text);
                    written = context.output.write(&text);
                    if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                });
                written?;
                if let Err(failure) = outcome {
                    let cause = failure.describe(puzzle.givens_or_board(), &puzzle.symbols);
                    console::report(Fault::at(puzzle.line, cause).of_file(&source.name));
                    answer = Answer::No;
                }
            }
        }
        Ok(answer)
    }
}

struct Solve {
    solver: Solver,
    method: Method,
    want: Want,
}

impl Question for Solve {
    type Finding = Solution;

    fn examine(&self, puzzles: &[&Board]) -> Vec<Solution> {
        match (self.method, self.want) {
            (Method::Singles, Want::Any) => {
                puzzles.iter().map(|&board| Ok(board.clone())).collect()
            }
            (Method::Brute, Want::Any) => {
                puzzles.iter().map(|puzzle| self.solver.solve_by_brute_force(puzzle)).collect()
            }
            // A solution that is the only one is also the one that `brute` would reach.
            _ => self.solver.solve_all(puzzles, self.want),
        }
    }

    fn answer(&self, puzzle: &Numbered, solution: Solution, reply: &mut Reply) -> Verdict {
        let (board, outcome) = match solution {
            Ok(_) if self.method == Method::Singles => {
                let mut board = puzzle.board.clone();
                let outcome = solve::fill_singles(&mut board);
                (board, outcome)
            }
            Ok(solution) => (solution, Ok(())),
            Err(failure) => (puzzle.board.clone(), Err(failure)),
        };
        let shape = if outcome.is_ok() { puzzle.shape.for_solution() } else { puzzle.shape };
        reply.board(&board, puzzle, shape);
        outcome.map_or_else(Verdict::Failed, |()| Verdict::Yes)
    }

    fn afterword(&self, puzzle: &Board) -> Option<&'static str> {
        let is_open = self.want == Want::Any && self.method != Method::Singles;
        is_open.then(|| self.solver.warning_of_several(puzzle)).flatten()
    }
}

impl CountArgs {
    pub fn run(&self, context: &Context) -> Result<Answer> {
        let count = Count { solver: self.search.time.solver(context), limit: self.limit };
        let table =
            self.table.writer(context, Titles::NotInTsv, columns(Kind::Number, ["solutions"]));
        self.search.input.answer_all(context, Form::Table(table), &count)
    }
}

struct Count {
    solver: Solver,
    limit: Option<u64>,
}

impl Question for Count {
    type Finding = Result<Found, Failure>;

    fn examine(&self, puzzles: &[&Board]) -> Vec<Self::Finding> {
        self.solver.search_all(puzzles, self.limit.unwrap_or(USUAL_LIMIT + 1))
    }

    fn answer(&self, _: &Numbered, found: Self::Finding, reply: &mut Reply) -> Verdict {
        match found {
            Ok(found) if self.limit.is_none() && found.count > USUAL_LIMIT => {
                reply.say(&format!("{USUAL_LIMIT}+"), Verdict::Yes)
            }
            Ok(found) => reply.say(&found.count.to_string(), Verdict::Yes),
            Err(Failure::TimedOut) => reply.say(TIMEOUT, Verdict::Failed(Failure::TimedOut)),
            Err(_) => reply.say("0", Verdict::Yes),
        }
    }
}

impl CheckArgs {
    pub fn run(&self, context: &Context) -> Result<Answer> {
        let table = self.table.writer(context, Titles::NotInTsv, columns(Kind::Word, ["verdict"]));
        self.search.input.answer_all(
            context,
            Form::Table(table),
            &Check(self.search.time.solver(context)),
        )
    }
}

struct Check(Solver);

impl Question for Check {
    type Finding = Solution;

    fn examine(&self, puzzles: &[&Board]) -> Vec<Solution> {
        self.0.solve_all(puzzles, Want::Unique)
    }

    fn answer(&self, puzzle: &Numbered, solution: Solution, reply: &mut Reply) -> Verdict {
        match solution {
            Ok(_) if puzzle.board.is_full() => reply.say("solved", Verdict::Yes),
            Ok(_) => reply.say("unique", Verdict::Yes),
            Err(failure @ (Failure::Several | Failure::NoSolution)) => {
                reply.say(word_for(failure), Verdict::No)
            }
            Err(failure) => reply.say(word_for(failure), Verdict::Failed(failure)),
        }
    }
}

const TIMEOUT: &str = "timeout";

pub fn word_for(failure: Failure) -> &'static str {
    match failure {
        Failure::Clash(_) | Failure::Unsuited(_) => "invalid",
        Failure::Several => "multiple",
        Failure::TimedOut => TIMEOUT,
        Failure::DeadCell(_) | Failure::NoSolution | Failure::Stuck(_) => "unsolvable",
    }
}
