//! The general reader, which reads any record: with quotes, over several lines, or in need of
//! repair.
//!
//! A quote at the start of a field is either RFC 4180 quoting or just the first character of a
//! name, and real files have both. So a record may be read in up to three ways:
//!
//! ```text
//! "Fun, Inc.",4,...     1. One line, with quoting.
//! "Hi", Inc.,4,...      2. One line, with quotes as ordinary characters, if the first way fails.
//! "Two                  3. Several lines, if the first line leaves a quote open, a later line
//! lines",4,...             closes it properly, and the record then fits the header.
//! ```
//!
//! The third way has a trap. In a table without quoting, one name may start with a quote and a
//! later name may end with one. The lines between them are then good rows, and the record has more
//! fields than the header. Such lines are read one by one.

use bstr::ByteSlice;
use memchr::memchr;

use super::header::{Header, Role};
use super::split::{Checks, MOST_SURPLUS, Row, RowError, Splitter};
use crate::text::fields::is_filler;
use crate::text::table::dialect::{Cut, Quotes};
use crate::text::table::header::LONGEST_RECORD;
use crate::text::table::token::Token;
use crate::text::{Fault, Input, without_bom_and_eof};

/// Whether more text may follow what the reader is given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rest {
    MayFollow,
    Nothing,
}

pub enum Outcome {
    /// The row is in [`RecordReader::row`].
    Good,
    /// The row is good, but the lines of one of its quoted fields would be good rows too.
    Doubtful,
    Bad(RowError),
    /// An empty row, or the header again.
    Skipped,
}

/// The result of one way to read a record.
struct Reading {
    /// If this is `Ok`, the row is in [`RecordReader::row`].
    fit: Result<(), RowError>,
    /// Whether a quote is opened and not closed.
    has_open_quote: bool,
}

/// A thread's working memory for the general reader.
#[derive(Default)]
pub struct RecordReader {
    pub row: Row,
    tokens: Vec<Token>,
    splitter: Splitter,
}

impl RecordReader {
    /// Reads the record at the start of `text`, which consists of whole lines. Returns the record's
    /// length, including the line end, or `None` if the length depends on what follows `text`.
    pub fn read(&mut self, header: &Header, text: &[u8], rest: Rest) -> Option<(usize, Outcome)> {
        let line = &text[..memchr(b'\n', text).unwrap_or(text.len())];
        let bare = without_bom_and_eof(line);
        if is_filler(bare, header.table.dialect.delimiter) || header.table.is_repeated_by(bare) {
            return Some((line.len() + 1, Outcome::Skipped));
        }
        let outcome = |fit: Result<(), RowError>| fit.map_or_else(Outcome::Bad, |()| Outcome::Good);
        let Reading { fit: alone, has_open_quote } = self.read_line(header, line, Checks::Used);
        if !has_open_quote {
            return Some((line.len() + 1, outcome(alone)));
        }

        let (window, most) =
            (&text[..text.len().min(LONGEST_RECORD)], header.roles.len() + MOST_SURPLUS);
        let cut = header.table.dialect.cut(window, Quotes::Honoured, most, &mut self.tokens);
        if cut.is_open && rest == Rest::MayFollow && window.len() < LONGEST_RECORD {
            return None;
        }
        if cut.end > line.len() && window.get(cut.end) == Some(&b'\n') {
            let record = &text[..cut.end];
            let surplus = self.tokens.get(header.roles.len()..);
            let has_all_fields =
                surplus.is_some_and(|surplus| surplus.iter().all(|token| token.start == token.end));
            // The last line holds the fields after the quoted one, and may well look like a row.
            let mut later_lines = record[line.len() + 1..].lines();
            if alone.is_err() {
                later_lines.next_back();
            }
            let holds_rows = later_lines.any(|line| self.is_good_row(header, line));
            match (
                self.read_as(header, record, Quotes::Honoured, Checks::Used).fit,
                has_all_fields,
                holds_rows,
            ) {
                (Ok(()), true, true) => return Some((record.len() + 1, Outcome::Doubtful)),
                (fit @ Ok(()), _, false) | (fit, true, false) => {
                    return Some((record.len() + 1, outcome(fit)));
                }
                _ => {}
            }
        }
        let alone = self.read_line(header, line, Checks::Used).fit.map_err(|error| match error {
            RowError::Count(_) => RowError::Unclosed,
            other => other,
        });
        Some((line.len() + 1, outcome(alone)))
    }

