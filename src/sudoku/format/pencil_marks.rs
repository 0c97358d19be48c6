//! Reads and writes the grid of pencil marks that forums use. Each cell is its digit, or a list of
//! its marks.
//!
//! ```text
//! .-------.--------.
//! | 1  24 | 34  23 |
//! | 34 24 | 134 12 |
//! :-------+--------:
//! ```

use std::borrow::Cow;

use bstr::ByteSlice;

use super::cells::{Cells, Token};
use crate::sudoku::digits::{Digit, Digits};
use crate::sudoku::{Board, Boxes, Layout, Size, Symbols};
use crate::text::matrix::Row;

/// Stands between marks that are numbers, and by itself for a cell that has none left.
const SLASH: u8 = b'/';
const NO_MARKS: Token = Token::Character(SLASH);

/// A forum post points at cells with these characters and with small letters.
const ANNOTATIONS: &[u8] = b"*#^@%&+-~'()[]";

/// Whether each word is a value or a list of marks. If every word is as long as a row, the words
/// are rows, unless all are sorted.
pub fn are_lists(words: &Row, size: Size) -> bool {
    let are_rows = words.cells().all(|word| word.len() == size.side());
    Cells::of_words(words.cells()).lists.iter().all(|word| is_list(word, size))
        && (!are_rows || words.cells().all(<[u8]>::is_sorted))
}

/// Whether a line is a whole board in the form of [`in_places`], or its first row. Such a row has
/// 81 characters, but cannot be an ordinary board: it would have a digit twice in a column.
pub fn starts_in_places(text: &[u8]) -> bool {
    let digits = text.iter().filter(|byte| (b'1'..=b'9').contains(byte)).count();
    in_places(text)
        .is_some_and(|cells| cells.tokens.len() > 9 || digits > 9 && text.contains(&b' '))
}

/// Removes the annotations from a row, if it is a row of 9x9 pencil marks between bars.
pub fn without_annotations(row: &[u8]) -> Cow<'_, [u8]> {
    let [b'|', inner @ .., b'|'] = row.trim_ascii() else { return row.into() };
    let bare = Vec::from_iter(
        inner
            .iter()
            .copied()
            .filter(|byte| !ANNOTATIONS.contains(byte) && !byte.is_ascii_lowercase()),
    );
    let words = || bare.fields_with(|c| "| \t".contains(c));
    let are_marks = words().count() == 9 && words().all(|word| matches!(word, [b'1'..=b'9', ..]));
    if are_marks { bare.into() } else { row.into() }
}

/// Reads a row or a board as Sukaku Explainer saves it. Each cell is nine characters, in which each
/// digit has its own place: `.2.4...8.`.
pub fn in_places(text: &[u8]) -> Option<Cells> {
    let places = || text.iter().filter(|place| **place != b' ').zip((b'1'..=b'9').cycle());
    if !places().all(|(&place, digit)| place == digit || b".0".contains(&place)) {
        return None;
    }
    let places = Vec::from_iter(places().map(|(&place, digit)| (place == digit).then_some(digit)));
    let words =
        Vec::from_iter(places.chunks(9).map(|cell| Vec::from_iter(cell.iter().flatten().copied())));
    let is_whole = [81, 729].contains(&places.len()) && !words.iter().any(Vec::is_empty);
    is_whole.then(|| Cells::of_words(words.iter().map(Vec::as_slice)))
}

/// Whether a word is two or more marks: digits, other characters in rising order, or numbers
/// between slashes.
fn is_list(word: &[u8], size: Size) -> bool {
    let is_number =
        |part: &[u8]| (1..=2).contains(&part.len()) && part.iter().all(u8::is_ascii_digit);
    match word.contains(&SLASH) {
        true => size > Size::NINE && word.split(|&byte| byte == SLASH).all(is_number),
        false if size <= Size::NINE => word.iter().all(|byte| (b'1'..=b'9').contains(byte)),
        false => word.iter().all(u8::is_ascii_alphanumeric) && word.is_sorted_by(|a, b| a < b),
    }
}

