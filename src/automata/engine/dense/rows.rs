//! A tile with a bit for each cell, laid out for vectors.
//!
//! The 64 rows are stored in eight *lines* of eight. The rows above and below those of a vector
//! are then whole vectors too, in the line before and the line after:
//!
//! ```text
//! above    -1   7  15 .. 55      only in a `Padded`
//! line 0    0   8  16 .. 56
//! line 1    1   9  17 .. 57
//!   ..
//! line 7    7  15  23 .. 63
//! below     8  16  24 .. 64      only in a `Padded`
//! ```
//!
//! A row's position in this order is its *slot*.

use std::ops::{Index, IndexMut};

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::kernel::{
    Block, CENTRE, Changes, EAST, NORTH_WEST, Run, SIDE, SOUTH_WEST, Shape, TileCells, WEST, last,
};
use crate::automata::world::cells::Word;
use crate::automata::world::{Cells, State};

/// The rows in a line.
pub const LINE: usize = 8;

/// The slot of a row, and also the row in a slot.
#[inline(always)]
const fn slot(row: usize) -> usize {
    row % LINE * LINE + row / LINE
}

/// The rows by their slots. It is indexed by row. Bit 0 of a row is its westmost cell.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Rows(pub [u64; SIDE]);

impl Index<usize> for Rows {
    type Output = u64;

    #[inline(always)]
    fn index(&self, row: usize) -> &u64 {
        &self.0[slot(row)]
    }
}

impl IndexMut<usize> for Rows {
    #[inline(always)]
    fn index_mut(&mut self, row: usize) -> &mut u64 {
        &mut self.0[slot(row)]
    }
}

impl TileCells for Rows {
    const EMPTY: Self = Self([0; SIDE]);

    #[inline(always)]
    fn live(&self, row: usize) -> u64 {
        self[row]
    }

    fn set_row(&mut self, row: usize, live: u64, _: &mut impl Iterator<Item = State>) {
        self[row] = live;
    }

    #[inline(always)]
    fn list_row(&self, _: usize, word: Word, cells: &mut Cells) {
        cells.push(word);
    }

    #[inline(always)]
    fn copy_run(&mut self, to: Run, source: &Self, from: Run) {
        let (bits, mask) = (source.bits_from(from), u64::MAX >> (SIDE - usize::from(to.length)));
        let (row, column) = to.cell(0);
        if to.step.0 == 0 {
            self[row] = self[row] & !(mask << column) | (bits & mask) << column;
            return;
        }
        let (bits, mask) = ((bits & mask) << row, mask << row);
        for (cells, row) in self.0.iter_mut().zip(&ROWS) {
            *cells = *cells & !((mask >> row & 1) << column) | (bits >> row & 1) << column;
        }
    }
}

impl Rows {
    /// A bit for each cell of `run`, the first lowest, and for those beyond its end.
    #[inline(always)]
    fn bits_from(&self, run: Run) -> u64 {
        let (row, column) = run.cell(0);
        let (bits, first) = if run.step.0 == 0 {
            (self[row], column)
        } else {
            let add = |bits, (cells, row): (&u64, &u64)| bits | (cells >> column & 1) << row;
            (self.0.iter().zip(&ROWS).fold(0, add), row)
        };
        let is_forwards = run.step.0 + run.step.1 > 0;
        if is_forwards { bits >> first } else { bits.reverse_bits() >> (SIDE - 1 - first) }
    }
}

/// What a kernel has computed for each row of a tile, and for the rows above and below.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Padded(pub [u64; SIDE + 2 * LINE]);

impl Padded {
    pub const EMPTY: Self = Self([0; _]);

