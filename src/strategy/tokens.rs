//! Cuts a record at its delimiters, minding quotes.

use std::borrow::Cow;

use bstr::ByteSlice;
use memchr::memchr;

use super::dialect::Dialect;

/// What stands between two delimiters. A field is one token, or several that belong together.
#[derive(Clone, Copy, Debug, Default)]
pub struct Token {
    /// Inside the quotes, if there are any.
    pub start: usize,
    pub end: usize,
    pub is_quoted: bool,
    /// For a list with a cell for each item, what stands between the cells.
    pub spread_by: Option<Dialect>,
}

impl Token {
    #[inline]
    pub fn raw(self, text: &[u8]) -> &[u8] {
        &text[self.start..self.end]
    }

    pub fn value(self, text: &[u8]) -> Cow<'_, [u8]> {
        let raw = self.raw(text);
        if let Some(dialect) = self.spread_by {
            let cells = raw.split(|&byte| byte == dialect.delimiter);
            let cells = cells.map(|it| if dialect.trims_fields() { it.trim_ascii() } else { it });
            let mut items = bstr::join(",", cells);
            items.retain(|&byte| byte != b'"');
            items.into()
        } else if self.is_quoted && raw.contains(&b'"') {
            raw.replace("\"\"", "\"").into()
        } else {
            raw.into()
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quotes {
    /// A quote that starts a token, after any spaces, opens it if it is closed as RFC 4180 says.
    Honoured,
    Ordinary,
}

pub struct Cut {
    /// Where the record ends: at its line end, or at the end of the text. If it has too many
    /// tokens, where the last one ends.
    pub end: usize,
    /// Whether a quote was still open at the end of the text, and so was taken as an ordinary
    /// character.
    pub is_open: bool,
}

/// Cuts the record that `text` starts with. It runs over a line end only inside quotes.
///
/// It stops at `most` tokens. Else lines that each close a quote and open another would be one
/// record, to be gone through again for each of them.
pub fn cut(
    text: &[u8],
    delimiter: u8,
    quotes: Quotes,
    most: usize,
    tokens: &mut Vec<Token>,
) -> Cut {
    tokens.clear();
    let (mut start, mut is_open) = (0, false);
    loop {
        let first = start
            + text[start..].iter().take_while(|&&byte| byte == b' ' && delimiter != b' ').count();
        let closing = match text.get(first) {
            Some(b'"') if quotes == Quotes::Honoured => find_closing(text, first + 1, delimiter),
            _ => Closing::Improper,
        };
        let end = if let Closing::At { quote, end } = closing {
            tokens.push(Token { start: first + 1, end: quote, is_quoted: true, spread_by: None });
            end
        } else {
            is_open |= matches!(closing, Closing::Absent);
            let end = start + find_break(&text[start..], delimiter).unwrap_or(text.len() - start);
            tokens.push(Token { start, end, is_quoted: false, spread_by: None });
            end
        };
        if text.get(end) != Some(&delimiter) || tokens.len() == most {
            return Cut { end, is_open };
        }
        start = end + 1;
    }
}

#[derive(Clone, Copy)]
enum Closing {
    At {
        quote: usize,
        end: usize,
    },
    /// A lone quote comes first, with more of the token after it.
    Improper,
    Absent,
}

fn find_closing(text: &[u8], mut from: usize, delimiter: u8) -> Closing {
    while let Some(quote) = memchr(b'"', &text[from..]).map(|at| from + at) {
        if text.get(quote + 1) == Some(&b'"') {
            from = quote + 2;
            continue;
        }
        let is_padding = |&&byte: &&u8| byte != delimiter && matches!(byte, b' ' | b'\t');
        let end = quote + 1 + text[quote + 1..].iter().take_while(is_padding).count();
        let is_proper = text.get(end).is_none_or(|&next| next == delimiter || next == b'\n');
        return if is_proper { Closing::At { quote, end } } else { Closing::Improper };
    }
    Closing::Absent
}

/// The first delimiter or line end. Fields are too short for `memchr` to pay.
#[inline]
pub fn find_break(text: &[u8], delimiter: u8) -> Option<usize> {
    text.iter().position(|&byte| byte == delimiter || byte == b'\n')
}
