//! The cells of the field, laid out so that a window is loaded with a few shifts.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::blocks::{BAND_HEIGHT, BANDS, Blocks, Outline, STRIP_WIDTH, STRIPS};
use super::window::Window;
use crate::automata::world::Cells;
use crate::automata::world::cells::Word;
use crate::bits::ones;

/// A row of a strip has its cells in these bits, so that those of its neighbours fit beside them.
pub const OWN_CELLS: u32 = 0x0fff_fff0;
const FIRST_BIT: u32 = OWN_CELLS.trailing_zeros();

/// For each of the four rows of a band: an empty word, and then that row of each band. The length
/// keeps the four from crowding into one set of the cache.
type Strip = [[u32; BANDS + 8]; 4];

pub struct Plane(Box<[Strip; STRIPS]>);

impl Plane {
    pub fn new() -> Self {
        Self(vec![[[0; _]; 4]; STRIPS].try_into().expect("that is its length"))
    }

    /// The window round six bands from `band` on, with the cells of the strips beside it.
    #[inline(always)]
    pub fn window<S: Simd>(&self, simd: S, strip: usize, band: usize) -> Window<S> {
        let mut window = self.own(simd, strip, band);
        let (west, east) = (self.own(simd, strip - 1, band), self.own(simd, strip + 1, band));
        for (row, rows) in window.iter_mut().enumerate() {
            *rows |= west[row] >> STRIP_WIDTH as u32 | east[row] << STRIP_WIDTH as u32;
        }
        window
    }

    /// The same without those.
    #[inline(always)]
    pub fn own<S: Simd>(&self, simd: S, strip: usize, band: usize) -> Window<S> {
        let mut window = [u32x8::splat(simd, 0); 4];
        for (rows, words) in window.iter_mut().zip(&self.0[strip]) {
            *rows = u32x8::from_slice(simd, &words[band..band + 8]);
        }
        window
    }

    /// Writes the first six lanes of a window, from `band` on.
    #[inline(always)]
    pub fn store<S: Simd>(&mut self, strip: usize, band: usize, window: Window<S>) {
        for (rows, words) in window.into_iter().zip(&mut self.0[strip]) {
            words[band + 1..band + 7].copy_from_slice(&(rows & OWN_CELLS).as_slice()[..6]);
        }
    }

    /// Inverts the cells of `word` that lie in `strip`.
    pub fn toggle(&mut self, strip: usize, word: Word) {
        let (band, row) = ((word.y / BAND_HEIGHT) as usize, (word.y % BAND_HEIGHT) as usize);
        let bits =
            u128::from(word.bits) << (32 + FIRST_BIT) >> (32 + strip as i64 * STRIP_WIDTH - word.x);
        self.0[strip][row][1 + band] ^= bits as u32 & OWN_CELLS;
    }

    /// A row of a strip in the middle of a word, between 20 cells of each strip beside it.
    #[inline(always)]
    pub fn wide_row(&self, strip: usize, y: usize) -> u64 {
        let row = |strip: usize| u64::from(self.0[strip][y % 4][1 + y / 4]);
        row(strip - 1) >> 8 | row(strip) << 16 | row(strip + 1) << 40
    }

    #[inline(always)]
    pub fn toggle_wide_row(&mut self, strip: usize, y: usize, cells: u64) {
        for (strip, cells) in (strip - 1..).zip([cells << 8, cells >> 16, cells >> 40]) {
            self.0[strip][y % 4][1 + y / 4] ^= cells as u32 & OWN_CELLS;
        }
    }

    /// The y of a cell in the block that begins at `top`, and its bit in the wide row.
    #[inline(always)]
    pub fn first_in_block(&self, strip: usize, top: usize) -> Option<(usize, u64)> {
        let add = |block: u128, words: &[u32; _]| block << 32 | u128::from(words[1 + top / 4]);
        let first = self.0[strip].iter().rev().fold(0, add).trailing_zeros() as usize;
        (first < 128).then(|| (top + first / 32, 1 << (first % 32 + 16)))
    }

    pub fn population(&self, strip: usize, band: usize) -> u32 {
        self.0[strip].iter().map(|words| words[1 + band].count_ones()).sum()
    }

    pub fn clear(&mut self, blocks: &Blocks) {
        blocks.for_each_piece(|section, strip, bands| {
            let first = 1 + 64 * section;
            let words = first + bands.trailing_zeros() as usize..=first + bands.ilog2() as usize;
            self.0[strip].iter_mut().for_each(|it| it[words.clone()].fill(0));
        });
    }

    /// The cells of those blocks that lie in `outline` both ways.
    pub fn cells(&self, blocks: &Blocks, outline: &Outline) -> Cells {
        let (mut cells, mut strips_of_band) = (Cells::expecting(128), [0u64; 64]);
        for (section, bands) in outline.bands.into_iter().enumerate() {
            let mut present = 0;
            for strip in ones(blocks.strips[section] & outline.strips) {
                let bands = blocks.bands[section][strip] & bands;
                ones(bands).for_each(|band| strips_of_band[band] |= 1 << strip);
                present |= bands;
            }
            for band in ones(present) {
                let (strips, band) =
                    (std::mem::take(&mut strips_of_band[band]), 64 * section + band);
                (0..4).for_each(|row| self.list_row(strips, band, row, &mut cells));
            }
        }
        cells
    }

    fn list_row(&self, strips: u64, band: usize, row: usize, cells: &mut Cells) {
        for strip in ones(strips) {
            let (x, y) = (strip as i64 * STRIP_WIDTH, band as i64 * BAND_HEIGHT + row as i64);
            let bits = u128::from(self.0[strip][row][1 + band] >> FIRST_BIT) << (x % 64);
            cells.push(Word { y, x: x & !63, bits: bits as u64 });
            if bits >> 64 != 0 {
                cells.push(Word { y, x: (x & !63) + 64, bits: (bits >> 64) as u64 });
            }
        }
    }
}
