//! Writes and reads the cells of a table in GitHub's Markdown, which pandoc reads too. A cell is
//! escaped so that it is shown as it is, and [`unescape`] reverses that.

use std::borrow::Cow;

use bstr::ByteSlice;

use super::{Column, Kind};
use crate::text::Buffer;

/// The escape of each special character. Some are HTML, because not every renderer takes a
/// backslash before them.
const ESCAPES: [(char, &str); 14] = [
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
    ('\t', "&#9;"),
];

const SPACE: &str = "&#32;";

/// How a link starts, and how it is written so as not to become one.
const LINK_STARTS: [(&str, &str); 2] = [("://", r"\://"), ("www.", r"www\.")];

/// A longer URL is escaped like other text.
const LONGEST_URL: usize = 2048;

/// The line below the titles.
pub fn rule(columns: &[Column]) -> String {
    let cell = |column: &Column| if column.kind == Kind::Number { " ---: |" } else { " --- |" };
    format!("|{}\n", String::from_iter(columns.iter().map(cell)))
}

pub fn push(buffer: &mut Buffer, text: &str) {
    // Spaces at either end would be taken for the padding of the cell.
    let (start, inner) = (text.len() - text.trim_start_matches(' ').len(), text.trim_matches(' '));
    buffer.push(SPACE.repeat(start).as_bytes());
    for word in inner.split_inclusive([' ', '\n']) {
        let (word, end) = word.split_at(word.trim_end_matches([' ', '\n']).len());
        match escaped(word) {
            Cow::Borrowed(word) => buffer.push(word.as_bytes()),
            Cow::Owned(_) => push_with_links(buffer, word),
        }
        buffer.push(escaped(end).as_bytes());
    }
    buffer.push(SPACE.repeat(text.len() - start - inner.len()).as_bytes());
}

/// GitHub makes a link of a bare URL, and would take any escapes in it for part of the address.
fn push_with_links(buffer: &mut Buffer, word: &str) {
    let (before, url, after) = find_url(word).unwrap_or((word, "", ""));
    let without_links = |text| {
        let text = escaped(text).into_owned();
        LINK_STARTS.iter().fold(text, |text, (start, broken)| text.replace(start, broken))
    };
    buffer.push(without_links(before).as_bytes());
    if !url.is_empty() {
        buffer.push(format!("<{}>", url.replace('|', r"\|")).as_bytes());
    }
    buffer.push(without_links(after).as_bytes());
}

/// A URL that can stand as it is between angle brackets, and the rest of the word on either side.
fn find_url(word: &str) -> Option<(&str, &str, &str)> {
    let start = ["https://", "http://", "ftp://"].iter().find_map(|scheme| word.find(scheme))?;
    let (before, rest) = word.split_at(start);
    // A bracket ends a sentence, unless the URL has opened it.
    let ends_sentence = |c: char| ".,;:!\"".contains(c) || c == ')' && !rest.contains('(');
    let (url, after) = rest.split_at(rest.trim_end_matches(ends_sentence).len());
    // Even between angle brackets, text such as `&amp;` is decoded.
    let is_literal = |character: char| !character.is_control() && !r"<>;\".contains(character);
    (url.len() < LONGEST_URL / 2 - 1 && url.chars().all(is_literal)).then_some((before, url, after))
}

fn escaped(text: &str) -> Cow<'_, str> {
    let (mut result, mut copied) = (String::new(), 0);
    for (at, character) in text.char_indices() {
        // Within a word, as in `flight_time`, an underscore is no markup.
        let is_in_word = character == '_'
            && text[..at].ends_with(char::is_alphanumeric)
            && text[at + 1..].starts_with(char::is_alphanumeric);
        let escape: Cow<str> = match ESCAPES.iter().find(|(plain, _)| *plain == character) {
            Some((_, escape)) if !is_in_word => (*escape).into(),
            None if character.is_control() => character.escape_unicode().to_string().into(),
            _ => continue,
        };
        result.extend([&text[copied..at], &escape]);
        copied = at + character.len_utf8();
    }
    if result.is_empty() { text.into() } else { (result + &text[copied..]).into() }
}

/// What the escape at the start of `text` stands for, and how long it is.
fn escape_at(text: &[u8]) -> Option<(Vec<u8>, usize)> {
    let starts = |escape: &str| text.starts_with(escape.as_bytes());
    let up_to = |closer| {
        text[..text.len().min(LONGEST_URL)]
            .find_byte(closer)
            .and_then(|end| text[..end].to_str().ok())
    };
    if let Some((plain, escape)) =
        ESCAPES.iter().chain(&[(' ', SPACE)]).find(|(_, escape)| starts(escape))
    {
        Some((vec![*plain as u8], escape.len()))
    } else if let Some((start, broken)) = LINK_STARTS.iter().find(|(_, broken)| starts(broken)) {
        Some((Vec::from(*start), broken.len()))
    } else if starts(r"\u{") {
        let code = up_to(b'}')?;
        let control = char::from_u32(u32::from_str_radix(&code[3..], 16).ok()?)?;
        Some((control.to_string().into(), code.len() + 1))
    } else if starts("<http") || starts("<ftp:") {
        let url = up_to(b'>')?;
        Some((url[1..].replace(r"\|", "|").into(), url.len() + 1))
    } else {
        None
    }
}

/// The text of a cell, without escapes, and without the `*` or `$` around bold type or a formula.
pub fn unescape(mut rest: &[u8]) -> Vec<u8> {
    while let [first @ (b'*' | b'$'), inner @ .., last] = rest
        && first == last
        && !inner.ends_with(b"\\")
    {
        rest = inner;
    }
    let mut text = Vec::new();
    while !rest.is_empty() {
        let escape = rest[..1].find_byteset(br"\&<w").and_then(|_| escape_at(rest));
        let (plain, length) =
            escape.as_ref().map_or((&rest[..1], 1), |(plain, length)| (plain, *length));
        text.extend_from_slice(plain);
        rest = &rest[length..];
    }
    text
}
