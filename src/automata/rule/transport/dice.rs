//! Chance, as a hash of the seed, the generation, the position and the purpose of a draw.
//!
//! Runs must stay the same between releases, so nothing here may change.

use crate::automata::world::Generation;

/// The golden ratio, which spreads neighbouring numbers over all 64 bits.
const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

#[derive(Clone, Copy)]
pub enum Purpose {
    Birth = 0,
    Death = 1,
    Lot = 2,
    DeadEnd = 3,
    Wither = 4,
    Turn = 5,
    Keep = 6,
    Direction = 7,
}

/// A probability, as the number of draws that succeed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chance(u64);

impl Chance {
    pub const NEVER: Self = Self(0);

    pub const fn of(probability: f64) -> Self {
        Self((probability * (1u128 << 64) as f64) as u64)
    }
}

/// From the top left cell of the world.
pub type Position = (usize, usize);

/// The draws of one generation.
#[derive(Clone, Copy)]
pub struct Dice(u64);

impl Dice {
    pub fn new(seed: u64, generation: Generation) -> Self {
        let parts = [seed, generation as u64, (generation >> 64) as u64];
        Self(parts.into_iter().fold(0, |key, part| mix((key ^ part).wrapping_add(SPREAD))))
    }

    /// No two positions draw the same number for one purpose.
    #[inline(always)]
    pub fn draw(self, (x, y): Position, purpose: Purpose) -> u64 {
        mix(self.0 ^ ((y as u64) << 34 | (x as u64) << 4 | purpose as u64).wrapping_mul(SPREAD))
    }

    #[inline(always)]
    pub fn grants(self, position: Position, purpose: Purpose, chance: Chance) -> bool {
        self.draw(position, purpose) < chance.0
    }

    /// The x of the cell that gets a birth among the 64 around `position`, if any does.
    ///
    /// Births are so rare that a draw for each cell would be most of all work. So 64 cells share a
    /// draw, and each has a range of its own in it.
    #[inline(always)]
    pub fn birth(self, (x, y): Position, chance: Chance) -> Option<usize> {
        let draw = self.draw((x & !63, y), Purpose::Birth);
        (draw / 64 < chance.0).then(|| (x & !63) + (draw / chance.0) as usize)
    }
}

/// The finaliser of SplitMix64.
#[inline(always)]
fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
