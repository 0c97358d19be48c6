//! A *band* of the whole-world engine, which is as many strips as a vector has lanes, and the
//! kernel that steps it.
//!
//! A band is stored as columns that are 64 cells wide. The kernel goes down one column at a time,
//! and keeps the sums of the last rows in registers. `gates` explains the sums.

use std::mem::swap;
use std::sync::mpsc::{Receiver, Sender};

use fearless_simd::prelude::*;

use super::strips::Slot;
use crate::automata::engine::gates::{Logic, RowSum};
use crate::automata::engine::memory::{OutOfMemory, reserve};

/// A step replaces the columns one by one, and needs this many more as scratch space.
pub const SPARE_COLUMNS: usize = 3;

/// Up to 64 cells of every row of every strip.
pub struct Column<S: Simd> {
    /// In cells. A column of width 0 is a wall: it separates the east and west edges of a plane.
    width: u32,
    /// The first row of each strip, then the second, and so on.
    pub vectors: Vec<S::u64s>,
}

pub struct Band<S: Simd> {
    simd: S,
    /// The columns form a ring: the first is east of the last.
    pub columns: Vec<Column<S>>,
    spares: [Column<S>; SPARE_COLUMNS],
    /// The rows just beyond the edges of a plane, where nothing may be born.
    pub outside: Vec<Slot>,
    /// For each band whose halo copies rows of this band: the slots to copy, and where to send
    /// them. The other band may be this band itself.
    pub readers: Vec<(Vec<Slot>, Sender<CopiedRows>)>,
    /// For each band that this band's halo copies rows from: the slots to fill, and where the rows
    /// arrive.
    pub halo: Vec<(Vec<Slot>, Receiver<CopiedRows>)>,
}

/// Rows as they were at the end of a round: all their words in the first column, then in the second
/// column, and so on.
pub type CopiedRows = Vec<u64>;

impl<S: Simd> Band<S> {
    pub fn empty(simd: S, widths: &[u32], vector_count: usize) -> Result<Self, OutOfMemory> {
        let column = |width| -> Result<_, OutOfMemory> {
            let mut vectors = Vec::new();
            reserve(&mut vectors, vector_count, vector_count)?;
            vectors.resize(vector_count, S::u64s::splat(simd, 0));
            Ok(Column { width, vectors })
        };
        let columns = widths.iter().map(|&width| column(width)).collect::<Result<_, _>>()?;
        let spares = [column(0)?, column(0)?, column(0)?];
        Ok(Self {
            simd,
            columns,
            spares,
            outside: Vec::new(),
            halo: Vec::new(),
            readers: Vec::new(),
        })
    }

    /// Sends copies of rows to the bands that need them as their halo.
    pub fn send_rows(&self) {
        for (slots, sender) in &self.readers {
            let mut copied = CopiedRows::with_capacity(self.columns.len() * slots.len());
            for column in &self.columns {
                copied.extend(slots.iter().map(|slot| column.vectors[slot.vector][slot.lane]));
            }
            sender.send(copied).expect("all bands are dropped together");
        }
    }

    /// Renews the halo. It waits until the bands that own its rows have caught up with this band.
    pub fn receive_halo(&mut self) {
        for (slots, receiver) in &self.halo {
            let copied = receiver.recv().expect("all bands are dropped together");
            for (column, rows) in self.columns.iter_mut().zip(copied.chunks(slots.len())) {
                for (slot, &row) in slots.iter().zip(rows) {
                    column.vectors[slot.vector][slot.lane] = row;
                }
            }
        }
    }

    /// Runs some generations. At the start, `spoiled` rows at either end of each strip are invalid,
    /// and each generation invalidates one more.
    pub fn run(&mut self, logic: impl Logic, spoiled: usize, generations: usize) {
        self.simd.vectorize(
            #[inline(always)]
            || {
                for spoiled in spoiled..spoiled + generations {
                    self.step(logic, spoiled);
                }
            },
        );
    }

