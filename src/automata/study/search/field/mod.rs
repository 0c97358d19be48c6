//! The engine of a soup search: a plane of fixed size, which runs one small pattern after another
//! with little cost for each.
//!
//! After a while, a soup is mostly still lifes and blinkers, with a few small active regions. Tiles
//! of 64x64 would be too coarse for them, so the field keeps track of `blocks` of 24x4 cells. It
//! runs in *rounds* of four generations. A block is *awake* if a cell within four cells of it has
//! changed over the last round. Any other block will be unchanged after the next round too, so
//! blinkers sleep as still lifes do.
//!
//! ```text
//! for each stack of blocks:
//!     cover its awake blocks with windows, each six blocks high
//!     for each window:
//!         load its 24x24 cells, with a halo of 4 cells on all sides
//!         run four generations in registers
//!         store the 24x24 cells, and wake the blocks near any that changed
//! ```
//!
//! `grid` has that loop, `window` the four generations, and `plane` the layout of the cells.
//!
//! The field can also *trace* a round, which adds every cell that lives during it to the
//! *envelope*. The envelope of a whole period shows which cells can affect each other, and `clumps`
//! uses it to cut a settled pattern into independent pieces.

mod blocks;
mod clumps;
mod grid;
mod plane;
#[cfg(test)]
mod tests;
mod window;

use fearless_simd::{Level, dispatch};

pub use self::blocks::Side;
use self::blocks::{BAND_HEIGHT, BANDS, Blocks, Outline, STACK_WIDTH, STACKS};
use self::clumps::Clump;
use self::grid::Grid;
pub use self::grid::{ROUND, Report};
use self::plane::Plane;
use crate::automata::engine::compiled::CompiledRule;
use crate::automata::engine::gates::Conway;
use crate::automata::rule::Local;
use crate::automata::world::{Cells, Rect};
use crate::bits::ones;

/// Where cells may be before a round. The blocks beyond it are a margin, for the cells that the
/// round adds and for the halos of windows.
pub const ROOM: Rect = Rect {
    left: 2 * STACK_WIDTH,
    top: 2 * BAND_HEIGHT,
    width: (STACKS as i64 - 4) * STACK_WIDTH,
    height: (BANDS as i64 - 4) * BAND_HEIGHT,
};

/// Where a soup is put. It is in the middle of a stack and of a section, so that a young soup needs
/// few windows.
pub const CENTRE: (i64, i64) =
    ((STACKS as i64 + 1) * STACK_WIDTH / 2, BANDS as i64 * BAND_HEIGHT / 2);

pub struct Field {
    kernel: CompiledRule,
    level: Level,
    grid: Grid,
}

/// Calls a method of the grid with the field's rule, compiled for the field's SIMD level.
macro_rules! with_kernel {
    ($field:ident.$method:ident($($argument:expr),*)) => {{
        let (level, grid) = ($field.level, &mut $field.grid);
        match &$field.kernel {
            CompiledRule::Conway => {
                dispatch!(level, simd => grid.$method(simd, &Conway $(, $argument)*))
            }
            CompiledRule::Table(table) => {
                dispatch!(level, simd => grid.$method(simd, table $(, $argument)*))
            }
            CompiledRule::Lookup(lookup) => {
                dispatch!(level, simd => grid.$method(simd, lookup $(, $argument)*))
            }
        }
    }};
}

impl Field {
    /// `rule` must have two states, and one phase.
    pub fn new(rule: &Local, level: Level) -> Self {
        let kernel = CompiledRule::of(rule);
        let [now, before, envelope] = [(); 3].map(|()| Plane::new());
        let [occupied, awake, woken, beside, traced] = [Blocks::NONE; 5].map(Box::new);
        let fence = Outline::inside(ROOM);
        Self {
            kernel,
            level,
            grid: Grid { now, before, occupied, awake, woken, beside, fence, envelope, traced },
        }
    }

    /// Removes all cells, and moves the fence out to [`ROOM`].
    pub fn clear(&mut self) {
        let Grid { now, before, occupied, awake, .. } = &mut self.grid;
        for blocks in [occupied, awake] {
            now.clear(blocks);
            before.clear(blocks);
            blocks.clear();
        }
        self.set_fence(ROOM);
    }

    /// Makes runs stop as soon as a block has a live cell and is not wholly inside both `area` and
    /// [`ROOM`].
    pub fn set_fence(&mut self, area: Rect) {
        self.grid.fence = Outline::inside(area.intersection(ROOM));
    }

    /// Inverts these cells: dead ones come to life, and live ones die. They must be inside
    /// [`ROOM`].
    pub fn toggle(&mut self, cells: &Cells) {
        let Grid { now, occupied, awake, .. } = &mut self.grid;
        for &word in cells.words() {
            let band = (word.y / BAND_HEIGHT) as usize;
            let (section, bit) = (band / 64, 1 << (band % 64));
            for stack in word.left() / STACK_WIDTH..=(word.right() - 1) / STACK_WIDTH {
                let stack = stack as usize;
                now.toggle(stack, word);
                occupied.bands[section][stack] &= !bit;
                occupied.add(section, stack, if now.population(stack, band) > 0 { bit } else { 0 });
                awake.add_around(section, stack, [bit; 3]);
            }
        }
    }

    /// Runs at least one round, and at most `rounds`. All cells must be inside [`ROOM`].
    pub fn run(&mut self, rounds: i64) -> Report {
        with_kernel!(self.run(rounds))
    }

    /// Adds the cells that live at any time in the next round to the envelope.
    pub fn trace(&mut self) {
        with_kernel!(self.trace())
    }

    /// Removes clumps from the envelope, and gives each to `visit`. Returns false if it has met a
    /// clump that is too large, in which case the rest of the envelope stays.
    pub fn take_clumps(&mut self, visit: impl FnMut(Clump)) -> bool {
        let Grid { now, envelope, traced, .. } = &mut self.grid;
        let is_done = clumps::pick(now, envelope, traced, visit);
        if is_done {
            traced.clear();
        }
        is_done
    }

    /// Returns the envelope, and clears it.
    pub fn take_envelope(&mut self) -> Cells {
        let Grid { envelope, traced, .. } = &mut self.grid;
        let cells = envelope.cells(traced, &Outline::ALL);
        envelope.clear(traced);
        traced.clear();
        cells
    }

    /// A box round all cells, in whole blocks.
    pub fn bounds(&self) -> Option<Rect> {
        self.grid.occupied.outline().bounds()
    }

    pub fn cells(&self) -> Cells {
        self.grid.now.cells(&self.grid.occupied, &Outline::ALL)
    }

    pub fn cells_of(&self, outlier: &Outlier) -> Cells {
        self.grid.now.cells(&self.grid.occupied, &outlier.outline)
    }

    /// The cells that lie furthest towards `side`, if a gap separates them from the rest and they
    /// take at most `most_blocks` blocks.
    pub fn outlier(&self, side: Side, most_blocks: u32) -> Option<Outlier> {
        let Grid { now, occupied, .. } = &self.grid;
        let (outline, mut blocks, mut population) = (occupied.outline().fringe(side)?, 0, 0);
        occupied.for_each_word(|section, stack, bands| {
            for band in ones(outline.select(section, stack, bands)) {
                (blocks, population) =
                    (blocks + 1, population + now.population(stack, 64 * section + band));
            }
        });
        (blocks <= most_blocks).then_some(Outlier { population, outline })
    }
}

/// Cells that have got away from the rest of the pattern, and so may be ships.
pub struct Outlier {
    pub population: u32,
    outline: Outline,
}
