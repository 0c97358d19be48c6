//! The tile kernel for two-state rules that only count their neighbours, such as Life.
//!
//! A first pass adds each cell to its west and east neighbours. A second pass adds the sums of
//! three rows, and applies the rule. `gates` explains the arithmetic.

use fearless_simd::prelude::*;

use super::kernel::{Block, CENTRE, SIDE, Shape, TileKernel, WakeSet};
use super::rows::{LINE, Padded, Rows, load, overwrite, store};
use crate::automata::engine::gates::{Logic, RowSum};

#[derive(Clone)]
pub struct Counting<L> {
    logic: L,
    sums: RowSum<Padded>,
}

impl<L> Counting<L> {
    pub fn new(logic: L) -> Self {
        Self { logic, sums: RowSum { ones: Padded::EMPTY, other: Padded::EMPTY } }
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
        let Self { logic, sums: RowSum { ones, other } } = self;
        for at in (0..SIDE).step_by(S::u64s::LEN) {
            let sum = RowSum::of(shape.rows_and_sides(simd, block, at));
            store::<S>(sum.ones, &mut ones.0, LINE + at);
            store::<S>(sum.other, &mut other.0, LINE + at);
        }
        let [above, below] = shape.outer_rows_and_sides(block);
        let (above, below) = (RowSum::of_bits(simd, above), RowSum::of_bits(simd, below));
        ones.surround(simd, shape, [above.ones, below.ones]);
        other.surround(simd, shape, [above.other, below.other]);
        overwrite(
            simd,
            target,
            shape,
            #[inline(always)]
            |at| {
                // An even line and the odd line below it begin with the same two sums.
                let upper = LINE + (at & !LINE);
                let third = if at & LINE == 0 { upper - LINE } else { upper + 2 * LINE };
                let sums = [
                    sum_at(simd, ones, other, upper),
                    sum_at(simd, ones, other, upper + LINE),
                    sum_at(simd, ones, other, third),
                ];
                logic.next(simd, load(simd, &block[CENTRE].0, at), sums)
            },
        )
        .wake_set(shape)
    }
}

#[inline(always)]
fn sum_at<S: Simd>(simd: S, ones: &Padded, other: &Padded, at: usize) -> RowSum<S::u64s> {
    RowSum { ones: load(simd, &ones.0, at), other: load(simd, &other.0, at) }
}
