//! Tells guns and other growing patterns from patterns that have not yet settled.
//!
//! Steady growth shows in the population as a *law*: it gains a fixed amount in each period, or the
//! gain itself grows by a fixed amount. A gun and a puffer both have the first kind of law. They
//! differ in what is *lost* from one period to a later one: a gun and its stream stay where they
//! are and only gain ships, while a puffer's engine is gone from where it was.
//!
//! ```text
//! fit a law to the recent populations
//! check that it predicts the population a little ahead, and then far ahead
//! if the gain grows:                                          quadratic growth
//! compare the groups of cells now and a whole number of periods later:
//!     if more than ships is lost far from the start:          linear growth
//!     if only ships are lost and gained, and nothing is in
//!     the way of the new ships:                               a gun
//!     if more than ships is gained, and the pattern advances: linear growth, as of a stretcher
//! ```
//!
//! Unlike settling, growth is not proved. A law that holds far ahead is believed.

use foldhash::HashSet;

use super::observation::Observation;
use super::{Limits, LinearGrowth, Outcome, Subject};
use crate::automata::engine::{Choice, Engine, Settings};
use crate::automata::frame::Frame;
use crate::automata::rule::Dynamics;
use crate::automata::study::objects::{Cluster, Orbits, Path, Run, groups};
use crate::automata::world::{Cells, Generation, Rect};
use crate::text::Fault;
use crate::text::batches::Threads;

/// A law is tried if the population has followed it for this many periods more than it takes to fit
/// it.
const EVIDENCE: usize = 1;
/// The period of a mechanism may be a multiple of the population's, as when it comes back mirrored.
/// It is found if the factor divides this number.
const SYMMETRIES: i64 = 12;
/// The longest period of a ship that is recognised.
const SLOWEST_SHIP: i64 = 256;
/// A law is believed if it predicts the population for `LEAST_AGE` generations, and for
/// `AGE_PER_CELL` generations for each cell of the pattern's longer side. By then the growth has
/// reached whatever is in its way.
const LEAST_AGE: i64 = 10_000;
const AGE_PER_CELL: i64 = 16;

/// Looks for steady growth in one run.
pub struct GrowthDetector<'a> {
    pub subject: &'a Subject,
    pub limits: Limits,
    /// The box round the pattern at the start.
    pub start: Rect,
    /// The first generation at which a law may be tested again. A test far ahead is costly, so
    /// there is a pause after each.
    pub next_test: i64,
}

impl GrowthDetector<'_> {
    /// The kind of growth, if it can be told by now. `populations` are those of consecutive
    /// generations, up to the one where `run` is.
    pub fn detect(
        &mut self,
        run: &Run,
        populations: &[u64],
        orbits: &mut Orbits,
    ) -> Result<Option<Outcome>, Fault> {
        let Self { subject, limits, start, .. } = *self;
        let is_due = run.generation >= self.next_test && !subject.leaves_traces;
        let Some(law) = is_due.then(|| GrowthLaw::of(populations)).flatten() else {
            return Ok(None);
        };
        // The least multiple of all candidate periods that is longer than the slowest ship's.
        let lag = SYMMETRIES * law.period * (1 + SLOWEST_SHIP / (SYMMETRIES * law.period));
        let wanted = AGE_PER_CELL.saturating_mul(start.width.max(start.height)).max(LEAST_AGE);
        let span = wanted.max(4 * run.generation).min(limits.generations).max(3 * lag);
        if !law.holds(subject.frame_of(run), SLOWEST_SHIP, subject.settings) {
            return Ok(None);
        }
        self.next_test = 2 * run.generation + SLOWEST_SHIP;
        if !law.holds(subject.frame_of(run), span, self.far_settings()) {
            return Ok(None);
        }
        let outcome = match law.gain_of_gain {
            0 => self.source(run, lag, orbits)?,
            _ => Some(Outcome::Quadratic),
        };
        Ok(outcome.filter(|kind| matches!(kind, Outcome::Gun { .. }) || span >= wanted))
    }

    /// The settings for running far ahead. A pattern that follows a law is regular, which suits
    /// HashLife. It gets one thread, because the work that two count depends on their timing.
    fn far_settings(&self) -> Settings {
        let is_local = matches!(self.subject.frame.rule.dynamics, Dynamics::Local(_));
        Settings {
            choice: if is_local { Choice::HashLife } else { Choice::Dense },
            threads: Threads::ONE,
            ..self.subject.settings
        }
    }

    /// Tells a gun from other linear growth, by the groups that are lost and gained in `lag`
    /// generations. None if that does not decide it.
    fn source(&self, run: &Run, lag: i64, orbits: &mut Orbits) -> Result<Option<Outcome>, Fault> {
        let mut later = Run::new(&self.subject.frame_of(run), self.far_settings(), lag)?;
        let (old, new) = (group_set(&run.cells, orbits), group_set(later.advance(lag)?, orbits));
        let growth = LinearGrowth { cells: run.cells.clone(), generation: run.generation, lag };
        let lost = || old.difference(&new).cloned();
        let lost_far_off =
            lost().filter(|group| group.bounds().intersection(self.start).is_empty());
        if ships(Cells::union(lost_far_off), run.generation, orbits)?.is_none() {
            return Ok(Some(Outcome::Linear(growth)));
        }
        let gained = Cells::union(new.difference(&old).cloned());
        let (Some(_), Some(gained)) = (
            ships(Cells::union(lost()), run.generation, orbits)?,
            ships(gained, run.generation + lag, orbits)?,
        ) else {
            return Ok(growth.advances(orbits)?.then_some(Outcome::Linear(growth)));
        };
        let gun = Cells::union(old.intersection(&new).cloned());
        let period = mechanism(gun, run.generation, lag, &gained, orbits)?;
        Ok(period.map(|period| Outcome::Gun { period, ships: gained }))
    }
}

