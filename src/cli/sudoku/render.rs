//! `sudoku render`.

use std::ffi::OsString;

use anyhow::{Context as _, Result, bail, ensure};
use clap::Args;
use clap::builder::TypedValueParser;

use super::questions::SearchArgs;
use super::save::Spacer;
use crate::cli::console::{self, Console};
use crate::cli::picture::{self, Format};
use crate::cli::{Answer, Context, values};
use crate::figure::{self, Drawing, Medium};
use crate::sudoku::Board;
use crate::sudoku::draw::{self, Booklet, Entry, Paper, Picture};
use crate::sudoku::format::{self, Shape};
use crate::sudoku::logic::{self, Wording};
use crate::sudoku::solve::{Failure, Solver, Want};
use crate::text::{Fault, Wait};

/// The limit on the cells of all boards together. Boards stay in memory until their solutions are
/// drawn.
const MOST_CELLS: usize = 1_000_000;

const PAGE_FLAGS: [&str; 3] = ["per-page", "paper", "solutions"];

#[derive(Args)]
pub struct RenderArgs {
    /// Draw pdf, svg, png or text [default: by -o; text on a terminal]
    #[arg(long, value_name = "FORMAT", ignore_case = true, hide_possible_values = true)]
    pub to: Option<Format>,

    /// Draw the pencil marks
    #[arg(long)]
    marks: bool,

    /// Draw one board as it is before step N of 'explain', with that step
    #[arg(long, value_name = "N", conflicts_with_all = ["per_page", "paper", "solutions"])]
    #[arg(value_parser = |text: &str| values::count_between(text, 1, 1_000_000))]
    step: Option<u64>,

    /// The puzzles on a page [default: 4, or fewer if they are large]
    #[arg(long, value_name = "N", value_parser = values::named([("1", 1usize), ("2", 2), ("4", 4), ("6", 6)]))]
    per_page: Option<usize>,

    /// The size of the pages
    #[arg(long, default_value = "a4", value_parser = papers(), ignore_case = true)]
    paper: Paper,

    /// The heading of each page
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<OsString>,

    /// Add the answers at the back, six to a page
    #[arg(long)]
    solutions: bool,

    #[command(flatten)]
    search: SearchArgs,
}

fn papers() -> impl TypedValueParser<Value = Paper> {
    values::named([("a4", Paper::A4), ("letter", Paper::Letter)])
}

/// The file and the line of a board.
type Origin = (String, u64);

impl RenderArgs {
    pub fn run(&self, context: &Context) -> Result<Answer> {
        let medium = Format::resolve(self.to, context, "pdf|svg|png|text")?.medium(context);
        let medium = medium.context("a board does not move; use pdf, svg or png")?;
        let (title, solver) = (picture::label(&self.title)?, self.search.time.solver(context));
        let (mut entries, origins) = self.read(context)?;
        if let Medium::Text(_) = medium {
            return self.print(&entries, context);
        }
        let write = |pages: &mut dyn Iterator<Item = Drawing>| -> Result<()> {
            Ok(context.output.write(figure::render(pages, medium, &Console)?)?)
        };
        if let [entry] = &entries[..]
            && !PAGE_FLAGS.iter().any(|flag| context.has_flag(flag))
        {
            write(&mut [self.figure(entry, title.as_deref(), solver)?].into_iter())?;
            return Ok(Answer::Yes);
        }
        ensure!(self.step.is_none(), "--step draws one board, and the input has {}", entries.len());
        let answer = judge(&mut entries, &origins, solver);
        let largest = entries.iter().map(|entry| entry.board.size().side()).max().unwrap_or(0);
        let usual = match largest {
            ..=9 => 4,
            10..=12 => 2,
            _ => 1,
        };
        let booklet = Booklet {
            entries: &entries,
            paper: self.paper,
            per_page: self.per_page.unwrap_or(usual.min(entries.len().next_power_of_two())),
            title: title.as_deref(),
            has_marks: self.marks,
            has_solutions: self.solutions,
        };
        let count = booklet.page_count();
        ensure!(
            count == 1 || medium == Medium::Pdf,
            "these boards take {count} pages, and only a PDF has more than one"
        );
        console::begin_task("pages", Some(count as u64));
        write(&mut booklet.pages().inspect(|_| console::advance(1)))?;
        Ok(answer)
    }

