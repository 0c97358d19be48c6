//! Computes generations.
//!
//! The `dense` engine steps tiles of cells, and skips those at rest. A `sheet` steps all of a
//! bounded world, with less work for each cell. `hashlife` leaps, by remembering the future of every
//! square that it has met. All give the same cells, so [`Engine`] may change from one to another in
//! the middle of a run. They work from one of three forms of a rule: `gates` if it only counts, a
//! `circuit` if it has two states, and else a `memo`.

mod circuit;
mod dense;
mod gates;
mod hashlife;
mod memo;
mod memory;
#[cfg(test)]
mod model;
mod referee;
mod sheet;
#[cfg(test)]
mod tests;

use std::time::Instant;

use fearless_simd::Level;

use self::dense::Dense;
use self::hashlife::{Halt, HashLife};
use self::memory::OutOfMemory;
use self::referee::Referee;
use self::sheet::Sheet;
use super::transport::{self, Grid};
use super::{Cells, Contents, Frame, Generation, Rule, World};
use crate::automata::Remedy;
use crate::text::batches::Threads;
use crate::text::{Fault, Monitor, fault};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Choice {
    #[default]
    Auto,
    Dense,
    HashLife,
}

#[derive(Clone, Copy)]
pub struct Settings {
    pub choice: Choice,
    /// In bytes.
    pub max_memory: usize,
    pub level: Level,
    pub threads: Threads,
    pub monitor: &'static dyn Monitor,
}

/// HashLife and a sheet gain nothing on stretches shorter than this.
const SHORTEST_LEAP: Generation = 16;

/// A tree with more words than this is left to HashLife even for short stretches.
const LARGEST_TO_UNFOLD: u64 = 1 << 18;

/// A stretch is cut into at least 2^this leaps, between which there is progress to show.
const LEAP_BITS: u32 = 3;

/// Tiles run so many generations before a sheet may take over, which pays for the change.
const SHORTEST_STAY: Generation = 256;

enum Active {
    Dense(Box<dyn Dense>),
    Sheet(Box<dyn Sheet>),
    HashLife(Box<HashLife>),
}

pub struct Engine {
    rule: Rule,
    world: World,
    settings: Settings,
    active: Active,
    /// None if the engine cannot change.
    referee: Option<Referee>,
    /// The generations that tiles must run before a sheet may take over. None once a change
    /// between the two has failed.
    stay: Option<Generation>,
    /// The generations up to the end of the whole run.
    remaining: Generation,
}

impl Engine {
    /// An engine that is to run `total` generations, in stretches of about `stretch`.
    pub fn new(
        frame: &Frame,
        settings: Settings,
        total: Generation,
        stretch: Generation,
    ) -> Result<Self, Fault> {
        let Frame { rule, world, cells, .. } = frame;
        let is_infinite = *world == World::INFINITE;
        let starts_hashed = match (settings.choice, cells) {
            (Choice::HashLife, _) if !is_infinite => {
                return Err(
                    fault!("HashLife needs an infinite world, not {world}").with(Remedy::AnyEngine)
                );
            }
            (Choice::Auto, Contents::Folded(tree)) => {
                stretch >= SHORTEST_LEAP
                    || tree.word_count() > LARGEST_TO_UNFOLD
                    || tree.bounds().is_none()
            }
            (Choice::Auto, Contents::Listed(cells)) => is_infinite && dense::would_waste(cells),
            (choice, _) => choice == Choice::HashLife,
        };
        let may_change = settings.choice == Choice::Auto && is_infinite && !starts_hashed;
        let hashed =
            || HashLife::new(rule, &cells.folded(), settings).map(Box::new).map(Active::HashLife);
        let active = if let Some(laws) = rule.transport() {
            if Grid::memory(transport::sides(*world)?) > settings.max_memory {
                return Err(OutOfMemory.into());
            }
            Active::Dense(Box::new(Grid::new(frame, laws, settings.level)?))
        } else if starts_hashed {
            hashed()?
        } else if let Some(sheet) = crowded_sheet(frame, settings, stretch) {
            Active::Sheet(sheet)
        } else {
            match dense::start(rule, *world, &*cells.listed()?, settings) {
                Err(OutOfMemory) if may_change => hashed()?,
                dense => Active::Dense(dense?),
            }
        };
        let referee = may_change.then(Referee::default);
        let (rule, world, stay) = (rule.clone(), *world, Some(SHORTEST_STAY));
        Ok(Self { rule, world, settings, active, referee, stay, remaining: total })
    }

    pub fn advance(&mut self, stretch: Generation) -> Result<(), Fault> {
        let mut left = stretch;
        while left > 0 {
            let done = match self.active {
                Active::Dense(_) => self.step(left, stretch)?,
                Active::Sheet(_) => self.sweep(left),
                Active::HashLife(_) => self.leap(left, stretch)?,
            };
            left -= done;
            self.remaining = self.remaining.saturating_sub(done);
            self.settings.monitor.advance(done.try_into().unwrap_or(0));
        }
        Ok(())
    }

    pub fn contents(&self) -> Contents {
        match &self.active {
            Active::Dense(dense) => Contents::Listed(dense.cells()),
            Active::Sheet(sheet) => Contents::Listed(sheet.cells()),
            Active::HashLife(hashed) => Contents::Folded(hashed.tree()),
        }
    }

