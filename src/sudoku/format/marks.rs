//! The grid of pencil marks that forums use. A cell is its digit, or a list of its marks.
//!
//! ```text
//! .-------.--------.
//! | 1  24 | 34  23 |
//! | 34 24 | 134 12 |
//! :-------+--------:
//! ```

use std::borrow::Cow;

use bstr::ByteSlice;

use super::cells::{Cells, Mark};
use crate::sudoku::digits::{Digit, Digits};
use crate::sudoku::{Board, Boxes, Layout, Size, Symbols};
use crate::text::matrix::Row;

/// Stands between marks that are numbers, and by itself for a cell that has none left.
const SLASH: u8 = b'/';
const NO_MARKS: Mark = Mark::Character(SLASH);

/// With these and small letters, a forum post points at cells.
const TAGS: &[u8] = b"*#^@%&+-~'()[]";

/// Whether each word is a value or a list of marks. Words that are all as long as a row are rows.
pub fn are_lists(words: &Row, size: Size) -> bool {
    let are_rows = words.cells().all(|word| word.len() == size.side());
    Cells::of_words(words.cells()).lists.iter().all(|word| is_list(word, size))
        && (!are_rows || words.cells().all(<[u8]>::is_sorted))
}

/// Whether a line is a board [`in_places`], or its first row. As a board in one line, that row would have a
/// digit twice in a column.
pub fn starts_in_places(text: &[u8]) -> bool {
    let digits = text.iter().filter(|byte| (b'1'..=b'9').contains(byte)).count();
    in_places(text).is_some_and(|cells| cells.marks.len() > 9 || digits > 9 && text.contains(&b' '))
}

/// A row without its tags, if it is one of 9x9 marks between bars.
pub fn untagged(row: &[u8]) -> Cow<'_, [u8]> {
    let [b'|', inner @ .., b'|'] = row.trim_ascii() else { return row.into() };
    let bare = Vec::from_iter(
        inner.iter().copied().filter(|byte| !TAGS.contains(byte) && !byte.is_ascii_lowercase()),
    );
    let words = || bare.fields_with(|c| "| \t".contains(c));
    let are_marks = words().count() == 9 && words().all(|word| matches!(word, [b'1'..=b'9', ..]));
    if are_marks { bare.into() } else { row.into() }
}

/// A row or a board as Sukaku Explainer saves it, where each digit has its place: `.2.4...8.`.
pub fn in_places(text: &[u8]) -> Option<Cells> {
    let places = || text.iter().filter(|place| **place != b' ').zip((b'1'..=b'9').cycle());
    places().all(|(&place, digit)| place == digit || b".0".contains(&place)).then_some(())?;
    let places = Vec::from_iter(places().map(|(&place, digit)| (place == digit).then_some(digit)));
    let words =
        Vec::from_iter(places.chunks(9).map(|cell| Vec::from_iter(cell.iter().flatten().copied())));
    let is_whole = [81, 729].contains(&places.len()) && !words.iter().any(Vec::is_empty);
    is_whole.then(|| Cells::of_words(words.iter().map(Vec::as_slice)))
}

/// Whether a word is two or more marks: digits, other characters in rising order, or numbers between
/// slashes.
fn is_list(word: &[u8], size: Size) -> bool {
    let is_number =
        |part: &[u8]| (1..=2).contains(&part.len()) && part.iter().all(u8::is_ascii_digit);
    match word.contains(&SLASH) {
        true => size > Size::NINE && word.split(|&it| it == SLASH).all(is_number),
        false if size <= Size::NINE => word.iter().all(|it| (b'1'..=b'9').contains(it)),
        false => word.iter().all(u8::is_ascii_alphanumeric) && word.is_sorted_by(|a, b| a < b),
    }
}

