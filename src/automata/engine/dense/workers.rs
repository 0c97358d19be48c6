//! Steps the awake tiles of one generation, on several threads if there are enough tiles.
//!
//! A step reads the current generation and writes only its own tile of the other one, so tiles can
//! be stepped in any order. Workers take them in groups of 64 tile numbers: even workers from the
//! front of the list, and odd ones from the back. So a worker meets much the same tiles in every
//! generation, which keeps them in its cache, and no worker waits for one that has started late.

use std::sync::Mutex;

use fearless_simd::{Level, Simd, dispatch};
use foldhash::HashMap;

use super::kernel::{NORTH, SOUTH, Shape, TileCells, TileKernel, WakeSet};
use super::seams::SeamCells;
use super::tiles::{Place, Tile, Tiles, VOID};
use super::{MissingNeighbours, TileSet};
use crate::bits::ones;
use crate::text::batches::{Threads, on_threads};

/// A thread must get this many bytes of tiles, so that waking it is a small part of its work.
const BYTES_PER_THREAD: usize = if cfg!(test) { 16 << 10 } else { 256 << 10 };

/// What one thread works with, and what it has found.
pub struct Worker<K: TileKernel> {
    pub kernel: K,
    /// For each position of a block, what shows the cells across a seam. Empty until it is needed.
    stand_ins: Vec<K::TileCells>,
    /// The tiles that must be stepped in the next generation.
    pub woken: TileSet,
    /// Tiles that a change has reached, but that do not exist yet.
    pub to_create: Vec<MissingNeighbours>,
}

/// One worker for each thread that has been used so far, and always at least one.
pub struct Workers<K: TileKernel>(pub Vec<Worker<K>>);

impl<K: TileKernel> Workers<K> {
    pub fn new(kernel: K) -> Self {
        Self(vec![Worker {
            kernel,
            stand_ins: Vec::new(),
            woken: TileSet::default(),
            to_create: Vec::new(),
        }])
    }

    /// Writes the next generation of the `awake` tiles over their previous one. The findings of all
    /// workers are then merged into the first worker.
    pub fn step(
        &mut self,
        level: Level,
        threads: Threads,
        tiles: &mut Tiles<K::TileCells>,
        awake: &TileSet,
    ) {
        let threads = threads.up_to(awake.len() * size_of::<K::TileCells>() / BYTES_PER_THREAD);
        while self.0.len() < threads {
            self.0.extend(Self::new(self.0[0].kernel.clone()).0);
        }
        for Worker { woken, .. } in &mut self.0[..threads] {
            woken.0.clear();
            woken.0.resize(awake.0.len(), 0);
        }
        let Tiles { tiles, current, previous, numbers, .. } = tiles;
        let old = OldGeneration { tiles, cells: current, numbers };
        let groups = Mutex::new(
            previous.chunks_mut(64).zip(&awake.0).enumerate().filter(|(_, (_, word))| **word != 0),
        );
        on_threads(self.0[..threads].iter_mut().enumerate(), |(number, worker)| {
            let take = || {
                let mut groups = groups.lock().expect("taking a group cannot panic");
                if number % 2 == 0 { groups.next() } else { groups.next_back() }
            };
            for (index, (targets, &word)) in std::iter::from_fn(take) {
                let group = (64 * index, word);
                dispatch!(level, simd => worker.step_group(simd, old, group, targets));
            }
        });
        let (first, others) = self.0[..threads].split_first_mut().expect("there is a worker");
        for other in others {
            first.woken.add_all(&other.woken);
            first.to_create.append(&mut other.to_create);
        }
        self.0.iter_mut().for_each(|worker| worker.kernel.end_generation());
    }
}

/// What all workers read during a step.
#[derive(Clone, Copy)]
struct OldGeneration<'a, Q> {
    tiles: &'a [Tile],
    cells: &'a [Q],
    numbers: &'a HashMap<Place, usize>,
}

impl<Q: TileCells> OldGeneration<'_, Q> {
    /// Copies the cells across the seams of `tile` into the stand-ins.
    #[inline(always)]
    fn fill(self, stand_ins: &mut Vec<Q>, tile: &Tile) {
        stand_ins.resize(9, Q::EMPTY);
        if tile.shape.width != Shape::FULL.width {
            // The kernels expect no cells beyond a tile's width, where a wider tile has left some.
            (stand_ins[NORTH], stand_ins[SOUTH]) = (Q::EMPTY, Q::EMPTY);
        }
        for &SeamCells { position, source, from, to } in &tile.seams {
            let source = &self.cells[self.numbers.get(&source).copied().unwrap_or(VOID)];
            let stand_in = &mut stand_ins[position];
            stand_in.copy_run(to, source, from);
            stand_in.start(Shape::FULL);
        }
    }
}

impl<K: TileKernel> Worker<K> {
    /// Steps tile `first + n` for each bit `n` that is set in `word`.
    #[inline(always)]
    fn step_group<S: Simd>(
        &mut self,
        simd: S,
        old: OldGeneration<K::TileCells>,
        (first, word): (usize, u64),
        targets: &mut [K::TileCells],
    ) {
        let woken = &mut self.woken.0[..];
        for bit in ones(word) {
            let tile = &old.tiles[first + bit];
            let mut block = [&old.cells[VOID]; 9];
            for (rows, &neighbour) in block.iter_mut().zip(&tile.block) {
                *rows = &old.cells[neighbour as usize];
            }
            if !tile.seams.is_empty() {
                old.fill(&mut self.stand_ins, tile);
                for seam in &tile.seams {
                    block[seam.position] = &self.stand_ins[seam.position];
                }
            }
            let WakeSet(reached) = self.kernel.step(simd, block, tile.shape, &mut targets[bit]);
            for (position, &neighbour) in tile.block.iter().enumerate() {
                let is_reached = u64::from(reached >> position & 1);
                woken[neighbour as usize / 64] |= is_reached << (neighbour % 64);
            }
            if reached & tile.missing != 0 {
                self.to_create.push(MissingNeighbours {
                    tile: first + bit,
                    positions: reached & tile.missing,
                });
            }
        }
    }
}
