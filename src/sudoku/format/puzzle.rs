//! The values that reading and writing share: the user's hints, the puzzle that is read, and the
//! shape that it is written in.

use crate::sudoku::{Board, Symbols, Variant};

/// What the user has said about the boards.
#[derive(Clone, Default)]
pub struct Hints {
    pub variant: Variant,
    pub symbols: Option<Symbols>,
}

/// A board, and how and where it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub board: Board,
    pub symbols: Symbols,
    pub shape: Shape,
    pub line: u64,
    /// Its title, which is empty if it has none.
    pub name: String,
    /// The givens, if something tells them from the entries.
    pub givens: Option<Box<Board>>,
    /// The comments and titles above the board, unchanged. They are kept only if the file is being
    /// replaced.
    pub comments: Vec<u8>,
}

impl Puzzle {
    /// Where nothing tells the givens from the entries, every filled cell is a given.
    pub fn givens_or_board(&self) -> &Board {
        self.givens.as_deref().unwrap_or(&self.board)
    }
}

/// How a board is laid out as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A line for each row, as in `.msk` files.
    Grid,
    /// All cells in one line.
    Line,
    /// A grid with lines between its boxes.
    Boxed,
    /// A grid with lines between its boxes, and the pencil marks of each empty cell.
    Marks,
    /// A link to f-puzzles, which holds the constraints too.
    Link,
}

impl Shape {
    /// A solution has no pencil marks.
    pub fn for_solution(self) -> Self {
        if self == Self::Marks { Self::Grid } else { self }
    }

    pub fn is_one_line(self) -> bool {
        matches!(self, Self::Line | Self::Link)
    }
}
