//! Picks the cell to guess in, for every lane at once.
//!
//! Each cell gets a cost, and the cheapest wins. Above all it has the fewest digits. Among those,
//! the best guess is the one that tells the other boxes most: its digits are not yet bound to its
//! row or column, so that each guess clears both, and its triads are still wide open. On hard
//! puzzles that takes about half as many guesses as picking the first cell with two digits.

use fearless_simd::prelude::*;

use super::triads::{Boxes, Triads, bound, three};

/// A cell as its box, and its row and column in that box.
#[derive(Clone, Copy, Default)]
pub struct CellAddress {
    pub box_index: usize,
    pub row: usize,
    pub column: usize,
}

// The terms of a cost, as shifts. The lowest four bits are the row and the column.
const PER_DIGIT: u32 = 12;
const PER_BOUND_DIGIT: u32 = 7;
const PER_DIGIT_LOST_TO_A_TRIAD: u32 = 4;

/// A cell's first two digits are free, so the cost of a filled cell wraps round to this or more.
const FILLED: u16 = 1 << 15;

/// For each lane, the cost of its cheapest cell, and the box of that cell.
pub struct Choices<S: Simd> {
    costs: S::u16s,
    box_indices: S::u16s,
}

impl<S: Simd> Choices<S> {
    /// The best cell of each lane. It is valid only in lanes whose board the last revision did not
    /// change.
    #[inline(always)]
    pub fn new(simd: S, boxes: &Boxes<S::u16s>) -> Self {
        let zero = S::u16s::splat(simd, 0);
        let mut best = Self { costs: !zero, box_indices: zero };
        for (box_index, triads) in boxes.iter().enumerate() {
            let costs = cheapest(simd, triads);
            best.box_indices =
                costs.simd_lt(best.costs).select(zero + box_index as u16, best.box_indices);
            best.costs = best.costs.min(costs);
        }
        best
    }

    /// A bit for each lane whose cells are all filled.
    #[inline(always)]
    pub fn full_lanes(&self) -> u64 {
        self.costs.simd_ge(FILLED).to_bitmask()
    }

    #[inline(always)]
    pub fn address(&self, lane: usize) -> CellAddress {
        let cost = usize::from(self.costs.as_slice()[lane]);
        CellAddress {
            box_index: self.box_indices.as_slice()[lane].into(),
            row: cost >> 2 & 3,
            column: cost & 3,
        }
    }
}

/// The cost of the cheapest cell of one box, in each lane.
#[inline(always)]
fn cheapest<S: Simd>(simd: S, &Triads { lying, standing }: &Triads<S::u16s>) -> S::u16s {
    let zero = S::u16s::splat(simd, 0);
    let (in_row, in_column) = (bound::<S>(lying), bound::<S>(standing));
    let row_costs = three!(|row| lost(simd, lying[row]) + (row << 2) as u16 - (2 << PER_DIGIT));
    let column_costs = three!(|column| lost(simd, standing[column]) + column as u16);
    let mut least = !zero;
    for row in 0..3 {
        for column in 0..3 {
            let is_open = (in_row[row] & in_column[column]).simd_eq(0);
            let digits = is_open.select(lying[row] & standing[column], zero);
            let bound = digits & (in_row[row] | in_column[column]);
            let cost = (digits.count_ones() << PER_DIGIT) + (bound.count_ones() << PER_BOUND_DIGIT);
            least = least.min(cost + row_costs[row] + column_costs[column]);
        }
    }
    least
}

/// The term of a cost for the digits that a triad can no longer hold.
#[inline(always)]
fn lost<S: Simd>(simd: S, triad: S::u16s) -> S::u16s {
    (S::u16s::splat(simd, 9) - triad.count_ones()) << PER_DIGIT_LOST_TO_A_TRIAD
}
