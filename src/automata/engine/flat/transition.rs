//! Turns the neighbour counts of a chunk of cells into their next states, for `sums` and `squares`.
//!
//! The counts for birth and for survival are lists of intervals. A count is in an interval if
//! `count - first <= width` in wrapping arithmetic, which tests both ends without a branch.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::canvas::CHUNK;
use super::lane::{ChunkCounts, Lane};
use crate::automata::rule::{Counts, Ranged};
use crate::automata::world::{Generation, State};

/// The counts from `first` to `first + width`, inclusive.
#[derive(Clone, Copy)]
struct Interval<T> {
    first: T,
    width: T,
}

/// The counts at which a cell lives next, in one phase of a rule.
struct PhaseIntervals<T> {
    birth: Vec<Interval<T>>,
    survival: Vec<Interval<T>>,
}

pub struct Transition<T> {
    phases: Vec<PhaseIntervals<T>>,
    /// The phase of the generation that is being stepped.
    phase: usize,
    pub last_state: State,
}

impl<T: Lane> Transition<T> {
    /// `surplus` is how much the caller's count for a live cell exceeds the rule's count. It is 1
    /// if the caller includes the cell itself and the rule does not.
    pub fn new(rule: &Ranged, surplus: i64) -> Self {
        let (_, most) = rule.extremes();
        let intervals = |counts: &Counts, surplus: i64| {
            let possible = counts.intervals().map(|(first, last)| (first.max(0), last.min(most)));
            let interval = |(first, last): (i64, i64)| Interval {
                first: T::wrapped(first + surplus),
                width: T::wrapped(last - first),
            };
            Vec::from_iter(possible.filter(|(first, last)| first <= last).map(interval))
        };
        let phases = rule.phases.iter().map(|phase| PhaseIntervals {
            birth: intervals(&phase.birth, 0),
            survival: intervals(&phase.survival, surplus),
        });
        Self { phases: phases.collect(), phase: 0, last_state: (rule.state_count() - 1) as State }
    }

    pub fn begin(&mut self, generation: Generation) {
        self.phase = (generation % self.phases.len() as Generation) as usize;
    }

    #[inline(always)]
    pub fn apply<S: Simd>(
        &self,
        simd: S,
        counts: &ChunkCounts<T, S>,
        old: &[State; CHUNK],
        new: &mut [State; CHUNK],
    ) {
        let PhaseIntervals { birth, survival } = &self.phases[self.phase];
        let (unborn, failing) =
            (Self::misses(simd, birth, counts), Self::misses(simd, survival, counts));
        for at in 0..CHUNK / 32 {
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

    /// For each count: 1 if it is in none of the intervals, and else 0.
    #[inline(always)]
    fn misses<S: Simd>(
        simd: S,
        intervals: &[Interval<T>],
        counts: &ChunkCounts<T, S>,
    ) -> ChunkCounts<T, S> {
        let mut misses = [T::Vector::splat(simd, T::from(1)); _];
        for &Interval { first, width } in intervals {
            for at in 0..CHUNK / T::LANES {
                misses[at] = misses[at].min((counts[at] - first).saturating_sub(width));
            }
        }
        misses
    }
}
