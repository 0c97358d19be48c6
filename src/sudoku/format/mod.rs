//! Boards as text.
//!
//! The `reader` lets the `heading` take the lines above a board. At the first other line a format is
//! `pick`ed, and a `grid`, a `record` or a `document` is read strictly by that. Each gives `cells` as
//! they are written, and the `alphabet` makes digits of those.

mod alphabet;
mod cells;
mod document;
mod grid;
mod header;
mod heading;
mod known;
mod marks;
mod pick;
mod reader;
mod record;
mod style;
#[cfg(test)]
mod tests;
mod unapplied;
mod writer;

pub use header::{read_regions, rows_of};
pub use reader::{Hints, Puzzle, Reader};
pub use writer::{Shape, info, write, write_cells};
