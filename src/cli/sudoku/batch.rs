//! The commands that answer a stream of puzzles, in order and on all cores.

use anyhow::Result;
use clap::{Args, ValueEnum};

use super::save::{Saved, Spacer};
use super::source::Source;
use super::{InputArgs, PrintArgs, TimeArgs};
use crate::cli::{Answer, Context, values};
use crate::sudoku::explain;
use crate::sudoku::format::{self, Puzzle, Shape};
use crate::sudoku::solve::{self, Failure, Method, Want};
use crate::sudoku::{Board, Size};
use crate::text::{Fault, Output, Wait, batches, console};

/// Of 9x9 puzzles; a larger one is a batch by itself.
const PUZZLES_PER_BATCH: usize = 256;

#[derive(Args)]
pub struct SearchArgs {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    time: TimeArgs,
}

#[derive(Args)]
pub struct SolveArgs {
    /// How to solve: fast, singles or brute
    #[arg(long, default_value = "fast", ignore_case = true, hide_possible_values = true)]
    method: MethodName,

    /// Refuse a puzzle that has several solutions
    #[arg(long)]
    unique: bool,

    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    print: PrintArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum MethodName {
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
}

#[derive(Args)]
pub struct ExplainArgs {
    /// Print a level for each puzzle instead: easy, medium, hard or expert
    #[arg(long)]
    grade: bool,

    /// Leave out the header
    #[arg(long)]
    no_header: bool,

    #[command(flatten)]
    search: SearchArgs,
}

/// How one puzzle was answered.
enum Verdict {
    Yes,
    /// The answer is no, and the output says why.
    No,
    Failed(Failure),
}

impl SolveArgs {
    pub fn run(&self, context: &Context) -> Result<Answer> {
        let method = match self.method {
            MethodName::Fast => Method::Fast,
            MethodName::Singles => Method::Singles,
            MethodName::Brute => Method::Brute,
        };
        let want = if self.unique { Want::Unique } else { Want::Any };
        let form = Form { boards: Some(&self.print), header: "" };
        self.search.answer_all(context, form, |Puzzle { board, symbols, shape, .. }, text| {
            let result = solve::solve(board, method, want, self.search.time.deadline());
            format::write(board, symbols, *shape, text);
            result.map_or_else(Verdict::Failed, |()| Verdict::Yes)
        })
    }
}

impl CountArgs {
    pub fn run(&self, context: &Context) -> Result<Answer> {
        self.search.answer_all(context, Form::default(), |puzzle, text| {
            match solve::search(&puzzle.board, self.limit, self.search.time.deadline()) {
                Ok(found) => say(text, &found.count.to_string(), Verdict::Yes),
                Err(Failure::TimedOut) => say(text, TIMEOUT, Verdict::Failed(Failure::TimedOut)),
                Err(_) => say(text, "0", Verdict::Yes),
            }
        })
    }
}

impl ExplainArgs {
    pub fn run(&self, context: &Context) -> Result<Answer> {
        let header = if self.grade || self.no_header { "" } else { explain::HEADER };
        self.search.answer_all(
            context,
            Form { boards: None, header },
            |Puzzle { board, symbols, .. }, text| {
                let mut solution: Board = board.clone();
                match solve::solve(
                    &mut solution,
                    Method::Fast,
                    Want::Any,
                    self.search.time.deadline(),
                ) {
                    Ok(()) if self.grade => say(text, explain::grade(board).name(), Verdict::Yes),
                    Ok(()) => {
                        for (number, step) in (1..).zip(explain::steps(board, &solution)) {
                            text.extend(step.row(number, board.size, symbols).bytes());
                        }
                        Verdict::Yes
                    }
                    Err(failure) if self.grade => {
                        say(text, word_for(failure), Verdict::Failed(failure))
                    }
                    Err(failure) => Verdict::Failed(failure),
                }
            },
        )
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

/// What the answers look like.
#[derive(Default)]
struct Form<'a> {
    /// How to print them, if they are boards.
    boards: Option<&'a PrintArgs>,
    header: &'a str,
}

#[derive(Default)]
struct Batch {
    /// Each puzzle, and what goes before its answer.
    puzzles: Vec<(Puzzle, &'static [u8])>,
    text: Vec<u8>,
    complaints: Vec<Fault>,
    has_no: bool,
}

impl SearchArgs {
    pub fn check(&self, context: &Context) -> Result<Answer> {
        self.answer_all(context, Form::default(), |puzzle, text| {
            let word = if puzzle.board.is_full() { "solved" } else { "unique" };
            match solve::solve(&mut puzzle.board, Method::Fast, Want::Unique, self.time.deadline())
            {
                Ok(()) => say(text, word, Verdict::Yes),
                Err(failure @ (Failure::Several | Failure::NoSolution)) => {
                    say(text, word_for(failure), Verdict::No)
                }
                Err(failure) => say(text, word_for(failure), Verdict::Failed(failure)),
            }
        })
    }

