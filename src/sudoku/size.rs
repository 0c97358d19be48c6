//! How many cells and digits a board has.

use std::fmt;

use super::digits::{Digit, Digits};

/// The size of a board, kept as the side of its boxes: 2 to 8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size(u8);

/// A position in reading order, from 0.
pub type Cell = usize;

impl Size {
    pub const FOUR: Self = Self(2);
    pub const NINE: Self = Self(3);
    pub const SIXTEEN: Self = Self(4);

    pub fn with_side(side: usize) -> Option<Self> {
        (2..=8).map(Self).find(|size| size.side() == side)
    }

    pub fn with_cell_count(count: usize) -> Option<Self> {
        (2..=8).map(Self).find(|size| size.cell_count() == count)
    }

    pub fn box_side(self) -> usize {
        self.0.into()
    }

    pub fn side(self) -> usize {
        self.box_side().pow(2)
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

    /// As in `r3c6`.
    pub fn cell_name(self, cell: Cell) -> String {
        format!("r{}c{}", cell / self.side() + 1, cell % self.side() + 1)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{0}x{0}", self.side())
    }
}
