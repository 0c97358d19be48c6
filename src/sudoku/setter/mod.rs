//! Tools for people who make puzzles: `generate` makes new ones, `draft` removes needless givens,
//! `shuffle` disguises a puzzle, and `canonical` tells whether two puzzles are the same in
//! disguise.

mod canonical;
mod draft;
mod generate;
mod jigsaw;
mod shuffle;
#[cfg(test)]
mod tests;

pub use self::canonical::canonical;
pub use self::draft::{Symmetry, minimize};
pub use self::generate::{Recipe, Wish};
pub use self::shuffle::shuffle;
