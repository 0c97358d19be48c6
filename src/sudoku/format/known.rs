//! The sizes that a number of cells may stand for.

use crate::sudoku::{Size, Symbols};

/// What is known of a board before it is read.
#[derive(Clone, Copy)]
pub struct Known<'a> {
    pub size: Option<Size>,
    pub symbols: Option<&'a Symbols>,
}

impl Known<'_> {
    fn admits(self, size: &Size) -> bool {
        size.is_square() || self.size.map_or(size.usual_boxes().is_some(), |known| known == *size)
    }

    /// The size of which so many cells may be a row.
    pub fn row(self, count: usize) -> Option<Size> {
        Size::with_side(count).filter(|size| self.admits(size))
    }

    /// The size of which they may be all. Where they may be a row too, that size must be known.
    pub fn board(self, count: usize) -> Option<Size> {
        let is_clear = |size: &Size| self.size == Some(*size) || self.row(count).is_none();
        Size::with_cell_count(count).filter(|size| self.admits(size) && is_clear(size))
    }
}