    fn answer_all(
        &self,
        context: &Context,
        mut form: Form,
        answer: impl Fn(&mut Puzzle, &mut Vec<u8>) -> Verdict + Sync,
    ) -> Result<Answer> {
        console::begin_task("puzzles", None);
        let (mut spacer, mut has_no) = (Spacer::default(), false);
        for path in self.input.paths() {
            if form.boards.is_some_and(|print| print.save) {
                let saved = Saved::create(context, path)?;
                let source = self.input.open(context, path)?;
                has_no |=
                    form.answer(context, source, &saved.output, &mut Spacer::default(), &answer)?;
                saved.output.finish()?;
            } else {
                has_no |= form.answer(
                    context,
                    self.input.open(context, path)?,
                    &context.output,
                    &mut spacer,
                    &answer,
                )?;
            }
        }
        Ok(if has_no { Answer::No } else { Answer::Yes })
    }
}

impl Form<'_> {
    /// Answers the puzzles of one file. True if some answer was no.
    fn answer(
        &mut self,
        context: &Context,
        mut source: Source,
        output: &Output,
        spacer: &mut Spacer,
        answer: &(impl Fn(&mut Puzzle, &mut Vec<u8>) -> Verdict + Sync),
    ) -> Result<bool> {
        let (name, boards) = (source.name.clone(), self.boards);
        let fill = |batch: &mut Batch| loop {
            let wait = if batch.puzzles.is_empty() { Wait::Yes } else { Wait::No };
            let Some((mut puzzle, _)) = source.next(wait)? else { return Ok(wait == Wait::No) };
            let gap = boards.map_or(&b""[..], |print| {
                puzzle.shape = print.to.map_or(puzzle.shape, Shape::from);
                spacer.gap(puzzle.shape)
            });
            let is_large = puzzle.board.size > Size::NINE;
            batch.puzzles.push((puzzle, gap));
            if is_large || batch.puzzles.len() == PUZZLES_PER_BATCH {
                return Ok(true);
            }
        };
        let work = |batch: &mut Batch| {
            batch.text.clear();
            let count = batch.puzzles.len() as u64;
            for (mut puzzle, gap) in batch.puzzles.drain(..) {
                batch.text.extend_from_slice(gap);
                let verdict = answer(&mut puzzle, &mut batch.text);
                batch.has_no |= !matches!(verdict, Verdict::Yes);
                if let Verdict::Failed(failure) = verdict {
                    let cause = failure.describe(puzzle.board.size, &puzzle.symbols);
                    batch.complaints.push(Fault::at(puzzle.line, cause).of_file(&name));
                }
            }
            console::advance(count);
        };
        let mut has_no = false;
        let deliver = |batch: &mut Batch| {
            if !batch.text.is_empty() {
                output.write(std::mem::take(&mut self.header))?;
            }
            output.write(&batch.text)?;
            batch.complaints.drain(..).for_each(console::report);
            has_no |= batch.has_no;
            Ok(())
        };
        batches::run(context.threads, &context.output, fill, work, deliver)?;
        output.write(std::mem::take(&mut self.header))?;
        Ok(has_no)
    }
}
