//! Classifies a line, and picks the format of the board that starts there.
//!
//! A line is first tested for being a [`Decoration`], which holds no cells. [`Format::of`] then
//! tries the other possibilities, from the most distinctive to the least:
//!
//! ```text
//! 53..7....              nine digits and dots: a row
//! 53  7                  nine such lines: rows with spaces for empty cells
//! [Puzzle]    3 3        a section of a saved game, or a size
//! [[5,3,0,...            lists in brackets
//! .2.4...8. 1.3...       pencil marks as Sukaku Explainer saves them
//! 17,53..7....6..1...    a record: a whole board as one word
//! 5 3 . | . 7 . | . . .  a row of fields, words or characters
//! Sunday's puzzle        a title
//! ```

use bstr::ByteSlice;

use super::cells::{BLANK, Cells, DASH, Token, are_plain};
use super::known::Known;
use super::style::{Style, is_drawing, is_gap, without_remark};
use super::{pencil_marks, record};
use crate::sudoku::{Boxes, Size};
use crate::text::fields::{is_comment, is_fence};
use crate::text::matrix::Lists;
use crate::text::table::Dialect;
use crate::text::{Fault, Input, Line, as_text, excerpt, require};

/// A line that holds no cells, wherever it stands.
pub enum Decoration {
    Blank,
    Comment,
    /// The lines of a drawn box.
    Rule,
    /// A number of dashes or blank fields. This is an empty row if the board writes its empty cells
    /// that way. Otherwise it is a rule, or a spreadsheet's padding.
    Filler(Token, usize),
}

/// What a line outside a board is, if it is no decoration.
pub enum Format {
    Title,
    /// The size or the number of the board that follows, or the shape of its boxes.
    Number(Option<Boxes>),
    /// A line that labels this many columns with numbers or letters.
    Labels(usize),
    /// A section in which a program has saved something besides the puzzle.
    OtherSection,
    /// Boards that are each one word of the line, among other text or alone.
    Record(Vec<Cells>),
    /// JSON, or other lists in brackets.
    Lists,
    /// The first row of a grid, or a whole board.
    Cells(Style),
}

impl Decoration {
    pub fn of(text: &[u8]) -> Option<Self> {
        let count = |set: &[u8]| text.iter().filter(|byte| set.contains(byte)).count();
        let content = text.trim_ascii();
        Some(match content {
            [_, ..] if are_plain(content) => return None,
            [] if count(b"\t") < 3 => Self::Blank,
            _ if is_comment(content) || content.starts_with(b"//") => Self::Comment,
            // A spreadsheet quotes a comment that has a comma.
            [b'"', b'#', b' ', ..] => Self::Comment,
            _ if count(b",;\t \"") == text.len() => Self::Filler(BLANK, count(b",;\t") + 1),
            _ if count(b"-| \t") == text.len() && content.contains(&b'-') => {
                Self::Filler(DASH, count(b"-"))
            }
            _ if is_fence(content) || is_rule(content) => Self::Rule,
            _ => return None,
        })
    }
}

impl Format {
    /// `line` has just been taken from the input, and `ahead` are the lines below it.
    pub fn of(line: Line, known: Known, ahead: &mut Input) -> Result<Self, Fault> {
        let content = line.text.trim_ascii();
        if line.text.len() == 9 && are_plain(line.text) {
            return Ok(Self::Cells(Style::Characters));
        } else if ahead.look_ahead(|ahead| has_spaces_for_blanks(line.text, ahead)) {
            return Ok(Self::Cells(Style::Spaces));
        } else if let Some(format) = section(content).or_else(|| number(line.text, known)) {
            return Ok(format);
        } else if Lists::opening(content).is_some() && !is_bracketed_row(content) {
            return Ok(Self::Lists);
        } else if pencil_marks::starts_in_places(content) {
            return Ok(Self::Cells(Style::Places));
        }
        require!(
            !content.starts_with(b"#"),
            "{} starts with a spreadsheet's error",
            excerpt(content)
        );
        let boards = record::boards_in(line.text, known)?;
        let is_tag = content.starts_with(b"<");
        require!(
            !is_tag || line.terminated || content.ends_with(b">"),
            "this tag has no end; is the input cut short?"
        );
        let row = Line { text: without_remark(line.text), ..line };
        let format = (!boards.is_empty()).then_some(Self::Record(boards));
        let format = format.or_else(|| style_of(row, known).filter(|_| !is_tag));
        let damaged = || record::damaged_board(content).map(|cells| Self::Record(vec![cells]));
        Ok(format.or_else(damaged).unwrap_or(Self::Title))
    }
}

