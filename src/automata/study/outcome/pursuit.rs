//! Follows a pattern through an infinite world.
//!
//! The run alternates between a `watch`, in which every generation is looked at, and leaps. Each
//! watch is twice as long as the last, so any period is found in the end, at a cost in proportion.
//! While the pattern grows, the generations are counted instead, for `growth` to find a law in.

use super::growth::Judge;
use super::watch::Watch;
use super::{Ash, Limits, Outcome, Subject};
use crate::automata::study::objects::{Orbits, Run};
use crate::text::Fault;

const SHORTEST_WATCH: i64 = 4;
/// So many generations at the end of a run are always watched, and no more of a growing pattern.
pub const LAST_WATCH: i64 = 64;
/// After each watch, each as long as that.
const LEAPS: usize = 3;

pub struct Pursuit<'a> {
    subject: &'a Subject,
    limits: Limits,
    orbits: &'a mut Orbits,
    run: Run,
    judge: Judge<'a>,
    /// Of each generation since the last leap.
    populations: Vec<u64>,
}

impl<'a> Pursuit<'a> {
    pub fn new(
        subject: &'a Subject,
        limits: Limits,
        orbits: &'a mut Orbits,
    ) -> Result<Self, Fault> {
        let run = Run::new(&subject.frame, subject.settings, limits.generations)?;
        let judge = Judge { subject, limits, start: run.cells.bounds(), next_trial: 0 };
        Ok(Self { subject, limits, orbits, run, judge, populations: Vec::new() })
    }

    pub fn outcome(mut self) -> Result<Outcome, Fault> {
        let (mut longest, mut peak) = (SHORTEST_WATCH, u64::MAX);
        while self.left() > 0 {
            let length = longest.min((self.left() / 2).max(LAST_WATCH));
            let is_growing = self.run.cells.population() / 5 > peak / 4;
            let looks = if is_growing { length.min(LAST_WATCH) } else { length };
            if let Some(ash) = self.watch(looks)? {
                return Ok(Outcome::Settled(ash));
            }
            peak = self.populations.iter().rev().take(looks as usize).copied().max().unwrap_or(0);
            for (at, stretch) in [length - looks].into_iter().chain([length; LEAPS]).enumerate() {
                let stretch = stretch.min(self.left() - LAST_WATCH).max(0);
                if at > 0 && !is_growing {
                    self.run.advance(stretch)?;
                    self.populations.clear();
                } else if let Some(outcome) = self.count(stretch)? {
                    return Ok(outcome);
                }
            }
            longest = longest.saturating_mul(2);
        }
        Ok(if self.has_exploded() { Outcome::Exploded } else { Outcome::Unsettled(self.age()) })
    }

    fn age(&self) -> i64 {
        self.run.generation - self.subject.frame.generation as i64
    }

    fn has_exploded(&self) -> bool {
        self.run.cells.population() > self.limits.population
    }

    /// How many generations may still be run.
    fn left(&self) -> i64 {
        let is_spent = self.run.work > self.limits.work || self.has_exploded();
        if is_spent { 0 } else { self.limits.generations - self.age() }
    }

    /// Most ash has a short period, so that is tried on the way.
    fn watch(&mut self, length: i64) -> Result<Option<Ash>, Fault> {
        let (mut watch, age, mut next_try) = (Watch::new(&self.run), self.age(), SHORTEST_WATCH);
        while watch.length < length && self.left() > 0 {
            watch.extend_to(watch.length + 1, &mut self.run)?;
            self.populations.push(self.run.cells.population());
            if [next_try, length].contains(&watch.length) || self.left() == 0 {
                next_try *= 4;
                if let Some(things) = watch.ash(self.orbits)? {
                    return Ok(Some(Ash { things, bound_to_world: 0, age, cycle: None }));
                }
            }
        }
        Ok(None)
    }

    fn count(&mut self, generations: i64) -> Result<Option<Outcome>, Fault> {
        self.run.count(generations, &mut self.populations)?;
        self.judge.verdict(&self.run, &self.populations, self.orbits)
    }
}
