//! Finds the matrices in JSON, and in lists as Python, NumPy, C, Mathematica and MATLAB write them.
//!
//! ```text
//! {"size": 2, "grid": [[0, 1], [1, 0]]}      size: 2     grid: 0 1
//!                                                              1 0
//! ```
//!
//! A list of values is a row, and the rows in one list are a matrix. A lone value under a key is
//! a matrix too. The parser is fed line by line, and keeps a stack of the lists that are open. When
//! a list closes, it becomes a row of its parent if it held only values and has no key of its own.
//! Otherwise it is a finished matrix.

use bstr::{BString, ByteSlice};

use super::{Matrix, Row};
use crate::text::{Fault, Line, excerpt, fault, require};

const OPENERS: &[u8] = b"[{(";
const CLOSERS: &[u8] = b"]})";
const DEEPEST: usize = 64;
const MOST_MATRICES: usize = 2_000_000;

#[derive(Default)]
pub struct Lists {
    matrices: Vec<Matrix>,
    /// The rows that stand in no list.
    outer: Matrix,
    open: Vec<List>,
    /// The key that waits for its value.
    key: Option<BString>,
}

struct List {
    closer: u8,
    has_own_key: bool,
    values: Row,
    matrix: Matrix,
}

impl Lists {
    /// If a line starts a list, perhaps after `grid =` or `array`, returns the line from its first
    /// bracket on.
    pub fn opening(text: &[u8]) -> Option<&[u8]> {
        let is_name = |name: &[u8]| {
            name.find_byteset("{\"':#").is_none() && !name.trim_ascii().starts_with(b"[")
        };
        let value = text.split_once_str("=").filter(|(name, _)| is_name(name));
        let value = value.map_or(text, |(_, value)| value).trim_ascii();
        let (name, list) = value.split_at(value.find_byteset(OPENERS)?);
        let is_call = list.starts_with(b"([") && !name.contains(&b' ');
        let is_setting = list.starts_with(b"(") && value.len() < text.trim_ascii().len();
        (is_call || name.is_empty() && !is_setting && !is_label(list)).then_some(list)
    }

    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    pub fn read(&mut self, line: Line) -> Result<(), Fault> {
        let is_first = !self.is_open();
        let text = Self::opening(line.text).filter(|_| is_first).unwrap_or(line.text);
        // Cells that are drawn as `[ ][x][ ]` are one row.
        let text = match is_first && !text.starts_with(b"[[") {
            true => text.replace("[ ]", "['']").replace("][", ",").replace("] [", ","),
            false => text.to_vec(),
        };
        let mut rest = text.trim_ascii();
        while !rest.is_empty() && !starts_comment(rest) {
            let (token, after) = rest.split_at(token_length(rest));
            rest = after.trim_ascii_start();
            self.take(token, rest.first(), line.number).map_err(|cause| line.fault(cause))?;
        }
        Ok(())
    }

    fn take(&mut self, token: &[u8], next: Option<&u8>, line: u64) -> Result<(), Fault> {
        let word = match token {
            [first @ (b'"' | b'\''), inner @ .., last] if first == last => inner,
            _ => token,
        };
        match (token, self.open.last_mut()) {
            ([b',' | b':' | b'='], _) | (b";", None) => {}
            (b";", Some(list)) => list.end_row(),
            (b"...", _) => {
                return Err("'...' stands for cells that were left out in printing".into());
            }
            (&[bracket], parent) if let Some(kind) = OPENERS.find_byte(bracket) => {
                let has_own_key = self.key.is_some();
                let key = self
                    .key
                    .take()
                    .or(parent.map(|list| list.matrix.key.clone()))
                    .unwrap_or_default();
                let (values, matrix) =
                    (Row { line, ..Row::default() }, Matrix { key, rows: Vec::new() });
                self.open.push(List { closer: CLOSERS[kind], has_own_key, values, matrix });
                require!(self.open.len() <= DEEPEST, "lists are limited to a depth of {DEEPEST}");
            }
            (&[bracket], Some(list)) if bracket == list.closer => self.close(),
            (_, Some(_)) if matches!(next, Some(b':' | b'=')) => self.key = Some(word.into()),
            // The name of a function.
            ([b'a'..=b'z', _, ..], _) if next == Some(&b'(') => {}
            (_, Some(list)) if !CLOSERS.contains(&token[0]) => match self.key.take() {
                Some(key) => self.matrices.push(Matrix { key, rows: vec![Row::new(line, [word])] }),
                None => list.values.push(word),
            },
            _ => return Err(fault!("{} is out of place in these lists", excerpt(token))),
        }
        require!(
            self.matrices.len() <= MOST_MATRICES,
            "lists are limited to {MOST_MATRICES} entries"
        );
        Ok(())
    }

    fn close(&mut self) {
        let mut list = self.open.pop().expect("its closer has been found");
        let is_row = list.matrix.rows.is_empty() && !list.has_own_key;
        list.end_row();
        if is_row {
            let parent = self.open.last_mut().map_or(&mut self.outer, |parent| &mut parent.matrix);
            parent.rows.append(&mut list.matrix.rows);
        } else {
            self.matrices.push(list.matrix);
        }
    }

    /// Returns all the matrices. If a list is still open, the fault names `last_line`.
    pub fn finish(mut self, last_line: u64) -> Result<Vec<Matrix>, Fault> {
        if self.is_open() {
            return Err(Fault::at(last_line, "a bracket is never closed; is the input cut short?"));
        }
        self.matrices.push(self.outer);
        self.matrices.retain(|matrix| !matrix.rows.is_empty());
        Ok(self.matrices)
    }
}

impl List {
    fn end_row(&mut self) {
        let next = Row { line: self.values.line, ..Row::default() };
        let row = std::mem::replace(&mut self.values, next);
        self.matrix.rows.extend((!row.text.is_empty()).then_some(row));
    }
}

/// Whether a bracket only labels its line, as in `[Easy]` and `(1) Glider`.
fn is_label(text: &[u8]) -> bool {
    let end = text[1..].find_byteset("[{(,\"']})").map_or(text.len(), |at| at + 1);
    let [closer, rest @ ..] = &text[end..] else { return false };
    let has_word = text[..end].windows(2).any(|pair| pair.iter().all(u8::is_ascii_alphabetic));
    let goes_on = rest.trim_ascii().first().is_some_and(|next| !b",;[{(#/".contains(next));
    CLOSERS.contains(closer) && (has_word || goes_on)
}

/// Without a word after it, a `#` may be a live cell.
fn starts_comment(text: &[u8]) -> bool {
    let remark = text.strip_prefix(b"#").and_then(|rest| rest.trim_ascii().first());
    text.starts_with(b"//") || remark.is_some_and(u8::is_ascii_alphanumeric)
}

/// The length of the first token: a string in quotes, one punctuation character, or a word.
fn token_length(text: &[u8]) -> usize {
    let mut is_escaped = false;
    let closes = |byte: &u8| {
        let closes = *byte == text[0] && !is_escaped;
        is_escaped = *byte == b'\\' && !is_escaped;
        closes
    };
    match text[0] {
        b'"' | b'\'' => text[1..].iter().position(closes).map_or(text.len(), |at| at + 2),
        _ => text.find_byteset(" \t,;:=[]{}()").unwrap_or(text.len()).max(1),
    }
}
