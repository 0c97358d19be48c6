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

use fearless_simd::prelude::*;

use crate::automata::world::cells::Word;
use crate::automata::world::{Cells, State};

/// The width and the height of a full tile, in cells.
pub const SIDE: usize = 64;

/// The place of a cell in its tile.
#[derive(Clone, Copy)]
pub struct Cell {
    pub row: u8,
    pub column: u8,
}

impl Cell {
    /// The row and the column. The remainders only prove to the compiler that they are in range.
    #[inline(always)]
    pub fn indices(self) -> (usize, usize) {
        (usize::from(self.row) % SIDE, usize::from(self.column) % SIDE)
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

    /// Makes the cell `to` look to its neighbours as the cell `from` of `source` does.
    fn copy_cell(&mut self, to: Cell, source: &Self, from: Cell);

    /// Called when a tile of the starting pattern, or a stand-in, has been filled. There is no
    /// earlier generation to compare with, so a type that tracks changes must count every cell as changed.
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

/// One row of cells that runs through three tiles of a block, and where a kernel keeps it.
#[derive(Clone, Copy)]
pub struct BlockRow {
    /// The position in the block of the westmost of the three tiles.
    pub first: usize,
    /// The row within each of the three tiles.
    pub row: usize,
    /// The index of the row in a [`Padded`].
    pub place: usize,
}

impl BlockRow {
    /// A row of the tile that is being stepped.
    #[inline(always)]
    pub fn of_centre(row: usize) -> Self {
        Self { first: WEST, row, place: FIRST + row }
    }
}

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

    /// The row just above the centre tile, and the row just below it.
    #[inline(always)]
    pub fn outer_rows(self) -> [BlockRow; 2] {
        [
            BlockRow { first: NORTH_WEST, row: last(self.north_height), place: FIRST - 1 },
            BlockRow { first: SOUTH_WEST, row: 0, place: FIRST + last(self.height) + 1 },
        ]
    }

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

    /// Clears the bits that lie outside the tile, in a vector of rows from `row` on.
    #[inline(always)]
    pub fn cut<S: Simd>(self, simd: S, rows: S::u64s, row: usize) -> S::u64s {
        let columns = S::u64s::splat(simd, u64::MAX >> (SIDE - 1 - last(self.width)));
        rows & columns & load(simd, &ROW_MASKS, SIDE - 1 - last(self.height) + row)
    }

    /// Like [`row_and_sides`](Self::row_and_sides), for a vector of rows of the centre tile.
    #[inline(always)]
    pub fn rows_and_sides<S: Simd>(self, simd: S, block: Block<Rows>, row: usize) -> [S::u64s; 3] {
        let cells = load(simd, &block[CENTRE].0, row);
        let from_west =
            (cells << 1) | (load(simd, &block[WEST].0, row) >> last(self.west_width) as u32);
        [
            from_west,
            cells,
            (cells >> 1) | (load(simd, &block[EAST].0, row) << last(self.width) as u32),
        ]
    }
}

/// The cells of a tile, a bit each. Bit 0 of a row is its westmost cell.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Rows(pub [u64; SIDE]);

impl TileCells for Rows {
    const EMPTY: Self = Self([0; SIDE]);

    #[inline(always)]
    fn live(&self, row: usize) -> u64 {
        self.0[row]
    }

    fn set_row(&mut self, row: usize, live: u64, _: &mut impl Iterator<Item = State>) {
        self.0[row] = live;
    }

    #[inline(always)]
    fn list_row(&self, _: usize, word: Word, cells: &mut Cells) {
        cells.push(word);
    }

    #[inline(always)]
    fn copy_cell(&mut self, to: Cell, source: &Self, from: Cell) {
        let ((row, column), (from_row, from_column)) = (to.indices(), from.indices());
        let bit = source.0[from_row] >> from_column & 1;
        self.0[row] = self.0[row] & !(1 << column) | bit << column;
    }
}

/// The index of row 0 in a [`Padded`]. It is a whole vector from the start, for alignment.
pub const FIRST: usize = 8;

/// Rows with room for the one above a tile and the one below.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Padded(pub [u64; SIDE + 2 * FIRST]);

impl Padded {
    pub const EMPTY: Self = Self([0; SIDE + 2 * FIRST]);
}

#[inline(always)]
pub fn load<S: Simd>(simd: S, rows: &[u64], first: usize) -> S::u64s {
    S::u64s::from_slice(simd, &rows[first..first + S::u64s::LEN])
}

#[inline(always)]
pub fn store<S: Simd>(vector: S::u64s, rows: &mut [u64], first: usize) {
    vector.store_slice(&mut rows[first..first + S::u64s::LEN]);
}

/// From position `SIDE - height` on, a mask for each row of a tile of that height.
static ROW_MASKS: [u64; 2 * SIDE] = {
    let mut masks = [0; 2 * SIDE];
    let mut row = 0;
    while row < SIDE {
        masks[row] = u64::MAX;
        row += 1;
    }
    masks
};

/// Overwrites `target`, a vector of rows at a time, and returns what has changed. `next` is given
/// the first row of each vector, and its result is cut to `shape`.
#[inline(always)]
pub fn overwrite<S: Simd>(
    simd: S,
    target: &mut Rows,
    shape: Shape,
    mut next: impl FnMut(usize) -> S::u64s,
) -> Changes {
    let last_row = last(shape.height);
    let (old_top, old_bottom) = (target.0[0], target.0[last_row]);
    let mut changed = S::u64s::splat(simd, 0);
    for row in (0..SIDE).step_by(S::u64s::LEN) {
        let next = shape.cut(simd, next(row), row);
        changed |= next ^ load(simd, &target.0, row);
        store::<S>(next, &mut target.0, row);
    }
    Changes {
        top_row: old_top ^ target.0[0],
        bottom_row: old_bottom ^ target.0[last_row],
        any_row: changed.as_slice().iter().fold(0, |any, lane| any | lane),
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
