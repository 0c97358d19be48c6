//! Measures how the throughput of a traffic rule falls and recovers after each *disturbance*, which
//! is a change to the barriers. It serves `ca-run adaptivity` and the viewer, and
//! pipelab-transport(7) defines the columns.

use std::collections::VecDeque;

use super::traffic::{Meter, Reading};
use crate::automata::frame::Frame;
use crate::automata::world::Generation;
use crate::text::number::Fixed;
use crate::text::{Fault, fault};

pub const COLUMNS: [&str; 5] = ["generation", "before", "lowest", "regained", "recovery"];

/// The lowest throughput is taken over this many generations after a disturbance.
const WATCHED: Generation = 3000;
/// The regained throughput is the mean from this age up to `WATCHED`.
const SETTLED: Generation = 2000;

/// The throughput has fallen while it is below this share of what it was before.
const RECOVERED: f64 = 0.9;

/// One disturbance, and what has been seen of the throughput since.
#[derive(Default)]
pub struct Disturbance {
    generation: Generation,
    /// The generation of the last change that belongs to it.
    end: Generation,
    /// The throughput just before it.
    before: Option<f64>,
    /// The width of the world. Throughput is a mean over this many generations, so only after them
    /// does it show the disturbance in full.
    window: Generation,
    /// The generations that have been seen since, without a gap.
    age: Generation,
    /// Whether a throughput was missing, as after a frame that was left out. Later frames are then
    /// ignored.
    has_gap: bool,
    lowest: Option<f64>,
    latest: Option<f64>,
    /// The sum of the throughputs from age `SETTLED` to `WATCHED`.
    settled_sum: f64,
    has_fallen: bool,
    /// The age at which the throughput was first back, after it had fallen.
    recovery: Option<Generation>,
}

impl Disturbance {
    fn follow(&mut self, generation: Generation, throughput: Option<f64>) {
        self.has_gap |= throughput.is_none();
        self.latest = throughput;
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

    /// Whether no later frame can change its row.
    fn is_concluded(&self) -> bool {
        let is_waiting = self.age < WATCHED || self.has_fallen && self.recovery.is_none();
        self.before.is_none() || self.has_gap || !is_waiting
    }

    /// What has come of it so far, in a line of 80 columns.
    pub fn words(&self) -> String {
        let start = format!("Change at {}: throughput", self.generation);
        let rate = |throughput| Fixed::new(2).text(throughput);
        let (before, lowest, now) = match (self.before, self.lowest, self.latest) {
            (_, _, None) => return format!("{start} is not known yet."),
            (Some(before), Some(lowest), Some(now)) if before > 0.0 => (before, lowest, now),
            (.., Some(now)) => return format!("{start} has come to {}.", rate(now)),
        };
        let share = |throughput: f64| (100.0 * throughput / before).floor();
        let story = match self.recovery {
            Some(age) => format!("fell to {}%, and recovered in {age} generations", share(lowest)),
            None if self.has_fallen => {
                format!("fell to {}%, and is now at {}%", share(lowest), share(now))
            }
            None => format!("has held, and is at {}%", share(now)),
        };
        format!("{start} {story}.")
    }

    /// Its values for the [`COLUMNS`].
    pub fn row(&self) -> [String; 5] {
        let has_begun = self.age >= self.window.min(WATCHED);
        let share = |throughput: Option<f64>| {
            Some(throughput? / self.before.filter(|&before| before > 0.0)?)
        };
        let lowest = share(self.lowest.filter(|_| has_begun));
        let regained =
            share((self.age >= WATCHED).then(|| self.settled_sum / (WATCHED - SETTLED + 1) as f64));
        let recovery = self.recovery.or(lowest.filter(|_| !self.has_fallen).map(|_| 0));
        let [before, lowest, regained] = [self.before, lowest, regained]
            .map(|value| value.map_or("NA".to_owned(), |value| Fixed::new(3).text(value)));
        let recovery = recovery.map_or("NA".to_owned(), |age| age.to_string());
        [self.generation.to_string(), before, lowest, regained, recovery]
    }
}

/// The rows come in order, so one disturbance without a recovery holds back all later ones.
const MOST_OPEN: usize = 20_000;

/// Notices the disturbances in a stream of frames, and follows each until its row is known.
#[derive(Default)]
pub struct DisturbanceTracker {
    meter: Meter,
    /// A change that comes within this many generations of the one before is part of the same
    /// disturbance, unless the throughput has fallen and recovered in between.
    join: Generation,
    /// The barriers of the frame before, if there is one.
    barriers: Option<Vec<(i64, i64)>>,
    throughput: Option<f64>,
    now: Generation,
    /// The disturbances that are still being followed, the oldest first.
    pub open: VecDeque<Disturbance>,
}

impl DisturbanceTracker {
    pub fn joining(join: Generation) -> Self {
        Self { join, ..Self::default() }
    }

