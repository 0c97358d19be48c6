//! The engine for a busy, bounded world under a two-state rule that only counts.
//!
//! It steps every cell, and so needs none of the bookkeeping of tiles. The world is cut into
//! horizontal *strips*, one to a lane of a vector. So the rows above and below a vector of rows are
//! simply the vectors before and after it, and the kernel keeps their sums in registers.
//!
//! Each strip also has a *halo*: copies of the nearest rows of its neighbours. For a torus of 16
//! rows, with four lanes and two halo rows at either end:
//!
//! ```text
//! halo     14  2  6 10
//!          15  3  7 11
//! own       0  4  8 12      Each line is one vector.
//!           1  5  9 13
//!           2  6 10 14
//!           3  7 11 15
//! halo      4  8 12  0
//!           5  9 13  1
//! ```
//!
//! A generation spoils the outermost vector at either end, so a *round* of as many generations as
//! there are halo rows leaves the strips' own rows right. Then the halo is copied afresh. A tall
//! world has several *bands* of strips. During a round a band needs nothing from the others, so it
//! stays in one core's cache, and the bands can go to different threads. A band waits only for the
//! rows of its halo, so no thread stands idle at the end of a round.

mod band;
mod strips;

use std::collections::BTreeMap;
use std::sync::{Mutex, mpsc};

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use self::band::{Band, SPARE_COLUMNS};
use self::strips::{Slot, Strips};
use super::Settings;
use super::compiled::CompiledRule;
use super::gates::{Conway, Logic};
use super::stepper::{Activity, Progress, Request, Stepper};
use crate::automata::rule::Local;
use crate::automata::world::cells::{MOST_WORDS, Word};
use crate::automata::world::{Cells, Contents, Topology};
use crate::text::batches::on_threads;

/// With fewer cells or rows than this for each, threads cost more than they save.
const CELLS_PER_THREAD: usize = 1 << 22;
const ROWS_PER_THREAD: usize = 1024;

/// Once in this many generations, the engine measures how much of the world still changes.
const SURVEY_INTERVAL: usize = 256;

/// Tiles are faster than one thread of this engine if at most one in this many squares of 64x64
/// cells changes.
const CALM_RATIO: usize = 6;

/// Listing the cells fetches this many rows at once, column by column, as they lie in memory.
const ROWS_PER_FETCH: usize = 32;

/// The width and height of a world, if it and the rule suit this engine.
pub fn sides(rule: &Local, world: Topology) -> Option<(usize, usize)> {
    let (width, height) = (world.width? as usize, world.height? as usize);
    let words = width.div_ceil(64).checked_mul(height)?;
    let suits_rule = rule.state_count == 2 && !rule.alternates();
    (suits_rule && world.is_straight() && (1..=MOST_WORDS).contains(&words))
        .then_some((width, height))
}

/// None if the rule or the world does not suit this engine, or memory is short.
pub fn start(
    rule: &Local,
    world: Topology,
    cells: &Cells,
    settings: Settings,
) -> Option<Box<dyn Stepper>> {
    let (width, height) = sides(rule, world)?;
    let wanted = (width * height / CELLS_PER_THREAD).min(height / ROWS_PER_THREAD);
    let threads = settings.threads.up_to(wanted);
    let start = Start { width, height, world, cells, threads, settings };
    match CompiledRule::of(rule) {
        CompiledRule::Conway => dispatch!(settings.level, simd => start.with(simd, Conway)),
        CompiledRule::Table(table) => dispatch!(settings.level, simd => start.with(simd, table)),
        CompiledRule::Lookup(_) => None,
    }
}

#[derive(Clone, Copy)]
struct Start<'a> {
    width: usize,
    height: usize,
    world: Topology,
    cells: &'a Cells,
    threads: usize,
    settings: Settings,
}

impl Start<'_> {
    fn with<S: Simd>(self, simd: S, logic: impl Logic) -> Option<Box<dyn Stepper>> {
        let Self { width, height, world, threads, .. } = self;
        let strips = Strips::new(height, S::u64s::LEN, threads);
        let widths = (0..width).step_by(64).map(|x| (width - x).min(64) as u32);
        let widths: Vec<u32> = widths.chain((!world.wraps_east()).then_some(0)).collect();
        let vectors = strips.band_count * (widths.len() + SPARE_COLUMNS) * strips.vector_count();
        if vectors * size_of::<S::u64s>() > self.settings.max_memory {
            return None;
        }
        let band = |_| Band::empty(simd, &widths, strips.vector_count()).ok();
        let mut bands: Vec<_> = (0..strips.band_count).map(band).collect::<Option<_>>()?;
        for row in self.cells.rows() {
            let Slot { band, vector, lane } = strips.home(row[0].y as usize);
            for word in row {
                bands[band].columns[word.x as usize / 64].vectors[vector][lane] = word.bits;
            }
        }
        // Link each slot that is a copy of a row to the slot that owns the row, by pairs of bands.
        let mut links = BTreeMap::<_, Vec<_>>::new();
        for (slot, y) in strips.slots() {
            if let Some((_, y)) = world.resolve(0, y) {
                let home = strips.home(y as usize);
                if home != slot {
                    links.entry((home.band, slot.band)).or_default().push((home, slot));
                }
            } else if y == -1 || y == height as i64 {
                bands[slot.band].outside.push(slot);
            }
        }
        for ((source, target), slots) in links {
            let ((homes, halo), (sender, receiver)) = (slots.into_iter().unzip(), mpsc::channel());
            bands[source].readers.push((homes, sender));
            bands[target].halo.push((halo, receiver));
        }
        bands.iter().for_each(Band::send_rows);
        Some(Box::new(WholeWorld {
            logic,
            height,
            strips,
            bands,
            threads,
            survey: Survey::default(),
        }))
    }
}

