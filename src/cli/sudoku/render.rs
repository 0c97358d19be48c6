//! `sudoku render`.

use std::ffi::OsString;

use anyhow::{Context as _, Result, bail, ensure};
use clap::Args;
use kurbo::Size;

use super::StyleArgs;
use super::caption::{Facts, Template};
use super::questions::SearchArgs;
use super::save::Spacer;
use crate::cli::console::{self, Console};
use crate::cli::picture::{self, Format};
use crate::cli::{Answer, Context, values};
use crate::figure::{self, Drawing, Medium, legible};
use crate::sudoku::Board;
use crate::sudoku::draw::{self, Booklet, Entry, Picture};
use crate::sudoku::format::{self, Puzzle, Shape};
use crate::sudoku::logic::{self, Wording};
use crate::sudoku::solve::{Failure, Solver, Want};
use crate::text::{Fault, Wait};

/// The limit on the cells of all boards together. Boards stay in memory until their solutions are
/// drawn.
const MOST_CELLS: usize = 1_000_000;

const PAGE_FLAGS: [&str; 5] = ["per-page", "paper", "gutter", "solutions", "answers-per-page"];

const POINTS_PER_INCH: f64 = 72.0;
const A4: Size = Size::new(595.28, 841.89);

#[derive(Args)]
pub struct RenderArgs {
    /// Draw pdf, svg, png or text [default: by -o; text on a terminal]
    #[arg(long, value_name = "FORMAT", ignore_case = true, hide_possible_values = true)]
    pub to: Option<Format>,

    /// Draw the pencil marks
    #[arg(long)]
    marks: bool,

    /// Draw one board as it is before step N of 'explain', with that step
    #[arg(long, value_name = "N", conflicts_with_all = ["per_page", "paper", "gutter", "solutions", "answers_per_page", "caption"])]
    #[arg(value_parser = |text: &str| values::count_between(text, 1, 1_000_000))]
    step: Option<u64>,

    #[command(flatten)]
    style: StyleArgs,

    /// The puzzles on a page [default: 4, or fewer if they are large]
    #[arg(long, value_name = "N", value_parser = values::named([("1", 1usize), ("2", 2), ("4", 4), ("6", 6)]))]
    per_page: Option<usize>,

    /// The size of the pages: a4, a5, letter, or one such as 6x9in
    #[arg(long, value_name = "SIZE", default_value = "a4", value_parser = paper)]
    paper: Size,

    /// More margin at the binding, such as 6mm
    #[arg(long, value_name = "LENGTH", default_value = "0", value_parser = length, hide_default_value = true)]
    gutter: f64,

    /// Use only black and greys
    #[arg(long)]
    mono: bool,

    /// The text below each board, with {name}, {number}, {grade} or {rating}
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    caption: Option<Template>,

    /// The heading of each page
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<OsString>,

    /// Add the answers at the back
    #[arg(long)]
    solutions: bool,

    /// Add the answers, so many to a page [default: 6]
    #[arg(long, value_name = "N", value_parser = |text: &str| values::count_between(text, 1, 48))]
    answers_per_page: Option<u64>,

    #[command(flatten)]
    search: SearchArgs,
}

/// A name, or a width and a height with one unit, such as `6x9in`.
fn paper(text: &str) -> Result<Size, String> {
    let text = text.to_lowercase();
    let size = match &*text {
        "a4" => return Ok(A4),
        "a5" => "148x210mm",
        "letter" => "8.5x11in",
        size => size,
    };
    let unit = &size[size.trim_end_matches(char::is_alphabetic).len()..];
    let sides = size.split_once('x').and_then(|(width, height)| {
        length(width).or(length(&format!("{width}{unit}"))).ok().zip(length(height).ok())
    });
    let fits = |size: &Size| {
        size.min_side() >= 3.0 * POINTS_PER_INCH && size.max_side() <= 50.0 * POINTS_PER_INCH
    };
    sides.map(Size::from).filter(fits).ok_or_else(|| {
        "expected a4, a5, letter, or a size such as 6x9in or 148x210mm, with sides of 3 to 50 inches".to_owned()
    })
}

/// A length in points, from one such as `0.25in`.
fn length(text: &str) -> Result<f64, String> {
    let units = [("in", 1.0), ("mm", 25.4), ("cm", 2.54), ("pt", POINTS_PER_INCH)];
    let inches = |(unit, per_inch): (&str, f64)| {
        Some(values::finite(text.strip_suffix(unit)?.trim()).ok()? / per_inch)
    };
    let inches = units
        .into_iter()
        .find_map(inches)
        .or((text == "0").then_some(0.0))
        .filter(|&inches| inches >= 0.0);
    inches
        .map(|inches| POINTS_PER_INCH * inches)
        .ok_or_else(|| "expected a length in in, mm, cm or pt, such as 6mm".to_owned())
}

/// A puzzle, and the name of its file.
type Source = (Puzzle, String);

