//! The kernel for rules that count: running sums, and the taps of `differences` on those.
//!
//! Every loop is over a block of cells that are side by side, so that the compiler makes it SIMD.

use std::collections::VecDeque;
use std::num::Wrapping;
use std::ops::{Add, Mul, Sub};

use super::Kernel;
use super::canvas::BLOCK;
use super::differences::{self, Direction, SLACK, Tap};
use crate::automata::rule::{Counts, Ranged};
use crate::automata::world::{Generation, State};

/// A number that holds a count, and is allowed to overflow.
pub trait Lane: Copy + Default + Ord + From<u8> + 'static {
    fn wrapped(value: i64) -> Self;
}

macro_rules! lanes {
    ($($lane:ty),*) => {$(
        impl Lane for $lane {
            fn wrapped(value: i64) -> Self {
                value as Self
            }
        }
    )*};
}

lanes!(u8, u16, u32);

pub trait Arithmetic: Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> {}

impl<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<Output = T>> Arithmetic for T {}

type Row<T> = Vec<Wrapping<T>>;
type Block<T> = [Wrapping<T>; BLOCK];

/// Zeros before each row, for a running sum to start from.
const LEAD: usize = 64;

pub struct Sums<T> {
    reach: (i64, i64),
    state_weights: Option<Box<[u8; 256]>>,
    last_state: State,
    /// For each phase, and for births and then survivals: the first count and the width of each stretch.
    phases: Vec<[Vec<[Wrapping<T>; 2]>; 2]>,
    phase: usize,
    directions: &'static [Direction],
    /// For cells where x + y is even, and for the others if theirs differ.
    taps: Vec<Vec<Tap>>,
    /// The latest rows of the weights, and then of each running sum. The newest is in front.
    stages: Vec<VecDeque<Row<T>>>,
    spare: Row<T>,
}

impl<T: Lane> Sums<T>
where
    Wrapping<T>: Arithmetic,
{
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
        let (directions, (_, most)) = (differences::best_directions(&weights[0]), rule.extremes());
        let stretches = |counts: &Counts| {
            let possible = counts.stretches().map(|(first, last)| (first.max(0), last.min(most)));
            let stretch = |(first, last)| [first, last - first].map(|it| Wrapping(T::wrapped(it)));
            Vec::from_iter(possible.filter(|(first, last)| first <= last).map(stretch))
        };
        let has_weights = rule.state_weights != Ranged::counting_live(rule.state_count());
        let table = || {
            Box::new(std::array::from_fn(|state| {
                rule.state_weights.get(state).copied().unwrap_or(0)
            }))
        };
        Self {
            reach: rule.reach,
            state_weights: has_weights.then(table),
            last_state: (rule.state_count() - 1) as State,
            phases: rule
                .phases
                .iter()
                .map(|it| [stretches(&it.birth), stretches(&it.survival)])
                .collect(),
            phase: 0,
            directions,
            taps: weights.iter().map(|weights| differences::taps(weights, directions)).collect(),
            stages: vec![VecDeque::new(); 1 + directions.len()],
            spare: Vec::new(),
        }
    }

    /// How many rows a stage keeps: those that its own sum needs, and in the last all that are tapped.
    fn height(&self, stage: usize) -> usize {
        if stage == self.directions.len() { 2 * self.reach.1 as usize + 1 + SLACK } else { 3 }
    }

    /// The cells of a row from [`LEAD`] on: its margins, and slack on both sides.
    fn length(&self, width: usize) -> usize {
        (width + 2 * (self.reach.0 as usize + SLACK)).next_multiple_of(LEAD)
    }

    /// The counts of the block of cells at `left`.
    #[inline(always)]
    fn count(taps: &[(&[Wrapping<T>], i32)], left: usize) -> Block<T> {
        let mut counts = [Wrapping(T::default()); BLOCK];
        for &(row, weight) in taps {
            let sums: &Block<T> = row[left..].first_chunk().expect("rows are padded");
            let factor = Wrapping(T::wrapped(weight.into()));
            match weight {
                1 => (0..BLOCK).for_each(|at| counts[at] = counts[at] + sums[at]),
                -1 => (0..BLOCK).for_each(|at| counts[at] = counts[at] - sums[at]),
                _ => (0..BLOCK).for_each(|at| counts[at] = counts[at] + factor * sums[at]),
            }
        }
        counts
    }

    /// 1 for each count that is in one of the stretches, and else 0.
    #[inline(always)]
    fn within(stretches: &[[Wrapping<T>; 2]], counts: &Block<T>) -> [u8; BLOCK] {
        let mut found = [0; BLOCK];
        for &[first, width] in stretches {
            (0..BLOCK).for_each(|at| found[at] |= u8::from(counts[at] - first <= width));
        }
        found
    }

    /// Sums along a row, of every `STEP`th cell. One cell after another would not be SIMD. So this
    /// adds up fours, then those to fill a vector, and then each vector and the one before.
    #[inline(always)]
    fn sum_along<const STEP: usize>(
        from: &[Wrapping<T>],
        fours: &mut [Wrapping<T>],
        into: &mut [Wrapping<T>],
    ) {
        const VECTOR: usize = 32;
        let vector = |row: &[Wrapping<T>], at: usize| {
            *row[at..].first_chunk::<VECTOR>().expect("rows are padded")
        };
        let add = |a: [Wrapping<T>; VECTOR], b: [Wrapping<T>; VECTOR]| {
            std::array::from_fn(|at| a[at] + b[at])
        };
        let starts = (LEAD..into.len() - LEAD).step_by(VECTOR);
        for start in starts.clone() {
            let near = &from[start - VECTOR..start + VECTOR];
            let sum = (1..4).fold(vector(near, VECTOR), |sum, back| {
                add(sum, vector(near, VECTOR - back * STEP))
            });
            fours[start..start + VECTOR].copy_from_slice(&sum);
        }
        let mut sum = [Wrapping(T::default()); VECTOR];
        for start in starts {
            let near = &fours[start - VECTOR..start + VECTOR];
            sum = (0..VECTOR / (4 * STEP))
                .fold(sum, |sum, back| add(sum, vector(near, VECTOR - back * 4 * STEP)));
            into[start..start + VECTOR].copy_from_slice(&sum);
        }
    }
}

