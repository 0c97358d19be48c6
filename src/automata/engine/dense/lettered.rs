//! The kernel for two-state rules that depend on where their neighbours are, while life is sparse.
//!
//! Such a rule mostly counts: in `B3/S2-i34q`, only for a live cell with two or four neighbours does it
//! matter where they stand. So the adders decide all other cells, and the few *doubtful* ones are looked
//! up one by one. Both are done only for rows near a change. A tile with many doubtful cells goes
//! through the circuit instead, whose cost does not depend on the cells.

use fearless_simd::prelude::*;

use super::kernel::{Block, Changes, FIRST, Kernel, Rows, SIDE, Shape, Square, last, load, store};
use super::wired::Wired;
use crate::automata::engine::circuit::Circuit;
use crate::automata::engine::gates::{Terms, Total, add};
use crate::automata::rule::{Local, RING_OFFSETS};
use crate::automata::world::cells::Word;
use crate::automata::world::{Cells, State};
use crate::bits::ones;

/// A switch of the circuit takes as long for a tile as looking up so many cells, over the number of lanes.
const CELLS_PER_SWITCH: usize = 20;

/// A tile that had too many doubtful cells is left to the circuit for so many generations.
const CROWDED_SPELL: u8 = 24;

#[cfg(test)]
thread_local! {
    /// How many tiles have been stepped without the circuit, and with it.
    pub static TILES_STEPPED: std::cell::Cell<[u64; 2]> = const { std::cell::Cell::new([0; 2]) };
}

#[derive(Clone, Copy)]
pub struct Watched {
    cells: Rows,
    /// At least the rows that differ from two generations before: in their first cell, in any, and
    /// in their last.
    changed: [u64; 3],
    /// What is left of its spell.
    crowded: u8,
}

impl Square for Watched {
    const EMPTY: Self = Self { cells: Rows::EMPTY, changed: [0; 3], crowded: 0 };

    #[inline(always)]
    fn live(&self, row: usize) -> u64 {
        self.cells.0[row]
    }

    fn set_row(&mut self, row: usize, live: u64, _: &mut impl Iterator<Item = State>) {
        (self.cells.0[row], self.changed) = (live, [u64::MAX; 3]);
    }

    #[inline(always)]
    fn list_row(&self, _: usize, word: Word, cells: &mut Cells) {
        cells.push(word);
    }

    fn follow(&mut self, start: &Self) {
        self.changed = [0, 1, 2].map(|at| self.changed[at] | start.changed[at]);
    }
}

#[derive(Clone)]
pub struct Lettered {
    wired: Wired,
    switch_count: usize,
    /// Which cells surely live next, and which are doubtful.
    terms: Terms,
    /// By the nine cells, in reading order from the lowest bit.
    outcomes: [bool; 512],
    doubtful: Rows,
}

impl Lettered {
    pub fn new(rule: &Local, circuit: Circuit) -> Self {
        let outcomes: [bool; 512] = std::array::from_fn(|nine| {
            let at = |(dx, dy): (i64, i64)| nine >> (4 + 3 * dy + dx) & 1;
            let ring = RING_OFFSETS.iter().rev().fold(0, |ring, &it| ring << 1 | at(it));
            rule.outcomes()[at((0, 0))][ring]
        });
        let terms = Terms::new(|is_alive, total| {
            let alike =
                (0..512usize).filter(|it| it.count_ones() == total && (it & 16 != 0) == is_alive);
            let [some_die, some_live] =
                [false, true].map(|it| alike.clone().any(|nine| outcomes[nine] == it));
            [some_live && !some_die, some_live && some_die]
        });
        Self {
            switch_count: circuit.switch_count(),
            wired: Wired::new(circuit),
            terms,
            outcomes,
            doubtful: Rows::EMPTY,
        }
    }

