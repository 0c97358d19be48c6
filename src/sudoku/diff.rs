//! Compares boards with the expected ones, for `sudoku diff`, and says what is wrong with each cell
//! that differs.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::Board;
use super::format::{Puzzle, Puzzles, Reader};
use super::size::{Cell, Size};
use super::variant::Variant;
use crate::text::diff::align::{self, Row, Streams};
use crate::text::diff::{Difference, Differences, NA, Side};
use crate::text::{Fault, Wait};

/// A cell in which the boards differ.
struct WrongCell<'a> {
    cell: Cell,
    /// The actual digits, under the rules of the expected board.
    board: &'a Board,
    givens: Option<&'a Board>,
    /// Whether the actual board is full, keeps the rules, and keeps any givens.
    is_solution: bool,
}

/// The cause of a wrong cell is the first of these that applies.
const MISTAKES: [fn(&WrongCell) -> Option<String>; 4] =
    [left_empty, given_changed, clash, another_solution];

fn left_empty(wrong: &WrongCell) -> Option<String> {
    let is_given = wrong.givens.is_some_and(|givens| givens.cells[wrong.cell].is_some());
    (wrong.board.cells[wrong.cell].is_none() && !is_given).then(|| "left empty".to_owned())
}

fn given_changed(wrong: &WrongCell) -> Option<String> {
    wrong.givens?.cells[wrong.cell].map(|_| "a given changed".to_owned())
}

fn clash(&WrongCell { cell, board, .. }: &WrongCell) -> Option<String> {
    let rival =
        board.rival(cell, board.cells[cell]?).map(|(_, rival)| board.size().cell_name(rival));
    let other = rival.or_else(|| Some(board.broken_at(cell)?.name.clone()))?;
    Some(format!("a clash with {other}"))
}

fn another_solution(wrong: &WrongCell) -> Option<String> {
    let doubt = if wrong.givens.is_some() { "" } else { ", if it keeps the givens" };
    wrong.is_solution.then(|| format!("another valid solution{doubt}"))
}

pub fn compare(
    expected: Puzzles,
    actual: Reader,
    differences: &mut Differences,
) -> Result<(), Fault> {
    let named = actual.hints.variant.clone();
    align::run(&mut Boards {
        expected,
        actual,
        named,
        counts: [0, 0],
        are_solutions: true,
        peeked: None,
        differences,
    })
}

struct Boards<'a, 'b> {
    expected: Puzzles,
    actual: Reader,
    /// What the user has said about the boards.
    named: Variant,
    /// The number of boards that have been read from each side.
    counts: [u64; 2],
    /// Whether all expected boards so far are full.
    are_solutions: bool,
    /// An actual board that has been read too early.
    peeked: Option<Puzzle>,
    differences: &'a mut Differences<'b>,
}

struct Numbered {
    number: u64,
    puzzle: Puzzle,
}

impl Row for Numbered {
    fn key(&self) -> u64 {
        let digits = self.puzzle.board.cells.iter().map(|cell| cell.map(|digit| digit.index()));
        FixedState::default().hash_one(Vec::from_iter(digits))
    }

    fn bytes(&self) -> usize {
        self.puzzle.board.cells.len()
    }
}

/// Boards are alike if most of the cells that both have filled are equal.
fn are_alike(first: &Board, second: &Board) -> bool {
    let cells = first.cells.iter().zip(&second.cells);
    let filled = cells.filter(|(first, second)| first.is_some() && second.is_some());
    2 * filled.clone().filter(|(first, second)| first == second).count() > filled.count()
}

impl Boards<'_, '_> {
    /// Many programs print the puzzle before its solution. Where solutions are expected, a board is passed
    /// over if the next one is a fuller version of it.
    fn next_actual(&mut self) -> Result<Option<Puzzle>, Fault> {
        let mut next = || self.actual.next_puzzle(Wait::Yes);
        let Some(mut puzzle) =
            self.peeked.take().map_or_else(&mut next, |peeked| Ok(Some(peeked)))?
        else {
            return Ok(None);
        };
        let filled = |puzzle: &Puzzle| puzzle.board.cells.iter().flatten().count();
        while self.are_solutions && !puzzle.board.is_full() && puzzle.board.clash().is_none() {
            self.peeked = next()?;
            let is_fuller = |later: &mut Puzzle| {
                filled(later) > filled(&puzzle) && are_alike(&puzzle.board, &later.board)
            };
            let Some(fuller) = self.peeked.take_if(is_fuller) else { break };
            puzzle = fuller;
        }
        Ok(Some(puzzle))
    }

    /// A line of 16, 36 or 64 digits could be a small board or one row of a large one. So the actual
    /// boards are given the size of the expected ones, as long as those have one small size.
    fn lend_size(&mut self, expected: &Board) {
        let (hinted, size) = (&mut self.actual.hints.variant, expected.size());
        if self.counts == [1, 0] && size < Size::NINE && self.named.size.is_none() {
            hinted.size = Some(size);
        } else if hinted.size != Some(size) {
            *hinted = self.named.clone();
        }
    }
}

impl Streams for Boards<'_, '_> {
    type Row = Numbered;

    fn read(&mut self, side: Side) -> Result<Option<Numbered>, Fault> {
        let puzzle = match side {
            Side::Expected => self.expected.next(Wait::Yes)?,
            Side::Actual => self.next_actual()?,
        };
        let Some(puzzle) = puzzle else { return Ok(None) };
        self.counts[side as usize] += 1;
        if side == Side::Expected {
            self.are_solutions &= puzzle.board.is_full();
            self.lend_size(&puzzle.board);
        }
        Ok(Some(Numbered { number: self.counts[side as usize], puzzle }))
    }

    fn are_alike(&self, expected: &Numbered, actual: &Numbered) -> bool {
        are_alike(&expected.puzzle.board, &actual.puzzle.board)
    }

    fn moved(&mut self, expected: &Numbered, actual: &Numbered) -> Result<(), Fault> {
        let places = [expected, actual].map(|board| format!("board {}", board.number));
        self.differences.add(|| Difference::new([&expected.number.to_string(), NA], places))
    }

    fn pair(&mut self, expected: &Numbered, actual: &Numbered) -> Result<(), Fault> {
        let (Puzzle { board: right, symbols, givens, .. }, found) =
            (&expected.puzzle, &actual.puzzle.board);
        if right.cells == found.cells {
            return Ok(());
        }
        let (number, size) = (expected.number.to_string(), right.size());
        if found.size() != size {
            let sizes = [size, found.size()].map(|size| size.to_string());
            return self.differences.add(|| Difference::new([&number, NA], sizes));
        }
        let (board, givens) =
            (&Board::new(right.layout.clone(), found.cells.clone()), givens.as_deref());
        let is_solution = right.is_full()
            && board.is_full()
            && board.clash().is_none()
            && givens.is_none_or(|givens| givens.first_missing_from(board).is_none());
        for cell in (0..size.cell_count()).filter(|&cell| right.cells[cell] != board.cells[cell]) {
            self.differences.add(|| {
                let name =
                    |side: &Board| side.cells[cell].map_or(".".into(), |digit| symbols.name(digit));
                let wrong = WrongCell { cell, board, givens, is_solution };
                Difference::new([&number, &size.cell_name(cell)], [right, board].map(name))
                    .because(MISTAKES.iter().find_map(|mistake| mistake(&wrong)))
            })?;
        }
        Ok(())
    }

    fn alone(&mut self, side: Side, board: &Numbered) -> Result<(), Fault> {
        self.differences.add(|| Difference::new([&board.number.to_string(), NA], side.alone()))
    }
}
