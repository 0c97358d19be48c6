//! The escapes that keep a field of TSV on its line and in its column.

use std::borrow::Cow;

use crate::text::Buffer;

/// Each byte that is escaped, and what stands for it after a backslash.
const ESCAPES: [(u8, u8); 4] = [(b'\t', b't'), (b'\r', b'r'), (b'\n', b'n'), (b'\\', b'\\')];

pub fn push(buffer: &mut Buffer, field: &[u8]) {
    for &byte in field {
        match ESCAPES.iter().find(|(escaped, _)| *escaped == byte) {
            Some(&(_, letter)) => buffer.push(&[b'\\', letter]),
            None => buffer.push(&[byte]),
        }
    }
}

/// The text that [`push`] wrote as `field`.
pub fn unescape(mut field: &[u8]) -> Cow<'_, [u8]> {
    if !field.contains(&b'\\') {
        return field.into();
    }
    let mut text = Vec::new();
    while let [first, rest @ ..] = field {
        let escape =
            ESCAPES.iter().find(|(_, letter)| *first == b'\\' && rest.first() == Some(letter));
        text.push(escape.map_or(*first, |escape| escape.0));
        field = &rest[usize::from(escape.is_some())..];
    }
    text.into()
}
