//! Backtracking with naked and hidden singles, for any layout. It is quick up to 16x16, and gives
//! up when a puzzle is too hard for it.
//!
//! ```text
//! explore(candidates):
//!     if every cell has one candidate: count a solution
//!     else pick a cell with the fewest candidates, and for each of its digits:
//!         copy the candidates, and fill the cell with the digit
//!         until nothing changes:
//!             remove the digit of each newly filled cell from its peers
//!             fill each cell that is a digit's only place in a house
//!         unless a cell or a house has run out of candidates: explore(the copy)
//! ```
//!
//! With the digits tried in random order, the same search makes the full boards that `generate`
//! starts from.

use std::borrow::Cow;

use smallvec::{SmallVec, smallvec};

use super::{Deadline, Failure, Found};
use crate::random::Random;
use crate::sudoku::digits::{Digit, Digits};
use crate::sudoku::size::Cell;
use crate::sudoku::{Board, Layout};

/// After this many guesses without a new solution, clause learning is the better bet.
const MOST_GUESSES: u32 = 3000;

/// The generator asks thousands of times, and loses little if the answer is "don't know".
const MOST_GUESSES_FOR_GENERATOR: u32 = 100;

/// Filled cells whose digit has yet to be taken from their peers.
type Pending = SmallVec<[Cell; 32]>;

/// A cell has no digit left, or a digit has no place left in a house.
struct Contradiction;

/// The digits that each cell may hold. A cell with one digit is filled.
#[derive(Clone)]
pub struct Candidates<'a> {
    /// The board that the search started from.
    pub puzzle: &'a Board,
    /// The puzzle's layout, with any implied houses.
    pub layout: &'a Layout,
    pub cells: Vec<Digits>,
}

impl<'a> Candidates<'a> {
    /// The candidates that are left when all singles are filled. Returns `None` if that leads to a
    /// contradiction.
    pub fn new(board: &'a Board) -> Option<Self> {
        let implied = board.layout.with_implied_houses();
        let mut candidates = Self {
            puzzle: board,
            layout: implied.unwrap_or(&board.layout),
            cells: board.candidates(),
        };
        let mut singles: Pending =
            (0..candidates.cells.len()).filter(|&cell| candidates.cells[cell].len() == 1).collect();
        for (cell, digit) in board.filled() {
            candidates.cells[cell] = Digits::only(digit);
            singles.extend(implied.map(|_| cell));
        }
        if candidates.cells.iter().any(|digits| digits.is_empty()) {
            return None;
        }
        candidates.propagate(singles).is_ok().then_some(candidates)
    }

    /// Fills all the singles that follow from the cells in `filled`.
    fn propagate(&mut self, mut filled: Pending) -> Result<(), Contradiction> {
        let layout = self.layout;
        loop {
            while let Some(cell) = filled.pop() {
                let cells = &mut self.cells[..];
                let digit = cells[cell];
                for &house in layout.houses_of(cell) {
                    for &peer in layout.cells(house) {
                        if peer != cell && !(cells[peer] & digit).is_empty() {
                            let rest = Some(cells[peer] - digit)
                                .filter(|rest| !rest.is_empty())
                                .ok_or(Contradiction)?;
                            cells[peer] = rest;
                            filled.extend(rest.single().map(|_| peer));
                        }
                    }
                }
            }
            for house in layout.houses() {
                self.fill_hidden_singles(layout.cells(house), &mut filled)?;
            }
            if filled.is_empty() {
                return Ok(());
            }
        }
    }

