//! The engine of a soup search: one small pattern after another, with little cost for each.
//!
//! A soup is mostly ash, with a few small fires in it. Tiles of 64x64 would be too coarse for
//! those, so the field keeps track of `blocks` of 24x4 cells. It runs in *rounds* of four
//! generations. A block is *awake* if a cell within four of it has changed in the last round.
//! Any other block will be the same after the next round, so blinkers sleep as still lifes do.
//!
//! The blocks that are awake in a strip are covered with `window`s of six, wherever they begin.

mod blocks;
mod patches;
mod plane;
#[cfg(test)]
mod tests;
mod window;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x8};

pub use self::blocks::Side;
use self::blocks::{BAND_HEIGHT, BANDS, Blocks, Outline, SECTIONS, STRIP_WIDTH, STRIPS};
use self::patches::Patch;
use self::plane::{OWN_CELLS, Plane};
use self::window::{Kernel, Wired};
use super::gates::{Conway, Table};
use super::wiring::Wiring;
use crate::automata::rule::Local;
use crate::automata::world::{Cells, Rect};
use crate::bits::ones;

/// In generations. No cell has an effect further away than this within a round.
pub const ROUND: i64 = 4;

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

enum AnyKernel {
    Conway(Conway),
    Table(Table),
    Wired(Wired),
}

pub struct Field {
    kernel: AnyKernel,
    level: Level,
    grid: Grid,
}

struct Grid {
    now: Plane,
    /// The round before, which differs only in blocks that are awake.
    before: Plane,
    /// The blocks that have a live cell.
    held: Box<Blocks>,
    awake: Box<Blocks>,
    /// These two are empty between rounds.
    woken: Box<Blocks>,
    beside: Box<Blocks>,
    fence: Outline,
    /// The cells that have lived while it was traced, and their blocks.
    envelope: Plane,
    traced: Box<Blocks>,
}

/// What happened in a run.
#[derive(Default)]
pub struct Report {
    pub rounds: i64,
    /// A hash of the blocks that changed in each round.
    pub changes: u64,
    /// Whether the run was stopped because a cell may lie beyond the fence.
    pub is_at_fence: bool,
    pub is_asleep: bool,
}

/// Calls a method of the grid with the kernel, compiled for the processor.
macro_rules! with_kernel {
    ($field:ident.$method:ident($($argument:expr),*)) => {{
        let (level, grid) = ($field.level, &mut $field.grid);
        match &mut $field.kernel {
            AnyKernel::Conway(it) => dispatch!(level, simd => grid.$method(simd, it $(, $argument)*)),
            AnyKernel::Table(it) => dispatch!(level, simd => grid.$method(simd, it $(, $argument)*)),
            AnyKernel::Wired(it) => dispatch!(level, simd => grid.$method(simd, it $(, $argument)*)),
        }
    }};
}

