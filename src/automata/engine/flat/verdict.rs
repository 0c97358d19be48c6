//! What becomes of a block of cells, once their neighbours are counted.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::canvas::BLOCK;
use super::lane::{Block, Lane};
use crate::automata::rule::{Counts, Ranged};
use crate::automata::world::{Generation, State};

pub struct Verdict<T> {
    /// For each phase, and for births and then survivals: the first count and the width of each stretch.
    phases: Vec<[Vec<[T; 2]>; 2]>,
    phase: usize,
    pub last_state: State,
}

impl<T: Lane> Verdict<T> {
    /// The count of a live cell will be `surplus` more than the rule has it.
    pub fn new(rule: &Ranged, surplus: i64) -> Self {
        let (_, most) = rule.extremes();
        let stretches = |counts: &Counts, surplus: i64| {
            let possible = counts.stretches().map(|(first, last)| (first.max(0), last.min(most)));
            let stretch = |(first, last)| [first + surplus, last - first].map(T::wrapped);
            Vec::from_iter(possible.filter(|(first, last)| first <= last).map(stretch))
        };
        let phases = rule
            .phases
            .iter()
            .map(|it| [stretches(&it.birth, 0), stretches(&it.survival, surplus)]);
        Self { phases: phases.collect(), phase: 0, last_state: (rule.state_count() - 1) as State }
    }

    pub fn begin(&mut self, generation: Generation) {
        self.phase = (generation % self.phases.len() as Generation) as usize;
    }

    #[inline(always)]
    pub fn apply<S: Simd>(
        &self,
        simd: S,
        counts: &Block<T, S>,
        old: &[State; BLOCK],
        new: &mut [State; BLOCK],
    ) {
        let [birth, survival] = &self.phases[self.phase];
        let (unborn, failing) =
            (Self::misses(simd, birth, counts), Self::misses(simd, survival, counts));
        for at in 0..BLOCK / 32 {
            let (old, first) =
                (u8x32::from_slice(simd, &old[32 * at..][..32]), at * size_of::<T>());
            let (unborn, failing) = (T::bytes(&unborn[first..]), T::bytes(&failing[first..]));
            let next = if self.last_state == 1 {
                (old & failing | !old & unborn) ^ 1
            } else {
                let older = old.simd_eq(self.last_state).select(u8x32::splat(simd, 0), old + 1);
                old.simd_eq(0).select(unborn ^ 1, old.simd_eq(1).select(failing + 1, older))
            };
            next.store_slice(&mut new[32 * at..][..32]);
        }
    }

    /// 1 for each count that is in none of the stretches, and else 0.
    #[inline(always)]
    fn misses<S: Simd>(simd: S, stretches: &[[T; 2]], counts: &Block<T, S>) -> Block<T, S> {
        let mut misses = [T::Vector::splat(simd, T::from(1)); _];
        for &[first, width] in stretches {
            for at in 0..BLOCK / T::LANES {
                misses[at] = misses[at].min((counts[at] - first).saturating_sub(width));
            }
        }
        misses
    }
}
