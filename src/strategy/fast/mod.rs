//! The fast reader, for records that are quoted properly or not at all.
//!
//! The index finds the tokens of a record. If there are more than columns, the surplus is first taken
//! for genres, and only if that does not fit is the row repaired. This
//! reader never calls a row bad: one that it is not sure of goes to the general reader.

mod genres;
mod hazards;
mod index;
mod memo;
mod pinned;

use std::hint::cold_path;

use bstr::ByteSlice;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16};

use self::genres::Genres;
use self::hazards::{Hazards, Lookout};
use self::index::{Index, Record};
use self::memo::Memo;
use super::date::{self, Date, YearPlace};
use super::fields::{Fields, Tokens, WINDOW};
use super::header::Role;
use super::job::{Edited, Facts, Job};
use super::rating::Grade;
use super::record::{RecordReader, Rest};
use super::split::{self, MOST_SURPLUS};
use super::values::{self, Price};
use crate::text::table::dialect::Padding;
use crate::text::table::token::Spelling;

#[cfg(test)]
thread_local! {
    /// So that a test can tell that this reader was used.
    pub static ROWS_TAKEN: std::cell::Cell<u64> = const { std::cell::Cell::new(0) };
}

/// What is worked out once for a file.
pub struct Plan {
    level: Level,
    rating: Option<(usize, Role)>,
    price: Option<usize>,
    size: Option<usize>,
    genres: Option<usize>,
    date: usize,
    /// How many surplus tokens may be taken for genres at first sight.
    most_surplus: usize,
    delimiter: u8,
    /// Whether a field that holds it may need quotes or a mark.
    is_delimiter_a_hazard: bool,
    hazards: Hazards,
}

impl Plan {
    /// None if no row of this job is for this reader.
    pub fn new(job: &Job, level: Level) -> Option<Self> {
        let (header, genres) = (&job.header, job.header.find(Role::Genres));
        // A typed column beside Genres cannot move onto a word, so nothing beyond it can stretch.
        let holds_still =
            |position: usize| header.roles.get(position).is_none_or(|it| it.is_typed());
        let is_hemmed_in =
            genres.is_some_and(|at| holds_still(at.wrapping_sub(1)) && holds_still(at + 1));
        let delimiter = header.table.dialect.delimiter;
        Some(Self {
            level,
            rating: header.find(Role::Stars).map(|at| (at, header.roles[at])),
            price: header.find(Role::Price),
            size: header.find(Role::Size),
            genres,
            // A date shows that a line is neither empty nor the header again.
            date: header
                .find(Role::Date)
                .filter(|_| header.table.dialect.padding == Padding::None)?,
            most_surplus: if is_hemmed_in && delimiter == b',' { MOST_SURPLUS } else { 0 },
            delimiter,
            is_delimiter_a_hazard: delimiter == job.layout.delimiter || delimiter == b'\t',
            hazards: Hazards::new(level, delimiter, job.layout.delimiter)?,
        })
    }
}

/// A thread's working memory.
#[derive(Default)]
pub struct FastReader {
    index: Index,
    lookout: Lookout,
    memos: Memos,
}

#[derive(Default)]
struct Memos {
    /// Each grade, and whether it was a word already.
    grades: Memo<(Grade, bool)>,
    prices: Memo<Price>,
    dates: Memo<Date>,
}

impl FastReader {
    /// Takes the records of `text`, and returns where the first one starts that may go on beyond.
    pub fn take_all(
        &mut self,
        plan: &Plan,
        job: &Job,
        reader: &mut RecordReader,
        text: &[u8],
        result: &mut Edited,
    ) -> usize {
        let mut start = 0;
        self.lookout = Lookout::default();
        loop {
            start += dispatch!(plan.level, simd => self.take_usual(simd, plan, job, &text[start..], result));
            if start == text.len() {
                return start;
            }
            let repaired =
                self.repair(plan, job, reader, &text[start..], result).map(|length| start + length);
            match repaired.or_else(|| job.take_record(reader, text, start, Rest::MayFollow, result))
            {
                Some(next) => start = next,
                None => return start,
            }
        }
    }

    /// Returns where the first record starts that is not of the usual kind.
    #[inline(always)]
    fn take_usual<S: Simd>(
        &mut self,
        simd: S,
        plan: &Plan,
        job: &Job,
        all: &[u8],
        result: &mut Edited,
    ) -> usize {
        let mut text = all;
        while let Some(record) = self.index.scan(simd, text, plan.delimiter) {
            // The same call, but with a constant it takes fewer instructions. The registers go to that one.
            let taken = match record.has_quotes {
                true => {
                    cold_path();
                    self.take(simd, plan, job, text, record, result)
                }
                false => self.take(
                    simd,
                    plan,
                    job,
                    text,
                    Record::unquoted(record.length, record.tokens),
                    result,
                ),
            };
            let Some(()) = taken else { break };
            text = &text[record.length..];
        }
        all.len() - text.len()
    }

