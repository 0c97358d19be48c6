//! Decides which size of board a number of cells stands for. Sixteen cells may be a 4x4 board or
//! one row of a 16x16 board, so the answer depends on what is known already.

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

    /// The size of board that has `count` cells in a row.
    pub fn row(self, count: usize) -> Option<Size> {
        Size::with_side(count).filter(|size| self.admits(size))
    }

    /// The size of board that has `count` cells in all. If `count` cells could also be a row, they
    /// are a board only if its size is known.
    pub fn board(self, count: usize) -> Option<Size> {
        let is_clear = |size: &Size| self.size == Some(*size) || self.row(count).is_none();
        Size::with_cell_count(count).filter(|size| self.admits(size) && is_clear(size))
    }
}
