//! Rules in which a cell's future depends on a weighted count of the cells within some range.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Local, MOORE, RING_OFFSETS, Ring, State};
use crate::automata::Remedy;
use crate::automata::world::Topology;
use crate::text::{Fault, fault};

/// A set of counts, as intervals that ascend and do not touch.
#[derive(Clone, Debug, Default)]
pub struct Counts(Vec<RangeInclusive<i64>>);

impl Counts {
    pub fn new(intervals: impl IntoIterator<Item = RangeInclusive<i64>>) -> Self {
        let mut intervals =
            Vec::from_iter(intervals.into_iter().filter(|interval| !interval.is_empty()));
        intervals.sort_by_key(|interval| *interval.start());
        intervals.dedup_by(|later, earlier| {
            let touches = *later.start() <= earlier.end() + 1;
            if touches {
                *earlier = *earlier.start()..=*later.end().max(earlier.end());
            }
            touches
        });
        Self(intervals)
    }

    /// The counts in `0..=most` that pass a test.
    pub fn matching(most: i64, test: impl Fn(i64) -> bool) -> Self {
        Self::new((0..=most).filter(|&count| test(count)).map(|count| count..=count))
    }

    pub fn contains(&self, count: i64) -> bool {
        self.0
            .get(self.0.partition_point(|interval| *interval.end() < count))
            .is_some_and(|interval| interval.contains(&count))
    }

    /// The first and the last count of each interval.
    pub fn intervals(&self) -> impl Iterator<Item = (i64, i64)> {
        self.0.iter().map(|interval| (*interval.start(), *interval.end()))
    }
}

/// The counts at which a cell in state 0 is born, and one in state 1 survives.
#[derive(Clone, Debug)]
pub struct Thresholds {
    pub birth: Counts,
    pub survival: Counts,
}

/// A rule that counts. A cell that does not survive fades through the higher states, as under a
/// Generations rule.
#[derive(Clone)]
pub struct Ranged {
    /// How far the neighbourhood extends from its cell, across and down.
    pub reach: (i64, i64),
    /// The weight of the cell at an offset (dx, dy) within `reach`. The centre may have one too.
    pub weight: Arc<dyn Fn(i64, i64) -> i32 + Send + Sync>,
    /// Whether the weights are upside down where x + y is odd, as on a grid of triangles.
    pub is_triangular: bool,
    /// What a cell in each state adds to a count, before it is multiplied by its weight.
    pub state_weights: Vec<u8>,
    /// The thresholds for the even and the odd generations, or just one set for both.
    pub phases: Vec<Thresholds>,
}

impl Ranged {
    /// The state weights by which only state 1 counts.
    pub fn counting_live(state_count: usize) -> Vec<u8> {
        (0..state_count).map(|state| u8::from(state == 1)).collect()
    }

    pub fn state_count(&self) -> usize {
        self.state_weights.len()
    }

    /// Each offset whose weight is not 0, in reading order, with that weight.
    pub fn weights(&self) -> impl Iterator<Item = (i64, i64, i32)> {
        let (across, down) = self.reach;
        let offsets = (-down..=down).flat_map(move |dy| (-across..=across).map(move |dx| (dx, dy)));
        offsets.map(|(dx, dy)| (dx, dy, (self.weight)(dx, dy))).filter(|&(.., weight)| weight != 0)
    }

    /// The least and the greatest count there can be.
    pub fn extremes(&self) -> (i64, i64) {
        let heaviest = i64::from(self.state_weights.iter().copied().max().unwrap_or(0));
        let weights = self.weights().map(|(.., weight)| heaviest * i64::from(weight));
        weights.fold((0, 0), |(least, most), weight| (least + weight.min(0), most + weight.max(0)))
    }

    pub fn next(&self, phase: usize, centre: State, count: i64) -> State {
        let Thresholds { birth, survival } = &self.phases[phase];
        match centre {
            0 => birth.contains(count).into(),
            1 if survival.contains(count) => 1,
            _ => ((usize::from(centre) + 1) % self.state_count()) as State,
        }
    }

    /// Refuses a world so narrow that a cell would count some others more than twice.
    pub fn check(&self, world: Topology) -> Result<(), Fault> {
        let least = 2 * self.reach.0.max(self.reach.1);
        match (world.width, world.height) {
            (None, None) => Ok(()),
            (Some(width), Some(height)) if width.min(height) >= least => Ok(()),
            _ => Err(fault!(
                "this range needs an infinite world or one of at least {least}x{least}, not {world}"
            )
            .with(Remedy::GiveSize)),
        }
    }

    /// This rule as a [`Local`], if its range is 1, so that the faster engines can run it.
    pub fn local(&self) -> Option<Local> {
        let phase = |phase: usize| {
            let rule = self.clone();
            let local = Local::new(self.state_count(), MOORE, move |centre, ring: Ring| {
                let cells = RING_OFFSETS.into_iter().zip(ring).chain([((0, 0), centre)]);
                let share = |((dx, dy), state)| {
                    i64::from((rule.weight)(dx, dy))
                        * i64::from(rule.state_weights[usize::from(state)])
                };
                rule.next(phase, centre, cells.map(share).sum())
            });
            if self.state_weights == Self::counting_live(self.state_count()) {
                local.aging()
            } else {
                local
            }
        };
        (self.reach == (1, 1) && !self.is_triangular)
            .then(|| Local::alternating((0..self.phases.len()).map(phase)))
    }
}
