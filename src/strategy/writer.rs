//! Writes the rows that have been kept, with the words that the edits put in them.

use std::hint::cold_path;

use bstr::ByteSlice;

use super::edits::approve::{Detail, Failures};
use super::edits::{Edits, Layout, Source};
use super::fields::{Cell, Fields, Tokens, WINDOW};
use super::header::Header;
use super::rating::Grade;
use super::tally::Tally;
use super::tokens::find_break;
use super::values;
use crate::text::Buffer;

/// The first characters that make a spreadsheet take a cell for a formula.
pub const FORMULA_MARKS: &[u8] = b"=+-@\t";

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

pub struct RowWriter {
    delimiter: u8,
    guards_formulas: bool,
    grades: [Padded; 4],
    /// By the bits of a game's failures: its verdict, and the reasons.
    verdicts: [[Padded; 2]; 8],
    /// Whether some of those need quotes.
    has_odd_words: bool,
    /// For each output column, its source, and whether its cells are often long.
    pieces: Vec<(Source, bool)>,
}

impl RowWriter {
    pub fn new(edits: &Edits, header: &Header, layout: &Layout) -> Self {
        let is_long = |source| matches!(source, Source::Field(at) if !header.roles[at].is_typed());
        Self {
            delimiter: layout.delimiter,
            guards_formulas: edits.guards_formulas,
            grades: Grade::ALL.map(|grade| Padded::new(grade.word())),
            verdicts: std::array::from_fn(|bits| Failures(bits as u8))
                .map(|it| [it.verdict(), it.reasons()].map(Padded::new)),
            has_odd_words: edits.detail == Detail::Column && layout.delimiter == b',',
            pieces: layout.columns.iter().map(|it| (it.source, is_long(it.source))).collect(),
        }
    }

    pub fn write_titles(&self, layout: &Layout, buffer: &mut Buffer, tally: &mut Tally) {
        layout.columns.iter().for_each(|column| self.write_cell(&column.title, buffer, tally));
        buffer.end_row();
    }

    #[inline(always)]
    pub fn write(
        &self,
        fields: Fields<impl Tokens>,
        grade: Grade,
        failures: Failures,
        buffer: &mut Buffer,
        tally: &mut Tally,
    ) {
        let [verdict, reasons] = &self.verdicts[usize::from(failures.0 % 8)];
        let words = [&self.grades[grade as usize], verdict, reasons];
        if fields.is_plain && !self.has_odd_words {
            return self.copy_row(fields, words, buffer);
        }
        cold_path();
        for &(source, _) in &self.pieces {
            match source {
                Source::Field(column) => self.write_cell(&fields.value(column), buffer, tally),
                Source::Word(word) => {
                    self.write_cell(words[word as usize].cell().bytes(), buffer, tally)
                }
            }
        }
        buffer.end_row();
    }

    #[inline(always)]
    fn copy_row(&self, fields: Fields<impl Tokens>, words: [&Padded; 3], buffer: &mut Buffer) {
        // A copy of fixed size takes no call. Which size will do is nearly the same in every row.
        const SHORT: usize = 16;
        const LONG: usize = 48;
        buffer.make_room(fields.text.len() + 2 * WINDOW);
        let (mut room, delimiter) = (&mut buffer.bytes[buffer.length..], self.delimiter);
        for &(source, is_long) in &self.pieces {
            let cell = match source {
                Source::Field(column) => fields.cell(column),
                Source::Word(word) => words[word as usize].cell(),
            };
            room = if !is_long && cell.length < SHORT {
                put(cell, SHORT, delimiter, room)
            } else if cell.length < LONG {
                put(cell, LONG, delimiter, room)
            } else {
                put(cell, cell.length, delimiter, room)
            };
        }
        let left = room.len();
        buffer.length = buffer.bytes.len() - left;
        buffer.end_row();
    }

    /// Writes a cell and the delimiter after it.
    fn write_cell(&self, cell: &[u8], buffer: &mut Buffer, tally: &mut Tally) {
        let delimiter = self.delimiter;
        let is_guarded = self.guards_formulas && is_formula(cell);
        tally.formulas += u64::from(!is_guarded && after_line_ends(cell).starts_with(b"="));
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

/// Writes a cell and a delimiter by copying `count` bytes, and returns the room that is left.
#[inline(always)]
fn put<'a>(cell: Cell, count: usize, delimiter: u8, room: &'a mut [u8]) -> &'a mut [u8] {
    room[..count].copy_from_slice(&cell.rest[..count]);
    room[cell.length] = delimiter;
    &mut room[cell.length + 1..]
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