    pub fn see(&mut self, frame: &Frame) -> Result<Reading, Fault> {
        let other_rule =
            || fault!("adaptivity is measured for rules with traffic, not for {}", frame.rule);
        let traffic = frame.rule.traffic.as_deref().ok_or_else(other_rule)?;
        let reading @ Reading { throughput, .. } = self.meter.read(frame, traffic)?;
        let cells = frame.cells.listed()?;
        let is_barrier: Vec<_> =
            frame.rule.states().map(|state| traffic.role(state).is_barrier).collect();
        let barriers =
            cells.points().zip(cells.states()).filter(|&(_, state)| is_barrier[usize::from(state)]);
        let barriers: Vec<_> = barriers.map(|(point, _)| point).collect();
        let before = std::mem::replace(&mut self.throughput, throughput);
        if self.barriers.as_ref().is_some_and(|earlier| *earlier != barriers) {
            self.note_change(frame, before)?;
        }
        (self.barriers, self.now) = (Some(barriers), frame.generation);
        self.open.iter_mut().for_each(|open| open.follow(frame.generation, throughput));
        Ok(reading)
    }

    fn note_change(&mut self, frame: &Frame, before: Option<f64>) -> Result<(), Fault> {
        let generation = frame.generation;
        let is_recent =
            |end| generation.checked_sub(end).is_some_and(|age| (1..=self.join).contains(&age));
        if let Some(last) =
            self.open.back_mut().filter(|last| is_recent(last.end) && last.recovery.is_none())
        {
            last.end = generation;
            return Ok(());
        }
        if self.open.len() == MOST_OPEN {
            let since = self.open[0].generation;
            return Err(fault!(
                "the barriers have changed {MOST_OPEN} times since generation {since}, \
                 without a recovery; that is the limit"
            ));
        }
        let (end, window) = (generation, frame.world.width.unwrap_or(0) as Generation);
        self.open.push_back(Disturbance {
            generation,
            end,
            before,
            window,
            ..Disturbance::default()
        });
        Ok(())
    }

    /// Forgets all disturbances but the latest.
    pub fn keep_latest(&mut self) {
        self.open.drain(..self.open.len().saturating_sub(1));
    }

    /// The oldest disturbance, if no later frame can change its row or join it.
    pub fn take_concluded(&mut self) -> Option<Disturbance> {
        let may_grow =
            |open: &Disturbance| self.now.checked_sub(open.end).is_some_and(|age| age < self.join);
        self.open.pop_front_if(|oldest| oldest.is_concluded() && !may_grow(oldest))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(length: Generation, throughput: impl Fn(Generation) -> f64) -> String {
        let mut disturbance =
            Disturbance { generation: 7, before: Some(2.0), window: 100, ..Disturbance::default() };
        (0..=length).for_each(|age| disturbance.follow(7 + age, Some(throughput(age))));
        disturbance.row().join(" ")
    }

    #[test]
    fn the_words_tell_how_far_it_has_come() {
        let words = |before, throughputs: &[Option<f64>]| {
            let mut disturbance = Disturbance { generation: 7, before, ..Disturbance::default() };
            (7..).zip(throughputs).for_each(|(at, &now)| disturbance.follow(at, now));
            disturbance.words().replace("Change at 7: throughput ", "")
        };
        let dip = [2.0, 1.9, 0.5, 1.0, 1.8].map(Some);
        assert_eq!(words(Some(2.0), &dip[..2]), "has held, and is at 95%.");
        assert_eq!(words(Some(2.0), &dip[..4]), "fell to 25%, and is now at 50%.");
        assert_eq!(words(Some(2.0), &dip), "fell to 25%, and recovered in 4 generations.");
        assert_eq!(words(Some(0.0), &dip), "has come to 1.80.");
        assert_eq!(words(None, &dip), "has come to 1.80.");
        assert_eq!(words(None, &[None]), "is not known yet.");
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
