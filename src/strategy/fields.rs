//! The fields of a row, where they stand in the input.

use std::borrow::Cow;

use crate::text::table::token::Token;

/// Fields are looked at and copied through a window of this many bytes.
pub const WINDOW: usize = 64;

/// A row, as either reader has found it.
#[derive(Clone, Copy)]
pub struct Fields<'a, T> {
    pub text: &'a [u8],
    pub token: T,
    /// Whether each field can be written as it stands. Then `text` is the record and a window more.
    pub is_plain: bool,
}

/// Says where the field of a column is.
pub trait Tokens: Fn(usize) -> Token + Copy {}
impl<T: Fn(usize) -> Token + Copy> Tokens for T {}

impl<'a, T: Tokens> Fields<'a, T> {
    #[inline(always)]
    pub fn new(text: &'a [u8], is_plain: bool, token: T) -> Self {
        Self { text, token, is_plain }
    }

    /// Only for a `text` that goes on for a window after the record.
    #[inline(always)]
    pub fn cell(self, column: usize) -> Cell<'a> {
        let Token { start, end, .. } = (self.token)(column);
        Cell { rest: &self.text[start..], length: end - start }
    }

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