impl Field {
    /// `rule` must have two states, and one phase.
    pub fn new(rule: &Local, level: Level) -> Self {
        let kernel = match Wiring::of(rule) {
            Wiring::Conway => AnyKernel::Conway(Conway),
            Wiring::Table(table) => AnyKernel::Table(table),
            Wiring::Circuit(circuit) => AnyKernel::Wired(Wired::new(circuit)),
        };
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

impl Grid {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, kernel: &mut impl Kernel, rounds: i64) -> Report {
        let mut report = Report::default();
        while report.rounds < rounds && !report.is_at_fence && !report.is_asleep {
            for section in 0..SECTIONS {
                for strip in ones(std::mem::take(&mut self.awake.strips[section])) {
                    self.step_strip(simd, kernel, section, strip, &mut report);
                }
            }
            std::mem::swap(&mut self.now, &mut self.before);
            std::mem::swap(&mut self.awake, &mut self.woken);
            report.is_asleep = self.awake.strips.iter().fold(0, |any, it| any | it) == 0;
            report.rounds += 1;
        }
        report
    }

    #[inline(always)]
    fn step_strip<S: Simd>(
        &mut self,
        simd: S,
        kernel: &mut impl Kernel,
        section: usize,
        strip: usize,
        report: &mut Report,
    ) {
        let (mut held, mut changed) = (self.held.bands[section][strip], [0; 3]);
        for first in windows(std::mem::take(&mut self.awake.bands[section][strip])) {
            let band = 64 * section + first;
            let mut window = self.now.window(simd, strip, band);
            for _ in 0..ROUND {
                window = kernel.step(simd, window);
            }
            let (mut live, mut flipped) = (u32x8::splat(simd, 0), u32x8::splat(simd, 0));
            for (rows, old) in window.into_iter().zip(self.now.own(simd, strip, band)) {
                (live, flipped) = (live | rows, flipped | rows ^ old);
            }
            self.before.store(strip, band, window);
            held = held & !(0x3f << first) | bands_with(live, OWN_CELLS) << first;
            for (changed, columns) in changed.iter_mut().zip([0xf0, OWN_CELLS, 0x0f00_0000]) {
                *changed |= bands_with(flipped, columns) << first;
            }
        }
        self.held.bands[section][strip] = held;
        self.held.strips[section] |= 1 << strip;
        self.woken.add_around(section, strip, changed);
        report.is_at_fence |= self.fence.select(section, strip, held) != held;
        report.changes = (report.changes.rotate_left(7) ^ changed[1]).wrapping_add(strip as u64);
    }

    /// First where there are cells, and then beside those that come to the edge of their strip.
    #[inline(always)]
    fn trace<S: Simd>(&mut self, simd: S, kernel: &mut impl Kernel) {
        self.held.for_each_piece(|section, strip, bands| {
            self.woken.add_around(section, strip, [0, bands, 0])
        });
        for is_first in [true, false] {
            for section in 0..SECTIONS {
                for strip in ones(std::mem::take(&mut self.woken.strips[section])) {
                    let bands = std::mem::take(&mut self.woken.bands[section][strip]);
                    let [west, east] = self.trace_strip(simd, kernel, section, strip, bands);
                    if is_first {
                        self.beside.add_around(section, strip, [west, 0, east]);
                    }
                }
            }
            std::mem::swap(&mut self.woken, &mut self.beside);
        }
    }

    /// Returns the bands that have a cell in the first column, and in the last.
    #[inline(always)]
    fn trace_strip<S: Simd>(
        &mut self,
        simd: S,
        kernel: &mut impl Kernel,
        section: usize,
        strip: usize,
        bands: u64,
    ) -> [u64; 2] {
        let mut edges = [0; 2];
        for first in windows(bands) {
            let band = 64 * section + first;
            let (mut window, mut seen) =
                (self.now.window(simd, strip, band), self.envelope.own(simd, strip, band));
            for age in 0..ROUND {
                window = if age == 0 { window } else { kernel.step(simd, window) };
                (0..4).for_each(|row| seen[row] |= window[row]);
            }
            self.envelope.store(strip, band, seen);
            let live = seen[0] | seen[1] | seen[2] | seen[3];
            self.traced.add(section, strip, bands_with(live, OWN_CELLS) << first);
            edges[0] |= bands_with(live, 0x10) << first;
            edges[1] |= bands_with(live, 0x0800_0000) << first;
        }
        edges
    }
}

/// The first bands of windows that cover `bands`, and stay in their section.
#[inline(always)]
fn windows(mut bands: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (bands != 0).then(|| bands.trailing_zeros().min(58) as usize)?;
        bands &= !(0x3f << first);
        Some(first)
    })
}

/// A bit for each of the six inner bands that has a cell in these columns.
#[inline(always)]
fn bands_with<S: Simd>(rows: u32x8<S>, columns: u32) -> u64 {
    !(rows & columns).simd_eq(0).to_bitmask() >> 1 & 0x3f
}
