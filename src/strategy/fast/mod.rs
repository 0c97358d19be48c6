//! The fast reader, for records that are quoted properly or not at all.
//!
//! ```text
//! for each record:
//!     find its tokens                                            (index)
//!     if there are more tokens than columns, take the surplus for genres
//!     check the rating, price, size, genres and date             (memo, genres)
//!     if all are valid: edit the row, and copy it out            (hazards)
//!     else try to repair the row                                 (quick_repair, split)
//!     else leave the record to the general reader                (record)
//! ```
//!
//! This reader never calls a row bad. Whenever it is not sure, the general reader decides, so the
//! two always give the same output.

mod genres;
mod hazards;
mod index;
mod memo;
mod quick_repair;

use std::hint::cold_path;

use bstr::ByteSlice;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16};

use self::genres::Genres;
use self::hazards::{HazardCursor, Hazards};
use self::index::{Index, Record};
use self::memo::Memo;
use super::date::{self, Date, YearPlace};
use super::fields::{Fields, Tokens, WINDOW};
use super::header::Role;
use super::job::{Edited, Job, RowWriter, TypedValues};
use super::rating::RowGrade;
use super::record::{RecordReader, Rest};
use super::split::{self, MOST_SURPLUS};
use super::values::{self, Price};
use crate::text::table::dialect::Padding;
use crate::text::table::token::Spelling;

#[cfg(test)]
thread_local! {
    /// The number of rows that this reader has taken, so that a test can tell that it was used.
    pub static ROWS_TAKEN: std::cell::Cell<u64> = const { std::cell::Cell::new(0) };
}

/// What the fast reader works out once for each file, above all the positions of the typed columns.
pub struct Plan {
    level: Level,
    rating: Option<RatingColumn>,
    price: Option<usize>,
    size: Option<usize>,
    genres: Option<usize>,
    date: usize,
    /// How many surplus tokens may be taken for genres without a search for other ways to split the
    /// row.
    most_surplus: usize,
    delimiter: u8,
    /// Whether a field that holds the input's delimiter may need quotes or a formula guard in the
    /// output.
    is_delimiter_a_hazard: bool,
    /// `None` if no row is copied as it stands.
    hazards: Option<Hazards>,
}

#[derive(Clone, Copy)]
struct RatingColumn {
    column: usize,
    /// [`Role::Stars`] or [`Role::Rating`].
    role: Role,
}

/// Whether the fast reader has dealt with a record.
#[derive(PartialEq, Eq)]
enum Attempt {
    Taken,
    Declined,
}

/// What the fast reader has read from the fields of a row.
struct Values<'a, S> {
    typed: TypedValues,
    /// `None` if the table has no genres, or the list is not one that [`Genres`] can index.
    genres: Option<Genres<'a, S>>,
}

impl Plan {
    /// Returns `None` if the fast reader cannot be used for this file.
    pub fn new(job: &Job<impl RowWriter>, level: Level) -> Option<Self> {
        let (header, genres) = (&job.header, job.header.find(Role::Genres));
        // A typed column cannot hold a word. So if Genres has a typed column or the edge of the
        // table on each side, no other text column can claim its tokens.
        let is_typed_or_absent =
            |position: usize| header.roles.get(position).is_none_or(|role| role.is_typed());
        let has_typed_neighbours = genres
            .is_some_and(|at| is_typed_or_absent(at.wrapping_sub(1)) && is_typed_or_absent(at + 1));
        let (delimiter, written) = (header.table.dialect.delimiter, job.writer.delimiter());
        Some(Self {
            level,
            rating: header
                .find(Role::Stars)
                .map(|column| RatingColumn { column, role: header.roles[column] }),
            price: header.find(Role::Price),
            size: header.find(Role::Size),
            genres,
            // A column of dates is required: a date shows that a line is neither empty nor a repeat
            // of the header.
            date: header
                .find(Role::Date)
                .filter(|_| header.table.dialect.padding == Padding::None)?,
            most_surplus: if has_typed_neighbours && delimiter == b',' { MOST_SURPLUS } else { 0 },
            delimiter,
            is_delimiter_a_hazard: Some(delimiter) == written || delimiter == b'\t',
            hazards: written.and_then(|written| Hazards::new(level, delimiter, written)),
        })
    }
}