    /// Runs one more generation, and returns the number of cells that were born or died in it.
    pub fn advance_counting_flips(&mut self) -> Result<u64, Fault> {
        if let Active::Dense(dense) = &mut self.active
            && dense.step().is_ok()
        {
            self.remaining = self.remaining.saturating_sub(1);
            self.settings.monitor.advance(1);
            return Ok(dense.flipped());
        }
        let before = self.contents();
        self.advance(1)?;
        Ok(before.listed()?.difference_count(&*self.contents().listed()?))
    }

    /// Runs a few of `left` generations on the dense engine, and returns how many.
    fn step(&mut self, left: Generation, stretch: Generation) -> Result<Generation, Fault> {
        let Active::Dense(dense) = &mut self.active else { return Ok(0) };
        let workload = dense.workload();
        if left > 2 && workload == 0 {
            return Ok((left - 1) & !1);
        }
        if self.stay == Some(0)
            && stretch >= SHORTEST_LEAP
            && self.remaining >= SHORTEST_STAY
            && sheet::sides(&self.rule, self.world).is_some_and(|(w, h)| workload >= w * h / 2)
        {
            self.change_to_sheet();
            return Ok(0);
        }
        let (started, wanted) = (Instant::now(), left.min(SHORTEST_LEAP));
        let done = (0..wanted).take_while(|_| dense.step().is_ok()).count() as Generation;
        self.stay = self.stay.map(|stay| stay.saturating_sub(done));
        if done < wanted {
            // The tiles are full. HashLife takes over for good, if the engine may change.
            self.referee.take().ok_or(OutOfMemory)?;
            self.change_to_hashlife()?;
        } else if let Some(referee) = self.referee.as_mut().filter(|_| stretch >= SHORTEST_LEAP)
            && referee.calls_for_trial(done, started.elapsed(), self.remaining - done)
            && self.change_to_hashlife().is_err()
        {
            self.referee = None;
        }
        Ok(done)
    }

    /// Runs a few of `left` generations on a sheet, and returns how many.
    fn sweep(&mut self, left: Generation) -> Generation {
        let Active::Sheet(sheet) = &mut self.active else { return 0 };
        let done = sheet.run(left);
        if sheet.is_calm() && self.stay.is_some() && self.remaining >= SHORTEST_STAY {
            self.change_to_tiles();
        }
        done
    }

    /// Runs a power of two of `left` generations on HashLife, and returns how many.
    fn leap(&mut self, left: Generation, stretch: Generation) -> Result<Generation, Fault> {
        let Active::HashLife(hashed) = &mut self.active else { return Ok(0) };
        let longest = stretch.min(self.remaining.max(stretch) >> LEAP_BITS).max(SHORTEST_LEAP);
        let exponent = left.min(longest).ilog2();
        let deadline = self.referee.as_ref().and_then(Referee::deadline);
        let outcome = hashed.leap(exponent, deadline);
        match (outcome, &mut self.referee) {
            (Ok(()), referee) => {
                referee.iter_mut().for_each(|referee| referee.credit(1 << exponent));
                return Ok(1 << exponent);
            }
            (Err(Halt::OutOfMemory), None) => return Err(OutOfMemory.into()),
            (Err(_), _) => self.change_to_dense(),
        }
        Ok(0)
    }

    fn change_to_sheet(&mut self) {
        let start = |cells: &_| sheet::start(&self.rule, self.world, cells, self.settings);
        match self.contents().listed().ok().and_then(|cells| start(&cells)) {
            Some(sheet) => self.active = Active::Sheet(sheet),
            None => self.stay = None,
        }
    }

    /// Tiles take more memory than a sheet, and there would be no way back if it ran out.
    fn change_to_tiles(&mut self) {
        let start = |cells: &Cells| dense::start(&self.rule, self.world, cells, self.settings).ok();
        let contents = dense::can_fill(self.world, self.settings).then(|| self.contents());
        match contents.and_then(|contents| start(&*contents.listed().ok()?)) {
            Some(dense) => (self.active, self.stay) = (Active::Dense(dense), Some(SHORTEST_STAY)),
            None => self.stay = None,
        }
    }

    fn change_to_hashlife(&mut self) -> Result<(), Fault> {
        let tree = self.contents().folded().into_owned();
        self.active = Active::HashLife(Box::new(HashLife::new(&self.rule, &tree, self.settings)?));
        Ok(())
    }

    /// If the dense engine cannot hold the pattern, HashLife keeps it for good.
    fn change_to_dense(&mut self) {
        let start =
            |cells: &_| dense::start(&self.rule, World::INFINITE, cells, self.settings).ok();
        match (self.contents().listed().ok().and_then(|cells| start(&cells)), &mut self.referee) {
            (Some(dense), Some(referee)) => {
                referee.end_trial();
                self.active = Active::Dense(dense);
            }
            _ => self.referee = None,
        }
    }
}

/// A sheet, if the world suits one and a quarter of its words hold life.
fn crowded_sheet(frame: &Frame, settings: Settings, stretch: Generation) -> Option<Box<dyn Sheet>> {
    let (width, height) = sheet::sides(&frame.rule, frame.world)?;
    let cells = frame.cells.listed().ok()?;
    let is_crowded = 4 * cells.words().len() >= width.div_ceil(64) * height;
    (is_crowded && stretch >= SHORTEST_LEAP)
        .then(|| sheet::start(&frame.rule, frame.world, &cells, settings))?
}
