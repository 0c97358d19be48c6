//! Backtracking with naked and hidden singles, for any size. It is quick up to 16x16, and says so
//! when a puzzle is too much for it.

use std::borrow::Cow;

use smallvec::{SmallVec, smallvec};

use super::{Deadline, Failure, Found};
use crate::random::Random;
use crate::sudoku::digits::{Digit, Digits};
use crate::sudoku::size::Cell;
use crate::sudoku::{Board, Layout};

/// After this many guesses without a new solution, clause learning is the better bet.
const PATIENCE: u32 = 3000;

/// A generator asks thousands of times, and loses little by a "don't know".
const GENERATOR_PATIENCE: u32 = 100;

/// Filled cells whose digit has yet to be taken from their peers.
type Pending = SmallVec<[Cell; 32]>;

/// What each cell may be. A cell with one digit is filled.
#[derive(Clone)]
pub struct Options<'a> {
    /// The board that these started from.
    pub puzzle: &'a Board,
    /// Its houses, and any that they imply.
    pub layout: &'a Layout,
    pub cells: Vec<Digits>,
}

impl<'a> Options<'a> {
    /// All that singles show. None if they lead to a contradiction.
    pub fn new(board: &'a Board) -> Option<Self> {
        let tighter = board.layout.tighter();
        let mut options = Self {
            puzzle: board,
            layout: tighter.unwrap_or(&board.layout),
            cells: board.candidates(),
        };
        let mut singles: Pending =
            (0..options.cells.len()).filter(|&cell| options.cells[cell].len() == 1).collect();
        for (cell, digit) in board.filled() {
            options.cells[cell] = Digits::only(digit);
            singles.extend(tighter.map(|_| cell));
        }
        if options.cells.iter().any(|digits| digits.is_empty()) {
            return None;
        }
        options.propagate(singles).map(|()| options)
    }

    /// Draws the consequences of the cells in `filled`.
    fn propagate(&mut self, mut filled: Pending) -> Option<()> {
        let layout = self.layout;
        loop {
            while let Some(cell) = filled.pop() {
                let cells = &mut self.cells[..];
                let digit = cells[cell];
                for &house in layout.houses_of(cell) {
                    for &peer in layout.cells(house) {
                        if peer != cell && !(cells[peer] & digit).is_empty() {
                            let rest = Some(cells[peer] - digit).filter(|rest| !rest.is_empty())?;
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
                return Some(());
            }
        }
    }

    fn fill_hidden_singles(&mut self, house: &[Cell], filled: &mut Pending) -> Option<()> {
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
                self.cells[cell] = Digits::only((self.cells[cell] & hidden).single()?);
                filled.push(cell);
            }
        }
        (once == self.puzzle.size().all_digits()).then_some(())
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
    /// The guesses that may pass between two solutions, and how many have.
    patience: u32,
    fruitless: u32,
    /// Shuffles the order in which digits are tried.
    random: Option<&'a mut Random>,
}

impl Search<'_> {
    /// None if patience ran out.
    fn run(mut self, board: &Board) -> Result<Option<Found>, Failure> {
        if let Some(options) = Options::new(board) {
            self.explore(&options)?;
        }
        Ok((self.fruitless <= self.patience).then_some(self.found))
    }

    fn explore(&mut self, options: &Options) -> Result<(), Failure> {
        let open = options.cells.iter().enumerate().filter(|(_, digits)| digits.single().is_none());
        let Some((cell, digits)) = open.min_by_key(|(_, digits)| digits.len()) else {
            self.found.add(|| options.board());
            self.fruitless = 0;
            return Ok(());
        };
        self.deadline.check()?;
        self.fruitless += 1;
        let mut digits: SmallVec<[Digit; 16]> = digits.iter().collect();
        if let Some(random) = &mut self.random {
            random.shuffle(&mut digits);
        }
        for digit in digits {
            if self.found.is_enough() || self.fruitless > self.patience {
                break;
            }
            let mut guess = options.clone();
            guess.cells[cell] = Digits::only(digit);
            if guess.propagate(smallvec![cell]).is_some() {
                self.explore(&guess)?;
            }
        }
        Ok(())
    }
}

/// The givens must not clash. None if the puzzle is too hard for this solver.
pub fn search(board: &Board, limit: u64, deadline: Deadline) -> Result<Option<Found>, Failure> {
    Search { found: Found::up_to(limit), deadline, patience: PATIENCE, fruitless: 0, random: None }
        .run(board)
}

/// Whether a board that has a solution can quickly be shown to have no other.
pub fn is_surely_unique(board: &Board) -> bool {
    let (found, deadline) = (Found::up_to(2), Deadline::default());
    let search =
        Search { found, deadline, patience: GENERATOR_PATIENCE, fruitless: 0, random: None };
    matches!(search.run(board), Ok(Some(Found { count: 1, .. })))
}

/// A full board of up to 25x25. None if there is none, or if so many attempts find none.
pub fn random_solution(
    layout: Cow<'static, Layout>,
    random: &mut Random,
    attempts: usize,
) -> Option<Board> {
    // An early mistake is cheaper to leave behind than to find.
    let (patience, empty) = (4 * layout.size.cell_count() as u32, Board::empty(layout));
    let attempt = |_| {
        let (found, deadline) = (Found::up_to(1), Deadline::default());
        let search = Search { found, deadline, patience, fruitless: 0, random: Some(random) };
        search.run(&empty).ok()?
    };
    (0..attempts).find_map(attempt)?.first
}
