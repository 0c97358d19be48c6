//! Sudoku at every size from 4x4 to 64x64.

mod advice;
mod board;
mod cell_set;
mod digits;
pub mod draw;
pub mod format;
pub mod game;
mod layout;
pub mod logic;
pub mod setter;
mod size;
pub mod solve;
mod symbols;
#[cfg(test)]
mod tests;
mod variant;

pub use board::Board;
pub use layout::Layout;
pub use size::{Boxes, Size};
pub use symbols::Symbols;
pub use variant::{Kind, Regions, Variant};

/// What a user could do about a fault. The command line knows which flag does it.
#[expect(clippy::enum_variant_names, reason = "each is something to be named")]
pub enum Remedy {
    /// Those of a board of this size may start at 0 or at 1.
    NameSymbols(Size),
    /// Each row may be a whole board of this size.
    NameSmallSize(Size),
    NameBoxes,
    NameRegions,
    NameJigsaw,
    /// Words near a board speak of rules that it may not have.
    NameKind,
    /// A comment has named the shape of one board, and may be meant for all.
    NameVariant,
    NameGivens,
    NameMistake,
}
