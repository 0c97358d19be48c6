//! The bottom of HashLife's tree, where it meets the rule.

use super::store::Words;
use crate::automata::world::State;

/// Rows of cells, enough for any leaf.
pub type Patch = [[State; 16]; 16];
pub const PATCH_LEVEL: u32 = 4;

pub trait Leaves {
    /// A leaf has the side 2^this.
    fn level(&self) -> u32;

    /// The middle of four leaves after some generations: at most half the side of one.
    fn advance(&mut self, quarters: [&Words; 4], generations: u32) -> Words;

    /// Says that an odd number of generations has passed, for a rule that alternates.
    fn change_phase(&mut self) {}

    /// The leaf whose top left cell is at this row and column.
    fn cut(&self, patch: &Patch, row: usize, column: usize) -> Words;

    fn draw(&self, leaf: &Words, patch: &mut Patch, row: usize, column: usize);
}
