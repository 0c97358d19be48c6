//! Works out which symbols a board uses, and turns its tokens into digits.
//!
//! Up to 9x9 the symbols are the digits from 1. A larger board may use any of these, and its own
//! tokens have to show which:
//!
//! ```text
//! 1-9 and letters   the usual symbols
//! 0-9 and letters   there are zeros, no two in one house, and the last usual letter is absent
//! only letters      there is a letter beyond the usual ones, and no digit from 1 to 9
//! numbers           a token has two figures, or the tokens are spaced and have no letters
//! ```

use std::borrow::Cow;

use super::cells::{BLANK, Cells, DASH, Token};
use super::pencil_marks;
use crate::sudoku::digits::{Digit, Digits};
use crate::sudoku::size::Cell;
use crate::sudoku::{Board, Layout, Remedy, Size, Symbols};
use crate::text::{Fault, excerpt, fault};

/// A fault, and the cell that it is in, if it is in one.
pub type Problem = (Option<Cell>, Fault);

/// Returns the board, its symbols, and whether it is written with pencil marks. `named` are the
/// symbols that the user has given.
pub fn read(
    cells: &Cells,
    layout: Cow<'static, Layout>,
    named: Option<&Symbols>,
) -> Result<(Board, Symbols, bool), Problem> {
    let (size, lists) = (layout.size, pencil_marks::lists(cells, layout.size));
    let symbols = match (named, &lists) {
        (Some(symbols), _) => symbols.clone(),
        _ if size <= Size::NINE => Symbols::usual(size),
        (_, Some(lists)) => recognise_lists(&lists.concat(), size),
        (_, None) => recognise(cells, &layout).map_err(|cause| (None, cause))?,
    };
    let digit = |cell: Cell, token: Token| {
        let found = match token {
            Token::Character(b'.') | Token::List => None,
            Token::Character(character) => symbols.digit_of(character),
            Token::Number(number) => Digit::new(number).filter(|_| symbols == Symbols::Numbers),
        };
        match (found.filter(|digit| digit.index() < size.side()), token) {
            (Some(digit), _) => Ok(Some(digit)),
            (None, Token::Character(b'.' | b'0' | b'_') | DASH | BLANK) => Ok(None),
            (None, Token::Character(b'x' | b'X' | b'*')) if size <= Size::NINE => Ok(None),
            (None, _) => {
                let shown = match token {
                    Token::Character(character) => excerpt([character]),
                    Token::Number(number) => excerpt(number.to_string()),
                    Token::List => cells.lists.first().map(excerpt).unwrap_or_default(),
                };
                let (place, values) = (size.cell_name(cell), symbols.summary(size));
                Err((
                    Some(cell),
                    fault!(
                        "{shown} at {place} is no value of this {size} board; use {values}, and . \
                         for an empty cell"
                    ),
                ))
            }
        }
    };
    let Some(lists) = lists else {
        let cells = cells.tokens.iter().enumerate().map(|(cell, &token)| digit(cell, token));
        return Ok((Board::new(layout, cells.collect::<Result<_, _>>()?), symbols, false));
    };
    let digits = |(cell, list): (Cell, &Vec<Token>)| {
        let blank = || {
            (
                Some(cell),
                fault!("{} is empty, but other cells have pencil marks", size.cell_name(cell)),
            )
        };
        let digits = list.iter().map(|&token| digit(cell, token)?.ok_or_else(blank));
        let twice = || (Some(cell), fault!("{} has a mark twice", size.cell_name(cell)));
        Some(digits.collect::<Result<Digits, _>>()?)
            .filter(|digits| digits.len() == list.len())
            .ok_or_else(twice)
    };
    let digits: Vec<Digits> = lists.iter().enumerate().map(digits).collect::<Result<_, _>>()?;
    Ok((pencil_marks::board(layout, &digits), symbols, true))
}

/// The symbols of a grid of pencil marks. Such a grid has no empty cells, so every token is a
/// value.
fn recognise_lists(tokens: &[Token], size: Size) -> Symbols {
    let usual = Symbols::usual(size);
    let from_zero = (size <= Size::SIXTEEN).then(|| Symbols::from_zero(size));
    let has_all = |symbols: &Symbols| {
        tokens.iter().all(|&token| match token {
            Token::Character(symbol) => symbols.digit_of(symbol).is_some(),
            _ => false,
        })
    };
    match [Some(usual.clone()), from_zero, Symbols::letters(size)]
        .into_iter()
        .flatten()
        .find(has_all)
    {
        _ if tokens.iter().any(|token| matches!(token, Token::Number(_))) => Symbols::Numbers,
        symbols => symbols.unwrap_or(usual),
    }
}

/// The symbols of a board above 9x9 that has no pencil marks.
fn recognise(cells: &Cells, layout: &Layout) -> Result<Symbols, Fault> {
    let size = layout.size;
    let characters = || {
        cells.tokens.iter().filter_map(|token| {
            if let Token::Character(character) = token { Some(*character) } else { None }
        })
    };
    let has = |range: std::ops::RangeInclusive<u8>| {
        characters().any(|c| range.contains(&c.to_ascii_uppercase()))
    };
    let has_numbers = cells.tokens.iter().any(|token| matches!(token, Token::Number(_)));
    let usual = Symbols::usual(size);
    // Only 10x10 has no need of either letters or numbers.
    let is_decimal =
        size.side() == 10 && is_zero_a_value(cells, layout).is_ok_and(|is_value| is_value);
    if has_numbers || cells.is_space_separated && !has(b'A'..=b'Z') && !is_decimal {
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

/// Zeros are values if there are several and no house has two. They are empty cells if a house has
/// two and no other token stands for an empty cell. Anything else is ambiguous.
fn is_zero_a_value(cells: &Cells, layout: &Layout) -> Result<bool, Fault> {
    let zero = |&token: &Token| (token == Token::Character(b'0')).then(|| Digit::from_index(0));
    let zeros = Board::new(Cow::Owned(layout.clone()), cells.tokens.iter().map(zero).collect());
    let has_dots = [Token::Character(b'.'), Token::Character(b'_'), DASH, BLANK]
        .iter()
        .any(|blank| cells.tokens.contains(blank));
    match zeros.repeat() {
        // One zero keeps the rules whatever it is, and so proves nothing.
        None if zeros.filled().count() > 1 => Ok(true),
        Some(_) if !has_dots => Ok(false),
        _ => Err(Fault::new("0 could be a value or an empty cell here")
            .with(Remedy::NameSymbols(layout.size))),
    }
}