impl RenderArgs {
    pub fn run(&self, context: &Context) -> Result<Answer> {
        let medium = Format::resolve(self.to, context, "pdf|svg|png|text")?.medium(context);
        let medium = medium.context("a board does not move; use pdf, svg or png")?;
        let (title, solver) = (picture::label(&self.title)?, self.search.time.solver(context));
        let puzzles = self.read(context)?;
        if self.step.is_none() {
            context.note_idle("style", "without --step");
        }
        if let Medium::Text(_) = medium {
            return self.print(&puzzles, context);
        }
        let write = |pages: &mut dyn Iterator<Item = Drawing>| -> Result<()> {
            let pages = &mut pages.map(|page| if self.mono { page.in_grey() } else { page });
            Ok(context.output.write(figure::render(pages, medium, &Console)?)?)
        };
        if let [(puzzle, _)] = &puzzles[..]
            && !PAGE_FLAGS.iter().any(|flag| context.has_flag(flag))
        {
            let (entries, answer) = self
                .caption
                .as_ref()
                .map_or((Vec::new(), Answer::Yes), |caption| judge(&puzzles, caption, solver));
            let caption = entries.first().map(|entry| &*entry.captions[0]);
            write(&mut [self.figure(puzzle, title.as_deref(), caption, solver)?].into_iter())?;
            return Ok(answer);
        }
        ensure!(self.step.is_none(), "--step draws one board, and the input has {}", puzzles.len());
        ensure!(
            self.gutter <= self.paper.width / 4.0,
            "the gutter is at most a quarter of the paper's width"
        );
        let (entries, answer) =
            judge(&puzzles, &self.caption.clone().unwrap_or_else(Template::usual), solver);
        let largest = entries.iter().map(|entry| entry.board.size().side()).max().unwrap_or(0);
        let usual = match (largest, self.paper.min_side() < 7.0 * POINTS_PER_INCH) {
            (..=9, false) => 4,
            (..=12, false) | (..=9, true) => 2,
            _ => 1,
        };
        let booklet = Booklet {
            entries: &entries,
            paper: self.paper,
            gutter: self.gutter,
            per_page: self.per_page.unwrap_or(usual.min(entries.len().next_power_of_two())),
            answers_per_page: self
                .answers_per_page
                .map(|count| count as usize)
                .or(self.solutions.then_some(6)),
            title: title.as_deref(),
            has_marks: self.marks,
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

    fn read(&self, context: &Context) -> Result<Vec<Source>> {
        let (mut puzzles, mut cells) = (Vec::new(), 0);
        for path in self.search.input.paths() {
            let mut source = self.search.input.open(context, path, None)?;
            while let Some(puzzle) = source.next(Wait::Yes)? {
                cells += puzzle.board.cells.len();
                ensure!(
                    cells <= MOST_CELLS,
                    "a booklet is limited to {MOST_CELLS} cells, or some 12,000 9x9 boards"
                );
                puzzles.push((puzzle, source.name.clone()));
            }
        }
        Ok(puzzles)
    }

    fn print(&self, puzzles: &[Source], context: &Context) -> Result<Answer> {
        PAGE_FLAGS
            .iter()
            .chain(&["title", "step", "caption", "mono"])
            .for_each(|flag| context.note_idle(flag, "on text"));
        let mut spacer = Spacer::default();
        for (Puzzle { board, symbols, .. }, _) in puzzles {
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

    fn figure(
        &self,
        puzzle: &Puzzle,
        title: Option<&str>,
        caption: Option<&str>,
        solver: Solver,
    ) -> Result<Drawing> {
        let (Puzzle { board, symbols, .. }, givens, solver) =
            (puzzle, puzzle.givens_or_board(), solver.started());
        let picture =
            Picture { board, givens, symbols, has_marks: self.shows_marks(board), step: None };
        let Some(number) = self.step else { return Ok(draw::figure(&picture, title, caption)) };
        let solved = solver.solve_for_reasoning(&[board]).swap_remove(0);
        let solved = solved.map_err(|failure| Fault::refusal(failure.describe(givens, symbols)))?;
        let mut steps = Vec::from_iter(
            logic::steps(board, &solved, self.style.style, Some(solver)).take(number as usize),
        );
        ensure!(!solver.is_late(), Fault::refusal(Failure::TimedOut.describe(givens, symbols)));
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

/// Gives each puzzle its solution and its captions, and reports those that lack exactly one solution.
fn judge(puzzles: &[Source], template: &Template, solver: Solver) -> (Vec<Entry>, Answer) {
    let givens = Vec::from_iter(puzzles.iter().map(|(puzzle, _)| puzzle.givens_or_board()));
    let (mut entries, mut answer) = (Vec::new(), Answer::Yes);
    for (number, ((puzzle, file), solution)) in
        (1..).zip(puzzles.iter().zip(solver.solve_all(&givens, Want::Unique)))
    {
        let (givens, name) = (puzzle.givens_or_board(), &legible(puzzle.name.as_bytes()));
        let facts = Facts { number, name, givens, solution: &solution, solver };
        let mut captions = [template.fill(&facts), format!("Solution {number}")];
        if let Err(failure) = solution {
            console::report(
                Fault::at(puzzle.line, failure.describe(givens, &puzzle.symbols)).of_file(file),
            );
            answer = Answer::No;
            for caption in captions.iter_mut().filter(|caption| !caption.contains(facts.grade())) {
                *caption += &format!(" · {}", facts.grade());
            }
        }
        let (board, givens, symbols) =
            (puzzle.board.clone(), givens.clone(), puzzle.symbols.clone());
        entries.push(Entry { board, givens, symbols, solution: solution.ok(), captions });
    }
    (entries, answer)
}
