//! Makes killers: cuts a full board into cages, and recuts it until the puzzle has the right grade.
//!
//! ```text
//! cut the whole board into random cages
//! repeat:
//!     solve it as a person would, with the techniques up to the grade
//!     if that gets stuck: recut the cages round a cell that is left empty
//!     else if easier techniques were enough: recut some cages into larger ones
//!     else: this is the puzzle
//! ```
//!
//! A puzzle that reasoning finishes has only one solution, so only an expert one needs the solver.

use std::ops::RangeInclusive;

use crate::random::Random;
use crate::sudoku::constraint::kinds::CAGE;
use crate::sudoku::constraint::{Clue, Constraint};
use crate::sudoku::digits::Digits;
use crate::sudoku::logic::Difficulty::Hard;
use crate::sudoku::logic::{Difficulty, grade_up_to};
use crate::sudoku::size::Cell;
use crate::sudoku::solve::{Found, Solver};
use crate::sudoku::{Board, Variant};

/// After this many recuts, another full board is the better bet.
const MOST_RECUTS: usize = 40;

/// A killer with the givens of `puzzle`, whose solution is `solution`. Without a `wanted` grade, any
/// up to hard will do.
pub fn killer(
    solution: &Board,
    puzzle: &Board,
    wanted: Option<Difficulty>,
    solver: Solver,
    random: &mut Random,
) -> Option<Board> {
    let (smallest, largest) = match wanted {
        Some(Difficulty::Easy) => (2, 3),
        Some(Difficulty::Medium) | None => (2, 4),
        Some(Difficulty::Hard) => (3, 5),
        Some(Difficulty::Expert) => (4, 6),
    };
    let all = Vec::from_iter(0..solution.cells.len());
    let mut cages = Cages { solution, cages: Vec::new(), random };
    cages.cut(all.clone(), smallest..=largest);
    for _ in 0..MOST_RECUTS {
        let board = cages.on(puzzle)?;
        let is_expert = wanted == Some(Difficulty::Expert);
        let stuck = match is_expert.then(|| cells_in_doubt(&board, solution, solver)).flatten() {
            Some(cells) => cells,
            None => match grade_up_to(&board, wanted.unwrap_or(Hard).min(Hard)) {
                Ok(grade) if wanted.is_none_or(|wanted| grade == wanted) => return Some(board),
                Ok(_) => {
                    (0..3).for_each(|_| cages.recut_round(&all, largest - 1..=largest));
                    continue;
                }
                Err(_) if is_expert => return Some(board),
                Err(empty) => empty,
            },
        };
        // A board that is stuck early needs more help than one that is nearly full.
        let recuts = 1 + 2 * stuck.len() / all.len();
        (0..recuts).for_each(|_| cages.recut_round(&stuck, 2..=smallest.max(3)));
    }
    None
}

/// The cells in which another solution differs from `solution`, or all cells if the solver has no
/// other at hand. Returns `None` if there is surely no other.
fn cells_in_doubt(board: &Board, solution: &Board, solver: Solver) -> Option<Vec<Cell>> {
    let all = 0..board.cells.len();
    match solver.search_briefly(board) {
        Some(Found { count: 1, .. }) => None,
        Some(Found { first: Some(other), .. }) if other.cells != solution.cells => {
            Some(all.filter(|&cell| other.cells[cell] != solution.cells[cell]).collect())
        }
        _ => Some(all.collect()),
    }
}

struct Cages<'a> {
    solution: &'a Board,
    cages: Vec<Vec<Cell>>,
    random: &'a mut Random,
}

impl Cages<'_> {
    /// Cuts the `free` cells into connected cages. Each starts at the cell that is the most hemmed
    /// in, so that few cells are left over.
    fn cut(&mut self, mut free: Vec<Cell>, sizes: RangeInclusive<usize>) {
        let size = self.solution.size();
        self.random.shuffle(&mut free);
        let ways_out = |free: &[Cell], at: usize| {
            size.neighbours(free[at]).filter(|cell| free.contains(cell)).count()
        };
        while let Some(first) = (0..free.len()).min_by_key(|&at| ways_out(&free, at)) {
            let mut cage = vec![free.swap_remove(first)];
            let length = sizes.start() + self.random.below(sizes.clone().count() as u64) as usize;
            while cage.len() < length
                && let Some(next) = free.iter().position(|&cell| self.can_join(cell, &cage))
            {
                cage.push(free.swap_remove(next));
            }
            // A cage of one cell would be a given.
            let hosts = (0..self.cages.len())
                .filter(|&at| cage.len() == 1 && self.can_join(cage[0], &self.cages[at]));
            match hosts.min_by_key(|&at| self.cages[at].len()) {
                Some(host) => self.cages[host].extend(cage),
                None => self.cages.push(cage),
            }
        }
    }

    fn can_join(&self, cell: Cell, cage: &[Cell]) -> bool {
        let digits = &self.solution.cells;
        self.solution.size().neighbours(cell).any(|neighbour| cage.contains(&neighbour))
            && cage.iter().all(|&member| digits[member] != digits[cell])
    }

    /// Cuts anew the cages of one of `cells` and of its neighbours.
    fn recut_round(&mut self, cells: &[Cell], sizes: RangeInclusive<usize>) {
        let centre = cells[self.random.below(cells.len() as u64) as usize];
        let near = Vec::from_iter(self.solution.size().neighbours(centre).chain([centre]));
        let old = self.cages.extract_if(.., |cage| cage.iter().any(|cell| near.contains(cell)));
        let free = old.flatten().collect();
        self.cut(free, sizes);
    }

    /// `puzzle` with these cages, in reading order.
    fn on(&mut self, puzzle: &Board) -> Option<Board> {
        self.cages.iter_mut().for_each(|cage| cage.sort_unstable());
        self.cages.sort_unstable();
        let constraint = |cells: &Vec<Cell>| {
            let digits =
                Digits::from_iter(cells.iter().filter_map(|&cell| self.solution.cells[cell]));
            let sum = digits.iter().map(|digit| digit.number()).sum();
            Constraint { kind: &CAGE, clue: Clue::Number(sum), cells: cells.clone() }
        };
        let constraints = self.cages.iter().map(constraint).collect();
        let variant = Variant { constraints, ..puzzle.layout.variant().clone() };
        Some(Board { layout: variant.layout(puzzle.size()).ok()?, ..puzzle.clone() })
    }
}
