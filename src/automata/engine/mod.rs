//! Computes generations.
//!
//! There is a [`Stepper`] for each [`Method`] of stepping, and all give the same cells.
//! `candidates` says which methods suit a rule, a world and its cells. The [`Engine`] starts the
//! first candidate that fits in memory, and then repeats:
//!
//! ```text
//! request  = policy.request(..)         how many generations, and in how much time
//! progress = stepper.run(request)
//! if policy.review(progress, time taken) names another method:
//!     hand the cells over to a new stepper
//! ```
//!
//! The steppers work from one of three forms of a rule: `gates` if it only counts its neighbours, a
//! `lookup` if it has two states, and else a `memo`.

mod candidates;
pub(super) mod compiled;
mod dense;
mod flat;
pub(super) mod gates;
mod hashlife;
pub(super) mod lookup;
mod memo;
mod memory;
#[cfg(test)]
pub(super) mod model;
mod policy;
mod settings;
mod stepper;
#[cfg(test)]
pub mod tests;
mod trials;
mod whole_world;

use std::time::{Duration, Instant};

use self::candidates::{Candidates, Method};
use self::hashlife::HashLife;
use self::memory::OutOfMemory;
use self::policy::Policy;
pub use self::settings::{Choice, Settings};
use self::stepper::{Activity, Progress, Stepper};
use crate::automata::frame::Frame;
use crate::automata::rule::{Dynamics, Rule};
use crate::automata::world::{Contents, Generation, Topology};
use crate::text::Fault;

/// Runs a stepper, times it, and changes it when the policy says so.
pub struct Engine {
    rule: Rule,
    world: Topology,
    generation: Generation,
    settings: Settings,
    stepper: Box<dyn Stepper>,
    policy: Policy,
    /// The sum of [`Stepper::effort`] over the generations so far.
    pub effort: u64,
}

impl Engine {
    /// An engine that is to run `total` generations, in stretches of about `stretch`.
    pub fn new(
        frame: &Frame,
        settings: Settings,
        total: Generation,
        stretch: Generation,
    ) -> Result<Self, Fault> {
        let Candidates { first, second, may_try_hashlife, whole_area } =
            Candidates::of(frame, settings, stretch)?;
        let begin = |method| {
            let policy =
                Policy::new(method, may_try_hashlife && method == Method::Tiles, whole_area, total);
            start(method, frame, settings).map(|stepper| (stepper, policy))
        };
        let (stepper, policy) = begin(first).or_else(|fault| second.map_or(Err(fault), begin))?;
        let (rule, world, generation) = (frame.rule.clone(), frame.world, frame.generation);
        Ok(Self { rule, world, generation, settings, stepper, policy, effort: 0 })
    }

    /// Runs `stretch` generations. It fails only if the pattern outgrows the memory.
    pub fn advance(&mut self, stretch: Generation) -> Result<(), Fault> {
        let mut left = stretch;
        while left > 0 {
            let started = Instant::now();
            let progress = self.stepper.run(self.policy.request(left, stretch));
            left -= progress.done;
            if progress.activity != Activity::Settled {
                let effort = self.stepper.effort().saturating_mul(progress.done as u64);
                self.effort = self.effort.saturating_add(effort);
            }
            self.generation += progress.done;
            self.settings.monitor.advance(progress.done.try_into().unwrap_or(0));
            match self.policy.review(progress, started.elapsed(), stretch) {
                Some(method) => self.change_to(method),
                None if progress.halt.is_some() => return Err(OutOfMemory.into()),
                None => {}
            }
        }
        Ok(())
    }

    pub fn contents(&self) -> Contents {
        self.stepper.contents()
    }

    pub fn population(&self) -> Result<u64, Fault> {
        self.stepper.population().map_or_else(|| Ok(self.contents().listed()?.population()), Ok)
    }

    /// Runs one more generation, and returns the number of cells that were born or died in it.
    pub fn advance_counting_flips(&mut self) -> Result<u64, Fault> {
        if let Some(flips) = self.stepper.step_counting_flips() {
            self.policy.review(Progress::of(1), Duration::ZERO, 1);
            self.generation += 1;
            self.settings.monitor.advance(1);
            return Ok(flips);
        }
        let before = self.contents();
        self.advance(1)?;
        Ok(before.listed()?.difference_count(&*self.contents().listed()?))
    }

    /// Hands the cells over to a stepper for `method`. If there is no memory for the new stepper,
    /// the old one goes on.
    fn change_to(&mut self, method: Method) {
        let started = Instant::now();
        // Tiles take more memory than the whole-world engine, and could not hand the cells back if
        // they ran out of it.
        let is_safe =
            self.policy.method != Method::WholeWorld || dense::can_fill(self.world, self.settings);
        let frame = || {
            let (generation, cells) = (self.generation, self.contents());
            Frame { generation, cells, ..Frame::empty(self.rule.clone(), self.world) }
        };
        let stepper = is_safe.then(|| start(method, &frame(), self.settings).ok()).flatten();
        match stepper {
            Some(stepper) => {
                self.stepper = stepper;
                self.policy.changed(method, started.elapsed());
            }
            None => self.policy.give_up_changing(),
        }
    }
}

/// Makes the stepper for `method`, which must be one of the [`Candidates`] for this frame.
fn start(method: Method, frame: &Frame, settings: Settings) -> Result<Box<dyn Stepper>, Fault> {
    let (world, cells, generation) = (frame.world, &frame.cells, frame.generation);
    let rule = &match &frame.rule.dynamics {
        Dynamics::Local(rule) => rule.starting_at(generation),
        Dynamics::Ranged(rule) => {
            return Ok(flat::Start { world, cells: &*cells.listed()?, generation, settings }
                .ranged(rule)?);
        }
        Dynamics::Stochastic(rule) if rule.memory(world)? > settings.max_memory => {
            return Err(OutOfMemory.into());
        }
        Dynamics::Stochastic(rule) => {
            return Ok(Box::new(rule.start(frame.scene(), settings.level)?));
        }
    };
    Ok(match method {
        Method::HashLife => Box::new(HashLife::new(rule, &cells.folded(), settings)?),
        Method::WholeWorld => {
            whole_world::start(rule, world, &*cells.listed()?, settings).ok_or(OutOfMemory)?
        }
        Method::Tiles => dense::start(rule, world, &*cells.listed()?, settings)?,
        Method::Flat | Method::Traffic => unreachable!("no local rule has this candidate"),
    })
}
