//! Runs a pattern until it is known what becomes of it.

mod bounded;
mod growth;
mod pursuit;
mod watch;

use self::pursuit::{LAST_WATCH, Pursuit};
use super::objects::{Orbits, Run, Thing};
use crate::automata::engine::{Choice, Settings};
use crate::automata::frame::Frame;
use crate::automata::world::{Cells, Contents, Generation, Topology};
use crate::text::{Fault, fault};

/// When to give up.
#[derive(Clone, Copy)]
pub struct Limits {
    pub generations: i64,
    /// As [`Run::work`] counts it.
    pub work: u64,
    pub population: u64,
}

pub enum Outcome {
    Settled(Ash),
    /// With the period of its mechanism.
    Gun(i64),
    Growing(Growth),
    /// It has passed the limit of the population.
    Exploded,
    /// Nothing was found in so many generations.
    Unsettled(i64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Growth {
    Linear,
    Quadratic,
}

/// All that a pattern is, from some generation on.
pub struct Ash {
    pub things: Vec<Thing>,
    /// How many more there are, which need the edge of their world or go right round it.
    pub bound_to_world: u64,
    /// Counted from the start. In an infinite world it may have settled earlier.
    age: i64,
    /// Only in a bounded world.
    pub cycle: Option<Cycle>,
}

/// How the whole of a world repeats.
#[derive(Clone, Copy)]
pub struct Cycle {
    pub period: i64,
    /// Along a tube.
    pub shift: (i64, i64),
    /// When it begins.
    population: u64,
}

/// A pattern, as it is studied.
pub struct Subject {
    /// Its generation is 0 or 1, which is all that a rule can tell of it.
    frame: Frame,
    settings: Settings,
    /// Whether its cells leave traces, which makes any ship seem to grow.
    leaves_traces: bool,
}

impl Subject {
    /// A bare grid is given room, and a rule that only adds traces to another is replaced by that.
    pub fn new(mut frame: Frame, mut settings: Settings) -> Result<Self, Fault> {
        if frame.rule.dynamics.draws_lots() {
            return Err(fault!("{} draws lots, so nothing repeats under it", frame.rule));
        }
        if std::mem::take(&mut frame.is_edge_assumed) {
            frame.world = Topology::INFINITE;
        }
        if let Some(traced) = &frame.rule.traced
            && let Ok(cells) = frame.cells.listed()
            && let Some(cells) = (traced.live_cells)(&cells)
        {
            (frame.rule, frame.cells) = (traced.rule.clone(), cells.into());
        }
        // HashLife is slow at showing every generation, and its cost cannot be counted in cells.
        if settings.choice == Choice::Auto {
            settings.choice = Choice::Dense;
        }
        frame.generation %= 2;
        Ok(Self { leaves_traces: frame.rule.traced.is_some(), frame, settings })
    }

    pub fn orbits(&self) -> Orbits {
        Orbits::new(&self.frame.rule, self.settings)
    }

    fn frame_of(&self, run: &Run) -> Frame {
        let (cells, generation) = (run.cells.clone().into(), run.generation as Generation);
        Frame { cells, generation, ..Frame::empty(self.frame.rule.clone(), self.frame.world) }
    }

    pub fn outcome(&self, limits: Limits, orbits: &mut Orbits) -> Result<Outcome, Fault> {
        self.settings.monitor.begin("generations", None);
        if self.frame.world != Topology::INFINITE {
            return bounded::outcome(self, limits, orbits);
        }
        if let Contents::Folded(tree) = &self.frame.cells
            && tree.word_count() > limits.work / LAST_WATCH as u64
        {
            return Ok(Outcome::Unsettled(0));
        }
        Pursuit::new(self, limits, orbits)?.outcome()
    }

    /// After how many generations it first is nothing but `ash`, and its population then.
    pub fn settling(&self, ash: &Ash) -> Result<(i64, u64), Fault> {
        if let Some(Cycle { population, .. }) = ash.cycle {
            return Ok((ash.age, population));
        }
        let first = self.frame.generation as i64;
        let foreseen = |age| ash.things.iter().map(move |thing| thing.cells_at(first + age));
        let is_ash = |cells: &Cells, age| *cells == Cells::union(foreseen(age));
        let (mut early, mut late) = (self.frame.clone(), ash.age);
        if is_ash(&*early.cells.listed()?, 0) {
            late = 0;
        }
        while let age = early.generation as i64 - first
            && late - age > 1
        {
            let (mut run, middle) =
                (Run::new(&early, self.settings, late - age)?, age.midpoint(late));
            if is_ash(run.advance(middle - age)?, middle) {
                late = middle;
            } else {
                early = self.frame_of(&run);
            }
        }
        Ok((late, foreseen(late).map(|cells| cells.population()).sum()))
    }
}

/// The least common multiple of their periods, unless it is too large.
pub fn common_period<'a>(things: impl IntoIterator<Item = &'a Thing>) -> Option<i64> {
    things.into_iter().try_fold(1, |common: i64, thing| {
        let (mut divisor, mut rest) = (common, thing.orbit.period());
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        (common / divisor).checked_mul(thing.orbit.period())
    })
}