    fn read(&self, context: &Context) -> Result<(Vec<Entry>, Vec<Origin>)> {
        let (mut entries, mut origins, mut cells) = (Vec::new(), Vec::new(), 0);
        for path in self.search.input.paths() {
            let mut source = self.search.input.open(context, path, None)?;
            while let Some(puzzle) = source.next(Wait::Yes)? {
                cells += puzzle.board.cells.len();
                ensure!(
                    cells <= MOST_CELLS,
                    "a booklet is limited to {MOST_CELLS} cells, or some 12,000 9x9 boards"
                );
                let givens = puzzle.givens_or_board().clone();
                entries.push(Entry {
                    board: puzzle.board,
                    givens,
                    symbols: puzzle.symbols,
                    remark: "",
                    solution: None,
                });
                origins.push((source.name.clone(), puzzle.line));
            }
        }
        Ok((entries, origins))
    }

    fn print(&self, entries: &[Entry], context: &Context) -> Result<Answer> {
        PAGE_FLAGS
            .iter()
            .chain(&["title", "step"])
            .for_each(|flag| context.note_idle(flag, "on text"));
        let mut spacer = Spacer::default();
        for Entry { board, symbols, .. } in entries {
            let shape = if self.shows_marks(board) { Shape::Marks } else { Shape::Boxed };
            let mut text = spacer.gap(shape).to_vec();
            format::write(board, symbols, shape, &mut text);
            context.output.write(text)?;
        }
        Ok(Answer::Yes)
    }

    /// If the input has ruled out some pencil marks, the marks are drawn even without `--marks`.
    fn shows_marks(&self, board: &Board) -> bool {
        self.marks || board.struck.is_some()
    }

    fn figure(&self, entry: &Entry, title: Option<&str>, solver: Solver) -> Result<Drawing> {
        let Entry { board, givens, symbols, .. } = entry;
        let picture =
            Picture { board, givens, symbols, has_marks: self.shows_marks(board), step: None };
        let Some(number) = self.step else { return Ok(draw::figure(&picture, title, None)) };
        let solved = solver.started().solve_for_reasoning(&[board]).swap_remove(0);
        let solved = solved.map_err(|failure| Fault::refusal(failure.describe(givens, symbols)))?;
        let mut steps = Vec::from_iter(logic::steps(board, &solved).take(number as usize));
        let count = steps.len();
        let Some(step) = steps.pop().filter(|_| count as u64 == number) else {
            bail!("there is no step {number}; the puzzle takes {count}");
        };
        let caption = format!(
            "Step {number}, {}",
            Wording { layout: &board.layout, symbols }.sentence(&step)
        );
        let picture = Picture {
            board: &logic::after(board, &steps),
            has_marks: true,
            step: Some(&step),
            ..picture
        };
        Ok(draw::figure(&picture, title, Some(&caption)))
    }
}

/// Gives each entry its solution and its grade, or else says what is wrong with it.
fn judge(entries: &mut [Entry], origins: &[Origin], solver: Solver) -> Answer {
    let solutions =
        solver.solve_all(&Vec::from_iter(entries.iter().map(|entry| &entry.givens)), Want::Unique);
    let mut answer = Answer::Yes;
    for ((entry, (file, line)), solution) in entries.iter_mut().zip(origins).zip(solutions) {
        entry.remark = match solution {
            Ok(_) if entry.givens.is_full() => "solved",
            Ok(_) => logic::grade(&entry.givens).name(),
            Err(Failure::Several) => "several solutions",
            Err(Failure::TimedOut) => "not graded",
            Err(_) => "no solution",
        };
        if let Err(failure) = solution {
            console::report(
                Fault::at(*line, failure.describe(&entry.givens, &entry.symbols)).of_file(file),
            );
            answer = Answer::No;
        }
        entry.solution = solution.ok();
    }
    answer
}
