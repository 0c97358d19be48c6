//! A short list of genres as bit masks, in which a genre is found without a loop over the list.
//!
//! ```text
//! list       Games,Puzzle,Board
//! initials   1.....1......1.....
//! ends       .....1......1.....1
//! ```
//!
//! `Puzzle` is in the list if at some initial there is a `p`, one place on a `u`, and so forth, with
//! an end six places on. Each of these is a mask, shifted back onto the initials.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::index::places_of;

#[derive(Clone, Copy)]
pub struct Genres<'a, S> {
    simd: S,
    /// Loading this again is quicker than keeping a vector, which would be spilled to the stack.
    window: &'a [u8; 64],
    initials: u64,
    ends: u64,
}

impl<'a, S: Simd> Genres<'a, S> {
    /// The list is the first `length` bytes of `window`. None unless every genre is plain words, so
    /// that it cannot be a number, a date, a missing value or a list of another kind.
    #[inline(always)]
    pub fn new(simd: S, window: &'a [u8; 64], length: usize) -> Option<Self> {
        let bytes = u8x64::from_slice(simd, window);
        let lower_case = bytes | 0x20;
        let letters = (lower_case - b'a').simd_le(u8x64::splat(simd, b'z' - b'a')).to_bitmask();
        let (spaces, ampersands) = (places_of(b' ', bytes), places_of(b'&', bytes));

        let end = 1u64.checked_shl(length as u32)?;
        let commas = places_of(b',', bytes) & (end - 1);
        let spaced = (commas << 1 & spaces) << 1;
        let (initials, ends) = (commas << 1 & !spaces | spaced | 1, commas | end);
        let oddities = (!(letters | spaces | commas | ampersands) & (end - 1))
            | (initials & !letters | initials & end)
            | (ends >> 1 & spaces)
            // The `and` of a sentence, and `NA`, `nil` or `None`.
            | (spaced & places_of(b'a', bytes))
            | (initials & places_of(b'n', lower_case) & (ends >> 2 | ends >> 3 | ends >> 4));
        (oddities == 0).then_some(Self { simd, window, initials, ends })
    }

    /// `wanted` holds no comma.
    #[inline(always)]
    pub fn includes(self, wanted: &str) -> bool {
        let lower_case = u8x64::from_slice(self.simd, self.window) | 0x20;
        let mut found = self.ends;
        for byte in wanted.bytes().rev() {
            found = found >> 1 & places_of(byte.to_ascii_lowercase(), lower_case);
        }
        found & self.initials != 0
    }
}
