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
const LARGEST_POPULATION: u64 = 20_000_000;

/// `populations` lead up to where `run` is. It began in the box `start`.
pub fn judge(
    subject: &Subject,
    run: &Run,
    populations: &[u64],
    start: Rect,
    limits: Limits,
    orbits: &mut Orbits,
) -> Result<Option<Outcome>, Fault> {
    let Some(law) = Law::of(populations) else { return Ok(None) };
    let lag = SYMMETRIES * law.period * (1 + SLOWEST_SHIP / (SYMMETRIES * law.period));
    let age = AGE_PER_CELL.saturating_mul(start.width.max(start.height));
    let wanted = age.max(LEAST_AGE).max(4 * run.generation);
    let span = wanted.min(limits.generations).max(3 * lag);
    // What keeps a law is orderly, which suits HashLife.
    let far_engine = if matches!(orbits.rule.dynamics, Dynamics::Local(_)) {
        Choice::HashLife
    } else {
        Choice::Dense
    };
    if law.foretells(span / law.period + 1) > limits.population.min(LARGEST_POPULATION).into()
        || !law.holds(subject, run, span.min(SLOWEST_SHIP), Choice::Dense)?
        || !law.holds(subject, run, span, far_engine)?
    {
        return Ok(None);
    }
    let growing = |growth| (span >= wanted).then_some(Outcome::Growing(growth));
    if law.gain_of_gain > 0 {
        return Ok(growing(Growth::Quadratic));
    }
    let mut later = orbits.run_alone(run.cells.clone(), run.generation)?;
    let clusters = |cells: &Cells| groups(cells, cells, orbits.reach());
    let (old, new) = (clusters(&run.cells), clusters(later.advance(lag)?));
    let (old, new) = (HashSet::from_iter(old), HashSet::from_iter(new));
    let lost = || old.difference(&new).cloned();
    let lost_far_off = lost().filter(|it| it.bounds().intersection(start).is_empty());
    if ships(Cells::union(lost_far_off), run.generation, orbits)?.is_none() {
        return Ok(growing(Growth::Linear));
    }
    let gained = Cells::union(new.difference(&old).cloned());
    let (Some(_), Some(gained)) = (
        ships(Cells::union(lost()), run.generation, orbits)?,
        ships(gained, run.generation + lag, orbits)?,
    ) else {
        return Ok(None);
    };
    let gun = Cells::union(old.intersection(&new).cloned());
    let period = mechanism(gun, run.generation, lag, &gained, orbits)?;
    Ok(period.map(Outcome::Gun))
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

    /// Tries it after 1, 2, 4 and more periods, until `span` generations have passed.
    fn holds(
        &self,
        subject: &Subject,
        run: &Run,
        span: i64,
        choice: Choice,
    ) -> Result<bool, Fault> {
        let mut frame = Frame::empty(subject.frame.rule.clone(), subject.frame.world);
        (frame.cells, frame.generation) = (run.cells.clone().into(), run.generation as Generation);
        let mut engine =
            Engine::new(&frame, Settings { choice, ..subject.settings }, span as Generation, 1)?;
        let (mut periods, last) = (0, span / self.period + 1);
        while periods < last {
            let more = periods.clamp(1, last - periods);
            engine.advance((more * self.period) as Generation)?;
            (frame.cells, periods) = (engine.contents(), periods + more);
            if i128::try_from(frame.population()).ok() != Some(self.foretells(periods)) {
                return Ok(false);
            }
        }
        Ok(true)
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

/// The least period at which `gun` is whole again, if nothing is in the way of its `ships`.
/// The population has shown that for three lags.
fn mechanism(
    gun: Cells,
    generation: i64,
    lag: i64,
    ships: &[Thing],
    orbits: &Orbits,
) -> Result<Option<i64>, Fault> {
    let mut run = orbits.run_alone(gun.clone(), generation)?;
    let mut watch = Watch::new(&run);
    let phase = |generation: i64| orbits.rule.dynamics.phase(generation as Generation, (0, 0));
    let clusters = |cells: &Cells| HashSet::from_iter(groups(cells, cells, orbits.reach()));
    let parts = clusters(&gun);
    let mut period = None;
    while period.is_none() && watch.length < lag {
        watch.extend_to(watch.length + 1, &mut run)?;
        let is_candidate = lag % watch.length == 0 && phase(run.generation) == phase(generation);
        period = (is_candidate && parts.is_subset(&clusters(&run.cells))).then_some(watch.length);
    }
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
    Ok(period.filter(|_| !ships.iter().any(is_blocked)))
}
