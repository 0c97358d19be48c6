//! Boards as text.

mod alphabet;
mod exports;
mod header;
mod line;
mod marks;
mod reader;
mod rows;
#[cfg(test)]
mod tests;
mod unapplied;
mod writer;

pub use header::{read_regions, rows_of};
pub use reader::{Hints, Puzzle, Reader};
pub use writer::{Shape, info, write, write_cells};
