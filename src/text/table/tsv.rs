//! The escapes that keep a field of TSV on its line and in its column.

use std::borrow::Cow;

use crate::text::Buffer;

/// Each byte that is escaped, and what stands for it after a backslash.
const ESCAPES: [(u8, u8); 3] = [(b'\t', b't'), (b'\n', b'n'), (b'\\', b'\\')];

/// Writes a field, and `end` after it.
pub fn push(buffer: &mut Buffer, field: &[u8], end: u8) {
    escaped(field).chain([end]).for_each(|byte| buffer.push(&[byte]));
}

fn escaped(field: &[u8]) -> impl Iterator<Item = u8> {
    field.iter().flat_map(|&byte| {
        let escape = ESCAPES.iter().find(|escape| escape.0 == byte);
        escape.map(|_| b'\\').into_iter().chain([escape.map_or(byte, |escape| escape.1)])
    })
}

/// The text that [`push`] wrote as `field`.
pub fn unescape(mut field: &[u8]) -> Cow<'_, [u8]> {
    if !field.contains(&b'\\') {
        return field.into();
    }
    let mut text = Vec::new();
    while let [first, rest @ ..] = field {
        let escape = ESCAPES.iter().find(|it| *first == b'\\' && rest.first() == Some(&it.1));
        text.push(escape.map_or(*first, |escape| escape.0));
        field = &rest[usize::from(escape.is_some())..];
    }
    text.into()
}

/// A line of fields.
pub fn row<T: AsRef<[u8]>>(fields: impl IntoIterator<Item = T>) -> Vec<u8> {
    let mut line = Vec::with_capacity(64);
    fields.into_iter().for_each(|field| line.extend(escaped(field.as_ref()).chain([b'\t'])));
    line.pop();
    line.push(b'\n');
    line
}
