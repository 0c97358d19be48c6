//! Where the cells of a board and their pencil marks are in a picture.

use kurbo::{Point, Rect, Vec2};

use crate::figure::Color;
use crate::figure::drawing::{Align, Item, Pen, Text, rectangle};
use crate::sudoku::constraint::{Constraint, Look};
use crate::sudoku::logic::step::Mark;
use crate::sudoku::size::Cell;
use crate::sudoku::{Layout, Size};

/// How far the baseline of a digit is below its middle, in sizes of the font.
const DROP: f64 = 0.365;

/// The width of the margin for clues outside the board, in cells.
const RIM: f64 = 0.85;
/// How much further out a clue stands if another has taken its place.
pub const FURTHER_OUT: f64 = 0.65;

#[derive(Clone, Copy)]
pub struct Grid {
    corner: Point,
    /// The side of a cell, in points.
    pub pitch: f64,
    pub size: Size,
    /// The part of a cell in which its marks stand, if its side is 1.
    marks: Rect,
}

impl Grid {
    /// A board that fills a square, together with any clues outside it.
    pub fn new(layout: &Layout, corner: Point, length: f64) -> Self {
        let pitch = length / Self::span(layout);
        let corner = corner + Vec2::splat(Self::rim(layout) * pitch);
        Self { corner, pitch, size: layout.size, marks: Self::area_of_marks(layout) }
    }

    /// The side of a board and its margins, in cells.
    pub fn span(layout: &Layout) -> f64 {
        layout.size.side() as f64 + 2.0 * Self::rim(layout)
    }

    pub fn rim(layout: &Layout) -> f64 {
        let is_outside = |clue: &&Constraint| matches!(clue.kind.look, Look::Outside(_));
        let clues = layout.variant().constraints.iter().filter(is_outside);
        let mut places = Vec::from_iter(clues.map(|clue| clue.place_outside(layout.size)));
        places.sort_unstable();
        let most = places.chunk_by(|one, other| one == other).map(<[_]>::len).max();
        most.map_or(0.0, |most| RIM + FURTHER_OUT * (most - 1) as f64)
    }

    /// Constraints need the edges of a cell for their outlines, dots and labels.
    pub fn area_of_marks(layout: &Layout) -> Rect {
        match layout.variant().has_constraints() {
            true => Rect::new(0.19, 0.25, 0.81, 0.87),
            false => Rect::new(0.05, 0.05, 0.95, 0.95),
        }
    }

    pub fn point(self, column: usize, row: usize) -> Point {
        self.corner + self.pitch * Vec2::new(column as f64, row as f64)
    }

    pub fn cell(self, cell: Cell) -> Rect {
        let side = self.size.side();
        Rect::from_origin_size(self.point(cell % side, cell / side), (self.pitch, self.pitch))
    }

    pub fn centre(self, cell: Cell) -> Point {
        self.cell(cell).center()
    }

    /// The marks of a cell stand in a little grid, with so many in a row.
    pub fn marks_across(size: Size) -> usize {
        (size.side() - 1).isqrt() + 1
    }

    pub fn mark_room(self) -> f64 {
        self.marks.width() * self.pitch / Self::marks_across(self.size) as f64
    }

    pub fn mark(self, (cell, digit): Mark) -> Point {
        let across = Self::marks_across(self.size);
        let share = |at: usize, count: usize| (at as f64 + 0.5) / count as f64;
        let column = share(digit.index() % across, across);
        let row = share(digit.index() / across, self.size.side().div_ceil(across));
        let offset = self.marks.origin().to_vec2() + self.marks.width() * Vec2::new(column, row);
        self.cell(cell).origin() + self.pitch * offset
    }

    pub fn tint(self, cells: impl IntoIterator<Item = Cell>, color: Color) -> Item {
        Item::Fill(cells.into_iter().flat_map(|cell| rectangle(self.cell(cell))).collect(), color)
    }

    /// A solid pen whose width is this share of a cell.
    pub fn pen(self, color: Color, share: f64) -> Pen {
        Pen { color, width: rounded(share * self.pitch), dashes: &[] }
    }
}

/// Text whose figures have their middle at `centre`.
pub fn centred(content: String, centre: Point, size: f64, color: Color) -> Item {
    let size = rounded(size);
    let anchor = centre + (0.0, DROP * size);
    Item::Text(Text { content, anchor, align: Align::Middle, size, color, is_upright: false })
}

pub fn rounded(length: f64) -> f64 {
    (length * 100.0).round() / 100.0
}
