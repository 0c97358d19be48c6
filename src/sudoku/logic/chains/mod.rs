//! Chains: what follows if a mark is assumed to be true or false.
//!
//! A *unit* is a set of marks of which exactly one is true: the marks of a cell, or of one digit in
//! a house. Two rules follow:
//!
//! - A true mark makes the other marks in its units false. This is a *weak link*.
//! - When all marks of a unit but one are false, the last is true. This is a *strong link*.
//!
//! `alternating` finds single chains in which the two rules take turns. `forcing` finds proofs that
//! branch, and uses `propagation` to work out all that follows from one assumption. Both run on the
//! graph in `logic/graph.rs`. `grouped` finds single chains of groups of marks.

pub mod alternating;
pub mod forcing;
pub mod grouped;
mod propagation;
mod widening;

pub use self::widening::widened;
