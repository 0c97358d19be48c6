//! Five edits on a table of games, in one pass.
//!
//! The `header` says which column is which, and the `edits` turn that into the layout of the
//! output. After that a row is only read, judged and written: its fields stay where they are in
//! the input until they are copied out. `fast` reads the records that keep to RFC 4180, and `record`
//! all others; either hands its fields to the one `Job::edit`, and that to the `writer`.

mod date;
mod doubts;
pub mod edits;
mod fast;
mod fields;
mod header;
mod job;
mod rating;
mod record;
mod sink;
mod split;
mod stream;
mod tally;
#[cfg(test)]
mod tests;
mod values;
mod writer;

pub use rating::Grade;
pub use sink::{Sink, Style};
pub use stream::{BLOCK_SIZE, Stream, Summary};
pub use tally::Tally;

/// What a user could do about a fault. The command line knows which flag does it.
pub enum Remedy {
    /// Have bad rows set aside, so that they do not end the run.
    SetAside,
}
