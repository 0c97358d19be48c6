//! What the dense engine asks of a kernel, which computes one generation of one tile.

use fearless_simd::prelude::*;

use crate::automata::world::cells::Word;
use crate::automata::world::{Cells, State};

pub const SIDE: usize = 64;

/// The cells of a tile in one generation.
pub trait Square: Copy + Send + Sync + 'static {
    const EMPTY: Self;

    /// A bit for each cell of a row that is not dead.
    fn live(&self, row: usize) -> u64;

    /// Fills an empty row, taking a state for each bit of `live`.
    fn set_row(&mut self, row: usize, live: u64, states: &mut impl Iterator<Item = State>);

    /// Adds a row to `cells` as `word`.
    fn list_row(&self, row: usize, word: Word, cells: &mut Cells);

    /// All rows have been filled. There is no generation before these cells to compare with, so they
    /// all count as changed.
    fn start(&mut self, _shape: Shape) {}

    /// This is the outcome of the first step, which was compared with a generation that is made up. So
    /// what counted as changed in `start` must do so once more.
    fn follow(&mut self, _start: &Self) {}

    #[inline(always)]
    fn is_empty(&self) -> bool {
        (0..SIDE).fold(0, |any, row| any | self.live(row)) == 0
    }
}

pub trait TileKernel: Clone + Send + 'static {
    type Square: Square;

    /// Writes the next generation of the middle tile of `block` over `target`, which holds the
    /// generation before that of `block`.
    fn step<S: Simd>(
        &mut self,
        simd: S,
        block: Block<Self::Square>,
        shape: Shape,
        target: &mut Self::Square,
    ) -> Reach;

    /// All tiles of a generation have been stepped.
    fn end_generation(&mut self) {}
}

/// A tile and its eight neighbours, in reading order.
pub type Block<'a, Q> = [&'a Q; 9];

/// A bit for each tile in a block that may have a changed cell of the middle one in view.
pub struct Reach(pub u16);

impl Reach {
    #[inline(always)]
    pub fn of(tiles: [[bool; 3]; 3]) -> Self {
        Self(tiles.as_flattened().iter().rev().fold(0, |bits, &it| bits << 1 | u16::from(it)))
    }
}

/// The cells that a step changed in the rows that it overwrote.
pub struct Changes {
    pub top_row: u64,
    pub bottom_row: u64,
    pub any_row: u64,
}

impl Changes {
    #[inline(always)]
    pub fn reach(self, shape: Shape) -> Reach {
        let sides = |row: u64| [row & 1 != 0, row != 0, row >> last(shape.width) != 0];
        Reach::of([self.top_row, self.any_row, self.bottom_row].map(sides))
    }
}

/// Tiles are 64x64, except along the right and bottom of a bounded world.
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

    /// The row above the tile and the row below, each as the first of three tiles in a block, the
    /// row in those, and its place in [`Padded`].
    #[inline(always)]
    pub fn outer_rows(self) -> [(usize, usize, usize); 2] {
        [(0, last(self.north_height), FIRST - 1), (6, 0, FIRST + last(self.height) + 1)]
    }

    /// For one row of three tiles from `first` on: the west neighbours, the cells, and the east ones.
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

    /// A vector of rows from `row` on, without what lies outside the tile.
    #[inline(always)]
    pub fn cut<S: Simd>(self, simd: S, rows: S::u64s, row: usize) -> S::u64s {
        let columns = S::u64s::splat(simd, u64::MAX >> (SIDE - 1 - last(self.width)));
        rows & columns & load(simd, &ROW_MASKS, SIDE - 1 - last(self.height) + row)
    }

    /// What `row_and_sides` gives, for a vector of rows of the middle tile.
    #[inline(always)]
    pub fn rows_and_sides<S: Simd>(self, simd: S, block: Block<Rows>, row: usize) -> [S::u64s; 3] {
        let cells = load(simd, &block[4].0, row);
        let from_west =
            (cells << 1) | (load(simd, &block[3].0, row) >> last(self.west_width) as u32);
        [from_west, cells, (cells >> 1) | (load(simd, &block[5].0, row) << last(self.width) as u32)]
    }
}

/// A bit per cell.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Rows(pub [u64; SIDE]);

impl Square for Rows {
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
}

/// The place of row 0 in [`Padded`], which keeps it aligned.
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

/// Overwrites `target` with the vectors that `next` gives for each first row, cut to `shape`.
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
