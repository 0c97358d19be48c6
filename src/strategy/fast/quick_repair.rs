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

use super::index::{Index, Record};
use crate::strategy::header::{Header, Role};
use crate::strategy::{date, values};
use crate::text::fields::is_missing;

/// Which fields had to be put together.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Joined {
    /// A list of genres is expected to have commas, so this does not count as a repair.
    OnlyGenres,
    NameOrDeveloper,
}

/// Joins the tokens of each field in `index`. Returns `None` if the short cut does not apply, and
/// the record must then be scanned again.
pub fn join(index: &mut Index, header: &Header, text: &[u8], record: Record) -> Option<Joined> {
    let mut count = Some(record.tokens).filter(|_| header.table.dialect.delimiter == b',')?;
    let mut is_repaired = false;
    for (column, &role) in header.roles.iter().enumerate() {
        let raw = |at: usize| (at < count).then(|| index.token(text, at, false).raw(text));
        let first = raw(column).filter(|token| !token.starts_with(b"\""))?;
        match role {
            Role::Stars | Role::Price | Role::Size => {}
            Role::Date if date::is_surely_a_date(first) => {}
            Role::Name | Role::Developer | Role::Genres => {
                // The first token of a row belongs to the first column, even if it is no word.
                if !(column == 0 && role != Role::Genres || is_word(first)) {
                    return None;
                }
                let surplus =
                    (column + 1..count).map_while(raw).take_while(|token| is_word(token)).count();
                count -= surplus;
                index.join(column, surplus, count);
                is_repaired |= surplus > 0 && role != Role::Genres;
            }
            Role::Date | Role::Rating | Role::Approved | Role::Other => return None,
        }
    }
    let joined = if is_repaired { Joined::NameOrDeveloper } else { Joined::OnlyGenres };
    (count == header.roles.len()).then_some(joined)
}

/// Whether a token is plain text that no typed column could hold.
fn is_word(token: &[u8]) -> bool {
    !token.iter().any(|&byte| byte.is_ascii_digit() || byte == b'"')
        && !is_missing(token)
        && !values::is_unknown_size(token)
        && (!token.contains(&b'-') || values::price(token).is_none())
}