    /// Adds the rows outside the tile, once its own have been stored from [`LINE`] on.
    #[inline(always)]
    pub fn surround<S: Simd>(&mut self, simd: S, shape: Shape, [above, below]: [u64; 2]) {
        if shape.height < Shape::FULL.height {
            self.0[LINE + slot(shape.height.into())] = below;
        }
        let lines = self.0.as_chunks_mut::<LINE>().0;
        let (first, last) =
            (u64x8::from_slice(simd, &lines[1]), u64x8::from_slice(simd, &lines[8]));
        last.shift_elements_right::<1>(above).store_slice(&mut lines[0]);
        first.shift_elements_left::<1>(below).store_slice(&mut lines[9]);
    }
}

impl Shape {
    /// The [`row_and_sides`](Self::row_and_sides) just above the centre tile, and just below it.
    #[inline(always)]
    pub fn outer_rows_and_sides(self, block: Block<Rows>) -> [[u64; 3]; 2] {
        [
            self.row_and_sides(block, NORTH_WEST, |tile| tile[last(self.north_height)]),
            self.row_and_sides(block, SOUTH_WEST, |tile| tile[0]),
        ]
    }

    /// Like [`row_and_sides`](Self::row_and_sides), for a vector of the centre tile from slot `at`.
    #[inline(always)]
    pub fn rows_and_sides<S: Simd>(self, simd: S, block: Block<Rows>, at: usize) -> [S::u64s; 3] {
        let cells = load(simd, &block[CENTRE].0, at);
        let west = load(simd, &block[WEST].0, at) >> last(self.west_width) as u32;
        let east = load(simd, &block[EAST].0, at) << last(self.width) as u32;
        [(cells << 1) | west, cells, (cells >> 1) | east]
    }

    /// Clears the bits that lie outside the tile, in a vector of rows from slot `at` on.
    #[inline(always)]
    fn cut<S: Simd>(self, simd: S, rows: S::u64s, at: usize) -> S::u64s {
        if self == Self::FULL {
            return rows;
        }
        let columns = S::u64s::splat(simd, u64::MAX >> (SIDE - 1 - last(self.width)));
        // The highest bit of the difference is set where a row lies beyond the last.
        let is_outside =
            (S::u64s::splat(simd, last(self.height) as u64) - load(simd, &ROWS, at)) >> 63;
        rows & columns & (is_outside - 1)
    }
}

/// The row in each slot.
static ROWS: [u64; SIDE] = {
    let (mut rows, mut at) = ([0; SIDE], 0);
    while at < SIDE {
        rows[at] = slot(at) as u64;
        at += 1;
    }
    rows
};

#[inline(always)]
pub fn load<S: Simd>(simd: S, rows: &[u64], first: usize) -> S::u64s {
    S::u64s::from_slice(simd, &rows[first..first + S::u64s::LEN])
}

#[inline(always)]
pub fn store<S: Simd>(vector: S::u64s, rows: &mut [u64], first: usize) {
    vector.store_slice(&mut rows[first..first + S::u64s::LEN]);
}

/// Overwrites `target`, a vector of rows at a time, and returns what has changed. `next` is given
/// the first slot of each vector, and its result is cut to `shape`. It is called for an even line
/// and then at once for the odd line below, so that the two calls can share work.
#[inline(always)]
pub fn overwrite<S: Simd>(
    simd: S,
    target: &mut Rows,
    shape: Shape,
    mut next: impl FnMut(usize) -> S::u64s,
) -> Changes {
    let last_row = last(shape.height);
    let (old_top, old_bottom) = (target[0], target[last_row]);
    let mut changed = S::u64s::splat(simd, 0);
    for pair in 0..SIDE / (2 * LINE) {
        for vector in 0..LINE / S::u64s::LEN {
            let upper = 2 * LINE * pair + S::u64s::LEN * vector;
            for (at, rows) in [(upper, next(upper)), (upper + LINE, next(upper + LINE))] {
                let rows = shape.cut(simd, rows, at);
                changed |= rows ^ load(simd, &target.0, at);
                store::<S>(rows, &mut target.0, at);
            }
        }
    }
    Changes {
        top_row: old_top ^ target[0],
        bottom_row: old_bottom ^ target[last_row],
        any_row: changed.as_slice().iter().fold(0, |any, lane| any | lane),
    }
}
