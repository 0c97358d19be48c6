//! A board in each lane of a vector, and the way in and out of a single lane.

use fearless_simd::prelude::*;

use super::guess::Spot;
use super::triads::{Boxes, Triads, three};
use crate::sudoku::digits::Digit;
use crate::sudoku::size::Cell;
use crate::sudoku::{Board, Size};

pub struct Boards<S: Simd>(pub Boxes<S::u16s>);

#[inline(always)]
fn cell_at(square: usize, row: usize, column: usize) -> Cell {
    (square / 3 * 3 + row) * 9 + square % 3 * 3 + column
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
        for square in 0..9 {
            let givens = three!(|row| three!(|column| givens[cell_at(square, row, column)]));
            self.set_box(lane, square, &Triads::with_givens(givens));
        }
    }

    /// The board of a lane whose cells are all filled.
    #[inline(always)]
    pub fn solution(&self, lane: usize) -> Board {
        let mut cells = [None; 81];
        for square in 0..9 {
            let Triads { lying, standing } = self.get_box(lane, square);
            for row in 0..3 {
                for column in 0..3 {
                    let index = u32::from(lying[row] & standing[column]).trailing_zeros();
                    cells[cell_at(square, row, column)] = Digit::new(index as u8 + 1);
                }
            }
        }
        Board::classic(Size::NINE, cells.into())
    }

    #[inline(always)]
    pub fn save(&self, lane: usize, saved: &mut Boxes<u16>) {
        for (square, triads) in saved.iter_mut().enumerate() {
            *triads = self.get_box(lane, square);
        }
    }

    #[inline(always)]
    pub fn restore(&mut self, lane: usize, saved: &Boxes<u16>) {
        for (square, triads) in saved.iter().enumerate() {
            self.set_box(lane, square, triads);
        }
    }

    /// The digits that an open cell may hold.
    #[inline(always)]
    pub fn digits(&self, lane: usize, spot: Spot) -> u16 {
        let Triads { lying, standing } = &self.0[spot.square];
        lying[spot.row].as_slice()[lane] & standing[spot.column].as_slice()[lane]
    }

    /// Fills a cell, by binding `digit`, a set of one, to both of its triads.
    #[inline(always)]
    pub fn fill(&mut self, lane: usize, spot: Spot, digit: u16) {
        let Triads { lying, standing } = &mut self.0[spot.square];
        for at in 0..3 {
            lying[at].as_mut_slice()[lane] &= if at == spot.row { !0 } else { !digit };
            standing[at].as_mut_slice()[lane] &= if at == spot.column { !0 } else { !digit };
        }
    }

    #[inline(always)]
    fn get_box(&self, lane: usize, square: usize) -> Triads<u16> {
        let Triads { lying, standing } = &self.0[square];
        Triads {
            lying: three!(|at| lying[at].as_slice()[lane]),
            standing: three!(|at| standing[at].as_slice()[lane]),
        }
    }

    #[inline(always)]
    fn set_box(&mut self, lane: usize, square: usize, triads: &Triads<u16>) {
        for at in 0..3 {
            self.0[square].lying[at].as_mut_slice()[lane] = triads.lying[at];
            self.0[square].standing[at].as_mut_slice()[lane] = triads.standing[at];
        }
    }
}
