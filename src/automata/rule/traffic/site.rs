//! What a rule sees of the old generation: one cell in its place, or 64 in a row.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use super::dice::{Chance, Dice, Position, Purpose};
use crate::automata::world::Topology;

/// How far a rule sees.
pub const MARGIN: usize = 2;

/// The cells of a world, with a margin that shows what lies beyond each edge.
pub struct Field<'a, L> {
    pub cells: &'a [u8],
    pub stride: usize,
    pub size: (usize, usize),
    pub world: &'a Topology,
    pub dice: Dice,
    pub laws: L,
}

/// A cell in its place. Each rule adds the questions that it asks of one.
#[derive(Clone, Copy)]
pub struct Site<'a, L> {
    field: &'a Field<'a, L>,
    index: usize,
    /// May lie in the margin.
    x: isize,
    y: isize,
}

impl<'a, L: Copy> Site<'a, L> {
    #[inline(always)]
    pub fn new(field: &'a Field<L>, index: usize, (x, y): Position) -> Self {
        Self { field, index, x: x as isize, y: y as isize }
    }

    #[inline(always)]
    pub fn byte(self) -> u8 {
        self.field.cells[self.index]
    }

    /// The bits that any cell within sight has.
    #[inline(always)]
    pub fn bits_in_sight(self) -> u8 {
        let Field { cells, stride, .. } = self.field;
        let corner = self.index - MARGIN * (stride + 1);
        let rows = (0..=2 * MARGIN).map(|row| &cells[corner + row * stride..][..=2 * MARGIN]);
        rows.flatten().fold(0, |bits, cell| bits | cell)
    }

    #[inline(always)]
    pub fn laws(self) -> L {
        self.field.laws
    }

    #[inline(always)]
    pub fn moved(self, dx: isize, dy: isize) -> Self {
        let index = self.index.wrapping_add_signed(dy * self.field.stride as isize + dx);
        Self { index, x: self.x + dx, y: self.y + dy, ..self }
    }

    #[inline(always)]
    pub fn draw(self, purpose: Purpose) -> u64 {
        self.field.dice.draw(self.position(), purpose)
    }

    #[inline(always)]
    pub fn gets(self, chance: Chance) -> bool {
        self.field.dice.grants(self.position(), chance)
    }

    /// Like `gets`, for the event that can happen anywhere.
    #[inline(always)]
    pub fn is_picked(self, chance: Chance) -> bool {
        self.field.dice.pick(self.position(), chance) == Some(self.position().0)
    }

    /// A cell in the margin draws the lots of the cell that it shows.
    #[inline(always)]
    fn position(self) -> Position {
        let (width, height) = self.field.size;
        let own = (self.x as usize, self.y as usize);
        if own.0 < width && own.1 < height {
            return own;
        }
        let shown = self.field.world.resolve(self.x as i64, self.y as i64);
        shown.map_or(own, |(x, y)| (x as usize, y as usize))
    }
}

/// 64 cells in a row. It answers a question with a bit for each of them.
#[derive(Clone, Copy)]
pub struct Strip<'a, S> {
    simd: S,
    cells: &'a [u8],
    stride: usize,
    start: usize,
}

impl<'a, S: Simd> Strip<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, cells: &'a [u8], stride: usize, start: usize) -> Self {
        Self { simd, cells, stride, start }
    }

    #[inline(always)]
    pub fn moved(self, dx: isize, dy: isize) -> Self {
        Self { start: self.start.wrapping_add_signed(dy * self.stride as isize + dx), ..self }
    }

    /// The cells that have any of these bits.
    #[inline(always)]
    pub fn have(self, bits: u8) -> mask8x64<S> {
        (self.bytes() & bits).simd_ne(u8x64::splat(self.simd, 0))
    }

    #[inline(always)]
    pub fn are(self, byte: u8) -> mask8x64<S> {
        self.bytes().simd_eq(u8x64::splat(self.simd, byte))
    }

    #[inline(always)]
    fn bytes(self) -> u8x64<S> {
        u8x64::from_slice(self.simd, &self.cells[self.start..][..64])
    }
}