/// Whether a line is one list of cells, and so a row like any other.
fn is_bracketed_row(content: &[u8]) -> bool {
    let [b'[' | b'{', inner @ .., b']' | b'}'] = content.strip_suffix(b",").unwrap_or(content)
    else {
        return false;
    };
    inner.find_byteset("[{:").is_none() && record::damaged_board(inner).is_none()
}

/// Recognises the name of a section, such as `[Puzzle]`.
fn section(content: &[u8]) -> Option<Format> {
    let name = content.strip_prefix(b"[")?.strip_suffix(b"]")?.to_ascii_lowercase();
    let others = ["state", "pencil", "colo", "solution", "candidate"];
    let is_other = others.iter().any(|other| name.starts_with(other.as_bytes()));
    let is_name = name.first()?.is_ascii_alphabetic() && has_word(&name) && !name.contains(&b',');
    is_name.then_some(if is_other { Format::OtherSection } else { Format::Title })
}

/// Picks the style of a line of cells, or recognises a line of labels. Returns `None` for prose.
fn style_of(line: Line, known: Known) -> Option<Format> {
    let (row, words) = (Style::Words.row(line), Style::Words.cells(line));
    let is_list = line.text.find_byteset("[{").is_some();
    let delimiter = b"\t;,".iter().find(|delimiter| line.text.contains(delimiter) && !is_list);
    let table = delimiter.map(|&delimiter| Style::Table(Dialect::of_line(b"", delimiter)));
    let fields = table.unwrap_or(Style::Words).row(line);
    // Labels such as 1 to 9 could also be a row. Nine of them are a row only if they start at the
    // margin with a 1. Any other number of them is a row if a board can be that wide.
    let is_row = match row.as_labels() {
        Some(9) => fields.label() == b"1" && !line.text.starts_with(b"  "),
        _ => known.row(fields.width()).is_some() && words.lists.is_empty(),
    };
    if let Some(count) = row.as_labels().filter(|&count| !is_row && known.row(count).is_some()) {
        return Some(Format::Labels(count));
    }
    // Blank fields are usually empty cells. They are a margin if they indent a whole row, or if the
    // row writes its empty cells out.
    let is_whole = known.row(words.tokens.len()).is_some();
    let has_margin = match known.row(fields.width()).is_some_and(Size::is_square) {
        true => is_whole && words.has_written_blank() && fields.cells().last() == Some(b""),
        false => {
            words.has_written_blank()
                || is_whole
                    && line.text.starts_with(b"\t")
                    && fields.width() == words.tokens.len() + 1
        }
    };
    let table = table.filter(|_| !has_margin);
    let has_few_typos = 2 * words.lists.len() < words.tokens.len();
    let are_lists = |size| pencil_marks::are_lists(&row, size);
    Some(Format::Cells(match table {
        Some(table) if has_few_typos && fields.width() >= Size::FOUR.side() => table,
        _ if has_few_typos && words.tokens.len() >= Size::FOUR.side() => Style::Words,
        _ if known.row(words.tokens.len()).is_some_and(are_lists) => Style::Words,
        _ if row.is_blank() || is_prose(line.text) && !is_row_of_letters(line, known) => {
            return None;
        }
        _ => Style::Characters,
    }))
}

