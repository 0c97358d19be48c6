//! Reads and writes boards as text, in the many forms that programs and forums use.
//!
//! ```text
//! reader     takes one line after another
//!   preamble     gathers the comments, constraints and titles above a board
//!   pick         at the first other line, decides the format
//!   grid | record | document
//!                read the board strictly by that format, as `cells` of tokens
//!   import       reads the links and codes of other programs, with their constraints
//!   alphabet     works out the symbols, and turns the tokens into digits
//! ```
//!
//! A *token* is one cell as it is written, before it is known which digit it stands for. `writer`
//! does the reverse of all this.

mod alphabet;
mod cells;
mod constraint_comments;
mod document;
mod grid;
mod import;
mod known;
mod pattern;
mod pencil_marks;
mod pick;
mod preamble;
mod puzzle;
mod puzzles;
mod reader;
mod record;
mod style;
#[cfg(test)]
mod tests;
mod unapplied;
mod variant_comments;
mod writer;

pub use constraint_comments::text as constraint_text;
pub use pattern::read_pattern;
pub use puzzle::{Hints, Puzzle, Shape};
pub use puzzles::Puzzles;
pub use reader::Reader;
pub use variant_comments::{read_regions, rows_of};
pub use writer::{info, write, write_cells};
