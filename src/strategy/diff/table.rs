//! Reads a table of games one row at a time, with the same quotes and repairs as the edits.

use std::hash::BuildHasher;

use bstr::{BString, ByteSlice};
use foldhash::fast::FixedState;

use crate::strategy::date::{self, Year};
use crate::strategy::header::{Header, Role};
use crate::strategy::rating::Rating;
use crate::strategy::record::{Outcome, RecordReader, Rest};
use crate::strategy::values::{self, Price};
use crate::text::diff::{REMARK, align, may_be_row};
use crate::text::table::dialect::Padding;
use crate::text::table::token::{Spelling, Token};
use crate::text::table::{self, formula::Guard};
use crate::text::{Fault, InFile, Input, as_text};

pub struct Game {
    pub line: u64,
    /// One for each column of its own table.
    pub fields: Vec<BString>,
    key: u64,
}

impl align::Row for Game {
    fn key(&self) -> u64 {
        self.key
    }

    fn bytes(&self) -> usize {
        self.fields.iter().map(|field| 32 + field.len()).sum()
    }
}

/// What decides whether a game is approved. Each is None if the table has no such column.
pub struct Facts<'a> {
    pub rating: Option<Rating>,
    pub genres: Option<&'a [u8]>,
    /// The inner option is None if the game has no date.
    pub year: Option<Option<Year>>,
}

pub struct Table {
    pub input: Input,
    pub header: Header,
    pub reader: RecordReader,
    /// None for Markdown and JSON, in which no edit chooses it.
    pub delimiter: Option<u8>,
    /// The columns that identify a game.
    pub key_columns: Vec<usize>,
}

impl Table {
    pub fn open(input: Input) -> Result<Self, Fault> {
        let name = input.name().to_owned();
        let open = || {
            let ((mut input, is_json), mut reader) =
                (table::in_readable_format(input)?, RecordReader::default());
            // No value is checked: a wrong one is a difference.
            let header = reader.read_header(&mut input, b';', Vec::new())?;
            let dialect = header.table.dialect;
            let delimiter =
                (!is_json && dialect.padding != Padding::Markdown).then_some(dialect.delimiter);
            Ok(Self { input, header, reader, delimiter, key_columns: Vec::new() })
        };
        open().in_file(&name)
    }

    /// The field of a game in the column that has `role`.
    pub fn field<'a>(&self, game: &'a Game, role: Role) -> Option<&'a [u8]> {
        self.header.find(role).map(|column| game.fields[column].as_slice())
    }

    pub fn facts<'a>(&self, game: &'a Game) -> Facts<'a> {
        let [rating, genres, date] =
            [Role::Rating, Role::Genres, Role::Date].map(|role| self.field(game, role));
        Facts {
            rating: rating.and_then(values::rating),
            genres,
            year: date.map(|date| date::read(date).map(|date| date.year)),
        }
    }

    /// Whether the first rows are all free. Nothing is taken from the input.
    pub fn starts_with_only_free(&mut self) -> bool {
        let Self { input, header, reader, .. } = self;
        input.look_ahead(|ahead| {
            (0..table::SAMPLE_SIZE).all(|_| match ahead.next_line() {
                Ok(Some(line)) if reader.is_good_row(header, line.text) => {
                    reader.row.price == Price::Zero
                }
                _ => true,
            })
        })
    }

    pub fn next(&mut self) -> Result<Option<Game>, Fault> {
        self.read().in_file(self.input.name())
    }

    fn read(&mut self) -> Result<Option<Game>, Fault> {
        loop {
            let line = self.input.lines_read() + 1;
            let Some((record, outcome)) = self.read_record()? else { return Ok(None) };
            match outcome {
                Outcome::Skipped => {}
                Outcome::Bad(_) if self.is_remark(&record) => {
                    self.input.note(Fault::at(line, REMARK));
                }
                Outcome::Bad(error) => {
                    return Err(Fault::at(line, error.describe(&self.header, &record)));
                }
                Outcome::Good | Outcome::Doubtful => {
                    let fields = Vec::from_iter(
                        self.reader.row.fields.iter().map(|&token| text_of(token, &record)),
                    );
                    return Ok(Some(Game { line, key: self.key_of(&fields), fields }));
                }
            }
        }
    }

    fn is_remark(&self, record: &[u8]) -> bool {
        !record.contains(&self.header.table.dialect.delimiter)
            && !may_be_row(record, self.header.roles.len())
    }

    /// Looks at ever more lines, until it is certain where the next record ends, and takes that record.
    fn read_record(&mut self) -> Result<Option<(Vec<u8>, Outcome)>, Fault> {
        let Self { input, header, reader, .. } = self;
        let mut text = Vec::new();
        let found = input.look_ahead(|ahead| {
            loop {
                let (wanted, mut rest) = (2 * text.len() + 1, Rest::MayFollow);
                while text.len() < wanted && rest == Rest::MayFollow {
                    match ahead.next_line()? {
                        Some(line) => text.extend(line.text.iter().chain(b"\n")),
                        None => rest = Rest::Nothing,
                    }
                }
                let found = if text.is_empty() { None } else { reader.read(header, &text, rest) };
                if found.is_some() || rest == Rest::Nothing {
                    return Ok::<_, Fault>(found);
                }
            }
        })?;
        let Some((length, outcome)) = found else { return Ok(None) };
        text.truncate(length);
        text.find_iter("\n").try_for_each(|_| input.next_line().map(drop))?;
        Ok(Some((text, outcome)))
    }

    fn key_of(&self, fields: &[BString]) -> u64 {
        let part = |&column: &usize| match self.header.roles[column] {
            // A price counts only as free or not, since programs write it in many ways.
            Role::Price => (&[][..], values::price(&fields[column]).map(|price| price as u8)),
            _ => (fields[column].as_slice(), None),
        };
        FixedState::default().hash_one(Vec::from_iter(self.key_columns.iter().map(part)))
    }
}

/// The text of a field as UTF-8, without quotes, escapes and guards.
fn text_of(token: Token, record: &[u8]) -> BString {
    let text = match token.spelling {
        // The edits would mend a list whose commas have become delimiters, but here that is a mistake.
        Spelling::Spread { delimiter, .. } if delimiter != b',' => token.raw(record).into(),
        _ => token.value(record),
    };
    as_text(&Guard::Strict.remove(&text)).as_bytes().into()
}
