//! The flat engine's kernel for rules that count the cells of any neighbourhood, with any weights.
//!
//! `differences` explains how a few taps on running sums give a whole neighbourhood's count. Here
//! each old row passes through a pipeline of *stages*. For a square they are:
//!
//! ```text
//! states -> stage 0      -> stage 1        -> stage 2         -> taps -> counts -> transition
//!           weight of       running sum       running sum
//!           each state      to the west       to the north
//! ```
//!
//! A stage keeps only its latest rows, so the kernel's memory does not grow with the height of the
//! world.

use std::collections::VecDeque;

use fearless_simd::prelude::*;

use super::canvas::{CHUNK, View, padded};
use super::differences::{self, Direction, SLACK, Tap};
use super::lane::{ChunkCounts, Lane, sum_along};
use super::transition::Transition;
use crate::automata::rule::Ranged;
use crate::automata::world::{Generation, State};

/// For each tap: the row of sums, starting where the tap reads it for the first cell, and the tap's
/// weight.
type Tapped<'a, T> = smallvec::SmallVec<[(&'a [T], i32); 32]>;

/// Zeros before each row, for a running sum to start from.
const LEAD: usize = 64;

/// The work for a cell apart from its taps costs about as much as this many taps.
const OTHER_EFFORT: usize = 8;

pub struct Sums<T> {
    /// How far the neighbourhood extends from its cell, across and down.
    pub reach: (i64, i64),
    /// What each state adds to a count. None if state 1 adds 1, and all others nothing.
    state_weights: Option<Box<[u8; 256]>>,
    transition: Transition<T>,
    directions: &'static [Direction],
    /// The taps for cells where x + y is even. A triangular grid has a second list, for the odd
    /// cells, whose neighbourhood is upside down.
    taps: Vec<Vec<Tap>>,
    /// The latest rows of each stage, with the newest in front.
    stages: Vec<VecDeque<Vec<T>>>,
    line: Vec<State>,
}

impl<T: Lane> Sums<T> {
    pub fn new(rule: &Ranged) -> Self {
        let weights = |sign: i64| {
            let tap = |(dx, dy, weight): (i64, i64, i32)| Tap {
                dy: (sign * dy) as i32,
                dx: dx as i32,
                weight,
            };
            let mut weights = Vec::from_iter(rule.weights().map(tap));
            weights.sort();
            weights
        };
        let weights = Vec::from_iter(
            [1, -1].into_iter().take(1 + usize::from(rule.is_triangular)).map(weights),
        );
        let directions = differences::best_directions(&weights[0]);
        let has_weights = rule.state_weights != Ranged::counting_live(rule.state_count());
        let table = || {
            Box::new(std::array::from_fn(|state| {
                rule.state_weights.get(state).copied().unwrap_or(0)
            }))
        };
        Self {
            reach: rule.reach,
            state_weights: has_weights.then(table),
            transition: Transition::new(rule, 0),
            directions,
            taps: weights.iter().map(|weights| differences::taps(weights, directions)).collect(),
            stages: vec![VecDeque::new(); 1 + directions.len()],
            line: Vec::new(),
        }
    }

    /// How many rows a stage keeps. The last stage keeps every row that a tap reads, and the others
    /// only the rows that their own running sum needs.
    fn height(&self, stage: usize) -> usize {
        if stage == self.directions.len() { 2 * self.reach.1 as usize + 1 + SLACK } else { 3 }
    }

    /// The length of a row from [`LEAD`] on, including its margins and the slack on both sides.
    fn length(&self, width: i64) -> usize {
        (padded(width) + 2 * (self.reach.0 as usize + SLACK)).next_multiple_of(LEAD)
    }

