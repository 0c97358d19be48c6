//! Steps the blocks that are awake, and wakes those beside any change.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::blocks::{Blocks, Outline, SECTIONS};
use super::plane::{OWN_CELLS, Plane};
use super::window::{WindowKernel, moved};
use crate::bits::ones;

/// In generations. No cell has an effect further away than this within a round.
pub const ROUND: i64 = 4;

pub struct Grid {
    pub now: Plane,
    /// The round before, which differs only in blocks that are awake.
    pub before: Plane,
    /// The blocks that have a live cell.
    pub held: Box<Blocks>,
    pub awake: Box<Blocks>,
    /// These two are empty between rounds.
    pub woken: Box<Blocks>,
    pub beside: Box<Blocks>,
    pub fence: Outline,
    /// The cells that have lived while it was traced, and their blocks.
    pub envelope: Plane,
    pub traced: Box<Blocks>,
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

impl Grid {
    #[inline(always)]
    pub fn run<S: Simd>(&mut self, simd: S, kernel: &impl WindowKernel, rounds: i64) -> Report {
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
        kernel: &impl WindowKernel,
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
            for (rows, old) in window.into_iter().zip(self.now.own(simd, strip, band + 1)) {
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
    pub fn trace<S: Simd>(&mut self, simd: S, kernel: &impl WindowKernel) {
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
        kernel: &impl WindowKernel,
        section: usize,
        strip: usize,
        bands: u64,
    ) -> [u64; 2] {
        let mut edges = [0; 2];
        for first in windows(bands) {
            let band = 64 * section + first;
            let (mut window, mut seen) =
                (self.now.window(simd, strip, band), self.envelope.own(simd, strip, band));
            for age in 1..=ROUND {
                (0..4).for_each(|row| seen[row] |= window[row]);
                seen = moved(seen);
                window = if age < ROUND { kernel.step(simd, window) } else { window };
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

/// A bit for each of the first six lanes that has a cell in these columns.
#[inline(always)]
fn bands_with<S: Simd>(rows: u32x8<S>, columns: u32) -> u64 {
    !(rows & columns).simd_eq(0).to_bitmask() & 0x3f
}