/// The marks of each cell, if `cells` are a grid of pencil marks. That has no empty cell.
pub fn lists(cells: &Cells, size: Size) -> Option<Vec<Vec<Mark>>> {
    let has = |test: &dyn Fn(Mark) -> bool| cells.marks.iter().any(|&it| test(it));
    let has_slashes = cells.lists.iter().any(|it| it.contains(&SLASH));
    // Two digits are a number, unless the board writes none above 9 like that.
    let has_characters = !has_slashes
        && (size <= Size::NINE
            || !cells.lists.is_empty()
            || has(&|it| matches!(it, Mark::Character(symbol) if symbol.is_ascii_alphabetic())));
    let count = |test: &dyn Fn(Mark) -> bool| cells.marks.iter().filter(|&&it| test(it)).count();
    let dead = count(&|mark| mark == NO_MARKS && cells.is_framed);
    let pairs = count(&|it| has_characters && matches!(it, Mark::Number(_)));
    let blanks = count(
        &|it| matches!(it, Mark::Character(it) if !it.is_ascii_alphanumeric() || it == b'0' && size <= Size::NINE),
    ) - dead;
    // Among empty cells, or alone in a board without a frame, a list is more likely a slip.
    let least = if cells.is_framed { 1 } else { 2 };
    if cells.lists.len() + pairs + dead < least + blanks || cells.lists.is_empty() && blanks > 0 {
        return None;
    }
    let mut words = cells.lists.iter();
    let list = |&mark: &Mark| match mark {
        Mark::List => match words.next().map_or(&[][..], Vec::as_slice) {
            word if has_slashes => {
                word.split(|&it| it == SLASH).map(|it| Mark::of(it).unwrap_or(Mark::List)).collect()
            }
            word => word.iter().copied().map(Mark::Character).collect(),
        },
        Mark::Number(number) if has_characters => {
            [number / 10, number % 10].map(|it| Mark::Character(b'0' + it)).into()
        }
        NO_MARKS => Vec::new(),
        mark => vec![mark],
    };
    Some(cells.marks.iter().map(list).collect())
}

/// A cell with one digit is filled, unless that is still among the marks of a cell that it sees.
pub fn board(layout: Cow<'static, Layout>, marks: &[Digits]) -> Board {
    let mut board = Board::new(layout.clone(), marks.iter().map(|it| it.single()).collect());
    for (cell, digit) in board.cells.iter_mut().enumerate() {
        let is_open = |digit: &mut Digit| {
            layout.peers(cell).any(|it| marks[it].contains(*digit) && marks[it].len() > 1)
        };
        digit.take_if(is_open);
    }
    board.keep_only(marks);
    board
}

pub fn write(board: &Board, symbols: &Symbols, text: &mut Vec<u8>) {
    let (side, Boxes(across, down)) = (board.size().side(), board.layout.ruled());
    let word = |(digit, marks): (&Option<Digit>, Digits)| {
        let mut names =
            Vec::from_iter(digit.iter().copied().chain(marks.iter()).map(|it| symbols.name(it)));
        if *symbols == Symbols::Numbers && side > 9 {
            return names.join("/");
        }
        names.sort();
        names.concat()
    };
    let words = Vec::from_iter(board.cells.iter().zip(board.candidates()).map(word));
    let width =
        |column| words.iter().skip(column).step_by(side).map(String::len).fold(1, usize::max);
    let widths = Vec::from_iter((0..side).map(width));
    let rule = |[end, joint]: [&str; 2]| {
        let boxes =
            widths.chunks(across).map(|it| "-".repeat(it.iter().sum::<usize>() + 2 * it.len()));
        format!("{end}{}{end}\n", Vec::from_iter(boxes).join(joint))
    };
    for (number, row) in words.chunks(side).enumerate() {
        if number.is_multiple_of(down) {
            text.extend(rule(if number == 0 { [".", "."] } else { [":", "+"] }).bytes());
        }
        let padded = |(word, &width): (&String, &usize)| {
            format!("{:width$}", if word.is_empty() { "/" } else { word })
        };
        let cells = Vec::from_iter(row.iter().zip(&widths).map(padded));
        let boxes = Vec::from_iter(cells.chunks(across).map(|cells| cells.join("  ")));
        text.extend(format!("| {} |\n", boxes.join(" | ")).bytes());
    }
    text.extend(rule(["'", "'"]).bytes());
}
