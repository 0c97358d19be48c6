//! Plain backtracking, which finds the first solution in reading order.

use super::{Deadline, Failure};
use crate::sudoku::Board;
use crate::sudoku::digits::Digit;

/// The givens must not clash.
pub fn solve(puzzle: &Board, deadline: Deadline) -> Result<Board, Failure> {
    let mut board = puzzle.clone();
    let (layout, all) = (&*puzzle.layout, board.size().all_digits().0);
    let mut taken: Vec<u64> = board.taken().iter().map(|digits| digits.0).collect();
    let empty: Vec<_> =
        (0..board.cells.len()).filter(|&cell| board.cells[cell].is_none()).collect();
    // For each empty cell, its houses and the bit of the digit that is being tried there.
    let mut trials: Vec<_> = empty.iter().map(|&cell| (layout.houses_of(cell), 0u64)).collect();
    let (mut depth, mut steps) = (0, 0u32);
    while let Some(&mut (&[row, column, square, ref others @ ..], ref mut tried)) =
        trials.get_mut(depth)
    {
        steps = steps.wrapping_add(1);
        if steps.is_multiple_of(1 << 16) {
            deadline.check()?;
        }
        let up_to_tried = *tried | tried.saturating_sub(1);
        let untried = all & !(taken[row] | taken[column] | taken[square] | up_to_tried);
        let untried = others.iter().fold(untried, |untried, &house| untried & !taken[house]);
        let next = untried & untried.wrapping_neg();
        [row, column, square].iter().chain(others).for_each(|&house| taken[house] ^= *tried | next);
        *tried = next;
        depth =
            if next == 0 { depth.checked_sub(1).ok_or(Failure::NoSolution)? } else { depth + 1 };
    }
    for (cell, (_, bit)) in empty.into_iter().zip(trials) {
        board.cells[cell] = Some(Digit::from_index(bit.trailing_zeros() as usize));
    }
    Ok(board)
}
