//! The ways in which one line can hold cells, and how a line is cut into cells in each. `pick.rs`
//! chooses the style from a board's first row.

use std::borrow::Cow;

use bstr::ByteSlice;

use super::cells::{Cells, are_plain};
use super::pencil_marks;
use crate::text::Line;
use crate::text::matrix::Row;
use crate::text::table::Dialect;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// A character for each cell. Spaces and the lines of boxes do not count.
    Characters,
    /// Nine characters, of which a space is an empty cell.
    Spaces,
    /// A word for each cell.
    Words,
    /// A field for each cell, which may be blank.
    Table(Dialect),
    /// Nine characters for each cell, as Sukaku Explainer saves pencil marks.
    Places,
}

impl Style {
    /// The words or fields of a line.
    pub fn row(self, line: Line) -> Row {
        let is_apart = |c: char| {
            is_gap(c)
                && !(c == '+' && (line.text.contains_str("e+0") || line.text.contains_str("E+0")))
        };
        match self {
            Self::Table(dialect) => Row::of_table(line, dialect),
            _ => Row::new(
                line.number,
                pencil_marks::without_annotations(line.text).fields_with(is_apart),
            ),
        }
    }

    pub fn cells(self, line: Line) -> Cells {
        let as_byte = |c: char| if c.is_ascii() { c as u8 } else { b'?' };
        let characters = line.text.chars().filter(|&c| !is_gap(c) && c != '/').map(as_byte);
        let cells = match self {
            Self::Characters if are_plain(line.text) => Cells::of_characters(line.text),
            Self::Characters => Cells::of_characters(&Vec::from_iter(characters)),
            Self::Spaces => {
                Cells::of_characters(format!("{:9}", line.text.to_str_lossy()).as_bytes())
            }
            Self::Places => pencil_marks::in_places(line.text).unwrap_or_default(),
            Self::Words | Self::Table(_) => Cells::of_words(self.row(line).cells()),
        };
        Cells { is_framed: line.text.trim_ascii_start().starts_with(b"|"), ..cells }
    }
}

/// Whether a character is used to draw the lines of boxes.
pub fn is_drawing(character: char) -> bool {
    matches!(character, '|' | '+' | '!' | '\u{2500}'..='\u{257f}')
}

/// Whether a character can stand between two cells.
pub fn is_gap(character: char) -> bool {
    character.is_whitespace() || is_drawing(character) || "\"',;[]{}".contains(character)
}

/// Replaces the dashes of Unicode by ASCII hyphens.
pub fn in_ascii_dashes(text: &[u8]) -> Cow<'_, [u8]> {
    let dashes = ["–", "—", "−"].into_iter().filter(|_| !text.is_ascii());
    dashes.fold(text.into(), |text, dash| text.replace(dash, "-").into())
}

/// A row without the comment at its end. In a row between bars, a `#` annotates a cell and starts
/// no comment.
pub fn without_remark(text: &[u8]) -> &[u8] {
    let start = (0..text.len()).find(|&at| matches!(text[at..], [b'#', ..] | [b'/', b'/', ..]));
    &text[..start.filter(|_| !matches!(text.trim_ascii(), [b'|', .., b'|'])).unwrap_or(text.len())]
}
