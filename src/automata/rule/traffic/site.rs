//! What a traffic rule sees of the old generation: a [`Site`] is one cell and its surroundings, and
//! a [`Chunk`] is 64 cells of a row for the SIMD filter.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use super::draws::{Chance, Draws, Position, Purpose};
use crate::automata::world::Topology;

/// The range of a traffic rule, and so the width of the margin round the world.
pub const MARGIN: usize = 2;

/// The old generation, with a margin that shows what lies beyond each edge.
pub struct Snapshot<'a, L> {
    pub cells: &'a [u8],
    pub stride: usize,
    pub size: (usize, usize),
    pub world: &'a Topology,
    pub draws: Draws,
    pub laws: L,
}

/// A cell in its place. Each rule's `laws` adds methods for the questions that it asks of a cell.
#[derive(Clone, Copy)]
pub struct Site<'a, L> {
    snapshot: &'a Snapshot<'a, L>,
    index: usize,
    /// The position, which may lie in the margin.
    x: isize,
    y: isize,
}

impl<'a, L: Copy> Site<'a, L> {
    #[inline(always)]
    pub fn new(snapshot: &'a Snapshot<L>, index: usize, (x, y): Position) -> Self {
        Self { snapshot, index, x: x as isize, y: y as isize }
    }

    #[inline(always)]
    pub fn byte(self) -> u8 {
        self.snapshot.cells[self.index]
    }

    /// The OR of the bytes of all cells within range.
    #[inline(always)]
    pub fn bits_in_sight(self) -> u8 {
        let Snapshot { cells, stride, .. } = self.snapshot;
        let corner = self.index - MARGIN * (stride + 1);
        let rows = (0..=2 * MARGIN).map(|row| &cells[corner + row * stride..][..=2 * MARGIN]);
        rows.flatten().fold(0, |bits, cell| bits | cell)
    }

    #[inline(always)]
    pub fn laws(self) -> L {
        self.snapshot.laws
    }

    #[inline(always)]
    pub fn moved(self, dx: isize, dy: isize) -> Self {
        let index = self.index.wrapping_add_signed(dy * self.snapshot.stride as isize + dx);
        Self { index, x: self.x + dx, y: self.y + dy, ..self }
    }

    #[inline(always)]
    pub fn draw(self, purpose: Purpose) -> u64 {
        self.snapshot.draws.draw(self.position(), purpose)
    }

    #[inline(always)]
    pub fn happens(self, chance: Chance) -> bool {
        self.snapshot.draws.happens(self.position(), chance)
    }

    /// Like [`happens`](Self::happens), for the rare event whose draw 64 cells share.
    #[inline(always)]
    pub fn is_picked(self, chance: Chance) -> bool {
        self.snapshot.draws.pick(self.position(), chance) == Some(self.position().0)
    }

    /// The position for draws. A cell in the margin uses the position of the cell that it shows.
    #[inline(always)]
    fn position(self) -> Position {
        let (width, height) = self.snapshot.size;
        let own = (self.x as usize, self.y as usize);
        if own.0 < width && own.1 < height {
            return own;
        }
        let shown = self.snapshot.world.resolve(self.x as i64, self.y as i64);
        shown.map_or(own, |(x, y)| (x as usize, y as usize))
    }
}

/// 64 cells in a row. It answers a question with a mask that has a lane for each of them.
#[derive(Clone, Copy)]
pub struct Chunk<'a, S> {
    simd: S,
    cells: &'a [u8],
    stride: usize,
    start: usize,
}

impl<'a, S: Simd> Chunk<'a, S> {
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

    /// The cells that are exactly this byte.
    #[inline(always)]
    pub fn are(self, byte: u8) -> mask8x64<S> {
        self.bytes().simd_eq(u8x64::splat(self.simd, byte))
    }

    #[inline(always)]
    fn bytes(self) -> u8x64<S> {
        u8x64::from_slice(self.simd, &self.cells[self.start..][..64])
    }
}
