//! The inner loops of the field: steps the blocks that are awake, and wakes the blocks near any
//! change. The parent module explains the scheme.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::blocks::{Blocks, Outline, SECTIONS};
use super::plane::{OWN_CELLS, Plane};
use super::window::{WindowKernel, moved};
use crate::bits::ones;

/// The generations in a round. So a cell affects nothing further away than this within a round.
pub const ROUND: i64 = 4;

/// A bit for each of the six bands that a window computes.
const WINDOW_BANDS: u64 = 0x3f;

/// In a row of a stack: the four cells at each end, which can affect the next stack within a round.
const WEST_CELLS: u32 = 0xf0;
const EAST_CELLS: u32 = 0x0f00_0000;

/// In a row of a stack: the first cell and the last.
const FIRST_CELL: u32 = 0x10;
const LAST_CELL: u32 = 0x0800_0000;

/// The cells of the field, and the sets of blocks that say where there is work to do.
pub struct Grid {
    pub now: Plane,
    /// The cells of the round before, which differ from `now` only in blocks that are awake. The
    /// next round is written over them.
    pub before: Plane,
    /// The blocks that have a live cell.
    pub occupied: Box<Blocks>,
    /// The blocks to compute in the next round.
    pub awake: Box<Blocks>,
    /// Scratch space for the blocks that a round wakes. It is empty between rounds.
    pub woken: Box<Blocks>,
    /// Scratch space for the second pass of [`trace`](Self::trace). It is empty between rounds.
    pub beside: Box<Blocks>,
    /// A run stops when a block outside this outline has a live cell.
    pub fence: Outline,
    /// Every cell that has lived during a traced round.
    pub envelope: Plane,
    /// The blocks in which `envelope` has a cell.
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
    /// Whether no block is awake, so that every further round would give the same cells.
    pub is_asleep: bool,
}

impl Grid {
    /// Runs `rounds` rounds, or fewer if the field falls asleep or reaches the fence.
    #[inline(always)]
    pub fn run<S: Simd>(&mut self, simd: S, kernel: &impl WindowKernel, rounds: i64) -> Report {
        let mut report = Report::default();
        while report.rounds < rounds && !report.is_at_fence && !report.is_asleep {
            for section in 0..SECTIONS {
                for stack in ones(std::mem::take(&mut self.awake.stacks[section])) {
                    self.step_stack(simd, kernel, section, stack, &mut report);
                }
            }
            std::mem::swap(&mut self.now, &mut self.before);
            std::mem::swap(&mut self.awake, &mut self.woken);
            report.is_asleep = self.awake.stacks.iter().fold(0, |any, stacks| any | stacks) == 0;
            report.rounds += 1;
        }
        report
    }

    /// Runs one round for the awake blocks of one stack in one section.
    #[inline(always)]
    fn step_stack<S: Simd>(
        &mut self,
        simd: S,
        kernel: &impl WindowKernel,
        section: usize,
        stack: usize,
        report: &mut Report,
    ) {
        // `changed` has the bands that have changed near the west side, anywhere, and near the
        // east.
        let (mut occupied, mut changed) = (self.occupied.bands[section][stack], [0; 3]);
        for first in windows(std::mem::take(&mut self.awake.bands[section][stack])) {
            let band = 64 * section + first;
            let mut window = self.now.window(simd, stack, band);
            for _ in 0..ROUND {
                window = kernel.step(simd, window);
            }
            let (mut live, mut flipped) = (u32x8::splat(simd, 0), u32x8::splat(simd, 0));
            for (rows, old) in window.into_iter().zip(self.now.own(simd, stack, band + 1)) {
                (live, flipped) = (live | rows, flipped | rows ^ old);
            }
            self.before.store(stack, band, window);
            occupied = occupied & !(WINDOW_BANDS << first) | bands_with(live, OWN_CELLS) << first;
            for (changed, columns) in changed.iter_mut().zip([WEST_CELLS, OWN_CELLS, EAST_CELLS]) {
                *changed |= bands_with(flipped, columns) << first;
            }
        }
        self.occupied.bands[section][stack] = occupied;
        self.occupied.stacks[section] |= 1 << stack;
        self.woken.add_around(section, stack, changed);
        report.is_at_fence |= self.fence.select(section, stack, occupied) != occupied;
        let [_, changed_anywhere, _] = changed;
        report.changes =
            (report.changes.rotate_left(7) ^ changed_anywhere).wrapping_add(stack as u64);
    }

    /// Adds to the envelope every cell that lives during the next round, without advancing the
    /// field. The first pass covers the stacks where there are cells. The second covers the stacks
    /// beside them, wherever a cell has come to the edge of its own.
    #[inline(always)]
    pub fn trace<S: Simd>(&mut self, simd: S, kernel: &impl WindowKernel) {
        self.occupied.for_each_word(|section, stack, bands| {
            self.woken.add_around(section, stack, [0, bands, 0])
        });
        for is_first in [true, false] {
            for section in 0..SECTIONS {
                for stack in ones(std::mem::take(&mut self.woken.stacks[section])) {
                    let bands = std::mem::take(&mut self.woken.bands[section][stack]);
                    let [west, east] = self.trace_stack(simd, kernel, section, stack, bands);
                    if is_first {
                        self.beside.add_around(section, stack, [west, 0, east]);
                    }
                }
            }
            std::mem::swap(&mut self.woken, &mut self.beside);
        }
    }

    /// Traces the blocks `bands` of one stack. Returns the bands that have had a cell in the
    /// stack's first column, and the bands that have had one in its last.
    #[inline(always)]
    fn trace_stack<S: Simd>(
        &mut self,
        simd: S,
        kernel: &impl WindowKernel,
        section: usize,
        stack: usize,
        bands: u64,
    ) -> [u64; 2] {
        let mut edges = [0; 2];
        for first in windows(bands) {
            let band = 64 * section + first;
            let (mut window, mut seen) =
                (self.now.window(simd, stack, band), self.envelope.own(simd, stack, band));
            for age in 1..=ROUND {
                (0..4).for_each(|row| seen[row] |= window[row]);
                seen = moved(seen);
                window = if age < ROUND { kernel.step(simd, window) } else { window };
            }
            self.envelope.store(stack, band, seen);
            let live = seen[0] | seen[1] | seen[2] | seen[3];
            self.traced.add(section, stack, bands_with(live, OWN_CELLS) << first);
            edges[0] |= bands_with(live, FIRST_CELL) << first;
            edges[1] |= bands_with(live, LAST_CELL) << first;
        }
        edges
    }
}

/// Covers `bands` with windows of six bands that stay inside the section, and yields the first band
/// of each.
#[inline(always)]
fn windows(mut bands: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (bands != 0).then(|| bands.trailing_zeros().min(58) as usize)?;
        bands &= !(WINDOW_BANDS << first);
        Some(first)
    })
}

/// A bit for each of the first six lanes that has a cell in these columns.
#[inline(always)]
fn bands_with<S: Simd>(rows: u32x8<S>, columns: u32) -> u64 {
    !(rows & columns).simd_eq(0).to_bitmask() & WINDOW_BANDS
}
