//! Takes the census of many soups, on all cores.
//!
//! Nearly every soup settles in the `dish`. The few that outgrow it are run again from the start,
//! as any other pattern is.

mod dish;
mod field;
mod soup;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use foldhash::HashMap;

use self::dish::Dish;
pub use self::soup::Symmetry;
use super::census::{Census, count_objects};
use super::objects::{Code, Isotropic, Orbits};
use super::outcome::{Limits, Outcome, Subject};
use crate::automata::engine::Settings;
use crate::automata::frame::Frame;
use crate::automata::rule::Rule;
use crate::automata::world::Topology;
use crate::text::batches;
use crate::text::{Fault, Output, fault};

/// What one soup may cost. One that has stayed in the dish for long is given some times as long.
const LIMITS: Limits = Limits { generations: 20_000, work: 100_000_000, population: 100_000 };

/// Batches begin with one soup and double, so that an explosive rule is found out soon.
const LARGEST_BATCH: u64 = 512;
/// A rule is explosive if so many soups have been given up, and they are a quarter of all so far.
const EXPLOSIONS: u64 = 4;

pub struct Search<'a> {
    pub rule: Rule,
    pub symmetry: Symmetry,
    pub prefix: &'a str,
    pub numbers: Range<u64>,
    pub settings: Settings,
    /// Whether the user has asked to stop.
    pub is_interrupted: &'a (dyn Fn() -> bool + Sync),
}

#[derive(Default)]
struct Batch {
    numbers: Range<u64>,
    /// How many of them were searched.
    done: u64,
    given_up: u64,
    /// The count of each object, and the number of its first soup.
    finds: HashMap<Code, (u64, u64)>,
    failure: Option<Fault>,
    /// These stay, for the next soups that the batch is filled with.
    tools: Option<(Dish, Orbits)>,
}

impl Search<'_> {
    /// The census, and how many soups from the first on it covers: all, unless it was interrupted.
    /// `so_far` is shown both as they grow.
    pub fn run(
        &self,
        output: &Output,
        mut so_far: impl FnMut(&Census, u64) + Send,
    ) -> Result<(Census, u64), Fault> {
        let (rule, Range { start, end }) = (Isotropic::of(&self.rule)?, self.numbers.clone());
        let (mut census, mut next, mut done, mut given_up) = (Census::default(), start, 0, 0);
        let has_failed = AtomicBool::new(false);
        let must_stop = || has_failed.load(Relaxed) || (self.is_interrupted)();
        let fill = |batch: &mut Batch| {
            let size = (next - start).clamp(1, LARGEST_BATCH).min(end - next);
            (batch.numbers, next) = (next..next + size, next + size);
            Ok(next < end && !must_stop())
        };
        let work = |batch: &mut Batch| batch.failure = self.search(batch, &rule, &must_stop).err();
        let mut add = |batch: &mut Batch| {
            // After a batch that was cut short, the others would leave a gap.
            if batch.numbers.start != start + done {
                return Ok(());
            }
            batch.failure.take().map_or(Ok(()), Err)?;
            for (code, (count, number)) in &batch.finds {
                census.add(code, *count, &self.name(*number));
            }
            (done, given_up) = (done + batch.done, given_up + batch.given_up);
            if given_up >= EXPLOSIONS && 4 * given_up >= done {
                let rule = &self.rule;
                return Err(fault!(
                    "{rule} is explosive: {given_up} of the first {done} soups never settled"
                ));
            }
            so_far(&census, done);
            Ok(())
        };
        let deliver =
            |batch: &mut Batch| add(batch).inspect_err(|_| has_failed.store(true, Relaxed));
        batches::run(self.settings.threads, output, fill, work, deliver)?;
        Ok((census, done))
    }

    fn name(&self, number: u64) -> String {
        format!("{}{number}", self.prefix)
    }

    fn search(
        &self,
        batch: &mut Batch,
        rule: &Isotropic,
        must_stop: &impl Fn() -> bool,
    ) -> Result<(), Fault> {
        let settings = self.settings.for_small_runs();
        let Batch { numbers, done, given_up, finds, tools, .. } = batch;
        let (dish, orbits) = tools.get_or_insert_with(|| {
            (Dish::new(rule, settings.level), Orbits::new(&self.rule, settings))
        });
        (*done, *given_up) = (0, 0);
        finds.clear();
        for number in numbers.clone().take_while(|_| !must_stop()) {
            let soup = self.symmetry.soup(&self.name(number));
            let mut count = |code: &Code| match finds.get_mut(code) {
                Some((count, _)) => *count += 1,
                None => _ = finds.insert(code.clone(), (1, number)),
            };
            if let Some(ash) = dish.settle(&soup, orbits)? {
                for orbit in ash {
                    orbits.objects(&orbit, rule)?.iter().for_each(&mut count);
                }
            } else {
                let generations = LIMITS.generations.max(4 * dish.generation);
                let empty = Frame::empty(self.rule.clone(), Topology::INFINITE);
                let subject = Subject::new(Frame { cells: soup.into(), ..empty }, settings)?;
                let outcome = subject
                    .outcome(Limits { generations, ..LIMITS }, orbits)
                    .map_err(|it| it.within(self.name(number)))?;
                count_objects(&outcome, rule, orbits, count)?;
                *given_up +=
                    u64::from(matches!(outcome, Outcome::Exploded | Outcome::Unsettled(_)));
            }
            *done += 1;
            self.settings.monitor.advance(1);
        }
        Ok(())
    }
}
