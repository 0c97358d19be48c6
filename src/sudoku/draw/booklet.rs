//! Lays boards out on pages for printing, each with its caption. Lengths are in points.

use std::ops::Range;

use kurbo::{Point, Rect, Size};

use super::board::Picture;
use super::grid::Grid;
use super::words::{LINE_HEIGHT, RULES_SIZE, drawing, paragraph, rules, text};
use crate::figure::drawing::{Drawing, Item};
use crate::figure::{text_width, wrap};
use crate::sudoku::{Board, Symbols};

/// The margin is wider than the edge that a printer cannot reach. Small paper gets a tenth of its
/// width instead.
const MARGIN: f64 = 42.0;
/// The space between two boards, which is less if they are small.
const GAP: f64 = 24.0;
const TITLE_SIZE: f64 = 16.0;
const CAPTION_SIZE: f64 = 10.0;

/// A cell is no larger than this, however small its board.
const LARGEST_CELL: f64 = 56.0;

pub struct Entry {
    pub board: Board,
    pub givens: Board,
    pub symbols: Symbols,
    pub solution: Option<Board>,
    /// What stands below the puzzle, and below its solution.
    pub captions: [String; 2],
}

pub struct Booklet<'a> {
    pub entries: &'a [Entry],
    pub paper: Size,
    /// Is added to the margin at the binding, which is on the left of odd pages.
    pub gutter: f64,
    pub per_page: usize,
    /// `None` if the answers are left out.
    pub answers_per_page: Option<usize>,
    pub title: Option<&'a str>,
    pub has_marks: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Puzzles,
    Answers,
}

impl Booklet<'_> {
    pub fn pages(&self) -> impl Iterator<Item = Drawing> {
        (1..)
            .zip(self.contents())
            .map(|(number, (part, entries, per_page))| self.page(number, part, entries, per_page))
    }

    pub fn page_count(&self) -> usize {
        self.contents().count()
    }

    /// For each page: its part, its entries, and how many it has room for.
    fn contents(&self) -> impl Iterator<Item = (Part, Range<usize>, usize)> {
        let (count, answers) =
            (self.entries.len(), self.answers_per_page.map(|per_page| (Part::Answers, per_page)));
        [(Part::Puzzles, self.per_page)].into_iter().chain(answers).flat_map(
            move |(part, per_page)| {
                (0..count)
                    .step_by(per_page)
                    .map(move |first| (part, first..count.min(first + per_page), per_page))
            },
        )
    }

    fn page(&self, number: usize, part: Part, entries: Range<usize>, per_page: usize) -> Drawing {
        let (margin, mut items) = (MARGIN.min(self.paper.min_side() / 10.0), Vec::new());
        let mut room = self.paper.to_rect().inflate(-margin, -margin);
        if number % 2 == 1 {
            room.x0 += self.gutter
        } else {
            room.x1 -= self.gutter
        }
        let heading = match (self.title, part) {
            (Some(title), Part::Answers) => Some(format!("{title}: solutions")),
            (None, Part::Answers) => Some("Solutions".to_owned()),
            (title, Part::Puzzles) => title.map(str::to_owned),
        };
        if let Some(heading) = heading {
            // A long heading gets smaller, so as to leave the boards their room.
            let size =
                TITLE_SIZE.min((2.0 * room.width() / text_width(&heading, 1.0)).floor()).max(4.0);
            room.y0 += paragraph(&heading, size, room, &mut items) + GAP / 2.0;
        }
        if number > 1 || self.contents().nth(1).is_some() {
            items.push(text(&number.to_string(), (room.center().x, room.y1 + margin / 3.0), 9.0));
        }
        self.place(part, entries, per_page, room, &mut items);
        drawing(self.paper.width, self.paper.height, items)
    }

    /// Puts boards in rows, with as many columns as makes them largest.
    fn place(
        &self,
        part: Part,
        entries: Range<usize>,
        per_page: usize,
        room: Rect,
        items: &mut Vec<Item>,
    ) {
        let share = |columns: usize| {
            Size::new(
                room.width() / columns as f64,
                room.height() / per_page.div_ceil(columns) as f64,
            )
        };
        let fit = |columns: &usize| share(*columns).width.min(0.9 * share(*columns).height);
        let columns =
            (1..=per_page).rev().max_by(|one, other| fit(one).total_cmp(&fit(other))).unwrap_or(1);
        let gap = GAP.min(share(columns).width / 8.0);
        let slot = Size::new((room.width() + gap) / columns as f64 - gap, share(columns).height);
        let captions = Vec::from_iter(
            self.entries[entries.clone()].iter().map(|entry| Caption::of(entry, part, slot)),
        );
        let caption_room = captions.iter().map(Caption::height).fold(0.0, f64::max);
        for (place, (entry, caption)) in self.entries[entries].iter().zip(captions).enumerate() {
            let Entry { board, givens, symbols, solution, .. } = entry;
            let largest = slot.width.min(slot.height - caption_room - gap / 2.0);
            let length = largest.min(LARGEST_CELL * Grid::span(&board.layout));
            let left = room.x0
                + (place % columns) as f64 * (slot.width + gap)
                + (slot.width - length) / 2.0;
            let top = room.y0
                + (place / columns) as f64 * slot.height
                + (slot.height - caption_room - length) / 2.0;
            let board = solution.as_ref().filter(|_| part == Part::Answers).unwrap_or(board);
            let has_marks = (self.has_marks || board.struck.is_some()) && part == Part::Puzzles;
            Picture { board, givens, symbols, has_marks, step: None }.draw(
                Point::new(left, top),
                length,
                items,
            );
            caption.draw(Point::new(left + length / 2.0, top + length), items);
        }
    }
}

/// The lines below a board, each with the size of its type.
struct Caption(Vec<(String, f64)>);

impl Caption {
    /// A long caption gets smaller type, so as to leave the board most of its slot.
    fn of(entry: &Entry, part: Part, slot: Size) -> Self {
        let rules = rules(&entry.board.layout).filter(|_| part == Part::Puzzles);
        let set = |scale: f64| {
            let paragraphs = [
                (Some(&entry.captions[part as usize]), CAPTION_SIZE),
                (rules.as_ref(), RULES_SIZE),
            ];
            let lines = paragraphs.into_iter().flat_map(|(words, size)| {
                let fits = move |line: &str| text_width(line, scale * size) <= slot.width;
                let lines = words.into_iter().flat_map(move |words| wrap(words, fits));
                lines.map(move |line| (line.to_owned(), scale * size))
            });
            Self(lines.collect())
        };
        let most = slot.height / if rules.is_some() { 3.0 } else { 6.0 };
        let mut captions = (2..=10).rev().map(|tenths| set(f64::from(tenths) / 10.0));
        captions.find(|caption| caption.height() <= most).unwrap_or_else(|| set(0.1))
    }

    /// A little space comes before the first line.
    fn height(&self) -> f64 {
        self.0.first().map_or(0.0, |&(_, size)| 0.65 * size)
            + self.0.iter().map(|&(_, size)| LINE_HEIGHT * size).sum::<f64>()
    }

    /// `top` is the middle of the board's lower edge.
    fn draw(&self, top: Point, items: &mut Vec<Item>) {
        let mut bottom = top.y + self.0.first().map_or(0.0, |&(_, size)| 0.6 * size);
        for (line, size) in &self.0 {
            items.push(text(line, (top.x, bottom + size), *size));
            bottom += LINE_HEIGHT * size;
        }
    }
}
