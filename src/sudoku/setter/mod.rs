//! Tools for those who make puzzles.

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
