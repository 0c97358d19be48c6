//! Computes generations.
//!
//! There is a [`Stepper`] for each way to step. `dense` steps tiles of cells, and skips those at
//! rest. `whole_world` steps all of a bounded world, with less work for each cell. `hashlife` leaps,
//! by remembering the future of every square that it has met. All give the same cells, so the
//! `policy` may change from one to another in the middle of a run. They work from one of three
//! forms of a rule: `gates` if it only counts, a `lookup` if it has two states, and else a `memo`.
//! `flat` is for larger ranges, and for worlds with a shift or a twist. `field` stands apart: it is
//! what a search runs its soups on.

mod dense;
pub mod field;
mod flat;
mod gates;
mod hashlife;
mod lookup;
mod memo;
mod memory;
mod model;
mod policy;
mod settings;
mod stepper;
#[cfg(test)]
pub mod tests;
mod trials;
mod whole_world;
mod wiring;

use std::time::{Duration, Instant};

use self::hashlife::HashLife;
use self::memory::OutOfMemory;
use self::model::Model;
use self::policy::{Method, Policy, SHORTEST_LEAP};
pub use self::settings::{Choice, Settings};
use self::stepper::{Activity, Progress, Stepper};
use crate::automata::Remedy;
use crate::automata::frame::Frame;
use crate::automata::rule::{Dynamics, Local, Rule};
use crate::automata::world::{Contents, Generation, Topology};
use crate::text::{Fault, fault};

/// A tree with more words than this is left to HashLife even for short stretches.
const LARGEST_TO_UNFOLD: u64 = 1 << 18;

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
        let Frame { rule, world, .. } = frame;
        if settings.choice == Choice::HashLife && *world != Topology::INFINITE {
            return Err(
                fault!("HashLife needs an infinite world, not {world}").with(Remedy::AnyEngine)
            );
        }
        frame.check_world()?;
        let (stepper, policy): (Box<dyn Stepper>, _) = match &rule.dynamics {
            Dynamics::Local(local) => {
                start_local(&local.starting_at(frame.generation), frame, settings, total, stretch)?
            }
            Dynamics::Ranged(_) if settings.choice == Choice::HashLife => {
                return Err(
                    fault!("HashLife needs a rule of range 1, not {rule}").with(Remedy::AnyEngine)
                );
            }
            Dynamics::Ranged(rule) => {
                let (cells, generation) = (&*frame.cells.listed()?, frame.generation);
                let stepper =
                    flat::Start { world: *world, cells, generation, settings }.ranged(rule)?;
                (stepper, Policy::new(Method::Flat, false, None, total))
            }
            Dynamics::Stochastic(rule) if rule.memory(*world)? > settings.max_memory => {
                return Err(OutOfMemory.into());
            }
            Dynamics::Stochastic(rule) => {
                let process = rule.start(frame.scene(), settings.level)?;
                (Box::new(process), Policy::new(Method::CellByCell, false, None, total))
            }
        };
        Ok(Self {
            rule: rule.clone(),
            world: *world,
            generation: frame.generation,
            settings,
            stepper,
            policy,
            effort: 0,
        })
    }

    pub fn advance(&mut self, stretch: Generation) -> Result<(), Fault> {
        let mut left = stretch;
        while left > 0 {
            let started = Instant::now();
            let progress = self.stepper.run(self.policy.order(left, stretch));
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

    /// If there is no room for the new stepper, the old one goes on.
    fn change_to(&mut self, method: Method) {
        let (started, Self { world, settings, .. }) = (Instant::now(), &*self);
        // Tiles take more memory than the whole world, and there would be no way back if it ran out.
        let is_safe =
            self.policy.method != Method::WholeWorld || dense::can_fill(*world, *settings);
        let stepper = match &self.rule.dynamics {
            Dynamics::Local(rule) if is_safe => start(
                method,
                &rule.starting_at(self.generation),
                *world,
                &self.contents(),
                *settings,
            )
            .ok(),
            _ => None,
        };
        match stepper {
            Some(stepper) => {
                self.stepper = stepper;
                self.policy.changed(method, started.elapsed());
            }
            None => self.policy.give_up_changing(),
        }
    }
}

/// `rule` is as it is from the present generation on.
fn start(
    method: Method,
    rule: &Local,
    world: Topology,
    cells: &Contents,
    settings: Settings,
) -> Result<Box<dyn Stepper>, Fault> {
    Ok(match method {
        Method::HashLife => Box::new(HashLife::new(rule, &cells.folded(), settings)?),
        Method::WholeWorld => {
            whole_world::start(rule, world, &*cells.listed()?, settings).ok_or(OutOfMemory)?
        }
        Method::Tiles => dense::start(rule, world, &*cells.listed()?, settings)?,
        Method::Flat => {
            flat::Start { world, cells: &*cells.listed()?, generation: 0, settings }.local(rule)?
        }
        Method::CellByCell => {
            Box::new(Model { rule: rule.clone(), world, cells: cells.listed()?.into_owned() })
        }
    })
}

/// Starts with the method that suits the cells, or else with one that has room for them.
fn start_local(
    rule: &Local,
    frame: &Frame,
    settings: Settings,
    total: Generation,
    stretch: Generation,
) -> Result<(Box<dyn Stepper>, Policy), Fault> {
    let Frame { world, cells, .. } = frame;
    let sides = whole_world::sides(rule, *world);
    let is_free = settings.choice == Choice::Auto && *world == Topology::INFINITE;
    let suits_hashlife = match (settings.choice, cells) {
        (Choice::Auto, Contents::Folded(tree)) => {
            stretch >= SHORTEST_LEAP
                || tree.word_count() > LARGEST_TO_UNFOLD
                || tree.bounds().is_none()
        }
        (Choice::Auto, Contents::Listed(cells)) => is_free && dense::would_waste(cells),
        (choice, _) => choice == Choice::HashLife,
    };
    // A quarter of its words hold life.
    let is_crowded = |(width, height): (usize, usize)| {
        cells.listed().is_ok_and(|cells| 4 * cells.words().len() >= width.div_ceil(64) * height)
    };
    let (first, second) = match sides {
        _ if !world.is_straight() && flat::can_fill(*world, settings) => (Method::Flat, None),
        _ if !world.is_straight() => (Method::CellByCell, None),
        _ if suits_hashlife => (Method::HashLife, None),
        Some(sides) if stretch >= SHORTEST_LEAP && is_crowded(sides) => {
            (Method::WholeWorld, Some(Method::Tiles))
        }
        _ => (Method::Tiles, is_free.then_some(Method::HashLife)),
    };
    let begin = |method| {
        let area = sides.map(|(width, height)| width * height);
        let policy = Policy::new(method, is_free && method == Method::Tiles, area, total);
        start(method, rule, *world, cells, settings).map(|stepper| (stepper, policy))
    };
    begin(first).or_else(|fault| second.map_or(Err(fault), begin))
}
