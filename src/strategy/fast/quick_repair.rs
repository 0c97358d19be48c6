//! A short cut for the commonest repair: a name or a developer with an unquoted comma in it.
//!
//! A token without digits is a *word*, and no typed column can hold a word. So each text column
//! simply takes all the words that follow it:
//!
//! ```text
//! tokens    Go   4       0      Fun    Inc.   51200   Games  Board  3/05/2009
//! word?          no      no     yes    yes    no      yes    yes    no
//! column    Name Rating  Price  Developer---  Size    Genres------  Date
//! ```
//!
//! If that leaves exactly one token for each column, no other way to split the row has to be tried.
//! Otherwise `split.rs` tries them all.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;
use smallvec::SmallVec;

use super::index::{Index, Record, positions_of};
use crate::strategy::fields::{Cell, Fields, WINDOW};
use crate::strategy::header::{Header, Role};
use crate::strategy::{date, values};
use crate::text::fields::is_missing;

/// Joins the tokens of each field in `index`, and returns the record as it then is. Returns `None`,
/// and changes nothing, if the short cut does not apply.
#[inline(always)]
pub fn join<S: Simd>(
    simd: S,
    index: &mut Index,
    header: &Header,
    text: &[u8],
    record: Record,
) -> Option<Record> {
    if header.table.dialect.delimiter != b',' {
        return None;
    }
    let tokens = Fields::new(text, false, |at| index.token(text, at, false));
    // The first token of each field, and then the token after the last field.
    let (mut firsts, mut next) = (SmallVec::<[usize; 8]>::from_slice(&[0]), 0);
    let mut is_repaired = false;
    for (column, &role) in header.roles.iter().enumerate() {
        let first = (next < record.tokens)
            .then(|| tokens.cell(next))
            .filter(|cell| cell.rest[0] != b'"')?;
        next += 1;
        match role {
            Role::Stars | Role::Price | Role::Size => {}
            Role::Date if date::is_surely_a_date(first.bytes()) => {}
            Role::Name | Role::Developer | Role::Genres => {
                // The first token of a row belongs to the first column, even if it is no word.
                if !(column == 0 && role != Role::Genres || is_word(simd, first)) {
                    return None;
                }
                while next < record.tokens && is_word(simd, tokens.cell(next)) {
                    next += 1;
                    // A list of genres is expected to have commas, so that is no repair.
                    is_repaired |= role != Role::Genres;
                }
            }
            Role::Date | Role::Rating | Role::Approved | Role::Other => return None,
        }
        firsts.push(next);
    }
    if next != record.tokens {
        return None;
    }
    index.join_into_fields(&firsts);
    let tokens = header.roles.len();
    Some(Record { tokens, is_repaired, has_inner_delimiter: tokens < record.tokens, ..record })
}

/// Whether a token is plain text that no typed column could hold. A long one is not looked at.
#[inline(always)]
fn is_word<S: Simd>(simd: S, cell: Cell) -> bool {
    let (bytes, token) = (u8x64::from_slice(simd, cell.window()), cell.bytes());
    let has = |positions: u64| (positions.trailing_zeros() as usize) < cell.length;
    let digits = (bytes - b'0').simd_le(u8x64::splat(simd, 9)).to_bitmask();
    cell.length <= WINDOW
        && !has(digits | positions_of(b'"', bytes))
        && !is_missing(token)
        && !values::is_unknown_size(token)
        && (!has(positions_of(b'-', bytes)) || values::price(token).is_none())
}