    #[inline(always)]
    fn take<S: Simd>(
        &mut self,
        simd: S,
        plan: &Plan,
        job: &Job,
        text: &[u8],
        record: Record,
        result: &mut Edited,
    ) -> Option<()> {
        let (columns, delimiter) = (job.header.roles.len(), plan.delimiter);
        let surplus = record.tokens.checked_sub(columns).filter(|&it| it <= plan.most_surplus)?;
        if record.has_several_lines && may_hold_rows(&text[..record.length], delimiter, columns) {
            return None;
        }
        self.index.join(plan.genres.unwrap_or(columns), surplus, columns);
        let is_plain =
            self.is_plain(plan, text, record) && !(plan.is_delimiter_a_hazard && surplus > 0);
        let (index, text) = (&self.index, &text[..record.length + WINDOW]);
        let fields = Fields::new(
            text,
            is_plain,
            #[inline(always)]
            move |at| index.token(text, at, record.has_quotes),
        );
        let (facts, genres) = self.memos.inspect(simd, plan, job, fields, surplus)?;
        accept(facts.date, result)?;
        job.edit(
            fields,
            facts,
            #[inline(always)]
            move |wanted| match genres {
                Some(genres) => genres.includes(wanted),
                None => job.has_genre(fields, wanted),
            },
            result,
        );
        Some(())
    }

    /// Whether each token of the record that `text` starts with can be written as it stands.
    #[inline(always)]
    fn is_plain(&mut self, plan: &Plan, text: &[u8], record: Record) -> bool {
        let needs_quotes = record.has_doubled_quotes
            || record.has_several_lines
            || record.has_quoted_delimiter && plan.is_delimiter_a_hazard;
        !needs_quotes && self.lookout.is_clear(&plan.hazards, text, record.length)
    }

    /// Takes a record whose fields have to be searched for, and returns its length.
    fn repair(
        &mut self,
        plan: &Plan,
        job: &Job,
        reader: &mut RecordReader,
        text: &[u8],
        result: &mut Edited,
    ) -> Option<usize> {
        // A line end in quotes is certain only where the count is right.
        let scan = |index: &mut Index| dispatch!(plan.level, simd => index.scan(simd, text, plan.delimiter));
        let most = job.header.roles.len() + MOST_SURPLUS;
        let record =
            scan(&mut self.index).filter(|it| !it.has_several_lines && it.tokens <= most)?;
        let pinned = pinned::join(&mut self.index, &job.header, text, record);
        let count = pinned.map_or_else(
            || scan(&mut self.index).map(|it| it.tokens),
            |_| Some(job.header.roles.len()),
        )?;
        let can_copy = self.is_plain(plan, text, record) && !plan.is_delimiter_a_hazard;
        let text = &text[..record.length + WINDOW];
        reader
            .split(
                &job.header,
                text,
                (0..count).map(|at| self.index.token(text, at, record.has_quotes)),
            )
            .ok()?;
        reader.row.is_repaired |= pinned == Some(true);
        accept(reader.row.date, result)?;
        let is_plain = can_copy
            && reader
                .row
                .fields
                .iter()
                .all(|field| !matches!(field.spelling, Spelling::Spread { .. }));
        job.edit_row(&reader.row, text, is_plain, result);
        Some(record.length)
    }
}

impl Memos {
    /// Checks the typed fields. None if one is not of the usual kind.
    #[inline(always)]
    fn inspect<'a, S: Simd>(
        &mut self,
        simd: S,
        plan: &Plan,
        job: &Job,
        fields: Fields<'a, impl Tokens>,
        surplus: usize,
    ) -> Option<(Facts, Option<Genres<'a, S>>)> {
        let mut facts = Facts::default();
        if let Some((column, role)) = plan.rating {
            let grade = |bytes: &[u8]| Some(job.grade(split::rating(role, bytes)?));
            (facts.grade, facts.was_worded) = self.grades.get(fields.cell(column), grade)?;
        }
        if let Some(column) = plan.price {
            let cell = fields.cell(column);
            facts.price = self.prices.get(cell, values::price)?;
        }
        if let Some(column) = plan.size {
            let cell = fields.cell(column);
            let digits = (u8x16::from_slice(simd, &cell.window()[..16]) - b'0')
                .simd_le(u8x16::splat(simd, 9));
            (digits.to_bitmask().trailing_ones() as usize >= cell.length
                || values::is_size(cell.bytes()))
            .then_some(())?;
        }
        let mut genres = None;
        if let Some(column) = plan.genres {
            let cell = fields.cell(column);
            genres = Genres::new(simd, cell.window(), cell.length);
            (genres.is_some() || surplus == 0 && split::suits(Role::Genres, cell.bytes()))
                .then_some(())?;
        }
        let cell = fields.cell(plan.date);
        let tail = fields.text[..(fields.token)(plan.date).end].last_chunk();
        facts.date = Some(match tail.and_then(|tail| date::classic_year(tail, cell.length)) {
            Some(year) => Date { year, place: YearPlace::Plain },
            None if cell.bytes().last()?.is_ascii_whitespace() => return None,
            None => self.dates.get(cell, date::in_three_parts)?,
        });
        Some((facts, genres))
    }
}

/// None for the first date of each kind, which is for the general reader to take note of.
#[inline(always)]
fn accept(date: Option<Date>, result: &Edited) -> Option<()> {
    date.filter(|date| result.doubts.has_met(date.place))?;
    #[cfg(test)]
    ROWS_TAKEN.set(ROWS_TAKEN.get() + 1);
    Some(())
}

/// Whether a later line of a record has the delimiters of a whole row, so that a stray quote may have
/// swallowed it.
fn may_hold_rows(record: &[u8], delimiter: u8, columns: usize) -> bool {
    record
        .lines()
        .skip(1)
        .any(|line| line.iter().filter(|&&it| it == delimiter).count() + 1 >= columns)
}