/// A thread's working memory.
#[derive(Default)]
pub struct FastReader {
    index: Index,
    hazard_cursor: HazardCursor,
    memos: Memos,
}

#[derive(Default)]
struct Memos {
    grades: Memo<RowGrade>,
    prices: Memo<Price>,
    dates: Memo<Date>,
}

impl FastReader {
    /// Edits the records of `text`. Returns the start of a last record that may go on beyond
    /// `text`, or else the length of `text`.
    pub fn take_all(
        &mut self,
        plan: &Plan,
        job: &Job<impl RowWriter>,
        reader: &mut RecordReader,
        text: &[u8],
        result: &mut Edited,
    ) -> usize {
        let mut start = 0;
        self.hazard_cursor = HazardCursor::default();
        loop {
            let rest = &text[start..];
            start += dispatch!(plan.level, simd => self.take_usual(simd, plan, job, rest, result));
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

    /// The hot loop. Edits records until one is declined, and returns where that record starts.
    #[inline(always)]
    fn take_usual<S: Simd>(
        &mut self,
        simd: S,
        plan: &Plan,
        job: &Job<impl RowWriter>,
        all: &[u8],
        result: &mut Edited,
    ) -> usize {
        let mut text = all;
        while let Some(record) = self.index.scan(simd, text, plan.delimiter) {
            // Both arms make the same call. In the second, the flags of the record are constants,
            // so the inlined code is shorter. `cold_path` makes the compiler favour that arm.
            let attempt = match record.has_quotes {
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
            if attempt == Attempt::Declined {
                break;
            }
            text = &text[record.length..];
        }
        all.len() - text.len()
    }

    /// Edits one scanned record, if all its surplus tokens are genres and its values are valid.
    #[inline(always)]
    fn take<S: Simd>(
        &mut self,
        simd: S,
        plan: &Plan,
        job: &Job<impl RowWriter>,
        text: &[u8],
        record: Record,
        result: &mut Edited,
    ) -> Attempt {
        let (columns, delimiter) = (job.header.roles.len(), plan.delimiter);
        let surplus = record.tokens.checked_sub(columns);
        let Some(surplus) = surplus.filter(|&surplus| surplus <= plan.most_surplus) else {
            return Attempt::Declined;
        };
        if record.has_several_lines && may_hold_rows(&text[..record.length], delimiter, columns) {
            return Attempt::Declined;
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
        let Some(Values { typed, genres }) =
            self.memos.read_typed_fields(simd, plan, job, fields, surplus)
        else {
            return Attempt::Declined;
        };
        if !accepts_date(typed.date, result) {
            return Attempt::Declined;
        }
        job.edit(
            fields,
            TypedValues { is_repaired: record.is_repaired, ..typed },
            #[inline(always)]
            move |wanted| match genres {
                Some(genres) => genres.includes(wanted),
                None => job.has_genre(fields, wanted),
            },
            result,
        );
        Attempt::Taken
    }

    /// Whether each token of the record that `text` starts with can be written as it stands.
    #[inline(always)]
    fn is_plain(&mut self, plan: &Plan, text: &[u8], record: Record) -> bool {
        let needs_quotes = record.has_doubled_quotes
            || record.has_several_lines
            || record.has_inner_delimiter && plan.is_delimiter_a_hazard;
        let Some(hazards) = &plan.hazards else { return false };
        !needs_quotes && self.hazard_cursor.is_clear(hazards, text, record.length)
    }

    /// Edits a record whose fields have to be searched for, and returns its length. Returns `None`
    /// if the record is left to the general reader.
    fn repair(
        &mut self,
        plan: &Plan,
        job: &Job<impl RowWriter>,
        reader: &mut RecordReader,
        text: &[u8],
        result: &mut Edited,
    ) -> Option<usize> {
        // A record of several lines is not repaired here: with a wrong number of tokens, its quote
        // may be a stray one.
        let most = job.header.roles.len() + MOST_SURPLUS;
        // `take` has joined some tokens, so the record is scanned once more.
        let record = dispatch!(plan.level, simd => self.index.scan(simd, text, plan.delimiter))
            .filter(|record| !record.has_several_lines && record.tokens <= most)?;
        let attempt = dispatch!(plan.level, simd => {
            let joined = quick_repair::join(simd, &mut self.index, &job.header, text, record)?;
            Some(self.take(simd, plan, job, text, joined, result))
        });
        if let Some(attempt) = attempt {
            return (attempt == Attempt::Taken).then_some(record.length);
        }
        let can_copy = self.is_plain(plan, text, record) && !plan.is_delimiter_a_hazard;
        let text = &text[..record.length + WINDOW];
        let tokens = (0..record.tokens).map(|at| self.index.token(text, at, record.has_quotes));
        reader.split(&job.header, text, tokens).ok()?;
        if !accepts_date(reader.row.date, result) {
            return None;
        }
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
    /// Reads the typed fields and the genres. Returns `None` if one of them is invalid or unusual.
    #[inline(always)]
    fn read_typed_fields<'a, S: Simd>(
        &mut self,
        simd: S,
        plan: &Plan,
        job: &Job<impl RowWriter>,
        fields: Fields<'a, impl Tokens>,
        surplus: usize,
    ) -> Option<Values<'a, S>> {
        let mut typed = TypedValues::default();
        if let Some(RatingColumn { column, role }) = plan.rating {
            let grade =
                |bytes: &[u8]| Some(RowGrade::of(split::rating(role, bytes)?, job.edits.threshold));
            typed.rating = self.grades.get(fields.cell(column), grade)?;
        }
        if let Some(column) = plan.price {
            let cell = fields.cell(column);
            typed.price = self.prices.get(cell, values::price)?;
        }
        if let Some(column) = plan.size {
            let cell = fields.cell(column);
            let digits = (u8x16::from_slice(simd, &cell.window()[..16]) - b'0')
                .simd_le(u8x16::splat(simd, 9));
            let is_all_digits = digits.to_bitmask().trailing_ones() as usize >= cell.length;
            if !(is_all_digits || values::is_size(cell.bytes())) {
                return None;
            }
        }
        let mut genres = None;
        if let Some(column) = plan.genres {
            let cell = fields.cell(column);
            genres = Genres::new(simd, cell.window(), cell.length);
            if !(genres.is_some() || surplus == 0 && split::suits(Role::Genres, cell.bytes())) {
                return None;
            }
        }
        let cell = fields.cell(plan.date);
        let tail = fields.text[..(fields.token)(plan.date).end].last_chunk();
        typed.date = Some(match tail.and_then(|tail| date::classic_year(tail, cell.length)) {
            Some(year) => Date { year, place: YearPlace::Plain },
            None if cell.bytes().last()?.is_ascii_whitespace() => return None,
            None => self.dates.get(cell, date::in_three_parts)?,
        });
        Some(Values { typed, genres })
    }
}

/// The last test before a row is taken. The first date with each [`YearPlace`] is refused, because
/// the general reader has to record it in the doubts.
#[inline(always)]
fn accepts_date(date: Option<Date>, result: &Edited) -> bool {
    let is_accepted = date.is_some_and(|date| result.doubts.has_seen(date.place));
    #[cfg(test)]
    ROWS_TAKEN.set(ROWS_TAKEN.get() + u64::from(is_accepted));
    is_accepted
}

/// Whether a later line of a record has as many delimiters as a whole row. If so, a stray quote may
/// have swallowed that row.
fn may_hold_rows(record: &[u8], delimiter: u8, columns: usize) -> bool {
    record
        .lines()
        .skip(1)
        .any(|line| line.iter().filter(|&&byte| byte == delimiter).count() + 1 >= columns)
}
