//! What becomes of a pattern: its history, its fate and its figures.

pub mod adaptivity;
pub mod fate;
pub mod history;
pub mod stats;
pub mod traffic;
