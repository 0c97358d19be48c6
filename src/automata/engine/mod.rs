//! Computes generations.
//!
//! The `dense` engine steps tiles of cells, one generation at a time. `hashlife` leaps, by
//! remembering the future of every square that it has met. Both give the same cells, so [`Engine`]
//! may change from one to the other in the middle of a run. Both work from one of three forms of a
//! rule: `gates` if it only counts, a `circuit` if it has two states, and else a `memo`.

mod circuit;
mod dense;
mod gates;
mod hashlife;
mod memo;
mod memory;
#[cfg(test)]
mod model;
mod referee;
#[cfg(test)]
mod tests;

use std::time::Instant;

use fearless_simd::Level;

use self::dense::Dense;
use self::hashlife::{Halt, HashLife};
use self::memory::OutOfMemory;
use self::referee::Referee;
use super::transport::{self, Grid};
use super::{Contents, Frame, Generation, Rule, World};
use crate::text::{Fault, console};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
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
}

/// HashLife gains nothing on stretches shorter than this.
const SHORTEST_LEAP: Generation = 16;

/// A tree with more words than this is left to HashLife even for short stretches.
const LARGEST_TO_UNFOLD: u64 = 1 << 18;

/// A stretch is cut into at least 2^this leaps, between which there is progress to show.
const LEAP_BITS: u32 = 3;

enum Active {
    Dense(Box<dyn Dense>),
    HashLife(Box<HashLife>),
}

pub struct Engine {
    rule: Rule,
    settings: Settings,
    active: Active,
    /// None if the engine cannot change.
    referee: Option<Referee>,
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
                return Err(Fault::new(format!(
                    "HashLife needs an infinite world, not {world}; use --engine auto"
                )));
            }
            (Choice::Auto, Contents::Folded(tree)) => {
                stretch >= SHORTEST_LEAP
                    || tree.word_count() > LARGEST_TO_UNFOLD
                    || tree.bounds().is_none()
            }
            (choice, _) => choice == Choice::HashLife,
        };
        let may_change = settings.choice == Choice::Auto && is_infinite && !starts_hashed;
        let hashed =
            || HashLife::new(rule, &cells.folded(), settings).map(Box::new).map(Active::HashLife);
        let active = if let Some(laws) = rule.transport() {
            if Grid::memory(transport::sides(*world).map_err(Fault::new)?) > settings.max_memory {
                return Err(OutOfMemory.into());
            }
            Active::Dense(Box::new(Grid::new(frame, laws, settings.level)?))
        } else if starts_hashed {
            hashed()?
        } else {
            match dense::start(rule, *world, &*cells.listed()?, settings) {
                Err(OutOfMemory) if may_change => hashed()?,
                dense => Active::Dense(dense?),
            }
        };
        let referee = may_change.then(Referee::default);
        Ok(Self { rule: rule.clone(), settings, active, referee, remaining: total })
    }

    pub fn advance(&mut self, stretch: Generation) -> Result<(), Fault> {
        let mut left = stretch;
        while left > 0 {
            let done = match self.active {
                Active::Dense(_) => self.step(left, stretch)?,
                Active::HashLife(_) => self.leap(left, stretch)?,
            };
            left -= done;
            self.remaining = self.remaining.saturating_sub(done);
            console::advance(done.try_into().unwrap_or(0));
        }
        Ok(())
    }

    pub fn contents(&self) -> Contents {
        match &self.active {
            Active::Dense(dense) => Contents::Listed(dense.cells()),
            Active::HashLife(hashed) => Contents::Folded(hashed.tree()),
        }
    }

    /// Runs one more generation, and returns the number of cells that were born or died in it.
    pub fn advance_counting_flips(&mut self) -> Result<u64, Fault> {
        if let Active::Dense(dense) = &mut self.active
            && dense.step().is_ok()
        {
            self.remaining = self.remaining.saturating_sub(1);
            console::advance(1);
            return Ok(dense.flipped());
        }
        let before = self.contents();
        self.advance(1)?;
        Ok(before.listed()?.difference_count(&*self.contents().listed()?))
    }

    /// Runs a few of `left` generations on the dense engine, and returns how many.
    fn step(&mut self, left: Generation, stretch: Generation) -> Result<Generation, Fault> {
        let Active::Dense(dense) = &mut self.active else { return Ok(0) };
        if left > 2 && dense.is_settled() {
            return Ok((left - 1) & !1);
        }
        let (started, wanted) = (Instant::now(), left.min(SHORTEST_LEAP));
        let done = (0..wanted).take_while(|_| dense.step().is_ok()).count() as Generation;
        if done < wanted {
            self.referee.take().ok_or(OutOfMemory)?;
            self.change_to_hashlife()?;
        } else if let Some(referee) = self.referee.as_mut().filter(|_| stretch >= SHORTEST_LEAP)
            && referee.calls_for_trial(done, started.elapsed(), self.remaining - done)
        {
            self.change_to_hashlife()?;
        }
        Ok(done)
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
