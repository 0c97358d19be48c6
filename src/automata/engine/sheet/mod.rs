//! The engine for a busy, bounded world under a two-state rule that only counts.
//!
//! It steps every cell, and so needs none of the bookkeeping of tiles. The world is cut into
//! horizontal *slabs*, one to a lane of a vector. So the rows above and below a vector of rows are
//! simply the vectors before and after it, and the kernel keeps their sums in registers.
//!
//! Each slab also has *ghosts*: copies of the nearest rows of its neighbours. For a torus of 16
//! rows, with four lanes and two ghosts at either end:
//!
//! ```text
//! ghosts   14  2  6 10
//!          15  3  7 11
//! own       0  4  8 12      Each line is a vector, or *rung*.
//!           1  5  9 13
//!           2  6 10 14
//!           3  7 11 15
//! ghosts    4  8 12  0
//!           5  9 13  1
//! ```
//!
//! A generation spoils the outermost rung at either end, so a *round* of as many generations as
//! there are ghosts leaves the slabs' own rows right. Then the ghosts are copied afresh. A tall
//! world has several *bands* of slabs. During a round a band needs nothing from the others, so it
//! stays in one core's cache, and the bands can go to different threads.

mod band;
mod slabs;

use std::sync::Mutex;
use std::thread;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use self::band::{Band, Loan, SPARE_COLUMNS};
use self::slabs::{Slabs, Slot};
use super::gates::{Conway, Logic, Wiring};
use super::{Generation, Settings};
use crate::automata::cells::{MOST_WORDS, Word};
use crate::automata::{Cells, Edge, Rule, World};

/// With fewer cells or rows than this for each, threads cost more than they save.
const CELLS_PER_THREAD: usize = 1 << 22;
const ROWS_PER_THREAD: usize = 1024;

/// Once in so many generations, the sheet looks at how much of it still changes.
const SURVEY_INTERVAL: usize = 256;

/// Tiles are faster than one thread of a sheet if at most one block of cells in so many changes.
const CALM_RATIO: usize = 6;

pub trait Sheet {
    /// Runs at least one of `left` generations, and returns how many.
    fn run(&mut self, left: Generation) -> Generation;

    /// Whether most of the world was still, or of period 2, when it was last looked at.
    fn is_calm(&self) -> bool;

    fn cells(&self) -> Cells;
}

/// The width and height of a world, if its size and its number of states suit a sheet.
pub fn sides(rule: &Rule, world: World) -> Option<(usize, usize)> {
    let (width, height) = (world.width? as usize, world.height? as usize);
    let words = width.div_ceil(64).checked_mul(height)?;
    (rule.state_count == 2 && (1..=MOST_WORDS).contains(&words)).then_some((width, height))
}

/// None if the rule or the world does not suit a sheet, or memory is short.
pub fn start(
    rule: &Rule,
    world: World,
    cells: &Cells,
    settings: Settings,
) -> Option<Box<dyn Sheet>> {
    let (width, height) = sides(rule, world)?;
    let wanted = (width * height / CELLS_PER_THREAD).min(height / ROWS_PER_THREAD);
    let threads = if wanted > 1 { wanted.min(settings.threads.count()) } else { 1 };
    let start = Start { width, height, wraps: world.edge == Edge::Torus, cells, threads, settings };
    match Wiring::of(rule) {
        Wiring::Conway => dispatch!(settings.level, simd => start.with(simd, Conway)),
        Wiring::Table(table) => dispatch!(settings.level, simd => start.with(simd, table)),
        Wiring::Circuit(_) => None,
    }
}

#[derive(Clone, Copy)]
struct Start<'a> {
    width: usize,
    height: usize,
    wraps: bool,
    cells: &'a Cells,
    threads: usize,
    settings: Settings,
}

impl Start<'_> {
    fn with<S: Simd>(self, simd: S, logic: impl Logic) -> Option<Box<dyn Sheet>> {
        let Self { width, height, wraps, threads, .. } = self;
        let slabs = Slabs::new(height, S::u64s::LEN, threads);
        let widths = (0..width).step_by(64).map(|x| (width - x).min(64) as u32);
        let widths: Vec<u32> = widths.chain((!wraps).then_some(0)).collect();
        let rungs = slabs.band_count * (widths.len() + SPARE_COLUMNS) * slabs.rung_count();
        if rungs * size_of::<S::u64s>() > self.settings.max_memory {
            return None;
        }
        let band = |_| Band::empty(simd, &widths, slabs.rung_count()).ok();
        let mut bands: Vec<_> = (0..slabs.band_count).map(band).collect::<Option<_>>()?;
        for row in self.cells.rows() {
            let Slot { band, rung, lane } = slabs.home(row[0].y as usize);
            for word in row {
                bands[band].columns[word.x as usize / 64].rungs[rung][lane] = word.bits;
            }
        }
        for (slot, y) in slabs.slots() {
            if wraps || (0..height as i64).contains(&y) {
                let home = slabs.home(y.rem_euclid(height as i64) as usize);
                if home != slot {
                    let place = bands[home.band].lent.len();
                    bands[home.band].lent.push(home);
                    bands[slot.band].ghosts.push((slot, home.band, place));
                }
            } else if y == -1 || y == height as i64 {
                bands[slot.band].barren.push(slot);
            }
        }
        let mut loans = [(); 2].map(|()| vec![Loan::new(); bands.len()]);
        bands.iter().zip(&mut loans[0]).for_each(|(band, loan)| band.lend(loan));
        let survey = Survey::default();
        Some(Box::new(Banded { logic, height, slabs, bands, loans, threads, survey }))
    }
}