/// The marks of each cell, or `None` if `cells` are not a grid of pencil marks.
pub fn lists(cells: &Cells, size: Size) -> Option<Vec<Vec<Token>>> {
    let has = |test: &dyn Fn(Token) -> bool| cells.tokens.iter().any(|&token| test(token));
    let has_slashes = cells.lists.iter().any(|list| list.contains(&SLASH));
    // Two digits are one number, unless the board writes its values as single characters.
    let has_characters = !has_slashes
        && (size <= Size::NINE
            || !cells.lists.is_empty()
            || has(
                &|token| matches!(token, Token::Character(symbol) if symbol.is_ascii_alphabetic()),
            ));
    let count =
        |test: &dyn Fn(Token) -> bool| cells.tokens.iter().filter(|&&token| test(token)).count();
    let dead = count(&|token| token == NO_MARKS && cells.is_framed);
    let pairs = count(&|token| has_characters && matches!(token, Token::Number(_)));
    let blanks = count(&|token| match token {
        Token::Character(b'0') => size <= Size::NINE,
        Token::Character(symbol) => !symbol.is_ascii_alphanumeric(),
        _ => false,
    }) - dead;
    // Among empty cells, or alone in a board without a frame, a list is more likely a typo.
    let least = if cells.is_framed { 1 } else { 2 };
    if cells.lists.len() + pairs + dead < least + blanks || cells.lists.is_empty() && blanks > 0 {
        return None;
    }
    let mut words = cells.lists.iter();
    let list = |&token: &Token| match token {
        Token::List => match words.next().map_or(&[][..], Vec::as_slice) {
            word if has_slashes => word
                .split(|&byte| byte == SLASH)
                .map(|number| Token::of(number).unwrap_or(Token::List))
                .collect(),
            word => word.iter().copied().map(Token::Character).collect(),
        },
        Token::Number(number) if has_characters => {
            [number / 10, number % 10].map(|digit| Token::Character(b'0' + digit)).into()
        }
        NO_MARKS => Vec::new(),
        token => vec![token],
    };
    Some(cells.tokens.iter().map(list).collect())
}

/// Makes a board of pencil marks. A cell with one mark is filled, unless a peer with several marks
/// still has that digit.
pub fn board(layout: Cow<'static, Layout>, marks: &[Digits]) -> Board {
    let mut board =
        Board::new(layout.clone(), marks.iter().map(|digits| digits.single()).collect());
    for (cell, digit) in board.cells.iter_mut().enumerate() {
        let is_open = |digit: &mut Digit| {
            layout.peers(cell).any(|peer| marks[peer].contains(*digit) && marks[peer].len() > 1)
        };
        digit.take_if(is_open);
    }
    board.keep_only(marks);
    board
}

pub fn write(board: &Board, symbols: &Symbols, text: &mut Vec<u8>) {
    let (side, Boxes(across, down)) = (board.size().side(), board.layout.ruled());
    let word = |(digit, marks): (&Option<Digit>, Digits)| {
        let mut names = Vec::from_iter(
            digit.iter().copied().chain(marks.iter()).map(|digit| symbols.name(digit)),
        );
        if *symbols == Symbols::Numbers && side > 9 {
            return names.join("/");
        }
        names.sort();
        names.concat()
    };
    let words = Vec::from_iter(board.cells.iter().zip(board.allowed_everywhere()).map(word));
    let width =
        |column| words.iter().skip(column).step_by(side).map(String::len).fold(1, usize::max);
    let widths = Vec::from_iter((0..side).map(width));
    let rule = |[end, joint]: [&str; 2]| {
        let boxes = widths
            .chunks(across)
            .map(|widths| "-".repeat(widths.iter().sum::<usize>() + 2 * widths.len()));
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
