//! One generation of one tile, a bit per cell.
//!
//! A row of 64 cells is a `u64`, and a SIMD vector holds several rows. Counting neighbours one
//! cell at a time would waste that, so the counts are *bit-sliced*: one word holds the ones digit
//! of 64 counts, another the twos digit, and adding is done with the gates of a hardware adder.
//!
//! First each row is added to itself shifted left and right:
//!
//! ```text
//! row     0 1 1 1 0 1
//! sum     1 2 3 2 2 1     each cell with its west and east neighbours
//! ones    1 0 1 0 0 1     west ^ row ^ east
//! twos    0 1 1 1 1 0     majority(west, row, east)
//! ```
//!
//! Then the sums of three rows give the *total* of each 3x3 block, so every row sum is used three
//! times. The total includes the cell itself: in Life, a cell lives next if its total is 3, or if
//! it is 4 and the cell lives now.

use std::ops::{BitAnd, BitOr, BitXor};

use fearless_simd::prelude::*;

use crate::automata::rule::LifeLike;

pub const SIDE: usize = 64;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Rows(pub [u64; SIDE]);

impl Rows {
    pub const EMPTY: Self = Self([0; SIDE]);

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, row| any | row) == 0
    }
}

/// Tiles are 64x64, except along the right and bottom of a bounded world.
#[derive(Clone, Copy)]
pub struct Shape {
    pub width: u8,
    pub height: u8,
    pub west_width: u8,
    pub north_height: u8,
}

/// A tile and its eight neighbours, in reading order.
pub type Block<'a> = [&'a Rows; 9];

/// The cells that a step changed in the rows that it overwrote.
pub struct Changes {
    pub top_row: u64,
    pub bottom_row: u64,
    pub any_row: u64,
}

/// A total of 0 to 9 for each cell: `ones + 2 * (carry + twos) + 4 * fours`.
pub struct Total<V> {
    ones: V,
    carry: V,
    twos: V,
    fours: V,
}

/// A rule as logic gates.
pub trait Logic: Copy {
    fn next<S: Simd>(self, simd: S, alive: S::u64s, total: Total<S::u64s>) -> S::u64s;
}

#[derive(Clone, Copy)]
pub struct Conway;

impl Logic for Conway {
    #[inline(always)]
    fn next<S: Simd>(self, _: S, alive: S::u64s, total: Total<S::u64s>) -> S::u64s {
        let Total { ones, carry, twos, fours } = total;
        let one_pair = (carry ^ twos) & !fours;
        let two_pairs = (carry & twos & !fours) | (!(carry | twos) & fours);
        choose(ones, alive & two_pairs, one_pair)
    }
}

/// Any Life-like rule: all ones or all zeros for each total, for a dead and for a live cell.
#[derive(Clone, Copy)]
pub struct Table([[u64; 2]; 10]);

impl Table {
    pub fn new(rule: LifeLike) -> Self {
        Self(std::array::from_fn(|total| {
            let total = total as u32;
            let survives = total > 0 && rule.next(true, total - 1);
            [rule.next(false, total), survives].map(|lives| if lives { u64::MAX } else { 0 })
        }))
    }

    /// The outcome for the totals `2 * pairs` and `2 * pairs + 1`.
    #[inline(always)]
    fn lookup<S: Simd>(&self, simd: S, pairs: usize, alive: S::u64s, ones: S::u64s) -> S::u64s {
        let [even, odd] = [self.0[2 * pairs], self.0[2 * pairs + 1]];
        let even = choose(alive, S::u64s::splat(simd, even[0]), S::u64s::splat(simd, even[1]));
        let odd = choose(alive, S::u64s::splat(simd, odd[0]), S::u64s::splat(simd, odd[1]));
        choose(ones, even, odd)
    }
}

impl Logic for Table {
    #[inline(always)]
    fn next<S: Simd>(self, simd: S, alive: S::u64s, total: Total<S::u64s>) -> S::u64s {
        let Total { ones, carry, twos, fours } = total;
        let (one_pair, two_pairs) = (carry ^ twos, carry & twos);
        let from_0 = self.lookup(simd, 0, alive, ones);
        let from_2 = self.lookup(simd, 1, alive, ones);
        let from_4 = self.lookup(simd, 2, alive, ones);
        let from_6 = self.lookup(simd, 3, alive, ones);
        let from_8 = self.lookup(simd, 4, alive, ones);
        let without_fours = choose(two_pairs, choose(one_pair, from_0, from_2), from_4);
        let with_fours = choose(two_pairs, choose(one_pair, from_4, from_6), from_8);
        choose(fours, without_fours, with_fours)
    }
}

