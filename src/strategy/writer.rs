//! Writes the rows that have been kept, with the words that the edits put in them.

use std::borrow::Cow;
use std::hint::cold_path;

use bstr::ByteSlice;

use super::edits::approve::{Detail, Failures};
use super::edits::{Edits, Layout, Source};
use super::fields::{Cell, Fields, Tokens, WINDOW};
use super::header::Header;
use super::rating::Grade;
use crate::text::Buffer;
use crate::text::table::dialect::{Dialect, Quotes};
use crate::text::table::{Encoder, Guard, formula};

/// A copy of fixed size takes no call. Which size will do is nearly the same in every row.
const SHORT: usize = 16;
const LONG: usize = 48;

/// How cells are written.
#[derive(Clone)]
pub struct Notation {
    pub guard: Guard,
    /// That of a table format. None is our own CSV, with the delimiter of the edits.
    pub encoder: Option<Encoder>,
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

pub struct RowWriter {
    delimiter: u8,
    notation: Notation,
    grades: [Padded; 4],
    /// By the bits of a game's failures: its verdict, and the reasons.
    verdicts: [[Padded; 2]; 8],
    /// Whether a row of plain fields can just be copied, together with those words.
    can_copy: bool,
    /// For each output column, its source, and below which length a cell is copied as a short one.
    /// That is 0 where cells are often long, so that the choice stays predictable.
    pieces: Vec<(Source, usize)>,
}

impl RowWriter {
    pub fn new(edits: &Edits, header: &Header, layout: &Layout, notation: Notation) -> Self {
        let short = |source| match source {
            Source::Field(at) if !header.roles[at].is_typed() => 0,
            _ => SHORT,
        };
        let words_need_quotes = edits.detail == Detail::Column && layout.delimiter == b',';
        Self {
            delimiter: layout.delimiter,
            grades: Grade::ALL.map(|grade| Padded::new(grade.word())),
            verdicts: std::array::from_fn(|bits| Failures(bits as u8))
                .map(|it| [it.verdict(), it.reasons()].map(Padded::new)),
            can_copy: notation.encoder.is_none() && !words_need_quotes,
            notation,
            pieces: layout.columns.iter().map(|it| (it.source, short(it.source))).collect(),
        }
    }

    pub fn write_titles(&self, layout: &Layout, buffer: &mut Buffer) {
        self.write_cells(layout.columns.iter().map(|column| column.title[..].into()), buffer);
    }

    /// Copies a record of the input, with no change but the marks on formulas.
    pub fn write_reject(&self, dialect: Dialect, mut record: &[u8], rejects: &mut Vec<u8>) {
        let mut tokens = Vec::new();
        while !record.is_empty() {
            let end = dialect.cut(record, Quotes::Honoured, usize::MAX, &mut tokens).end;
            let (mut copied, end) = (0, record.len().min(end + 1));
            for token in &tokens {
                rejects.extend_from_slice(&record[copied..token.start]);
                rejects.extend_from_slice(&self.notation.guard.apply(token.raw(record)));
                copied = token.end;
            }
            rejects.extend_from_slice(&record[copied..end]);
            record = &record[end..];
        }
    }

    #[inline(always)]
    pub fn write(
        &self,
        fields: Fields<impl Tokens>,
        grade: Grade,
        failures: Failures,
        buffer: &mut Buffer,
    ) {
        let [verdict, reasons] = &self.verdicts[usize::from(failures.0 % 8)];
        let words = &[&self.grades[grade as usize], verdict, reasons];
        if fields.is_plain && self.can_copy {
            return self.copy_row(fields, words, buffer);
        }
        cold_path();
        // A borrow would keep `fields` out of the registers on the quick path too.
        let cell = move |&(source, _): &(Source, usize)| match source {
            Source::Field(column) => fields.value(column),
            Source::Word(word) => words[word as usize].cell().bytes().into(),
        };
        self.write_cells(self.pieces.iter().map(cell), buffer);
    }

    #[inline(always)]
    fn copy_row(&self, fields: Fields<impl Tokens>, words: &[&Padded; 3], buffer: &mut Buffer) {
        buffer.make_room(fields.text.len() + 2 * WINDOW);
        let (mut room, delimiter) = (&mut buffer.bytes[buffer.length..], self.delimiter);
        for &(source, short) in &self.pieces {
            let cell = match source {
                Source::Field(column) => fields.cell(column),
                Source::Word(word) => words[word as usize].cell(),
            };
            room = if cell.length < short {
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

    #[inline(never)]
    fn write_cells<'a>(&self, cells: impl Iterator<Item = Cow<'a, [u8]>>, buffer: &mut Buffer) {
        let Notation { guard, encoder } = &self.notation;
        for (column, cell) in cells.enumerate() {
            match encoder {
                None => self.write_cell(&guard.apply(&cell), buffer),
                Some(encoder) if *guard == Guard::Off => encoder.cell(buffer, column, &cell),
                // An earlier stage of a pipeline may have left marks, which JSON must not get.
                Some(encoder) => encoder.cell(buffer, column, &formula::unmarked(&cell)),
            }
        }
        if encoder.is_none() {
            buffer.end_row();
        }
    }

    /// Writes a cell of our own CSV, and the delimiter after it.
    fn write_cell(&self, cell: &[u8], buffer: &mut Buffer) {
        if cell.trim_ascii_start().starts_with(b"\"")
            || cell.iter().any(|&byte| byte == self.delimiter || byte == b'\n')
        {
            buffer.push(b"\"");
            buffer.push(&cell.replace("\"", "\"\""));
            buffer.push(b"\"");
        } else {
            buffer.push(cell);
        }
        buffer.push(&[self.delimiter]);
    }
}

/// Writes a cell and a delimiter by copying `count` bytes, and returns the room that is left.
#[inline(always)]
fn put<'a>(cell: Cell, count: usize, delimiter: u8, room: &'a mut [u8]) -> &'a mut [u8] {
    room[..count].copy_from_slice(&cell.rest[..count]);
    room[cell.length] = delimiter;
    &mut room[cell.length + 1..]
}
