//! The commands that ask the same question of each puzzle: solve, count, check and explain.

use anyhow::Result;
use clap::{Args, ValueEnum};

use super::stream::{Form, Question, Verdict};
use super::{InputArgs, PrintArgs, TimeArgs};
use crate::cli::table::{FormatArgs, TableArgs};
use crate::cli::{Answer, Context, values};
use crate::sudoku::format::{self, Puzzle};
use crate::sudoku::solve::{self, Failure, Found, Solver, Want};
use crate::sudoku::{Board, logic};
use crate::text::number::push_integer;
use crate::text::table::{Format, Kind, Titles, columns};

#[derive(Args)]
struct SearchArgs {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    time: TimeArgs,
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
    /// Stop counting at N
    #[arg(long, value_name = "N", default_value = "1000")]
    #[arg(value_parser = |text: &str| values::count_between(text, 1, u64::MAX))]
    limit: u64,

    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    pub table: FormatArgs,
}

#[derive(Args)]
pub struct ExplainArgs {
    /// Print a level for each puzzle instead: easy, medium, hard or expert
    #[arg(long)]
    grade: bool,

    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    pub table: TableArgs,
}

type Solution = Result<Board, Failure>;

impl SolveArgs {
    pub fn run(&self, context: &Context) -> Result<Answer> {
        if self.method == Method::Singles && !self.unique {
            context.note_idle("timeout", "on the method 'singles', which does not search");
        }
        let want = if self.unique { Want::Unique } else { Want::Any };
        let solve = Solve { solver: self.search.time.solver(context), method: self.method, want };
        self.search.input.answer_all(context, Form::Boards(&self.print), &solve)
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
            (Method::Singles, Want::Any) => puzzles.iter().map(|&it| Ok(it.clone())).collect(),
            (Method::Brute, Want::Any) => {
                puzzles.iter().map(|puzzle| self.solver.solve_by_brute_force(puzzle)).collect()
            }
            // A solution that is the only one is also the one that `brute` would reach.
            _ => self.solver.solve_all(puzzles, self.want),
        }
    }

    fn answer(&self, puzzle: &Puzzle, solution: Solution, text: &mut Vec<u8>) -> Verdict {
        let (board, outcome) = match solution {
            Ok(_) if self.method == Method::Singles => {
                let mut board = puzzle.board.clone();
                let outcome = solve::fill_singles(&mut board);
                (board, outcome)
            }
            Ok(solution) => (solution, Ok(())),
            Err(failure) => (puzzle.board.clone(), Err(failure)),
        };
        format::write(&board, &puzzle.symbols, puzzle.shape, text);
        outcome.map_or_else(Verdict::Failed, |()| Verdict::Yes)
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
    limit: u64,
}

impl Question for Count {
    type Finding = Result<Found, Failure>;

    fn examine(&self, puzzles: &[&Board]) -> Vec<Self::Finding> {
        self.solver.search_all(puzzles, self.limit)
    }

    fn answer(&self, _: &Puzzle, found: Self::Finding, text: &mut Vec<u8>) -> Verdict {
        match found {
            Ok(found) => {
                push_integer(text, found.count);
                text.push(b'\n');
                Verdict::Yes
            }
            Err(Failure::TimedOut) => say(text, TIMEOUT, Verdict::Failed(Failure::TimedOut)),
            Err(_) => say(text, "0", Verdict::Yes),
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

    fn answer(&self, puzzle: &Puzzle, solution: Solution, text: &mut Vec<u8>) -> Verdict {
        match solution {
            Ok(_) if puzzle.board.is_full() => say(text, "solved", Verdict::Yes),
            Ok(_) => say(text, "unique", Verdict::Yes),
            Err(failure @ (Failure::Several | Failure::NoSolution)) => {
                say(text, word_for(failure), Verdict::No)
            }
            Err(failure) => say(text, word_for(failure), Verdict::Failed(failure)),
        }
    }
}

impl ExplainArgs {
    pub fn run(&self, context: &Context) -> Result<Answer> {
        if self.grade && self.table.format.to == Format::Tsv {
            context.note_idle("no-header", "with --grade, which prints none");
        }
        let (titles, columns) = match self.grade {
            true => (Titles::NotInTsv, columns(Kind::Word, ["grade"])),
            false => (Titles::Above, logic::columns()),
        };
        let table = self.table.format.writer(context, self.table.titles(context, titles), columns);
        let explain = Explain { solver: self.search.time.solver(context), only_grade: self.grade };
        self.search.input.answer_all(context, Form::Table(table), &explain)
    }
}

struct Explain {
    solver: Solver,
    only_grade: bool,
}

impl Question for Explain {
    /// A solution, and whether there are others.
    type Finding = Result<(Board, bool), Failure>;

    fn examine(&self, puzzles: &[&Board]) -> Vec<Self::Finding> {
        let finding = |(puzzle, solution): (&&Board, Solution)| match solution {
            Ok(solution) => Ok((solution, false)),
            // The search for a second solution may be the only part that takes too long.
            Err(failure @ (Failure::Several | Failure::TimedOut)) => {
                Ok((self.solver.solve(puzzle)?, failure == Failure::Several))
            }
            Err(failure) => Err(failure),
        };
        puzzles.iter().zip(self.solver.solve_all(puzzles, Want::Unique)).map(finding).collect()
    }

    fn answer(&self, puzzle: &Puzzle, finding: Self::Finding, text: &mut Vec<u8>) -> Verdict {
        let Puzzle { board, symbols, .. } = puzzle;
        let verdict = match finding {
            Ok((_, true)) => {
                Verdict::Noted("the puzzle has several solutions, so no reasoning can finish it")
            }
            _ => Verdict::Yes,
        };
        match finding {
            Ok(_) if self.only_grade => say(text, logic::grade(board).name(), verdict),
            Ok((solution, _)) => {
                for (number, step) in (1..).zip(logic::steps(board, &solution)) {
                    text.extend(step.row(number, &board.layout, symbols).bytes());
                }
                verdict
            }
            Err(failure) if self.only_grade => {
                say(text, word_for(failure), Verdict::Failed(failure))
            }
            Err(failure) => Verdict::Failed(failure),
        }
    }
}

const TIMEOUT: &str = "timeout";

fn word_for(failure: Failure) -> &'static str {
    match failure {
        Failure::Clash(_) => "invalid",
        Failure::Several => "multiple",
        Failure::TimedOut => TIMEOUT,
        Failure::DeadCell(_) | Failure::NoSolution | Failure::Stuck(_) => "unsolvable",
    }
}

fn say(text: &mut Vec<u8>, word: &str, verdict: Verdict) -> Verdict {
    text.extend_from_slice(word.as_bytes());
    text.push(b'\n');
    verdict
}
