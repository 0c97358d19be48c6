//! Lays boards out with their captions: several to a page for printing, or one as a figure that is
//! just large enough to hold it.

use kurbo::{Point, Rect};

use super::board::{INK, Picture};
use super::constraints::description;
use super::grid::Grid;
use crate::figure::drawing::{Align, Drawing, Item, Text};
use crate::figure::{text_width, wrap};
use crate::sudoku::{Board, Layout, Rule, Symbols};

/// Lengths are in points. The margin is wider than the edge that a printer cannot reach.
const MARGIN: f64 = 42.0;
const GAP: f64 = 24.0;
const TITLE_SIZE: f64 = 16.0;
const CAPTION_SIZE: f64 = 10.0;
const RULES_SIZE: f64 = 7.0;
const LINE_HEIGHT: f64 = 1.35;

/// A cell is no larger than this, however small its board.
const LARGEST_CELL: f64 = 56.0;

/// The side of a cell in a figure without pencil marks.
const CELL: f64 = 26.0;
/// The same where constraints put their labels into the cells.
const CELL_WITH_LABELS: f64 = 36.0;
/// In a figure with pencil marks, a cell has a square of this side for each mark.
const MARK: f64 = 11.7;

const SOLUTIONS_PER_PAGE: usize = 6;

#[derive(Clone, Copy)]
pub enum Paper {
    A4,
    Letter,
}

impl Paper {
    fn size(self) -> (f64, f64) {
        match self {
            Self::A4 => (595.28, 841.89),
            Self::Letter => (612.0, 792.0),
        }
    }
}

pub struct Entry {
    pub board: Board,
    pub givens: Board,
    pub symbols: Symbols,
    /// A grade, or what is wrong with the puzzle.
    pub remark: &'static str,
    pub solution: Option<Board>,
}

pub struct Booklet<'a> {
    pub entries: &'a [Entry],
    pub paper: Paper,
    /// 1, 2, 4 or 6.
    pub per_page: usize,
    pub title: Option<&'a str>,
    pub has_marks: bool,
    pub has_solutions: bool,
}

impl Booklet<'_> {
    pub fn pages(&self) -> impl Iterator<Item = Drawing> {
        let (count, firsts) =
            (self.entries.len(), |per_page| (0..self.entries.len()).step_by(per_page));
        let puzzles = firsts(self.per_page).map(|first| (first, self.per_page, false));
        let solutions = firsts(SOLUTIONS_PER_PAGE)
            .filter(|_| self.has_solutions)
            .map(|first| (first, SOLUTIONS_PER_PAGE, true));
        (1..).zip(puzzles.chain(solutions)).map(move |(number, (first, per_page, is_solved))| {
            self.page(number, first..count.min(first + per_page), per_page, is_solved)
        })
    }

    pub fn page_count(&self) -> usize {
        let solutions = self.entries.len().div_ceil(SOLUTIONS_PER_PAGE);
        self.entries.len().div_ceil(self.per_page) + if self.has_solutions { solutions } else { 0 }
    }

    fn page(
        &self,
        number: usize,
        entries: std::ops::Range<usize>,
        per_page: usize,
        is_solved: bool,
    ) -> Drawing {
        let ((width, height), mut items) = (self.paper.size(), Vec::new());
        let mut room =
            Rect::from_origin_size((0.0, 0.0), (width, height)).inflate(-MARGIN, -MARGIN);
        let heading = match (self.title, is_solved) {
            (Some(title), true) => Some(format!("{title}: solutions")),
            (None, true) => Some("Solutions".to_owned()),
            (title, false) => title.map(str::to_owned),
        };
        if let Some(heading) = heading {
            // A long heading gets smaller, so as to leave the boards their room.
            let size =
                TITLE_SIZE.min((2.0 * room.width() / text_width(&heading, 1.0)).floor()).max(4.0);
            room.y0 += paragraph(&heading, size, room, &mut items) + GAP / 2.0;
        }
        if self.page_count() > 1 {
            items.push(text(&number.to_string(), (width / 2.0, height - MARGIN + 14.0), 9.0));
        }
        let columns = if per_page > 2 { 2 } else { 1 };
        let rows = per_page / columns;
        let slot = ((room.width() + GAP) / columns as f64, room.height() / rows as f64);
        let captions = Vec::from_iter(entries.clone().map(|at| self.caption(at, is_solved, slot)));
        let caption_room = captions.iter().map(Caption::height).fold(0.0, f64::max);
        for (place, (at, caption)) in entries.zip(captions).enumerate() {
            let Entry { board, givens, symbols, solution, .. } = &self.entries[at];
            let largest = (slot.0 - GAP).min(slot.1 - caption_room - GAP / 2.0);
            let length = largest.min(LARGEST_CELL * Grid::span(&board.layout));
            let left = room.x0 + (place % columns) as f64 * slot.0 + (slot.0 - GAP - length) / 2.0;
            let top = room.y0
                + (place / columns) as f64 * slot.1
                + (slot.1 - caption_room - length) / 2.0;
            let board = solution.as_ref().filter(|_| is_solved).unwrap_or(board);
            let has_marks = (self.has_marks || board.struck.is_some()) && !is_solved;
            Picture { board, givens, symbols, has_marks, step: None }.draw(
                Point::new(left, top),
                length,
                &mut items,
            );
            caption.draw(Point::new(left + length / 2.0, top + length), &mut items);
        }
        drawing(width, height, items)
    }

    /// A long list of rules gets smaller type, so as to leave the board most of its slot.
    fn caption(&self, at: usize, is_solved: bool, (width, height): (f64, f64)) -> Caption {
        let Entry { board, remark, solution, .. } = &self.entries[at];
        let fits = |line: &str, size| text_width(line, size) <= width - GAP;
        let mut heading = format!("{} {}", if is_solved { "Solution" } else { "Puzzle" }, at + 1);
        if !is_solved || solution.is_none() {
            let titled = board
                .layout
                .variant()
                .title()
                .map(|title| format!("{heading} · {title} · {remark}"));
            heading = titled
                .filter(|titled| fits(titled, CAPTION_SIZE))
                .unwrap_or(format!("{heading} · {remark}"));
        }
        let words = rules(&board.layout).filter(|_| !is_solved);
        let lines = |size| {
            words
                .iter()
                .flat_map(|words| wrap(words, |line| fits(line, size)))
                .map(String::from)
                .collect()
        };
        let mut caption = Caption { heading, rules: lines(RULES_SIZE), size: RULES_SIZE };
        while caption.height() > height / 3.0 {
            caption.size -= 0.5;
            caption.rules = lines(caption.size);
        }
        caption
    }
}

