//! Answers a stream of puzzles, in order and on all cores.

use anyhow::Result;

use super::save::{Earlier, Saved, Spacer};
use super::{InputArgs, PrintArgs};
use crate::cli::{Answer, Context, console};
use crate::sudoku::format::{self, Puzzle, Puzzles, Shape};
use crate::sudoku::solve::{Failure, Solver};
use crate::sudoku::{Board, Size};
use crate::text::table::{Encoder, Writer};
use crate::text::{Buffer, Fault, Output, Wait, batches};

pub const USUAL_BATCH: usize = 256;

/// The other threads start only after the first batch, so the first batch is kept small.
const PUZZLES_IN_FIRST_BATCH: usize = 32;

/// How one puzzle was answered.
pub enum Verdict {
    Yes,
    /// The puzzle is answered, with a note for the user.
    Noted(&'static str),
    /// The answer is no, and the output says why.
    No,
    Failed(Failure),
}

/// A puzzle, and its number from 1 in all the inputs together.
pub struct Numbered<'a> {
    puzzle: &'a Puzzle,
    pub number: u64,
}

impl std::ops::Deref for Numbered<'_> {
    type Target = Puzzle;

    fn deref(&self) -> &Puzzle {
        self.puzzle
    }
}

/// What a command asks about each puzzle.
pub trait Question: Sync {
    type Finding;

    /// How many puzzles of up to 9x9 make a batch. A larger one, or one with constraints, is a batch by itself.
    fn batch_size(&self) -> usize {
        USUAL_BATCH
    }

    /// Works on a whole batch, since the solver is quickest that way.
    fn examine(&self, puzzles: &[&Board]) -> Vec<Self::Finding>;

    fn answer(&self, puzzle: &Numbered, finding: Self::Finding, reply: &mut Reply) -> Verdict;

    /// A note on the only puzzle of a file, which is worth more work than each of many.
    fn afterword(&self, _puzzle: &Board) -> Option<&'static str> {
        None
    }
}

/// The batch size for work that takes several searches for a puzzle. Under a time limit it is one,
/// so that a [`Solver::started`] for the batch has the time of one puzzle.
pub fn batch_size_for(solver: Solver, usual: usize) -> usize {
    if solver.is_timed() { 1 } else { usual }
}

/// Takes the answer for one puzzle, as its [`Form`] wants it.
pub struct Reply<'a> {
    text: &'a mut Buffer,
    encoder: Option<&'a Encoder>,
}

impl Reply<'_> {
    pub fn board(&mut self, board: &Board, puzzle: &Puzzle, shape: Shape) {
        self.text.push(&puzzle.comments);
        self.text.push_with(|text| format::write(board, &puzzle.symbols, shape, text));
    }

    pub fn row<T: AsRef<[u8]>>(&mut self, fields: impl IntoIterator<Item = T>) {
        self.encoder.expect("only a table has rows").row(self.text, fields);
    }

    /// Writes an answer of one word, such as `unique`, and returns `verdict`.
    pub fn say(&mut self, word: &str, verdict: Verdict) -> Verdict {
        self.row([word]);
        verdict
    }
}

