//! Finds the 9x9 boards that other programs put in a line of their own making: a link, JSON, XML,
//! or HoDoKu's library format.

use bstr::ByteSlice;

use crate::text::Fault;

const CELL_COUNT: usize = 81;

/// A board as 81 digits and dots.
pub struct Found {
    pub cells: Vec<u8>,
    /// The same without the player's entries, if the line tells those apart.
    pub givens: Option<Vec<u8>>,
}

impl Found {
    /// Each cell, and whether it is an entry.
    fn of(cells: impl Iterator<Item = (u8, bool)>) -> Option<Self> {
        let (cells, givens): (Vec<_>, Vec<_>) =
            cells.map(|(cell, is_entry)| (cell, if is_entry { b'.' } else { cell })).unzip();
        let givens = Some(givens).filter(|givens| *givens != cells);
        (cells.len() == CELL_COUNT).then_some(Self { cells, givens })
    }

    pub fn is_full(&self) -> bool {
        self.cells.find_byteset(".0").is_none()
    }
}

/// The boards in a line, in order.
pub fn boards_in(text: &[u8]) -> Result<Vec<Found>, Fault> {
    let mut found = Vec::new();
    for (at, piece) in text.split_str("data=").enumerate() {
        let value = piece.get(1..).unwrap_or_default().split(|&byte| byte == piece[0]).next();
        let attribute = value.filter(|_| at > 0 && matches!(piece.first(), Some(b'"' | b'\'')));
        match attribute {
            Some(game) if game.starts_with(b"version:") => found.push(saved_game(game)?),
            Some(game) if runs(game).next().is_none() && text.contains_str("<game") => {
                return Err(Fault::new("the data of this game is not 81 cells"));
            }
            _ => found.extend(runs(piece)),
        }
    }
    Ok(found)
}

/// Runs of exactly 81 digits and dots. HoDoKu puts a `+` before each entry.
fn runs(text: &[u8]) -> impl Iterator<Item = Found> {
    let runs = text.split(|byte| !byte.is_ascii_digit() && !b".+".contains(byte));
    runs.filter(|run| run.len() >= CELL_COUNT).filter_map(|run| {
        let cells = run.iter().enumerate().filter(|(_, cell)| **cell != b'+');
        Found::of(cells.map(|(at, &cell)| (cell, run[..at].ends_with(b"+"))))
    })
}

/// A game that OpenSudoku has exported: after its version, for each cell the value, one or two sets
/// of pencil marks, and whether it can be edited, all between bars.
fn saved_game(data: &[u8]) -> Result<Found, Fault> {
    let start = data.rfind_byteset("; ").map_or(0, |at| at + 1);
    let fields: Vec<_> =
        data[start..].split(|&byte| byte == b'|').filter(|it| !it.is_empty()).collect();
    let per_cell = fields.len() / CELL_COUNT;
    let cell = |fields: &[&[u8]]| match fields {
        [[value @ b'0'..=b'9'], .., [editable @ (b'0' | b'1')]] => {
            Some((*value, *editable == b'1'))
        }
        _ => None,
    };
    let cells = (3..=4)
        .contains(&per_cell)
        .then(|| fields.chunks(per_cell).map(cell).collect::<Option<Vec<_>>>());
    cells.flatten().and_then(|cells| Found::of(cells.into_iter())).ok_or_else(|| {
        "this version of OpenSudoku's saved games is not supported; export plain puzzles".into()
    })
}