impl<T: Lane> Kernel for Sums<T>
where
    Wrapping<T>: Arithmetic,
{
    fn reach(&self) -> (i64, i64) {
        self.reach
    }

    fn memory(&self, width: usize) -> usize {
        let rows: usize = (0..self.stages.len()).map(|stage| self.height(stage)).sum();
        rows * (self.length(width) + 2 * LEAD) * size_of::<T>()
    }

    fn begin(&mut self, width: usize, generation: Generation) {
        self.phase = (generation % self.phases.len() as Generation) as usize;
        self.spare.clear();
        self.spare.resize(self.length(width) + 2 * LEAD, Wrapping(T::default()));
        for stage in 0..self.stages.len() {
            let height = self.height(stage);
            self.stages[stage].resize_with(height, Vec::new);
            self.stages[stage].iter_mut().for_each(|row| row.clone_from(&self.spare));
        }
    }

    #[inline(always)]
    fn take(&mut self, states: &[State]) {
        for stage in 0..self.stages.len() {
            // The oldest row is written over, and becomes the newest.
            let mut row = self.stages[stage].pop_back().unwrap_or_default();
            let end = row.len() - LEAD;
            match stage
                .checked_sub(1)
                .map(|before| (&self.stages[before][0], self.directions[before]))
            {
                None => {
                    let cells = row[LEAD + SLACK..].iter_mut().zip(states);
                    match &self.state_weights {
                        None => cells
                            .for_each(|(it, &state)| *it = Wrapping(u8::from(state == 1).into())),
                        Some(weights) => cells.for_each(|(it, &state)| {
                            *it = Wrapping(weights[usize::from(state)].into())
                        }),
                    }
                }
                Some((from, (-1, 0))) => Self::sum_along::<1>(from, &mut self.spare, &mut row),
                Some((from, (_, 0))) => Self::sum_along::<2>(from, &mut self.spare, &mut row),
                Some((from, (dx, dy))) => {
                    let above = &self.stages[stage][(-1 - dy) as usize]
                        [LEAD.wrapping_add_signed(dx as isize)..];
                    for ((sum, &own), &above) in
                        row[LEAD..end].iter_mut().zip(&from[LEAD..]).zip(above)
                    {
                        *sum = own + above;
                    }
                }
            }
            self.stages[stage].push_front(row);
        }
    }

    #[inline(always)]
    fn step(&mut self, row: &mut [State], is_odd: bool) {
        let (rows, (across, down)) = (&self.stages[self.directions.len()], self.reach);
        let place = |tap: &Tap| {
            let start = (LEAD + SLACK) as i64 + across + i64::from(tap.dx);
            (&rows[(down - i64::from(tap.dy)) as usize][start as usize..], tap.weight)
        };
        let tapped = |kind: usize| -> smallvec::SmallVec<[_; 32]> {
            self.taps.get(kind).into_iter().flatten().map(place).collect()
        };
        let (even, odd) = (tapped(0), tapped(1));
        let ([birth, survival], last_state) = (&self.phases[self.phase], self.last_state);
        for (number, states) in row.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
            let mut counts = Self::count(&even, number * BLOCK);
            if self.taps.len() > 1 {
                let others = Self::count(&odd, number * BLOCK);
                (0..BLOCK).for_each(|at| {
                    counts[at] = if (at % 2 == 1) == is_odd { counts[at] } else { others[at] }
                });
            }
            let (born, survives) = (Self::within(birth, &counts), Self::within(survival, &counts));
            for (at, state) in states.iter_mut().enumerate() {
                let older = if *state == last_state { 0 } else { state.wrapping_add(1) };
                let unless_dead = if (*state == 1) & (survives[at] == 1) { 1 } else { older };
                *state = if *state == 0 { born[at] } else { unless_dead };
            }
        }
    }
}
