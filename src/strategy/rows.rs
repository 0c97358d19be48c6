//! Applies the edits to rows, and writes them.

use std::borrow::Cow;

use bstr::ByteSlice;
use memchr::memchr_iter;

use super::date::{self, Date, YearPlace};
use super::doubts::{Doubts, Remark};
use super::edits::approve::{self, Detail, Failures};
use super::edits::{Edits, Layout, Source, Step, columns, free};
use super::header::{Header, Role};
use super::rating::{Grade, Rating};
use super::record::{Outcome, RecordReader, Rest};
use super::split::Row;
use super::tally::Tally;
use super::tokens::{Token, find_break};
use super::values::{self, Price};
use crate::text::{Buffer, excerpt};

/// The first characters that make a spreadsheet take a cell for a formula.
pub const FORMULA_MARKS: &[u8] = b"=+-@\t";

/// Fields are looked at and copied through a window of this many bytes.
pub const WINDOW: usize = 64;

/// A row, as either reader has found it.
#[derive(Clone, Copy)]
pub struct Fields<'a, T> {
    pub text: &'a [u8],
    pub token: T,
    /// Whether each field can be written as it stands. Then `text` is the record and a window more.
    is_plain: bool,
}

/// Says where the field of a column is.
pub trait Tokens: Fn(usize) -> Token + Copy {}
impl<T: Fn(usize) -> Token + Copy> Tokens for T {}

impl<'a, T: Tokens> Fields<'a, T> {
    #[inline(always)]
    pub fn new(text: &'a [u8], is_plain: bool, token: T) -> Self {
        Self { text, token, is_plain }
    }

    #[inline(always)]
    pub fn cell(self, column: usize) -> Cell<'a> {
        let Token { start, end, .. } = (self.token)(column);
        Cell { rest: &self.text[start..], length: end - start }
    }

    #[inline(always)]
    fn value(self, column: usize) -> Cow<'a, [u8]> {
        (self.token)(column).value(self.text)
    }
}

/// The first so many bytes of a text that is at least a window long.
#[derive(Clone, Copy)]
pub struct Cell<'a> {
    rest: &'a [u8],
    pub length: usize,
}

impl<'a> Cell<'a> {
    #[inline(always)]
    pub fn bytes(self) -> &'a [u8] {
        &self.rest[..self.length]
    }

    #[inline(always)]
    pub fn window(self) -> &'a [u8; WINDOW] {
        self.rest.first_chunk().expect("a window follows every cell")
    }
}

/// What the typed fields of a row say.
#[derive(Clone, Copy, Default)]
pub struct Facts {
    pub grade: Grade,
    pub was_worded: bool,
    pub price: Price,
    pub date: Option<Date>,
    pub is_repaired: bool,
}

/// A cell that an edit writes, at the start of a window.
struct Padded([u8; WINDOW], u8);

impl Padded {
    fn new(word: &str) -> Self {
        Self(std::array::from_fn(|at| *word.as_bytes().get(at).unwrap_or(&0)), word.len() as u8)
    }

    #[inline(always)]
    fn cell(&self) -> Cell<'_> {
        Cell { rest: &self.0, length: self.1.into() }
    }
}

