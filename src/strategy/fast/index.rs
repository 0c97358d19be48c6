//! Finds the delimiters and line ends of a block, 64 bytes at a time.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

/// The most entries that one line may be asked for.
pub const MOST_TOKENS: usize = 256;

/// Where a line ends, which is where the next begins.
#[derive(Clone, Copy, Default)]
pub struct LineEnd {
    /// In the block.
    pub offset: u32,
    /// In [`Index::starts`].
    pub entry: u32,
}

#[derive(Default)]
pub struct Index {
    /// The offset *after* each delimiter and line end, behind a first entry of 0. So entries `n`
    /// and `n + 1` frame token `n`. Only the low byte is kept, which is enough to measure distances
    /// within a short line.
    pub starts: Vec<u8>,
    pub line_ends: Vec<LineEnd>,
    /// The offset of each byte that the fast path cannot handle, and then `u32::MAX`.
    pub hazards: Vec<u32>,
}

impl Index {
    /// Returns the number of lines. The first two lists are longer than what is valid in them.
    #[inline(always)]
    pub fn build<S: Simd>(&mut self, simd: S, text: &[u8], delimiter: u8, hazards: &[u8]) -> usize {
        self.hazards.clear();
        let (chunks, tail) = text.as_chunks::<64>();
        let mut last = [b'x'; 64];
        last[..tail.len()].copy_from_slice(tail);
        let (mut entries, mut lines) = (1, 0);
        for number in 0..=chunks.len() {
            let bytes = u8x64::from_slice(simd, chunks.get(number).unwrap_or(&last));
            let after_first = number as u32 * 64 + 1;
            if self.starts.len() < entries + 2 * MOST_TOKENS || self.line_ends.len() <= lines + 64 {
                self.grow(entries, lines);
            }

            let is_newline = bytes.simd_eq(u8x64::splat(simd, b'\n'));
            let is_separator = is_newline | bytes.simd_eq(u8x64::splat(simd, delimiter));
            let (mut newlines, separators) = (is_newline.to_bitmask(), is_separator.to_bitmask());
            let starts = &mut self.starts[entries..][..64];
            if S::u8s::LEN == 64 {
                // With vectors this wide, packing the chosen bytes is one instruction.
                let offsets = u8x64::from_fn(simd, |lane| lane as u8) + after_first as u8;
                offsets.compress(is_separator).store_slice(starts);
            } else {
                list_few_ones(separators, after_first as u8, starts);
            }
            // The first entry is written even if there is no line end: that is cheaper than asking.
            loop {
                let before = newlines.wrapping_sub(1) & !newlines;
                let entry = entries as u32 + (separators & before).count_ones();
                self.line_ends[lines] =
                    LineEnd { offset: after_first + newlines.trailing_zeros(), entry };
                lines += usize::from(newlines != 0);
                newlines &= newlines.wrapping_sub(1);
                if newlines == 0 {
                    break;
                }
            }
            entries += separators.count_ones() as usize;

            let mut found = 0;
            for &hazard in hazards {
                found |= bytes.simd_eq(u8x64::splat(simd, hazard)).to_bitmask();
            }
            for position in crate::bits::ones(found) {
                self.hazards.push(after_first - 1 + position as u32);
            }
        }
        self.hazards.push(u32::MAX);
        lines
    }

    #[cold]
    fn grow(&mut self, entries: usize, lines: usize) {
        self.starts.resize(self.starts.len().max(entries + 4096), 0);
        self.line_ends.resize(self.line_ends.len().max(lines + 512), LineEnd::default());
    }
}

/// Writes `base` plus the position of each one, in groups so as not to branch for each. For the
/// few delimiters in 64 bytes, that is less work than `bits::list_ones`.
#[inline(always)]
fn list_few_ones(mut bits: u64, base: u8, list: &mut [u8]) {
    for group in list.chunks_mut(11) {
        for entry in group {
            *entry = base.wrapping_add(bits.trailing_zeros() as u8);
            bits &= bits.wrapping_sub(1);
        }
        if bits == 0 {
            break;
        }
    }
}
