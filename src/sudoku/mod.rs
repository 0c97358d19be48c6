//! Sudoku at every size from 4x4 to 64x64.

mod advice;
mod board;
mod cell_set;
mod digits;
pub mod format;
pub mod game;
mod layout;
pub mod logic;
pub mod setter;
mod size;
pub mod solve;
mod symbols;

pub use board::Board;
pub use layout::Layout;
pub use size::Size;
pub use symbols::Symbols;

/// What a user could do about a fault. The command line knows which flag does it.
#[expect(clippy::enum_variant_names, reason = "each is something to be named")]
pub enum Remedy {
    NameSymbols,
    /// Lines of 16 cells may be whole boards.
    NameSmallSize,
    NameGivens,
    NameMistake,
}
