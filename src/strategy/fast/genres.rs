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

#[derive(Clone, Copy)]
pub struct Genres<S: Simd> {
    lower_case: u8x64<S>,
    initials: u64,
    ends: u64,
}

impl<S: Simd> Genres<S> {
    /// The list is the first `length` bytes of `window`. None unless every genre starts with a
    /// letter, ends in ASCII that is no space, and has nothing that could make it a number, a date or a list
    /// of another kind.
    #[inline(always)]
    pub fn new(simd: S, window: &[u8; 64], length: usize) -> Option<Self> {
        let bytes = u8x64::from_slice(simd, window);
        let is_capital = (bytes - b'A').simd_le(u8x64::splat(simd, b'Z' - b'A'));
        let lower_case = is_capital.select(bytes | 0x20, bytes);
        let letters = (lower_case - b'a').simd_le(u8x64::splat(simd, b'z' - b'a')).to_bitmask();
        let spaces = bytes.simd_eq(u8x64::splat(simd, b' ')).to_bitmask();
        let ampersands = bytes.simd_eq(u8x64::splat(simd, b'&')).to_bitmask();
        let beyond_ascii = bytes.simd_gt(u8x64::splat(simd, 0x7f)).to_bitmask();

        let end = 1u64.checked_shl(length as u32)?;
        let commas = bytes.simd_eq(u8x64::splat(simd, b',')).to_bitmask() & (end - 1);
        // After a comma and a space there must be a capital, and not the `and` of a sentence.
        let spaced = (commas << 1 & spaces) << 1;
        let (initials, ends) = (commas << 1 & !spaces | spaced | 1, commas | end);
        let others = !(letters | spaces | commas | ampersands | beyond_ascii);
        let oddities = (others & (end - 1))
            | (initials & !letters | initials & end)
            | (spaced & !is_capital.to_bitmask())
            | (ends >> 1 & (spaces | beyond_ascii));
        (oddities == 0).then_some(Self { lower_case, initials, ends })
    }

    /// `wanted` holds no comma.
    #[inline(always)]
    pub fn includes(self, simd: S, wanted: &str) -> bool {
        let mut found = self.ends;
        for byte in wanted.bytes().rev() {
            let letter = u8x64::splat(simd, byte.to_ascii_lowercase());
            found = found >> 1 & self.lower_case.simd_eq(letter).to_bitmask();
        }
        found & self.initials != 0
    }
}