struct Banded<S: Simd, L> {
    logic: L,
    height: usize,
    slabs: Slabs,
    bands: Vec<Band<S>>,
    /// By band: those of the last round, and room for those of the next.
    loans: [Vec<Loan>; 2],
    threads: usize,
    survey: Survey,
}

/// Compares two generations that are two apart. It only chooses the engine, so a hash will do.
#[derive(Default)]
struct Survey {
    /// The generations since the last one.
    age: usize,
    earlier: Vec<u64>,
    is_calm: bool,
}

impl<S: Simd, L: Logic> Sheet for Banded<S, L> {
    fn run(&mut self, left: Generation) -> Generation {
        const FIRST_LOOK: usize = SURVEY_INTERVAL - 2;
        let next_look = if self.survey.age < FIRST_LOOK { FIRST_LOOK } else { SURVEY_INTERVAL };
        let generations = left.min(self.slabs.ghosts.min(next_look - self.survey.age) as _);
        self.run_round(generations as usize);
        self.survey.age += generations as usize;
        if self.survey.age == FIRST_LOOK {
            self.survey.earlier = self.block_hashes();
        } else if self.survey.age == SURVEY_INTERVAL {
            let now = self.block_hashes();
            let changed = now.iter().zip(&self.survey.earlier).filter(|(a, b)| a != b).count();
            self.survey = Survey {
                is_calm: changed * CALM_RATIO * self.threads <= now.len(),
                ..Survey::default()
            };
        }
        generations
    }

    fn is_calm(&self) -> bool {
        self.survey.is_calm
    }

    fn cells(&self) -> Cells {
        let mut cells = Cells::expecting(self.height * self.bands[0].columns.len());
        for y in 0..self.height {
            let Slot { band, rung, lane } = self.slabs.home(y);
            for (x, column) in (0..).step_by(64).zip(&self.bands[band].columns) {
                cells.push(Word { y: y as i64, x, bits: column.rungs[rung][lane] });
            }
        }
        cells
    }
}

impl<S: Simd, L: Logic> Banded<S, L> {
    fn run_round(&mut self, generations: usize) {
        // A short round does without the outer ghosts.
        let (logic, spoiled) = (self.logic, self.slabs.ghosts - generations);
        let [old_loans, new_loans] = &mut self.loans;
        let run = |(band, loan): (&mut Band<S>, &mut Loan)| {
            band.borrow(old_loans);
            band.run(logic, spoiled, generations);
            band.lend(loan);
        };
        let jobs = self.bands.iter_mut().zip(new_loans);
        if self.threads == 1 {
            jobs.for_each(run);
        } else {
            share_out(jobs, self.threads, run);
        }
        self.loans.swap(0, 1);
    }

    /// One for each block of up to 64x64 cells.
    fn block_hashes(&self) -> Vec<u64> {
        let mut hashes = Vec::new();
        for column in self.bands.iter().flat_map(|band| &band.columns) {
            for block in column.rungs[self.slabs.ghosts..][..self.slabs.height].chunks(64) {
                let mut lanes = [0u64; 8];
                for rung in block {
                    for (hash, row) in lanes.iter_mut().zip(rung.as_slice()) {
                        *hash = hash.rotate_left(1).wrapping_add(*row);
                    }
                }
                hashes.extend_from_slice(&lanes[..S::u64s::LEN]);
            }
        }
        hashes
    }
}

fn share_out<J>(jobs: impl Iterator<Item = J> + Send, threads: usize, run: impl Fn(J) + Sync) {
    let jobs = Mutex::new(jobs);
    let next = || jobs.lock().expect("taking a job cannot panic").next();
    let work = || std::iter::from_fn(next).for_each(&run);
    thread::scope(|scope| {
        for _ in 1..threads {
            // A thread that cannot be started leaves its share to the others.
            let _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
}
