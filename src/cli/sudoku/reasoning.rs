//! The commands that solve as a person would: explain and rate.

use anyhow::Result;
use clap::Args;

use super::StyleArgs;
use super::questions::{SearchArgs, word_for};
use super::stream::{Form, Numbered, Question, Reply, USUAL_BATCH, Verdict, batch_size_for};
use crate::cli::table::TableArgs;
use crate::cli::{Answer, Context};
use crate::sudoku::Board;
use crate::sudoku::logic::{self, Hardest, Step, Style, Wording};
use crate::sudoku::solve::{Failure, Solved, Solver, Want};
use crate::text::table::{Format, Kind, Titles, columns};

#[derive(Args)]
pub struct ExplainArgs {
    /// Print a level for each puzzle instead: easy, medium, hard or expert
    #[arg(long)]
    grade: bool,

    #[command(flatten)]
    style: StyleArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    pub table: TableArgs,
}

impl ExplainArgs {
    pub fn run(&self, context: &Context) -> Result<Answer> {
        if self.grade && self.table.format.to == Format::Tsv {
            context.note_idle("no-header", "with --grade, which prints none");
        }
        if self.grade {
            context.note_idle("style", "with --grade");
        }
        let (titles, columns) = match self.grade {
            true => (Titles::NotInTsv, columns(Kind::Word, ["grade"])),
            false => (Titles::Above, logic::columns()),
        };
        let table = self.table.format.writer(context, self.table.titles(context, titles), columns);
        let explain = Explain {
            solver: self.search.time.solver(context),
            style: self.style.style,
            only_grade: self.grade,
        };
        self.search.input.answer_all(context, Form::Table(table), &explain)
    }
}

struct Explain {
    solver: Solver,
    style: Style,
    only_grade: bool,
}

impl Question for Explain {
    /// The solver is passed on, since `--timeout` covers all work on a puzzle.
    type Finding = (Result<Solved, Failure>, Solver);

    fn batch_size(&self) -> usize {
        batch_size_for(self.solver, USUAL_BATCH)
    }

    fn examine(&self, puzzles: &[&Board]) -> Vec<Self::Finding> {
        let solver = self.solver.started();
        solver.solve_for_reasoning(puzzles).into_iter().map(|solved| (solved, solver)).collect()
    }

    fn answer(
        &self,
        puzzle: &Numbered,
        (finding, solver): Self::Finding,
        reply: &mut Reply,
    ) -> Verdict {
        let (board, mut verdict) = (&puzzle.board, Verdict::Yes);
        if finding.as_ref().is_ok_and(|finding| finding.has_others) {
            verdict =
                Verdict::Noted("the puzzle has several solutions, so no reasoning can finish it");
        }
        match finding {
            Ok(_) if self.only_grade => reply.say(logic::grade(board).name(), verdict),
            Ok(solved) => {
                let wording = Wording { layout: &board.layout, symbols: &puzzle.symbols };
                let steps = timed(
                    solver,
                    logic::steps(board, &solved, self.style, Some(solver)),
                    &mut verdict,
                );
                for (number, step) in (1..).zip(steps) {
                    reply.row(wording.row(&step, number, puzzle.number));
                }
                verdict
            }
            Err(failure) if self.only_grade => {
                reply.say(word_for(failure), Verdict::Failed(failure))
            }
            Err(failure) => Verdict::Failed(failure),
        }
    }
}

/// The steps that come before the solver's time is up. If that is not all, `verdict` says so.
fn timed(
    solver: Solver,
    steps: impl Iterator<Item = Step>,
    verdict: &mut Verdict,
) -> impl Iterator<Item = Step> {
    steps.take_while(move |_| {
        let is_late = solver.is_late();
        if is_late {
            *verdict = Verdict::Failed(Failure::TimedOut);
        }
        !is_late
    })
}

#[derive(Args)]
pub struct RateArgs {
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    pub table: TableArgs,
}

impl RateArgs {
    pub fn run(&self, context: &Context) -> Result<Answer> {
        let columns =
            [columns(Kind::Number, ["puzzle", "rating"]), columns(Kind::Word, ["technique"])];
        let table = Form::Table(self.table.writer(context, columns.concat()));
        self.search.input.answer_all(context, table, &Rate(self.search.time.solver(context)))
    }
}

struct Rate(Solver);

impl Question for Rate {
    /// The solver is passed on, since `--timeout` covers all work on a puzzle.
    type Finding = (Result<Board, Failure>, Solver);

    fn batch_size(&self) -> usize {
        batch_size_for(self.0, USUAL_BATCH / 4)
    }

    fn examine(&self, puzzles: &[&Board]) -> Vec<Self::Finding> {
        let solver = self.0.started();
        solver
            .solve_all(puzzles, Want::Unique)
            .into_iter()
            .map(|solution| (solution, solver))
            .collect()
    }

    fn answer(
        &self,
        puzzle: &Numbered,
        (solution, solver): Self::Finding,
        reply: &mut Reply,
    ) -> Verdict {
        let mut verdict = Verdict::Yes;
        if solution.is_ok() && puzzle.board.layout.has_conditions() {
            reply.row([&puzzle.number.to_string(), "NA", "constraints"]);
            return verdict;
        }
        let hardest = solution.map(Solved::unique).map(|solved| {
            Hardest::of(
                timed(
                    solver,
                    logic::steps(&puzzle.board, &solved, Style::Explainer, Some(solver)),
                    &mut verdict,
                ),
                None,
            )
        });
        let (rating, technique) = match (hardest, &verdict) {
            (Err(failure), _) | (_, &Verdict::Failed(failure)) => {
                verdict = Verdict::Failed(failure);
                ("NA".to_owned(), word_for(failure))
            }
            (Ok(it), _) if it.is_bound => (it.rating.to_string(), "lower bound"),
            (Ok(it), _) => (it.rating.to_string(), it.technique.unwrap_or("solved")),
        };
        reply.row([&puzzle.number.to_string(), &rating, technique]);
        verdict
    }
}
