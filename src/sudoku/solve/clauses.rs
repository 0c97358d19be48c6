//! Solves large boards as a satisfiability problem.
//!
//! Backtracking repeats the same mistake in countless branches of a large board. A SAT solver
//! learns a clause from each conflict, and so does not.
//!
//! Singles are filled first. Then there is a variable for each candidate that is left. Exactly one
//! variable is true for each cell, and for each digit in each house. For a group `a`, `b`, `c`:
//!
//! ```text
//! at least one:   (a or b or c)
//! at most one:    (not a or not b)  (not a or not c)  (not b or not c)
//! ```
//!
//! To count solutions, each one that is found is forbidden by a new clause, and the solver runs
//! again.

use std::ops::ControlFlow;

use super::backtrack::Candidates;
use super::{Deadline, Failure, Found, Listener};
use crate::sat::{Literal, Problem, TimedOut};
use crate::sudoku::digits::Digit;
use crate::sudoku::size::Cell;
use crate::sudoku::{Board, Boxes, Size};

/// For each cell that is open, its digits and their variables.
type Choices = Vec<Vec<(Digit, Literal)>>;

/// The givens must not clash.
pub fn search(board: &Board, limit: u64, deadline: Deadline) -> Result<Found, Failure> {
    search_aloud(board, limit, deadline, &mut |_| ControlFlow::Continue(()))
}

pub fn search_aloud(
    board: &Board,
    limit: u64,
    deadline: Deadline,
    listener: Listener,
) -> Result<Found, Failure> {
    let mut found = Found::up_to(limit);
    let Some(candidates) = Candidates::new(board) else { return Ok(found) };
    let (mut problem, choices) = encode(&candidates, deadline)?;
    while !found.is_enough() && problem.solve(&[]).map_err(|TimedOut| Failure::TimedOut)? {
        let mut solution = candidates.board();
        let mut blocking_clause = Vec::new();
        for (cell, choices) in choices.iter().enumerate() {
            if let Some(&(digit, literal)) =
                choices.iter().find(|&&(_, literal)| problem.is_true(literal))
            {
                solution.cells[cell] = Some(digit);
                blocking_clause.push(!literal);
            }
        }
        let is_stopped = listener(&solution).is_break();
        found.add(|| solution);
        if is_stopped {
            break;
        }
        problem.add(&blocking_clause);
    }
    Ok(found)
}

fn encode(candidates: &Candidates, deadline: Deadline) -> Result<(Problem, Choices), Failure> {
    let size = candidates.puzzle.size();
    let mut problem = Problem::new(deadline.0);
    let mut choices = vec![Vec::new(); size.cell_count()];
    for (cell, digits) in candidates.cells.iter().enumerate().filter(|(_, digits)| digits.len() > 1)
    {
        // The solver starts from a valid board, which all but solves a puzzle that is nearly empty.
        let literal = |digit| problem.literal(digit == digit_in_pattern(size, cell));
        choices[cell] = digits.iter().zip(digits.iter().map(literal)).collect();
    }
    let mut groups: Vec<Vec<Literal>> =
        choices.iter().map(|cell| cell.iter().map(|&(_, literal)| literal).collect()).collect();
    for house in candidates.layout.houses() {
        let mut places = vec![Vec::new(); size.side()];
        for &(digit, literal) in
            candidates.layout.cells(house).iter().flat_map(|&cell| &choices[cell])
        {
            places[digit.index()].push(literal);
        }
        groups.extend(places);
    }
    for group in groups.iter().filter(|group| !group.is_empty()) {
        deadline.check()?;
        problem.add(group);
        problem.at_most_one(group);
    }
    Ok((problem, choices))
}

/// The digit of `cell` in the valid board whose rows are shifts of one another.
fn digit_in_pattern(size: Size, cell: Cell) -> Digit {
    let (row, column, Boxes(width, height)) =
        (cell / size.side(), cell % size.side(), size.squarest_boxes());
    Digit::from_index((row % height * width + row / height + column) % size.side())
}
