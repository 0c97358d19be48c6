//! How a table separates its fields, and the one function that cuts a record into them.
//!
//! A [`Dialect`] is a delimiter and a kind of padding. These lines all hold the same three fields:
//!
//! ```text
//! Big Go,4,0            comma, no padding
//! Big Go; 4; 0          semicolon, padded around the fields
//! | Big Go | 4 | 0 |    Markdown
//! Big Go    4    0      aligned with spaces
//! ```
//!
//! The `csv` crate cannot do this job. It reads on through a stray quote and reports nothing, and
//! it does not say where in the input a field stands.

use bstr::ByteSlice;
use memchr::memchr;

use super::token::{Field, Spelling, Token};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialect {
    /// If the delimiter is a space, a run of spaces counts as one delimiter.
    pub delimiter: u8,
    pub padding: Padding,
}

/// Which spaces are no part of a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Padding {
    None,
    /// Spaces at the end of a row.
    AfterRows,
    /// As in `Go, 4, 0`.
    AroundFields,
    /// As in `| Go | 4 | 0 |`, where the outer bars go too.
    Markdown,
    /// Two or more spaces end a field, and a single one is part of it.
    Aligned,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quotes {
    /// A quote that starts a token, after any spaces, opens it if it is closed as RFC 4180 says.
    Honoured,
    /// A quote is a character like any other.
    Ordinary,
}

/// What [`Dialect::cut`] has found out about a record, besides its tokens.
#[derive(Default)]
pub struct Cut {
    /// Where the record ends: at its line end, or at the end of the text. If it has too many
    /// tokens, where the last one ends.
    pub end: usize,
    /// Whether a quote was still open at the end of the text, and so was taken as an ordinary
    /// character.
    pub is_open: bool,
    /// Whether a quoted token has `\"` where RFC 4180 has `""`, and so was cut wrongly.
    pub has_escaped_quote: bool,
}

pub const ESCAPED_QUOTE: &str = r#"a quote is escaped with a backslash; write "" in place of \""#;

impl Dialect {
    pub const TSV: Self = Self { delimiter: b'\t', padding: Padding::None };
    pub const SPACES: Self = Self { delimiter: b' ', padding: Padding::AroundFields };
    pub const ALIGNED: Self = Self { delimiter: b' ', padding: Padding::Aligned };

    /// The dialects that a line could have, with the likeliest first. `named` are further
    /// delimiters to try.
    pub fn all_in(line: &[u8], named: &[u8]) -> Vec<Self> {
        let delimiters = named.iter().chain(b"\t|;,").filter(|delimiter| line.contains(delimiter));
        let mut all = Vec::from_iter(delimiters.map(|&delimiter| Self::of_line(line, delimiter)));
        all.extend(line.trim_ascii().contains_str("  ").then_some(Self::ALIGNED));
        all.extend(line.trim_ascii().contains(&b' ').then_some(Self::SPACES));
        // Commas that all stand between digits may be part of numbers.
        let is_in_number = |at: usize| {
            matches!(line.get(at.wrapping_sub(1)..at + 2), Some([b'0'..=b'9', _, b'0'..=b'9']))
        };
        all.sort_by_key(|dialect| {
            dialect.delimiter == b',' && line.find_iter(",").all(is_in_number)
        });
        all
    }

    /// The dialect with this delimiter, padded as the line is.
    pub fn of_line(line: &[u8], delimiter: u8) -> Self {
        let content = trim_end(line, delimiter);
        let pieces = || content.split(|&byte| byte == delimiter);
        let has_space = |(left, right): (&[u8], &[u8])| {
            left.ends_with(b" ") || right.starts_with(b" ") || right.is_empty()
        };
        let padding = match content.trim_ascii_start() {
            [b'|', .., b'|'] if delimiter == b'|' => Padding::Markdown,
            _ if pieces().zip(pieces().skip(1)).all(has_space) => Padding::AroundFields,
            _ if content.len() < line.len() => Padding::AfterRows,
            _ => Padding::None,
        };
        Self { delimiter, padding }
    }

    pub fn trims_fields(self) -> bool {
        !matches!(self.padding, Padding::None | Padding::AfterRows)
    }

    pub fn is_spaced(self) -> bool {
        self.delimiter == b' '
    }