    fn fill_hidden_singles(
        &mut self,
        house: &[Cell],
        filled: &mut Pending,
    ) -> Result<(), Contradiction> {
        let (mut once, mut twice, mut placed) = (Digits::NONE, Digits::NONE, Digits::NONE);
        for &cell in house {
            let digits = self.cells[cell];
            twice |= once & digits;
            once |= digits;
            placed |= if digits.single().is_some() { digits } else { Digits::NONE };
        }
        let hidden = once - twice - placed;
        for &cell in house.iter().take_while(|_| !hidden.is_empty()) {
            if !(self.cells[cell] & hidden).is_empty() {
                self.cells[cell] =
                    Digits::only((self.cells[cell] & hidden).single().ok_or(Contradiction)?);
                filled.push(cell);
            }
        }
        if once == self.puzzle.size().all_digits() { Ok(()) } else { Err(Contradiction) }
    }

    pub fn board(&self) -> Board {
        Board {
            layout: self.puzzle.layout.clone(),
            cells: self.cells.iter().map(|digits| digits.single()).collect(),
            struck: None,
        }
    }
}

struct Search<'a> {
    found: Found,
    deadline: Deadline,
    /// The search gives up after this many guesses without a new solution.
    most_guesses: u32,
    /// The number of guesses since the last solution.
    guesses: u32,
    /// Shuffles the order in which digits are tried.
    random: Option<&'a mut Random>,
}

impl Search<'_> {
    /// Returns `None` if the search gave up.
    fn run(mut self, board: &Board) -> Result<Option<Found>, Failure> {
        if let Some(candidates) = Candidates::new(board) {
            self.explore(&candidates)?;
        }
        Ok((self.guesses <= self.most_guesses).then_some(self.found))
    }

    fn explore(&mut self, candidates: &Candidates) -> Result<(), Failure> {
        let open =
            candidates.cells.iter().enumerate().filter(|(_, digits)| digits.single().is_none());
        let Some((cell, digits)) = open.min_by_key(|(_, digits)| digits.len()) else {
            self.found.add(|| candidates.board());
            self.guesses = 0;
            return Ok(());
        };
        self.deadline.check()?;
        self.guesses += 1;
        let mut digits: SmallVec<[Digit; 16]> = digits.iter().collect();
        if let Some(random) = &mut self.random {
            random.shuffle(&mut digits);
        }
        for digit in digits {
            if self.found.is_enough() || self.guesses > self.most_guesses {
                break;
            }
            let mut guess = candidates.clone();
            guess.cells[cell] = Digits::only(digit);
            if guess.propagate(smallvec![cell]).is_ok() {
                self.explore(&guess)?;
            }
        }
        Ok(())
    }
}

/// Counts solutions up to `limit`. The givens must not clash. Returns `None` if the puzzle is too
/// hard for this solver.
pub fn search(board: &Board, limit: u64, deadline: Deadline) -> Result<Option<Found>, Failure> {
    Search {
        found: Found::up_to(limit),
        deadline,
        most_guesses: MOST_GUESSES,
        guesses: 0,
        random: None,
    }
    .run(board)
}

/// Whether a board that has a solution can quickly be shown to have no other.
pub fn is_surely_unique(board: &Board) -> bool {
    let (found, deadline) = (Found::up_to(2), Deadline::default());
    let search = Search {
        found,
        deadline,
        most_guesses: MOST_GUESSES_FOR_GENERATOR,
        guesses: 0,
        random: None,
    };
    matches!(search.run(board), Ok(Some(Found { count: 1, .. })))
}

/// A random full board of up to 25x25. Returns `None` if there is none, or if `attempts` searches
/// find none.
pub fn random_solution(
    layout: Cow<'static, Layout>,
    random: &mut Random,
    attempts: usize,
) -> Option<Board> {
    // To start again is cheaper than to backtrack out of an early mistake, so each attempt is
    // short.
    let (most_guesses, empty) = (4 * layout.size.cell_count() as u32, Board::empty(layout));
    let attempt = |_| {
        let (found, deadline) = (Found::up_to(1), Deadline::default());
        let search = Search { found, deadline, most_guesses, guesses: 0, random: Some(random) };
        search.run(&empty).ok()?
    };
    (0..attempts).find_map(attempt)?.first
}
