//! Decides from measured times when a run is better off with HashLife.
//!
//! What the dense engine will cost is known from its last steps. What HashLife will cost is not: it
//! may be a million times less, or a hundred times more. So HashLife gets *trials*.
//!
//! A trial starts with a credit of time, which is a small share of what the dense engine would
//! take. Running uses the credit up, and each completed generation adds the time that the dense
//! engine would have needed for it. So HashLife stays for as long as it is ahead, and the trial
//! fails when the credit is gone.
//!
//! After a failed trial, the next one waits until it can be given twice the credit. The time lost
//! on all trials together stays within the share.

use std::time::Duration;

use crate::automata::world::Generation;

/// The shares of the dense engine's expected and past time that trials may lose.
const SHARE_OF_FUTURE: f64 = 1.0 / 16.0;
const SHARE_OF_PAST: f64 = 1.0 / 4.0;

/// A trial must outlast the change of engine, which costs about this many generations.
const CHANGE_COST: f64 = 200.0;
/// The expected time of the rest of the run must be this many times what a trial may lose.
const LEAST_RETURN: f64 = 4.0;
/// In seconds.
const SHORTEST_TRIAL: f64 = 0.002;

/// All times are in seconds.
#[derive(Default)]
pub struct Trials {
    /// The time that one generation takes on the dense engine.
    pace: f64,
    /// The time spent on the dense engine so far.
    dense_time: f64,
    /// The sum of the allowances of all failed trials.
    lost_time: f64,
    /// The credit with which the latest trial started.
    last_allowance: f64,
    /// The time that the running trial has left.
    credit: Option<f64>,
}

impl Trials {
    /// Records that the dense engine has run `steps` generations. If a trial is due, this starts it
    /// and returns true.
    pub fn calls_for_trial(
        &mut self,
        steps: Generation,
        took: Duration,
        remaining: Generation,
    ) -> bool {
        self.dense_time += took.as_secs_f64();
        // One slow measurement may only mean that the process had to wait.
        let pace = took.as_secs_f64() / steps as f64;
        self.pace = if self.pace == 0.0 { pace } else { pace.min(2.0 * self.pace) };
        let expected = self.pace * remaining as f64;
        let share = SHARE_OF_FUTURE * expected + SHARE_OF_PAST * self.dense_time;
        let allowance = (share - self.lost_time).min(expected / LEAST_RETURN);
        if allowance < (2.0 * self.last_allowance).max(SHORTEST_TRIAL + CHANGE_COST * self.pace) {
            return false;
        }
        (self.last_allowance, self.credit) = (allowance, Some(allowance));
        true
    }

    /// Records what the running trial has done, and how long that took.
    pub fn charge(&mut self, generations: Generation, took: Duration) {
        if let Some(credit) = &mut self.credit {
            *credit += self.pace * generations as f64 - took.as_secs_f64();
        }
    }

    /// After how long the running trial has failed. None if that is never.
    pub fn time_limit(&self) -> Option<Duration> {
        Duration::try_from_secs_f64(self.credit?.max(0.0)).ok()
    }

    pub fn end_trial(&mut self) {
        self.credit = None;
        self.lost_time += self.last_allowance;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The number of trials and their total time, if all fail and a generation takes a millisecond.
    fn lose_all(generations: Generation) -> (usize, f64) {
        let (mut trials, mut count) = (Trials::default(), 0);
        for remaining in (0..generations).rev() {
            if trials.calls_for_trial(1, Duration::from_millis(1), remaining) {
                trials.end_trial();
                count += 1;
            }
        }
        (count, trials.lost_time)
    }

    /// The time that a trial gets after some steps of `milliseconds`, if it is called for.
    fn allowance(
        trials: &mut Trials,
        steps: Generation,
        milliseconds: u64,
        remaining: Generation,
    ) -> Option<u64> {
        trials.calls_for_trial(steps, Duration::from_millis(milliseconds), remaining).then(|| {
            let limit = trials.time_limit().unwrap();
            trials.end_trial();
            (limit.as_secs_f64() * 1e3).round() as u64
        })
    }

    #[test]
    fn each_trial_gets_its_share_less_what_was_lost_and_twice_as_much_as_the_last() {
        let trials = &mut Trials::default();
        // At 1 ms a generation: a sixteenth of 16,000 ms, and a quarter of 400.
        assert_eq!(allowance(trials, 400, 400, 16_000), Some(1100));
        // 1,000 + 2,200 - 1,100 is less than twice that, and 1,000 + 2,400 - 1,100 is more.
        assert_eq!(allowance(trials, 8400, 8400, 16_000), None);
        assert_eq!(allowance(trials, 800, 800, 16_000), Some(2300));
    }

    #[test]
    fn one_slow_measurement_at_most_doubles_the_pace() {
        let trials = &mut Trials::default();
        assert_eq!(allowance(trials, 4, 4, 0), None);
        assert_eq!(allowance(trials, 1, 96, 16_000), Some(2000 + 25));
    }

    #[test]
    fn failed_trials_are_few_and_cheap() {
        assert_eq!(lose_all(100), (0, 0.0));
        let (trials, lost) = lose_all(100_000);
        assert!((1..=3).contains(&trials) && lost < 25.0, "{trials} trials lost {lost} s");
    }
}
