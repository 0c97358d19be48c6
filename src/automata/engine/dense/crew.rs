//! Steps the awake tiles of one generation, on several threads if there are enough of them.
//!
//! A step reads one generation and writes only its own tile of the other, so tiles can be stepped in
//! any order. Threads take them in groups from opposite ends of the list. So each meets much the same
//! tiles in every generation, and none waits for another that has started late.

use std::sync::Mutex;

use fearless_simd::{Level, Simd, dispatch};

use super::TileSet;
use super::kernel::{Reach, TileKernel};
use super::tiles::{Tile, Tiles, VOID};
use crate::bits::ones;
use crate::text::batches::{Threads, on_threads};

/// A thread needs so many bytes of tiles to step, so that waking it is a small part of its work.
const BYTES_PER_THREAD: usize = if cfg!(test) { 16 << 10 } else { 256 << 10 };

/// What one thread works with, and what it has found.
pub struct Worker<K> {
    pub kernel: K,
    pub woken: TileSet,
    /// Missing tiles that a change has reached, as a tile and positions in its block.
    pub wanted: Vec<(usize, u16)>,
}

/// There is always at least one worker.
pub struct Crew<K>(pub Vec<Worker<K>>);

impl<K: TileKernel> Crew<K> {
    pub fn new(kernel: K) -> Self {
        Self(vec![Worker { kernel, woken: TileSet::default(), wanted: Vec::new() }])
    }

    /// Leaves all that was found with the first worker.
    pub fn step(
        &mut self,
        level: Level,
        threads: Threads,
        tiles: &mut Tiles<K::Square>,
        awake: &TileSet,
    ) {
        let threads = threads.up_to(awake.len() * size_of::<K::Square>() / BYTES_PER_THREAD);
        while self.0.len() < threads {
            self.0.extend(Self::new(self.0[0].kernel.clone()).0);
        }
        for Worker { woken, .. } in &mut self.0[..threads] {
            woken.0.clear();
            woken.0.resize(awake.0.len(), 0);
        }
        let Tiles { tiles, current, previous, .. } = tiles;
        let groups =
            Mutex::new(previous.chunks_mut(64).zip(&awake.0).enumerate().filter(|it| *it.1.1 != 0));
        on_threads(self.0[..threads].iter_mut().enumerate(), |(number, worker)| {
            let take = || {
                let mut groups = groups.lock().expect("taking a group cannot panic");
                if number % 2 == 0 { groups.next() } else { groups.next_back() }
            };
            for (index, (targets, &word)) in std::iter::from_fn(take) {
                dispatch!(level, simd => worker.step_group(simd, tiles, current, (64 * index, word), targets));
            }
        });
        let (first, others) = self.0[..threads].split_first_mut().expect("there is a worker");
        for other in others {
            first.woken.add_all(&other.woken);
            first.wanted.append(&mut other.wanted);
        }
        self.0.iter_mut().for_each(|worker| worker.kernel.end_generation());
    }
}

impl<K: TileKernel> Worker<K> {
    /// Steps a tile for each bit of `word`, counting from `first`.
    #[inline(always)]
    fn step_group<S: Simd>(
        &mut self,
        simd: S,
        tiles: &[Tile],
        current: &[K::Square],
        (first, word): (usize, u64),
        targets: &mut [K::Square],
    ) {
        let woken = &mut self.woken.0[..];
        for bit in ones(word) {
            let tile = &tiles[first + bit];
            let mut block = [&current[VOID]; 9];
            for (rows, &neighbour) in block.iter_mut().zip(&tile.block) {
                *rows = &current[neighbour as usize];
            }
            let Reach(reached) = self.kernel.step(simd, block, tile.shape, &mut targets[bit]);
            for (position, &neighbour) in tile.block.iter().enumerate() {
                let is_reached = u64::from(reached >> position & 1);
                woken[neighbour as usize / 64] |= is_reached << (neighbour % 64);
            }
            if reached & tile.missing != 0 {
                self.wanted.push((first + bit, reached & tile.missing));
            }
        }
    }
}
