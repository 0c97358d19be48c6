//! The bottom of HashLife's tree, where it meets the rule. The rest of HashLife treats a leaf as
//! eight opaque words; `bit_leaves` and `byte_leaves` say what they mean.

use super::store::Words;
use crate::automata::world::State;

/// A square of unpacked cells, as large as the largest leaf.
pub type Unpacked = [[State; 16]; 16];
pub const UNPACKED_LEVEL: u32 = 4;

/// A way to pack cells into leaves, and to step them.
pub trait Leaves: Send {
    /// A copy for another thread.
    fn duplicate(&self) -> Box<dyn Leaves>;

    /// A leaf's side is `2^level` cells.
    fn level(&self) -> u32;

    /// The middle of a square of four leaves after `generations`, which is at most half the side of
    /// a leaf.
    fn advance(&mut self, quarters: [&Words; 4], generations: u32) -> Words;

    /// Says that an odd number of generations has passed, for a rule that alternates.
    fn change_phase(&mut self) {}

    /// Packs the leaf whose top left cell is at this row and column of `unpacked`.
    fn pack(&self, unpacked: &Unpacked, row: usize, column: usize) -> Words;

    /// Unpacks `leaf` into `unpacked`, with its top left cell at this row and column.
    fn unpack(&self, leaf: &Words, unpacked: &mut Unpacked, row: usize, column: usize);
}
