//! The engine of a soup search: one small pattern after another, with little cost for each.
//!
//! A soup is mostly ash, with a few small fires in it. Tiles of 64x64 would be too coarse for
//! those, so the field keeps track of `blocks` of 24x4 cells. It runs in *rounds* of four
//! generations. A block is *awake* if a cell within four of it has changed in the last round.
//! Any other block will be the same after the next round, so blinkers sleep as still lifes do.
//!
//! The blocks that are awake in a strip are covered with `window`s of six, wherever they begin.

mod blocks;
#[cfg(test)]
mod tests;
mod window;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x8};

pub use self::blocks::Side;
use self::blocks::{BAND_HEIGHT, BANDS, Blocks, Outline, SECTIONS, STRIP_WIDTH, STRIPS};
use self::window::{Kernel, Window, Wired};
use super::gates::{Conway, Table};
use super::wiring::Wiring;
use crate::automata::rule::Local;
use crate::automata::world::cells::Word;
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

/// A row of a strip has its cells in these bits, so that those of its neighbours fit beside them.
const OWN_CELLS: u32 = 0x0fff_fff0;
const FIRST_BIT: u32 = OWN_CELLS.trailing_zeros();

/// For each of the four rows of a band: an empty word, and then that row of each band. The length
/// keeps the four from crowding into one set of the cache.
type Strip = [[u32; BANDS + 8]; 4];
type Strips = Box<[Strip; STRIPS]>;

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
    now: Strips,
    /// The round before, which differs only in blocks that are awake.
    before: Strips,
    /// The blocks that have a live cell.
    held: Box<Blocks>,
    awake: Box<Blocks>,
    /// Empty between rounds.
    woken: Box<Blocks>,
    fence: Outline,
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
        let strips = || vec![[[0; _]; 4]; STRIPS].try_into().expect("that is its length");
        let [held, awake, woken] = [Blocks::NONE; 3].map(Box::new);
        let fence = Outline::inside(ROOM);
        Self {
            kernel,
            level,
            grid: Grid { now: strips(), before: strips(), held, awake, woken, fence },
        }
    }

    /// Takes away all cells, and the fence.
    pub fn clear(&mut self) {
        let Grid { now, before, held, awake, .. } = &mut self.grid;
        for (section, strip, bands) in held.pieces().chain(awake.pieces()) {
            let words = 1 + 64 * section + bands.trailing_zeros() as usize
                ..2 + 64 * section + bands.ilog2() as usize;
            now[strip]
                .iter_mut()
                .chain(&mut before[strip])
                .for_each(|it| it[words.clone()].fill(0));
        }
        held.clear();
        awake.clear();
        self.set_fence(ROOM);
    }

    /// A run stops as soon as a block that is not wholly inside `area`, or the room, has a cell.
    pub fn set_fence(&mut self, area: Rect) {
        self.grid.fence = Outline::inside(area.intersection(ROOM));
    }

    /// Brings these cells to life, or kills them. They must be inside the room.
    pub fn toggle(&mut self, cells: &Cells) {
        let Grid { now, held, awake, .. } = &mut self.grid;
        for word in cells.words() {
            let (band, row) = ((word.y / BAND_HEIGHT) as usize, (word.y % BAND_HEIGHT) as usize);
            let (section, bit) = (band / 64, 1 << (band % 64));
            for strip in word.left() / STRIP_WIDTH..=(word.right() - 1) / STRIP_WIDTH {
                let bits = u128::from(word.bits) << 32 >> (28 + strip * STRIP_WIDTH - word.x);
                let strip = strip as usize;
                now[strip][row][1 + band] ^= bits as u32 & OWN_CELLS;
                let is_held = now[strip].iter().any(|rows| rows[1 + band] != 0);
                held.bands[section][strip] &= !bit;
                held.add(section, strip, if is_held { bit } else { 0 });
                awake.add_around(section, strip, [bit; 3]);
            }
        }
    }

    /// Runs at least one round, and at most `rounds`. All cells must be inside the room.
    pub fn run(&mut self, rounds: i64) -> Report {
        with_kernel!(self.run(rounds))
    }

    /// Adds the cells that live at any time in the next round.
    pub fn trace(&mut self, envelope: &mut Vec<Word>) {
        with_kernel!(self.trace(envelope))
    }

    /// A box round all cells, in whole blocks.
    pub fn bounds(&self) -> Option<Rect> {
        self.grid.held.outline().bounds()
    }

    pub fn cells(&self) -> Cells {
        self.grid.cells(&Outline::ALL)
    }

    pub fn cells_of(&self, outpost: &Outpost) -> Cells {
        self.grid.cells(&outpost.outline)
    }

    /// For each side: what lies furthest that way, if it is awake, at most `depth` deep, and at
    /// least `gap` beyond the rest.
    pub fn outposts(&self, depth: i64, gap: i64) -> [Option<Outpost>; 4] {
        let Grid { now, held, awake, .. } = &self.grid;
        let (outline, stirring) = (held.outline(), awake.outline());
        let bounds = outline.bounds();
        Side::ALL.map(|side| {
            let (bounds, end) = (bounds?, side.span(bounds?).1);
            if !stirring.covers(side, end - 1) {
                return None;
            }
            let is_upright = matches!(side, Side::East | Side::West);
            let unit = if is_upright { STRIP_WIDTH } else { BAND_HEIGHT };
            let (mut taken, mut seen) = (unit, unit);
            while seen < taken + gap {
                seen += unit;
                taken = if outline.covers(side, end - seen) { seen } else { taken };
                if taken > depth {
                    return None;
                }
            }
            let outline = Outline::inside(match side {
                Side::North => Rect { height: taken, ..bounds },
                Side::East => Rect { left: bounds.right() - taken, ..bounds },
                Side::South => Rect { top: bounds.bottom() - taken, ..bounds },
                Side::West => Rect { width: taken, ..bounds },
            });
            let count = |(strip, band): (usize, usize)| {
                now[strip].iter().map(|rows| rows[1 + band].count_ones()).sum::<u32>()
            };
            Some(Outpost { population: held.within(&outline).map(count).sum(), outline })
        })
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
        let source = self.now[strip - 1..].first_chunk().expect("the room has a margin");
        let (mut held, mut changed) = (self.held.bands[section][strip], [0; 3]);
        for first in windows(std::mem::take(&mut self.awake.bands[section][strip])) {
            let band = 64 * section + first;
            let mut window = load(simd, source, band);
            for _ in 0..ROUND {
                window = kernel.step(simd, window);
            }
            let (mut live, mut flipped) = (u32x8::splat(simd, 0), u32x8::splat(simd, 0));
            for ((rows, old), target) in window.iter().zip(&source[1]).zip(&mut self.before[strip])
            {
                live |= *rows;
                flipped |= *rows ^ u32x8::from_slice(simd, &old[band..band + 8]);
                let kept = (*rows & OWN_CELLS).rotate_elements_left::<1>();
                target[band + 1..band + 7].copy_from_slice(&kept.as_slice()[..6]);
            }
            held = held & !(0x3f << first) | bands_with(live, OWN_CELLS) << first;
            for (changed, columns) in changed.iter_mut().zip([0xf0, OWN_CELLS, 0x0f00_0000]) {
                *changed |= bands_with(flipped, columns) << first;
            }
        }
        self.held.bands[section][strip] = held;
        self.held.strips[section] |= 1 << strip;
        self.woken.add_around(section, strip, changed);
        let allowed = self.fence.bands[section] * (self.fence.strips >> strip & 1);
        report.is_at_fence |= held & !allowed != 0;
        report.changes = (report.changes.rotate_left(7) ^ changed[1]).wrapping_add(strip as u64);
    }

    #[inline(always)]
    fn trace<S: Simd>(&mut self, simd: S, kernel: &mut impl Kernel, envelope: &mut Vec<Word>) {
        let near = &mut self.woken;
        for (section, strip, bands) in self.held.pieces() {
            near.add_around(section, strip, [bands; 3]);
        }
        for (section, strip, bands) in near.pieces() {
            let source = self.now[strip - 1..].first_chunk().expect("the room has a margin");
            for band in windows(bands).map(|first| 64 * section + first) {
                let mut window = load(simd, source, band);
                let mut seen = window;
                for _ in 1..ROUND {
                    window = kernel.step(simd, window);
                    (0..4).for_each(|row| seen[row] |= window[row]);
                }
                for (row, rows) in seen.into_iter().enumerate() {
                    for at in ones(bands_with(rows, OWN_CELLS)) {
                        push_row(envelope, strip, band + at, row, rows[1 + at]);
                    }
                }
            }
        }
        near.clear();
    }

    fn cells(&self, outline: &Outline) -> Cells {
        let mut words = Vec::new();
        for (strip, band) in self.held.within(outline) {
            for (row, rows) in self.now[strip].iter().enumerate() {
                push_row(&mut words, strip, band, row, rows[1 + band]);
            }
        }
        Cells::from_words(words)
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

/// The window round six bands of the middle strip, from `band` on.
#[inline(always)]
fn load<S: Simd>(simd: S, [west, own, east]: &[Strip; 3], band: usize) -> Window<S> {
    let mut window = [u32x8::splat(simd, 0); 4];
    for (row, rows) in window.iter_mut().enumerate() {
        *rows = u32x8::from_slice(simd, &own[row][band..band + 8])
            | u32x8::from_slice(simd, &west[row][band..band + 8]) >> STRIP_WIDTH as u32
            | u32x8::from_slice(simd, &east[row][band..band + 8]) << STRIP_WIDTH as u32;
    }
    window
}

/// A bit for each of the six inner bands that has a cell in these columns.
#[inline(always)]
fn bands_with<S: Simd>(rows: u32x8<S>, columns: u32) -> u64 {
    !(rows & columns).simd_eq(0).to_bitmask() >> 1 & 0x3f
}

#[inline(always)]
fn push_row(words: &mut Vec<Word>, strip: usize, band: usize, row: usize, bits: u32) {
    let (x, y) = (strip as i64 * STRIP_WIDTH, band as i64 * BAND_HEIGHT + row as i64);
    let bits = u128::from((bits & OWN_CELLS) >> FIRST_BIT) << (x % 64);
    for (x, bits) in [(x & !63, bits as u64), ((x & !63) + 64, (bits >> 64) as u64)] {
        if bits != 0 {
            words.push(Word { y, x, bits });
        }
    }
}
