//! The random numbers of the traffic rules. A *draw* is a hash of the seed, the generation, the
//! position and a purpose.
//!
//! So there is no generator whose state must be saved: a run can be resumed from any frame, cells
//! can be computed in any order, and two cells can both look at one cell's draw.
//! pipelab-transport(7) publishes the formula, and runs must be reproducible between releases, so
//! it must not change.

use crate::automata::world::Generation;

/// The golden ratio, which spreads neighbouring numbers over all 64 bits.
const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

/// A number below 16, which keeps apart the draws that one cell makes in one generation.
pub type Purpose = u8;

/// Something that happens to a cell with a fixed probability.
#[derive(Clone, Copy, Debug)]
pub struct Chance {
    purpose: Purpose,
    /// The event happens if the draw is below this.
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

/// The x and y of a cell, counted from the top left cell of the world.
pub type Position = (usize, usize);

/// The draws of one generation.
#[derive(Clone, Copy)]
pub struct Draws(u64);

impl Draws {
    pub fn new(seed: u64, generation: Generation) -> Self {
        let parts = [seed, generation as u64, (generation >> 64) as u64];
        Self(parts.into_iter().fold(0, |key, part| mix((key ^ part).wrapping_add(SPREAD))))
    }

    /// No two positions draw the same number for one purpose.
    #[inline(always)]
    pub fn draw(self, (x, y): Position, purpose: Purpose) -> u64 {
        mix(self.0 ^ ((y as u64) << 34 | (x as u64) << 4 | purpose as u64).wrapping_mul(SPREAD))
    }

    /// Whether an event happens at `position`.
    #[inline(always)]
    pub fn happens(self, position: Position, chance: Chance) -> bool {
        self.draw(position, chance.purpose) < chance.threshold
    }

    /// The x of the cell that a rare event picks among the 64 cells of the word at `position`, if
    /// any.
    ///
    /// Such an event may happen anywhere, so a draw for each cell would be most of all work.
    /// Instead the 64 cells share one draw, and cell `n` is picked if the draw is in `n *
    /// threshold..(n + 1) * threshold`.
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
        let picked = Draws::new(1, generation).pick((64, 3), Chance::new(0, 0.005));
        picked.into_iter().for_each(|x| picks[x - 64] += 1);
    }
    assert!(picks.iter().all(|count| (870..1130).contains(count)), "{picks:?}");
}
