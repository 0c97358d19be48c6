//! The 9x9 solver, which works on a different board in each lane of a vector.
//!
//! A solver that puts one board into a vector spends its time moving digits between lanes, and on
//! branches that cannot be predicted. Here a vector holds the same triad of 32 boards (16 with
//! AVX2, else 8), so deduction is plain logic without a shuffle or a branch. [`triads`] has the
//! rules.
//!
//! Each lane runs a depth-first search of its own. All lanes deduce in step, and then those that
//! need it are seen to one by one:
//!
//! | the lane has | so it |
//! | --- | --- |
//! | changed | deduces on |
//! | come to rest | saves its board as a *fork*, and tries a digit in a cell that [`guess`] picks |
//! | a contradiction or a solution | goes back to its latest fork, and tries the next digit |
//! | no fork to go back to | takes the next puzzle |
//!
//! When the puzzles run out, an idle lane takes the oldest fork of a busy one, so that the last
//! puzzle of a batch, or a lone one, is searched by all. Each lane knows which others search
//! *later* parts of its puzzle, and a solution counts as the first only once all earlier parts are
//! done. So the answer is that of one search in order, whatever the number of lanes.

mod boards;
mod guess;
mod triads;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use self::boards::Boards;
use self::guess::{CellAddress, Choices};
use self::triads::Boxes;
use super::{Deadline, Failure, Found, TimeLimit};
use crate::bits::ones;
use crate::sudoku::Board;

/// The number of revisions between two looks at the lanes. The effects of a guess take about three
/// revisions to settle. To look only after every second one wastes a few revisions, but saves more
/// time in picking cells.
const ROUNDS_PER_STEP: usize = 2;
const STEPS_PER_LOOK_AT_THE_CLOCK: u32 = 256;

/// Counts the solutions of each puzzle up to `limit`. Clashing givens have none.
pub fn search_all(
    level: Level,
    puzzles: &[&Board],
    limit: u64,
    time_limit: TimeLimit,
) -> Vec<Result<Found, Failure>> {
    dispatch!(level, simd => Search::new(simd, limit).run(puzzles, time_limit))
}

/// A board as it was before a guess, with the guessed cell and the digits that are still to be
/// tried there.
#[derive(Default)]
struct Fork {
    boxes: Boxes<u16>,
    address: CellAddress,
    untried: u16,
}

#[derive(Default)]
struct Lane {
    puzzle: usize,
    deadline: Deadline,
    /// The stack of the depth-first search, with the oldest fork first.
    forks: Vec<Fork>,
    /// The lanes that search later parts of the same puzzle.
    later: u64,
}

/// The search in all lanes. A `u64` here is a set of lanes, with a bit for each.
struct Search<S: Simd> {
    simd: S,
    limit: u64,
    boards: Boards<S>,
    lanes: Vec<Lane>,
    busy: u64,
    /// The lanes whose part comes before any solution that has been found.
    may_find_first: u64,
    /// One for each puzzle that has been started.
    results: Vec<Result<Found, Failure>>,
}

impl<S: Simd> Search<S> {
    const ALL_LANES: u64 = (1 << S::u16s::LEN) - 1;

    #[inline(always)]
    fn new(simd: S, limit: u64) -> Self {
        let lanes = (0..S::u16s::LEN).map(|_| Lane::default()).collect();
        let boards = Boards::new(simd);
        Self { simd, limit, boards, lanes, busy: 0, may_find_first: 0, results: Vec::new() }
    }

    #[inline(always)]
    fn run(mut self, puzzles: &[&Board], time_limit: TimeLimit) -> Vec<Result<Found, Failure>> {
        self.results.reserve(puzzles.len());
        let (mut waiting, mut steps) = (puzzles.iter(), 0u32);
        loop {
            for (lane, puzzle) in ones(self.idle()).zip(&mut waiting) {
                self.start(lane, puzzle, Deadline::under(time_limit));
            }
            if self.busy == 0 {
                return self.results;
            }
            self.share_forks();
            self.step();
            steps = steps.wrapping_add(1);
            if steps.is_multiple_of(STEPS_PER_LOOK_AT_THE_CLOCK) {
                self.drop_overdue();
            }
        }
    }

    fn idle(&self) -> u64 {
        Self::ALL_LANES & !self.busy
    }

    #[inline(always)]
    fn start(&mut self, lane: usize, puzzle: &Board, deadline: Deadline) {
        self.boards.load(lane, puzzle);
        (self.lanes[lane].puzzle, self.lanes[lane].deadline) = (self.results.len(), deadline);
        self.results.push(Ok(Found::up_to(self.limit)));
        self.busy |= 1 << lane;
        self.may_find_first |= 1 << lane;
    }