    /// Computes the rows that are `due`, in vectors that start at `firsts`. False if too many cells are
    /// doubtful.
    #[inline(always)]
    fn count<S: Simd>(&mut self, simd: S, due: u64, firsts: u64) -> bool {
        let (Wired { columns, next, .. }, mut rows) = (&mut self.wired, 0);
        for row in ones(firsts).map(|row| row % SIDE) {
            let [west, own, east] = [&columns[0].0, &columns[1].0, &columns[2].0];
            let at = FIRST + row;
            let above =
                add(load(simd, west, at - 1), load(simd, own, at - 1), load(simd, east, at - 1));
            let middle = add(load(simd, west, at), load(simd, own, at), load(simd, east, at));
            let below =
                add(load(simd, west, at + 1), load(simd, own, at + 1), load(simd, east, at + 1));
            let total = Total::of([above.0, middle.0, below.0], [above.1, middle.1, below.1]);
            let [sure, doubtful] = self.terms.apply(simd, load(simd, own, at), total);
            store::<S>(sure, &mut next.0, row);
            store::<S>(doubtful, &mut self.doubtful.0, row);
            rows |= nonzero::<S>(doubtful) << row;
        }
        // Each round takes one cell of every row, since the end of a loop for each would be mispredicted.
        let (mut rows, mut patience) =
            (rows & due, CELLS_PER_SWITCH * self.switch_count / S::u64s::LEN);
        while rows != 0
            && let Some(left) = patience.checked_sub(rows.count_ones() as usize)
        {
            for row in ones(std::mem::take(&mut rows)).map(|row| row % SIDE) {
                let cells = &mut self.doubtful.0[row];
                let column = cells.trailing_zeros() % 64;
                *cells &= cells.wrapping_sub(1);
                rows |= u64::from(*cells != 0) << row;
                // Either word has a cell with both of its neighbours, but not for all columns.
                let side = 2 * u32::from(column >= 2);
                let three =
                    |row: usize| columns[side as usize].0[FIRST + row - 1] >> (column - side) & 7;
                let nine = three(row) | three(row + 1) << 3 | three(row + 2) << 6;
                next.0[row] |= u64::from(self.outcomes[nine as usize]) << column;
            }
            patience = left;
        }
        rows == 0
    }
}

/// A bit for each lane.
#[inline(always)]
fn nonzero<S: Simd>(vector: S::u64s) -> u64 {
    (!vector.simd_eq(S::u64s::splat(vector.token(), 0))).to_bitmask()
}

impl Kernel for Lettered {
    type Square = Watched;

    #[inline(always)]
    fn step<S: Simd>(
        &mut self,
        simd: S,
        block: Block<Watched>,
        shape: Shape,
        target: &mut Watched,
    ) -> Changes {
        let (lanes, last_row) = (S::u64s::LEN, last(shape.height));
        let changed = |first: usize| {
            block[first].changed[2] | block[first + 1].changed[1] | block[first + 2].changed[0]
        };
        let outer = (changed(0) >> last(shape.north_height) & 1) | (changed(6) & 1) << last_row;
        let due = (changed(3) | changed(3) << 1 | changed(3) >> 1 | outer)
            & u64::MAX >> (SIDE - 1 - last_row);
        let firsts = (0..lanes).fold(0, |firsts, lane| firsts | due >> lane)
            & (u64::MAX / ((1 << lanes) - 1));

        self.wired.gather(simd, block.map(|it| &it.cells), shape);
        target.crowded = block[4].crowded.saturating_sub(1);
        if target.crowded == 0 && !(shape.width > 2 && self.count(simd, due, firsts)) {
            target.crowded = CROWDED_SPELL;
        }
        if target.crowded > 0 {
            self.wired.switch(simd);
        }
        #[cfg(test)]
        TILES_STEPPED.set(
            [0, 1].map(|at| {
                TILES_STEPPED.get()[at] + u64::from(at == usize::from(target.crowded > 0))
            }),
        );

        let (old_top, old_bottom) = (target.cells.0[0], target.cells.0[last_row]);
        let (mut any_row, mut changed) = (S::u64s::splat(simd, 0), [0; 3]);
        for row in ones(firsts).map(|row| row % SIDE) {
            let next = shape.cut(simd, load(simd, &self.wired.next.0, row), row);
            let (old, is_due) =
                (load(simd, &target.cells.0, row), S::mask64s::from_bitmask(simd, due >> row));
            let flips = is_due.select(next, old) ^ old;
            store::<S>(old ^ flips, &mut target.cells.0, row);
            any_row |= flips;
            changed[0] |= nonzero::<S>(flips << 63) << row;
            changed[1] |= nonzero::<S>(flips) << row;
            changed[2] |= nonzero::<S>(flips >> last(shape.width) as u32) << row;
        }
        target.changed = changed;
        Changes {
            top_row: old_top ^ target.cells.0[0],
            bottom_row: old_bottom ^ target.cells.0[last_row],
            any_row: any_row.as_slice().iter().fold(0, |any, lane| any | lane),
        }
    }
}
