//! The dense engine: tiles of 64x64 bits, which exist only near life and sleep while it repeats.
//!
//! A tile keeps two generations, and a step writes the next one over the older. If that changes
//! nothing, the tile is as it was two generations ago. When the same holds for the cells around it,
//! its next generation is the one it already has, so it need not be stepped: still lifes and
//! blinkers, the bulk of what a soup leaves behind, cost nothing. A change wakes the tile, and
//! those neighbours whose side it touches; a neighbour that does not exist is made then.

use fearless_simd::{Level, Simd, dispatch};

use super::kernel::{self, Changes, Conway, Logic, RowSums, SIDE, Table};
use super::tiles::{Tiles, VOID};
use crate::automata::cells::Word;
use crate::automata::rule::LifeLike;
use crate::automata::{Cells, Frame, Rule, World};
use crate::bits::ones;
use crate::text::Fault;

/// Below this many tiles, those that have emptied are not worth removing.
const FIRST_SWEEP: usize = 64;

pub struct Dense {
    level: Level,
    /// None for Life, which has gates of its own.
    table: Option<Table>,
    world: World,
    tiles: Tiles,
    /// The tiles to step next, and spare room for those after.
    awake: TileSet,
    woken: TileSet,
    /// Missing tiles that a change has reached, as a tile and positions in its block.
    wanted: Vec<(usize, u16)>,
    /// Before the first step the older generation is made up, so no tile may fall asleep on it.
    is_first_step: bool,
    sweep_at: usize,
}

impl Dense {
    pub fn new(frame: &Frame, level: Level) -> Result<Self, Fault> {
        let Rule::LifeLike(rule) = frame.rule;
        let mut engine = Self {
            level,
            table: (rule != LifeLike::CONWAY).then(|| Table::new(rule)),
            world: frame.world,
            tiles: Tiles::new(frame.world),
            awake: TileSet::default(),
            woken: TileSet::default(),
            wanted: Vec::new(),
            is_first_step: true,
            sweep_at: FIRST_SWEEP,
        };
        let tiles = &mut engine.tiles;
        for word in frame.cells.words() {
            let number = tiles.ensure((word.y >> 6, word.x >> 6))?;
            tiles.current[number].0[(word.y & 63) as usize] = word.bits;
        }
        for number in 1..tiles.len() {
            let (rows, shape) = (&tiles.current[number].0, tiles.tiles[number].shape);
            let (top_row, bottom_row) = (rows[0], rows[usize::from(shape.height) - 1]);
            let any_row = rows.iter().fold(0, |any, row| any | row);
            let births = Changes { top_row, bottom_row, any_row };
            engine.wanted.push((number, reach(&births, shape.width)));
        }
        engine.wake_wanted()?;
        engine.sweep_at += 2 * engine.tiles.len();
        Ok(engine)
    }

    /// Whether the world only repeats its last two generations from here on.
    pub fn is_settled(&self) -> bool {
        self.awake.0.iter().all(|&word| word == 0)
    }

    pub fn step(&mut self) -> Result<(), Fault> {
        self.woken.0.clear();
        self.woken
            .0
            .extend(self.awake.0.iter().map(|&word| if self.is_first_step { word } else { 0 }));
        self.is_first_step = false;
        match self.table {
            None => dispatch!(self.level, simd => self.step_awake_tiles(simd, Conway)),
            Some(table) => dispatch!(self.level, simd => self.step_awake_tiles(simd, table)),
        }
        std::mem::swap(&mut self.tiles.current, &mut self.tiles.previous);
        std::mem::swap(&mut self.awake, &mut self.woken);
        self.awake.0[VOID / 64] &= !(1 << VOID);
        self.wake_wanted()?;
        if self.tiles.len() >= self.sweep_at {
            self.sweep()?;
        }
        Ok(())
    }

