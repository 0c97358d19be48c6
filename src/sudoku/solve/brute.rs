//! Plain backtracking, with no deduction. It tries the digits in order in each empty cell, in
//! reading order, and so finds the solution whose line sorts first.
//!
//! The search is a loop over a stack with one entry for each empty cell. At each turn, the current
//! cell moves on to its next digit that no house has taken. If there is one, the search goes to the
//! next cell, and otherwise back to the cell before.

use super::{Deadline, Failure};
use crate::sudoku::Board;
use crate::sudoku::digits::Digit;

/// The givens must not clash.
pub fn solve(puzzle: &Board, deadline: Deadline) -> Result<Board, Failure> {
    let mut board = puzzle.clone();
    let mut taken: Vec<u64> = board.taken().iter().map(|digits| digits.0).collect();
    let empty: Vec<_> =
        (0..board.cells.len()).filter(|&cell| board.cells[cell].is_none()).collect();
    // For each empty cell, its houses, its digits, and the bit of the one that is being tried
    // there.
    let trial =
        |&cell: &usize| (puzzle.layout.houses_of(cell), puzzle.not_struck_out(cell).0, 0u64);
    let mut trials: Vec<_> = empty.iter().map(trial).collect();
    let (mut depth, mut steps) = (0, 0u32);
    while let Some(&mut (&[row, column, box_index, ref others @ ..], all, ref mut tried)) =
        trials.get_mut(depth)
    {
        steps = steps.wrapping_add(1);
        if steps.is_multiple_of(1 << 16) {
            deadline.check()?;
        }
        let up_to_tried = *tried | tried.saturating_sub(1);
        let untried = all & !(taken[row] | taken[column] | taken[box_index] | up_to_tried);
        let untried = others.iter().fold(untried, |untried, &house| untried & !taken[house]);
        let next = untried & untried.wrapping_neg();
        [row, column, box_index]
            .iter()
            .chain(others)
            .for_each(|&house| taken[house] ^= *tried | next);
        *tried = next;
        depth =
            if next == 0 { depth.checked_sub(1).ok_or(Failure::NoSolution)? } else { depth + 1 };
    }
    for (cell, (.., bit)) in empty.into_iter().zip(trials) {
        board.cells[cell] = Some(Digit::from_index(bit.trailing_zeros() as usize));
    }
    Ok(board)
}

/// The same search, in which a digit must also leave every condition a way to hold.
pub fn with_conditions(puzzle: &Board, deadline: Deadline) -> Result<Board, Failure> {
    let Some(cell) = puzzle.cells.iter().position(Option::is_none) else {
        return Ok(Board { struck: None, ..puzzle.clone() });
    };
    deadline.check()?;
    let mut board = puzzle.clone();
    for digit in puzzle.allowed(cell).iter() {
        board.cells[cell] = Some(digit);
        match with_conditions(&board, deadline) {
            Err(Failure::NoSolution) => {}
            result => return result,
        }
    }
    Err(Failure::NoSolution)
}