/// What the answers look like.
pub enum Form<'a> {
    Boards(&'a PrintArgs),
    Table(Writer<'a>),
}

#[derive(Default)]
struct Batch {
    /// Each puzzle, and what goes before its answer.
    puzzles: Vec<(Puzzle, &'static [u8])>,
    /// The number of puzzles before this batch.
    earlier: u64,
    text: Buffer,
    /// The messages for standard error, each with whether it is only a note.
    complaints: Vec<(Fault, bool)>,
    has_no: bool,
}

impl InputArgs {
    pub fn answer_all(
        &self,
        context: &Context,
        mut form: Form,
        question: &impl Question,
    ) -> Result<Answer> {
        console::begin_task("puzzles", None);
        let (mut spacer, mut has_no) = (Spacer::default(), false);
        let count = &mut 0;
        let (paths, has_boards) = (self.paths(), matches!(form, Form::Boards(_)));
        let saves = matches!(form, Form::Boards(print) if print.save);
        if saves {
            Saved::check_names(&paths)?;
        }
        for path in paths {
            if saves {
                let saved = Saved::create(context, path)?;
                let source = self.open(context, path, Some(&saved.output))?;
                let earlier =
                    saved.earlier(context, path, self.boards.hints(context)?).ok().flatten();
                earlier.map(Earlier::check_comments).transpose()?;
                let has_failed = form.answer(
                    context,
                    source,
                    &saved.output,
                    &mut Spacer::default(),
                    count,
                    question,
                )?;
                has_no |= has_failed;
                if has_failed && saved.would_replace(path) {
                    let name = saved.path.display();
                    console::report(format_args!(
                        "{name} is left as it was, since it may hold moves"
                    ));
                } else {
                    saved.output.finish()?;
                }
            } else {
                has_no |= form.answer(
                    context,
                    self.open(context, path, has_boards.then_some(&context.output))?,
                    &context.output,
                    &mut spacer,
                    count,
                    question,
                )?;
            }
        }
        if let Form::Table(table) = form {
            table.finish()?;
        }
        Ok(if has_no { Answer::No } else { Answer::Yes })
    }
}

impl Form<'_> {
    /// Answers the puzzles of one file. True if some answer was no.
    fn answer(
        &mut self,
        context: &Context,
        mut source: Puzzles,
        output: &Output,
        spacer: &mut Spacer,
        count: &mut u64,
        question: &impl Question,
    ) -> Result<bool> {
        let name = source.name.clone();
        let (boards, encoder) = match self {
            Form::Boards(print) => (Some(*print), None),
            Form::Table(table) => (None, Some(table.encoder())),
        };
        let mut room = PUZZLES_IN_FIRST_BATCH.min(question.batch_size());
        let (before, mut first) = (*count, None);
        let fill = |batch: &mut Batch| loop {
            let wait = if batch.puzzles.is_empty() { Wait::Yes } else { Wait::No };
            let Some(mut puzzle) = source.next(wait)? else { return Ok(wait == Wait::No) };
            let gap = boards.map_or(&b""[..], |print| {
                puzzle.shape = source.shape_for(&puzzle, print.shape.to);
                spacer.gap(puzzle.shape)
            });
            let is_slow = puzzle.board.size() > Size::NINE || puzzle.board.layout.has_conditions();
            batch.earlier = *count - batch.puzzles.len() as u64;
            *count += 1;
            first.get_or_insert_with(|| puzzle.clone());
            batch.puzzles.push((puzzle, gap));
            if is_slow || batch.puzzles.len() == room {
                room = question.batch_size();
                return Ok(true);
            }
        };
        let work = |batch: &mut Batch| {
            batch.text.length = 0;
            let count = batch.puzzles.len() as u64;
            let boards: Vec<_> = batch.puzzles.iter().map(|(puzzle, _)| &puzzle.board).collect();
            let findings = question.examine(&boards);
            for (number, ((puzzle, gap), finding)) in
                (batch.earlier + 1..).zip(batch.puzzles.drain(..).zip(findings))
            {
                batch.text.push(gap);
                let verdict = question.answer(
                    &Numbered { puzzle: &puzzle, number },
                    finding,
                    &mut Reply { text: &mut batch.text, encoder: encoder.as_ref() },
                );
                batch.has_no |= matches!(verdict, Verdict::No | Verdict::Failed(_));
                let (cause, is_note) = match verdict {
                    Verdict::Yes | Verdict::No => continue,
                    Verdict::Noted(note) => (note.to_owned(), true),
                    Verdict::Failed(failure) => {
                        (failure.describe(puzzle.givens_or_board(), &puzzle.symbols), false)
                    }
                };
                batch.complaints.push((Fault::at(puzzle.line, cause).of_file(&name), is_note));
            }
            console::advance(count);
        };
        let mut has_no = false;
        let deliver = |batch: &mut Batch| {
            match self {
                Form::Boards(_) => output.write(batch.text.text())?,
                Form::Table(table) => table.append(batch.text.text())?,
            }
            for (complaint, is_note) in batch.complaints.drain(..) {
                if is_note { console::note(complaint) } else { console::report(complaint) }
            }
            has_no |= batch.has_no;
            Ok(())
        };
        batches::run(context.threads, &context.output, fill, work, deliver)?;
        output.write(source.reader.comments)?;
        if let Some(puzzle) = first.filter(|_| *count == before + 1 && !has_no) {
            output.flush()?;
            let note = question.afterword(&puzzle.board);
            note.into_iter()
                .for_each(|note| console::note(Fault::at(puzzle.line, note).of_file(&name)));
        }
        Ok(has_no)
    }
}
