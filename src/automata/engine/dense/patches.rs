//! A tile stored as *patches* of 8x8 cells, each of which can sleep by itself. The `patchwise`
//! kernel steps such tiles.
//!
//! A patch is one word, with a byte for each row. Eight patches, one below the other, are a
//! *stack*, and eight stacks side by side are the tile. A set of patches is one word too, with a
//! byte for each stack. So the patches are numbered like this:
//!
//! ```text
//! 0   8  16  ..  56      Shifting a set left by 1 bit moves it a patch down,
//! 1   9  17  ..  57      and shifting it by 8 bits moves it a patch east.
//! ..
//! 7  15  23  ..  63
//! ```
//!
//! A step records which patches have changed, and along which of their sides. A few shifts of these
//! sets then give the patches that the next step must compute.

use std::hint::select_unpredictable;

use super::kernel::{
    Block, NORTH_WEST, Run, SIDE, SOUTH_WEST, Shape, TileCells, WEST, WakeSet, last,
};
use crate::automata::engine::lookup::FIRST_COLUMN;
use crate::automata::world::cells::Word;
use crate::automata::world::{Cells, State};

/// The set of the top patch of each stack.
const TOP_PATCHES: u64 = FIRST_COLUMN;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Patches {
    pub stacks: [[u8; SIDE]; 8],
    /// Copies of the first row and the last, which the tiles above and below need.
    pub outer_rows: [u64; 2],
    changed: Changed,
}

impl Patches {
    /// Overwrites a patch with `cells`, cut to the tile's shape, and returns the cells that differ.
    #[inline(always)]
    pub fn replace(&mut self, patch: usize, cells: u64, shape: Shape) -> u64 {
        let (last_column, last_row) = (patch / 8 * 8 + 7, patch % 8 * 8 + 7);
        let columns_outside = last_column.saturating_sub(last(shape.width)) % 8;
        let rows_outside = last_row.saturating_sub(last(shape.height)) % 8;
        let inside = (FIRST_COLUMN * (0xff >> columns_outside)) >> (8 * rows_outside);
        let cells = cells & inside;
        let old = &mut self.stacks.as_flattened_mut().as_chunks_mut().0[patch];
        cells ^ u64::from_le_bytes(std::mem::replace(old, cells.to_le_bytes()))
    }

    /// Ends a step, once all patches that were due have been replaced.
    #[inline(always)]
    pub fn finish(&mut self, changed: Changed, shape: Shape) {
        (self.changed, self.outer_rows) = (changed, [self.live(0), self.live(last(shape.height))]);
    }
}

impl TileCells for Patches {
    const EMPTY: Self = Self { stacks: [[0; SIDE]; 8], outer_rows: [0; 2], changed: Changed::NONE };

    #[inline(always)]
    fn live(&self, row: usize) -> u64 {
        u64::from_le_bytes(std::array::from_fn(|stack| self.stacks[stack][row]))
    }

    fn set_row(&mut self, row: usize, live: u64, _: &mut impl Iterator<Item = State>) {
        self.stacks.iter_mut().zip(live.to_le_bytes()).for_each(|(stack, byte)| stack[row] = byte);
    }

    #[inline(always)]
    fn list_row(&self, _: usize, word: Word, cells: &mut Cells) {
        cells.push(word);
    }

    #[inline(always)]
    fn copy_run(&mut self, to: Run, source: &Self, from: Run) {
        for number in 0..to.length {
            let ((row, column), (from_row, from_column)) = (to.cell(number), from.cell(number));
            let bit = source.stacks[from_column / 8][from_row] >> (from_column % 8) & 1;
            let byte = &mut self.stacks[column / 8][row];
            *byte = *byte & !(1 << (column % 8)) | bit << (column % 8);
        }
    }

    fn start(&mut self, shape: Shape) {
        self.finish(Changed::all(u64::MAX), shape);
    }

    fn after_first_step(&mut self, start: &Self) {
        if start.changed.any != 0 {
            self.changed = start.changed;
        }
    }
}

/// Sets of the patches that differ from two generations before: anywhere in the patch, and along
/// each of its sides. A set may also include patches that do not differ.
#[derive(Clone, Copy)]
pub struct Changed {
    any: u64,
    west: u64,
    east: u64,
    top: u64,
    bottom: u64,
}

impl Changed {
    pub const NONE: Self = Self::all(0);

    const fn all(patches: u64) -> Self {
        Self { any: patches, west: patches, east: patches, top: patches, bottom: patches }
    }

    /// Records that the cells `flips` of a patch have changed.
    #[inline(always)]
    pub fn add(&mut self, patch: usize, flips: u64, shape: Shape) {
        let if_in = |cells: u64| select_unpredictable(flips & cells != 0, 1u64 << patch, 0);
        self.any |= if_in(u64::MAX);
        self.west |= if_in(FIRST_COLUMN);
        self.top |= if_in(0xff);
        // The east and the bottom of a small tile may run through the middle of its patches.
        self.east |= if_in(FIRST_COLUMN << 7 | FIRST_COLUMN << (last(shape.width) % 8));
        self.bottom |= if_in(0xff << 56 | 0xff << (last(shape.height) % 8 * 8));
    }

    #[inline(always)]
    pub fn wake_set(self, shape: Shape) -> WakeSet {
        // Only a change along a side of the tile wakes the neighbour on that side.
        let (first_stack, last_stack) = (0xff, 0xff << (last(shape.width) & !7));
        let (west, east) = (self.west & first_stack, self.east & last_stack);
        let sides = |patches: u64| [patches & west != 0, patches != 0, patches & east != 0];
        let bottom_patches = TOP_PATCHES << (last(shape.height) / 8);
        WakeSet::of([self.top & TOP_PATCHES, self.any, self.bottom & bottom_patches].map(sides))
    }
}

/// The set of patches of the centre tile that must be computed: each patch that has changed, or
/// that touches a changed side or corner of another patch.
#[inline(always)]
pub fn due(block: Block<Patches>, shape: Shape) -> u64 {
    let (last_stack, last_patch) = (last(shape.width) & !7, last(shape.height) / 8);
    let [above, middle, below] = [NORTH_WEST, WEST, SOUTH_WEST];
    // Takes the set `select` in a row of three tiles, and spreads it one patch east and west
    // wherever the facing side has changed. Returns the part that falls in the middle tile.
    let widened = |first: usize, select: fn(&Changed) -> u64| {
        let [west, own, east] = [0, 1, 2].map(|at| &block[first + at].changed);
        let from_west = (select(west) & west.east) >> (last(shape.west_width) & !7) & 0xff;
        let from_east = (select(east) & east.west & 0xff) << last_stack;
        select(own)
            | (select(own) & own.east) << 8
            | (select(own) & own.west) >> 8
            | from_west
            | from_east
    };
    let from_above = (widened(middle, |changed| changed.bottom) << 1 & !TOP_PATCHES)
        | (widened(above, |changed| changed.bottom) >> (last(shape.north_height) / 8)
            & TOP_PATCHES);
    let from_below = (widened(middle, |changed| changed.top) & !TOP_PATCHES) >> 1
        | (widened(below, |changed| changed.top) & TOP_PATCHES) << last_patch;
    let inside = (TOP_PATCHES * (0xff >> (7 - last_patch))) >> (56 - last_stack);
    (widened(middle, |changed| changed.any) | from_above | from_below) & inside
}