    #[inline(always)]
    fn step_awake_tiles<S: Simd>(&mut self, simd: S, logic: impl Logic) {
        let Tiles { tiles, current, previous, .. } = &mut self.tiles;
        let mut sums = RowSums::new();
        for (index, &word) in self.awake.0.iter().enumerate() {
            for bit in ones(word) {
                let number = 64 * index + bit;
                let tile = &tiles[number];
                let mut block = [&current[VOID]; 9];
                for (rows, &neighbour) in block.iter_mut().zip(&tile.block) {
                    *rows = &current[neighbour as usize];
                }
                let target = &mut previous[number];
                let changes = kernel::step(simd, logic, block, tile.shape, &mut sums, target);
                let reached = reach(&changes, tile.shape.width);
                for (position, &neighbour) in tile.block.iter().enumerate() {
                    let is_reached = u64::from(reached >> position & 1);
                    self.woken.0[neighbour as usize / 64] |= is_reached << (neighbour % 64);
                }
                if reached & tile.missing != 0 {
                    self.wanted.push((number, reached & tile.missing));
                }
            }
        }
    }

    fn wake_wanted(&mut self) -> Result<(), Fault> {
        for (number, positions) in self.wanted.drain(..) {
            for position in ones(positions.into()) {
                if let Some(place) = self.tiles.neighbour(self.tiles.tiles[number].place, position)
                {
                    self.awake.insert(self.tiles.ensure(place)?);
                }
            }
        }
        self.awake.make_room(self.tiles.len());
        Ok(())
    }

    /// Removes the tiles that are empty and asleep, such as the trail of a glider.
    fn sweep(&mut self) -> Result<(), Fault> {
        let old = &self.tiles;
        let is_needed = |&number: &usize| {
            self.awake.contains(number)
                || !old.current[number].is_empty()
                || !old.previous[number].is_empty()
        };
        let needed: Vec<usize> = (1..old.len()).filter(is_needed).collect();
        if needed.len() < old.len() * 3 / 4 {
            let (mut tiles, mut awake) = (Tiles::new(self.world), TileSet::default());
            for number in needed {
                let kept = tiles.ensure(old.tiles[number].place)?;
                (tiles.current[kept], tiles.previous[kept]) =
                    (old.current[number], old.previous[number]);
                if self.awake.contains(number) {
                    awake.insert(kept);
                }
            }
            awake.make_room(tiles.len());
            (self.tiles, self.awake) = (tiles, awake);
        }
        self.sweep_at = FIRST_SWEEP + self.tiles.len() * 3 / 2;
        Ok(())
    }

    pub fn cells(&self) -> Cells {
        let Tiles { tiles, current, .. } = &self.tiles;
        let mut living: Vec<_> =
            tiles.iter().zip(current).filter(|(_, rows)| !rows.is_empty()).collect();
        living.sort_unstable_by_key(|(tile, _)| tile.place);
        let mut cells = Cells::default();
        for band in living.chunk_by(|(a, _), (b, _)| a.place.0 == b.place.0) {
            for row in 0..SIDE {
                for (tile, rows) in band {
                    let (y, x) = (tile.place.0 * 64 + row as i64, tile.place.1 * 64);
                    cells.push(Word { y, x, bits: rows.0[row] });
                }
            }
        }
        cells
    }

    /// How many cells the last step changed.
    pub fn flipped(&self) -> u64 {
        let tiles = self.tiles.current.iter().zip(&self.tiles.previous);
        let rows = tiles.flat_map(|(current, previous)| current.0.iter().zip(&previous.0));
        rows.map(|(now, before)| u64::from((now ^ before).count_ones())).sum()
    }

    #[cfg(test)]
    pub fn tile_count(&self) -> usize {
        self.tiles.len()
    }
}

/// A bit for each tile in a block that has a changed cell of the middle one in view.
#[inline(always)]
fn reach(changes: &Changes, width: u8) -> u16 {
    let sides =
        |row: u64| (row & 1) as u16 | u16::from(row != 0) << 1 | ((row >> (width - 1)) as u16) << 2;
    sides(changes.top_row) | sides(changes.any_row) << 3 | sides(changes.bottom_row) << 6
}

/// A bit per tile number.
#[derive(Default)]
struct TileSet(Vec<u64>);

impl TileSet {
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
