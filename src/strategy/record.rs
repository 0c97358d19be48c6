//! Reads any record: with quotes, over several lines, or in need of repair.
//!
//! A quote at the start of a field is either RFC 4180 quoting or just the first character of a
//! name, and real files have both. It is quoting if it is closed in the proper way, on this line or
//! a later one, and the record then fits the header. The exception is a table without quoting, in
//! which one name starts with a quote and a later one ends with it: the record between them holds
//! whole rows, and has more delimiters than the header.

use bstr::ByteSlice;
use memchr::memchr;

use super::header::Header;
use super::split::{Checks, MOST_SURPLUS, Misfit, Row, Splitter};
use crate::text::fields::is_filler;
use crate::text::table::dialect::{Cut, Quotes};
use crate::text::table::header::LONGEST_RECORD;
use crate::text::table::token::Token;
use crate::text::without_marks;

/// Whether more text may follow what the reader is given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rest {
    MayFollow,
    Nothing,
}

pub enum Outcome {
    /// The row is in [`RecordReader::row`].
    Good,
    /// The same, but the lines of a quoted field would be good rows too.
    Doubtful,
    Bad(Misfit),
    /// An empty row, or the header again.
    Skipped,
}

#[derive(Default)]
pub struct RecordReader {
    pub row: Row,
    tokens: Vec<Token>,
    splitter: Splitter,
}

impl RecordReader {
    /// Reads the record that `text`, whole lines, starts with, and returns its length with the
    /// line end. None if that depends on what follows `text`.
    pub fn read(&mut self, header: &Header, text: &[u8], rest: Rest) -> Option<(usize, Outcome)> {
        let line = &text[..memchr(b'\n', text).unwrap_or(text.len())];
        let bare = without_marks(line);
        if is_filler(bare, header.table.dialect.delimiter) || header.table.is_repeated_by(bare) {
            return Some((line.len() + 1, Outcome::Skipped));
        }
        let outcome = |fit: Result<(), Misfit>| fit.map_or_else(Outcome::Bad, |()| Outcome::Good);
        let (alone, has_open_quote) = self.read_line(header, line, Checks::Used);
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
                surplus.is_some_and(|it| it.iter().all(|token| token.start == token.end));
            // The last line holds the fields after the quoted one, and may well look like a row.
            let mut later_lines = record[line.len() + 1..].lines();
            if alone.is_err() {
                later_lines.next_back();
            }
            let holds_rows = later_lines.any(|line| self.is_good_row(header, line));
            match (
                self.read_as(header, record, Quotes::Honoured, Checks::Used).0,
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
        let alone = self.read_line(header, line, Checks::Used).0.map_err(|misfit| match misfit {
            Misfit::Count(_) => Misfit::Unclosed,
            other => other,
        });
        Some((line.len() + 1, outcome(alone)))
    }

    /// Makes the row of tokens that are known already.
    pub fn split(
        &mut self,
        header: &Header,
        text: &[u8],
        tokens: impl Iterator<Item = Token>,
    ) -> Result<(), Misfit> {
        self.tokens.clear();
        self.tokens.extend(tokens);
        self.splitter.split(header, text, &self.tokens, Checks::All, &mut self.row)
    }

    pub fn is_good_row(&mut self, header: &Header, line: &[u8]) -> bool {
        line.iter().any(u8::is_ascii_digit) && self.read_line(header, line, Checks::All).0.is_ok()
    }

    /// Whether a line is a good row after a number that has no title.
    pub fn has_row_number(&mut self, header: &Header, line: &[u8]) -> bool {
        let most = header.roles.len() + 2;
        header.table.dialect.cut(line, Quotes::Honoured, most, &mut self.tokens);
        header.table.has_row_number(line)
            && self
                .splitter
                .split(header, line, &self.tokens[1..], Checks::All, &mut self.row)
                .is_ok()
    }

    /// Also returns whether a quote is opened that the line does not close.
    fn read_line(
        &mut self,
        header: &Header,
        line: &[u8],
        checks: Checks,
    ) -> (Result<(), Misfit>, bool) {
        let (mut fit, has_open_quote) = self.read_as(header, line, Quotes::Honoured, checks);
        let mut has_stray_quote = has_open_quote;
        if fit.is_err_and(|misfit| !matches!(misfit, Misfit::EscapedQuote))
            && self.tokens.iter().any(|token| token.is_quoted())
        {
            // Only a quoted piece of a longer name, as in `"Hi", Inc.`, is read a second way.
            let is_clean =
                |field: &Token| !matches!(field.raw(line).trim_ascii(), [b'"', .., b'"']);
            if self.read_as(header, line, Quotes::Ordinary, Checks::All).0.is_ok()
                && self.row.fields.iter().all(is_clean)
            {
                (fit, has_stray_quote) = (Ok(()), true);
            }
        }
        self.row.is_repaired |= has_stray_quote;
        (fit, has_open_quote)
    }

    fn read_as(
        &mut self,
        header: &Header,
        record: &[u8],
        quotes: Quotes,
        checks: Checks,
    ) -> (Result<(), Misfit>, bool) {
        if record.len() > LONGEST_RECORD {
            self.tokens.clear();
            return (Err(Misfit::TooLong), false);
        }
        let Cut { is_open, has_escaped_quote, .. } =
            header.table.dialect.cut(record, quotes, usize::MAX, &mut self.tokens);
        if has_escaped_quote {
            return (Err(Misfit::EscapedQuote), false);
        }
        (self.splitter.split(header, record, &self.tokens, checks, &mut self.row), is_open)
    }
}
