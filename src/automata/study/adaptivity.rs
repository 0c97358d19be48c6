//! How the throughput falls and recovers after each change to the barriers.

use std::collections::VecDeque;

use super::traffic::Meter;
use crate::automata::frame::Frame;
use crate::automata::world::Generation;
use crate::text::number::Fixed;
use crate::text::{Fault, fault};

pub const HEADER: &str = "generation\tbefore\tlowest\tregained\trecovery\n";

/// The generations after a disturbance in which it is watched, and from which it counts as settled.
const WATCHED: Generation = 3000;
const SETTLED: Generation = 2000;

/// The share of the earlier throughput below which it has fallen.
const RECOVERED: f64 = 0.9;

#[derive(Default)]
pub struct Disturbance {
    generation: Generation,
    before: Option<f64>,
    /// The width of the world: only after so many generations is the window wholly disturbed.
    window: Generation,
    /// The number of generations since, that have been seen without a gap.
    age: Generation,
    has_gap: bool,
    lowest: Option<f64>,
    settled_sum: f64,
    has_fallen: bool,
    recovery: Option<Generation>,
}

impl Disturbance {
    fn follow(&mut self, generation: Generation, throughput: Option<f64>) {
        self.has_gap |= throughput.is_none();
        let Some((now, before)) = throughput.zip(self.before).filter(|_| !self.has_gap) else {
            return;
        };
        self.age = generation - self.generation;
        if self.age <= WATCHED {
            self.lowest = Some(self.lowest.map_or(now, |lowest| lowest.min(now)));
            self.has_fallen |= now < RECOVERED * before;
            self.settled_sum += if self.age >= SETTLED { now } else { 0.0 };
        }
        if self.has_fallen && now >= RECOVERED * before {
            self.recovery.get_or_insert(self.age);
        }
    }

    fn is_concluded(&self) -> bool {
        let is_waiting = self.age < WATCHED || self.has_fallen && self.recovery.is_none();
        self.before.is_none() || self.has_gap || !is_waiting
    }

    pub fn row(&self) -> String {
        let has_begun = self.age >= self.window.min(WATCHED);
        let share = |throughput: Option<f64>| {
            Some(throughput? / self.before.filter(|&before| before > 0.0)?)
        };
        let lowest = share(self.lowest.filter(|_| has_begun));
        let regained =
            share((self.age >= WATCHED).then(|| self.settled_sum / (WATCHED - SETTLED + 1) as f64));
        let recovery = self.recovery.or(lowest.filter(|_| !self.has_fallen).map(|_| 0));
        let [before, lowest, regained] = [self.before, lowest, regained]
            .map(|it| it.map_or("NA".to_owned(), |it| Fixed::new(3).text(it)));
        let recovery = recovery.map_or("NA".to_owned(), |age| age.to_string());
        format!("{}\t{before}\t{lowest}\t{regained}\t{recovery}\n", self.generation)
    }
}

/// The rows come in order, so one disturbance without a recovery holds back all later ones.
const MOST_OPEN: usize = 20_000;

#[derive(Default)]
pub struct Watch {
    meter: Meter,
    /// Of the frame before, if there is one.
    barriers: Option<Vec<(i64, i64)>>,
    throughput: Option<f64>,
    /// The oldest first.
    pub open: VecDeque<Disturbance>,
}

impl Watch {
    pub fn see(&mut self, frame: &Frame) -> Result<(), Fault> {
        let other_rule =
            || fault!("adaptivity is measured for rules with traffic, not for {}", frame.rule);
        let traffic = frame.rule.traffic.as_deref().ok_or_else(other_rule)?;
        let throughput = self.meter.read(frame, traffic)?.throughput;
        let cells = frame.cells.listed()?;
        let is_barrier: Vec<_> =
            frame.rule.states().map(|it| traffic.role(it).is_barrier).collect();
        let barriers =
            cells.points().zip(cells.states()).filter(|&(_, state)| is_barrier[usize::from(state)]);
        let barriers: Vec<_> = barriers.map(|(point, _)| point).collect();
        let before = std::mem::replace(&mut self.throughput, throughput);
        if self.barriers.as_ref().is_some_and(|earlier| *earlier != barriers) {
            if self.open.len() == MOST_OPEN {
                let since = self.open[0].generation;
                return Err(fault!(
                    "the barriers have changed {MOST_OPEN} times since generation {since}, \
                     without a recovery; that is the limit"
                ));
            }
            let window = frame.world.width.unwrap_or(0) as Generation;
            self.open.push_back(Disturbance {
                generation: frame.generation,
                before,
                window,
                ..Disturbance::default()
            });
        }
        self.barriers = Some(barriers);
        self.open.iter_mut().for_each(|it| it.follow(frame.generation, throughput));
        Ok(())
    }

    /// The oldest disturbance, if no later frame can change its row.
    pub fn take_concluded(&mut self) -> Option<Disturbance> {
        self.open.pop_front_if(|oldest| oldest.is_concluded())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(length: Generation, throughput: impl Fn(Generation) -> f64) -> String {
        let mut disturbance =
            Disturbance { generation: 7, before: Some(2.0), window: 100, ..Disturbance::default() };
        (0..=length).for_each(|age| disturbance.follow(7 + age, Some(throughput(age))));
        disturbance.row().trim_end().replace('\t', " ")
    }

    #[test]
    fn each_figure_is_what_its_definition_says() {
        let dip = |age| match age {
            ..10 => 2.0,
            10..400 => 0.5,
            400..2000 => 1.8,
            _ => 1.9,
        };
        assert_eq!(row(3000, dip), "7 2.000 0.250 0.950 400");
        assert_eq!(row(2999, dip), "7 2.000 0.250 NA 400");
        assert_eq!(row(399, dip), "7 2.000 0.250 NA NA");
        assert_eq!(row(5, dip), "7 2.000 NA NA NA");
        assert_eq!(row(3000, |_| 1.8), "7 2.000 0.900 0.900 0");
    }
}
