//! The dense engine: tiles of 64x64 cells, which exist only near life and sleep while it repeats.
//!
//! A tile keeps two generations, and a step writes the next generation over the older one. If that
//! changes nothing, the tile is as it was two generations ago. If the cells around it are too, then
//! its next generation is the older one that it already holds. Such a tile *sleeps*: it is not
//! stepped. So still lifes and blinkers, the bulk of what a soup leaves behind, cost nothing.
//!
//! ```text
//! create the missing tiles that a change has reached
//! for each awake tile:
//!     write its next generation over its previous one
//!     if any cell differs from what was overwritten:
//!         wake the tile, and each neighbour that a changed cell touches
//! swap the two generations of all tiles
//! ```
//!
//! `tiles` stores and links the tiles, `seams` joins them across a shift or a twist, and `workers`
//! shares the loop among threads. A [`TileKernel`] steps one tile, most of them on the bits of
//! `rows`. [`start`] picks the kernel for a rule:
//!
//! ```text
//!                   only counts neighbours      depends on where they are
//! two states        counting                    patchwise
//! two, with B0      alternating, on counting    alternating, on rowwise
//! Generations       aging, on counting          aging, on rowwise
//! other states      bytes                       bytes
//! ```

mod aging;
mod alternating;
mod bytes;
mod counting;
mod kernel;
mod patches;
pub mod patchwise;
mod rows;
mod rowwise;
mod seams;
mod tiles;
mod workers;

use fearless_simd::{Level, dispatch};

use self::aging::Aging;
use self::alternating::Alternating;
use self::bytes::Bytes;
use self::counting::Counting;
use self::kernel::{Changes, SIDE, TileCells, TileKernel, WakeSet};
use self::patchwise::Patchwise;
use self::rows::Rows;
use self::rowwise::Rowwise;
use self::tiles::{Tiles, VOID};
use self::workers::Workers;
use super::Settings;
use super::compiled::CompiledRule;
use super::gates::Conway;
use super::memory::OutOfMemory;
use super::stepper::{Activity, Halt, Progress, Request, Stepper};
use crate::automata::rule::Local;
use crate::automata::world::{Cells, Contents, Generation, Topology};
use crate::text::batches::Threads;

/// Below this many tiles, the empty ones are not worth removing.
const FIRST_SWEEP: usize = 64;

/// An engine with the quickest kernel that can run `rule`.
pub fn start(
    rule: &Local,
    world: Topology,
    cells: &Cells,
    settings: Settings,
) -> Result<Box<dyn Stepper>, OutOfMemory> {
    let start = Start { world, cells, settings };
    let states = rule.state_count;
    if states > 2 && !rule.ages {
        return start.with(Bytes::new(rule));
    }
    if let [even, odd] = rule.phases().collect::<Vec<_>>()[..] {
        return start.with(Alternating::new([even, odd]));
    }
    match (CompiledRule::of(rule), states) {
        (CompiledRule::Conway, 2) => start.with(Counting::new(Conway)),
        (CompiledRule::Table(table), 2) => start.with(Counting::new(table)),
        (CompiledRule::Lookup(lookup), 2) => start.with(Patchwise::new(lookup)),
        (CompiledRule::Conway, _) => start.with(Aging::new(Counting::new(Conway), states)),
        (CompiledRule::Table(table), _) => start.with(Aging::new(Counting::new(table), states)),
        (CompiledRule::Lookup(lookup), _) => start.with(Aging::new(Rowwise::new(lookup), states)),
    }
}

/// Whether there is memory for tiles of two states all over `world`.
pub fn can_fill(world: Topology, settings: Settings) -> bool {
    let tiles = |side: Option<i64>| Some((side? as usize).div_ceil(SIDE));
    let count = tiles(world.width).zip(tiles(world.height)).map(|(a, b)| a.saturating_mul(b));
    count.is_some_and(|count| count < Tiles::<Rows>::most(settings.max_memory))
}

/// All that is needed to start the engine, except for the kernel.
struct Start<'a> {
    world: Topology,
    cells: &'a Cells,
    settings: Settings,
}

impl Start<'_> {
    fn with<K: TileKernel>(self, kernel: K) -> Result<Box<dyn Stepper>, OutOfMemory> {
        let mut tiles = Tiles::<K::TileCells>::new(self.world, self.settings.max_memory);
        let mut states = self.cells.states();
        for word in self.cells.words() {
            let number = tiles.ensure((word.y >> 6, word.x >> 6))?;
            tiles.current[number].set_row((word.y & 63) as usize, word.bits, &mut states);
        }
        for (tile_cells, tile) in tiles.current.iter_mut().zip(&tiles.tiles).skip(VOID + 1) {
            tile_cells.start(tile.shape);
        }
        // At the start every live cell counts as a change, which wakes all tiles that it touches.
        let births = |number: usize| {
            let (tile_cells, shape) = (&tiles.current[number], tiles.tiles[number].shape);
            let (top_row, bottom_row) =
                (tile_cells.live(0), tile_cells.live(usize::from(shape.height) - 1));
            let any_row = (0..SIDE).fold(0, |any, row| any | tile_cells.live(row));
            let WakeSet(positions) = Changes { top_row, bottom_row, any_row }.wake_set(shape);
            MissingNeighbours { tile: number, positions }
        };
        Ok(Box::new(Dense {
            level: self.settings.level,
            threads: self.settings.threads,
            workers: Workers::new(kernel),
            to_create: (1..tiles.len()).map(births).collect(),
            awake: TileSet::default(),
            is_first_step: true,
            sweep_at: FIRST_SWEEP + 3 * tiles.len(),
            tiles,
        }))
    }
}

