//! The code in which killer forums post puzzles: `3x3::k:` and then a number for each cell, which is
//! 256 times the sum of its cage plus the number of that cage. `3x3:d:k:` adds both diagonals.

use super::Imported;
use crate::sudoku::constraint::kinds::CAGE;
use crate::sudoku::constraint::{Clue, Constraint};
use crate::sudoku::{Rule, Size, Variant};
use crate::text::{Fault, excerpt, fault, require};

pub fn read(code: &str) -> Result<Imported, Fault> {
    let (size, mut variant) = (Size::NINE, Variant::default());
    let (head, numbers) = code.split_once(":k:").unwrap_or_default();
    match head {
        "3x3:" => {}
        "3x3:d" => variant.rules = Some(Rule::X.into()),
        _ => return Err(fault!("{} is neither '3x3:' nor '3x3:d'", excerpt(head))),
    }
    let number = |word: &str| {
        word.parse::<u16>().map_err(|_| fault!("{} is no number of a cage", excerpt(word)))
    };
    let numbers = numbers.trim_end_matches([':', ',', ';']).split(':').map(number);
    let numbers = numbers.collect::<Result<Vec<_>, _>>()?;
    require!(numbers.len() == 81, "this killer has {} numbers, and needs 81", numbers.len());
    for (first, &number) in numbers.iter().enumerate() {
        if number >= 256 && !numbers[..first].contains(&number) {
            let cells = (first..numbers.len()).filter(|&cell| numbers[cell] == number).collect();
            let sum = Clue::Number((number / 256).into());
            variant.constraints.push(Constraint::new(&CAGE, sum, cells, size)?);
        }
    }
    Ok(Imported::new(size, variant, vec![None; size.cell_count()]))
}
