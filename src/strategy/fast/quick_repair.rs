//! A short cut for the usual row that needs repair, such as one with `Fun, Inc.` in it.
//!
//! Most tokens are words, which no typed column takes. If the others are just as many as the typed
//! columns, they pin the row down, and no other way to split it has to be tried.

use super::index::{Index, Record};
use crate::strategy::header::{Header, Role};
use crate::strategy::{date, values};
use crate::text::fields::is_missing;

/// Joins the tokens of each field, and returns whether that was more than a list of genres. After
/// None, the index is of no use.
pub fn join(index: &mut Index, header: &Header, text: &[u8], record: Record) -> Option<bool> {
    let mut count = Some(record.tokens).filter(|_| header.table.dialect.delimiter == b',')?;
    let mut is_repaired = false;
    for (column, &role) in header.roles.iter().enumerate() {
        let raw = |at: usize| (at < count).then(|| index.token(text, at, false).raw(text));
        let first = raw(column).filter(|it| !it.starts_with(b"\""))?;
        match role {
            Role::Stars | Role::Price | Role::Size => {}
            Role::Date => date::is_surely_one(first).then_some(())?,
            Role::Name | Role::Developer | Role::Genres => {
                // The first token of a row can only be in the first column.
                (column == 0 && role != Role::Genres || is_word(first)).then_some(())?;
                let surplus =
                    (column + 1..count).map_while(raw).take_while(|it| is_word(it)).count();
                count -= surplus;
                index.join(column, surplus, count);
                is_repaired |= surplus > 0 && role != Role::Genres;
            }
            Role::Rating | Role::Approved | Role::Other => return None,
        }
    }
    (count == header.roles.len()).then_some(is_repaired)
}

fn is_word(token: &[u8]) -> bool {
    !token.iter().any(|&it| it.is_ascii_digit() || it == b'"')
        && !is_missing(token)
        && !values::is_unknown_size(token)
        && (!token.contains(&b'-') || values::price(token).is_none())
}
