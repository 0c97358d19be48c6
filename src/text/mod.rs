//! What every filter does the same way: reading, writing, reporting and sharing out work.

mod atomic;
pub mod batches;
mod buffer;
mod decode;
mod fault;
pub mod fields;
mod input;
pub mod matrix;
mod monitor;
mod newlines;
pub mod number;
pub mod numerals;
mod output;
pub mod table;

pub use atomic::{full_name, remove_drafts};
pub use buffer::Buffer;
pub use decode::as_text;
pub use fault::{Fault, FaultKind, InFile, describe, excerpt, plural, printable};
pub(crate) use fault::{fault, require};
pub use input::{Block, Input, Line, Wait, without_marks};
pub use monitor::{Monitor, Silent};
pub use output::Output;
