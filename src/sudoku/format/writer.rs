//! Writes a board as text, in one of the shapes that the reader can read back.

use super::Shape;
use crate::sudoku::digits::{Digit, Digits};
use crate::sudoku::size::Cell;
use crate::sudoku::{Board, Boxes, Symbols};

/// Writes a board, after the comments that its layout needs.
pub fn write(board: &Board, symbols: &Symbols, shape: Shape, text: &mut Vec<u8>) {
    if shape == Shape::Link {
        return text.extend((super::import::link(board) + "\n").bytes());
    }
    super::variant_comments::write(&board.layout, shape, text);
    write_cells(board, symbols, shape, text);
}

pub fn write_cells(board: &Board, symbols: &Symbols, shape: Shape, text: &mut Vec<u8>) {
    if shape == Shape::Marks {
        return super::pencil_marks::write(board, symbols, text);
    }
    let (side, Boxes(across, down)) = (board.size().side(), board.layout.ruled());
    let push_cells = |text: &mut Vec<u8>, cells: &[Option<Digit>]| match (symbols, shape) {
        // The usual case needs no table, and so is done a vector at a time.
        (Symbols::Characters(symbols), Shape::Grid | Shape::Line) if **symbols == *b"123456789" => {
            text.extend(
                cells.iter().map(|cell| cell.map_or(b'.', |digit| b'1' + digit.index() as u8)),
            );
        }
        (Symbols::Characters(symbols), Shape::Grid | Shape::Line) => {
            text.extend(cells.iter().map(|cell| cell.map_or(b'.', |digit| symbols[digit.index()])));
        }
        _ => {
            let width = if *symbols == Symbols::Numbers && side > 9 && shape != Shape::Line {
                2
            } else {
                1
            };
            let name = |cell: &Option<Digit>| {
                format!("{:>width$}", cell.map_or(".".to_owned(), |digit| symbols.name(digit)))
            };
            text.extend(cells.iter().map(name).collect::<Vec<_>>().join(" ").bytes());
        }
    };
    if shape != Shape::Boxed {
        for row in board.cells.chunks(if shape == Shape::Line { board.cells.len() } else { side }) {
            push_cells(text, row);
            text.push(b'\n');
        }
        return;
    }
    for (number, row) in board.cells.chunks(side).enumerate() {
        let mut line = Vec::new();
        for (index, cells) in row.chunks(across).enumerate() {
            line.extend_from_slice(if index > 0 { b" | " } else { b"" });
            push_cells(&mut line, cells);
        }
        if number > 0 && number.is_multiple_of(down) {
            // Where a box is as wide as the board, dashes could be taken for empty cells.
            let stroke = if across < side { b'-' } else { b'=' };
            text.extend(line.iter().map(|&byte| if byte == b'|' { b'+' } else { stroke }));
            text.push(b'\n');
        }
        text.extend(line);
        text.push(b'\n');
    }
}

/// The values that a cell allows and excludes, as two lines. A given allows only its own.
pub fn info(board: &Board, givens: &Board, cell: Cell, symbols: &Symbols) -> [String; 2] {
    let allowed = givens.cells[cell].map_or_else(|| board.allowed(cell), Digits::only);
    [allowed, board.size().all_digits() - allowed].map(|digits| symbols.names(digits))
}
