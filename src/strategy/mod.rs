//! Five edits on a table of games, in one pass.
//!
//! The `header` says which column is which, and the `edits` turn that into the layout of the
//! output. After that a row is only read, judged and written: its fields stay where they are in
//! the input until they are copied out. Lines go through `fast` if they are plain, and through
//! `reader` if they have quotes or need repair; the result is the same.

mod date;
mod dialect;
mod doubts;
pub mod edits;
mod fast;
mod header;
mod rating;
mod record;
mod rows;
mod sink;
mod split;
mod stream;
#[cfg(test)]
mod tests;
mod tokens;
mod values;

pub use rating::Grade;
pub use rows::Tally;
pub use sink::{Sink, Style};
pub use stream::{BLOCK_SIZE, Stream, Summary};

/// What a user could do about a fault. The command line knows which flag does it.
pub enum Remedy {
    /// Have bad rows set aside, so that they do not end the run.
    SetAside,
}
