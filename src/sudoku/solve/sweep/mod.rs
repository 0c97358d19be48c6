//! Solves a board with any constraints, up to 16x16, by searching 32 branches at once.
//!
//! A solver for variants usually keeps a queue of the constraints whose cells have changed, and
//! spends its time on mispredicted branches. This one has no queue. Each lane of a vector holds
//! another node of the search, and a *sweep* applies every rule to all lanes without a branch.
//!
//! ```text
//! put the puzzle on a stack
//! until the stack and the lanes are empty:
//!     fill the idle lanes from the stack
//!     sweep
//!     for each lane:
//!         if a rule has failed: blame it, and leave the lane idle
//!         else if nothing has changed:
//!             if every cell has one digit: count a solution, and leave the lane idle
//!             else guess a digit in the lane, and put the board without that digit on the stack
//! ```
//!
//! The first guesses are made before anything is known of the puzzle, and they matter most. So the
//! search starts again a few times, with ever more patience, and keeps only its [`Weights`].
//!
//! There are 32 lanes on every processor, so the solutions come in the same order on all.

mod compile;
mod kernels;
mod program;
mod weights;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask16x32};

use self::compile::bits;
use self::kernels::{Boards, Vector};
pub use self::program::Program;
use self::weights::{Place, Weights};
use super::{Deadline, Failure, Found, Listener};
use crate::bits::ones;
use crate::random::Random;
use crate::sudoku::Board;
use crate::sudoku::digits::{Digit, Digits};
use crate::sudoku::size::Cell;

const LANES: usize = 32;
const ALL_LANES: u64 = (1 << LANES) - 1;

/// The sweeps before the first restart, and the factor by which each further run is longer.
const FIRST_RUN: u64 = 50;
const GROWTH: u64 = 6;

/// The sweeps between two looks at the weights and at the clock.
const SWEEPS_PER_LOOK: u64 = 16;

/// In a vector of choices, a cell is its number, and a place is this plus its number among the
/// cheapest.
const FIRST_PLACE: u16 = 256;

pub struct Search<'a> {
    pub level: Level,
    pub program: &'a Program<'a>,
    pub deadline: Deadline,
    /// The search gives up after this many sweeps.
    pub most_sweeps: u64,
    /// Picks the digit of each guess. Without it, that is the lowest.
    pub random: Option<&'a mut Random>,
    pub listener: Option<Listener<'a>>,
}

impl Search<'_> {
    /// Counts solutions up to `limit`. Returns `None` if the search gave up.
    pub fn run(self, puzzle: &Board, limit: u64) -> Result<Option<Found>, Failure> {
        dispatch!(self.level, simd => Lanes::new(simd, self).run(puzzle, limit))
    }
}

struct Lanes<'a, S: Simd> {
    simd: S,
    search: Search<'a>,
    boards: Boards<S>,
    weights: Weights,
    /// The cells before the last sweep.
    before: Vec<Vector<S>>,
    /// The cells of each board that waits for a lane, and then the digit of its last guess.
    stack: Vec<u16>,
    /// The index of the digit of each lane's last guess.
    guessed: [u16; LANES],
}

impl<'a, S: Simd> Lanes<'a, S> {
    #[inline(always)]
    fn new(simd: S, search: Search<'a>) -> Self {
        let program = search.program;
        Self {
            simd,
            search,
            boards: Boards::new(simd, program),
            weights: Weights::new(program),
            before: vec![Vector::splat(simd, 0); program.cell_count()],
            stack: Vec::new(),
            guessed: [0; LANES],
        }
    }

    #[inline(always)]
    fn run(mut self, puzzle: &Board, limit: u64) -> Result<Option<Found>, Failure> {
        let (program, mut found) = (self.search.program, Found::up_to(limit));
        let (mut next_start, mut run_length) = (0, FIRST_RUN);
        for sweeps in 0..self.search.most_sweeps {
            // A search that is counting many solutions gains nothing from a new start, and a
            // listener must not hear of one twice.
            if sweeps == next_start
                && found.count < if self.search.listener.is_some() { 1 } else { 2 }
            {
                self.start(puzzle);
                found = Found::up_to(limit);
                (next_start, run_length) = (sweeps + run_length, run_length * GROWTH);
            }
            if sweeps % SWEEPS_PER_LOOK == 0 {
                self.search.deadline.check()?;
                self.weights.set_costs(program);
            }
            self.fill_idle_lanes();
            if self.boards.alive == 0 {
                return Ok(Some(found));
            }
            let settled = self.sweep();
            let (choices, full) = self.choose(settled);
            for lane in ones(settled & full) {
                found.add(|| self.solution(lane, puzzle));
                self.boards.alive ^= 1 << lane;
                let solution = self.search.listener.is_some().then(|| self.solution(lane, puzzle));
                let listener = self.search.listener.as_mut().zip(solution);
                if listener.is_some_and(|(listener, solution)| listener(&solution).is_break())
                    || found.is_enough()
                {
                    return Ok(Some(found));
                }
            }
            for lane in ones(settled & !full) {
                self.guess(lane, choices[lane]);
            }
        }
        Ok(None)
    }

    fn start(&mut self, puzzle: &Board) {
        let digits = |(cell, &allowed): (Cell, &u16)| {
            allowed & bits(puzzle.cells[cell].map_or(puzzle.not_struck_out(cell), Digits::only))
        };
        self.stack =
            self.search.program.allowed.iter().enumerate().map(digits).chain([0]).collect();
        self.boards.alive = 0;
    }

