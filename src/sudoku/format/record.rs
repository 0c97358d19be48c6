//! Finds the boards that are one word of a line: alone, or in a table, a link, XML, or HoDoKu's
//! library format.

use bstr::ByteSlice;

use super::cells::{Cells, Token};
use super::known::Known;
use super::style::without_remark;
use crate::text::{Fault, require};

const CELL_COUNT: usize = 81;

/// A run of cells with this many digits is most of a board, and not a date or another number.
const FEWEST_DIGITS_OF_A_BOARD: usize = 11;
const FEWEST_CELLS_OF_A_BOARD: usize = CELL_COUNT / 4;

/// The boards in a line, in order.
pub fn boards_in(text: &[u8], known: Known) -> Result<Vec<Cells>, Fault> {
    if text.trim_ascii_start().starts_with(b"<") {
        return in_xml(text);
    }
    let words = without_remark(text).split(|byte| b" \t,;:|\"".contains(byte));
    let mut words = words.filter(|word| known.board(word.len()).is_some() && !word.contains(&b'+'));
    let is_plain = |word: &&[u8]| {
        word.len() == CELL_COUNT && word.find_not_byteset("0123456789.-_*xX").is_none()
    };
    let (plain, mut found) = (Vec::from_iter(words.clone().filter(is_plain)), runs(text));
    Ok(match words.next() {
        _ if !plain.is_empty() && !text.starts_with(b":") => {
            plain.into_iter().map(Cells::of_characters).collect()
        }
        // A larger board may hold a run of 81 digits and dots by chance.
        Some(word)
            if found.is_empty() || word.len() > CELL_COUNT && word.find_byteset("/=").is_none() =>
        {
            vec![Cells::of_characters(word)]
        }
        _ => {
            if let ([cells], [b"", _, _, _, struck, ..]) =
                (&mut found[..], &Vec::from_iter(text.split_str(":"))[..])
            {
                cells.struck = struck
                    .fields_with(|c| c == ' ')
                    .map(struck_candidate)
                    .collect::<Result<_, _>>()?;
            }
            found
        }
    })
}

/// In HoDoKu's format, `312` is the candidate 3 of row 1, column 2.
fn struck_candidate(word: &[u8]) -> Result<(usize, usize), Fault> {
    require!(
        word.len() == 3 && word.find_not_byteset("123456789").is_none(),
        "a deleted candidate is three digits"
    );
    let [digit, row, column] = [0, 1, 2].map(|at| usize::from(word[at] - b'1'));
    Ok((9 * row + column, digit))
}

/// The runs of exactly 81 digits and dots in `text`. HoDoKu puts a `+` before each cell that the
/// player has filled.
fn runs(text: &[u8]) -> Vec<Cells> {
    let cells = |run: &[u8]| {
        let pluses = run.find_iter("+").enumerate().map(|(earlier, at)| at - earlier);
        Cells {
            entries: pluses.filter(|&cell| cell < CELL_COUNT).collect(),
            ..Cells::of_characters(&run.replace("+", ""))
        }
    };
    let runs = text
        .split(|byte| !byte.is_ascii_digit() && !b".+".contains(byte))
        .filter(|run| run.len() >= CELL_COUNT);
    runs.map(cells).filter(|cells| cells.tokens.len() == CELL_COUNT).collect()
}

/// Whether a comment holds a puzzle, as it does when someone has commented a puzzle out.
pub fn has_puzzle(comment: &[u8]) -> bool {
    let has_givens = |cells: &Cells| cells.tokens.iter().any(|token| !token.is_written_blank());
    !comment.contains_str("regions")
        && runs(comment).iter().any(|cells| !cells.is_full() && has_givens(cells))
}

/// Finds most of a board in a line that would otherwise be skipped as a title, so that the damage
/// is reported.
pub fn damaged_board(text: &[u8]) -> Option<Cells> {
    let is_board = |run: &&[u8]| {
        run.len() > FEWEST_CELLS_OF_A_BOARD
            && run.iter().filter(|byte| byte.is_ascii_digit()).count() >= FEWEST_DIGITS_OF_A_BOARD
    };
    let runs = text.split(|byte| !byte.is_ascii_digit() && !b".-_".contains(byte));
    runs.filter(is_board).max_by_key(|run| run.len()).map(Cells::of_characters)
}

fn in_xml(text: &[u8]) -> Result<Vec<Cells>, Fault> {
    let mut found = Vec::new();
    for (at, piece) in text.split_str("data=").enumerate() {
        let value = piece.get(1..).unwrap_or_default().split(|&byte| byte == piece[0]).next();
        match value.filter(|_| at > 0 && matches!(piece.first(), Some(b'"' | b'\''))) {
            Some(game) if game.starts_with(b"version:") => {
                found.push(saved_game(game).ok_or(UNKNOWN_VERSION)?)
            }
            Some(game) if runs(game).is_empty() && text.contains_str("<game") => {
                return Err("the data of this game is not 81 cells".into());
            }
            _ => found.extend(runs(piece)),
        }
    }
    Ok(found)
}

const UNKNOWN_VERSION: &str =
    "this version of OpenSudoku's saved games is not supported; export plain puzzles";

/// A game that OpenSudoku has exported: after its version, for each cell the value, one to three
/// sets of pencil marks, and whether it can be edited, all between bars.
fn saved_game(data: &[u8]) -> Option<Cells> {
    let start = data.rfind_byteset("; ").map_or(0, |at| at + 1);
    let fields = Vec::from_iter(data[start..].fields_with(|c| c == '|'));
    let per_cell = (3..=5).find(|count| count * CELL_COUNT == fields.len())?;
    let mut cells = Cells::default();
    for (cell, fields) in fields.chunks(per_cell).enumerate() {
        let [[value @ b'0'..=b'9'], .., [editable @ (b'0' | b'1')]] = fields else { return None };
        cells.tokens.push(Token::Character(*value));
        cells.entries.extend((*editable == b'1' && *value != b'0').then_some(cell));
    }
    Some(cells)
}
