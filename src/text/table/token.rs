//! A piece of a record between two delimiters, as a range of the input. Its quotes and escapes are
//! undone only when its value is asked for.

use std::borrow::Cow;

use bstr::ByteSlice;

use super::markdown;

/// The text of a cell.
pub type Field<'a> = Cow<'a, [u8]>;

/// What stands between two delimiters. A field is one token, or several that belong together.
#[derive(Clone, Copy, Debug)]
pub struct Token {
    /// The start of the range. If the token has quotes, the range lies inside them.
    pub start: usize,
    pub end: usize,
    pub spelling: Spelling,
}

/// How the bytes of a token stand for its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    Bare,
    Quoted,
    Markdown,
    /// A comma-separated list whose items a spreadsheet has spread over several cells.
    Spread {
        delimiter: u8,
        is_padded: bool,
    },
}

impl Token {
    pub fn is_quoted(self) -> bool {
        self.spelling == Spelling::Quoted
    }

    #[inline]
    pub fn raw(self, text: &[u8]) -> &[u8] {
        &text[self.start..self.end]
    }

    #[inline]
    pub fn value(self, text: &[u8]) -> Field<'_> {
        let raw = self.raw(text);
        match self.spelling {
            Spelling::Quoted if raw.contains(&b'"') => raw.replace("\"\"", "\"").into(),
            Spelling::Bare | Spelling::Quoted => raw.into(),
            Spelling::Markdown => markdown::unescape(raw).into(),
            Spelling::Spread { delimiter, is_padded } => {
                let cells = raw.split(|&byte| byte == delimiter);
                let items = cells.map(|cell| if is_padded { cell.trim_ascii() } else { cell });
                bstr::join(",", items).replace("\"", "").into()
            }
        }
    }
}
