//! Looks ahead for the next byte that keeps a field from being copied as it stands: the delimiter of
//! the output, or what may start a formula. Few rows have one, so a search of its own, which runs
//! through many rows at a time, is quicker than a look at each.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x64, u8x16, u8x64};

/// `+` and `-` differ only in these bits. So do `)` and `/`, which seldom start a field.
const SIGN_BITS: u8 = b'+' ^ b'-';
const ANY_SIGN: u8 = b'+' | SIGN_BITS;

/// Names are full of dashes, and a sign starts a formula only after one of these or a delimiter.
const OPENERS: ByteSet = ByteSet::of(b",;\t\n\"").expect("their low bits differ");

/// Bytes that one shuffle finds: each is at the place that its low four bits name.
#[derive(Clone, Copy)]
struct ByteSet([u8; 16]);

impl ByteSet {
    /// None if two of them need the same place.
    const fn of(mut bytes: &[u8]) -> Option<Self> {
        let mut places = [0; 16];
        while let [byte, rest @ ..] = bytes {
            let place = &mut places[(*byte & 0x0f) as usize];
            if *place != 0 && *place != *byte {
                return None;
            }
            (*place, bytes) = (*byte, rest);
        }
        Some(Self(places))
    }

    #[inline(always)]
    fn find<S: Simd>(&self, bytes: u8x64<S>) -> mask8x64<S> {
        let places = u8x64::block_splat(u8x16::from_slice(bytes.simd, &self.0));
        places.swizzle_dyn_within_blocks(bytes & 0x0f).simd_eq(bytes)
    }
}

#[derive(Clone, Copy)]
pub struct Hazards {
    level: Level,
    delimiter: u8,
    /// Those that count wherever they stand.
    anywhere: ByteSet,
}

impl Hazards {
    /// None for a few odd delimiters of the output, such as `}`.
    pub fn new(level: Level, delimiter: u8, output_delimiter: u8) -> Option<Self> {
        // The strict guard marks a field that starts with a tab.
        let mut all = vec![b'\t', output_delimiter];
        all.retain(|&byte| byte != delimiter);
        let anywhere = ByteSet::of(&[b"=@", &all[..]].concat())?;
        Some(Self { level, delimiter, anywhere })
    }

    /// Where the first is in `text`, which starts with a record. The last 64 bytes may be left out.
    #[inline(never)]
    fn first_in(&self, text: &[u8]) -> usize {
        let is_hazard = |byte: &u8| byte | SIGN_BITS == ANY_SIGN || self.anywhere.0.contains(byte);
        if text.first().is_none_or(is_hazard) {
            return 0;
        }
        dispatch!(self.level, simd => {
            for (number, window) in text.array_windows::<65>().step_by(64).enumerate() {
                let [before, bytes] = [0, 1].map(|at| u8x64::from_slice(simd, &window[at..at + 64]));
                let openers = OPENERS.find(before) | before.simd_eq(u8x64::splat(simd, self.delimiter));
                let signs = (bytes | SIGN_BITS).simd_eq(u8x64::splat(simd, ANY_SIGN));
                let found = self.anywhere.find(bytes) | signs & openers;
                if found.any_true() {
                    return 64 * number + 1 + found.to_bitmask().trailing_zeros() as usize;
                }
            }
            text.len()
        })
    }
}

/// Remembers the next hazard while the records of one text are taken in order.
pub struct Lookout {
    /// The length of the text from that hazard on.
    rest: usize,
}

impl Default for Lookout {
    fn default() -> Self {
        Self { rest: usize::MAX }
    }
}

impl Lookout {
    /// Whether the first `length` bytes of `text`, which is what is left, have no hazard.
    #[inline(always)]
    pub fn is_clear(&mut self, hazards: &Hazards, text: &[u8], length: usize) -> bool {
        if self.rest > text.len() {
            self.rest = text.len() - hazards.first_in(text);
        }
        self.rest <= text.len() - length
    }
}
