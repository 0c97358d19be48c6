//! What becomes of a pattern: its history, its fate, its objects and its figures.

pub mod adaptivity;
pub mod census;
pub mod fate;
pub mod history;
pub mod identify;
mod objects;
pub mod outcome;
pub mod search;
pub mod stats;
#[cfg(test)]
mod testing;
pub mod traffic;
