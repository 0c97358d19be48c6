//! The characters or numbers that stand for the digits of a board, such as `1-9` or `0-9A-F`. A
//! board is written back with the symbols that it was read with.

use std::borrow::Cow;
use std::str::FromStr;

use super::Size;
use super::digits::{Digit, Digits};
use crate::text::{Fault, fault};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Symbols {
    /// One ASCII character for each digit, in order.
    Characters(Cow<'static, [u8]>),
    /// Decimal numbers from 1.
    Numbers,
}

const USUAL: &[u8] = b"123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ0";
const FROM_ZERO: &[u8] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

impl Symbols {
    /// `1-9`, then letters, then `0`. Beyond that, numbers.
    pub fn usual(size: Size) -> Self {
        USUAL.get(..size.side()).map_or(Self::Numbers, |symbols| Self::Characters(symbols.into()))
    }

    /// Symbols that start at 0, such as `0-9A-F` for 16x16. The side must be at most 36.
    pub fn from_zero(size: Size) -> Self {
        Self::Characters(FROM_ZERO[..size.side()].into())
    }

    /// `A-P` or `A-Y`.
    pub(super) fn letters(size: Size) -> Option<Self> {
        FROM_ZERO[10..].get(..size.side()).map(|symbols| Self::Characters(symbols.into()))
    }

    pub(super) fn to_lowercase(&self) -> Self {
        match self {
            Self::Characters(symbols) => Self::Characters(symbols.to_ascii_lowercase().into()),
            Self::Numbers => Self::Numbers,
        }
    }

    /// The size that these symbols are for, unless they serve any.
    pub fn size(&self) -> Option<Size> {
        match self {
            Self::Characters(symbols) => Size::with_side(symbols.len()),
            Self::Numbers => None,
        }
    }

    pub fn name(&self, digit: Digit) -> String {
        match self {
            Self::Characters(symbols) => char::from(symbols[digit.index()]).to_string(),
            Self::Numbers => (digit.index() + 1).to_string(),
        }
    }

    /// The names of `digits`, with spaces between them.
    pub fn names(&self, digits: Digits) -> String {
        digits.iter().map(|digit| self.name(digit)).collect::<Vec<_>>().join(" ")
    }

    /// The digit that a character stands for, in either letter case.
    pub(super) fn digit_of(&self, character: u8) -> Option<Digit> {
        let usual_index = usize::from(character.wrapping_sub(b'1'));
        match self {
            Self::Characters(symbols) if symbols.get(usual_index) == Some(&character) => {
                Some(Digit::from_index(usual_index))
            }
            Self::Characters(symbols) => symbols
                .iter()
                .position(|symbol| symbol.eq_ignore_ascii_case(&character))
                .map(Digit::from_index),
            Self::Numbers => character.is_ascii_digit().then(|| Digit::new(character - b'0'))?,
        }
    }

    pub fn parse_digit(&self, word: &str, size: Size) -> Option<Digit> {
        let digit = match (self, word.as_bytes()) {
            (Self::Numbers, _) => Digit::new(word.parse().ok()?),
            (_, &[character]) => self.digit_of(character),
            _ => None,
        };
        digit.filter(|digit| digit.index() < size.side())
    }

    /// The values of a board as messages name them, such as `1-9A-G`.
    pub fn summary(&self, size: Size) -> String {
        let Self::Characters(symbols) = self else { return format!("1 to {}", size.side()) };
        let runs = symbols.chunk_by(|a, b| a + 1 == *b).map(|run| match *run {
            [first, _, .., last] => format!("{}-{}", char::from(first), char::from(last)),
            _ => String::from_utf8_lossy(run).into_owned(),
        });
        runs.collect()
    }
}

/// Reads `numbers`, or the symbols in order, where `A-P` is a range.
impl FromStr for Symbols {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        if text.eq_ignore_ascii_case("numbers") {
            return Ok(Self::Numbers);
        }
        let (mut symbols, mut rest) = (Vec::new(), text.as_bytes());
        while let [first, tail @ ..] = rest {
            let (last, tail) =
                if let [b'-', last, tail @ ..] = tail { (last, tail) } else { (first, tail) };
            symbols.extend(*first..=*last);
            rest = tail;
        }
        if !symbols.iter().all(u8::is_ascii_alphanumeric) {
            return Err(Fault::new(
                "expected ASCII letters and digits, as in 0-9A-F, or 'numbers'",
            ));
        }
        if (1..symbols.len()).any(|at| {
            symbols[..at].iter().any(|earlier| earlier.eq_ignore_ascii_case(&symbols[at]))
        }) {
            return Err(Fault::new(
                "a symbol occurs twice; letter case does not tell symbols apart",
            ));
        }
        if Size::with_side(symbols.len()).is_none() {
            return Err(fault!("expected 4 to 36 symbols, not {}", symbols.len()));
        }
        Ok(Self::Characters(symbols.into()))
    }
}
