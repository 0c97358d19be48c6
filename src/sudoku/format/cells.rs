//! The cells of a board as they are written, before its symbols are known. The readers of each
//! format produce these, and `alphabet.rs` turns them into digits.

use crate::sudoku::Size;
use crate::sudoku::size::Cell;
use crate::text::fields::is_missing;

/// One cell as it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Character(u8),
    /// Two decimal digits.
    Number(u8),
    /// A longer word, which is the next one in [`Cells::lists`]. It is a list of pencil marks or a
    /// typo.
    List,
}

pub const DASH: Token = Token::Character(b'-');

/// Nothing at all, between two delimiters.
pub const BLANK: Token = Token::Character(b' ');

#[derive(Default)]
pub struct Cells {
    pub tokens: Vec<Token>,
    /// Whether the cells are separate words, as they must be if they are numbers.
    pub is_space_separated: bool,
    /// Whether a bar comes before the first cell.
    pub is_framed: bool,
    /// The word of each [`Token::List`], in order.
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

impl Token {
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
        Self { tokens: text.iter().copied().map(Token::Character).collect(), ..Self::default() }
    }

    /// Makes a token of each word. `NA` and the like are empty cells, unless the row writes its
    /// empty cells in another way. In `.sdx` files, `u5` is a 5 that the player has entered.
    pub fn of_words<'a>(words: impl Iterator<Item = &'a [u8]> + Clone) -> Self {
        let has_blanks = words.clone().filter_map(Token::of).any(Token::is_written_blank);
        let mut cells = Self { is_space_separated: true, ..Self::default() };
        for word in words {
            let token = match *word {
                [b'u', digit @ b'1'..=b'9'] => {
                    cells.entries.push(cells.tokens.len());
                    Some(Token::Character(digit))
                }
                _ => Token::of(word).or((!has_blanks && is_missing(word)).then_some(BLANK)),
            };
            cells.lists.extend(token.is_none().then(|| word.to_vec()));
            cells.tokens.push(token.unwrap_or(Token::List));
        }
        cells
    }

    pub fn has_written_blank(&self) -> bool {
        self.tokens.iter().any(|token| token.is_written_blank())
    }

    /// Whether every cell is a given.
    pub fn is_full(&self) -> bool {
        let is_value = |token: &Token| match *token {
            Token::Character(symbol) => {
                symbol.is_ascii_alphanumeric() && !matches!(symbol, b'0' | b'x' | b'X')
            }
            Token::Number(_) | Token::List => true,
        };
        self.entries.is_empty() && self.tokens.iter().all(is_value)
    }

    pub fn append(&mut self, row: Self) {
        self.entries.extend(row.entries.iter().map(|cell| self.tokens.len() + cell));
        self.tokens.extend(row.tokens);
        self.lists.extend(row.lists);
        (self.is_space_separated, self.is_framed) =
            (self.is_space_separated | row.is_space_separated, self.is_framed | row.is_framed);
    }
}

/// Whether a text is only digits and dots, as nearly all rows and boards are.
#[inline]
pub fn are_plain(text: &[u8]) -> bool {
    text.iter().fold(true, |all, &byte| all & (byte.is_ascii_digit() | (byte == b'.')))
}
