//! A view of the fields of a row, which stay where they are in the input. Both readers hand such a
//! view to `Job::edit`, and the writer copies from it.

use std::borrow::Cow;

use crate::text::table::token::Token;

/// The fast path loads and copies a fixed number of bytes at once, even from a shorter field. So
/// this many readable bytes must follow the start of every field.
pub const WINDOW: usize = 64;

/// A row, as either reader has found it.
#[derive(Clone, Copy)]
pub struct Fields<'a, T> {
    pub text: &'a [u8],
    pub token: T,
    /// Whether each field can be written as it stands. If so, `text` is the record and [`WINDOW`]
    /// more bytes.
    pub is_plain: bool,
}

/// A function from the position of a column to the token that holds its field.
pub trait Tokens: Fn(usize) -> Token + Copy {}
impl<T: Fn(usize) -> Token + Copy> Tokens for T {}

impl<'a, T: Tokens> Fields<'a, T> {
    #[inline(always)]
    pub fn new(text: &'a [u8], is_plain: bool, token: T) -> Self {
        Self { text, token, is_plain }
    }

    /// The field of `column` as it stands. `text` must go on for [`WINDOW`] bytes after the record.
    #[inline(always)]
    pub fn cell(self, column: usize) -> Cell<'a> {
        let Token { start, end, .. } = (self.token)(column);
        Cell { rest: &self.text[start..], length: end - start }
    }

    /// The field of `column`, with its quoting undone.
    #[inline(always)]
    pub fn value(self, column: usize) -> Cow<'a, [u8]> {
        (self.token)(column).value(self.text)
    }
}

/// A field as the first `length` bytes of `rest`, which is at least a window long.
#[derive(Clone, Copy)]
pub struct Cell<'a> {
    pub rest: &'a [u8],
    pub length: usize,
}

impl<'a> Cell<'a> {
    #[inline(always)]
    pub fn bytes(self) -> &'a [u8] {
        &self.rest[..self.length]
    }

    #[inline(always)]
    pub fn window(self) -> &'a [u8; WINDOW] {
        self.rest.first_chunk().expect("a window follows every cell")
    }
}
