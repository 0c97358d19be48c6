//! The tile kernel for two-state rules that depend on where their neighbours are.
//!
//! Looking cells up takes several times as long as counting, so this kernel computes only the
//! patches of 8x8 cells that are near a change. `patches` describes their layout.
//!
//! ```text
//! due = the patches that have changed, or touch a change
//! copy the tile and the ring of cells round it into the form that `lookup` needs
//! for each patch in due:
//!     load its 8 rows into all 8 lanes of a vector; likewise one row up and one row down
//!     look up column 0 in lane 0, column 1 in lane 1, and so on
//!     OR the lanes together, which gives the new patch
//! ```

use fearless_simd::prelude::*;
use fearless_simd::{i8x64, u8x64, u64x4, u64x8};

use super::kernel::{
    Block, CENTRE, EAST, NORTH_WEST, SIDE, SOUTH_WEST, Shape, TileKernel, WEST, WakeSet, last,
};
use super::patches::{Changed, Patches, due};
use crate::automata::engine::gates::choose;
use crate::automata::engine::lookup::{FIRST_COLUMN, Halves, Lookup, halves_between};
use crate::bits::ones;

#[cfg(test)]
thread_local! {
    /// How many patches of tiles that were awake have been left asleep.
    pub static PATCHES_SKIPPED: std::cell::Cell<u64> = const { std::cell::Cell::new(0) };
}

#[derive(Clone)]
pub struct Patchwise {
    lookup: Lookup,
    halves: Halves<PaddedStacks>,
}

impl TileKernel for Patchwise {
    type TileCells = Patches;

    #[inline(always)]
    fn step<S: Simd>(
        &mut self,
        simd: S,
        block: Block<Patches>,
        shape: Shape,
        target: &mut Patches,
    ) -> WakeSet {
        // Nearly all tiles are full, and with a constant shape the compiler emits less code.
        if shape == Shape::FULL {
            self.step_shaped(simd, block, Shape::FULL, target)
        } else {
            self.step_shaped(simd, block, shape, target)
        }
    }
}

impl Patchwise {
    pub fn new(lookup: Lookup) -> Self {
        Self { lookup, halves: [PaddedStacks([0; _]); 2] }
    }

    #[inline(always)]
    fn step_shaped<S: Simd>(
        &mut self,
        simd: S,
        block: Block<Patches>,
        shape: Shape,
        target: &mut Patches,
    ) -> WakeSet {
        let due = due(block, shape);
        #[cfg(test)]
        PATCHES_SKIPPED.set(PATCHES_SKIPPED.get() + u64::from(due.count_zeros()));
        self.gather(simd, block, shape);
        // Each patch is stored one iteration late, so that the processor can overlap storing it
        // with looking up the next one.
        let (lookup, mut changed, mut waiting) = (self.lookup, Changed::NONE, None);
        // `% 64` changes no value, but lets the compiler drop the bounds checks.
        for patch in ones(due).map(|patch| patch % 64) {
            let columns = self.columns(simd, &lookup, patch);
            if let Some((patch, columns)) = waiting.replace((patch, columns)) {
                changed.add(patch, target.replace(patch % 64, union(columns), shape), shape);
            }
        }
        if let Some((patch, columns)) = waiting {
            changed.add(patch, target.replace(patch % 64, union(columns), shape), shape);
        }
        target.finish(changed, shape);
        changed.wake_set(shape)
    }

    /// The next generation of a patch, with two of its columns in each lane.
    #[inline(always)]
    fn columns<S: Simd>(&self, simd: S, lookup: &Lookup, patch: usize) -> u64x4<S> {
        let [first, last] = &self.halves;
        let rows = |place| first.rows(simd, place).combine(last.rows(simd, place));
        let top = PaddedStacks::top_of(patch);
        let rows = [rows(top - 1), rows(top), rows(top + 1)];
        let (low, high) = lookup.next_in(rows, u64x8::from_fn(simd, |lane| lane as u64)).split();
        low | high
    }

    /// Fills `halves` from the centre tile of `block`, and the cells around it.
    #[inline(always)]
    fn gather<S: Simd>(&mut self, simd: S, block: Block<Patches>, shape: Shape) {
        let stack = |tile: usize, at: usize| -> u64x8<S> {
            u8x64::from_slice(simd, block[tile].stacks.get(at).unwrap_or(&[0; SIDE])).bitcast()
        };
        let (width, last_west) = (last(shape.width) + 1, last(shape.west_width));
        // The east tile's first column goes just after this tile's last column. In a narrow tile,
        // that place may be in the middle of a stack.
        let beyond = (stack(EAST, 0) & FIRST_COLUMN) << (width % 8) as u32;
        let own = |at| if at == width / 8 { stack(CENTRE, at) | beyond } else { stack(CENTRE, at) };
        let (mut before, mut cells) =
            (stack(WEST, last_west / 8) << (7 - last_west % 8) as u32, own(0));
        for at in 0..8 {
            let (after, doubled) = (own(at + 1), cells.bitcast::<u8x64<S>>() << 1);
            let has_west = before.bitcast::<i8x64<S>>().simd_lt(0);
            let five_bits = u64x8::splat(simd, FIRST_COLUMN * 0x1f);
            self.halves[0].fill(at, has_west.select(doubled + 1, doubled));
            self.halves[1]
                .fill(at, choose(five_bits, after << 5, cells >> 3).bitcast::<u8x64<S>>());
            (before, cells) = (cells, after);
        }
        let top = PaddedStacks::top_of(0);
        // The row above is the last outer row of the north tiles, and the row below is the first
        // outer row of the south tiles.
        for (first, outer, place) in
            [(NORTH_WEST, 1, top - 1), (SOUTH_WEST, 0, top + last(shape.height) + 1)]
        {
            let [west, _, east] = shape.row_and_sides(block, first, |tile| tile.outer_rows[outer]);
            for (stacks, row) in self.halves.iter_mut().zip(halves_between(west, east)) {
                stacks.set_row(place, row);
            }
        }
    }
}

/// The OR of all lanes.
#[inline(always)]
fn union<S: Simd>(lanes: u64x4<S>) -> u64 {
    let (low, high) = lanes.split();
    let halves = low | high;
    halves[0] | halves[1]
}

/// The eight stacks of a tile, with 64 spare bytes before and after each. The spare bytes hold the
/// row above and the row below, and keep the stacks aligned.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct PaddedStacks([u8; 17 * SIDE]);

impl PaddedStacks {
    /// The index of the first row of a patch.
    #[inline(always)]
    fn top_of(patch: usize) -> usize {
        SIDE + 8 * (patch + (patch & !7))
    }

    #[inline(always)]
    fn fill<S: Simd>(&mut self, stack: usize, rows: u8x64<S>) {
        rows.store_slice(&mut self.0[Self::top_of(8 * stack)..][..SIDE]);
    }

    /// Spreads a row of the tile over the stacks. `place` is the row's index in the first stack.
    #[inline(always)]
    fn set_row(&mut self, place: usize, row: u64) {
        for (stack, byte) in row.to_le_bytes().into_iter().enumerate() {
            self.0[place + 2 * SIDE * stack] = byte;
        }
    }

    /// The eight rows from `place` on, in every lane.
    #[inline(always)]
    fn rows<S: Simd>(&self, simd: S, place: usize) -> u64x4<S> {
        u64x4::splat(simd, u64::from_le_bytes(self.0[place..].as_chunks().0[0]))
    }
}
