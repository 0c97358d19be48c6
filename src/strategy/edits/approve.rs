//! Edit 5: say of each game whether it is well rated, of the right genres and of the right years.

use std::ops::RangeInclusive;

use super::{Column, Layout, Source, Step};
use crate::strategy::date::Year;
use crate::strategy::header::{Header, Role};
use crate::strategy::rating::Grade;
use crate::text::Fault;

#[derive(Clone, Debug)]
pub struct Criteria {
    /// A game must have all of these. None is empty.
    pub genres: Vec<String>,
    pub years: RangeInclusive<Year>,
}

impl Criteria {
    /// A bit for each of the first 64 genres.
    pub fn genre_bits(&self) -> u64 {
        self.genres.iter().take(64).fold(0, |bits, _| bits << 1 | 1)
    }

    /// The genres whose bits are in `bits`.
    pub fn genres_of(&self, bits: u64) -> impl Iterator<Item = (usize, &str)> {
        crate::bits::ones(bits).map(|at| (at, self.genres[at].as_str()))
    }

    /// `has_genre` is asked last, and only if it matters.
    #[inline(always)]
    pub fn approve(
        &self,
        grade: Grade,
        year: Option<Year>,
        has_genre: impl Fn(&str) -> bool,
    ) -> bool {
        let is_in_time =
            year.is_some_and(|year| (*self.years.start() <= year) & (year <= *self.years.end()));
        let mut is_approved = (grade == Grade::Positive) & is_in_time;
        if is_approved {
            for wanted in &self.genres {
                is_approved &= has_genre(wanted);
            }
        }
        is_approved
    }
}

/// Whether `wanted` is a whole item of a list, such as `Games, Puzzle`, `Games|Puzzle` or
/// `['Games', 'Puzzle']`.
pub fn includes(genres: &[u8], wanted: &str) -> bool {
    const SEPARATORS: &[u8] = b",;|/\t\n\"'";
    let is_item = |start: usize| {
        let (before, after) = (&genres[..start], &genres[start + wanted.len()..]);
        // The last two bytes are a no-break space.
        let is_space = |byte: &&u8| b" \xc2\xa0".contains(byte);
        let is_possessive = matches!(after, [b'\'', b'a'..=b'z', ..]);
        let is_last = before.ends_with(b", and ") || before.ends_with(b", & ");
        let before = before.iter().rfind(|byte| !is_space(byte)).filter(|_| !is_last);
        let after = after.iter().find(|byte| !is_space(byte));
        before.is_none_or(|byte| SEPARATORS.contains(byte) || b"[({".contains(byte))
            && after.is_none_or(|byte| SEPARATORS.contains(byte) || b"])}".contains(byte))
            && !is_possessive
    };
    let mut places = genres.windows(wanted.len()).enumerate();
    places.any(|(start, text)| text.eq_ignore_ascii_case(wanted.as_bytes()) && is_item(start))
}

pub fn word(is_approved: bool) -> &'static str {
    if is_approved { "yes" } else { "no" }
}

pub(super) fn lay_out(layout: &mut Layout, header: &Header) -> Result<(), Fault> {
    for role in [Role::Stars, Role::Genres, Role::Date] {
        header.require(role, Step::Approve.name())?;
    }
    match header.find(Role::Approved).map(|field| layout.position_of(field)) {
        Some(position) => layout.columns[position].source = Source::Approval,
        None => layout
            .columns
            .push(Column { title: Role::Approved.title().into(), source: Source::Approval }),
    }
    Ok(())
}
