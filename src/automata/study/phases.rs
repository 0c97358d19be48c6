//! The phases of a pattern that is run by itself.

use super::objects::Run;
use crate::automata::engine::{Engine, Settings};
use crate::automata::frame::Frame;
use crate::automata::rule::Rule;
use crate::automata::world::{Cells, Contents, Generation, Topology};
use crate::text::Fault;

/// The search for a period ends after so many generations, or so much [`Run::work`].
pub const LONGEST_PERIOD: i64 = 4096;
const MOST_WORK: u64 = 4_000_000;
/// It is not begun for a larger pattern.
const MOST_CELLS: u64 = 1 << 21;

/// One phase of an oscillator may be part of the next few, so a gun is watched at least this long.
const SHORTEST_WATCH: i64 = 256;

/// A pattern on a plane without end.
pub struct Specimen(Frame);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    pub period: i64,
    pub shift: (i64, i64),
}

impl Specimen {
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

    /// Its generations from the first on.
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

    /// When it comes back: as a whole and anywhere, or again and again in its own place beside what it has
    /// sent out, as a gun does.
    pub fn cycle(&self, settings: Settings) -> Result<Option<Cycle>, Fault> {
        if self.check().is_err() || self.0.population() > MOST_CELLS.into() {
            return Ok(None);
        }
        let mut run = self.start(settings)?;
        let (first, start) = (run.cells.clone(), run.generation);
        let corner = |cells: &Cells| (cells.bounds().left, cells.bounds().top);
        let phase = |age: i64, shift| self.0.rule.dynamics.phase(age as Generation, shift);
        // Those at each multiple of which it has been in its place.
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
            if let Some(&period) = periods.first().filter(|&it| age >= SHORTEST_WATCH.max(2 * it)) {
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
