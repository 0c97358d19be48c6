//! Decides when a run changes its method. It sees only figures, never cells or a clock.
//!
//! ```text
//! whole world  <-- half of a bounded world is busy --  tiles  -- a trial is due -->  HashLife
//!              --- most of the world is calm ------->         <- the trial failed --
//! ```
//!
//! `trials` decides when HashLife gets a trial. HashLife also takes over, for good, when the tiles
//! of an infinite world run out of memory.

use std::time::Duration;

use super::candidates::{Method, SHORTEST_LEAP};
use super::stepper::{Activity, Halt, Progress, Request};
use super::trials::Trials;
use crate::automata::world::Generation;

/// HashLife covers a run in at least `2^LEAP_BITS` leaps, so that there is progress to show.
const LEAP_BITS: u32 = 3;

/// Tiles run at least this many generations before they hand over to the whole-world engine, and
/// neither hands over with fewer left to run. Otherwise the change would not pay for itself.
const SHORTEST_STAY: Generation = 256;

pub struct Policy {
    pub method: Method,
    /// None if HashLife and tiles cannot take turns.
    trials: Option<Trials>,
    /// The number of cells in the world. None if the whole-world engine cannot run it.
    area: Option<usize>,
    /// The generations that tiles must still run before the whole-world engine may take over.
    stay: Generation,
    /// The generations up to the end of the whole run.
    remaining: Generation,
}

impl Policy {
    pub fn new(
        method: Method,
        may_try_hashlife: bool,
        area: Option<usize>,
        total: Generation,
    ) -> Self {
        let trials = may_try_hashlife.then(Trials::default);
        Self { method, trials, area, stay: SHORTEST_STAY, remaining: total }
    }

    /// What to ask of the stepper, with `left` generations of a `stretch` to go.
    pub fn request(&self, left: Generation, stretch: Generation) -> Request {
        let longest = match self.method {
            Method::HashLife => stretch.min(self.remaining.max(stretch) >> LEAP_BITS),
            _ => 0,
        };
        let time_limit = self.trials.as_ref().and_then(Trials::time_limit);
        Request { left, longest: longest.max(SHORTEST_LEAP), time_limit }
    }

    /// Records what the stepper has done, and returns the method to change to, if any.
    pub fn review(
        &mut self,
        progress: Progress,
        took: Duration,
        stretch: Generation,
    ) -> Option<Method> {
        let Progress { done, halt, activity } = progress;
        self.remaining = self.remaining.saturating_sub(done);
        let is_long_run = self.remaining >= SHORTEST_STAY;
        match (self.method, activity) {
            // The tiles are full, so HashLife takes over for good.
            (Method::Tiles, _) if halt == Some(Halt::OutOfMemory) => {
                self.trials.take().map(|_| Method::HashLife)
            }
            (Method::Tiles, Activity::Cells(busy)) if stretch >= SHORTEST_LEAP => {
                self.stay = self.stay.saturating_sub(done);
                if self.stay == 0 && is_long_run && self.area.is_some_and(|area| busy >= area / 2) {
                    return Some(Method::WholeWorld);
                }
                let is_worth_trying =
                    self.trials.as_mut()?.calls_for_trial(done, took, self.remaining);
                is_worth_trying.then_some(Method::HashLife)
            }
            (Method::WholeWorld, Activity::Calm) => {
                self.area.filter(|_| is_long_run).map(|_| Method::Tiles)
            }
            (Method::HashLife, _) => {
                self.trials.as_mut()?.charge(done, took);
                halt.map(|_| Method::Tiles)
            }
            _ => None,
        }
    }

    /// Records a change of method, and how long that took.
    pub fn changed(&mut self, method: Method, took: Duration) {
        match (&mut self.trials, method) {
            (Some(trials), Method::HashLife) => trials.charge(0, took),
            (Some(trials), _) => trials.end_trial(),
            (None, _) => {}
        }
        (self.method, self.stay) = (method, SHORTEST_STAY);
    }

