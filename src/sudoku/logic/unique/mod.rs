//! Techniques that rest on the puzzle having only one solution.
//!
//! A *deadly pattern* is a set of marks that would leave two solutions or none. So at least one of
//! the other marks in its cells must be true. Those other marks are the pattern's *escapes*.
//!
//! `loops` and `bug` find the two kinds of deadly pattern, and `escapes` works out what can be
//! removed.

pub mod bug;
mod escapes;
pub mod hidden;
pub mod loops;
