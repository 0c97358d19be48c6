//! The marks that occur in some solution. They show a setter what the clues so far have settled.

use crate::sudoku::Board;
use crate::sudoku::digits::Digits;
use crate::sudoku::solve::{Failure, Solver, Want};

/// `puzzle` with every other mark struck. Each mark is tried as a given, unless a solution that has
/// been found already has it.
pub fn true_marks(solver: Solver, puzzle: &Board) -> Result<Board, Failure> {
    let mut marks = vec![Digits::NONE; puzzle.cells.len()];
    let add = |marks: &mut [Digits], solution: Board| {
        solution.filled().for_each(|(cell, digit)| marks[cell] |= Digits::only(digit));
    };
    match solver.solve_all(&[puzzle], Want::Unique).swap_remove(0) {
        Ok(solution) => add(&mut marks, solution),
        Err(Failure::Several) => {
            for (cell, candidates) in puzzle.candidates().into_iter().enumerate() {
                let trials = Vec::from_iter((candidates - marks[cell]).iter().map(|digit| {
                    let mut trial = puzzle.clone();
                    trial.cells[cell] = Some(digit);
                    trial
                }));
                for found in solver.search_all(&Vec::from_iter(&trials), 1) {
                    match found {
                        Ok(found) => found.first.into_iter().for_each(|one| add(&mut marks, one)),
                        Err(Failure::Clash(_)) => {}
                        Err(failure) => return Err(failure),
                    }
                }
            }
        }
        Err(failure) => return Err(failure),
    }
    let mut board = puzzle.clone();
    board.keep_only(&marks);
    Ok(board)
}