/// Neighbours of a tile that must be created, unless they exist by now, and woken.
#[derive(Clone, Copy)]
pub struct MissingNeighbours {
    tile: usize,
    /// A bit for each position in the tile's block.
    positions: u16,
}

/// The stepper of the dense engine.
struct Dense<K: TileKernel> {
    level: Level,
    threads: Threads,
    workers: Workers<K>,
    tiles: Tiles<K::TileCells>,
    /// The tiles to step next.
    awake: TileSet,
    /// The tiles to create and wake before the next step.
    to_create: Vec<MissingNeighbours>,
    /// Before the first step there is no real previous generation, so no tile may fall asleep by
    /// being equal to it.
    is_first_step: bool,
    /// The number of tiles at which the empty ones are next removed.
    sweep_at: usize,
}

impl<K: TileKernel> Stepper for Dense<K> {
    fn run(&mut self, Request { left, longest, .. }: Request) -> Progress {
        // When all tiles sleep, any even number of generations changes nothing.
        if left > 2 && self.workload() == 0 {
            return Progress { activity: Activity::Settled, ..Progress::of((left - 1) & !1) };
        }
        let wanted = left.min(longest);
        let done = (0..wanted).take_while(|_| self.step().is_ok()).count() as Generation;
        let halt = (done < wanted).then_some(Halt::OutOfMemory);
        Progress { done, halt, activity: Activity::Cells(self.workload()) }
    }

    fn effort(&self) -> u64 {
        self.workload() as u64
    }

    fn contents(&self) -> Contents {
        dispatch!(self.level, _ => self.tiles.cells()).into()
    }

    fn population(&self) -> Option<u64> {
        Some(dispatch!(self.level, _ => self.tiles.population()))
    }

    fn step_counting_flips(&mut self) -> Option<u64> {
        self.step().ok().map(|()| dispatch!(self.level, _ => self.tiles.flipped()))
    }
}

impl<K: TileKernel> Dense<K> {
    /// Runs one generation. After an error the cells are as they were.
    fn step(&mut self) -> Result<(), OutOfMemory> {
        self.create_missing()?;
        if self.tiles.len() >= self.sweep_at {
            self.sweep();
        }
        self.workers.step(self.level, self.threads, &mut self.tiles, &self.awake);
        let found = &mut self.workers.0[0];
        if std::mem::take(&mut self.is_first_step) {
            found.woken.add_all(&self.awake);
            self.tiles
                .previous
                .iter_mut()
                .zip(&self.tiles.current)
                .for_each(|(new, old)| new.after_first_step(old));
        }
        std::mem::swap(&mut self.tiles.current, &mut self.tiles.previous);
        std::mem::swap(&mut self.awake, &mut found.woken);
        std::mem::swap(&mut self.to_create, &mut found.to_create);
        self.awake.0[VOID / 64] &= !(1 << VOID);
        Ok(())
    }

    /// About how many cells the next step will look at. If none, the world only repeats its last
    /// two generations from here on.
    fn workload(&self) -> usize {
        (self.awake.len() + self.to_create.len()) * SIDE * SIDE
    }

    fn create_missing(&mut self) -> Result<(), OutOfMemory> {
        let mut places = Vec::new();
        for &MissingNeighbours { tile: number, positions } in &self.to_create {
            self.tiles.list_neighbours(number, positions, &mut places);
            for place in places.drain(..) {
                self.awake.insert(self.tiles.ensure(place)?);
            }
        }
        self.to_create.clear();
        self.awake.make_room(self.tiles.len());
        Ok(())
    }

    /// Removes the tiles that are empty and asleep, such as the trail of a glider.
    fn sweep(&mut self) {
        let Tiles { current, previous, .. } = &self.tiles;
        let is_needed = |&number: &usize| {
            self.awake.contains(number)
                || !current[number].is_empty()
                || !previous[number].is_empty()
        };
        let needed: Vec<usize> = (1..self.tiles.len()).filter(is_needed).collect();
        if needed.len() < self.tiles.len() * 3 / 4 {
            let was_awake = std::mem::take(&mut self.awake);
            self.tiles.keep(&needed);
            self.awake.make_room(self.tiles.len());
            for (new, _) in (1..).zip(needed).filter(|&(_, old)| was_awake.contains(old)) {
                self.awake.insert(new);
            }
        }
        self.sweep_at = FIRST_SWEEP + self.tiles.len() * 3 / 2;
    }
}

/// A bit per tile number.
#[derive(Default)]
pub struct TileSet(Vec<u64>);

impl TileSet {
    fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    fn add_all(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word |= other);
    }

    fn make_room(&mut self, tile_count: usize) {
        self.0.resize(self.0.len().max(tile_count.div_ceil(64)), 0);
    }

    fn insert(&mut self, number: usize) {
        self.make_room(number + 1);
        self.0[number / 64] |= 1 << (number % 64);
    }

    fn contains(&self, number: usize) -> bool {
        self.0[number / 64] >> (number % 64) & 1 != 0
    }
}
