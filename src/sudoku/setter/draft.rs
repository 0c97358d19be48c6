//! Empties the cells of a board in random order, skipping those that would let in a second solution.
//!
//! The solver is quickest with many boards at a time, so many are worked on side by side.

use crate::random::Random;
use crate::sudoku::size::Cell;
use crate::sudoku::solve::{Failure, Solver, Want};
use crate::sudoku::{Board, Size};

/// Which cell is empty whenever another is.
#[derive(Clone, Copy, Debug, Default)]
pub enum Symmetry {
    #[default]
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

/// A cell and its partner.
type Hole = [Cell; 2];

pub struct Draft {
    /// What the holes are dug in.
    pub original: Board,
    pub puzzle: Board,
    /// The holes that are still to be tried, the next one last.
    plan: Vec<Hole>,
    holes: Vec<Hole>,
}

impl Draft {
    pub fn new(original: Board, symmetry: Symmetry, random: &mut Random) -> Self {
        let size = original.size();
        let pairs = (0..size.cell_count()).map(|cell| [cell, symmetry.partner(size, cell)]);
        let mut plan: Vec<_> = pairs.filter(|[cell, partner]| cell <= partner).collect();
        random.shuffle(&mut plan);
        plan.retain(|hole| hole.iter().any(|&cell| original.cells[cell].is_some()));
        plan.reverse();
        Self { puzzle: original.clone(), original, plan, holes: Vec::new() }
    }

    /// False if there is no hole to fill.
    pub fn refill_last(&mut self) -> bool {
        let Some(hole) = self.holes.pop() else { return false };
        hole.into_iter().for_each(|cell| self.puzzle.cells[cell] = self.original.cells[cell]);
        true
    }

    /// False if there is none left to try.
    fn dig_next(&mut self) -> bool {
        let Some(hole) = self.plan.pop() else { return false };
        hole.into_iter().for_each(|cell| self.puzzle.cells[cell] = None);
        self.holes.push(hole);
        true
    }
}

/// Tries every hole of every draft. `judge` says of each board whether it has only one solution, or
/// why it cannot tell. Returns that reason for each draft that it has stopped.
pub fn dig_holes(
    drafts: &mut [Draft],
    judge: impl Fn(&[&Board]) -> Vec<Result<bool, Failure>>,
) -> Vec<Option<Failure>> {
    let mut failures = vec![None; drafts.len()];
    loop {
        let working = drafts.iter_mut().zip(&mut failures).filter(|it| it.1.is_none());
        let dug = Vec::from_iter(working.filter_map(|it| it.0.dig_next().then_some(it)));
        if dug.is_empty() {
            return failures;
        }
        let verdicts = judge(&Vec::from_iter(dug.iter().map(|it| &it.0.puzzle)));
        for ((draft, failure), verdict) in dug.into_iter().zip(verdicts) {
            if verdict != Ok(true) {
                draft.refill_last();
                *failure = verdict.err();
            }
        }
    }
}

/// Each puzzle without the givens that it does not need. The order of trial depends only on `seed`.
pub fn minimize(
    solver: Solver,
    puzzles: &[&Board],
    symmetry: Symmetry,
    seed: u64,
) -> Vec<Result<Board, Failure>> {
    let checked = solver.solve_all(puzzles, Want::Unique);
    let proper = puzzles.iter().zip(&checked).filter(|it| it.1.is_ok());
    let mut drafts = Vec::from_iter(
        proper.map(|(&it, _)| Draft::new(it.clone(), symmetry, &mut Random::new(seed))),
    );
    let failures = dig_holes(&mut drafts, |boards| {
        solver.search_all(boards, 2).into_iter().map(|found| Ok(found?.count == 1)).collect()
    });
    let mut results =
        drafts.into_iter().zip(failures).map(|(it, failure)| failure.map_or(Ok(it.puzzle), Err));
    checked
        .into_iter()
        .filter_map(|it| it.map_or_else(|it| Some(Err(it)), |_| results.next()))
        .collect()
}