pub fn figure(picture: &Picture, title: Option<&str>, caption: Option<&str>) -> Drawing {
    const BORDER: f64 = 4.0;
    let (side, mut items) = (picture.board.size().side(), Vec::new());
    let (layout, rules) = (&picture.board.layout, rules(&picture.board.layout));
    let cell = match picture.has_marks {
        true => (MARK * Grid::marks_across(layout.size) as f64
            / Grid::area_of_marks(layout).width())
        .round(),
        false if layout.variant().has_constraints() => CELL_WITH_LABELS,
        false => CELL,
    };
    let length = cell * Grid::span(layout);
    // A step names rows and columns, so they get their numbers.
    let rim = if picture.step.is_some() { 14.0 } else { 0.0 };
    let width = (length + 2.0 * rim).max(if title.or(caption).or(rules.as_deref()).is_some() {
        200.0
    } else {
        0.0
    });
    let mut room = Rect::from_origin_size((BORDER, BORDER), (width, 0.0));
    room.y0 += title.map_or(0.0, |title| paragraph(title, 13.0, room, &mut items) + 6.0) + rim;
    let left = room.x0 + (width - length) / 2.0;
    for at in (0..side).filter(|_| picture.step.is_some()) {
        let (number, middle) = ((at + 1).to_string(), (Grid::rim(layout) + at as f64 + 0.5) * cell);
        items.push(text(&number, (left + middle, room.y0 - 5.0), 8.0));
        items.push(text(&number, (left - 9.0, room.y0 + middle + 3.0), 8.0));
    }
    picture.draw(Point::new(left, room.y0), length, &mut items);
    room.y0 += length;
    for (words, size) in [(caption, 9.0), (rules.as_deref(), RULES_SIZE + 1.0)] {
        if let Some(words) = words {
            room.y0 += 6.0;
            room.y0 += paragraph(words, size, room, &mut items);
        }
    }
    drawing(width + 2.0 * BORDER, room.y0 + BORDER, items)
}

/// The rules of a board, unless its houses can be seen and are all there is to it.
fn rules(layout: &Layout) -> Option<String> {
    let variant = layout.variant();
    let needs_words = layout.has_conditions() || variant.has(Rule::DisjointGroups);
    needs_words.then(|| variant.rules_in_words(description).join(" "))
}

/// What stands below a board on a page.
struct Caption {
    heading: String,
    rules: Vec<String>,
    /// The size of the type for the rules.
    size: f64,
}

impl Caption {
    fn height(&self) -> f64 {
        2.0 * CAPTION_SIZE + self.size * LINE_HEIGHT * self.rules.len() as f64
    }

    /// `top` is the middle of the board's lower edge.
    fn draw(&self, top: Point, items: &mut Vec<Item>) {
        items.push(text(&self.heading, (top.x, top.y + 1.6 * CAPTION_SIZE), CAPTION_SIZE));
        for (number, line) in self.rules.iter().enumerate() {
            let below = 2.0 * CAPTION_SIZE + self.size * (1.0 + LINE_HEIGHT * number as f64);
            items.push(text(line, (top.x, top.y + below), self.size));
        }
    }
}

/// Sets centred lines from the top of `room`, and returns their height.
fn paragraph(words: &str, size: f64, room: Rect, items: &mut Vec<Item>) -> f64 {
    let lines = wrap(words, |line| text_width(line, size) <= room.width());
    for (number, line) in lines.iter().enumerate() {
        let baseline = room.y0 + size * (1.0 + LINE_HEIGHT * number as f64);
        items.push(text(line, (room.center().x, baseline), size));
    }
    size * LINE_HEIGHT * lines.len() as f64
}

fn text(content: &str, anchor: (f64, f64), size: f64) -> Item {
    Item::Text(Text {
        content: content.to_owned(),
        anchor: anchor.into(),
        align: Align::Middle,
        size,
        color: INK,
        is_upright: false,
    })
}

fn drawing(width: f64, height: f64, items: Vec<Item>) -> Drawing {
    Drawing { width, height, background: [0xff; 3], is_in_pixels: false, is_crisp: false, items }
}