/// A formula for the population: its latest value, and its first and second difference over a
/// period.
struct GrowthLaw {
    period: i64,
    population: i64,
    gain: i64,
    gain_of_gain: i64,
}

impl GrowthLaw {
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

    /// The least period at which the first or second differences, as `degree` says, are positive
    /// and repeat. They must do so through at least the later half of `populations`.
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

    /// The population after this many more periods.
    fn predicts(&self, periods: i64) -> i128 {
        let [periods, gain, more] = [periods, self.gain, self.gain_of_gain].map(i128::from);
        i128::from(self.population) + periods * gain + periods * (periods + 1) / 2 * more
    }

    /// Runs `frame`, and checks the law after 1, 2, 4, 8 and more periods, until `span` generations
    /// have passed. It also returns false if the memory runs out.
    fn holds(&self, mut frame: Frame, span: i64, settings: Settings) -> bool {
        let Ok(mut engine) = Engine::new(&frame, settings, span as Generation, 1) else {
            return false;
        };
        let (mut periods, last) = (0, span / self.period + 1);
        while periods < last {
            let more = periods.clamp(1, last - periods);
            let has_run = engine.advance((more * self.period) as Generation).is_ok();
            (frame.cells, periods) = (engine.contents(), periods + more);
            if !has_run || i128::try_from(frame.population()) != Ok(self.predicts(periods)) {
                return false;
            }
        }
        true
    }
}

/// The clusters of `cells`, if all of them are ships.
fn ships(
    cells: Cells,
    generation: i64,
    orbits: &mut Orbits,
) -> Result<Option<Vec<Cluster>>, Fault> {
    let mut run = orbits.run_alone(cells, generation)?;
    let mut observation = Observation::new(&run);
    for length in [4, 16, 64, SLOWEST_SHIP] {
        observation.extend_to(length, &mut run)?;
        if let Some(clusters) = observation.clusters(orbits)? {
            return Ok(clusters.iter().all(|cluster| cluster.orbit.moves()).then_some(clusters));
        }
    }
    Ok(None)
}

/// The period of `gun`, if nothing is in the way of its `ships`. Only their paths after three lags
/// are checked, because the law has held at least that long. An oscillator that merely stands
/// nearby is not part of the mechanism, and does not count towards the period.
fn mechanism(
    gun: Cells,
    generation: i64,
    lag: i64,
    ships: &[Cluster],
    orbits: &mut Orbits,
) -> Result<Option<i64>, Fault> {
    let Some(observation) = observe_until_whole(gun, generation, lag, orbits)? else {
        return Ok(None);
    };
    let (envelope, distance) = (observation.envelope(), 2 * orbits.reach());
    let path = |ship: &Cluster| ship.path_from(generation + 3 * lag);
    let is_blocked = |ship: &Cluster| {
        let rivals = ships.iter().filter(|other| !ship.has_velocity_of(other)).map(path);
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
    for group in groups(&observation.start, &envelope, orbits.reach()) {
        if orbits
            .cluster(&group, generation, observation.length)?
            .is_none_or(|cluster| cluster.orbit.moves())
        {
            parts.push(group);
        }
    }
    Ok(observe_until_whole(Cells::union(parts), generation, observation.length, orbits)?
        .map(|whole| whole.length))
}

/// Observes `gun` for the least divisor of `lag` after which all its groups are there again.
fn observe_until_whole(
    gun: Cells,
    generation: i64,
    lag: i64,
    orbits: &Orbits,
) -> Result<Option<Observation>, Fault> {
    let phase = |generation: i64| orbits.rule.dynamics.parity(generation as Generation, (0, 0));
    let (parts, mut run) = (group_set(&gun, orbits), orbits.run_alone(gun, generation)?);
    let mut observation = Observation::new(&run);
    for length in (1..=lag)
        .filter(|length| lag % length == 0 && phase(generation + length) == phase(generation))
    {
        observation.extend_to(length, &mut run)?;
        if parts.is_subset(&group_set(&run.cells, orbits)) {
            return Ok(Some(observation));
        }
    }
    Ok(None)
}

/// The groups of a single generation.
fn group_set(cells: &Cells, orbits: &Orbits) -> HashSet<Cells> {
    HashSet::from_iter(groups(cells, cells, orbits.reach()))
}
