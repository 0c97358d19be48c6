//! Sudoku at every size from 4x4 to 64x64.

mod board;
mod digits;
pub mod explain;
pub mod format;
pub mod game;
pub mod generate;
mod geometry;
pub mod solve;
mod symbols;

pub use board::Board;
pub use geometry::Size;
pub use symbols::Symbols;