    /// Reads the header as [`Header::read`] does. If the rows start with a number that has no title,
    /// the header gets a column for it.
    pub fn read_header(
        &mut self,
        input: &mut Input,
        delimiter: u8,
        used: Vec<Role>,
    ) -> Result<Header, Fault> {
        let mut header = Header::read(input, delimiter, used)?;
        if input.peek_line()?.is_some_and(|line| self.has_row_number(&header, line.text)) {
            header.add_row_numbers();
        }
        let mut above = header.table.above.iter();
        if let Some((line, _)) = above.find(|(_, text)| self.is_good_row(&header, text)) {
            return Err(Fault::at(*line, "this row comes before the header"));
        }
        Ok(header)
    }

    /// Builds the row from tokens that the fast reader has found.
    pub fn split(
        &mut self,
        header: &Header,
        text: &[u8],
        tokens: impl Iterator<Item = Token>,
    ) -> Result<(), RowError> {
        self.tokens.clear();
        self.tokens.extend(tokens);
        self.splitter.split(header, text, &self.tokens, Checks::All, &mut self.row)
    }

    pub fn is_good_row(&mut self, header: &Header, line: &[u8]) -> bool {
        line.iter().any(u8::is_ascii_digit) && self.read_line(header, line, Checks::All).fit.is_ok()
    }

    /// Whether a line is a good row with a number in front, for which the header has no title.
    fn has_row_number(&mut self, header: &Header, line: &[u8]) -> bool {
        let most = header.roles.len() + 2;
        header.table.dialect.cut(line, Quotes::Honoured, most, &mut self.tokens);
        header.table.has_row_number(line)
            && self
                .splitter
                .split(header, line, &self.tokens[1..], Checks::All, &mut self.row)
                .is_ok()
    }

    /// Reads one line as a record: with quoting or, if that fails, with quotes as ordinary
    /// characters.
    fn read_line(&mut self, header: &Header, line: &[u8], checks: Checks) -> Reading {
        let Reading { mut fit, has_open_quote } =
            self.read_as(header, line, Quotes::Honoured, checks);
        let mut has_stray_quote = has_open_quote;
        if fit.is_err_and(|error| !matches!(error, RowError::EscapedQuote))
            && self.tokens.iter().any(|token| token.is_quoted())
        {
            // Only a quoted piece of a longer name, as in `"Hi", Inc.`, is read a second way.
            let is_clean =
                |field: &Token| !matches!(field.raw(line).trim_ascii(), [b'"', .., b'"']);
            if self.read_as(header, line, Quotes::Ordinary, Checks::All).fit.is_ok()
                && self.row.fields.iter().all(is_clean)
            {
                (fit, has_stray_quote) = (Ok(()), true);
            }
        }
        self.row.is_repaired |= has_stray_quote;
        Reading { fit, has_open_quote }
    }

    fn read_as(
        &mut self,
        header: &Header,
        record: &[u8],
        quotes: Quotes,
        checks: Checks,
    ) -> Reading {
        if record.len() > LONGEST_RECORD {
            self.tokens.clear();
            return Reading { fit: Err(RowError::TooLong), has_open_quote: false };
        }
        let Cut { is_open, has_escaped_quote, .. } =
            header.table.dialect.cut(record, quotes, usize::MAX, &mut self.tokens);
        if has_escaped_quote {
            return Reading { fit: Err(RowError::EscapedQuote), has_open_quote: false };
        }
        let fit = self.splitter.split(header, record, &self.tokens, checks, &mut self.row);
        Reading { fit, has_open_quote: is_open }
    }
}
