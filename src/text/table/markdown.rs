//! The tables of GitHub's Markdown, which pandoc reads too.

use std::borrow::Cow;

use bstr::ByteSlice;

use super::{Column, Kind};
use crate::text::Buffer;

/// What stands before, between and after the cells of a row.
pub const ROW: [&str; 3] = ["| ", " | ", " |\n"];

/// Not every renderer takes a backslash before the last six.
const ESCAPES: [(char, &str); 13] = [
    ('\\', r"\\"),
    ('|', r"\|"),
    ('*', r"\*"),
    ('_', r"\_"),
    ('`', r"\`"),
    ('[', r"\["),
    (']', r"\]"),
    ('&', "&amp;"),
    ('<', "&lt;"),
    ('>', "&gt;"),
    ('~', "&#126;"),
    ('$', "&#36;"),
    ('\n', "<br>"),
];

/// The line below the titles.
pub fn rule(columns: &[Column]) -> String {
    let cell = |column: &Column| if column.kind == Kind::Number { " ---: |" } else { " --- |" };
    format!("|{}\n", String::from_iter(columns.iter().map(cell)))
}

pub fn push(buffer: &mut Buffer, text: &str) {
    for (at, character) in text.char_indices() {
        // Within a word, as in `flight_time`, an underscore is no markup.
        let is_in_word = character == '_'
            && text[..at].ends_with(char::is_alphanumeric)
            && text[at + 1..].starts_with(char::is_alphanumeric);
        match ESCAPES.iter().find(|escape| escape.0 == character && !is_in_word) {
            Some((_, escape)) => buffer.push(escape.as_bytes()),
            None => buffer.push(character.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
}

/// The cells of a row, without the marks for bold type and formulas.
pub fn cells(row: &[u8]) -> Vec<Cow<'static, [u8]>> {
    let row = row.trim_ascii();
    let (mut rest, mut cells) = (row.strip_prefix(b"|").unwrap_or(row), Vec::new());
    let has_frame = rest.len() < row.len();
    loop {
        let mut end = 0;
        while rest.get(end).is_some_and(|&byte| byte != b'|') {
            end += escape_at(&rest[end..]).map_or(1, |(_, escape)| escape.len());
        }
        cells.push(unescape(&rest[..end]).into());
        match rest.get(end + 1..) {
            Some(next) if !(next.is_empty() && has_frame) => rest = next,
            _ => return cells,
        }
    }
}

fn escape_at(text: &[u8]) -> Option<&'static (char, &'static str)> {
    ESCAPES.iter().find(|(_, escape)| text.starts_with(escape.as_bytes()))
}

fn unescape(cell: &[u8]) -> Vec<u8> {
    let is_mark = |character| character == '*' || character == '$';
    let (mut rest, mut text) = (cell.trim_ascii().trim_start_with(is_mark), Vec::new());
    if let [b'"', quoted @ .., b'"'] = rest {
        rest = quoted;
    }
    while !rest.trim_start_with(is_mark).is_empty() {
        let escape = escape_at(rest);
        text.push(escape.map_or(rest[0], |escape| escape.0 as u8));
        rest = &rest[escape.map_or(1, |escape| escape.1.len())..];
    }
    text
}
