//! Stores the tiles of the dense engine, and links each tile to its eight neighbours.
//!
//! On a torus the links go round, and at the edge of a plane they lead to [`VOID`]. So they do at
//! an edge with a shift or a twist, where the tile has `seams` instead.

use foldhash::HashMap;

use super::kernel::{NORTH, SIDE, Shape, TileCells, WEST};
use super::seams::{self, SeamCells};
use crate::automata::engine::memory::{OutOfMemory, reserve};
use crate::automata::world::cells::Word;
use crate::automata::world::{Cells, Topology};
use crate::bits::ones;
use crate::memory;

/// The tile that stands in for every missing one. It is always empty, and never stepped.
pub const VOID: usize = 0;

/// A tile's row and column among the tiles.
pub type Place = (i64, i64);

/// Where a tile is, and which tiles are around it. Its cells are kept apart, in [`Tiles`].
pub struct Tile {
    pub place: Place,
    pub shape: Shape,
    /// The numbers of the 3x3 tiles around this one, in reading order.
    pub block: [u32; 9],
    /// A bit for each position of the block that has cells but no link: its tile does not exist
    /// yet, or lies across a seam.
    pub missing: u16,
    pub seams: Box<[SeamCells]>,
}

impl Tile {
    fn unlinked(place: Place, shape: Shape, seams: Box<[SeamCells]>) -> Self {
        let missing = seams.iter().fold(0, |missing, seam| missing | 1 << seam.position);
        Self { place, shape, block: [VOID as u32; 9], missing, seams }
    }
}

/// All tiles of a world. `tiles`, `current` and `previous` are indexed by tile number.
pub struct Tiles<Q> {
    pub tiles: Vec<Tile>,
    pub current: Vec<Q>,
    pub previous: Vec<Q>,
    pub numbers: HashMap<Place, usize>,
    world: Topology,
    /// The number of tiles that the memory limit allows.
    most: usize,
    /// The number of tiles with seams. Each counts twice, which more than covers its seams.
    at_seams: usize,
}

impl<Q: TileCells> Tiles<Q> {
    pub fn new(world: Topology, max_memory: usize) -> Self {
        let shape = Shape { width: 1, height: 1, west_width: 1, north_height: 1 };
        Self {
            tiles: vec![Tile::unlinked((0, 0), shape, Box::default())],
            current: vec![Q::EMPTY],
            previous: vec![Q::EMPTY],
            numbers: HashMap::default(),
            world,
            most: Self::most(max_memory),
            at_seams: 0,
        }
    }

    /// How many tiles fit in `memory` bytes. The table of numbers takes about as much as a `Tile`.
    pub fn most(memory: usize) -> usize {
        (memory / (2 * (size_of::<Q>() + size_of::<Tile>()))).min(u32::MAX as usize)
    }

    pub fn len(&self) -> usize {
        self.tiles.len()
    }

    /// The place of tile `position` in the block around `place`. None beyond an edge or a seam.
    fn neighbour(&self, place: Place, position: usize) -> Option<Place> {
        let ((row, column), (width, height)) = (place, self.sides(place));
        let (dx, dy) = ([-1, 0, width.into()][position % 3], [-1, 0, height.into()][position / 3]);
        let point = (64 * column + dx, 64 * row + dy);
        let cell = self.world.resolve(point.0, point.1);
        cell.filter(|&cell| cell == point || self.world.is_straight())
            .map(|(x, y)| (y >> 6, x >> 6))
    }

    /// Adds the places of the tiles whose cells stand at these `positions` round tile `number`.
    pub fn list_neighbours(&self, number: usize, positions: u16, places: &mut Vec<Place>) {
        let Tile { place, seams, .. } = &self.tiles[number];
        let reached = seams.iter().filter(|seam| positions >> seam.position & 1 != 0);
        places.extend(reached.map(|seam| seam.source));
        places.extend(ones(positions.into()).filter_map(|at| self.neighbour(*place, at)));
    }

    /// The width and the height of a tile, which are less than 64 at the far edges of a world.
    fn sides(&self, (row, column): Place) -> (u8, u8) {
        let side = |length: Option<i64>, index: i64| {
            length.map_or(64, |length| (length - 64 * index).min(64))
        };
        (side(self.world.width, column) as u8, side(self.world.height, row) as u8)
    }

