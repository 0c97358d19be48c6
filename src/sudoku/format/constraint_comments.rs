//! Reads and writes the comments that state constraints: `# KIND: CELLS` or `# KIND: CLUE = CELLS`.
//!
//! ```text
//! # cage: 15 = r1c1 r1c2 r2c1
//! # arrow: r5c4 = r4c3 r3c2 r2c2
//! ```
//!
//! They stand above a board whose size is not known yet. So a comment is first kept as a
//! [`Statement`], and becomes a constraint when its board has been read.

use bstr::ByteSlice;

use super::variant_comments::entry;
use crate::sudoku::Size;
use crate::sudoku::constraint::{Clue, ClueForm, Constraint, Kind};
use crate::sudoku::digits::Digit;
use crate::sudoku::game::Position;
use crate::sudoku::size::Cell;
use crate::text::{Fault, excerpt, fault, require};

/// In bytes. The longest constraint takes less than half of this.
const LONGEST: usize = 4096;

pub struct Statement {
    kind: &'static Kind,
    clue: String,
    cells: String,
    /// Whether a further `#` and a remark follow.
    pub has_remark: bool,
}

impl Statement {
    /// Returns `None` for any other comment, and for prose such as `# sum: see below`.
    pub fn of(comment: &[u8]) -> Result<Option<Self>, Fault> {
        let Some((key, value)) = entry(comment) else { return Ok(None) };
        let Some(kind) = Kind::named(&key.to_str_lossy().replace([' ', '_'], "-")) else {
            return Ok(None);
        };
        let value = value.to_str_lossy();
        let (value, remark) = value.split_once('#').unwrap_or((&value, ""));
        let starts_as_clue = value.starts_with(|first: char| "-=0123456789".contains(first));
        let is_other_notation = matches!(value.as_bytes(), [b'(' | b'[', b'0'..=b'9', ..] | [_, b'1'..=b'9', b' ', _, b'1'..=b'9', ..] if !starts_as_clue);
        if !words(value).next().is_some_and(looks_like_cell)
            && !is_other_notation
            && !(starts_as_clue && (value.contains('=') || words(value).any(looks_like_cell)))
        {
            return Ok(None);
        }
        require!(comment.len() <= LONGEST, "a constraint is limited to {LONGEST} bytes");
        require!(Self::of(remark.as_bytes())?.is_none(), "each constraint needs a line of its own");
        require!(!value.starts_with('='), "{}", kind.expected_clue());
        let (clue, cells) = value.split_once('=').unwrap_or(("", value));
        Ok(Some(Self {
            kind,
            clue: clue.to_owned(),
            cells: cells.to_owned(),
            has_remark: !remark.is_empty(),
        }))
    }

    pub fn constraint(&self, size: Size) -> Result<Constraint, Fault> {
        let (kind, wrong_clue) = (self.kind, || Fault::new(self.kind.expected_clue()));
        let cells = |text| words(text).map(|word| cell(word, size)).collect::<Result<Vec<_>, _>>();
        let clue = match (kind.clue, &Vec::from_iter(words(&self.clue))[..]) {
            _ if self.cells.starts_with(|first: char| first.is_ascii_digit())
                && self.clue.is_empty() =>
            {
                return Err(wrong_clue());
            }
            (_, []) => Clue::None,
            (ClueForm::Cells, clue) if clue.iter().copied().all(looks_like_cell) => {
                Clue::Cells(cells(&self.clue)?)
            }
            (ClueForm::Digits, clue) => Clue::Digits(digits(clue, size).ok_or_else(wrong_clue)?),
            (_, [number]) => Clue::Number(number.parse().map_err(|_| wrong_clue())?),
            _ => return Err(wrong_clue()),
        };
        Constraint::new(kind, clue, cells(&self.cells)?, size)
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|gap: char| gap.is_whitespace() || ",;\"".contains(gap))
        .filter(|word| !word.is_empty())
}

fn looks_like_cell(word: &str) -> bool {
    matches!(word.as_bytes(), [b'r' | b'R', b'0'..=b'9', ..])
}

pub fn cell(name: &str, size: Size) -> Result<Cell, Fault> {
    let position = Position::parse(name);
    position.ok_or_else(|| fault!("{} is no cell, such as r1c2", excerpt(name)))?.on(size)
}

/// Digits are numbers, as sums are. Up to 9x9 they need no spaces between them.
fn digits(words: &[&str], size: Size) -> Option<Vec<Digit>> {
    let digit = |word: &str| Digit::new(word.parse().ok()?).filter(|at| at.index() < size.side());
    let numbers = words.iter().flat_map(|word| word.split_inclusive(|_| size <= Size::NINE));
    numbers.map(digit).collect()
}

/// The comment that states a constraint, without its `#`.
pub fn text(constraint: &Constraint, size: Size) -> String {
    let names = |cells: &[Cell]| Vec::from_iter(cells.iter().map(|&cell| size.cell_name(cell)));
    let clue = match &constraint.clue {
        Clue::None => Vec::new(),
        Clue::Number(number) => vec![number.to_string()],
        Clue::Digits(digits) => digits.iter().map(|digit| digit.number().to_string()).collect(),
        Clue::Cells(cells) => names(cells),
    };
    let equals = Vec::from_iter((!clue.is_empty()).then(|| "=".to_owned()));
    format!(
        "{}: {}",
        constraint.kind.name,
        [clue, equals, names(&constraint.cells)].concat().join(" ")
    )
}
