//! Large boards as a satisfiability problem.
//!
//! Backtracking repeats the same mistake in countless branches of a large board; a solver that
//! learns a clause from each conflict does not. There is a variable for each digit that singles
//! leave open in a cell. Exactly one is true for each cell, and for each digit in each house.

use batsat::{Callbacks, Lit, Solver, SolverInterface, SolverOpts, lbool};

use super::backtrack::Options;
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
    let Some(options) = Options::new(board) else { return Ok(found) };
    let mut problem = Problem::new(&options, deadline)?;
    while !found.is_enough() {
        let answer = problem.solver.solve_limited(&[]);
        if answer == lbool::FALSE {
            break;
        } else if answer != lbool::TRUE {
            return Err(Failure::TimedOut);
        }
        let mut solution = options.board();
        let mut another = Vec::new();
        for (cell, choices) in problem.choices.iter().enumerate() {
            if let Some(&(digit, literal)) = choices
                .iter()
                .find(|&&(_, literal)| problem.solver.value_lit(literal) == lbool::TRUE)
            {
                solution.cells[cell] = Some(digit);
                another.push(!literal);
            }
        }
        found.add(|| solution);
        problem.add(&another);
    }
    Ok(found)
}

impl Problem {
    fn new(options: &Options, deadline: Deadline) -> Result<Self, Failure> {
        let size = options.puzzle.size();
        let mut solver = Solver::new(SolverOpts::default(), deadline);
        let mut choices = vec![Vec::new(); size.cell_count()];
        for (cell, digits) in
            options.cells.iter().enumerate().filter(|(_, digits)| digits.len() > 1)
        {
            // The solver first tries each variable as false. Turning one round in each cell makes it
            // start from a valid board, which all but solves a puzzle that is nearly empty.
            let literal =
                |digit| Lit::new(solver.new_var_default(), digit != patterned(size, cell));
            choices[cell] = digits.iter().zip(digits.iter().map(literal)).collect();
        }
        let mut groups: Vec<Vec<Lit>> =
            choices.iter().map(|cell| cell.iter().map(|&(_, literal)| literal).collect()).collect();
        for house in options.layout.houses() {
            let mut places = vec![Vec::new(); size.side()];
            for &(digit, literal) in
                options.layout.cells(house).iter().flat_map(|&cell| &choices[cell])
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

    /// A long list is laid out as a square, in which at most one row and one column may be used.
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
fn patterned(size: Size, cell: Cell) -> Digit {
    let (row, column, Boxes(width, height)) =
        (cell / size.side(), cell % size.side(), size.squarest_boxes());
    Digit::from_index((row % height * width + row / height + column) % size.side())
}
