//! Makes puzzles that have exactly one solution.
//!
//! Start from a random full board, and empty its cells in random order, skipping those that would
//! let in a second solution. If the result is harder than asked, put cells back, the last removed
//! first. If it is then too easy, start again.
//!
//! The solver is quickest with many boards at a time, so a range of puzzles is made side by side.

use std::cmp::Ordering;
use std::ops::Range;

use super::logic::{Difficulty, grade};
use super::size::Cell;
use super::solve::{Solver, random_solution};
use super::{Board, Layout, Size};
use crate::random::Random;
use crate::text::Fault;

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
    ) -> Result<Self, Fault> {
        if size > Size::SIXTEEN {
            Err("puzzles can be generated at the sizes 4, 9 and 16".into())
        } else if size == Size::FOUR && difficulty > Some(Difficulty::Easy) {
            Err("every 4x4 puzzle is easy; use a larger size".into())
        } else {
            Ok(Self { size, difficulty, symmetry })
        }
    }

    /// The puzzles of a seed that have these numbers. None depends on the others.
    pub fn puzzles(self, solver: Solver, seed: u64, numbers: Range<u64>) -> Vec<Board> {
        let streams = numbers.map(|number| Random::with_stream(seed, number));
        let mut puzzles: Vec<(Random, Option<Board>)> = streams.map(|it| (it, None)).collect();
        loop {
            let mut missing: Vec<_> = puzzles.iter_mut().filter(|(_, it)| it.is_none()).collect();
            if missing.is_empty() {
                return puzzles.into_iter().filter_map(|(_, puzzle)| puzzle).collect();
            }
            let mut drafts: Vec<_> =
                missing.iter_mut().map(|(random, _)| self.draft(random)).collect();
            dig_holes(solver, &mut drafts);
            for ((_, puzzle), draft) in missing.into_iter().zip(drafts) {
                *puzzle = draft.eased_to(self.difficulty);
            }
        }
    }

    fn draft(self, random: &mut Random) -> Draft {
        let solution = random_solution(Layout::classic(self.size), random);
        let pairs =
            (0..self.size.cell_count()).map(|cell| [cell, self.symmetry.partner(self.size, cell)]);
        let mut plan: Vec<_> = pairs.filter(|[cell, partner]| cell <= partner).collect();
        random.shuffle(&mut plan);
        Draft { puzzle: solution.clone(), solution, plan, holes: Vec::new() }
    }
}

/// A cell and its partner.
type Hole = [Cell; 2];

struct Draft {
    solution: Board,
    puzzle: Board,
    /// The holes to try, in order. All drafts of a recipe have as many.
    plan: Vec<Hole>,
    holes: Vec<Hole>,
}

fn dig_holes(solver: Solver, drafts: &mut [Draft]) {
    for step in 0..drafts[0].plan.len() {
        drafts.iter_mut().for_each(|draft| draft.dig(draft.plan[step]));
        let puzzles: Vec<_> = drafts.iter().map(|draft| &draft.puzzle).collect();
        let verdicts = solver.are_surely_unique(&puzzles);
        for (draft, is_unique) in drafts.iter_mut().zip(verdicts) {
            if !is_unique {
                draft.refill_last();
            }
        }
    }
}

impl Draft {
    fn dig(&mut self, hole: Hole) {
        hole.into_iter().for_each(|cell| self.puzzle.cells[cell] = None);
        self.holes.push(hole);
    }

    fn refill_last(&mut self) {
        for cell in self.holes.pop().into_iter().flatten() {
            self.puzzle.cells[cell] = self.solution.cells[cell];
        }
    }

    /// None if the puzzle is, or becomes, easier than `wanted`.
    fn eased_to(mut self, wanted: Option<Difficulty>) -> Option<Board> {
        loop {
            match wanted.map_or(Ordering::Equal, |wanted| grade(&self.puzzle).cmp(&wanted)) {
                Ordering::Greater => self.refill_last(),
                Ordering::Equal => return Some(self.puzzle),
                Ordering::Less => return None,
            }
        }
    }
}
