//! The tile kernel that looks up every row of a tile, for rules that depend on where their
//! neighbours are.
//!
//! `aging` and `alternating` use it, because they keep their cells as [`Rows`]. Plain two-state
//! rules use `patchwise`, which can skip parts of a tile.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::kernel::{
    Block, BlockRow, FIRST, Padded, Rows, SIDE, Shape, TileCells, TileKernel, WakeSet, load,
    overwrite, store,
};
use crate::automata::engine::lookup::{Halves, Lookup, halves_between};

#[derive(Clone)]
pub struct Rowwise {
    lookup: Lookup,
    halves: Halves<Padded>,
    next: Rows,
}

impl Rowwise {
    pub fn new(lookup: Lookup) -> Self {
        Self { lookup, halves: [Padded::EMPTY; 2], next: Rows::EMPTY }
    }
}

impl TileKernel for Rowwise {
    type TileCells = Rows;

    #[inline(always)]
    fn step<S: Simd>(
        &mut self,
        simd: S,
        block: Block<Rows>,
        shape: Shape,
        target: &mut Rows,
    ) -> WakeSet {
        let Self { lookup, halves: [Padded(firsts), Padded(lasts)], next } = self;
        for row in (0..SIDE).step_by(S::u64s::LEN) {
            let [west, _, east] = shape.rows_and_sides(simd, block, row);
            let [first, last] = halves_between(west, east);
            store::<S>(first, firsts, FIRST + row);
            store::<S>(last, lasts, FIRST + row);
        }
        for BlockRow { first, row, place } in shape.outer_rows() {
            let [west, _, east] = shape.row_and_sides(block, first, |tile| tile.0[row]);
            [firsts[place], lasts[place]] = halves_between(west, east);
        }
        for (at, next) in (FIRST..).step_by(8).zip(next.0.as_chunks_mut::<8>().0) {
            let rows = |at: usize| {
                [
                    u64x8::from_slice(simd, &firsts[at..at + 8]),
                    u64x8::from_slice(simd, &lasts[at..at + 8]),
                ]
            };
            lookup.next(simd, [rows(at - 1), rows(at), rows(at + 1)]).store_slice(next);
        }
        overwrite(
            simd,
            target,
            shape,
            #[inline(always)]
            |row| load(simd, &next.0, row),
        )
        .wake_set(shape)
    }
}
