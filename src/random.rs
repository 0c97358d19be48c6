//! Seeded random numbers that never change between releases.
//!
//! Only the generator's raw output is taken from a crate, because that is fixed by the definition
//! of PCG. Seeding and ranges are spelled out here.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

pub struct Random(Pcg64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self::with_stream(seed, 0)
    }

    /// One of many independent sequences that belong to a seed.
    pub fn with_stream(seed: u64, stream: u64) -> Self {
        // An odd multiplier spreads neighbouring seeds and streams over the whole state.
        const SPREAD: u128 = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835;
        let state = (u128::from(stream) << 64 | u128::from(seed)).wrapping_mul(SPREAD);
        Self(Pcg64::new(state, stream.into()))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u64 + 1) as usize);
        }
    }

    /// A number in `0..bound`. The bias, at most `bound / 2^64`, is far too small to observe.
    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * u128::from(bound)) >> 64) as u64
    }
}
