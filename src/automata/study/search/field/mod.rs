//! The engine of a soup search: one small pattern after another, with little cost for each.
//!
//! A soup is mostly ash, with a few small fires in it. Tiles of 64x64 would be too coarse for
//! those, so the field keeps track of `blocks` of 24x4 cells. It runs in *rounds* of four
//! generations. A block is *awake* if a cell within four of it has changed in the last round.
//! Any other block will be the same after the next round, so blinkers sleep as still lifes do.
//!
//! The blocks that are awake in a strip are covered with `window`s of six, wherever they begin.

mod blocks;
mod grid;
mod patches;
mod plane;
#[cfg(test)]
mod tests;
mod window;

use fearless_simd::{Level, dispatch};

pub use self::blocks::Side;
use self::blocks::{BAND_HEIGHT, BANDS, Blocks, Outline, STRIP_WIDTH, STRIPS};
use self::grid::Grid;
pub use self::grid::{ROUND, Report};
use self::patches::Patch;
use self::plane::Plane;
use crate::automata::engine::gates::Conway;
use crate::automata::engine::wiring::Wiring;
use crate::automata::rule::Local;
use crate::automata::world::{Cells, Rect};
use crate::bits::ones;

/// Where cells may be before a round. What lies beyond it is needed as a margin.
pub const ROOM: Rect = Rect {
    left: 2 * STRIP_WIDTH,
    top: 2 * BAND_HEIGHT,
    width: (STRIPS as i64 - 4) * STRIP_WIDTH,
    height: (BANDS as i64 - 4) * BAND_HEIGHT,
};

/// The middle of a strip, and of a section.
pub const CENTRE: (i64, i64) =
    ((STRIPS as i64 + 1) * STRIP_WIDTH / 2, BANDS as i64 * BAND_HEIGHT / 2);

pub struct Field {
    kernel: Wiring,
    level: Level,
    grid: Grid,
}

/// Calls a method of the grid with the kernel, compiled for the processor.
macro_rules! with_kernel {
    ($field:ident.$method:ident($($argument:expr),*)) => {{
        let (level, grid) = ($field.level, &mut $field.grid);
        match &$field.kernel {
            Wiring::Conway => dispatch!(level, simd => grid.$method(simd, &Conway $(, $argument)*)),
            Wiring::Table(it) => dispatch!(level, simd => grid.$method(simd, it $(, $argument)*)),
            Wiring::Lookup(it) => dispatch!(level, simd => grid.$method(simd, it $(, $argument)*)),
        }
    }};
}

impl Field {
    /// `rule` must have two states, and one phase.
    pub fn new(rule: &Local, level: Level) -> Self {
        let kernel = Wiring::of(rule);
        let [now, before, envelope] = [(); 3].map(|()| Plane::new());
        let [held, awake, woken, beside, traced] = [Blocks::NONE; 5].map(Box::new);
        let fence = Outline::inside(ROOM);
        Self {
            kernel,
            level,
            grid: Grid { now, before, held, awake, woken, beside, fence, envelope, traced },
        }
    }

    /// Takes away all cells, and the fence.
    pub fn clear(&mut self) {
        let Grid { now, before, held, awake, .. } = &mut self.grid;
        for blocks in [held, awake] {
            now.clear(blocks);
            before.clear(blocks);
            blocks.clear();
        }
        self.set_fence(ROOM);
    }

    /// A run stops as soon as a block that is not wholly inside `area`, or the room, has a cell.
    pub fn set_fence(&mut self, area: Rect) {
        self.grid.fence = Outline::inside(area.intersection(ROOM));
    }

    /// Brings these cells to life, or kills them. They must be inside the room.
    pub fn toggle(&mut self, cells: &Cells) {
        let Grid { now, held, awake, .. } = &mut self.grid;
        for &word in cells.words() {
            let band = (word.y / BAND_HEIGHT) as usize;
            let (section, bit) = (band / 64, 1 << (band % 64));
            for strip in word.left() / STRIP_WIDTH..=(word.right() - 1) / STRIP_WIDTH {
                let strip = strip as usize;
                now.toggle(strip, word);
                held.bands[section][strip] &= !bit;
                held.add(section, strip, if now.population(strip, band) > 0 { bit } else { 0 });
                awake.add_around(section, strip, [bit; 3]);
            }
        }
    }

    /// Runs at least one round, and at most `rounds`. All cells must be inside the room.
    pub fn run(&mut self, rounds: i64) -> Report {
        with_kernel!(self.run(rounds))
    }

    /// Adds the cells that live at any time in the next round to the envelope.
    pub fn trace(&mut self) {
        with_kernel!(self.trace())
    }

    /// Takes patches out of the envelope, and gives each to `visit`. No other
    /// part of the envelope is within two cells of a patch. Returns whether nothing is left.
    pub fn take_patches(&mut self, visit: impl FnMut(Patch)) -> bool {
        let Grid { now, envelope, traced, .. } = &mut self.grid;
        let is_done = patches::pick(now, envelope, traced, visit);
        if is_done {
            traced.clear();
        }
        is_done
    }

    pub fn take_envelope(&mut self) -> Cells {
        let Grid { envelope, traced, .. } = &mut self.grid;
        let cells = envelope.cells(traced, &Outline::ALL);
        envelope.clear(traced);
        traced.clear();
        cells
    }

    /// A box round all cells, in whole blocks.
    pub fn bounds(&self) -> Option<Rect> {
        self.grid.held.outline().bounds()
    }

    pub fn cells(&self) -> Cells {
        self.grid.now.cells(&self.grid.held, &Outline::ALL)
    }

    pub fn cells_of(&self, outpost: &Outpost) -> Cells {
        self.grid.now.cells(&self.grid.held, &outpost.outline)
    }

    /// What lies furthest towards `side`, if it is apart from the rest and in at most so many blocks.
    pub fn outpost(&self, side: Side, most_blocks: u32) -> Option<Outpost> {
        let Grid { now, held, .. } = &self.grid;
        let (outline, mut blocks, mut population) = (held.outline().fringe(side)?, 0, 0);
        held.for_each_piece(|section, strip, bands| {
            for band in ones(outline.select(section, strip, bands)) {
                (blocks, population) =
                    (blocks + 1, population + now.population(strip, 64 * section + band));
            }
        });
        (blocks <= most_blocks).then_some(Outpost { population, outline })
    }
}

/// Cells that have got away from the rest.
pub struct Outpost {
    pub population: u32,
    outline: Outline,
}
