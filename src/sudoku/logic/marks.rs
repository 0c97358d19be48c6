//! Pencil marks.

use super::step::Finding;
use crate::sudoku::digits::{Digit, Digits};
use crate::sudoku::layout::House;
use crate::sudoku::size::Cell;
use crate::sudoku::{Board, Layout};

/// The digits that each empty cell may still hold.
pub struct Marks<'a> {
    pub layout: &'a Layout,
    pub cells: Vec<Digits>,
}

impl<'a> Marks<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self { layout: &board.layout, cells: board.candidates() }
    }

    /// A bit for each position in `house` where `digit` may go.
    #[inline]
    pub fn places(&self, house: House, digit: Digit) -> u64 {
        let cells = self.layout.cells(house).iter().enumerate();
        cells.map(|(position, &cell)| u64::from(self.cells[cell].contains(digit)) << position).sum()
    }

    pub fn cells_at(&self, house: House, places: u64) -> impl Iterator<Item = Cell> + use<'a> {
        let cells = self.layout.cells(house);
        crate::bits::ones(places).map(|position| cells[position])
    }

    /// The marks for any of `digits` in `cells`.
    pub fn among(&self, cells: impl Iterator<Item = Cell>, digits: Digits) -> Vec<(Cell, Digit)> {
        cells
            .flat_map(|cell| (self.cells[cell] & digits).iter().map(move |digit| (cell, digit)))
            .collect()
    }

    pub fn is_done(&self) -> bool {
        self.cells.iter().all(|digits| digits.is_empty())
    }

    pub fn apply(&mut self, finding: &Finding) {
        let cells = &mut self.cells[..];
        let mut remove = |cell: Cell, digit| cells[cell] = cells[cell] - Digits::only(digit);
        finding.removed.iter().for_each(|&(cell, digit)| remove(cell, digit));
        if let Some((cell, digit)) = finding.placed {
            for &house in self.layout.houses_of(cell) {
                self.layout.cells(house).iter().for_each(|&peer| remove(peer, digit));
            }
            cells[cell] = Digits::NONE;
        }
    }
}
