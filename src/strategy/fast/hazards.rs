//! Looks ahead for the next *hazard*: a byte that may keep a field from being copied as it stands.
//!
//! The delimiter of the output is a hazard, because its field needs quotes. So is a byte that may
//! start a spreadsheet formula, because its field needs an apostrophe in front:
//!
//! ```text
//! =  @  tab  output delimiter      anywhere
//! +  -                             only after a delimiter, a quote or a line end
//! ```
//!
//! Few rows have a hazard. So one SIMD search runs ahead through many rows to the next hazard, and
//! each row before it costs only a comparison. A false alarm is harmless: the row is written by the
//! slower, exact code.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x64, u8x16, u8x64};

/// `+` and `-` differ only in these bits. So do `)` and `/`, which seldom start a field.
const SIGN_BITS: u8 = b'+' ^ b'-';
const ANY_SIGN: u8 = b'+' | SIGN_BITS;

/// Names are full of dashes, so a sign is a hazard only after one of these bytes or a delimiter.
const OPENERS: ByteSet = ByteSet::of(b",;\t\n\"").expect("their low bits differ");

/// A set of bytes that one shuffle can test for. Each member is stored at the index that its low
/// four bits give.
#[derive(Clone, Copy)]
struct ByteSet([u8; 16]);

impl ByteSet {
    /// Returns `None` if two of the bytes have the same low four bits.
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

/// The search for hazards, set up for one pair of input and output delimiters.
#[derive(Clone, Copy)]
pub struct Hazards {
    level: Level,
    delimiter: u8,
    /// The bytes that are hazards wherever they stand.
    anywhere: ByteSet,
}

impl Hazards {
    /// Returns `None` for the few output delimiters that do not fit in a [`ByteSet`], such as `}`.
    pub fn new(level: Level, delimiter: u8, output_delimiter: u8) -> Option<Self> {
        // The strict guard takes a field that starts with a tab for a formula.
        let mut all = vec![b'\t', output_delimiter];
        all.retain(|&byte| byte != delimiter);
        let anywhere = ByteSet::of(&[b"=@", &all[..]].concat())?;
        Some(Self { level, delimiter, anywhere })
    }

    /// The position of the first hazard in `text`, which starts with a record, or the length of
    /// `text` if there is none. The last 64 bytes may go unsearched.
    #[inline(never)]
    fn first_in(&self, text: &[u8]) -> usize {
        let is_hazard = |byte: &u8| byte | SIGN_BITS == ANY_SIGN || self.anywhere.0.contains(byte);
        if text.first().is_none_or(is_hazard) {
            return 0;
        }
        dispatch!(self.level, simd => {
            for (number, window) in text.array_windows::<65>().step_by(64).enumerate() {
                let [before, bytes] =
                    [0, 1].map(|at| u8x64::from_slice(simd, &window[at..at + 64]));
                let openers =
                    OPENERS.find(before) | before.simd_eq(u8x64::splat(simd, self.delimiter));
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
pub struct HazardCursor {
    /// The distance from the next hazard to the end of the text.
    distance_to_end: usize,
}

impl Default for HazardCursor {
    fn default() -> Self {
        Self { distance_to_end: usize::MAX }
    }
}

impl HazardCursor {
    /// Whether the first `length` bytes of `text` have no hazard. `text` is all that is left to
    /// read.
    #[inline(always)]
    pub fn is_clear(&mut self, hazards: &Hazards, text: &[u8], length: usize) -> bool {
        if self.distance_to_end > text.len() {
            self.distance_to_end = text.len() - hazards.first_in(text);
        }
        self.distance_to_end <= text.len() - length
    }
}