/// Whether this line and the next eight are digits and spaces, as wide as a board.
fn has_spaces_for_blanks(first: &[u8], ahead: &mut Input) -> bool {
    let fits = |text: &[u8]| text.len() <= 9 && text.find_not_byteset(" 123456789").is_none();
    let is_small_row = matches!(first, [_, b' ', _, b' ', _, b' ', _]) && !first.contains_str("  ");
    let mut rows = vec![first.to_vec()];
    while rows.len() < 9
        && first.contains(&b' ')
        && !is_small_row
        && fits(&rows[rows.len() - 1])
        && let Ok(Some(line)) = ahead.next_line()
    {
        rows.push(line.text.to_vec());
    }
    // An empty line at the end may only stand between two boards.
    rows.get(8).is_some_and(|last| fits(last) && !last.is_empty())
        && rows.iter().any(|row| row.contains_str("  "))
}

/// Recognises a line of one or two numbers, such as `9`, `3 3`, `16x16` or `2 3`. None of these can
/// be a row.
fn number(text: &[u8], known: Known) -> Option<Format> {
    let words = text.fields_with(|c| " \t,;xX".contains(c));
    let value = |word: &[u8]| as_text(word).parse().ok().filter(|_| word.len() <= 3);
    let numbers: Vec<usize> = words.take(3).map(value).collect::<Option<_>>()?;
    // With more characters than it takes to separate the numbers, the line is a row with empty
    // cells.
    let others = text.iter().filter(|byte| !byte.is_ascii_digit() && **byte != b' ');
    if others.count() >= numbers.len() {
        return None;
    }
    match numbers[..] {
        [_] => Some(Format::Number(None)),
        [a, b] if a == b && (a <= 8 || known.row(a).is_some()) => Some(Format::Number(None)),
        [a @ 2..=8, b @ 2..=8] if a < b => Some(Format::Number(Some(Boxes(b, a)))),
        _ => None,
    }
}

fn is_rule(content: &[u8]) -> bool {
    let is_stroke = |c: char| matches!(c, '-' | '=' | '─' | '━' | '═' | '╌');
    let corners = if content.contains_str("---") { "*.:' \t,`" } else { "*.:' \t" };
    content.chars().all(|c| is_stroke(c) || is_drawing(c) || corners.contains(c))
        && content.chars().filter(|&c| is_stroke(c)).count()
            > content.iter().filter(|&&byte| byte == b'.').count()
}

fn has_word(text: &[u8]) -> bool {
    let is_letter = |c: char| c.is_alphabetic() && !c.eq_ignore_ascii_case(&'x');
    text.chars().zip(text.chars().skip(1)).any(|(a, b)| is_letter(a) && is_letter(b))
}

/// Whether a line has words, and is not a row of digits and dots with a typo in it.
fn is_prose(text: &[u8]) -> bool {
    let letters = text.chars().filter(|c| c.is_alphabetic()).count();
    has_word(text)
        && text.iter().filter(|&&byte| byte.is_ascii_digit() || byte == b'.').count() <= 3 * letters
}

/// Whether a line has just the letters of a large board, in groups of one length.
fn is_row_of_letters(line: Line, known: Known) -> bool {
    let characters = || line.text.chars().filter(|&c| !is_gap(c));
    let count = characters().count();
    let Some(size) = known.row(count).or(known.board(count)) else { return false };
    let last_letter =
        if size <= Size::SIXTEEN { char::from(b'A' + size.side() as u8 - 1) } else { 'Z' };
    let is_value = |c: char| match known.symbols {
        Some(symbols) => c.is_ascii() && symbols.digit_of(c as u8).is_some(),
        None => {
            size > Size::NINE && c.is_ascii_alphanumeric() && c.to_ascii_uppercase() <= last_letter
        }
    };
    let lengths = Vec::from_iter(line.text.fields_with(is_gap).map(<[u8]>::len));
    lengths.iter().all(|length| *length == lengths[0])
        && characters().all(|c| ".0-_".contains(c) || is_value(c))
}
