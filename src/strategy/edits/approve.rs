//! Edit 5: say of each game whether it is well rated, of the right genres and of the right years.

use std::ops::RangeInclusive;

use super::rate::Grade;
use super::{Column, Layout, Source, Step};
use crate::strategy::date::Year;
use crate::strategy::header::{Header, Role};
use crate::text::Fault;

#[derive(Clone, Debug)]
pub struct Criteria {
    /// A game must have all of these.
    pub genres: Vec<String>,
    pub years: RangeInclusive<Year>,
}

impl Criteria {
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

/// Whether `wanted` is a whole item of a list.
pub fn includes(genres: &[u8], wanted: &str) -> bool {
    genres
        .split(|&byte| byte == b',')
        .any(|genre| genre.trim_ascii().eq_ignore_ascii_case(wanted.as_bytes()))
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
