//! What every filter does the same way: reading, writing, reporting and sharing out work.

mod atomic;
pub mod batches;
pub mod console;
mod decode;
mod fault;
pub mod fields;
mod input;
mod newlines;
pub mod number;
pub mod numerals;
mod output;
mod page;

pub use fault::{Fault, InFile, Refusal, describe, excerpt, plural};
pub use input::{Block, Input, Line, Wait};
pub use output::{Output, WriteError};
pub use page::Page;
