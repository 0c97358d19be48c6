//! Takes a square of 32x32 cells through four generations, without leaving the registers.
//!
//! What lies beyond the square is unknown, so each generation leaves one more ring of cells wrong.
//! After four generations the middle 24x24 cells are still right.
//!
//! The rows are interleaved over four vectors, so that the row below any row is in the same lane of
//! the next vector. Only past the last vector must lanes be shifted. A step puts each new row where
//! the row above it was, so lanes only ever shift one way:
//!
//! ```text
//!             at the start         after one step       after four steps
//! vector 0    0  4   8 .. 28       1  5   9 ..          4   8 .. 24
//! vector 1    1  5   9 .. 29       2  6  10 ..          5   9 .. 25
//! vector 2    2  6  10 .. 30       3  7  11 ..          6  10 .. 26
//! vector 3    3  7  11 .. 31       4  8  12 ..          7  11 .. 27
//! ```
//!
//! So the valid rows, 4 to 27, end up in the first six lanes.

use fearless_simd::prelude::*;
use fearless_simd::{u32x8, u64x4};

use crate::automata::engine::gates::{Logic, RowSum};
use crate::automata::engine::lookup::{Lookup, halves};

pub type Window<S> = [u32x8<S>; 4];

/// A rule, as it is applied to a window.
pub trait WindowKernel {
    fn step<S: Simd>(&self, simd: S, window: Window<S>) -> Window<S>;
}

/// Shifts a vector by one lane, which replaces each row by the row four further down.
#[inline(always)]
fn below<S: Simd>(rows: u64x4<S>) -> u64x4<S> {
    rows.bitcast::<u32x8<S>>().rotate_elements_left::<1>().bitcast()
}

/// Rearranges the rows as a step does, without changing any cell.
#[inline(always)]
pub fn moved<S: Simd>([a, b, c, d]: Window<S>) -> Window<S> {
    [b, c, d, below(a.bitcast()).bitcast()]
}

/// Joins the lanes in pairs, because the gates take lanes of 64 bits. A shift then lets bits cross
/// from one row to another, but only at the sides, where the cells are wrong anyway.
#[inline(always)]
fn paired<S: Simd>([a, b, c, d]: Window<S>) -> [u64x4<S>; 4] {
    [a.bitcast(), b.bitcast(), c.bitcast(), d.bitcast()]
}

impl<L: Logic> WindowKernel for L {
    #[inline(always)]
    fn step<S: Simd>(&self, simd: S, window: Window<S>) -> Window<S> {
        let rows = paired(window);
        let (a, b) = (RowSum::within(rows[0]), RowSum::within(rows[1]));
        let (c, d) = (RowSum::within(rows[2]), RowSum::within(rows[3]));
        let fifth = below(rows[0]);
        let (e, f) = (RowSum::within(fifth), RowSum::within(below(rows[1])));
        [
            self.next(simd, rows[1], [b, c, a]).bitcast(),
            self.next(simd, rows[2], [b, c, d]).bitcast(),
            self.next(simd, rows[3], [d, e, c]).bitcast(),
            self.next(simd, fifth, [d, e, f]).bitcast(),
        ]
    }
}

impl WindowKernel for Lookup {
    #[inline(always)]
    fn step<S: Simd>(&self, simd: S, window: Window<S>) -> Window<S> {
        let [a, b, c, d] = paired(window);
        let (e, f) = (below(a), below(b));
        let [ab, bc, cd] = [halves(a.combine(b)), halves(b.combine(c)), halves(c.combine(d))];
        let (de, ef) = (halves(d.combine(e)), halves(e.combine(f)));
        let ((b, c), (d, e)) =
            (self.next(simd, [ab, bc, cd]).split(), self.next(simd, [cd, de, ef]).split());
        [b.bitcast(), c.bitcast(), d.bitcast(), e.bitcast()]
    }
}
