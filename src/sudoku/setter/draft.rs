//! Removes givens from a board for as long as its solution stays unique. Both `generate` and
//! `minimize` work this way.
//!
//! ```text
//! for each cell, in random order:
//!     empty the cell, and its partners under the symmetry
//!     if the board may now have a second solution: fill them again
//! ```
//!
//! The solver is quickest with many boards at a time, so many drafts take these steps side by side.

use crate::random::Random;
use crate::sudoku::size::Cell;
use crate::sudoku::solve::{Failure, Solver, Want};
use crate::sudoku::{Board, Size};

/// The symmetry of the empty cells. It gives each cell its partners, and they are emptied together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Symmetry {
    #[default]
    None,
    /// The partner is half a turn away.
    Rotate,
    /// The partner is at the mirrored place in the same row.
    Mirror,
    /// The partner has the row and the column swapped.
    Diagonal,
    /// The partners are one, two and three quarter turns away.
    Fourfold,
}

impl Symmetry {
    fn hole(self, size: Size, cell: Cell) -> Hole {
        let (side, mut next) = (size.side(), cell);
        [(); 4].map(|()| {
            let (row, column) = (next / side, next % side);
            next = match self {
                Self::None => next,
                Self::Rotate => size.cell_count() - 1 - next,
                Self::Mirror => row * side + (side - 1 - column),
                Self::Diagonal => column * side + row,
                Self::Fourfold => column * side + (side - 1 - row),
            };
            next
        })
    }
}

/// A cell and its partners, some of them repeated.
type Hole = [Cell; 4];

/// A puzzle in the making.
pub struct Draft {
    /// The board before any hole was dug.
    pub original: Board,
    pub puzzle: Board,
    /// The holes that are still to be tried, the next one last.
    plan: Vec<Hole>,
    holes: Vec<Hole>,
}

impl Draft {
    pub fn new(original: Board, symmetry: Symmetry, random: &mut Random) -> Self {
        let size = original.size();
        let holes = (0..size.cell_count()).map(|cell| (cell, symmetry.hole(size, cell)));
        let firsts = holes.filter(|(cell, hole)| hole.iter().all(|partner| cell <= partner));
        let mut plan = Vec::from_iter(firsts.map(|(_, hole)| hole));
        random.shuffle(&mut plan);
        plan.retain(|hole| hole.iter().any(|&cell| original.cells[cell].is_some()));
        plan.reverse();
        Self { puzzle: original.clone(), original, plan, holes: Vec::new() }
    }

    /// Fills the hole that was dug last. Returns false if there is none.
    pub fn refill_last(&mut self) -> bool {
        let Some(hole) = self.holes.pop() else { return false };
        hole.into_iter().for_each(|cell| self.puzzle.cells[cell] = self.original.cells[cell]);
        true
    }

    /// Digs holes, whatever they do to the solution, for as long as `clues` givens are left.
    pub fn dig_down_to(&mut self, clues: usize) {
        while self.dig_next() {
            if self.puzzle.filled().count() < clues {
                self.refill_last();
            }
        }
    }

    /// Digs the next hole of the plan. Returns false if none is left.
    fn dig_next(&mut self) -> bool {
        let Some(hole) = self.plan.pop() else { return false };
        hole.into_iter().for_each(|cell| self.puzzle.cells[cell] = None);
        self.holes.push(hole);
        true
    }
}

/// Tries every hole of every draft. `judge` says of each board whether it has only one solution, or
/// fails. A failure stops the work on that draft, and is returned in the draft's position.
pub fn dig_holes(
    drafts: &mut [Draft],
    judge: impl Fn(&[&Board]) -> Vec<Result<bool, Failure>>,
) -> Vec<Option<Failure>> {
    let mut failures = vec![None; drafts.len()];
    loop {
        let working = drafts.iter_mut().zip(&mut failures).filter(|(_, failure)| failure.is_none());
        let dug = Vec::from_iter(
            working.filter_map(|(draft, failure)| draft.dig_next().then_some((draft, failure))),
        );
        if dug.is_empty() {
            return failures;
        }
        let verdicts = judge(&Vec::from_iter(dug.iter().map(|(draft, _)| &draft.puzzle)));
        for ((draft, failure), verdict) in dug.into_iter().zip(verdicts) {
            if verdict != Ok(true) {
                draft.refill_last();
                *failure = verdict.err();
            }
        }
    }
}

/// Removes from each puzzle the givens that it does not need. The order in which they are tried
/// depends only on `seed`.
pub fn minimize(
    solver: Solver,
    puzzles: &[&Board],
    symmetry: Symmetry,
    seed: u64,
) -> Vec<Result<Board, Failure>> {
    let checked = solver.solve_all(puzzles, Want::Unique);
    let proper = puzzles.iter().zip(&checked).filter(|(_, result)| result.is_ok());
    let mut drafts = Vec::from_iter(
        proper.map(|(&puzzle, _)| Draft::new(puzzle.clone(), symmetry, &mut Random::new(seed))),
    );
    let failures = dig_holes(&mut drafts, |boards| {
        solver.search_all(boards, 2).into_iter().map(|found| Ok(found?.count == 1)).collect()
    });
    let mut results = drafts
        .into_iter()
        .zip(failures)
        .map(|(draft, failure)| failure.map_or(Ok(draft.puzzle), Err));
    checked
        .into_iter()
        .filter_map(|result| result.map_or_else(|failure| Some(Err(failure)), |_| results.next()))
        .collect()
}
