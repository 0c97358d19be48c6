//! Reads any record: with quotes, over several lines, or in need of repair.
//!
//! A quote at the start of a field is either RFC 4180 quoting or just the first character of a
//! name, and real files have both. The reading that gives a good row wins. One line is tried
//! before several, and a reading over several lines is dropped if it would swallow a good row.

use bstr::ByteSlice;
use memchr::memchr;

use super::header::{Header, without_padding};
use super::split::{Misfit, Row, Splitter};
use super::tokens::{self, Quotes, Token};

/// A quote that is not closed within this many bytes is a stray one.
const LONGEST_RECORD: usize = 1 << 20;

/// Whether more text may follow what the reader is given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rest {
    MayFollow,
    Nothing,
}

pub enum Outcome {
    /// The row is in [`Careful::row`].
    Good,
    Bad(Misfit),
    /// An empty row, or the header again.
    Skipped,
}

#[derive(Default)]
pub struct Careful {
    pub row: Row,
    tokens: Vec<Token>,
    splitter: Splitter,
}

impl Careful {
    /// Reads the record that `text`, whole lines, starts with, and returns its length with the
    /// line end. None if that depends on what follows `text`.
    pub fn read(&mut self, header: &Header, text: &[u8], rest: Rest) -> Option<(usize, Outcome)> {
        let line = &text[..memchr(b'\n', text).unwrap_or(text.len())];
        let is_filler = |byte: &u8| *byte == header.delimiter || b" \t\"".contains(byte);
        let is_empty = line.iter().all(is_filler)
            && line.split(|&byte| byte != b'"').all(|quotes| matches!(quotes.len(), 0 | 2));
        if is_empty || header.is_repeated_by(line) {
            return Some((line.len() + 1, Outcome::Skipped));
        }
        let outcome = |fit: Result<(), Misfit>| fit.map_or_else(Outcome::Bad, |()| Outcome::Good);
        let (alone, open_quote) = self.read_line(header, line);
        // Only in the last field can a line that is good by itself be the start of a longer row.
        let may_go_on = open_quote.is_some_and(|quote| {
            alone.is_err() || self.row.fields.last().is_some_and(|last| last.start == quote)
        });
        if !may_go_on {
            return Some((line.len() + 1, outcome(alone)));
        }

        let window = &text[..text.len().min(LONGEST_RECORD)];
        let cut = tokens::cut(window, header.delimiter, Quotes::Honoured, &mut self.tokens);
        if cut.open.is_some() && rest == Rest::MayFollow && window.len() < LONGEST_RECORD {
            return None;
        }
        let has_all_fields = self.tokens.len() == header.roles.len();
        if cut.end > line.len() && cut.end < window.len() {
            let record = &text[..cut.end];
            // The last line holds the fields after the quoted one, and may well look like a row.
            let mut swallowed = record[line.len() + 1..].lines();
            if alone.is_err() {
                swallowed.next_back();
            }
            if !swallowed.any(|line| self.is_good_row(header, line)) {
                let fit = self.read_as(header, record, Quotes::Honoured).0;
                if fit.is_ok() || has_all_fields && alone.is_err() {
                    return Some((record.len() + 1, outcome(fit)));
                }
            }
        }
        Some((
            line.len() + 1,
            outcome(self.read_line(header, line).0.map_err(|misfit| match misfit {
                Misfit::Count(_) => Misfit::Unclosed,
                other => other,
            })),
        ))
    }

    pub fn is_good_row(&mut self, header: &Header, line: &[u8]) -> bool {
        line.iter().any(u8::is_ascii_digit) && self.read_line(header, line).0.is_ok()
    }

    /// Also returns where a quote is opened that the line does not close.
    fn read_line(&mut self, header: &Header, line: &[u8]) -> (Result<(), Misfit>, Option<usize>) {
        let (mut fit, open_quote) = self.read_as(header, line, Quotes::Honoured);
        let mut has_stray_quote = open_quote.is_some();
        if fit.is_err() && self.tokens.iter().any(|token| token.is_quoted) {
            // Only a quoted piece of a longer name, as in `"Hi", Inc.`, is read a second way.
            let is_clean = |field: &Token| !matches!(field.raw(line), [b'"', .., b'"']);
            if self.read_as(header, line, Quotes::Ordinary).0.is_ok()
                && self.row.fields.iter().all(is_clean)
            {
                (fit, has_stray_quote) = (Ok(()), true);
            }
        }
        self.row.is_repaired |= has_stray_quote;
        (fit, open_quote)
    }

    fn read_as(
        &mut self,
        header: &Header,
        record: &[u8],
        quotes: Quotes,
    ) -> (Result<(), Misfit>, Option<usize>) {
        let record =
            if header.is_padded { without_padding(record, header.delimiter) } else { record };
        if record.len() > LONGEST_RECORD {
            self.tokens.clear();
            return (Err(Misfit::TooLong), None);
        }
        let cut = tokens::cut(record, header.delimiter, quotes, &mut self.tokens);
        let fit = self.splitter.split(header, record, &self.tokens, &mut self.row);
        (fit, cut.open.map(|index| self.tokens[index].start))
    }
}
