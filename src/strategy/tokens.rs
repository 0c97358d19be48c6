//! Cuts a record at its delimiters, minding quotes.

use std::borrow::Cow;

use bstr::ByteSlice;
use memchr::memchr;

/// What stands between two delimiters. A field is one token, or several that belong together.
#[derive(Clone, Copy, Debug)]
pub struct Token {
    /// Inside the quotes, if there are any.
    pub start: usize,
    pub end: usize,
    pub is_quoted: bool,
    /// For a list with a cell for each item, the delimiter between the cells.
    pub spread_by: Option<u8>,
}

impl Token {
    pub fn raw(self, text: &[u8]) -> &[u8] {
        &text[self.start..self.end]
    }

    pub fn value(self, text: &[u8]) -> Cow<'_, [u8]> {
        let raw = self.raw(text);
        if let Some(delimiter) = self.spread_by {
            let mut items = raw.replace([delimiter], ",");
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
    /// A quote that starts a token opens it, if it is closed as RFC 4180 says.
    Honoured,
    Ordinary,
}

pub struct Cut {
    /// Where the record ends: at its line end, or at the end of the text.
    pub end: usize,
    /// The first token whose quote was still open at the end of the text, and so was taken as an
    /// ordinary character.
    pub open: Option<usize>,
}

/// Cuts the record that `text` starts with. It runs over a line end only inside quotes.
pub fn cut(text: &[u8], delimiter: u8, quotes: Quotes, tokens: &mut Vec<Token>) -> Cut {
    tokens.clear();
    let (mut start, mut open) = (0, None);
    loop {
        let closing = match text.get(start) {
            Some(b'"') if quotes == Quotes::Honoured => find_closing(text, start + 1, delimiter),
            _ => Closing::Improper,
        };
        let end = if let Closing::At { quote, end } = closing {
            tokens.push(Token { start: start + 1, end: quote, is_quoted: true, spread_by: None });
            end
        } else {
            if matches!(closing, Closing::Absent) {
                open.get_or_insert(tokens.len());
            }
            let end = start + find_break(&text[start..], delimiter).unwrap_or(text.len() - start);
            tokens.push(Token { start, end, is_quoted: false, spread_by: None });
            end
        };
        if text.get(end) != Some(&delimiter) {
            return Cut { end, open };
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
