//! Says what one line of a puzzle file is.

use bstr::ByteSlice;

use super::Hints;
use crate::sudoku::Size;

/// A cell as it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Character(u8),
    /// Two decimal digits.
    Number(u8),
}

pub struct Cells {
    pub marks: Vec<Mark>,
    /// Whether each cell stands apart, as numbers must.
    pub is_spaced: bool,
}

pub enum Kind {
    Blank,
    Comment,
    /// The lines of a drawn box.
    Rule,
    Title,
    PuzzleSection,
    OtherSection,
    /// A row or a whole board, if their number is right.
    Cells(Cells),
}

pub fn classify(text: &[u8], hints: &Hints) -> Kind {
    let content = text.trim_ascii();
    let content = content.strip_prefix("\u{feff}".as_bytes()).unwrap_or(content);
    // A spreadsheet saves an empty row as tabs alone.
    if content.is_empty() && (text.contains(&b' ') || Size::with_side(text.len() + 1).is_none()) {
        return Kind::Blank;
    }
    match content {
        [b'#', ..] | [b'/', b'/', ..] => return Kind::Comment,
        _ if content.eq_ignore_ascii_case(b"[puzzle]") => return Kind::PuzzleSection,
        [b'[', first, second, .., b']']
            if first.is_ascii_alphabetic() && second.is_ascii_alphabetic() =>
        {
            return Kind::OtherSection;
        }
        _ if is_rule(content) => return Kind::Rule,
        _ => {}
    }
    let text = if text.starts_with("\u{feff}".as_bytes()) { content } else { text };
    let text = &text
        [..[text.find("#"), text.find("//")].into_iter().flatten().min().unwrap_or(text.len())];
    let fields = || text.split(|byte| b" \t,;:|\"".contains(byte));
    let is_board = |field: &&[u8]| {
        Size::with_cell_count(field.len())
            .is_some_and(|size| size > Size::FOUR || hints.size == Some(size) && !is_word(field))
    };
    if let Some(field) = fields().find(is_board) {
        return Kind::Cells(Cells {
            marks: field.iter().copied().map(Mark::Character).collect(),
            is_spaced: false,
        });
    }
    let cells = split(text);
    let has_long_field = fields().any(|field| field.len() > 40);
    if !has_long_field && is_prose(text) && !is_row_of_letters(text, &cells, hints) {
        Kind::Title
    } else {
        Kind::Cells(cells)
    }
}

fn is_rule(content: &[u8]) -> bool {
    let is_stroke = |c: char| matches!(c, '-' | '=' | '─' | '━' | '═' | '╌');
    content.chars().all(|c| is_stroke(c) || is_drawing(c) || "*.:' \t".contains(c))
        && content.chars().filter(|&c| is_stroke(c)).count()
            > content.iter().filter(|&&byte| byte == b'.').count()
}

fn is_drawing(character: char) -> bool {
    matches!(character, '|' | '+' | '!' | '\u{2500}'..='\u{257f}')
}

fn is_word(text: &[u8]) -> bool {
    let is_letter = |c: char| c.is_alphabetic() && !c.eq_ignore_ascii_case(&'x');
    text.chars().zip(text.chars().skip(1)).any(|(a, b)| is_letter(a) && is_letter(b))
}

/// Whether a line has words, and is not a row of digits and dots with a slip in it.
fn is_prose(text: &[u8]) -> bool {
    let letters = text.chars().filter(|c| c.is_alphabetic()).count();
    is_word(text)
        && text.iter().filter(|&&byte| byte.is_ascii_digit() || byte == b'.').count() <= 3 * letters
}

fn is_row_of_letters(text: &[u8], cells: &Cells, hints: &Hints) -> bool {
    let count = cells.marks.len();
    let Some(size) = Size::with_side(count).or(Size::with_cell_count(count)) else { return false };
    let last_letter = if size == Size::SIXTEEN { b'P' } else { b'Z' };
    let is_cell = |mark: &Mark| match (*mark, &hints.symbols) {
        (Mark::Number(_) | Mark::Character(b'.' | b'0'), _) => true,
        (Mark::Character(character), Some(symbols)) => symbols.digit_of(character).is_some(),
        (Mark::Character(character), None) => {
            size > Size::NINE
                && character.is_ascii_alphanumeric()
                && character.to_ascii_uppercase() <= last_letter
        }
    };
    let groups = || text.fields_with(|c| is_gap(c) || c == ',');
    let is_regular = groups().all(|group| Some(group.len()) == groups().next().map(<[u8]>::len));
    is_regular && cells.marks.iter().all(is_cell)
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || is_drawing(character) || matches!(character, '"' | '[' | ']')
}

fn split(text: &[u8]) -> Cells {
    let is_whole = |count| Size::with_side(count).or(Size::with_cell_count(count)).is_some();
    // Between delimiters, nothing at all is an empty cell.
    if let Some(delimiter) =
        [b',', b';', b'\t'].into_iter().find(|delimiter| text.contains(delimiter))
    {
        let fields: Vec<_> =
            text.split(|&byte| byte == delimiter).map(|field| field.trim_with(is_gap)).collect();
        let has_spare =
            fields.last().is_some_and(|last| last.is_empty()) && is_whole(fields.len() - 1);
        let marks: Option<Vec<_>> = fields[..fields.len() - usize::from(has_spare)]
            .iter()
            .map(|field| mark(field))
            .collect();
        if let Some(marks) = marks.filter(|marks| delimiter != b'\t' || is_whole(marks.len())) {
            return Cells { marks, is_spaced: true };
        }
    }
    let groups: Vec<_> = text.fields_with(|c| is_gap(c) || matches!(c, ',' | ';')).collect();
    match groups.iter().map(|group| mark(group)).collect::<Option<Vec<_>>>() {
        // Two groups of two are a row of a 4x4 board.
        Some(marks) if marks.len() > 2 => Cells { marks, is_spaced: true },
        _ => {
            let characters = groups.into_iter().flat_map(ByteSlice::chars);
            Cells {
                marks: characters
                    .map(|c| Mark::Character(if c.is_ascii() { c as u8 } else { b'?' }))
                    .collect(),
                is_spaced: false,
            }
        }
    }
}

fn mark(field: &[u8]) -> Option<Mark> {
    match *field {
        [] | [b'.', b'.'] => Some(Mark::Character(b'.')),
        [character] | [b'0', character @ b'0'..=b'9'] => Some(Mark::Character(character)),
        [tens @ b'0'..=b'9', units @ b'0'..=b'9'] => {
            Some(Mark::Number((tens - b'0') * 10 + (units - b'0')))
        }
        _ => None,
    }
}
