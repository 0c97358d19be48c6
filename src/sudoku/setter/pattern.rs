//! Makes puzzles whose givens stand exactly in the cells of a [`Pattern`].
//!
//! To mask a random full board hardly ever leaves one solution. So the givens are changed a few at a
//! time, towards ever fewer solutions:
//!
//! ```text
//! mask a random full board
//! repeat:
//!     count the solutions of the puzzles that differ in one given, and of some that differ in two
//!     move to the one with the fewest that has some, and that has not been visited
//! ```
//!
//! A move may be for the worse, which gets the walk out of a dead end.

use foldhash::HashSet;

use crate::random::Random;
use crate::sudoku::digits::{Digit, Digits};
use crate::sudoku::size::Cell;
use crate::sudoku::solve::Solver;
use crate::sudoku::{Board, Boxes, Layout, Size};
use crate::text::{Fault, require};

/// Counting stops here. A walk among puzzles that all have more is blind, but it is quick.
const MOST_SOLUTIONS: u64 = 2000;

/// The puzzles in a move that differ in two givens.
const DOUBLE_CHANGES: usize = 64;

/// After this many moves, another full board is the better bet.
const MOST_MOVES: usize = 150;

/// The cells that are to be givens, in reading order.
#[derive(Clone, Debug)]
pub struct Pattern {
    pub size: Size,
    pub cells: Vec<Cell>,
}

impl Pattern {
    /// Fails if two lines of one band are empty on a classic board, since they could be swapped.
    pub fn check(&self, layout: &Layout) -> Result<(), Fault> {
        let (side, Boxes(width, height)) = (self.size.side(), layout.ruled());
        for (name, thickness, stride) in [("rows", height, side), ("columns", width, 1)] {
            let is_empty =
                |&line: &usize| self.cells.iter().all(|&cell| cell / stride % side != line);
            for &[first, second] in Vec::from_iter((0..side).filter(is_empty)).array_windows() {
                require!(
                    first / thickness != second / thickness,
                    "no puzzle has this pattern: {name} {} and {} are empty, and could be swapped",
                    first + 1,
                    second + 1
                );
            }
        }
        Ok(())
    }

    pub fn mask(&self, solution: &Board) -> Board {
        let mut puzzle = Board::empty(solution.layout.clone());
        self.cells.iter().for_each(|&cell| puzzle.cells[cell] = solution.cells[cell]);
        puzzle
    }

    /// The puzzles with one solution that a walk from `solution` comes to, each with that solution.
    pub fn walk<'a>(
        &'a self,
        solution: &Board,
        solver: Solver,
        random: &'a mut Random,
    ) -> impl Iterator<Item = (Board, Board)> + use<'a> {
        let (mut puzzle, mut count) = (self.mask(solution), MOST_SOLUTIONS);
        let mut visited = HashSet::default();
        let moves = (0..MOST_MOVES).map_while(move |_| {
            let mut others = self.near(&puzzle, random);
            others.retain(|other| !visited.contains(&other.cells));
            random.shuffle(&mut others);
            let found =
                solver.search_all(&Vec::from_iter(&others), MOST_SOLUTIONS.min(2 * count + 8));
            let solvable = others.into_iter().zip(found).filter_map(|(other, found)| {
                found.ok().and_then(|found| Some((found.count, other, found.first?)))
            });
            let first;
            (count, puzzle, first) = solvable.min_by_key(|&(count, ..)| count)?;
            visited.insert(puzzle.cells.clone());
            Some((count == 1).then(|| (puzzle.clone(), first)))
        });
        moves.flatten()
    }

    /// Every puzzle that differs in one given and has no repeat, and some that differ in two.
    fn near(&self, puzzle: &Board, random: &mut Random) -> Vec<Board> {
        let with = |board: &Board, cell: Cell, digit: Option<Digit>| {
            let mut changed = board.clone();
            changed.cells[cell] = digit;
            changed
        };
        let others = |board: &Board, cell: Cell| {
            let seen = board.layout.peers(cell).filter_map(|peer| board.cells[peer]);
            self.size.all_digits() - Digits::from_iter(seen.chain(puzzle.cells[cell]))
        };
        let singles = self.cells.iter().flat_map(|&cell| {
            others(puzzle, cell).iter().map(move |digit| with(puzzle, cell, Some(digit)))
        });
        let doubles = (0..DOUBLE_CHANGES).filter_map(|_| {
            let cells = [0; 2].map(|_| self.cells[random.below(self.cells.len() as u64) as usize]);
            cells.into_iter().try_fold(with(puzzle, cells[1], None), |board, cell| {
                let digits = Some(others(&board, cell)).filter(|digits| !digits.is_empty())?;
                Some(with(
                    &board,
                    cell,
                    digits.iter().nth(random.below(digits.len() as u64) as usize),
                ))
            })
        });
        singles.chain(doubles).chain([puzzle.clone()]).collect()
    }
}