    #[inline(always)]
    fn step(&mut self) {
        let (mut broken, mut changed) = (0, 0);
        for _ in 0..ROUNDS_PER_STEP {
            let findings = triads::revise_all(self.simd, &mut self.boards.0);
            broken |= findings.contradiction.simd_ne(0).to_bitmask();
            changed = findings.change.simd_ne(0).to_bitmask();
        }
        let (at_rest, mut solved) = (self.busy & !broken & !changed, 0);
        if at_rest != 0 {
            let choices = Choices::new(self.simd, &self.boards.0);
            solved = at_rest & choices.full_lanes();
            for lane in ones(at_rest & !solved) {
                self.guess(lane, choices.address(lane));
            }
        }
        for lane in ones(solved) {
            self.record(lane);
        }
        for lane in ones((broken | solved) & self.busy) {
            self.backtrack(lane);
        }
    }

    #[inline(always)]
    fn guess(&mut self, lane: usize, address: CellAddress) {
        let fork = self.lanes[lane].forks.push_mut(Fork::default());
        self.boards.save(lane, &mut fork.boxes);
        (fork.address, fork.untried) = (address, self.boards.digits(lane, address));
        self.boards.fill(lane, address, take_lowest(&mut fork.untried));
    }

    /// Tries the next digit of the latest fork. A lane without a fork becomes idle.
    #[inline(always)]
    fn backtrack(&mut self, lane: usize) {
        let forks = &mut self.lanes[lane].forks;
        let Some(fork) = forks.last_mut() else { return self.busy &= !(1 << lane) };
        self.boards.restore(lane, &fork.boxes);
        self.boards.fill(lane, fork.address, take_lowest(&mut fork.untried));
        if fork.untried == 0 {
            forks.pop();
        }
    }

    /// Counts the solution in `lane`.
    #[inline(always)]
    fn record(&mut self, lane: usize) {
        let Lane { puzzle, later, .. } = self.lanes[lane];
        let Ok(found) = &mut self.results[puzzle] else { return };
        found.count = self.limit.min(found.count + 1);
        if self.may_find_first >> lane & 1 != 0 {
            found.first = Some(self.boards.solution(lane));
            self.may_find_first &= !(1 << lane | later);
        }
        if found.is_enough() {
            self.stop(puzzle, !self.may_find_first);
        }
    }

    /// Gives each idle lane the oldest fork of a busy lane, until either kind runs out.
    #[inline(always)]
    fn share_forks(&mut self) {
        let mut idle = ones(self.idle());
        for owner in ones(if self.idle() == 0 { 0 } else { self.busy }) {
            if self.lanes[owner].forks.is_empty() {
                continue;
            }
            let Some(helper) = idle.next() else { return };
            // The helper's part lies just after the owner's.
            let (owner_bit, helper_bit) = (1 << owner, 1 << helper);
            for (index, lane) in self.lanes.iter_mut().enumerate() {
                let is_earlier = index == owner || lane.later & owner_bit != 0;
                lane.later = lane.later & !helper_bit | u64::from(is_earlier) << helper;
            }
            let Lane { puzzle, deadline, later, .. } = self.lanes[owner];
            let fork = self.lanes[owner].forks.remove(0);
            let lane = &mut self.lanes[helper];
            (lane.puzzle, lane.deadline, lane.later) = (puzzle, deadline, later & !helper_bit);
            lane.forks.push(fork);
            self.backtrack(helper);
            self.busy |= helper_bit;
            self.may_find_first &= !helper_bit;
            self.may_find_first |= (self.may_find_first >> owner & 1) << helper;
        }
    }

    fn drop_overdue(&mut self) {
        for lane in ones(self.busy) {
            let Lane { puzzle, deadline, .. } = self.lanes[lane];
            if let Err(failure) = deadline.check() {
                self.results[puzzle] = Err(failure);
                self.stop(puzzle, Self::ALL_LANES);
            }
        }
    }

    /// Ends the search for `puzzle` in each of `lanes` that works on it.
    fn stop(&mut self, puzzle: usize, lanes: u64) {
        for lane in ones(lanes & self.busy) {
            if self.lanes[lane].puzzle == puzzle {
                self.lanes[lane].forks.clear();
                self.busy &= !(1 << lane);
            }
        }
    }
}

/// Removes the lowest digit from a set, and returns it as a set of one.
#[inline(always)]
fn take_lowest(digits: &mut u16) -> u16 {
    let lowest = *digits & digits.wrapping_neg();
    *digits ^= lowest;
    lowest
}