trait Bits: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> {}
impl<V: Copy + BitAnd<Output = V> + BitOr<Output = V> + BitXor<Output = V>> Bits for V {}

#[inline(always)]
fn choose<V: Bits>(condition: V, if_clear: V, if_set: V) -> V {
    if_clear ^ (condition & (if_clear ^ if_set))
}

/// A full adder: the ones and the twos digit of `a + b + c`.
#[inline(always)]
fn add<V: Bits>(a: V, b: V, c: V) -> (V, V) {
    (a ^ b ^ c, (a & b) | (c & (a ^ b)))
}

/// Room for the row sums of a tile. Row 0 is at `FIRST`, which keeps it aligned and leaves a
/// place for the row above the tile.
#[repr(align(64))]
pub struct RowSums {
    ones: [u64; SIDE + 2 * FIRST],
    twos: [u64; SIDE + 2 * FIRST],
}

const FIRST: usize = 8;

impl RowSums {
    pub const fn new() -> Self {
        Self { ones: [0; SIDE + 2 * FIRST], twos: [0; SIDE + 2 * FIRST] }
    }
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

#[inline(always)]
fn load<S: Simd>(simd: S, rows: &[u64], first: usize) -> S::u64s {
    S::u64s::from_slice(simd, &rows[first..first + S::u64s::LEN])
}

/// Writes the next generation of the middle tile of `block` over `target`.
#[inline(always)]
pub fn step<S: Simd>(
    simd: S,
    logic: impl Logic,
    block: Block,
    shape: Shape,
    sums: &mut RowSums,
    target: &mut Rows,
) -> Changes {
    let lanes = S::u64s::LEN;
    let [west, middle, east] = [&block[3].0, &block[4].0, &block[5].0];
    // The remainders change nothing, but prove to the compiler that no index is out of range.
    let last = |length: u8| (u32::from(length) - 1) % SIDE as u32;
    let (last_column, west_column) = (last(shape.width), last(shape.west_width));
    let (last_row, north_row) = (last(shape.height) as usize, last(shape.north_height) as usize);

    for row in (0..SIDE).step_by(lanes) {
        let cells = load(simd, middle, row);
        let from_west = (cells << 1) | (load(simd, west, row) >> west_column);
        let from_east = (cells >> 1) | (load(simd, east, row) << last_column);
        let (ones, twos) = add(from_west, cells, from_east);
        ones.store_slice(&mut sums.ones[FIRST + row..][..lanes]);
        twos.store_slice(&mut sums.twos[FIRST + row..][..lanes]);
    }
    for (tiles, row, place) in [(0, north_row, FIRST - 1), (6, 0, FIRST + last_row + 1)] {
        let cells = block[tiles + 1].0[row];
        let from_west = (cells << 1) | (block[tiles].0[row] >> west_column);
        let from_east = (cells >> 1) | (block[tiles + 2].0[row] << last_column);
        (sums.ones[place], sums.twos[place]) = add(from_west, cells, from_east);
    }

    let (old_top, old_bottom) = (target.0[0], target.0[last_row]);
    let columns = S::u64s::splat(simd, u64::MAX >> (63 - last_column));
    let mut changed = S::u64s::splat(simd, 0);
    for row in (0..SIDE).step_by(lanes) {
        let [above, level, below] = [FIRST + row - 1, FIRST + row, FIRST + row + 1];
        let RowSums { ones, twos } = &*sums;
        let (ones, carry) =
            add(load(simd, ones, above), load(simd, ones, level), load(simd, ones, below));
        let (twos, fours) =
            add(load(simd, twos, above), load(simd, twos, level), load(simd, twos, below));
        let next = logic.next(simd, load(simd, middle, row), Total { ones, carry, twos, fours });
        let next = next & columns & load(simd, &ROW_MASKS, SIDE - 1 - last_row + row);
        changed |= next ^ load(simd, &target.0, row);
        next.store_slice(&mut target.0[row..][..lanes]);
    }
    Changes {
        top_row: old_top ^ target.0[0],
        bottom_row: old_bottom ^ target.0[last_row],
        any_row: changed.as_slice().iter().fold(0, |any, lane| any | lane),
    }
}
