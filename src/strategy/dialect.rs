//! How a table sets its fields apart. The header decides that, and every row is cut by it.

use super::tokens::{self, Cut, Quotes, Token};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialect {
    pub delimiter: u8,
    pub padding: Padding,
}

/// Which spaces are no part of a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Padding {
    None,
    AfterRows,
    /// As in `Go, 4, 0`.
    AroundFields,
    /// As in `| Go | 4 | 0 |`, where the outer bars go too.
    Markdown,
}

impl Dialect {
    pub fn of_header(text: &[u8], delimiter: u8) -> Self {
        let content = trim_end(text, delimiter);
        let pieces: Vec<_> = content.split(|&byte| byte == delimiter).collect();
        let has_space = |pair: &[&[u8]]| {
            pair[0].ends_with(b" ") || pair[1].starts_with(b" ") || pair[1].is_empty()
        };
        let padding = match content {
            [b'|', .., b'|'] if delimiter == b'|' => Padding::Markdown,
            _ if pieces.windows(2).all(has_space) => Padding::AroundFields,
            _ if content.len() < text.len() => Padding::AfterRows,
            _ => Padding::None,
        };
        Self { delimiter, padding }
    }

    pub fn trims_fields(self) -> bool {
        matches!(self.padding, Padding::AroundFields | Padding::Markdown)
    }

    /// Cuts the record that `text` starts with into at most `most` tokens, without their padding.
    pub fn cut(self, text: &[u8], quotes: Quotes, most: usize, tokens: &mut Vec<Token>) -> Cut {
        let cut = tokens::cut(text, self.delimiter, quotes, most, tokens);
        let padded = match self.padding {
            Padding::None => return cut,
            Padding::AfterRows => tokens.len() - 1,
            Padding::AroundFields | Padding::Markdown => 0,
        };
        for token in tokens[padded..].iter_mut().filter(|token| !token.is_quoted) {
            token.end = token.start + trim_end(token.raw(text), self.delimiter).len();
            if self.trims_fields() {
                token.start = token.end - token.raw(text).trim_ascii_start().len();
            }
        }
        if self.padding == Padding::Markdown && tokens.len() > 2 {
            tokens.pop_if(|last| last.raw(text).is_empty());
            tokens.drain(..usize::from(tokens[0].raw(text).is_empty()));
        }
        cut
    }

    /// Whether a line is an empty row, or the rule under a Markdown header.
    pub fn is_filler(self, line: &[u8]) -> bool {
        let strokes: &[u8] = if self.delimiter == b'|' { b" \t\"-:" } else { b" \t\"" };
        line.iter().all(|byte| *byte == self.delimiter || strokes.contains(byte))
            && line.split(|&byte| byte != b'"').all(|quotes| matches!(quotes.len(), 0 | 2))
    }
}

/// Trims spaces and tabs from the end, but no delimiter.
fn trim_end(mut text: &[u8], delimiter: u8) -> &[u8] {
    while let [rest @ .., last @ (b' ' | b'\t')] = text
        && *last != delimiter
    {
        text = rest;
    }
    text
}
