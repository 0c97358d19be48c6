//! Sudoku at every size from 4x4 to 64x64.
//!
//! A [`Board`] holds digits. Its [`Layout`] says which cells must differ, and has the cages, lines
//! and other rules from `constraint`. `format` reads and writes boards as text, and `draw` as
//! pictures. `solve` finds solutions as a machine would, and `logic` as a person would. `setter`
//! makes puzzles, and `game` plays moves on one.

mod advice;
mod board;
mod caption;
mod cell_set;
pub mod constraint;
pub mod diff;
mod digits;
pub mod draw;
pub mod format;
pub mod game;
mod houses;
mod layout;
pub mod logic;
mod rule;
pub mod setter;
mod size;
pub mod solve;
mod symbols;
#[cfg(test)]
mod tests;
mod variant;

pub use board::Board;
pub use layout::Layout;
pub use rule::{Rule, RuleSet};
pub use size::{Boxes, Size};
pub use symbols::Symbols;
pub use variant::{Regions, Variant};

/// What a user could do about a fault. The command line knows which flag does it.
pub enum Remedy {
    /// The symbols of a board of this size may start at 0 or at 1.
    NameSymbols(Size),
    /// Each row may be a whole board of this size.
    NameSmallSize(Size),
    NameBoxes,
    NameRegions,
    NameJigsaw,
    /// Words near a board speak of rules that it may not have.
    NameKind,
    /// The same, on a board with constraints, which is surely not classic.
    StateKind,
    /// A comment has named the shape of one board, and may be meant for all.
    NameVariant,
    /// It is not known which of the filled cells are givens.
    NameGivens,
    /// The board has no solution, and the player may want to know which move was wrong.
    NameMistake,
    /// No cell allows only one digit, but further techniques may fill one.
    UseLogic,
}
