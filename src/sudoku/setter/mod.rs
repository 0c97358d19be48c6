//! Tools for people who make puzzles: `generate` makes new ones, `draft` removes needless givens,
//! `true_marks` shows what the clues leave open, `shuffle` disguises a puzzle, and `canonical` tells
//! whether two puzzles are the same in disguise.

mod canonical;
mod draft;
mod generate;
mod jigsaw;
mod killer;
mod pattern;
mod shuffle;
#[cfg(test)]
mod tests;
mod true_marks;
mod wish;

pub use self::canonical::canonical;
pub use self::draft::{Symmetry, minimize};
pub use self::generate::Recipe;
pub use self::pattern::Pattern;
pub use self::shuffle::shuffle;
pub use self::true_marks::true_marks;
pub use self::wish::Wish;
