//! Adaptive transport: items travel east along channels, and the channels find a way round
//! barriers. pipelab-transport(7) defines it, and `rule` is that definition as code.
//!
//! It sees two cells far and draws lots, so it has an engine of its own in `grid`.

pub mod adaptivity;
mod cell;
mod dice;
mod grid;
mod meter;
mod rule;
mod start;
#[cfg(test)]
mod tests;

pub use self::grid::{Grid, sides};
pub use self::meter::{COLUMNS, Meter};
pub use self::rule::Laws;
pub use self::start::{Start, noise};
