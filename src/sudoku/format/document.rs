//! Reads the boards in JSON, or in other lists in brackets, such as a Python literal.
//! `text::matrix` parses the lists, and this file decides which of them are boards.

use bstr::ByteSlice;

use super::cells::{Cells, Grid, Token};
use super::known::Known;
use super::preamble::Preamble;
use super::reader::Boards;
use super::style::Style;
use super::unapplied::{Form, Mention};
use super::{import, record};
use crate::text::fields::{is_among, is_missing};
use crate::text::matrix::{Lists, Matrix, Row};
use crate::text::{Fault, Input, Line};

/// Reads the document that starts on the line `first`, which has just been taken from the input.
pub fn read(first: Line, input: &mut Input, preamble: &mut Preamble) -> Result<Boards, Fault> {
    let (mut lists, mut grids, known) = (Lists::default(), Vec::new(), preamble.known());
    let mut text = first.text.to_vec();
    lists.read(first)?;
    while lists.is_open()
        && let Some(line) = input.next_line()?
    {
        lists.read(line)?;
        text.extend([b"\n", line.text].concat());
    }
    if let Some(imported) = import::in_json(&text, first.number, input)? {
        return Ok(Boards::Imported(Box::new(imported)));
    }
    input.monitor().pass_over(first.number, "what these lists hold besides the board");
    let mut first_fault = None;
    for matrix in lists.finish(input.lines_read())? {
        let (line, summary) = (matrix.rows[0].line, matrix.summary());
        preamble.note_rule_words(Line::new(line, &summary));
        match boards_in(&matrix, known) {
            Ok(boards) => grids.extend(boards),
            Err(fault) if matrix.key.is_empty() || matrix.is_value() => return Err(fault),
            Err(_) if is_among(&matrix.key, "size, dimension, dimensions, shape") => {}
            // Words do no harm, but other numbers beside a board may be a cage or another rule.
            Err(_) if summary[matrix.key.len()..].find_byteset("0123456789").is_none() => {}
            Err(fault) => {
                preamble.note(line, Mention { words: matrix.key.to_string(), form: Form::Data });
                first_fault.get_or_insert(fault);
            }
        }
    }
    first_fault.filter(|_| grids.is_empty()).map_or(Ok(Boards::Grids(grids)), Err)
}

fn are_cells(row: &Row) -> bool {
    row.cells().any(|cell| Token::of(cell).is_some() || is_missing(cell))
}

/// The boards in one matrix. Each list of cells, and each string in a list, is a row or a whole
/// board. A lone value under a key is a board only if it is as long as one.
fn boards_in(matrix: &Matrix, known: Known) -> Result<Vec<Grid>, Fault> {
    let mut grids: Vec<Grid> = Vec::new();
    for row in &matrix.rows {
        let in_string = |text| Style::Characters.cells(Line::new(row.line, text));
        let pieces = match record::boards_in(row.label(), known)? {
            boards if matrix.is_value() && boards.is_empty() => {
                Vec::from_iter(record::damaged_board(row.label()))
            }
            boards if matrix.is_value() => boards,
            _ if are_cells(row) => vec![Cells::of_words(row.cells())],
            _ => row.cells().map(in_string).collect(),
        };
        for cells in pieces {
            match grids.last_mut().filter(|grid| !grid.is_whole()) {
                Some(grid) => grid.add(cells, row.line)?,
                None => grids.push(Grid::new(cells, row.line, known)?),
            }
        }
    }
    match grids.last() {
        Some(grid) if !grid.is_whole() => Err(grid.cut_short()),
        _ => Ok(grids),
    }
}
