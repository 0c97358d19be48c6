//! Finds and counts solutions. Every solver is deterministic, so the first solution is the same
//! on every machine.

mod backtrack;
mod bands;
mod brute;
mod clauses;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

pub use self::backtrack::{is_surely_unique, random_solution};
use super::board::Clash;
use super::geometry::Cell;
use super::{Board, Size, Symbols};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Fast,
    /// Fills cells that allow one digit, until there are none.
    Singles,
    /// Tries the digits in order in each empty cell, in reading order.
    Brute,
}

#[derive(Clone, Copy, Default)]
pub struct Deadline(Option<Instant>);

impl Deadline {
    pub fn after(timeout: Option<Duration>) -> Self {
        Self(timeout.and_then(|timeout| Instant::now().checked_add(timeout)))
    }

    fn check(self) -> Result<(), Failure> {
        if self.0.is_some_and(|deadline| Instant::now() > deadline) {
            Err(Failure::TimedOut)
        } else {
            Ok(())
        }
    }
}

/// Why a puzzle was not solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    Clash(Clash),
    DeadCell(Cell),
    NoSolution,
    Several,
    /// The number of cells that singles left empty.
    Stuck(usize),
    TimedOut,
}

impl Failure {
    pub fn describe(self, size: Size, symbols: &Symbols) -> String {
        match self {
            Self::Clash(clash) => format!("the givens clash: {}", clash.describe(size, symbols)),
            Self::DeadCell(cell) => {
                format!("there is no solution: {} allows no value", size.cell_name(cell))
            }
            Self::NoSolution => "there is no solution".to_owned(),
            Self::Several => "there is more than one solution".to_owned(),
            Self::Stuck(empty) => {
                format!("singles alone leave {} empty", crate::text::plural(empty, "cell"))
            }
            Self::TimedOut => "timed out before the search was done".to_owned(),
        }
    }
}

/// The solutions that a search has met.
pub struct Found {
    pub count: u64,
    pub first: Option<Board>,
    limit: u64,
}

impl Found {
    fn up_to(limit: u64) -> Self {
        Self { count: 0, first: None, limit }
    }

    fn add(&mut self, solution: impl FnOnce() -> Board) {
        self.count += 1;
        self.first.get_or_insert_with(solution);
    }

    fn is_enough(&self) -> bool {
        self.count >= self.limit
    }
}

/// Counts the solutions up to `limit`. Clashing givens are a failure; having no solution is not.
pub fn search(board: &Board, limit: u64, deadline: Deadline) -> Result<Found, Failure> {
    if let Some(clash) = board.clash() {
        return Err(Failure::Clash(clash));
    }
    if board.size == Size::NINE {
        return bands::search(board, limit, deadline);
    }
    if board.size <= Size::SIXTEEN
        && let Some(found) = backtrack::search(board, limit, deadline)?
    {
        return Ok(found);
    }
    clauses::search(board, limit, deadline)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Want {
    Any,
    Unique,
}

/// Solves `board` in place. On failure it is as it was, or as far as singles came.
pub fn solve(
    board: &mut Board,
    method: Method,
    want: Want,
    deadline: Deadline,
) -> Result<(), Failure> {
    if method == Method::Fast || want == Want::Unique {
        let found = search(board, if want == Want::Unique { 2 } else { 1 }, deadline)?;
        let solution = found.first.ok_or_else(|| why_unsolvable(board))?;
        if found.count > 1 {
            return Err(Failure::Several);
        }
        // A solution that is the only one is also the one that `brute` would reach.
        if method != Method::Singles {
            *board = solution;
            return Ok(());
        }
    }
    if let Some(clash) = board.clash() {
        return Err(Failure::Clash(clash));
    }
    if method == Method::Singles {
        while let Some((cell, digit)) = board.first_single() {
            board.cells[cell] = Some(digit);
        }
    }
    if let Some(cell) = board.dead_cells().next() {
        return Err(Failure::DeadCell(cell));
    }
    match board.cells.iter().filter(|cell| cell.is_none()).count() {
        0 => Ok(()),
        empty if method == Method::Singles => Err(Failure::Stuck(empty)),
        _ => brute::solve(board, deadline),
    }
}

fn why_unsolvable(board: &Board) -> Failure {
    board.dead_cells().next().map_or(Failure::NoSolution, Failure::DeadCell)
}