    /// Called when there was no memory for a change of method. No other change is tried afterwards.
    pub fn give_up_changing(&mut self) {
        (self.trials, self.area) = (None, None);
    }

    #[cfg(test)]
    pub fn may_try_hashlife(&self) -> bool {
        self.trials.is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MILLISECOND: Duration = Duration::from_millis(1);
    const LONG: Generation = 1 << 20;

    fn busy(cells: usize) -> Progress {
        Progress { activity: Activity::Cells(cells), ..Progress::of(16) }
    }

    fn halted(halt: Halt) -> Progress {
        Progress { halt: Some(halt), ..Progress::of(0) }
    }

    /// How many reviews of `progress` pass before a change, and to what.
    fn first_change(
        policy: &mut Policy,
        progress: Progress,
        stretch: Generation,
    ) -> Option<(usize, Method)> {
        (1..=100).find_map(|count| Some((count, policy.review(progress, MILLISECOND, stretch)?)))
    }

    #[test]
    fn a_busy_bounded_world_is_stepped_whole_until_it_is_calm() {
        let bounded = |total| Policy::new(Method::Tiles, false, Some(1000), total);
        assert_eq!(first_change(&mut bounded(LONG), busy(499), LONG), None);
        assert_eq!(first_change(&mut bounded(LONG), busy(500), 15), None);
        assert_eq!(first_change(&mut bounded(511), busy(500), LONG), None);
        let mut policy = bounded(LONG);
        assert_eq!(first_change(&mut policy, busy(500), 16), Some((16, Method::WholeWorld)));
        policy.changed(Method::WholeWorld, MILLISECOND);
        assert_eq!(first_change(&mut policy, Progress::of(16), LONG), None);
        let calm = Progress { activity: Activity::Calm, ..Progress::of(16) };
        assert_eq!(first_change(&mut policy, calm, LONG), Some((1, Method::Tiles)));
        policy.changed(Method::Tiles, MILLISECOND);
        assert_eq!(first_change(&mut policy, busy(500), LONG), Some((16, Method::WholeWorld)));
        policy.give_up_changing();
        assert_eq!(first_change(&mut policy, busy(500), LONG), None);
    }

    #[test]
    fn hashlife_stays_for_as_long_as_it_is_ahead() {
        let mut policy = Policy::new(Method::Tiles, true, None, LONG + 16);
        let limit =
            |policy: &Policy| policy.request(LONG, LONG).time_limit.map(|limit| limit.as_millis());
        assert_eq!((limit(&policy), policy.request(LONG, LONG).longest), (None, 16));
        assert_eq!(first_change(&mut policy, busy(1), LONG), Some((1, Method::HashLife)));
        // Tiles would take 65,536 ms. A sixteenth of that may be lost, and the change costs 96.
        policy.changed(Method::HashLife, 96 * MILLISECOND);
        assert_eq!((limit(&policy), policy.request(LONG, LONG).longest), (Some(4000), LONG / 8));
        // 16,000 generations have saved 1,000 ms.
        assert_eq!(policy.review(Progress::of(16_000), 300 * MILLISECOND, LONG), None);
        assert_eq!(limit(&policy), Some(4700));
        assert_eq!(
            first_change(&mut policy, halted(Halt::Deadline), LONG),
            Some((1, Method::Tiles))
        );
        policy.changed(Method::Tiles, MILLISECOND);
        assert_eq!((first_change(&mut policy, busy(1), LONG), limit(&policy)), (None, None));
    }

    #[test]
    fn full_tiles_give_way_to_hashlife_for_good() {
        let mut policy = Policy::new(Method::Tiles, true, None, LONG);
        assert_eq!(
            first_change(&mut policy, halted(Halt::OutOfMemory), 1),
            Some((1, Method::HashLife))
        );
        policy.changed(Method::HashLife, MILLISECOND);
        assert_eq!(first_change(&mut policy, halted(Halt::OutOfMemory), 1), None);
    }
}
