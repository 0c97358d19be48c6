//! Any two-state rule, as a table that byte shuffles look up for many cells at once.
//!
//! A cell and its neighbours are nine bits, so a rule is a table of 512 bits. A SIMD byte shuffle
//! looks up a whole vector of indices at once, but only in a table of 16 bytes, which is 128 bits.
//! So the rule is split into four such tables, and the nine cells find their bit like this:
//!
//! ```text
//! above    a b c     a, b and c choose the bit in the byte
//! middle   d e f     e and f choose the table
//! below    g h i     d, g, h and i choose the byte in the table
//! ```
//!
//! Rows are packed with eight cells to a byte, and a shuffle has one index for each byte. One pass
//! therefore computes one *column*: the cell at one bit position of every byte. Eight passes
//! compute all cells.
//!
//! A pass takes twenty operations, whatever the rule. A circuit of gates would be quicker only for
//! the simplest rules, or on a processor that has no byte shuffle.

use std::ops::{BitAnd, BitOr, Shl, Shr};

use fearless_simd::prelude::*;
use fearless_simd::{i8x64, u8x16, u8x64, u32x16, u64x8};

use crate::automata::rule::{Local, RING_OFFSETS};

/// The lowest bit of each byte.
pub const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// A shuffle table that turns `n` into `1 << n`.
const BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];

/// The four tables of a rule, indexed by `e + 2 * f` in the module's diagram.
#[derive(Clone, Copy)]
pub struct Lookup([[u8; 16]; 4]);

/// Rows, rearranged so that each cell has its west and east neighbours in its own byte.
///
/// Eight cells and their two outer neighbours do not fit in a byte, so there are two copies. The
/// first serves cells 0 to 3 of each byte, and the second cells 4 to 7. In both, the low six bits
/// of a byte are the four cells and one neighbour on either side.
pub type Halves<V> = [V; 2];

/// The [`Halves`] of rows whose first and last cells need not come out right.
#[inline(always)]
pub fn halves<S: Simd>(rows: u64x8<S>) -> Halves<u64x8<S>> {
    [rows << 1, rows >> 3]
}

/// The [`Halves`] of rows that are given as the west neighbour and the east neighbour of each cell.
/// This works for rows of any width, even a single cell.
#[inline(always)]
pub fn halves_between<V>(west: V, east: V) -> Halves<V>
where
    V: Copy
        + BitAnd<u64, Output = V>
        + BitOr<Output = V>
        + Shl<u32, Output = V>
        + Shr<u32, Output = V>,
{
    [(west & 3) | (east << 2), east >> 2]
}

impl Lookup {
    pub fn new(rule: &Local) -> Self {
        let mut tables = [[0; 16]; 4];
        for nine in 0..512 {
            let at = |(dx, dy): (i64, i64)| nine >> (4 + 3 * dy + dx) & 1;
            let ring = RING_OFFSETS.iter().rev().fold(0, |ring, &offset| ring << 1 | at(offset));
            let lives = u8::from(rule.outcomes()[at((0, 0))][ring]);
            tables[nine >> 4 & 3][nine & 8 | nine >> 6] |= lives << (nine & 7);
        }
        Self(tables)
    }

    /// The next generation of the middle one of three rows.
    #[inline(always)]
    pub fn next<S: Simd>(
        &self,
        simd: S,
        [above, middle, below]: [Halves<u64x8<S>>; 3],
    ) -> u64x8<S> {
        let mut next = u64x8::splat(simd, 0);
        for column in 0..8 {
            let rows = [above[column / 4], middle[column / 4], below[column / 4]];
            next |= self.next_in(rows, u64x8::splat(simd, column as u64));
        }
        next
    }

    /// Like [`next`](Self::next), but computes just one column of each byte. `columns` says which
    /// one for each lane. The rows are given as the half that serves the lane's column.
    #[inline(always)]
    pub fn next_in<S: Simd>(
        &self,
        [above, middle, below]: [u64x8<S>; 3],
        columns: u64x8<S>,
    ) -> u64x8<S> {
        let (simd, first) = (columns.simd, columns & 3);
        // The triples go to the low end of their bytes, but the middle one to the high end.
        let (above, below) = (above >> first, below >> first);
        let middle = middle << (u64x8::splat(simd, 5) - first);
        let index = (below.bitcast::<u8x64<S>>() & 7) | ((middle >> 2).bitcast::<u8x64<S>>() & 8);
        // Shifted as 32-bit lanes, this compiles to an addition and leaves the shift units free.
        let has_centre = (middle.bitcast::<u32x16<S>>() << 1).bitcast::<i8x64<S>>().simd_lt(0);
        let has_east = middle.bitcast::<i8x64<S>>().simd_lt(0);
        let [neither, centre, east, both] = &self.0;
        let outcomes = has_east.select(
            has_centre.select(look_up(both, index), look_up(east, index)),
            has_centre.select(look_up(centre, index), look_up(neither, index)),
        );
        let bit = look_up(&BITS, above.bitcast::<u8x64<S>>() & 7);
        let cells: u8x64<S> = (u64x8::splat(simd, FIRST_COLUMN) << columns).bitcast();
        (outcomes & bit).simd_eq(0).select(u8x64::splat(simd, 0), cells).bitcast()
    }
}

#[inline(always)]
fn look_up<S: Simd>(table: &[u8; 16], indices: u8x64<S>) -> u8x64<S> {
    u8x64::block_splat(u8x16::from_slice(indices.simd, table)).swizzle_dyn_within_blocks(indices)
}
