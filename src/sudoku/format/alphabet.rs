//! Works out which symbols a board uses, and reads its cells with them.

use std::borrow::Cow;

use super::cells::{BLANK, Cells, DASH, Mark};
use super::marks;
use crate::sudoku::digits::{Digit, Digits};
use crate::sudoku::size::Cell;
use crate::sudoku::{Board, Layout, Remedy, Size, Symbols};
use crate::text::{Fault, excerpt, fault};

/// What is wrong, and in which cell if it is one.
pub type Problem = (Option<Cell>, Fault);

/// The board, its symbols, and whether it is written with pencil marks.
pub fn read(
    cells: &Cells,
    layout: Cow<'static, Layout>,
    named: Option<&Symbols>,
) -> Result<(Board, Symbols, bool), Problem> {
    let (size, lists) = (layout.size, marks::lists(cells, layout.size));
    let symbols = match (named, &lists) {
        (Some(symbols), _) => symbols.clone(),
        _ if size <= Size::NINE => Symbols::usual(size),
        (_, Some(lists)) => recognise_lists(&lists.concat(), size),
        (_, None) => recognise(cells, &layout).map_err(|cause| (None, cause))?,
    };
    let digit = |cell: Cell, mark: Mark| {
        let found = match mark {
            Mark::Character(b'.') | Mark::List => None,
            Mark::Character(character) => symbols.digit_of(character),
            Mark::Number(number) => Digit::new(number).filter(|_| symbols == Symbols::Numbers),
        };
        match (found.filter(|digit| digit.index() < size.side()), mark) {
            (Some(digit), _) => Ok(Some(digit)),
            (None, Mark::Character(b'.' | b'0' | b'_') | DASH | BLANK) => Ok(None),
            (None, Mark::Character(b'x' | b'X' | b'*')) if size <= Size::NINE => Ok(None),
            (None, _) => {
                let shown = match mark {
                    Mark::Character(character) => excerpt([character]),
                    Mark::Number(number) => excerpt(number.to_string()),
                    Mark::List => cells.lists.first().map(excerpt).unwrap_or_default(),
                };
                let (place, values) = (size.cell_name(cell), symbols.summary(size));
                Err((
                    Some(cell),
                    fault!(
                        "{shown} at {place} is no value of this {size} board; use {values}, and . for an empty cell"
                    ),
                ))
            }
        }
    };
    let Some(lists) = lists else {
        let cells = cells.marks.iter().enumerate().map(|(cell, &mark)| digit(cell, mark));
        return Ok((Board::new(layout, cells.collect::<Result<_, _>>()?), symbols, false));
    };
    let digits = |(cell, list): (Cell, &Vec<Mark>)| {
        let blank = || {
            (
                Some(cell),
                fault!("{} is empty, but other cells have pencil marks", size.cell_name(cell)),
            )
        };
        let digits = list.iter().map(|&mark| digit(cell, mark)?.ok_or_else(blank));
        let twice = || (Some(cell), fault!("{} has a mark twice", size.cell_name(cell)));
        Some(digits.collect::<Result<Digits, _>>()?)
            .filter(|it| it.len() == list.len())
            .ok_or_else(twice)
    };
    let digits: Vec<Digits> = lists.iter().enumerate().map(digits).collect::<Result<_, _>>()?;
    Ok((marks::board(layout, &digits), symbols, true))
}

/// Among pencil marks, every symbol is a value.
fn recognise_lists(marks: &[Mark], size: Size) -> Symbols {
    let usual = Symbols::usual(size);
    let from_zero = (size <= Size::SIXTEEN).then(|| Symbols::from_zero(size));
    let has_all = |symbols: &Symbols| {
        marks.iter().all(|&it| matches!(it, Mark::Character(it) if symbols.digit_of(it).is_some()))
    };
    match [Some(usual.clone()), from_zero, Symbols::letters(size)]
        .into_iter()
        .flatten()
        .find(has_all)
    {
        _ if marks.iter().any(|it| matches!(it, Mark::Number(_))) => Symbols::Numbers,
        symbols => symbols.unwrap_or(usual),
    }
}

fn recognise(cells: &Cells, layout: &Layout) -> Result<Symbols, Fault> {
    let size = layout.size;
    let characters = || {
        cells.marks.iter().filter_map(|mark| {
            if let Mark::Character(character) = mark { Some(*character) } else { None }
        })
    };
    let has = |range: std::ops::RangeInclusive<u8>| {
        characters().any(|c| range.contains(&c.to_ascii_uppercase()))
    };
    let has_numbers = cells.marks.iter().any(|mark| matches!(mark, Mark::Number(_)));
    let usual = Symbols::usual(size);
    // Only 10x10 has no need of either letters or numbers.
    let is_decimal = size.side() == 10 && is_zero_a_value(cells, layout).is_ok_and(|it| it);
    if has_numbers || cells.is_spaced && !has(b'A'..=b'Z') && !is_decimal {
        return Ok(Symbols::Numbers);
    }
    if usual == Symbols::Numbers {
        return Err(fault!("a {size} board needs numbers with spaces between them"));
    }
    let has_late_letter =
        characters().any(|c| c.is_ascii_alphabetic() && usual.digit_of(c).is_none());
    let symbols =
        match Symbols::letters(size) {
            Some(letters) if has_late_letter && !has(b'1'..=b'9') => letters,
            _ if size <= Size::SIXTEEN
                && has(b'0'..=b'0')
                && !has(b'A' + size.side() as u8 - 10..=b'Z') =>
            {
                if is_zero_a_value(cells, layout)? { Symbols::from_zero(size) } else { usual }
            }
            _ if usual.digit_of(b'0').is_some()
                && has(b'0'..=b'0')
                && !is_zero_a_value(cells, layout).unwrap_or(true) =>
            {
                return Err(fault!(
                    "in a {size} board of letters 0 is the last value; write . for an empty cell"
                ));
            }
            _ => usual,
        };
    let is_lower_case = characters().any(|c| c.is_ascii_lowercase())
        && !characters().any(|c| c.is_ascii_uppercase());
    Ok(if is_lower_case { symbols.to_lowercase() } else { symbols })
}

/// Zeros are values if they behave like values, and blanks if they do not and nothing else is blank.
fn is_zero_a_value(cells: &Cells, layout: &Layout) -> Result<bool, Fault> {
    let zero = |&mark: &Mark| (mark == Mark::Character(b'0')).then(|| Digit::from_index(0));
    let zeros = Board::new(Cow::Owned(layout.clone()), cells.marks.iter().map(zero).collect());
    let has_dots = [Mark::Character(b'.'), Mark::Character(b'_'), DASH, BLANK]
        .iter()
        .any(|it| cells.marks.contains(it));
    match zeros.clash() {
        // One zero keeps the rules whatever it is, and so proves nothing.
        None if zeros.filled().count() > 1 => Ok(true),
        Some(_) if !has_dots => Ok(false),
        _ => Err(Fault::new("0 could be a value or an empty cell here")
            .with(Remedy::NameSymbols(layout.size))),
    }
}
