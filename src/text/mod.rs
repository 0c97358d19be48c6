//! What every filter does the same way: reading, writing, reporting and sharing out work.

mod atomic;
pub mod batches;
pub mod console;
mod decode;
mod fault;
mod input;
mod newlines;
pub mod number;
mod output;

pub use fault::{Fault, InFile, Refusal, describe, excerpt, plural};
pub use input::{Block, Input, Line, Wait};
pub use output::{Output, WriteError};
