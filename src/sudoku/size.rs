//! The size of a board, and what follows from it: the number of cells and digits, the usual boxes,
//! and the names of cells.

use std::fmt;

use super::digits::{Digit, Digits};

/// The side of a board: 4 to 64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size(u8);

/// A position in reading order, from 0.
pub type Cell = usize;

/// The width and the height of a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Boxes(pub usize, pub usize);

impl Size {
    pub const FOUR: Self = Self(4);
    pub const NINE: Self = Self(9);
    pub const SIXTEEN: Self = Self(16);
    pub const TWENTY_FIVE: Self = Self(25);

    pub fn with_side(side: usize) -> Option<Self> {
        (4..=64).contains(&side).then_some(Self(side as u8))
    }

    pub fn with_cell_count(count: usize) -> Option<Self> {
        Self::with_side(count.isqrt()).filter(|size| size.cell_count() == count)
    }

    pub fn is_square(self) -> bool {
        self.side().isqrt().pow(2) == self.side()
    }

    /// The boxes of a board that does not state its own. A size without usual boxes has to state
    /// them.
    pub fn usual_boxes(self) -> Option<Boxes> {
        (self.is_square() || matches!(self.0, 6 | 8 | 10 | 12)).then(|| self.squarest_boxes())
    }

    /// The boxes that are nearest to a square. If the side is prime, they are the rows.
    pub fn squarest_boxes(self) -> Boxes {
        let side = self.side();
        let height = (1..=side.isqrt()).rfind(|&divisor| side.is_multiple_of(divisor)).unwrap_or(1);
        Boxes(side / height, height)
    }

    #[inline]
    pub fn side(self) -> usize {
        self.0.into()
    }

    pub fn cell_count(self) -> usize {
        self.side().pow(2)
    }

    pub fn all_digits(self) -> Digits {
        Digits(u64::MAX >> (64 - self.side()))
    }

    pub fn digits(self) -> impl Iterator<Item = Digit> {
        (0..self.side()).map(Digit::from_index)
    }

    /// The digits whose numbers pass `test`.
    pub fn digits_where(self, test: impl Fn(u32) -> bool) -> Digits {
        self.digits().filter(|digit| test(digit.number())).collect()
    }

    /// The cell so many rows down and columns to the right, if that is on the board.
    pub fn step(self, cell: Cell, (down, right): (isize, isize)) -> Option<Cell> {
        let side = self.side();
        let moved = |line: usize, by| line.checked_add_signed(by).filter(|&line| line < side);
        Some(moved(cell / side, down)? * side + moved(cell % side, right)?)
    }

    /// The name of a cell, such as `r3c6`.
    pub fn cell_name(self, cell: Cell) -> String {
        format!("r{}c{}", cell / self.side() + 1, cell % self.side() + 1)
    }

    /// The cells that share a side with `cell`.
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter().filter_map(move |by| self.step(cell, by))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{0}x{0}", self.side())
    }
}

impl fmt::Display for Boxes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.0, self.1)
    }
}
