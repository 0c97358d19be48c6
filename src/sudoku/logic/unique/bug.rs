//! The bivalue universal grave, or BUG: every empty cell has two marks, and every digit has two
//! places in a house or none. Then whatever solution there is, the other marks make a second.
//!
//! ```text
//! a row's marks:   12   123   23      All other cells of the board have two marks.
//! ```
//!
//! Here 2 has three places. Without the 2 in the middle cell the board would be a BUG, so that
//! cell is 2.

use super::escapes::{Escapes, Type};
use crate::sudoku::cell_set::CellSet;
use crate::sudoku::digits::Digits;
use crate::sudoku::logic::marks::{Changes, Marks};
use crate::sudoku::logic::rating::Rating;
use crate::sudoku::logic::step::{Evidence, Pattern, Step};

pub fn find<const W: usize>(marks: &Marks<W>, _: Changes<W>) -> Option<Step> {
    // A polyvalue cell has more than two marks. Only such a cell can have an escape.
    let (layout, polyvalue) = (marks.layout, marks.empty - marks.pairs);
    // More than two cells with escapes are of use only to a cell that sees them all.
    let is_of_use = || polyvalue.len() <= 2 || !marks.seeing(polyvalue).is_empty();
    if !marks.is_unique || !marks.singles.is_empty() || !is_of_use() {
        return None;
    }
    // If a digit has more than two places in a house, and only one of them is a polyvalue cell, the
    // mark in that cell is an escape.
    let (mut escapes, mut crowded) = (Vec::new(), Digits::NONE);
    for digit in layout.size.digits() {
        let mut cells = CellSet::<W>::NONE;
        for places in layout.houses().map(|house| marks.cells_with(digit) & marks.house(house)) {
            if places.meets(polyvalue) && places.len() > 2 {
                crowded |= Digits::only(digit);
                (places & polyvalue).single().into_iter().for_each(|cell| cells.insert(cell));
            } else if !places.is_empty() && places.len() != 2 {
                return None;
            }
        }
        escapes.extend(cells.iter().map(|cell| (cell, digit)));
    }
    if crowded.single().is_some() {
        escapes = marks.among(polyvalue, crowded);
    }
    escapes.sort_unstable();

    // Check that the board without the escapes really is a BUG.
    let mut rest = marks.cells.clone();
    escapes.iter().for_each(|&(cell, digit)| rest[cell] = rest[cell] - Digits::only(digit));
    let is_paired = |house| {
        let count =
            |digit| layout.cells(house).iter().filter(|&&cell| rest[cell].contains(digit)).count();
        crowded.iter().all(|digit| matches!(count(digit), 0 | 2))
    };
    if !polyvalue.iter().all(|cell| rest[cell].is_pair()) || !layout.houses().all(is_paired) {
        return None;
    }
    let escapes = Escapes::new(marks, escapes);
    let found = escapes.easiest_use(None)?;
    let technique = match found.kind {
        Type::OneCell => "bug 1",
        Type::OneDigit => "bug 2",
        Type::Subset => "bug 3",
        Type::ConfinedDigit => "bug 4",
    };
    let rating = Rating(56).plus(usize::from(found.kind != Type::OneCell) + found.surcharge);
    let evidence =
        Evidence::Deadly { pattern: Pattern::Bug, escapes: escapes.list, sequel: found.sequel };
    Some(Step::removing(technique, rating, found.removed, evidence))
}