    /// The number of the tile at `place`, which is made if need be.
    pub fn ensure(&mut self, place: Place) -> Result<usize, OutOfMemory> {
        if let Some(&number) = self.numbers.get(&place) {
            return Ok(number);
        }
        let number = self.len();
        if number + self.at_seams >= self.most {
            return Err(OutOfMemory);
        }
        reserve(&mut self.current, number + 1, self.most)?;
        reserve(&mut self.previous, number + 1, self.most)?;
        reserve(&mut self.tiles, number + 1, self.most)?;
        memory::attempt(|| self.numbers.try_reserve(1)).then_some(()).ok_or(OutOfMemory)?;
        self.current.push(Q::EMPTY);
        self.previous.push(Q::EMPTY);
        self.link(place);
        Ok(number)
    }

    /// Keeps only the tiles in `numbers`, which must be ascending, and renumbers them from 1.
    pub fn keep(&mut self, numbers: &[usize]) {
        let places: Vec<Place> = numbers.iter().map(|&number| self.tiles[number].place).collect();
        for generation in [&mut self.current, &mut self.previous] {
            (1..).zip(numbers).for_each(|(new, &old)| generation[new] = generation[old]);
            generation.truncate(1 + numbers.len());
        }
        self.tiles.truncate(1);
        self.numbers.clear();
        self.at_seams = 0;
        places.into_iter().for_each(|place| self.link(place));
    }

    #[inline(always)]
    pub fn cells(&self) -> Cells {
        let mut living: Vec<_> = self
            .tiles
            .iter()
            .zip(&self.current)
            .filter(|(_, tile_cells)| !tile_cells.is_empty())
            .collect();
        living.sort_unstable_by_key(|(tile, _)| tile.place);
        let mut cells = Cells::expecting(living.len() * SIDE);
        for band in living.chunk_by(|(a, _), (b, _)| a.place.0 == b.place.0) {
            for row in 0..usize::from(band[0].0.shape.height).min(SIDE) {
                for (tile, tile_cells) in band {
                    let (y, x) = (tile.place.0 * 64 + row as i64, tile.place.1 * 64);
                    tile_cells.list_row(row, Word { y, x, bits: tile_cells.live(row) }, &mut cells);
                }
            }
        }
        cells
    }

    /// How many cells live in just one of the two generations.
    #[inline(always)]
    pub fn flipped(&self) -> u64 {
        let mut flipped = 0;
        for (now, before) in self.current.iter().zip(&self.previous).skip(VOID + 1) {
            for row in 0..SIDE {
                flipped += u64::from((now.live(row) ^ before.live(row)).count_ones());
            }
        }
        flipped
    }

    #[inline(always)]
    pub fn population(&self) -> u64 {
        let mut population = 0;
        for tile_cells in &self.current[VOID + 1..] {
            (0..SIDE).for_each(|row| population += u64::from(tile_cells.live(row).count_ones()));
        }
        population
    }

    /// Adds the next tile to the list, and to the blocks of its neighbours.
    fn link(&mut self, place: Place) {
        let (number, (width, height)) = (self.len(), self.sides(place));
        let sides_at =
            |position| self.neighbour(place, position).map_or((64, 64), |other| self.sides(other));
        let shape =
            Shape { width, height, west_width: sides_at(WEST).0, north_height: sides_at(NORTH).1 };
        self.tiles.push(Tile::unlinked(place, shape, seams::of(self.world, place, shape)));
        self.at_seams += usize::from(!self.tiles[number].seams.is_empty());
        self.numbers.insert(place, number);
        for position in 0..9 {
            match self.neighbour(place, position).map(|place| self.numbers.get(&place).copied()) {
                Some(Some(other)) => {
                    self.tiles[number].block[position] = other as u32;
                    self.tiles[other].block[8 - position] = number as u32;
                    self.tiles[other].missing &= !(1 << (8 - position));
                }
                Some(None) => self.tiles[number].missing |= 1 << position,
                None => {}
            }
        }
    }
}
