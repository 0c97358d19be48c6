//! Runs a pattern by itself in an infinite world, to get a later phase or to find its period.
//! Placing, finding and following a pattern all need that.

use super::objects::Run;
use crate::automata::engine::{Engine, Settings};
use crate::automata::frame::Frame;
use crate::automata::rule::Rule;
use crate::automata::world::{Cells, Contents, Generation, Topology};
use crate::text::Fault;

/// The search for a period ends after twice this many generations, or after `MOST_WORK` in the
/// units of [`Run::work`].
pub const LONGEST_PERIOD: i64 = 4096;
const MOST_WORK: u64 = 4_000_000;
/// No period is searched for in a pattern with more cells than this.
const MOST_CELLS: u64 = 1 << 21;

/// One phase of an oscillator may be contained in the next few phases, which looks like a gun. So a
/// gun must keep its period for at least this many generations.
const SHORTEST_WATCH: i64 = 256;

/// A pattern alone in an infinite world.
pub struct LonePattern(Frame);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    pub period: i64,
    pub shift: (i64, i64),
}

impl LonePattern {
    /// The generation matters to a rule that alternates.
    pub fn new(cells: Contents, rule: &Rule, generation: Generation) -> Self {
        let empty = Frame::empty(rule.clone(), Topology::INFINITE);
        Self(Frame { cells, generation: generation % 2, ..empty })
    }

    pub fn after(self, generations: Generation, settings: Settings) -> Result<Contents, Fault> {
        if generations == 0 {
            return Ok(self.0.cells);
        }
        self.check()?;
        let mut engine = Engine::new(&self.0, settings, generations, generations)?;
        engine.advance(generations)?;
        Ok(engine.contents())
    }

    /// Its generations without end, starting with the pattern itself.
    pub fn phases(
        &self,
        settings: Settings,
    ) -> Result<impl Iterator<Item = Result<Cells, Fault>>, Fault> {
        let (first, mut run) = (self.0.cells.listed()?.into_owned(), None);
        let later = std::iter::repeat_with(move || {
            let run = match &mut run {
                Some(run) => run,
                None => run.insert(self.start(settings)?),
            };
            run.advance(1).cloned()
        });
        Ok([Ok(first)].into_iter().chain(later))
    }

    /// The period after which it comes back. That is either the whole pattern, in any place, or the
    /// pattern in its own place again and again among further cells, as a gun is.
    pub fn cycle(&self, settings: Settings) -> Result<Option<Cycle>, Fault> {
        if self.check().is_err() || self.0.population() > MOST_CELLS.into() {
            return Ok(None);
        }
        let mut run = self.start(settings)?;
        let (first, start) = (run.cells.clone(), run.generation);
        let corner = |cells: &Cells| (cells.bounds().left, cells.bounds().top);
        let phase = |age: i64, shift| self.0.rule.dynamics.parity(age as Generation, shift);
        // The candidates for a gun's period: at every multiple so far, all of the first
        // generation's cells have been in place.
        let mut periods = Vec::new();
        while run.generation - start < 2 * LONGEST_PERIOD && run.work < MOST_WORK {
            let (now, age) = (run.advance(1)?.clone(), run.generation - start);
            let (dx, dy) = (corner(&now).0 - corner(&first).0, corner(&now).1 - corner(&first).1);
            if now.population() == first.population()
                && phase(age, (dx, dy)) == phase(0, (0, 0))
                && now == first.translated(dx, dy)
            {
                return Ok(Some(Cycle { period: age, shift: (dx, dy) }));
            }
            if now.population() == 0 {
                break;
            }
            let part = || first.combined(&now, |was, is| if was == 0 { 0 } else { is });
            if phase(age, (0, 0)) == phase(0, (0, 0)) && part() == first {
                periods.push(age);
            } else {
                periods.retain(|period| age % period != 0);
            }
            if let Some(&period) =
                periods.first().filter(|&period| age >= SHORTEST_WATCH.max(2 * period))
            {
                return Ok(Some(Cycle { period, shift: (0, 0) }));
            }
        }
        Ok(None)
    }

    fn start(&self, settings: Settings) -> Result<Run, Fault> {
        self.check()?;
        Run::new(&self.0, settings.for_small_runs(), 1)
    }

    fn check(&self) -> Result<(), Fault> {
        let rule = &self.0.rule;
        self.0
            .check_world()
            .map_err(|_| format!("under {rule}, a pattern cannot run by itself").into())
    }
}