    /// The fields of a whole record.
    pub fn fields(self, text: &[u8], quotes: Quotes) -> Vec<Field<'_>> {
        if self.is_spaced() && text.contains(&b'\t') {
            let text = text.replace("\t", "  ");
            return self.fields(&text, quotes).iter().map(|field| field.to_vec().into()).collect();
        }
        if self.padding == Padding::None && memchr(b'"', text).is_none() {
            let mut fields = Vec::with_capacity(8);
            fields.extend(text.split(|&byte| byte == self.delimiter).map(Field::from));
            return fields;
        }
        let mut tokens = Vec::with_capacity(8);
        self.cut(text, quotes, usize::MAX, &mut tokens);
        tokens.iter().map(|token| token.value(text)).collect()
    }

    /// Cuts the record at the start of `text` into `tokens`. A record runs over a line end only
    /// inside quotes.
    ///
    /// The cut stops after `most` tokens. Without a limit, lines that each close a quote and open
    /// another would form one record, which would be scanned again for each of its lines.
    pub fn cut(self, text: &[u8], quotes: Quotes, most: usize, tokens: &mut Vec<Token>) -> Cut {
        tokens.clear();
        let (mut start, mut cut) = (0, Cut::default());
        loop {
            tokens.push(self.token_at(text, start, quotes, &mut cut));
            if text.get(cut.end) != Some(&self.delimiter) || tokens.len() == most {
                self.remove_padding(text, tokens);
                return cut;
            }
            start = cut.end + 1;
        }
    }

    /// Reads the token at `start`, and sets `cut.end` to the position of the delimiter or line end
    /// after it.
    #[inline]
    fn token_at(self, text: &[u8], start: usize, quotes: Quotes, cut: &mut Cut) -> Token {
        let is_markdown = self.padding == Padding::Markdown;
        let spaces = text[start..].iter().take_while(|&&byte| byte == b' ' && !self.is_spaced());
        let first = start + spaces.count();
        if text.get(first) == Some(&b'"') && quotes == Quotes::Honoured && !is_markdown {
            match find_closing(text, first + 1, self.delimiter) {
                Closing::At { quote, end } => {
                    cut.end = end;
                    return Token { start: first + 1, end: quote, spelling: Spelling::Quoted };
                }
                Closing::Improper { quote } => cut.has_escaped_quote |= text[quote - 1] == b'\\',
                Closing::Absent => cut.is_open = true,
            }
        }
        let mut is_escaped = false;
        let is_end = |&byte: &u8| {
            let is_end = byte == b'\n' || byte == self.delimiter && !is_escaped;
            is_escaped = is_markdown && byte == b'\\' && !is_escaped;
            is_end
        };
        cut.end = text[start..].iter().position(is_end).map_or(text.len(), |at| start + at);
        let spelling = if is_markdown { Spelling::Markdown } else { Spelling::Bare };
        Token { start, end: cut.end, spelling }
    }

    fn remove_padding(self, text: &[u8], tokens: &mut Vec<Token>) {
        let first_padded = match self.padding {
            Padding::None => return,
            Padding::AfterRows => tokens.len() - 1,
            _ => 0,
        };
        for token in tokens[first_padded..].iter_mut().filter(|token| !token.is_quoted()) {
            token.end = token.start + trim_end(token.raw(text), self.delimiter).len();
            if self.trims_fields() {
                token.start = token.end - token.raw(text).trim_ascii_start().len();
            }
        }
        if self.is_spaced() {
            tokens.retain(|token| token.start < token.end || token.is_quoted());
        }
        if self.padding == Padding::Aligned {
            tokens.dedup_by(|word, field| {
                let goes_on = word.start == field.end + 1;
                field.end = if goes_on { word.end } else { field.end };
                goes_on
            });
        }
        if self.padding == Padding::Markdown && tokens.len() > 2 {
            tokens.pop_if(|last| last.raw(text).is_empty());
            tokens.drain(..usize::from(tokens[0].raw(text).is_empty()));
        }
    }
}

/// Where a quoted token ends.
enum Closing {
    At {
        quote: usize,
        end: usize,
    },
    /// A lone quote comes first, with more of the token after it.
    Improper {
        quote: usize,
    },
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
        return if is_proper { Closing::At { quote, end } } else { Closing::Improper { quote } };
    }
    Closing::Absent
}

/// Trims spaces and tabs from the end, but no delimiter.
fn trim_end(text: &[u8], delimiter: u8) -> &[u8] {
    let is_padding = |&&byte: &&u8| byte != delimiter && matches!(byte, b' ' | b'\t');
    &text[..text.len() - text.iter().rev().take_while(is_padding).count()]
}
