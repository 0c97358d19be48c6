//! The cells of the field, laid out so that a window is loaded with a few shifts.
//!
//! A row of a stack is one 32-bit word, with its 24 cells in the middle. Loading a window fills the
//! spare bits from the two neighbouring stacks:
//!
//! ```text
//! bit    0..4              4..28            28..32
//!        west neighbour    own cells        east neighbour
//! ```
//!
//! A stack keeps its rows in four arrays, by y modulo 4. That is how `window` wants them, so each
//! of a window's four vectors is eight consecutive words.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::blocks::{BAND_HEIGHT, BANDS, Blocks, Outline, STACK_WIDTH, STACKS};
use super::window::Window;
use crate::automata::world::Cells;
use crate::automata::world::cells::Word;
use crate::bits::ones;

/// The bits of a row that hold the stack's own cells.
pub const OWN_CELLS: u32 = 0x0fff_fff0;
const FIRST_BIT: u32 = OWN_CELLS.trailing_zeros();

/// Row `y` of a stack is at `[y % 4][1 + y / 4]`, so there is an empty band above the first. The
/// length is padded so that the four arrays do not compete for one set of the cache.
type Stack = [[u32; BANDS + 8]; 4];

pub struct Plane(Box<[Stack; STACKS]>);

impl Plane {
    pub fn new() -> Self {
        Self(vec![[[0; _]; 4]; STACKS].try_into().expect("that is its length"))
    }

    /// The window for the six bands from `band` on. It includes the halo: one band above, one
    /// below, and four cells of each neighbouring stack.
    #[inline(always)]
    pub fn window<S: Simd>(&self, simd: S, stack: usize, band: usize) -> Window<S> {
        let mut window = self.own(simd, stack, band);
        let (west, east) = (self.own(simd, stack - 1, band), self.own(simd, stack + 1, band));
        for (row, rows) in window.iter_mut().enumerate() {
            *rows |= west[row] >> STACK_WIDTH as u32 | east[row] << STACK_WIDTH as u32;
        }
        window
    }

    /// Like [`window`](Self::window), but without the cells of the neighbouring stacks.
    #[inline(always)]
    pub fn own<S: Simd>(&self, simd: S, stack: usize, band: usize) -> Window<S> {
        let mut window = [u32x8::splat(simd, 0); 4];
        for (rows, words) in window.iter_mut().zip(&self.0[stack]) {
            *rows = u32x8::from_slice(simd, &words[band..band + 8]);
        }
        window
    }

    /// Writes the first six lanes of a window, from `band` on.
    #[inline(always)]
    pub fn store<S: Simd>(&mut self, stack: usize, band: usize, window: Window<S>) {
        for (rows, words) in window.into_iter().zip(&mut self.0[stack]) {
            words[band + 1..band + 7].copy_from_slice(&(rows & OWN_CELLS).as_slice()[..6]);
        }
    }

    /// Inverts the cells of `word` that lie in `stack`.
    pub fn toggle(&mut self, stack: usize, word: Word) {
        let (band, row) = ((word.y / BAND_HEIGHT) as usize, (word.y % BAND_HEIGHT) as usize);
        let bits =
            u128::from(word.bits) << (32 + FIRST_BIT) >> (32 + stack as i64 * STACK_WIDTH - word.x);
        self.0[stack][row][1 + band] ^= bits as u32 & OWN_CELLS;
    }

    /// A *wide row* of 64 cells: the 24 cells of a stack, between 20 cells of each neighbouring
    /// stack.
    #[inline(always)]
    pub fn wide_row(&self, stack: usize, y: usize) -> u64 {
        let row = |stack: usize| u64::from(self.0[stack][y % 4][1 + y / 4]);
        row(stack - 1) >> 8 | row(stack) << 16 | row(stack + 1) << 40
    }

    /// Inverts `cells`, which are given as a [`wide_row`](Self::wide_row).
    #[inline(always)]
    pub fn toggle_wide_row(&mut self, stack: usize, y: usize, cells: u64) {
        for (stack, cells) in (stack - 1..).zip([cells << 8, cells >> 16, cells >> 40]) {
            self.0[stack][y % 4][1 + y / 4] ^= cells as u32 & OWN_CELLS;
        }
    }

    /// The first live cell in the block whose first row is `top`, as its y and its bit in a wide
    /// row.
    #[inline(always)]
    pub fn first_in_block(&self, stack: usize, top: usize) -> Option<(usize, u64)> {
        let add = |block: u128, words: &[u32; _]| block << 32 | u128::from(words[1 + top / 4]);
        let first = self.0[stack].iter().rev().fold(0, add).trailing_zeros() as usize;
        (first < 128).then(|| (top + first / 32, 1 << (first % 32 + 16)))
    }

    pub fn population(&self, stack: usize, band: usize) -> u32 {
        self.0[stack].iter().map(|words| words[1 + band].count_ones()).sum()
    }

    /// Kills the cells in `blocks`, and possibly in other blocks between them.
    pub fn clear(&mut self, blocks: &Blocks) {
        blocks.for_each_word(|section, stack, bands| {
            let first = 1 + 64 * section;
            let words = first + bands.trailing_zeros() as usize..=first + bands.ilog2() as usize;
            self.0[stack].iter_mut().for_each(|rows| rows[words.clone()].fill(0));
        });
    }

    /// The cells in the blocks that are in both `blocks` and `outline`.
    pub fn cells(&self, blocks: &Blocks, outline: &Outline) -> Cells {
        let (mut cells, mut stacks_of_band) = (Cells::expecting(32), [0u64; 64]);
        for (section, bands) in outline.bands.into_iter().enumerate() {
            let mut present = 0;
            for stack in ones(blocks.stacks[section] & outline.stacks) {
                let bands = blocks.bands[section][stack] & bands;
                ones(bands).for_each(|band| stacks_of_band[band] |= 1 << stack);
                present |= bands;
            }
            for band in ones(present) {
                let (stacks, band) =
                    (std::mem::take(&mut stacks_of_band[band]), 64 * section + band);
                (0..4).for_each(|row| self.list_row(stacks, band, row, &mut cells));
            }
        }
        cells
    }

    fn list_row(&self, stacks: u64, band: usize, row: usize, cells: &mut Cells) {
        for stack in ones(stacks) {
            let (x, y) = (stack as i64 * STACK_WIDTH, band as i64 * BAND_HEIGHT + row as i64);
            let bits = u128::from(self.0[stack][row][1 + band] >> FIRST_BIT) << (x % 64);
            cells.push(Word { y, x: x & !63, bits: bits as u64 });
            if bits >> 64 != 0 {
                cells.push(Word { y, x: (x & !63) + 64, bits: (bits >> 64) as u64 });
            }
        }
    }
}
