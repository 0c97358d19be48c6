//! HashLife's leaves for rules with more than two states: 4x4 cells, with a word for each row and a
//! byte for each cell.

use super::leaves::{Leaves, Unpacked};
use super::store::Words;
use crate::automata::engine::memo::Memo;
use crate::automata::rule::Local;

#[derive(Clone)]
pub struct ByteLeaves(Memo);

impl ByteLeaves {
    pub fn new(rule: &Local) -> Self {
        Self(Memo::new(rule))
    }

    /// The next generation of 8x8 cells, leaving out a border that is `MARGIN` cells wide.
    #[inline(always)]
    fn step<const MARGIN: usize>(&mut self, rows: [u64; 8]) -> [u64; 8] {
        let mut next = [0; 8];
        for (row, next) in (MARGIN..8 - MARGIN).zip(&mut next[MARGIN..]) {
            for column in MARGIN..8 - MARGIN {
                let three = |row: usize| (rows[row] >> (8 * (column - 1))) as u32;
                *next |= u64::from(self.0.next(three(row - 1), three(row), three(row + 1)))
                    << (8 * column);
            }
        }
        next
    }
}

impl Leaves for ByteLeaves {
    fn duplicate(&self) -> Box<dyn Leaves> {
        Box::new(self.clone())
    }

    fn level(&self) -> u32 {
        2
    }

    fn advance(&mut self, quarters: [&Words; 4], generations: u32) -> Words {
        let mut rows = std::array::from_fn(|row| {
            let (west, east) = (quarters[row / 4 * 2], quarters[row / 4 * 2 + 1]);
            u64::from(west[row % 4]) | u64::from(east[row % 4]) << 32
        });
        if generations == 2 {
            rows = self.step::<1>(rows);
        }
        if generations > 0 {
            rows = self.step::<2>(rows);
        }
        std::array::from_fn(|row| if row < 4 { (rows[row + 2] >> 16) as u32 } else { 0 })
    }

    fn pack(&self, unpacked: &Unpacked, top: usize, left: usize) -> Words {
        let word = |row: usize| u32::from_le_bytes(unpacked[top + row].as_chunks().0[left / 4]);
        std::array::from_fn(|row| if row < 4 { word(row) } else { 0 })
    }

    fn unpack(&self, leaf: &Words, unpacked: &mut Unpacked, top: usize, left: usize) {
        for (row, word) in unpacked[top..top + 4].iter_mut().zip(leaf) {
            row[left..left + 4].copy_from_slice(&word.to_le_bytes());
        }
    }
}
