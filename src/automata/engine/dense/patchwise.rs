//! The kernel for two-state rules that depend on where their neighbours are.
//!
//! Looking cells up takes several times as long as counting, so this kernel steps only the `patches`
//! of a tile that are near a change. The columns of a patch are looked up side by side, in lanes.

use fearless_simd::prelude::*;
use fearless_simd::{i8x64, u8x64, u64x4, u64x8};

use super::kernel::{Block, Reach, SIDE, Shape, TileKernel, last};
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
    halves: Halves<PaddedStrips>,
}

impl TileKernel for Patchwise {
    type Square = Patches;

    #[inline(always)]
    fn step<S: Simd>(
        &mut self,
        simd: S,
        block: Block<Patches>,
        shape: Shape,
        target: &mut Patches,
    ) -> Reach {
        // The same call, but with constants it takes fewer instructions.
        if shape == Shape::FULL {
            self.step_shaped(simd, block, Shape::FULL, target)
        } else {
            self.step_shaped(simd, block, shape, target)
        }
    }
}

impl Patchwise {
    pub fn new(lookup: Lookup) -> Self {
        Self { lookup, halves: [PaddedStrips([0; _]); 2] }
    }

    #[inline(always)]
    fn step_shaped<S: Simd>(
        &mut self,
        simd: S,
        block: Block<Patches>,
        shape: Shape,
        target: &mut Patches,
    ) -> Reach {
        let due = due(block, shape);
        #[cfg(test)]
        PATCHES_SKIPPED.set(PATCHES_SKIPPED.get() + u64::from(due.count_zeros()));
        self.gather(simd, block, shape);
        // A patch is put away while the next is looked up, so that neither has to wait.
        let (lookup, mut changed, mut waiting) = (self.lookup, Changed::NONE, None);
        // The remainders change nothing, but spare the checks of the indices.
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
        changed.reach(shape)
    }

    /// The next generation of a patch, with two of its columns in each lane.
    #[inline(always)]
    fn columns<S: Simd>(&self, simd: S, lookup: &Lookup, patch: usize) -> u64x4<S> {
        let [first, last] = &self.halves;
        let rows = |place| first.rows(simd, place).combine(last.rows(simd, place));
        let top = PaddedStrips::top_of(patch);
        let rows = [rows(top - 1), rows(top), rows(top + 1)];
        let (low, high) = lookup.next_in(rows, u64x8::from_fn(simd, |lane| lane as u64)).split();
        low | high
    }

    /// Fills `halves` from the middle tile of `block`, and the cells around it.
    #[inline(always)]
    fn gather<S: Simd>(&mut self, simd: S, block: Block<Patches>, shape: Shape) {
        let strip = |tile: usize, at: usize| -> u64x8<S> {
            u8x64::from_slice(simd, block[tile].strips.get(at).unwrap_or(&[0; SIDE])).bitcast()
        };
        let (width, last_west) = (last(shape.width) + 1, last(shape.west_width));
        // The east tile's first column goes just after the last of this one, which may be inside a strip.
        let beyond = (strip(5, 0) & FIRST_COLUMN) << (width % 8) as u32;
        let own = |at| if at == width / 8 { strip(4, at) | beyond } else { strip(4, at) };
        let (mut before, mut cells) =
            (strip(3, last_west / 8) << (7 - last_west % 8) as u32, own(0));
        for at in 0..8 {
            let (after, doubled) = (own(at + 1), cells.bitcast::<u8x64<S>>() << 1);
            let has_west = before.bitcast::<i8x64<S>>().simd_lt(0);
            let five_bits = u64x8::splat(simd, FIRST_COLUMN * 0x1f);
            self.halves[0].fill(at, has_west.select(doubled + 1, doubled));
            self.halves[1]
                .fill(at, choose(five_bits, after << 5, cells >> 3).bitcast::<u8x64<S>>());
            (before, cells) = (cells, after);
        }
        let top = PaddedStrips::top_of(0);
        for (first, outer, place) in [(0, 1, top - 1), (6, 0, top + last(shape.height) + 1)] {
            let [west, _, east] = shape.row_and_sides(block, first, |tile| tile.outer_rows[outer]);
            for (strips, row) in self.halves.iter_mut().zip(halves_between(west, east)) {
                strips.set_row(place, row);
            }
        }
    }
}

#[inline(always)]
fn union<S: Simd>(lanes: u64x4<S>) -> u64 {
    let (low, high) = lanes.split();
    let halves = low | high;
    halves[0] | halves[1]
}

/// Strips with as many bytes before and after each, for the row above and the row below.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct PaddedStrips([u8; 17 * SIDE]);

impl PaddedStrips {
    #[inline(always)]
    fn top_of(patch: usize) -> usize {
        SIDE + 8 * (patch + (patch & !7))
    }

    #[inline(always)]
    fn fill<S: Simd>(&mut self, strip: usize, rows: u8x64<S>) {
        rows.store_slice(&mut self.0[Self::top_of(8 * strip)..][..SIDE]);
    }

    /// `place` is that of the row in the first strip.
    #[inline(always)]
    fn set_row(&mut self, place: usize, row: u64) {
        for (strip, byte) in row.to_le_bytes().into_iter().enumerate() {
            self.0[place + 2 * SIDE * strip] = byte;
        }
    }

    /// The eight rows from `place` on, in every lane.
    #[inline(always)]
    fn rows<S: Simd>(&self, simd: S, place: usize) -> u64x4<S> {
        u64x4::splat(simd, u64::from_le_bytes(self.0[place..].as_chunks().0[0]))
    }
}
