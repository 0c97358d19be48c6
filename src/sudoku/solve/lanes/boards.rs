//! The boards of all lanes, stored so that a vector holds one triad of every board. `triads.rs`
//! works on whole vectors. This file has the operations on a single lane: to load a puzzle, to save
//! and restore a board, and to fill a cell.

use fearless_simd::prelude::*;

use super::guess::CellAddress;
use super::triads::{Boxes, Triads, three};
use crate::sudoku::digits::Digit;
use crate::sudoku::size::Cell;
use crate::sudoku::{Board, Size};

pub struct Boards<S: Simd>(pub Boxes<S::u16s>);

#[inline(always)]
fn cell_at(box_index: usize, row: usize, column: usize) -> Cell {
    (box_index / 3 * 3 + row) * 9 + box_index % 3 * 3 + column
}

impl<S: Simd> Boards<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let nothing = [S::u16s::splat(simd, 0); 3];
        Self([Triads { lying: nothing, standing: nothing }; 9])
    }

    #[inline(always)]
    pub fn load(&mut self, lane: usize, puzzle: &Board) {
        let mut givens = [0; 81];
        for (given, cell) in givens.iter_mut().zip(&puzzle.cells[..81]) {
            *given = cell.map_or(0, |digit| 1 << digit.index());
        }
        for box_index in 0..9 {
            let givens = three!(|row| three!(|column| givens[cell_at(box_index, row, column)]));
            self.set_box(lane, box_index, &Triads::with_givens(givens));
        }
    }

    /// The board of a lane whose cells are all filled.
    #[inline(always)]
    pub fn solution(&self, lane: usize) -> Board {
        let mut cells = [None; 81];
        for box_index in 0..9 {
            let Triads { lying, standing } = self.get_box(lane, box_index);
            for row in 0..3 {
                for column in 0..3 {
                    let index = u32::from(lying[row] & standing[column]).trailing_zeros();
                    cells[cell_at(box_index, row, column)] = Digit::new(index as u8 + 1);
                }
            }
        }
        Board::classic(Size::NINE, cells.into())
    }

    #[inline(always)]
    pub fn save(&self, lane: usize, saved: &mut Boxes<u16>) {
        for (box_index, triads) in saved.iter_mut().enumerate() {
            *triads = self.get_box(lane, box_index);
        }
    }

    #[inline(always)]
    pub fn restore(&mut self, lane: usize, saved: &Boxes<u16>) {
        for (box_index, triads) in saved.iter().enumerate() {
            self.set_box(lane, box_index, triads);
        }
    }

    /// The digits that an open cell may hold.
    #[inline(always)]
    pub fn digits(&self, lane: usize, address: CellAddress) -> u16 {
        let Triads { lying, standing } = &self.0[address.box_index];
        lying[address.row].as_slice()[lane] & standing[address.column].as_slice()[lane]
    }

    /// Fills a cell, by binding `digit`, a set of one, to both of its triads.
    #[inline(always)]
    pub fn fill(&mut self, lane: usize, address: CellAddress, digit: u16) {
        let Triads { lying, standing } = &mut self.0[address.box_index];
        for at in 0..3 {
            lying[at].as_mut_slice()[lane] &= if at == address.row { !0 } else { !digit };
            standing[at].as_mut_slice()[lane] &= if at == address.column { !0 } else { !digit };
        }
    }

    #[inline(always)]
    fn get_box(&self, lane: usize, box_index: usize) -> Triads<u16> {
        let Triads { lying, standing } = &self.0[box_index];
        Triads {
            lying: three!(|at| lying[at].as_slice()[lane]),
            standing: three!(|at| standing[at].as_slice()[lane]),
        }
    }

    #[inline(always)]
    fn set_box(&mut self, lane: usize, box_index: usize, triads: &Triads<u16>) {
        for at in 0..3 {
            self.0[box_index].lying[at].as_mut_slice()[lane] = triads.lying[at];
            self.0[box_index].standing[at].as_mut_slice()[lane] = triads.standing[at];
        }
    }
}
