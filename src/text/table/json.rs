//! Writes the cells of a JSON table, which is an array with an object for each row.

use std::collections::HashSet;

use super::{Column, Kind};
use crate::text::fields::is_missing;
use crate::text::{Buffer, as_text};

/// What stands before each value of an object, and after the last. Every object starts with a
/// comma, which the writer takes off the first.
pub fn gaps(columns: &[Column]) -> Vec<Vec<u8>> {
    let mut taken = HashSet::new();
    let gap = |(at, Column { title, .. }): (usize, &Column)| {
        // A reader keeps only one of two equal keys, so the second `a` becomes `a_2`.
        let (mut key, mut count) = (title.to_vec(), 1);
        while !taken.insert(key.clone()) {
            count += 1;
            key = [title, format!("_{count}").as_bytes()].concat();
        }
        [if at == 0 { &b",\n  {"[..] } else { b", " }, &string(&key), b": "].concat()
    };
    columns.iter().enumerate().map(gap).chain([b"}".to_vec()]).collect()
}

pub fn push(buffer: &mut Buffer, kind: Kind, field: &[u8]) {
    let is_number = || serde_json::from_slice::<serde_json::Number>(field).is_ok();
    match kind {
        Kind::Word if matches!(field, b"" | b"NA") => buffer.push(b"null"),
        Kind::Number if is_missing(field) => buffer.push(b"null"),
        // The digits stay as they are, also where a float could not hold them.
        Kind::Number if is_number() => buffer.push(field),
        _ => buffer.push(&string(field)),
    }
}

fn string(text: &[u8]) -> Vec<u8> {
    serde_json::to_vec(&as_text(text)).expect("any string is JSON")
}
