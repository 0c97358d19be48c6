//! The tile kernel for two-state rules that only count their neighbours, such as Life.
//!
//! A first pass adds each cell to its west and east neighbours. A second pass adds the sums of
//! three rows, and applies the rule. `gates` explains the arithmetic.

use fearless_simd::prelude::*;

use super::kernel::{
    Block, BlockRow, CENTRE, FIRST, Padded, Rows, SIDE, Shape, TileKernel, WakeSet, load,
    overwrite, store,
};
use crate::automata::engine::gates::{Logic, Total, add, add_bits};

#[derive(Clone)]
pub struct Counting<L> {
    logic: L,
    /// The two digits of the row sums.
    ones: Padded,
    twos: Padded,
}

impl<L> Counting<L> {
    pub fn new(logic: L) -> Self {
        Self { logic, ones: Padded::EMPTY, twos: Padded::EMPTY }
    }
}

impl<L: Logic> TileKernel for Counting<L> {
    type TileCells = Rows;

    #[inline(always)]
    fn step<S: Simd>(
        &mut self,
        simd: S,
        block: Block<Rows>,
        shape: Shape,
        target: &mut Rows,
    ) -> WakeSet {
        // Nearly all tiles are full, and with a constant shape the compiler emits less code.
        if shape == Shape::FULL {
            self.step_shaped(simd, block, Shape::FULL, target)
        } else {
            self.step_shaped(simd, block, shape, target)
        }
    }
}

impl<L: Logic> Counting<L> {
    #[inline(always)]
    fn step_shaped<S: Simd>(
        &mut self,
        simd: S,
        block: Block<Rows>,
        shape: Shape,
        target: &mut Rows,
    ) -> WakeSet {
        let Self { logic, ones: Padded(ones), twos: Padded(twos) } = self;
        // A vector load stalls on recent narrow stores that it overlaps, so the two outer rows are
        // stored first.
        for BlockRow { first, row, place } in shape.outer_rows() {
            let [west, cells, east] = shape.row_and_sides(block, first, |tile| tile.0[row]);
            (ones[place], twos[place]) = add_bits(west, cells, east);
        }
        let [_, BlockRow { place: below, .. }] = shape.outer_rows();
        let sum_below = (ones[below], twos[below]);
        for row in (0..SIDE).step_by(S::u64s::LEN) {
            let [west, cells, east] = shape.rows_and_sides(simd, block, row);
            let sum = add(west, cells, east);
            store::<S>(sum.0, ones, FIRST + row);
            store::<S>(sum.1, twos, FIRST + row);
        }
        // In a short tile, the loop has just overwritten the sum of the row below.
        (ones[below], twos[below]) = sum_below;
        overwrite(
            simd,
            target,
            shape,
            #[inline(always)]
            |row| {
                let total =
                    Total::of(around(simd, ones, FIRST + row), around(simd, twos, FIRST + row));
                logic.next(simd, load(simd, &block[CENTRE].0, row), total)
            },
        )
        .wake_set(shape)
    }
}

/// The vector of rows from `row` on, between the vectors one row up and one row down.
#[inline(always)]
fn around<S: Simd>(simd: S, rows: &[u64], row: usize) -> [S::u64s; 3] {
    [load(simd, rows, row - 1), load(simd, rows, row), load(simd, rows, row + 1)]
}
