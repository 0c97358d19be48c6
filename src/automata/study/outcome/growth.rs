//! Tells guns and other growing patterns from those that have not yet settled.
//!
//! Both show in the population: it gains the same in each period, or the gain grows evenly. What
//! tells them apart is what is *lost* from one period to a later one. A gun and its stream stay
//! where they are, and only gain ships. A puffer's engine is gone from where it was.

use foldhash::HashSet;

use super::watch::Watch;
use super::{Growth, Limits, Outcome, Subject};
use crate::automata::engine::{Choice, Engine, Settings};
use crate::automata::frame::Frame;
use crate::automata::rule::Dynamics;
use crate::automata::study::objects::{Orbits, Path, Run, Thing, groups};
use crate::automata::world::{Cells, Generation, Rect};
use crate::text::Fault;

/// A law is tried if the population has kept it for so many periods more than it takes to find it.
const EVIDENCE: usize = 1;
/// A mechanism may take this many periods of the population, as when it comes back mirrored.
const SYMMETRIES: i64 = 12;
const SLOWEST_SHIP: i64 = 256;
/// A law of growth is believed if it foretells the population up to an age of so many generations,
/// and so many for each cell of the pattern's side. By then, whatever is in its way has been reached.
const LEAST_AGE: i64 = 10_000;
const AGE_PER_CELL: i64 = 16;

pub struct Judge<'a> {
    pub subject: &'a Subject,
    pub limits: Limits,
    /// The box round the pattern at the start.
    pub start: Rect,
    /// A trial far ahead is costly, so after one that decides nothing there is a pause.
    pub next_trial: i64,
}

impl Judge<'_> {
    /// `populations` lead up to where `run` is.
    pub fn verdict(
        &mut self,
        run: &Run,
        populations: &[u64],
        orbits: &mut Orbits,
    ) -> Result<Option<Outcome>, Fault> {
        let Self { subject, limits, start, .. } = *self;
        let is_due = run.generation >= self.next_trial && !subject.leaves_traces;
        let Some(law) = is_due.then(|| Law::of(populations)).flatten() else { return Ok(None) };
        let lag = SYMMETRIES * law.period * (1 + SLOWEST_SHIP / (SYMMETRIES * law.period));
        let wanted = AGE_PER_CELL.saturating_mul(start.width.max(start.height)).max(LEAST_AGE);
        let span = wanted.max(4 * run.generation).min(limits.generations).max(3 * lag);
        if !law.holds(subject.frame_of(run), SLOWEST_SHIP, subject.settings) {
            return Ok(None);
        }
        self.next_trial = 2 * run.generation + SLOWEST_SHIP;
        if !law.holds(subject.frame_of(run), span, self.far_settings()) {
            return Ok(None);
        }
        let outcome = match law.gain_of_gain {
            0 => self.source(run, lag, orbits)?,
            _ => Some(Outcome::Growing(Growth::Quadratic)),
        };
        Ok(outcome.filter(|it| matches!(it, Outcome::Gun(_)) || span >= wanted))
    }

    /// What keeps a law is orderly, which suits HashLife.
    fn far_settings(&self) -> Settings {
        let is_local = matches!(self.subject.frame.rule.dynamics, Dynamics::Local(_));
        Settings {
            choice: if is_local { Choice::HashLife } else { Choice::Dense },
            ..self.subject.settings
        }
    }

    /// Where linear growth comes from, by what is lost and gained in `lag` generations.
    fn source(&self, run: &Run, lag: i64, orbits: &mut Orbits) -> Result<Option<Outcome>, Fault> {
        let mut later = Run::new(&self.subject.frame_of(run), self.far_settings(), lag)?;
        let (old, new) = (clusters(&run.cells, orbits), clusters(later.advance(lag)?, orbits));
        let lost = || old.difference(&new).cloned();
        let lost_far_off = lost().filter(|it| it.bounds().intersection(self.start).is_empty());
        if ships(Cells::union(lost_far_off), run.generation, orbits)?.is_none() {
            return Ok(Some(Outcome::Growing(Growth::Linear)));
        }
        let gained = Cells::union(new.difference(&old).cloned());
        let (Some(_), Some(gained)) = (
            ships(Cells::union(lost()), run.generation, orbits)?,
            ships(gained, run.generation + lag, orbits)?,
        ) else {
            return Ok(None);
        };
        let gun = Cells::union(old.intersection(&new).cloned());
        Ok(mechanism(gun, run.generation, lag, &gained, orbits)?.map(Outcome::Gun))
    }
}

/// The population at the end of a watch, and how it changes in a period.
struct Law {
    period: i64,
    population: i64,
    gain: i64,
    gain_of_gain: i64,
}

impl Law {
    fn of(populations: &[u64]) -> Option<Self> {
        let period = Self::period(populations, 1).or_else(|| Self::period(populations, 2))?;
        let [last, before, first] =
            [0, 1, 2].map(|back| populations[populations.len() - 1 - back * period] as i64);
        Some(Self {
            period: period as i64,
            population: last,
            gain: last - before,
            gain_of_gain: last - 2 * before + first,
        })
    }

