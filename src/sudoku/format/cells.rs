//! Cells as they are written.

use crate::sudoku::Size;
use crate::sudoku::size::Cell;
use crate::text::fields::is_missing;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Character(u8),
    /// Two decimal digits.
    Number(u8),
    /// The next of the longer words, which is a list of pencil marks or a slip.
    List,
}

pub const DASH: Mark = Mark::Character(b'-');

/// Nothing at all, between two delimiters.
pub const BLANK: Mark = Mark::Character(b' ');

#[derive(Default)]
pub struct Cells {
    pub marks: Vec<Mark>,
    /// Whether each cell stands apart, as numbers must.
    pub is_spaced: bool,
    /// Whether a bar comes before the first.
    pub is_framed: bool,
    pub lists: Vec<Vec<u8>>,
    /// The cells that a player has filled, if the file tells them from the givens.
    pub entries: Vec<Cell>,
    /// The candidates that a player has struck out: each cell, and a digit's index.
    pub struck: Vec<(Cell, usize)>,
}

/// The cells of a board as they are written, and the line of each row.
pub struct Grid {
    pub cells: Cells,
    pub size: Size,
    pub lines: Vec<u64>,
}

impl Mark {
    pub fn of(word: &[u8]) -> Option<Self> {
        match *word {
            [] => Some(BLANK),
            [b'.' | b'_' | b'-', _] if word[0] == word[1] => Some(Self::Character(word[0])),
            [character] | [b'0', character @ b'0'..=b'9'] => Some(Self::Character(character)),
            [tens @ b'0'..=b'9', units @ b'0'..=b'9'] => {
                Some(Self::Number((tens - b'0') * 10 + (units - b'0')))
            }
            _ => None,
        }
    }

    pub fn is_written_blank(self) -> bool {
        matches!(self, Self::Character(b'.' | b'0' | b'_') | DASH)
    }
}

impl Cells {
    pub fn of_characters(text: &[u8]) -> Self {
        Self { marks: text.iter().copied().map(Mark::Character).collect(), ..Self::default() }
    }

    /// `NA` and the like are empty cells in a row that has no others. In `.sdx` files, `u5` is an entry.
    pub fn of_words<'a>(words: impl Iterator<Item = &'a [u8]> + Clone) -> Self {
        let has_blanks = words.clone().filter_map(Mark::of).any(Mark::is_written_blank);
        let mut cells = Self { is_spaced: true, ..Self::default() };
        for word in words {
            let mark = match *word {
                [b'u', digit @ b'1'..=b'9'] => {
                    cells.entries.push(cells.marks.len());
                    Some(Mark::Character(digit))
                }
                _ => Mark::of(word).or((!has_blanks && is_missing(word)).then_some(BLANK)),
            };
            cells.lists.extend(mark.is_none().then(|| word.to_vec()));
            cells.marks.push(mark.unwrap_or(Mark::List));
        }
        cells
    }

    pub fn has_written_blank(&self) -> bool {
        self.marks.iter().any(|mark| mark.is_written_blank())
    }

    /// Whether all are givens.
    pub fn is_full(&self) -> bool {
        let is_value = |mark: &Mark| !matches!(mark, Mark::Character(symbol) if *symbol == b'0' || !symbol.is_ascii_alphanumeric() || *symbol | 0x20 == b'x');
        self.entries.is_empty() && self.marks.iter().all(is_value)
    }

    pub fn append(&mut self, row: Self) {
        self.entries.extend(row.entries.iter().map(|cell| self.marks.len() + cell));
        self.marks.extend(row.marks);
        self.lists.extend(row.lists);
        (self.is_spaced, self.is_framed) =
            (self.is_spaced | row.is_spaced, self.is_framed | row.is_framed);
    }
}

/// Whether a text is only digits and dots, as nearly all rows and boards are.
#[inline]
pub fn are_plain(text: &[u8]) -> bool {
    text.iter().fold(true, |all, &byte| all & (byte.is_ascii_digit() | (byte == b'.')))
}
