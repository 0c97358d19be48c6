//! Finds and counts solutions. [`Solver`] picks among four methods for each board:
//!
//! | method | for |
//! | --- | --- |
//! | `lanes` | Classic 9x9 boards without pencil marks, many at a time. |
//! | `backtrack` | Other boards up to 16x16 that have only houses. It gives up on a hard one. |
//! | `sweep` | Boards with constraints, and hard ones with pencil marks or extra houses. |
//! | `clauses` | Larger boards, and those that the others give up on. |
//!
//! `brute` is a fifth, which runs only on request. Every method is deterministic, so the first
//! solution is the same on every machine.

mod backtrack;
mod brute;
mod clauses;
mod lanes;
mod sweep;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use fearless_simd::Level;

use self::sweep::Program;
use super::board::Clash;
use super::size::Cell;
use super::{Board, Layout, Size, Symbols};
use crate::random::Random;

const TIME_LIMIT_FOR_A_WARNING: Duration = Duration::from_secs(1);

/// Above 9x9, clause learning is the better bet after this many sweeps.
const SWEEPS_BEFORE_CLAUSES: u64 = 10_000;

/// What the generator spends on one question about a board with constraints.
const SWEEPS_FOR_GENERATOR: u64 = 350;

/// How long a solver may work.
#[derive(Clone, Copy, Default)]
pub enum TimeLimit {
    #[default]
    None,
    EachSearch(Duration),
    /// One deadline for all searches together.
    Until(Instant),
}

#[derive(Clone, Copy, Default)]
struct Deadline(Option<Instant>);