    fn tapped(&self, taps: &[Tap]) -> Tapped<'_, T> {
        let (rows, (across, down)) = (&self.stages[self.directions.len()], self.reach);
        let mut tapped = Tapped::new();
        for tap in taps {
            let start = (LEAD + SLACK) as i64 + across + i64::from(tap.dx);
            tapped.push((&rows[(down - i64::from(tap.dy)) as usize][start as usize..], tap.weight));
        }
        tapped
    }

    /// The counts of the chunk of cells that starts at `left`.
    #[inline(always)]
    fn count<S: Simd>(simd: S, taps: &[(&[T], i32)], left: usize) -> ChunkCounts<T, S> {
        let mut counts = [T::Vector::splat(simd, T::default()); _];
        for &(row, weight) in taps {
            let (sums, factor) = (&row[left..left + CHUNK], T::wrapped(weight.into()));
            let counts = counts.iter_mut().zip(sums.chunks_exact(T::LANES));
            match weight {
                1 => {
                    for (count, sums) in counts {
                        *count += T::load(simd, sums)
                    }
                }
                -1 => {
                    for (count, sums) in counts {
                        *count -= T::load(simd, sums)
                    }
                }
                _ => {
                    for (count, sums) in counts {
                        *count += T::load(simd, sums) * factor
                    }
                }
            }
        }
        counts
    }

    /// In the units of [`Stepper::effort`](crate::automata::engine::stepper::Stepper::effort).
    pub fn effort_per_cell(&self) -> u64 {
        (size_of::<T>() * (OTHER_EFFORT + self.taps[0].len() * self.taps.len())) as u64
    }

    /// The bytes that the kernel needs for rows of this width.
    pub fn memory(&self, width: i64) -> usize {
        let rows: usize = (0..self.stages.len()).map(|stage| self.height(stage)).sum();
        rows * (self.length(width) + 2 * LEAD) * size_of::<T>()
    }

    /// Starts a generation with rows of this width, without their margins.
    pub fn begin(&mut self, width: i64, generation: Generation) {
        self.transition.begin(generation);
        let zeros = vec![T::default(); self.length(width) + 2 * LEAD];
        for stage in 0..self.stages.len() {
            let height = self.height(stage);
            self.stages[stage].resize_with(height, Vec::new);
            self.stages[stage].iter_mut().for_each(|row| row.clone_from(&zeros));
        }
    }

    /// Takes the next row of the old generation.
    #[inline(always)]
    pub fn take<S: Simd>(&mut self, simd: S, view: View, y: i64) {
        let states = view.line(y, self.reach.0, &mut self.line);
        for stage in 0..self.stages.len() {
            // The oldest row is written over, and becomes the newest.
            let mut row = self.stages[stage].pop_back().unwrap_or_default();
            let end = row.len() - LEAD;
            match stage.checked_sub(1).map(|below| (&self.stages[below][0], self.directions[below]))
            {
                None => {
                    let cells = row[LEAD + SLACK..].iter_mut().zip(states);
                    match &self.state_weights {
                        None => {
                            for (weight, &state) in cells {
                                *weight = u8::from(state == 1).into()
                            }
                        }
                        Some(weights) => cells.for_each(|(weight, &state)| {
                            *weight = weights[usize::from(state)].into()
                        }),
                    }
                }
                Some((from, (-1, 0))) => {
                    sum_along::<S, T, 1>(simd, &from[LEAD..], &mut row[LEAD..end])
                }
                Some((from, (_, 0))) => {
                    sum_along::<S, T, 2>(simd, &from[LEAD..], &mut row[LEAD..end])
                }
                Some((from, (dx, dy))) => {
                    let above = &self.stages[stage][(-1 - dy) as usize];
                    let above =
                        above[LEAD.wrapping_add_signed(dx as isize)..].chunks_exact(T::LANES);
                    let terms = from[LEAD..].chunks_exact(T::LANES).zip(above);
                    for (sum, (own, above)) in row[LEAD..end].chunks_exact_mut(T::LANES).zip(terms)
                    {
                        (T::load(simd, own) + T::load(simd, above)).store_slice(sum);
                    }
                }
            }
            self.stages[stage].push_front(row);
        }
    }

    /// Computes `new` from `old`, which is the middle row of the window. `is_odd` says whether x +
    /// y is odd for the row's first cell, which matters on a triangular grid.
    #[inline(always)]
    pub fn step<S: Simd>(&mut self, simd: S, old: &[State], new: &mut [State], is_odd: bool) {
        let (even, odd) =
            (self.tapped(&self.taps[0]), self.taps.get(1).map(|taps| self.tapped(taps)));
        let parity = T::Vector::<S>::from_fn(simd, |at| T::from(u8::from((at % 2 == 1) == is_odd)));
        let is_even = parity.simd_eq(T::from(1));
        for (number, (old, new)) in old.as_chunks().0.iter().zip(new.as_chunks_mut().0).enumerate()
        {
            let mut counts = Self::count(simd, &even, number * CHUNK);
            if let Some(odd) = &odd {
                let others = Self::count(simd, odd, number * CHUNK);
                for at in 0..CHUNK / T::LANES {
                    counts[at] = is_even.select(counts[at], others[at]);
                }
            }
            self.transition.apply(simd, &counts, old, new);
        }
    }
}
