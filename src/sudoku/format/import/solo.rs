//! The game IDs of Simon Tatham's Solo, such as `2x2k:p,ab_____b_aa_a_a_,3a7a9a5_3_4d9b`.
//!
//! Before the colon stand the height and the width of a box, or one side and `j` for a jigsaw; then
//! `x` for diagonals and `k` for a killer. After it stand the givens, the walls of any regions, the
//! walls of any cages, and the sum of each cage at its first cell.
//!
//! In a list of numbers, a letter skips 1 to 26 cells. In a list of walls, `_` is a wall, and a
//! letter skips 1 to 25 edges before one; `z` skips 25 and has no wall. The edges within rows come
//! first, row by row, and then those within columns, column by column.

use percent_encoding::percent_decode_str;

use super::Imported;
use crate::sudoku::constraint::kinds::CAGE;
use crate::sudoku::constraint::{Clue, Constraint};
use crate::sudoku::digits::Digit;
use crate::sudoku::size::Cell;
use crate::sudoku::{Boxes, Regions, Rule, Size, Variant};
use crate::text::{Fault, require};

const DAMAGED: &str = "this game ID of Solo does not fit its size; is it cut short?";

const FIGURES_OF_A_SEED: usize = 15;

/// Returns `None` if `word` is no game ID, and no link to the game that ends in one.
pub fn read(word: &str) -> Result<Option<Imported>, Fault> {
    let word = percent_decode_str(word.split_once("solo.html#").map_or(word, |(_, id)| id))
        .decode_utf8_lossy();
    let Some((head, body)) = word.split_once([':', '#']) else { return Ok(None) };
    let Some((Boxes(width, height), flags)) = parameters(head) else { return Ok(None) };
    let is_plain = |byte: u8| byte.is_ascii_lowercase() || b"0123456789_,".contains(&byte);
    let figures = body.bytes().filter(u8::is_ascii_digit).count();
    require!(
        word.contains(':') || flags.is_empty() && figures < FIGURES_OF_A_SEED,
        "a random seed of Solo holds no puzzle; copy its game ID"
    );
    // A word after the size makes a title, and only figures make a label and a board.
    let is_title = figures == 0 && flags.is_empty();
    if !word.contains(':') || !body.bytes().all(is_plain) || is_title || figures == body.len() {
        return Ok(None);
    }
    let size = Size::with_side(width * height).ok_or("a board of Solo needs a side of 4 to 64")?;
    let mut parts = body.split(',');
    let mut part = || parts.next().ok_or(DAMAGED);
    let digit = |number: u32| match u8::try_from(number) {
        Ok(number) if usize::from(number) <= size.side() => Ok(Digit::new(number)),
        _ => Err(DAMAGED),
    };
    let givens = numbers(part()?, size)?.into_iter().map(digit).collect::<Result<_, _>>()?;
    let mut variant =
        Variant { rules: flags.contains('x').then(|| Rule::X.into()), ..Variant::default() };
    match flags.contains('j') {
        true => {
            variant.regions = Some(Regions::of(&areas(part()?, size)?).map_err(|(_, why)| why)?)
        }
        false => variant.boxes = Some(Boxes(width, height)),
    }
    if flags.contains('k') {
        let (cages, sums) = (areas(part()?, size)?, numbers(part()?, size)?);
        for first in (0..cages.len()).filter(|&cell| cages[cell] == cell) {
            let cells = Vec::from_iter((first..cages.len()).filter(|&cell| cages[cell] == first));
            let sum = cells.iter().map(|&cell| sums[cell]).find(|&sum| sum > 0).ok_or(DAMAGED)?;
            variant.constraints.push(Constraint::new(&CAGE, Clue::Number(sum), cells, size)?);
        }
    }
    require!(parts.next().is_none(), "{DAMAGED}");
    Ok(Some(Imported::new(size, variant, givens)))
}

/// The box and the letters in `3x3xk` or `9j`. A symmetry or a level may follow, as in `r2` or `db`.
fn parameters(head: &str) -> Option<(Boxes, &str)> {
    fn number(text: &str) -> Option<(usize, &str)> {
        let end = text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len());
        Some((text[..end].parse::<u8>().ok()?.into(), &text[end..]))
    }
    let (height, rest) = number(head)?;
    let (width, rest) = match rest.strip_prefix('x').and_then(number) {
        Some(second) => second,
        None => rest.contains('j').then_some((1, rest))?,
    };
    let (flags, others) = rest.split_at(rest.find(|c| !"jxk".contains(c)).unwrap_or(rest.len()));
    let are_known = others.chars().all(|c| "rmad248tbieu".contains(c));
    are_known.then_some((Boxes(width, height), flags))
}

/// The number in each cell, or 0.
fn numbers(list: &str, size: Size) -> Result<Vec<u32>, Fault> {
    let mut numbers = Vec::new();
    for run in list.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
        match *run {
            [b'_'] => {}
            [letter @ b'a'..=b'z'] => numbers.extend((b'a'..=letter).map(|_| 0)),
            _ => numbers.push(crate::text::as_text(run).parse().map_err(|_| DAMAGED)?),
        }
        require!(numbers.len() <= size.cell_count(), "{DAMAGED}");
    }
    require!(numbers.len() == size.cell_count(), "{DAMAGED}");
    Ok(numbers)
}

/// For each cell, the first cell that it can reach without crossing a wall.
fn areas(walls: &str, size: Size) -> Result<Vec<Cell>, Fault> {
    let side = size.side();
    let within = |line: usize, along: usize| {
        let starts =
            (0..side * (side - 1)).map(move |at| at / (side - 1) * line + at % (side - 1) * along);
        starts.map(move |cell| [cell, cell + along])
    };
    // One more wall ends the list.
    let mut edges = within(side, 1).chain(within(1, side)).map(Some).chain([None]);
    let mut areas = Vec::from_iter(0..size.cell_count());
    for symbol in walls.bytes() {
        let skipped = match symbol {
            b'_' => 0,
            b'a'..=b'z' => (symbol - b'a' + 1).min(25),
            _ => return Err(DAMAGED.into()),
        };
        for _ in 0..skipped {
            let [one, other] = edges.next().flatten().ok_or(DAMAGED)?.map(|cell| areas[cell]);
            let (first, later) = (one.min(other), one.max(other));
            areas.iter_mut().filter(|area| **area == later).for_each(|area| *area = first);
        }
        require!(symbol == b'z' || edges.next().is_some(), "{DAMAGED}");
    }
    require!(edges.next().is_none(), "{DAMAGED}");
    Ok(areas)
}
