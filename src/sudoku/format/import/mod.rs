//! The forms in which other programs publish killer and variant sudoku. Each gives a whole puzzle,
//! with its constraints. Nothing is fetched, so a link is read only if it holds its puzzle.
//!
//! | module | reads |
//! | --- | --- |
//! | `fpuzzles` | the JSON of f-puzzles, which `link` unpacks from a link. It is written too. |
//! | `killer_code` | `3x3::k:` |
//! | `solo` | a game ID of Simon Tatham's Solo |

mod fpuzzles;
mod killer_code;
mod link;
mod solo;

use bstr::ByteSlice;
use serde_json::value::RawValue;

use super::unapplied::Mention;
use crate::sudoku::digits::Digit;
use crate::sudoku::{Board, Size, Variant};
use crate::text::{Fault, Input, Line, fault};

pub struct Imported {
    pub size: Size,
    pub variant: Variant,
    pub givens: Vec<Option<Digit>>,
    pub name: String,
    /// The rules that its prose speaks of.
    pub mentions: Vec<Mention>,
}

impl Imported {
    fn new(size: Size, variant: Variant, givens: Vec<Option<Digit>>) -> Self {
        Self { size, variant, givens, name: String::new(), mentions: Vec::new() }
    }
}

/// The puzzle in a line that has a link or a code as one of its words. `input` has just given that
/// line.
pub fn in_line(line: Line, input: &mut Input) -> Result<Option<Imported>, Fault> {
    if line.text.find_byteset(":#/").is_none() && !line.text.contains_str(link::START) {
        return Ok(None);
    }
    let text = line.text.to_str_lossy();
    let mut puzzles = Vec::new();
    for word in text.split(|gap: char| gap.is_whitespace() || "\"'<>()[]".contains(gap)) {
        // In a table, other fields may stand before a code or a link.
        let word = word.find("http").or(word.find("3x3:")).map_or(word, |start| &word[start..]);
        puzzles.extend(match link::unpack(word)? {
            Some(json) => {
                let is_whole = serde_json::from_str::<&RawValue>(&json).is_ok();
                let puzzle = is_whole.then(|| in_json(json.as_bytes(), line.number, input));
                Some(puzzle.transpose()?.flatten().ok_or(link::DAMAGED)?)
            }
            None if word.starts_with("3x3:") && word.contains(":k:") => {
                Some(killer_code::read(word)?)
            }
            None => solo::read(word)?,
        });
    }
    if puzzles.len() > 1 {
        input.note(line.fault("only the first puzzle of this line is read"));
    }
    if puzzles.is_empty() && link::is_short(text.trim()) && !has_board_below(input) {
        return Err(link::SHORT.into());
    }
    Ok(puzzles.into_iter().next())
}

/// A short link above a board is only its title.
fn has_board_below(input: &mut Input) -> bool {
    input.look_ahead(|ahead| {
        ahead.skip_blank_lines().is_ok()
            && ahead.next_line().is_ok_and(|line| {
                line.is_some_and(|line| !line.text.contains(&b':') || line.text.starts_with(b"#"))
            })
    })
}

/// The puzzle in a document that starts on `line`, if that is the JSON of f-puzzles.
pub fn in_json(text: &[u8], line: u64, input: &mut Input) -> Result<Option<Imported>, Fault> {
    if !fpuzzles::is_puzzle(text) {
        return Ok(None);
    }
    let puzzle = serde_json::from_slice(text).map_err(|error| {
        let message = error.to_string();
        let cause = message.split(" at line").next().unwrap_or_default();
        Fault::at(line + error.line() as u64 - 1, fault!("this is not valid JSON: {cause}"))
    })?;
    fpuzzles::notes(&puzzle).for_each(|note| input.note(Fault::at(line, note)));
    fpuzzles::read(&puzzle).map(Some)
}

/// A link that opens a board in f-puzzles.
pub fn link(board: &Board) -> String {
    link::pack(&fpuzzles::export::json(board).to_string())
}
