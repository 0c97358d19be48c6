//! The interface between the dense engine and its kernels, and the helpers that the kernels share.
//!
//! A [`TileKernel`] computes one generation of one tile. It is given a [`Block`], which is the tile
//! and its eight neighbours, and it returns which of the nine must be stepped next time.
//!
//! ```text
//! 0 1 2
//! 3 4 5      The positions in a block. 4 is the tile that is being stepped.
//! 6 7 8
//! ```

use fearless_simd::Simd;

use crate::automata::world::cells::Word;
use crate::automata::world::{Cells, State};

/// The width and the height of a full tile, in cells.
pub const SIDE: usize = 64;

/// Cells of a tile that follow each other in a row or a column, forwards or backwards.
#[derive(Clone, Copy)]
pub struct Run {
    /// The row and the column of the first cell.
    pub first: (u8, u8),
    /// The rows and the columns from one cell to the next.
    pub step: (i8, i8),
    pub length: u8,
}

impl Run {
    pub fn of_cell(first: (u8, u8)) -> Self {
        Self { first, step: (0, 1), length: 1 }
    }

    /// The run with one more cell, if that is next in line.
    pub fn extended(self, (row, column): (u8, u8)) -> Option<Self> {
        let (last_row, last_column) = self.cell(self.length - 1);
        let step = (row as i8 - last_row as i8, column as i8 - last_column as i8);
        let is_next = step.0.abs() + step.1.abs() == 1 && (self.length == 1 || step == self.step);
        is_next.then_some(Self { step, length: self.length + 1, ..self })
    }

    /// The row and the column of a cell. The remainders only prove to the compiler that they are in
    /// range.
    #[inline(always)]
    pub fn cell(self, number: u8) -> (usize, usize) {
        let along =
            |first: u8, step: i8| usize::from(first.wrapping_add_signed(step * number as i8));
        (along(self.first.0, self.step.0) % SIDE, along(self.first.1, self.step.1) % SIDE)
    }
}

/// The cells of a tile in one generation.
pub trait TileCells: Copy + Send + Sync + 'static {
    const EMPTY: Self;

    /// A bit for each cell of a row that is not dead.
    fn live(&self, row: usize) -> u64;

    /// Fills an empty row, taking a state for each bit of `live`.
    fn set_row(&mut self, row: usize, live: u64, states: &mut impl Iterator<Item = State>);

    /// Adds a row to `cells` as `word`.
    fn list_row(&self, row: usize, word: Word, cells: &mut Cells);

    /// Makes the cells `to`, which must run forwards, look to their neighbours as the cells `from` of
    /// `source` do.
    fn copy_run(&mut self, to: Run, source: &Self, from: Run);

    /// Called when a tile of the starting pattern, or a stand-in, has been filled. There is no
    /// earlier generation to compare with, so a type that tracks changes must count every cell as
    /// changed.
    fn start(&mut self, _shape: Shape) {}

    /// Called on the result of the first step. That step compared its result with an empty
    /// generation that never existed, so whatever counted as changed in `start` must count as
    /// changed once more.
    fn after_first_step(&mut self, _start: &Self) {}

    #[inline(always)]
    fn is_empty(&self) -> bool {
        (0..SIDE).fold(0, |any, row| any | self.live(row)) == 0
    }
}

/// Computes generations of single tiles. Each thread has its own clone, as scratch space.
pub trait TileKernel: Clone + Send + 'static {
    type TileCells: TileCells;

    /// Writes the next generation of the centre tile of `block` over `target`, which holds the
    /// tile's previous generation.
    fn step<S: Simd>(
        &mut self,
        simd: S,
        block: Block<Self::TileCells>,
        shape: Shape,
        target: &mut Self::TileCells,
    ) -> WakeSet;

    /// Called when all tiles of a generation have been stepped.
    fn end_generation(&mut self) {}
}

/// A tile and its eight neighbours, in reading order.
pub type Block<'a, Q> = [&'a Q; 9];

// Positions in a block.
pub const NORTH_WEST: usize = 0;
pub const NORTH: usize = 1;
pub const WEST: usize = 3;
pub const CENTRE: usize = 4;
pub const EAST: usize = 5;
pub const SOUTH_WEST: usize = 6;
pub const SOUTH: usize = 7;

/// The tiles to wake after a step: a bit for each position in the block whose tile contains or
/// touches a changed cell.
pub struct WakeSet(pub u16);

impl WakeSet {
    #[inline(always)]
    pub fn of(tiles: [[bool; 3]; 3]) -> Self {
        Self(
            tiles
                .as_flattened()
                .iter()
                .rev()
                .fold(0, |bits, &is_woken| bits << 1 | u16::from(is_woken)),
        )
    }
}

/// Where a step's result differs from the generation that it overwrote. Each field has a bit for
/// each column.
pub struct Changes {
    pub top_row: u64,
    pub bottom_row: u64,
    pub any_row: u64,
}

impl Changes {
    #[inline(always)]
    pub fn wake_set(self, shape: Shape) -> WakeSet {
        let sides = |row: u64| [row & 1 != 0, row != 0, row >> last(shape.width) != 0];
        WakeSet::of([self.top_row, self.any_row, self.bottom_row].map(sides))
    }
}

/// The size of a tile, and of the neighbours whose last column or row it reads. Tiles are 64x64,
/// except along the right and the bottom of a bounded world.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Shape {
    pub width: u8,
    pub height: u8,
    pub west_width: u8,
    pub north_height: u8,
}

/// The last row or column of a tile. The remainder changes nothing, but proves to the compiler
/// that the index is in range.
#[inline(always)]
pub fn last(length: u8) -> usize {
    (usize::from(length) - 1) % SIDE
}

impl Shape {
    pub const FULL: Self = Self { width: 64, height: 64, west_width: 64, north_height: 64 };

    /// Reads one row from each of the three tiles from position `first` on. Returns three words for
    /// the middle tile: each cell's west neighbour, the cells, and each cell's east neighbour.
    #[inline(always)]
    pub fn row_and_sides<Q>(
        self,
        block: Block<Q>,
        first: usize,
        row: impl Fn(&Q) -> u64,
    ) -> [u64; 3] {
        let [west, cells, east] = [row(block[first]), row(block[first + 1]), row(block[first + 2])];
        let from_west = (cells << 1) | (west >> last(self.west_width));
        [from_west, cells, (cells >> 1) | (east << last(self.width))]
    }
}

impl std::ops::BitOrAssign for Changes {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.top_row |= other.top_row;
        self.bottom_row |= other.bottom_row;
        self.any_row |= other.any_row;
    }
}
