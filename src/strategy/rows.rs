//! Applies the edits to rows that the general reader has read, and writes them.

use std::ops::AddAssign;

use bstr::ByteSlice;
use memchr::memchr_iter;

use super::date::{self, Date, YearPlace};
use super::doubts::{Doubts, Remark};
use super::edits::approve::{self, Failures};
use super::edits::{Edits, Layout, Source, Step, columns, free};
use super::header::{Header, Role};
use super::rating::{Grade, Rating};
use super::record::{Outcome, RecordReader, Rest};
use super::split::Row;
use super::tokens::find_break;
use super::values::{self, Price};
use crate::text::{Buffer, excerpt};

/// The first characters that make a spreadsheet take a cell for a formula.
pub const FORMULA_MARKS: &[u8] = b"=+-@\t";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub kept: u64,
    pub dropped: u64,
    pub rejected: u64,
    pub repaired: u64,
    /// Of the rows that were dropped, those without a price.
    pub unpriced: u64,
    /// The rows that were kept, by their [`Grade`], and by the bits of their [`Failures`].
    pub grades: [u64; 4],
    pub verdicts: [u64; 8],
    /// The rows that were kept and got another delimiter, and other columns.
    pub delimited: u64,
    pub rearranged: u64,
    /// Cells that were written with `=` in front.
    pub formulas: u64,
    /// Rows whose rating was a word already.
    pub worded: u64,
    /// A bit for each of the wanted genres that some row has.
    pub genres_met: u64,
}

impl Tally {
    pub fn read(self) -> u64 {
        self.kept + self.dropped + self.rejected
    }

    /// How many games have failed a condition, with or without others.
    pub fn failed(self, condition: usize) -> u64 {
        (0..)
            .zip(self.verdicts)
            .filter(|&(bits, _)| Failures(bits).has(condition))
            .map(|it| it.1)
            .sum()
    }

    #[inline(always)]
    pub(super) fn drop_row(&mut self, price: Price) {
        self.dropped += 1;
        self.unpriced += u64::from(price == Price::Missing);
    }

    #[inline(always)]
    pub(super) fn keep_row(&mut self, grade: Grade, failures: Failures) {
        self.kept += 1;
        self.grades[grade as usize] += 1;
        self.verdicts[usize::from(failures.0 % 8)] += 1;
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.kept += other.kept;
        self.dropped += other.dropped;
        self.rejected += other.rejected;
        self.repaired += other.repaired;
        self.unpriced += other.unpriced;
        self.grades = std::array::from_fn(|at| self.grades[at] + other.grades[at]);
        self.verdicts = std::array::from_fn(|at| self.verdicts[at] + other.verdicts[at]);
        self.delimited += other.delimited;
        self.rearranged += other.rearranged;
        self.formulas += other.formulas;
        self.worded += other.worded;
        self.genres_met |= other.genres_met;
    }
}

/// The edits, applied to the columns of one file.
pub struct Job<'a> {
    pub edits: &'a Edits,
    pub header: Header,
    pub layout: Layout,
    pub keeps_only_free: bool,
    /// The position of Genres, if rows are to be approved.
    pub approves_by: Option<usize>,
    /// The bits of all the wanted genres, or none if rows are not to be approved.
    genre_bits: u64,
    /// Whether a bad row ends the run.
    pub is_strict: bool,
}

/// What a run of lines gives.
#[derive(Default)]
pub struct Edited {
    pub buffer: Buffer,
    pub tally: Tally,
    /// The bad rows, verbatim.
    pub rejects: Vec<u8>,
    pub first_bad: Option<Remark>,
    pub doubts: Doubts,
}

impl Edited {
    pub fn clear(&mut self) {
        (self.buffer.length, self.tally, self.first_bad) = (0, Tally::default(), None);
        self.rejects.clear();
        self.doubts = Doubts::default();
    }
}

impl<'a> Job<'a> {
    pub fn new(edits: &'a Edits, header: Header, layout: Layout, is_strict: bool) -> Self {
        let keeps_only_free = edits.steps.contains(&Step::Free);
        let approves_by =
            header.find(Role::Genres).filter(|_| edits.steps.contains(&Step::Approve));
        let genre_bits = approves_by.map_or(0, |_| edits.criteria.genre_bits());
        Self { edits, header, layout, keeps_only_free, approves_by, genre_bits, is_strict }
    }

    /// Looks in one row for the wanted genres that no row has had yet.
    #[inline(always)]
    pub fn meet_genres(&self, tally: &mut Tally, has_genre: impl Fn(&str) -> bool) {
        if tally.genres_met != self.genre_bits {
            for (bit, wanted) in self.edits.criteria.genres_of(self.genre_bits & !tally.genres_met)
            {
                tally.genres_met |= u64::from(has_genre(wanted)) << bit;
            }
        }
    }

    /// Adds what the edits do to all rows alike.
    pub fn complete(&self, tally: Tally) -> Tally {
        let count = |step, has_work: bool| {
            tally.kept * u64::from(has_work && self.edits.steps.contains(&step))
        };
        Tally {
            delimited: count(Step::Delimit, self.header.dialect.delimiter != self.layout.delimiter),
            rearranged: count(Step::Columns, columns::has_work(&self.header)),
            ..tally
        }
    }

