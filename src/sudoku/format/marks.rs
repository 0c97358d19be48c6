//! The grid of pencil marks that forums use. A cell is its digit, or a list of its marks.
//!
//! ```text
//! .-------.--------.
//! | 1  24 | 34  23 |
//! | 34 24 | 134 12 |
//! :-------+--------:
//! ```

use super::line::{Cells, Mark};
use crate::sudoku::digits::{Digit, Digits};
use crate::sudoku::{Board, Size, Symbols};

/// Stands between marks that are numbers.
const SLASH: u8 = b'/';

/// Whether a word is two or more marks: characters in rising order, or numbers between slashes.
pub fn is_list(word: &[u8], size: Size) -> bool {
    let is_symbol = |it: &u8| {
        if size > Size::NINE { it.is_ascii_alphanumeric() } else { (b'1'..=b'9').contains(it) }
    };
    let is_number =
        |part: &[u8]| (1..=2).contains(&part.len()) && part.iter().all(u8::is_ascii_digit);
    match word.contains(&SLASH) {
        true => size > Size::NINE && word.split(|&it| it == SLASH).all(is_number),
        false => word.len() > 1 && word.iter().all(is_symbol) && word.is_sorted_by(|a, b| a < b),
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
    let has_pairs = has_characters && has(&|it| matches!(it, Mark::Number(_)));
    let has_blanks = has(
        &|it| matches!(it, Mark::Character(symbol) if !symbol.is_ascii_alphanumeric() || symbol == b'0' && size <= Size::NINE),
    );
    if cells.lists.is_empty() && (!has_pairs || has_blanks) {
        return None;
    }
    let mut words = cells.lists.iter();
    let list = |&mark: &Mark| match mark {
        Mark::List => match words.next().map_or(&[][..], Vec::as_slice) {
            word if has_slashes => word
                .split(|&it| it == SLASH)
                .map(|it| super::line::mark(it).unwrap_or(Mark::List))
                .collect(),
            word => word.iter().copied().map(Mark::Character).collect(),
        },
        Mark::Number(number) if has_characters => {
            [number / 10, number % 10].map(|it| Mark::Character(b'0' + it)).into()
        }
        mark => vec![mark],
    };
    Some(cells.marks.iter().map(list).collect())
}

/// A cell with one digit is filled, unless that is still among the marks of a cell that it sees.
pub fn board(size: Size, marks: &[Digits]) -> Board {
    let mut board = Board::classic(size, marks.iter().map(|it| it.single()).collect());
    let layout = board.layout.clone();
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
    let (side, box_side) = (board.size().side(), board.size().box_side());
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
            widths.chunks(box_side).map(|it| "-".repeat(it.iter().sum::<usize>() + 2 * it.len()));
        format!("{end}{}{end}\n", Vec::from_iter(boxes).join(joint))
    };
    for (number, row) in words.chunks(side).enumerate() {
        if number.is_multiple_of(box_side) {
            text.extend(rule(if number == 0 { [".", "."] } else { [":", "+"] }).bytes());
        }
        let padded = |(word, &width): (&String, &usize)| {
            format!("{:width$}", if word.is_empty() { "." } else { word })
        };
        let cells = Vec::from_iter(row.iter().zip(&widths).map(padded));
        let boxes = Vec::from_iter(cells.chunks(box_side).map(|cells| cells.join("  ")));
        text.extend(format!("| {} |\n", boxes.join(" | ")).bytes());
    }
    text.extend(rule(["'", "'"]).bytes());
}