    #[inline(always)]
    fn step(&mut self, logic: impl Logic, spoiled: usize) {
        let Self { simd, columns, spares: [new_first, old_west, new], outside, .. } = self;
        let count = columns.len();
        for at in 0..count {
            let west = match at {
                0 => &columns[count - 1],
                1 => &columns[0],
                _ => &*old_west,
            };
            let east = columns.get(at + 1).unwrap_or(&columns[0]);
            new.step_from(*simd, logic, [west, &columns[at], east], spoiled);
            for slot in &*outside {
                new.vectors[slot.vector][slot.lane] = 0;
            }
            // The last column needs the old first column as its east neighbour, so the new first
            // column is put in place only at the end.
            if at == 0 {
                swap(new, new_first);
            } else {
                swap(new, &mut columns[at]);
                swap(new, old_west);
            }
        }
        swap(new_first, &mut columns[0]);
    }
}

impl<S: Simd> Column<S> {
    /// Becomes the next generation of the middle one of three columns.
    #[inline(always)]
    fn step_from(&mut self, simd: S, logic: impl Logic, old: [&Self; 3], spoiled: usize) {
        self.width = old[1].width;
        let valid = spoiled..self.vectors.len() - spoiled;
        let new = &mut self.vectors[valid.clone()];
        let [west, own, east] = old;
        let old = [&west.vectors[valid.clone()], &own.vectors[valid.clone()], &east.vectors[valid]];
        match (west.width, own.width) {
            (_, 0) => new.fill(S::u64s::splat(simd, 0)),
            // Nearly all columns are full, and with constants the compiler emits less code.
            (0 | 64, 64) => sweep(simd, logic, old, LastBits { west: 63, own: 63 }, new),
            (west, own) => {
                sweep(simd, logic, old, LastBits { west: west.max(1) - 1, own: own - 1 }, new)
            }
        }
    }
}

/// The bit of the eastmost cell in a column, and in the column west of it.
#[derive(Clone, Copy)]
struct LastBits {
    west: u32,
    own: u32,
}

/// Writes the next generation of the column `own` into `new`, except for the first and the last
/// vector. The length of `new` must be even.
#[inline(always)]
fn sweep<S: Simd>(
    simd: S,
    logic: impl Logic,
    [west, own, east]: [&[S::u64s]; 3],
    last_bits: LastBits,
    new: &mut [S::u64s],
) {
    let cells_only = u64::MAX >> (63 - last_bits.own);
    let mut above = Summed::<S>::of([west[0], own[0], east[0]], last_bits);
    let mut upper = Summed::<S>::of([west[1], own[1], east[1]], last_bits);
    let pairs = |rows| <[S::u64s]>::as_chunks::<2>(rows).0.iter();
    let rows_below = pairs(&west[2..]).zip(pairs(&own[2..])).zip(pairs(&east[2..]));
    // Two rows at a time, because they have two row sums in common.
    for (new, ((west, own), east)) in new[1..].as_chunks_mut().0.iter_mut().zip(rows_below) {
        let lower = Summed::of([west[0], own[0], east[0]], last_bits);
        let below = Summed::of([west[1], own[1], east[1]], last_bits);
        *new = [
            logic.next(simd, upper.cells, [upper.sum, lower.sum, above.sum]) & cells_only,
            logic.next(simd, lower.cells, [upper.sum, lower.sum, below.sum]) & cells_only,
        ];
        (above, upper) = (lower, below);
    }
}

/// Rows, and each cell's sum with its west and east neighbours.
struct Summed<S: Simd> {
    cells: S::u64s,
    sum: RowSum<S::u64s>,
}

impl<S: Simd> Summed<S> {
    #[inline(always)]
    fn of([west, cells, east]: [S::u64s; 3], last_bits: LastBits) -> Self {
        let from_west = (cells << 1) | (west >> last_bits.west);
        Self { cells, sum: RowSum::of([from_west, cells, (cells >> 1) | (east << last_bits.own)]) }
    }
}