/// The edits, applied to the columns of one file.
pub struct Job<'a> {
    pub edits: &'a Edits,
    pub header: Header,
    pub layout: Layout,
    keeps_only_free: bool,
    /// The position of Genres, if rows are to be approved.
    approves_by: Option<usize>,
    /// The bits of all the wanted genres, or none if rows are not to be approved.
    genre_bits: u64,
    /// Whether a bad row ends the run.
    pub is_strict: bool,
    grades: [Padded; 4],
    /// By the bits of a game's failures: its verdict, and the reasons.
    verdicts: [[Padded; 2]; 8],
    /// Whether some of those need quotes.
    has_odd_words: bool,
    /// For each output column, its source, and whether its cells are mostly short.
    pieces: Vec<(Source, bool)>,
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
        let grades = Grade::ALL.map(|grade| Padded::new(grade.word()));
        let verdicts = std::array::from_fn(|bits| Failures(bits as u8))
            .map(|it| [it.verdict(), it.reasons()].map(Padded::new));
        let has_odd_words = edits.detail == Detail::Column && layout.delimiter == b',';
        let is_short = |source| match source {
            Source::Field(at) => {
                matches!(header.roles[at], Role::Stars | Role::Price | Role::Size | Role::Date)
            }
            _ => true,
        };
        let pieces = layout.columns.iter().map(|it| (it.source, is_short(it.source))).collect();
        Self {
            pieces,
            edits,
            header,
            layout,
            keeps_only_free,
            approves_by,
            genre_bits,
            is_strict,
            grades,
            verdicts,
            has_odd_words,
        }
    }

    /// Looks in one row for the wanted genres that no row has had yet.
    #[inline(always)]
    fn meet_genres(&self, tally: &mut Tally, has_genre: impl Fn(&str) -> bool) {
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
                self.edit_row(&reader.row, record, false, result);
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

    pub fn facts_of(&self, row: &Row) -> Facts {
        let &Row { rating, price, date, is_repaired, .. } = row;
        let (grade, was_worded) =
            (Grade::of(rating, self.edits.threshold), matches!(rating, Rating::Graded(_)));
        Facts { grade, was_worded, price, date, is_repaired }
    }

    pub fn edit_row(&self, row: &Row, text: &[u8], is_plain: bool, result: &mut Edited) {
        let fields = Fields::new(text, is_plain, |column| row.fields[column]);
        self.edit(fields, self.facts_of(row), |wanted| self.has_genre(fields, wanted), result);
    }

    #[inline(always)]
    pub fn has_genre(&self, fields: Fields<impl Tokens>, wanted: &str) -> bool {
        self.approves_by.is_some_and(
            #[inline(always)]
            move |at| approve::includes(&fields.value(at), wanted),
        )
    }

    /// `has_genre` answers as the method of that name does.
    #[inline(always)]
    pub fn edit(
        &self,
        fields: Fields<impl Tokens>,
        facts: Facts,
        has_genre: impl Fn(&str) -> bool + Copy,
        result: &mut Edited,
    ) {
        self.meet_genres(&mut result.tally, has_genre);
        result.tally.repaired += u64::from(facts.is_repaired);
        result.tally.worded += u64::from(facts.was_worded);
        if self.keeps_only_free && !free::keeps(facts.price) {
            return result.tally.drop_row(facts.price);
        }
        let mut failures = Failures::default();
        if self.approves_by.is_some() {
            let year = facts.date.map(|date| date.year);
            failures = self.edits.criteria.judge(facts.grade, year, has_genre, self.edits.detail);
        }
        result.tally.keep_row(facts.grade, failures);
        let [verdict, reasons] = &self.verdicts[usize::from(failures.0 % 8)];
        let words = [&self.grades[facts.grade as usize], verdict, reasons];
        if fields.is_plain && !self.has_odd_words {
            self.copy_row(fields, words, &mut result.buffer);
        } else {
            self.write_row(fields, words, result);
        }
    }

    #[inline(always)]
    fn copy_row(&self, fields: Fields<impl Tokens>, words: [&Padded; 3], buffer: &mut Buffer) {
        const SHORT: usize = 16;
        buffer.make_room(fields.text.len() + 2 * WINDOW);
        let (row, delimiter, mut end) =
            (&mut buffer.bytes[buffer.length..], self.layout.delimiter, 0);
        for &(source, is_short) in &self.pieces {
            let cell = match source {
                Source::Field(column) => fields.cell(column),
                Source::Word(word) => words[word as usize].cell(),
            };
            let (window, room) = (cell.window(), &mut row[end..end + WINDOW]);
            room[..SHORT].copy_from_slice(&window[..SHORT]);
            if !is_short || cell.length > SHORT {
                room[SHORT..].copy_from_slice(&window[SHORT..]);
                if cell.length > WINDOW {
                    row[end..][..cell.length].copy_from_slice(cell.bytes());
                }
            }
            row[end + cell.length] = delimiter;
            end += cell.length + 1;
        }
        row[end - 1] = b'\n';
        buffer.length += end;
    }

    #[inline(always)]
    fn write_row(&self, fields: Fields<impl Tokens>, words: [&Padded; 3], result: &mut Edited) {
        for column in &self.layout.columns {
            match column.source {
                Source::Field(column) => self.write_cell(&fields.value(column), result),
                Source::Word(word) => self.write_cell(words[word as usize].cell().bytes(), result),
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
