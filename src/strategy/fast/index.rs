//! Finds the tokens of a record, 64 bytes at a time and without looking at any byte by itself.
//!
//! ```text
//! text     Go,"Fun, Inc.",4
//! quotes   ...1.........1..
//! inside   ...1111111111...     each bit is the parity of the quotes up to it
//! breaks   ..1...........1.     the delimiters that are not inside
//! ```
//!
//! The bits of `breaks` are then listed as the positions at which tokens start. The first line end
//! that is not inside quotes ends the record. The parity starts afresh with each record, so a stray
//! quote spoils only the record that it is in.

use std::hint::cold_path;

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use crate::bits::ones;
use crate::strategy::fields::WINDOW;
use crate::text::table::token::{Spelling, Token};

/// A record with more bytes or tokens is left to the general reader, which is just as quick on long
/// fields.
const MOST_BYTES: usize = u16::MAX as usize;
const MOST_TOKENS: usize = 1024;

/// The tokens of the record that was scanned last.
pub struct Index {
    /// Where each token starts. One more entry says where a token after the last would start.
    starts: [u16; MOST_TOKENS],
}

/// A record that is quoted as RFC 4180 says, if at all.
#[derive(Clone, Copy)]
pub struct Record {
    /// The number of bytes, including the line end.
    pub length: usize,
    pub tokens: usize,
    /// Whether some field has `""` for a quote.
    pub has_doubled_quotes: bool,
    /// Whether a delimiter stands inside a token, which is quoted or has been joined.
    pub has_inner_delimiter: bool,
    pub has_several_lines: bool,
    /// If false, the record has no quotes. If true, a quote may also lie just beyond its end.
    pub has_quotes: bool,
    /// Whether a name or a developer has been put together from several tokens.
    pub is_repaired: bool,
}

impl Record {
    #[inline(always)]
    pub fn unquoted(length: usize, tokens: usize) -> Self {
        Self {
            length,
            tokens,
            has_doubled_quotes: false,
            has_inner_delimiter: false,
            has_several_lines: false,
            has_quotes: false,
            is_repaired: false,
        }
    }
}

impl Default for Index {
    fn default() -> Self {
        Self { starts: [0; _] }
    }
}

impl Index {
    /// Reads the record that `text` starts with. None if a quote is out of place, or if the record
    /// reaches into the last 64 bytes.
    #[inline(always)]
    pub fn scan<S: Simd>(&mut self, simd: S, text: &[u8], delimiter: u8) -> Option<Record> {
        let (mut count, mut has_quotes, mut has_several_lines) = (1, false, false);
        let (mut doubled_quotes, mut quoted_breaks) = (0, 0);
        // The state of the last byte of the chunk before: inside quotes (as a mask of all bits), a
        // break, or a closing quote.
        let (mut was_inside, mut was_break, mut was_closing) = (0u64, 1, 0);
        let chunks = text[..text.len().min(MOST_BYTES)].as_chunks::<64>().0;
        for (number, chunk) in chunks.iter().enumerate() {
            let bytes = u8x64::from_slice(simd, chunk);
            let lines = positions_of(b'\n', bytes);
            let (mut ends, mut breaks) = (lines, positions_of(delimiter, bytes) | lines);
            let quotes = positions_of(b'"', bytes);
            if quotes != 0 || has_quotes {
                cold_path();
                let inside = parity(quotes) ^ was_inside;
                ends &= !inside;
                quoted_breaks |= breaks & inside & up_to_first(ends);
                breaks &= !inside;
                // A quote may open only at the start of a token, and close only at its end. A
                // doubled quote looks like a closing quote with an opening one straight after it.
                let (opening, closing, in_record) =
                    (quotes & inside, quotes & !inside, up_to_first(ends));
                let (after_break, after_closing) =
                    (breaks << 1 | was_break, closing << 1 | was_closing);
                let strays =
                    opening & !(after_break | after_closing) | after_closing & !(breaks | opening);
                if strays & in_record != 0 {
                    return None;
                }
                doubled_quotes |= opening & after_closing & in_record;
                has_several_lines |= lines & inside & in_record != 0;
                (has_quotes, was_inside, was_closing) =
                    (true, (inside >> 63).wrapping_neg(), closing >> 63);
            }
            breaks &= up_to_first(ends);

            let after_first = number as u16 * 64 + 1;
            write_positions(
                simd,
                breaks,
                after_first,
                self.starts.get_mut(count..)?.first_chunk_mut()?,
            );
            (count, was_break) = (count + breaks.count_ones() as usize, breaks >> 63);
            if ends != 0 {
                let (length, tokens) =
                    (usize::from(after_first) + ends.trailing_zeros() as usize, count - 1);
                let record = Record {
                    length,
                    tokens,
                    has_doubled_quotes: doubled_quotes != 0,
                    has_inner_delimiter: quoted_breaks != 0,
                    has_several_lines,
                    has_quotes,
                    is_repaired: false,
                };
                return (length + WINDOW <= text.len()).then_some(record);
            }
        }
        None
    }

