//! The tile kernel that looks up every row of a tile, for rules that depend on where their
//! neighbours are.
//!
//! `aging` and `alternating` use it, because they keep their cells as [`Rows`]. Plain two-state
//! rules use `patchwise`, which can skip parts of a tile.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::kernel::{Block, SIDE, Shape, TileCells, TileKernel, WakeSet};
use super::rows::{LINE, Padded, Rows, load, overwrite, store};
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
        let Self { lookup, halves: [firsts, lasts], next } = self;
        for at in (0..SIDE).step_by(S::u64s::LEN) {
            let [west, _, east] = shape.rows_and_sides(simd, block, at);
            let [first, last] = halves_between(west, east);
            store::<S>(first, &mut firsts.0, LINE + at);
            store::<S>(last, &mut lasts.0, LINE + at);
        }
        let [above, below] =
            shape.outer_rows_and_sides(block).map(|[west, _, east]| halves_between(west, east));
        firsts.surround(simd, shape, [above[0], below[0]]);
        lasts.surround(simd, shape, [above[1], below[1]]);
        let (firsts, lasts) = (firsts.0.as_chunks::<LINE>().0, lasts.0.as_chunks::<LINE>().0);
        for (line, next) in next.0.as_chunks_mut::<LINE>().0.iter_mut().enumerate() {
            let rows = |line: usize| {
                [u64x8::from_slice(simd, &firsts[line]), u64x8::from_slice(simd, &lasts[line])]
            };
            lookup.next(simd, [rows(line), rows(line + 1), rows(line + 2)]).store_slice(next);
        }
        overwrite(
            simd,
            target,
            shape,
            #[inline(always)]
            |at| load(simd, &next.0, at),
        )
        .wake_set(shape)
    }
}
