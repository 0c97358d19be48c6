//! Makes puzzles that have exactly one solution.
//!
//! Start from a random full board, and empty its cells in random order, skipping those that would
//! let in a second solution. If the result is harder than asked, put cells back, the last removed
//! first. If it is then too easy, start again.

use super::explain::{Difficulty, grade};
use super::geometry::Cell;
use super::solve::{is_surely_unique, random_solution};
use super::{Board, Size};
use crate::random::Random;

/// Which cell is empty whenever another is.
#[derive(Clone, Copy, Debug)]
pub enum Symmetry {
    None,
    /// The one a half turn away.
    Rotate,
    /// The one at the other side of its row.
    Mirror,
}

impl Symmetry {
    fn partner(self, size: Size, cell: Cell) -> Cell {
        let column = cell % size.side();
        match self {
            Self::None => cell,
            Self::Rotate => size.cell_count() - 1 - cell,
            Self::Mirror => cell - column + (size.side() - 1 - column),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    size: Size,
    difficulty: Option<Difficulty>,
    symmetry: Symmetry,
}

impl Recipe {
    pub fn new(
        size: Size,
        difficulty: Option<Difficulty>,
        symmetry: Symmetry,
    ) -> Result<Self, &'static str> {
        if size > Size::SIXTEEN {
            Err("puzzles can be generated at the sizes 4, 9 and 16")
        } else if size == Size::FOUR && difficulty > Some(Difficulty::Easy) {
            Err("every 4x4 puzzle is easy; use a larger size")
        } else {
            Ok(Self { size, difficulty, symmetry })
        }
    }

    /// Puzzle number `index` of a seed, which does not depend on those before it.
    pub fn puzzle(self, seed: u64, index: u64) -> Board {
        let mut random = Random::with_stream(seed, index);
        loop {
            if let Some(puzzle) = self.attempt(&mut random) {
                return puzzle;
            }
        }
    }

    fn attempt(self, random: &mut Random) -> Option<Board> {
        let solution = random_solution(self.size, random);
        let pairs =
            (0..self.size.cell_count()).map(|cell| [cell, self.symmetry.partner(self.size, cell)]);
        let mut holes: Vec<_> = pairs.filter(|[cell, partner]| cell <= partner).collect();
        random.shuffle(&mut holes);

        let mut puzzle = solution.clone();
        let put_back = |puzzle: &mut Board, hole: [Cell; 2]| {
            hole.into_iter().for_each(|cell| puzzle.cells[cell] = solution.cells[cell])
        };
        holes.retain(|&hole| {
            hole.into_iter().for_each(|cell| puzzle.cells[cell] = None);
            let is_unique = is_surely_unique(&puzzle);
            if !is_unique {
                put_back(&mut puzzle, hole);
            }
            is_unique
        });

        let Some(wanted) = self.difficulty else { return Some(puzzle) };
        loop {
            match grade(&puzzle).cmp(&wanted) {
                std::cmp::Ordering::Greater => put_back(&mut puzzle, holes.pop()?),
                std::cmp::Ordering::Equal => return Some(puzzle),
                std::cmp::Ordering::Less => return None,
            }
        }
    }
}