    /// The least at which the differences of this degree are above 0, and repeat, through
    /// at least the later half.
    fn period(populations: &[u64], degree: usize) -> Option<usize> {
        let difference = |at: usize, period: usize| {
            let [a, b, c] = [0, 1, degree].map(|times| populations[at + times * period] as i64);
            if degree == 1 { b - a } else { a - 2 * b + c }
        };
        let holds = |&period: &usize| {
            let first = (populations.len() / 2)
                .min(populations.len() - 1 - (degree + 1 + EVIDENCE) * period);
            (first..populations.len() - (degree + 1) * period).all(|at| {
                difference(at, period) > 0
                    && difference(at, period) == difference(at + period, period)
            })
        };
        (1..=populations.len().saturating_sub(1) / (degree + 1 + EVIDENCE)).find(holds)
    }

    fn foretells(&self, periods: i64) -> i128 {
        let [periods, gain, more] = [periods, self.gain, self.gain_of_gain].map(i128::from);
        i128::from(self.population) + periods * gain + periods * (periods + 1) / 2 * more
    }

    /// Tries it after 1, 2, 4 and more periods, until `span` generations have passed. False also if
    /// the memory runs out.
    fn holds(&self, mut frame: Frame, span: i64, settings: Settings) -> bool {
        let Ok(mut engine) = Engine::new(&frame, settings, span as Generation, 1) else {
            return false;
        };
        let (mut periods, last) = (0, span / self.period + 1);
        while periods < last {
            let more = periods.clamp(1, last - periods);
            let has_run = engine.advance((more * self.period) as Generation).is_ok();
            (frame.cells, periods) = (engine.contents(), periods + more);
            if !has_run || i128::try_from(frame.population()) != Ok(self.foretells(periods)) {
                return false;
            }
        }
        true
    }
}

/// What `cells` are, if they are all ships.
fn ships(cells: Cells, generation: i64, orbits: &mut Orbits) -> Result<Option<Vec<Thing>>, Fault> {
    let mut run = orbits.run_alone(cells, generation)?;
    let mut watch = Watch::new(&run);
    for length in [4, 16, 64, SLOWEST_SHIP] {
        watch.extend_to(length, &mut run)?;
        if let Some(things) = watch.things(orbits)? {
            return Ok(things.iter().all(|thing| thing.orbit.moves()).then_some(things));
        }
    }
    Ok(None)
}

/// The period of `gun`, if nothing is in the way of its `ships`. The population has shown that for
/// three lags. An oscillator that only stands by is no part of the mechanism.
fn mechanism(
    gun: Cells,
    generation: i64,
    lag: i64,
    ships: &[Thing],
    orbits: &mut Orbits,
) -> Result<Option<i64>, Fault> {
    let Some(watch) = watch_until_whole(gun, generation, lag, orbits)? else { return Ok(None) };
    let (envelope, distance) = (watch.envelope(), 2 * orbits.reach());
    let path = |ship: &Thing| ship.path_from(generation + 3 * lag);
    let is_blocked = |ship: &Thing| {
        let rivals = ships.iter().filter(|other| !ship.keeps_pace_with(other)).map(path);
        let obstacles = envelope.words().iter().map(|word| Path {
            start: Rect {
                left: word.left(),
                top: word.y,
                width: word.right() - word.left(),
                height: 1,
            },
            direction: (0, 0),
        });
        let own = path(ship);
        rivals.chain(obstacles).any(|other| own.crosses(other, distance))
    };
    if ships.iter().any(is_blocked) {
        return Ok(None);
    }
    let mut parts = Vec::new();
    for group in groups(&watch.start, &envelope, orbits.reach()) {
        if orbits.thing(&group, generation, watch.length)?.is_none_or(|it| it.orbit.moves()) {
            parts.push(group);
        }
    }
    Ok(watch_until_whole(Cells::union(parts), generation, watch.length, orbits)?
        .map(|it| it.length))
}

/// Watches `gun` for the least part of `lag` after which all its clusters are there again.
fn watch_until_whole(
    gun: Cells,
    generation: i64,
    lag: i64,
    orbits: &Orbits,
) -> Result<Option<Watch>, Fault> {
    let phase = |generation: i64| orbits.rule.dynamics.phase(generation as Generation, (0, 0));
    let (parts, mut run) = (clusters(&gun, orbits), orbits.run_alone(gun, generation)?);
    let mut watch = Watch::new(&run);
    for length in
        (1..=lag).filter(|it| lag % it == 0 && phase(generation + it) == phase(generation))
    {
        watch.extend_to(length, &mut run)?;
        if parts.is_subset(&clusters(&run.cells, orbits)) {
            return Ok(Some(watch));
        }
    }
    Ok(None)
}

fn clusters(cells: &Cells, orbits: &Orbits) -> HashSet<Cells> {
    HashSet::from_iter(groups(cells, cells, orbits.reach()))
}