    #[inline(always)]
    fn fill_idle_lanes(&mut self) {
        let (count, busy) = (self.before.len(), self.boards.alive);
        for lane in ones(ALL_LANES & !busy) {
            let Some(guessed) = self.stack.pop() else { break };
            let start = self.stack.len() - count;
            for (cell, digits) in self.boards.cells.iter_mut().zip(self.stack.drain(start..)) {
                cell[lane] = digits;
            }
            self.guessed[lane] = guessed;
            self.boards.alive |= 1 << lane;
        }
        let goes_on = mask16x32::from_bitmask(self.simd, busy);
        for forced in &mut self.boards.forced {
            *forced = goes_on.select(*forced, Vector::splat(self.simd, 0));
        }
    }

    /// Sweeps, and learns from the conflicts. Returns the live lanes in which nothing has changed.
    #[inline(always)]
    fn sweep(&mut self) -> u64 {
        let (program, busy) = (self.search.program, self.boards.alive);
        self.before.copy_from_slice(&self.boards.cells[..program.cell_count()]);
        self.boards.sweep(program);
        for conflict in self.boards.conflicts.drain(..) {
            self.weights.learn(program, conflict);
        }
        let (mut changes, mut least) = (Vector::splat(self.simd, 0), Vector::splat(self.simd, 1));
        for (&before, &after) in self.before.iter().zip(self.boards.cells.iter()) {
            changes |= before ^ after;
            least = least.min(after);
        }
        self.boards.alive &= !least.simd_eq(0).to_bitmask();
        for lane in ones(busy & !self.boards.alive) {
            self.weights.learn_failed_guess(self.guessed[lane].into());
        }
        self.boards.alive & changes.simd_eq(0).to_bitmask()
    }

    /// The cheapest choice in each of the `settled` lanes, and the lanes that have none left.
    #[inline(always)]
    fn choose(&self, settled: u64) -> (Vector<S>, u64) {
        let (cells, none) = (&self.boards.cells, Vector::splat(self.simd, u16::MAX));
        let mut best = Cheapest { cost: none, choice: none };
        for (cell, (digits, &cost)) in (0..).zip(cells.iter().zip(&self.weights.cell_costs)) {
            best.offer(cell, digits.count_ones(), cost);
        }
        let full = best.cost.simd_eq(none).to_bitmask();
        let places = (FIRST_PLACE..).zip(&self.weights.cheapest_places);
        for (number, &Place { cost, house, digit }) in places {
            // A choice has at least two options, so the later places are all too dear.
            if best.cost.simd_gt(2 * cost).to_bitmask() & settled & !full == 0 {
                break;
            }
            let mut options = Vector::splat(self.simd, 0);
            for &cell in &self.search.program.groups[house].cells {
                options += (cells[usize::from(cell)] >> digit as u32) & 1;
            }
            best.offer(number, options, cost);
        }
        (best.choice, full)
    }

    /// Takes one option of a choice in `lane`, and leaves the others on the stack.
    #[inline(always)]
    fn guess(&mut self, lane: usize, choice: u16) {
        let cells = &mut self.boards.cells;
        let (cell, digit) = match choice.checked_sub(FIRST_PLACE) {
            Some(number) => {
                let Place { house, digit, .. } = self.weights.cheapest_places[usize::from(number)];
                let house =
                    self.search.program.groups[house].cells.iter().copied().map(usize::from);
                let places = house.filter(|&cell| cells[cell][lane] >> digit & 1 == 1);
                (places.min_by_key(|&cell| self.weights.cell_costs[cell]), Some(digit))
            }
            None => {
                let digits = cells[usize::from(choice)][lane];
                let random = self.search.random.as_mut();
                let skipped = random.map_or(0, |random| random.below(digits.count_ones().into()));
                (Some(choice.into()), ones(digits.into()).nth(skipped as usize))
            }
        };
        let (cell, digit) = cell.zip(digit).expect("a choice has options");
        cells[cell][lane] ^= 1 << digit;
        self.stack.extend(cells[..self.before.len()].iter().map(|digits| digits[lane]));
        self.stack.push(digit as u16);
        (cells[cell][lane], self.guessed[lane]) = (1 << digit, digit as u16);
    }

    fn solution(&self, lane: usize, puzzle: &Board) -> Board {
        let digit = |digits: &Vector<S>| Some(Digit::from_index(digits[lane].ilog2() as usize));
        let cells = self.boards.cells[..puzzle.cells.len()].iter().map(digit);
        Board::new(puzzle.layout.clone(), cells.collect())
    }
}

/// The cheapest choice so far in each lane.
struct Cheapest<S: Simd> {
    cost: Vector<S>,
    choice: Vector<S>,
}

impl<S: Simd> Cheapest<S> {
    /// With only one option there is nothing to choose.
    #[inline(always)]
    fn offer(&mut self, choice: u16, options: Vector<S>, cost_of_each: u16) {
        let cost = options.simd_eq(1).select(self.cost, self.cost.min(options * cost_of_each));
        self.choice = cost.simd_eq(self.cost).select(self.choice, Vector::splat(cost.simd, choice));
        self.cost = cost;
    }
}