impl Deadline {
    /// The deadline of a search that starts now.
    fn under(limit: TimeLimit) -> Self {
        Self(match limit {
            TimeLimit::None => None,
            TimeLimit::EachSearch(timeout) => Instant::now().checked_add(timeout),
            TimeLimit::Until(end) => Some(end),
        })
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
    /// Why the question cannot be asked of this board.
    Unsuited(&'static str),
}

impl Failure {
    /// `givens` are those of the board that has failed, or else that board itself.
    pub fn describe(self, givens: &Board, symbols: &Symbols) -> String {
        let layout = &*givens.layout;
        match self {
            Self::Clash(clash) => {
                let what =
                    if clash.is_on(givens) { "the givens clash" } else { "an entry clashes" };
                format!("{what}: {}", clash.describe(layout, symbols))
            }
            Self::DeadCell(cell) => {
                format!("there is no solution: {} allows no value", layout.size.cell_name(cell))
            }
            Self::NoSolution => "there is no solution".to_owned(),
            Self::Several => "there is more than one solution".to_owned(),
            Self::Stuck(empty) => {
                format!("singles alone leave {} empty", crate::text::plural(empty, "cell"))
            }
            Self::Unsuited(why) => why.to_owned(),
            Self::TimedOut => "timed out before the search was done".to_owned(),
        }
    }
}

/// One solution of a board. If time ran out in the search for a second, both flags are false.
pub struct Solved {
    pub solution: Board,
    pub is_unique: bool,
    pub has_others: bool,
}

impl Solved {
    pub fn unique(solution: Board) -> Self {
        Self { solution, is_unique: true, has_others: false }
    }
}

/// Is told of each solution as it is found, and may stop the search.
pub type Listener<'a> = &'a mut dyn FnMut(&Board) -> ControlFlow<()>;

/// The solutions that a search has met.
#[derive(Debug, PartialEq, Eq)]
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

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Want {
    Any,
    Unique,
}

#[derive(Clone, Copy)]
pub struct Solver {
    pub level: Level,
    pub time_limit: TimeLimit,
}

impl Solver {
    pub fn new(level: Level) -> Self {
        Self { level, time_limit: TimeLimit::None }
    }

    /// Starts the clock for work on one puzzle that takes several searches. They all share one
    /// deadline.
    pub fn started(self) -> Self {
        let end = Deadline::under(self.time_limit).0;
        Self { time_limit: end.map_or(TimeLimit::None, TimeLimit::Until), ..self }
    }

    fn with_half_its_time(self) -> Self {
        let left = |end: Instant| end.saturating_duration_since(Instant::now()) / 2;
        let share = Deadline::under(self.time_limit).0.map(left);
        Self { time_limit: share.map_or(TimeLimit::None, TimeLimit::EachSearch), ..self }
    }

    /// A solver with a short time limit, for a search that can only lead to a warning.
    pub fn hurried(self) -> Self {
        let soon = Instant::now() + TIME_LIMIT_FOR_A_WARNING;
        let end = Deadline::under(self.time_limit).0.map_or(soon, |end| end.min(soon));
        Self { time_limit: TimeLimit::Until(end), ..self }
    }

    pub fn without_time_limit(self) -> Self {
        Self::new(self.level)
    }

    pub fn is_timed(self) -> bool {
        !matches!(self.time_limit, TimeLimit::None)
    }

    /// Whether the time of a [`started`](Self::started) solver is up.
    pub fn is_late(self) -> bool {
        Deadline::under(self.time_limit).check().is_err()
    }

    /// A warning, if `puzzle` is soon found to have several solutions.
    pub fn warning_of_several(self, puzzle: &Board) -> Option<&'static str> {
        let has_several = self.hurried().search(puzzle, 2).is_ok_and(|found| found.count > 1);
        has_several.then_some("the puzzle has several solutions, and this is one of them")
    }

    /// Counts the solutions of each puzzle up to `limit`. Clashing givens are a failure; having no
    /// solution is not. Many 9x9 puzzles at once take far less time than one by one.
    pub fn search_all(self, puzzles: &[&Board], limit: u64) -> Vec<Result<Found, Failure>> {
        let mut results = Vec::with_capacity(puzzles.len());
        for alike in puzzles
            .chunk_by(|a, b| a.layout == b.layout && a.struck.is_some() == b.struck.is_some())
        {
            let found = if suits_lanes(alike[0]) {
                lanes::search_all(self.level, alike, limit, self.time_limit)
            } else if alike[0].layout.has_conditions() {
                let program = Program::of(&alike[0].layout);
                let search = |puzzle: &&Board| self.sweep(&program, u64::MAX).run(puzzle, limit);
                alike.iter().map(|puzzle| search(puzzle)?.ok_or(Failure::TimedOut)).collect()
            } else {
                results.extend(alike.iter().map(|puzzle| self.search_houses(puzzle, limit)));
                continue;
            };
            // These two methods find no solution if the givens clash. So the givens need checking
            // only then.
            results.extend(found.into_iter().zip(alike).map(|(found, puzzle)| match found {
                Ok(Found { count: 0, .. }) => check_givens(puzzle).and(found),
                _ => found,
            }));
        }
        results
    }

    pub fn search(self, puzzle: &Board, limit: u64) -> Result<Found, Failure> {
        self.search_all(&[puzzle], limit).swap_remove(0)
    }

    fn sweep<'a>(self, program: &'a Program, most_sweeps: u64) -> sweep::Search<'a> {
        let deadline = Deadline::under(self.time_limit);
        sweep::Search {
            level: self.level,
            program,
            deadline,
            most_sweeps,
            random: None,
            listener: None,
        }
    }

    /// Searches a board of any size that has no rules but its houses.
    fn search_houses(self, puzzle: &Board, limit: u64) -> Result<Found, Failure> {
        check_givens(puzzle)?;
        let (solver, size) = (self.started(), puzzle.size());
        let deadline = Deadline::under(solver.time_limit);
        if size <= Size::SIXTEEN {
            if let Some(found) = backtrack::search(puzzle, limit, deadline)? {
                return Ok(found);
            }
            let most_sweeps = if size <= Size::NINE { u64::MAX } else { SWEEPS_BEFORE_CLAUSES };
            if (puzzle.layout != Layout::classic(size) || puzzle.struck.is_some())
                && let Some(found) =
                    solver.sweep(&Program::of(&puzzle.layout), most_sweeps).run(puzzle, limit)?
            {
                return Ok(found);
            }
        }
        clauses::search(puzzle, limit, deadline)
    }

    /// Tells `listener` of every solution, in the same order on every machine. To have none is a
    /// failure.
    pub fn each_solution(self, puzzle: &Board, listener: Listener) -> Result<(), Failure> {
        check_givens(puzzle)?;
        let found = if puzzle.size() <= Size::SIXTEEN {
            let program = Program::of(&puzzle.layout);
            let mut listener = |solution: &Board| listener(solution);
            sweep::Search { listener: Some(&mut listener), ..self.sweep(&program, u64::MAX) }
                .run(puzzle, u64::MAX)?
        } else {
            Some(clauses::search_aloud(
                puzzle,
                u64::MAX,
                Deadline::under(self.time_limit),
                listener,
            )?)
        };
        found.and_then(|found| found.first).map(drop).ok_or_else(|| why_unsolvable(puzzle))
    }

    /// The first solution of each puzzle.
    pub fn solve_all(self, puzzles: &[&Board], want: Want) -> Vec<Result<Board, Failure>> {
        let results = self.search_all(puzzles, if want == Want::Unique { 2 } else { 1 });
        let solution = |(found, puzzle): (Result<Found, Failure>, &&Board)| match found? {
            Found { count: 2.., .. } => Err(Failure::Several),
            Found { first, .. } => first.ok_or_else(|| why_unsolvable(puzzle)),
        };
        results.into_iter().zip(puzzles).map(solution).collect()
    }

    pub fn solve(self, puzzle: &Board) -> Result<Board, Failure> {
        self.solve_all(&[puzzle], Want::Any).swap_remove(0)
    }

    /// Finds a solution of each puzzle, and whether it is the only one. `logic` needs to know both.
    pub fn solve_for_reasoning(self, puzzles: &[&Board]) -> Vec<Result<Solved, Failure>> {
        let solved = |(puzzle, solution): (&&Board, Result<Board, Failure>)| match solution {
            // The search for a second solution may be the only part that takes too long.
            Err(failure @ (Failure::Several | Failure::TimedOut)) => {
                let has_others = failure == Failure::Several;
                Ok(Solved { solution: self.solve(puzzle)?, is_unique: false, has_others })
            }
            solution => solution.map(Solved::unique),
        };
        puzzles
            .iter()
            .zip(self.with_half_its_time().solve_all(puzzles, Want::Unique))
            .map(solved)
            .collect()
    }

    /// Tries the digits in order in each empty cell, in reading order.
    pub fn solve_by_brute_force(self, puzzle: &Board) -> Result<Board, Failure> {
        check_givens(puzzle)?;
        check_cells(puzzle)?;
        let solve =
            if puzzle.layout.has_conditions() { brute::with_conditions } else { brute::solve };
        solve(puzzle, Deadline::under(self.time_limit))
    }

    /// Whether each of `puzzles`, which have a solution, can quickly be shown to have no other.
    pub fn are_surely_unique(self, puzzles: &[&Board]) -> Vec<bool> {
        let is_unique = |puzzle: &&Board| match puzzle.layout.has_conditions() {
            true => self.search_briefly(puzzle).is_some_and(|found| found.count == 1),
            false => backtrack::is_surely_unique(puzzle),
        };
        if !puzzles.iter().copied().all(suits_lanes) {
            return puzzles.iter().map(is_unique).collect();
        }
        let results = self.search_all(puzzles, 2);
        results.iter().map(|found| matches!(found, Ok(Found { count: 1, .. }))).collect()
    }

    /// Looks for two solutions of a board with conditions. Returns `None` if that is not quick.
    pub fn search_briefly(self, puzzle: &Board) -> Option<Found> {
        self.sweep(&Program::of(&puzzle.layout), SWEEPS_FOR_GENERATOR).run(puzzle, 2).ok()?
    }

    /// A random full board of up to 25x25. Returns `None` if there is none, or if the work of so
    /// many `attempts` finds none.
    pub fn random_solution(
        self,
        layout: Cow<'static, Layout>,
        random: &mut Random,
        attempts: usize,
    ) -> Option<Board> {
        if !layout.has_conditions() {
            return backtrack::random_solution(layout, random, attempts);
        }
        let program = Program::of(&layout);
        let search = self.sweep(&program, attempts as u64 * SWEEPS_FOR_GENERATOR);
        let search = sweep::Search { random: Some(random), ..search };
        search.run(&Board::empty(layout.clone()), 1).ok()??.first
    }
}

/// The fast solver has the houses of the classic 9x9 board built in, and knows no pencil marks.
fn suits_lanes(board: &Board) -> bool {
    board.layout == Layout::classic(Size::NINE) && board.struck.is_none()
}

/// Fills cells that allow one digit, until there are none. A failure leaves those that were filled.
pub fn fill_singles(board: &mut Board) -> Result<(), Failure> {
    check_givens(board)?;
    while let Some((cell, digit)) = board.first_single() {
        board.cells[cell] = Some(digit);
    }
    check_cells(board)?;
    match board.cells.iter().filter(|cell| cell.is_none()).count() {
        0 => Ok(()),
        empty => Err(Failure::Stuck(empty)),
    }
}

fn check_givens(board: &Board) -> Result<(), Failure> {
    board.clash().map_or(Ok(()), |clash| Err(Failure::Clash(clash)))
}

fn check_cells(board: &Board) -> Result<(), Failure> {
    board.dead_cells().next().map_or(Ok(()), |cell| Err(Failure::DeadCell(cell)))
}

fn why_unsolvable(board: &Board) -> Failure {
    check_cells(board).err().unwrap_or(Failure::NoSolution)
}
