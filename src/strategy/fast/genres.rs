//! Looks a genre up in a short list with a few operations on bit masks, and no loop over the list.
//!
//! ```text
//! list       Games,Puzzle,Board
//! initials   1.....1......1.....
//! ends       .....1......1.....1
//! ```
//!
//! `Puzzle` is in the list if an initial is a `p`, the next byte is a `u`, and so on, and an end
//! comes six bytes after the initial. The search works backwards. It starts with the mask of ends,
//! shifts it by one byte and keeps the bits at an `e`, then those at an `l`, and so on. The genre
//! is found if a bit survives and lands on an initial.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::index::positions_of;

#[derive(Clone, Copy)]
pub struct Genres<'a, S> {
    simd: S,
    /// The bytes of the list. To load them again is quicker than to keep a vector, which would be
    /// spilled to the stack.
    window: &'a [u8; 64],
    initials: u64,
    ends: u64,
}

impl<'a, S: Simd> Genres<'a, S> {
    /// Indexes the list in the first `length` bytes of `window`. Returns `None` unless every genre
    /// is made of plain words, and so cannot be a number, a date, a missing value or a list of
    /// another kind.
    #[inline(always)]
    pub fn new(simd: S, window: &'a [u8; 64], length: usize) -> Option<Self> {
        let bytes = u8x64::from_slice(simd, window);
        let lower_case = bytes | 0x20;
        let letters = (lower_case - b'a').simd_le(u8x64::splat(simd, b'z' - b'a')).to_bitmask();
        let (spaces, ampersands) = (positions_of(b' ', bytes), positions_of(b'&', bytes));

        let end = 1u64.checked_shl(length as u32)?;
        let commas = positions_of(b',', bytes) & (end - 1);
        let spaced = (commas << 1 & spaces) << 1;
        let (initials, ends) = (commas << 1 & !spaces | spaced | 1, commas | end);
        let oddities = (!(letters | spaces | commas | ampersands) & (end - 1))
            | (initials & !letters | initials & end)
            | (ends >> 1 & spaces)
            // An item that may be the `and` of a sentence, or `NA`, `nil` or `None`.
            | (spaced & positions_of(b'a', bytes))
            | (initials & positions_of(b'n', lower_case) & (ends >> 2 | ends >> 3 | ends >> 4));
        (oddities == 0).then_some(Self { simd, window, initials, ends })
    }

    /// Whether `wanted`, which must hold no comma, is one of the genres. Case is ignored.
    #[inline(always)]
    pub fn includes(self, wanted: &str) -> bool {
        let lower_case = u8x64::from_slice(self.simd, self.window) | 0x20;
        let mut found = self.ends;
        for byte in wanted.bytes().rev() {
            found = found >> 1 & positions_of(byte.to_ascii_lowercase(), lower_case);
        }
        found & self.initials != 0
    }
}