    pub fn write_header(&self, result: &mut Edited) {
        for column in &self.layout.columns {
            self.write_cell(&column.title, result);
        }
        result.buffer.end_row();
    }

    /// Takes the record at `start` in `text`, and returns where the next begins. None if the
    /// record may go on beyond `text`.
    pub fn take_record(
        &self,
        reader: &mut RecordReader,
        text: &[u8],
        start: usize,
        rest: Rest,
        result: &mut Edited,
    ) -> Option<usize> {
        let (length, outcome) = reader.read(&self.header, &text[start..], rest)?;
        let record = &text[start..start + length];
        let lines_before = || memchr_iter(b'\n', &text[..start]).count() as u64;
        match outcome {
            Outcome::Skipped => {}
            Outcome::Good | Outcome::Doubtful => {
                if matches!(outcome, Outcome::Doubtful) {
                    let remark = "a quote opens here, and the lines up to its end are read as one field, although they look like rows";
                    result
                        .doubts
                        .swallowed_rows
                        .get_or_insert_with(|| (lines_before(), remark.into()));
                }
                if let Some(date) = reader.row.date.filter(|it| !result.doubts.has_met(it.place)) {
                    result.doubts.meet(date.place);
                    let remark = self.doubt_of(date, &reader.row, record);
                    result.doubts.short_date =
                        remark.map(|it| (lines_before(), it)).or(result.doubts.short_date.take());
                }
                self.edit(&reader.row, record, result);
            }
            Outcome::Bad(misfit) => {
                result.tally.rejected += 1;
                result.rejects.extend_from_slice(record);
                result
                    .first_bad
                    .get_or_insert_with(|| (lines_before(), misfit.describe(&self.header, record)));
                if self.is_strict {
                    return Some(text.len());
                }
            }
        }
        Some(start + length)
    }

    /// What to say of a date whose year matters, and is not certain.
    fn doubt_of(&self, date: Date, row: &Row, record: &[u8]) -> Option<String> {
        self.approves_by.filter(|_| date.place == YearPlace::Either)?;
        let text = row.fields[self.header.find(Role::Date)?].raw(record).trim_ascii();
        let first = text.iter().position(u8::is_ascii_digit)?;
        let (year, other) = (date.year, date::full_year(text.get(first..first + 2)?)?);
        Some(format!(
            "{} is taken to be in {year}, but could be in {other}; write years with four digits",
            excerpt(text)
        ))
    }

    fn edit(&self, row: &Row, record: &[u8], result: &mut Edited) {
        let has_genre = |wanted: &str| {
            self.approves_by
                .is_some_and(|at| approve::includes(&row.fields[at].value(record), wanted))
        };
        self.meet_genres(&mut result.tally, has_genre);
        result.tally.repaired += u64::from(row.is_repaired);
        result.tally.worded += u64::from(matches!(row.rating, Rating::Graded(_)));
        if self.keeps_only_free && !free::keeps(row.price) {
            return result.tally.drop_row(row.price);
        }
        let grade = Grade::of(row.rating, self.edits.threshold);
        let year = row.date.map(|date| date.year);
        let judge = |_| self.edits.criteria.judge(grade, year, has_genre, self.edits.detail);
        let failures = self.approves_by.map(judge).unwrap_or_default();
        result.tally.keep_row(grade, failures);
        for column in &self.layout.columns {
            match column.source {
                Source::Field(position) => {
                    self.write_cell(&row.fields[position].value(record), result)
                }
                Source::Grade => self.write_cell(grade.word().as_bytes(), result),
                Source::Approval => self.write_cell(failures.verdict().as_bytes(), result),
                Source::Reasons => self.write_cell(failures.reasons().as_bytes(), result),
            }
        }
        result.buffer.end_row();
    }

    /// Writes a cell and the delimiter after it.
    fn write_cell(&self, cell: &[u8], result: &mut Edited) {
        let delimiter = self.layout.delimiter;
        let is_guarded = self.edits.guards_formulas && is_formula(cell);
        result.tally.formulas += u64::from(!is_guarded && after_line_ends(cell).starts_with(b"="));
        let buffer = &mut result.buffer;
        let needs_quotes =
            cell.trim_ascii_start().starts_with(b"\"") || find_break(cell, delimiter).is_some();
        if needs_quotes {
            buffer.push(b"\"");
        }
        if is_guarded {
            buffer.push(b"'");
        }
        if needs_quotes {
            buffer.push(&cell.replace("\"", "\"\""));
            buffer.push(b"\"");
        } else {
            buffer.push(cell);
        }
        buffer.push(&[delimiter]);
    }
}

/// A signed number is a number to a spreadsheet too.
fn is_formula(cell: &[u8]) -> bool {
    match after_line_ends(cell) {
        [b'+' | b'-', rest @ ..] if rest.first().is_some_and(u8::is_ascii_digit) => {
            !values::is_size(rest)
        }
        [first, ..] => FORMULA_MARKS.contains(first),
        [] => false,
    }
}

/// A spreadsheet skips the line ends at the start of a cell, and runs what is behind them.
fn after_line_ends(cell: &[u8]) -> &[u8] {
    if cell.starts_with(b"\n") { cell.trim_ascii_start() } else { cell }
}
