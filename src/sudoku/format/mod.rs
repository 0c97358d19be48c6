//! Boards as text.

mod alphabet;
mod exports;
mod line;
mod marks;
mod reader;
#[cfg(test)]
mod tests;
mod writer;

pub use reader::{Hints, Puzzle, Reader};
pub use writer::{Shape, info, write};