    /// Joins token `first` with the `surplus` tokens after it, which leaves `count` tokens.
    #[inline(always)]
    pub fn join(&mut self, first: usize, surplus: usize, count: usize) {
        for at in first + 1..count + 1 {
            self.starts[at % MOST_TOKENS] = self.starts[(at + surplus) % MOST_TOKENS];
        }
    }

    /// Joins the tokens into fields. `firsts` has the first token of each field, in order.
    pub fn join_into_fields(&mut self, firsts: &[usize]) {
        for (at, &first) in firsts.iter().enumerate() {
            self.starts[at] = self.starts[first];
        }
    }

    /// Token number `at` of the scanned record, which `text` must start with.
    #[inline(always)]
    pub fn token(&self, text: &[u8], at: usize, has_quotes: bool) -> Token {
        let [start, next] = [at, at + 1].map(|at| usize::from(self.starts[at % MOST_TOKENS]));
        let is_quoted = has_quotes && text[start] == b'"';
        let quote = usize::from(is_quoted);
        let spelling = if is_quoted { Spelling::Quoted } else { Spelling::Bare };
        Token { start: start + quote, end: next - 1 - quote, spelling }
    }
}

/// A mask of the lowest set bit and all bits below it. If no bit is set, the mask is full.
#[inline(always)]
fn up_to_first(bits: u64) -> u64 {
    bits ^ bits.wrapping_sub(1)
}

/// A bit for each of `bytes` that equals `byte`.
#[inline(always)]
pub fn positions_of<S: Simd>(byte: u8, bytes: u8x64<S>) -> u64 {
    bytes.simd_eq(u8x64::splat(bytes.simd, byte)).to_bitmask()
}

/// Replaces each bit by the exclusive or of itself and all lower bits.
#[inline(always)]
fn parity(bits: u64) -> u64 {
    [1, 2, 4, 8, 16, 32].into_iter().fold(bits, |bits, shift| bits ^ bits << shift)
}

/// Writes `base` plus the position of each set bit to `list`. The first few entries are written
/// whether or not there are so many bits, which saves a branch.
#[inline(always)]
fn write_positions<S: Simd>(simd: S, mut bits: u64, base: u16, list: &mut [u16; 64]) {
    if S::u8s::LEN == 64 && bits.count_ones() <= 32 {
        // With vectors this wide, packing the chosen bytes is one instruction.
        let lanes = u8x64::from_fn(simd, |lane| lane as u8);
        let packed = lanes.compress(mask8x64::from_bitmask(simd, bits));
        return (0..32).for_each(|at| list[at] = base + u16::from(packed[at]));
    }
    let (first, others) = list.split_at_mut(8);
    for entry in first {
        *entry = base + bits.trailing_zeros() as u16;
        bits &= bits.wrapping_sub(1);
    }
    for (entry, bit) in others.iter_mut().zip(ones(bits)) {
        *entry = base + bit as u16;
    }
}
