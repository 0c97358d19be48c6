//! Chance, as a hash of the seed, the generation, the position and the purpose of a draw.
//!
//! Runs must stay the same between releases, so nothing here may change.

use crate::automata::world::Generation;

/// The golden ratio, which spreads neighbouring numbers over all 64 bits.
const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

/// A number below 16, which keeps apart the draws that one cell makes in one generation.
pub type Purpose = u8;

/// Something that happens to a cell with a fixed probability.
#[derive(Clone, Copy, Debug)]
pub struct Chance {
    purpose: Purpose,
    /// The number of draws that succeed.
    threshold: u64,
}

impl Chance {
    pub const NEVER: Self = Self::new(0, 0.0);

    pub const fn new(purpose: Purpose, probability: f64) -> Self {
        Self { purpose, threshold: (probability * (1u128 << 64) as f64) as u64 }
    }

    #[cfg(test)]
    pub const fn with(self, probability: f64) -> Self {
        Self::new(self.purpose, probability)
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
    pub fn grants(self, position: Position, chance: Chance) -> bool {
        self.draw(position, chance.purpose) < chance.threshold
    }

    /// The x of the cell that is picked among the 64 around `position`, if any is.
    ///
    /// This is for what may happen anywhere, but so rarely that a draw for each cell would be most
    /// of all work. So 64 cells share a draw, and each has a range of its own in it.
    #[inline(always)]
    pub fn pick(self, (x, y): Position, chance: Chance) -> Option<usize> {
        let draw = self.draw((x & !63, y), chance.purpose);
        (draw / 64 < chance.threshold).then(|| (x & !63) + (draw / chance.threshold) as usize)
    }
}

/// The finaliser of SplitMix64.
#[inline(always)]
fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

#[test]
fn each_of_the_cells_that_share_a_draw_gets_its_chance() {
    let mut picks = [0; 64];
    for generation in 0..200_000 {
        let picked = Dice::new(1, generation).pick((64, 3), Chance::new(0, 0.005));
        picked.into_iter().for_each(|x| picks[x - 64] += 1);
    }
    assert!(picks.iter().all(|count| (870..1130).contains(count)), "{picks:?}");
}