/// The stepper of the whole-world engine.
struct WholeWorld<S: Simd, L> {
    logic: L,
    height: usize,
    strips: Strips,
    bands: Vec<Band<S>>,
    threads: usize,
    survey: Survey,
}

/// Finds out whether the world has calmed down, by comparing two generations that are two apart.
/// The answer only chooses the engine, so it is enough to compare hashes.
#[derive(Default)]
struct Survey {
    /// The generations since the last survey ended.
    age: usize,
    /// The hashes of the first of the two generations.
    earlier: Vec<u64>,
    is_calm: bool,
}

impl<S: Simd, L: Logic> Stepper for WholeWorld<S, L> {
    fn run(&mut self, Request { left, .. }: Request) -> Progress {
        const FIRST_LOOK: usize = SURVEY_INTERVAL - 2;
        let next_look = if self.survey.age < FIRST_LOOK { FIRST_LOOK } else { SURVEY_INTERVAL };
        let generations = left.min((next_look - self.survey.age) as _);
        self.run_rounds(generations as usize);
        self.survey.age += generations as usize;
        if self.survey.age == FIRST_LOOK {
            self.survey.earlier = self.square_hashes();
        } else if self.survey.age == SURVEY_INTERVAL {
            let now = self.square_hashes();
            let changed = now.iter().zip(&self.survey.earlier).filter(|(a, b)| a != b).count();
            self.survey = Survey {
                is_calm: changed * CALM_RATIO * self.threads <= now.len(),
                ..Survey::default()
            };
        }
        let activity = if self.survey.is_calm { Activity::Calm } else { Activity::Unknown };
        Progress { activity, ..Progress::of(generations) }
    }

    fn effort(&self) -> u64 {
        (self.height * self.bands[0].columns.len() * 64 / CALM_RATIO) as u64
    }

    fn contents(&self) -> Contents {
        let width = self.bands[0].columns.len();
        let mut cells = Cells::expecting(self.height * width);
        let mut rows = vec![0; ROWS_PER_FETCH.min(self.height) * width];
        for top in (0..self.height).step_by(ROWS_PER_FETCH) {
            let ys = top..self.height.min(top + ROWS_PER_FETCH);
            let homes: Vec<_> = ys.clone().map(|y| self.strips.home(y)).collect();
            for x in 0..width {
                for (row, home) in rows.chunks_mut(width).zip(&homes) {
                    row[x] = self.bands[home.band].columns[x].vectors[home.vector][home.lane];
                }
            }
            for (y, row) in ys.zip(rows.chunks(width)) {
                for (x, &bits) in (0..).step_by(64).zip(row) {
                    cells.push(Word { y: y as i64, x, bits });
                }
            }
        }
        cells.into()
    }
}

impl<S: Simd, L: Logic> WholeWorld<S, L> {
    fn run_rounds(&mut self, generations: usize) {
        let (logic, halo, count) = (self.logic, self.strips.halo, self.bands.len());
        // The queue is ordered by the generations done, so the band that is furthest behind goes
        // first and never waits for a band that is still in the queue. Ties go from both ends of
        // the world inwards, so that a new round does not start beside the band that is finishing
        // the last round.
        let queued = |(at, band): (usize, _)| ((0, at.min(count - 1 - at), at), band);
        let queue: BTreeMap<_, &mut Band<S>> =
            self.bands.iter_mut().enumerate().map(queued).collect();
        let queue = Mutex::new(queue);
        let exchange = |unfinished: Option<_>| {
            let mut queue = queue.lock().expect("taking a band cannot panic");
            queue.extend(unfinished);
            queue.pop_first()
        };
        on_threads(0..self.threads, |_| {
            let mut unfinished = None;
            while let Some(((done, depth, at), band)) = exchange(unfinished) {
                let length = halo.min(generations - done);
                band.receive_halo();
                // A short round needs only the inner rows of the halo.
                band.run(logic, halo - length, length);
                band.send_rows();
                unfinished =
                    (done + length < generations).then_some(((done + length, depth, at), band));
            }
        });
    }

    /// A hash for each square of up to 64x64 cells.
    fn square_hashes(&self) -> Vec<u64> {
        let mut hashes = Vec::new();
        for column in self.bands.iter().flat_map(|band| &band.columns) {
            for square in column.vectors[self.strips.halo..][..self.strips.height].chunks(64) {
                let mut lanes = [0u64; 8];
                for vector in square {
                    for (hash, row) in lanes.iter_mut().zip(vector.as_slice()) {
                        *hash = hash.rotate_left(1).wrapping_add(*row);
                    }
                }
                hashes.extend_from_slice(&lanes[..S::u64s::LEN]);
            }
        }
        hashes
    }
}
