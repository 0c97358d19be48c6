//! Finds the delimiters and line ends of a block, 64 bytes at a time.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

/// Offsets are written this many at a time, wanted or not, to avoid a branch for each.
const GROUP: usize = 10;

#[derive(Default)]
pub struct Index {
    /// The offset *after* each delimiter and line end, behind a first entry of 0. So entries `n`
    /// and `n + 1` frame token `n`.
    pub starts: Vec<u32>,
    /// For each line, the entry of `starts` that follows its line end.
    pub line_ends: Vec<u32>,
    /// The offset of each byte that the quick path cannot handle, and then `u32::MAX`.
    pub hazards: Vec<u32>,
}

impl Index {
    /// Returns the number of lines. Both lists are longer than what is valid in them.
    #[inline(always)]
    pub fn build<S: Simd>(&mut self, simd: S, text: &[u8], delimiter: u8, hazards: &[u8]) -> usize {
        self.hazards.clear();
        let (chunks, tail) = text.as_chunks::<64>();
        let mut last = [b'x'; 64];
        last[..tail.len()].copy_from_slice(tail);
        let (mut entries, mut lines) = (1, 0);
        for number in 0..=chunks.len() {
            let bytes = u8x64::from_slice(simd, chunks.get(number).unwrap_or(&last));
            let offset = number as u32 * 64;
            let mut newlines = bytes.simd_eq(u8x64::splat(simd, b'\n')).to_bitmask();
            let separators = newlines | bytes.simd_eq(u8x64::splat(simd, delimiter)).to_bitmask();
            if self.starts.len() < entries + 64 + GROUP || self.line_ends.len() <= lines + 64 {
                self.grow(entries, lines);
            }

            let count = separators.count_ones() as usize;
            let (mut rest, mut written) = (separators, 0);
            loop {
                for start in &mut self.starts[entries + written..][..GROUP] {
                    *start = offset + rest.trailing_zeros() + 1;
                    rest &= rest.wrapping_sub(1);
                }
                written += GROUP;
                if rest == 0 {
                    break;
                }
            }
            loop {
                let before = newlines.wrapping_sub(1) & !newlines;
                self.line_ends[lines] = entries as u32 + (separators & before).count_ones();
                lines += usize::from(newlines != 0);
                newlines &= newlines.wrapping_sub(1);
                if newlines == 0 {
                    break;
                }
            }
            entries += count;

            let mut found = 0;
            for &hazard in hazards {
                found |= bytes.simd_eq(u8x64::splat(simd, hazard)).to_bitmask();
            }
            while found != 0 {
                self.hazards.push(offset + found.trailing_zeros());
                found &= found - 1;
            }
        }
        self.hazards.push(u32::MAX);
        lines
    }

    #[cold]
    fn grow(&mut self, entries: usize, lines: usize) {
        self.starts.resize(self.starts.len().max(entries + 2048), 0);
        self.line_ends.resize(self.line_ends.len().max(lines + 512), 0);
    }
}
