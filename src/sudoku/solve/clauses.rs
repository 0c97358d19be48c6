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

use batsat::{Callbacks, Lit, Solver, SolverInterface, SolverOpts, lbool};

use super::backtrack::Candidates;
use super::{Deadline, Failure, Found};
use crate::sudoku::digits::Digit;
use crate::sudoku::size::Cell;
use crate::sudoku::{Board, Boxes, Size};

/// Up to this many literals, a clause for each pair is the quickest way to say "at most one".
const MOST_PAIRWISE: usize = 25;

impl Callbacks for Deadline {
    fn stop(&self) -> bool {
        self.check().is_err()
    }
}

struct Problem {
    solver: Solver<Deadline>,
    /// For each cell that is open, its digits and their variables.
    choices: Vec<Vec<(Digit, Lit)>>,
    clause: Vec<Lit>,
}

/// The givens must not clash.
pub fn search(board: &Board, limit: u64, deadline: Deadline) -> Result<Found, Failure> {
    let mut found = Found::up_to(limit);
    let Some(candidates) = Candidates::new(board) else { return Ok(found) };
    let mut problem = Problem::new(&candidates, deadline)?;
    while !found.is_enough() {
        let answer = problem.solver.solve_limited(&[]);
        if answer == lbool::FALSE {
            break;
        } else if answer != lbool::TRUE {
            return Err(Failure::TimedOut);
        }
        let mut solution = candidates.board();
        let mut blocking_clause = Vec::new();
        for (cell, choices) in problem.choices.iter().enumerate() {
            if let Some(&(digit, literal)) = choices
                .iter()
                .find(|&&(_, literal)| problem.solver.value_lit(literal) == lbool::TRUE)
            {
                solution.cells[cell] = Some(digit);
                blocking_clause.push(!literal);
            }
        }
        found.add(|| solution);
        problem.add(&blocking_clause);
    }
    Ok(found)
}

impl Problem {
    fn new(candidates: &Candidates, deadline: Deadline) -> Result<Self, Failure> {
        let size = candidates.puzzle.size();
        let mut solver = Solver::new(SolverOpts::default(), deadline);
        let mut choices = vec![Vec::new(); size.cell_count()];
        for (cell, digits) in
            candidates.cells.iter().enumerate().filter(|(_, digits)| digits.len() > 1)
        {
            // The solver first tries each variable as false. In each cell, one digit's literal is
            // negated so that it starts as true. The solver then starts from a valid board, which
            // all but solves a puzzle that is nearly empty.
            let literal =
                |digit| Lit::new(solver.new_var_default(), digit != digit_in_pattern(size, cell));
            choices[cell] = digits.iter().zip(digits.iter().map(literal)).collect();
        }
        let mut groups: Vec<Vec<Lit>> =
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
        let mut problem = Self { solver, choices, clause: Vec::new() };
        for group in groups.iter().filter(|group| !group.is_empty()) {
            deadline.check()?;
            problem.add(group);
            problem.at_most_one(group);
        }
        Ok(problem)
    }

    fn add(&mut self, literals: &[Lit]) {
        self.clause.clear();
        self.clause.extend_from_slice(literals);
        self.solver.add_clause_reuse(&mut self.clause);
    }

    /// Adds clauses that let at most one of `literals` be true.
    ///
    /// A clause for each pair would be too many for a long list. So a long list is laid out as a
    /// square, with a new variable for each row and each column. A true literal makes its row and
    /// its column true, and at most one row and one column may be true. This is the product
    /// encoding.
    fn at_most_one(&mut self, literals: &[Lit]) {
        if literals.len() <= MOST_PAIRWISE {
            for (index, &first) in literals.iter().enumerate() {
                literals[..index].iter().for_each(|&second| self.add(&[!first, !second]));
            }
            return;
        }
        let width = (literals.len() - 1).isqrt() + 1;
        let mut fresh = |count| {
            (0..count)
                .map(|_| Lit::new(self.solver.new_var(lbool::UNDEF, false), true))
                .collect::<Vec<_>>()
        };
        let (rows, columns) = (fresh(literals.len().div_ceil(width)), fresh(width));
        for (index, &literal) in literals.iter().enumerate() {
            self.add(&[!literal, rows[index / width]]);
            self.add(&[!literal, columns[index % width]]);
        }
        self.at_most_one(&rows);
        self.at_most_one(&columns);
    }
}

/// The digit of `cell` in the valid board whose rows are shifts of one another.
fn digit_in_pattern(size: Size, cell: Cell) -> Digit {
    let (row, column, Boxes(width, height)) =
        (cell / size.side(), cell % size.side(), size.squarest_boxes());
    Digit::from_index((row % height * width + row / height + column) % size.side())
}
