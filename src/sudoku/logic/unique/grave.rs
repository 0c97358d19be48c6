//! The bivalue universal grave, or BUG: every empty cell has two marks, and every digit has two
//! places in a house or none. Then whatever solution there is, the other marks make a second.
//!
//! ```text
//! a row's marks:   12   123   23      All other cells of the board have two marks.
//! ```
//!
//! Here 2 has three places. Without the 2 in the middle cell the board would be a grave, so that
//! cell is 2.

use super::Escapes;
use crate::sudoku::cell_set::CellSet;
use crate::sudoku::digits::Digits;
use crate::sudoku::logic::marks::{Changes, Marks};
use crate::sudoku::logic::rating::Rating;
use crate::sudoku::logic::step::{Evidence, Pattern, Step};

pub fn find<const W: usize>(marks: &Marks<W>, _: Changes<W>) -> Option<Step> {
    let (layout, fuller) = (marks.layout, marks.empty - marks.pairs);
    // More than two cells with escapes are of use only to a cell that sees them all.
    let is_of_use = || fuller.len() <= 2 || !marks.seeing(fuller).is_empty();
    if !marks.is_unique || !marks.singles.is_empty() || !is_of_use() {
        return None;
    }
    // Where a digit has too many places and only one has marks to spare, that is an escape.
    let (mut escapes, mut crowded) = (Vec::new(), Digits::NONE);
    for digit in layout.size.digits() {
        let mut cells = CellSet::<W>::NONE;
        for places in layout.houses().map(|house| marks.plane(digit) & marks.house(house)) {
            if places.meets(fuller) && places.len() > 2 {
                crowded |= Digits::only(digit);
                (places & fuller).single().into_iter().for_each(|cell| cells.insert(cell));
            } else if !places.is_empty() && places.len() != 2 {
                return None;
            }
        }
        escapes.extend(cells.iter().map(|cell| (cell, digit)));
    }
    if crowded.single().is_some() {
        escapes = marks.among(fuller, crowded);
    }
    escapes.sort_unstable();

    let mut rest = marks.cells.clone();
    escapes.iter().for_each(|&(cell, digit)| rest[cell] = rest[cell] - Digits::only(digit));
    let is_paired = |house| {
        let count =
            |digit| layout.cells(house).iter().filter(|&&it| rest[it].contains(digit)).count();
        crowded.iter().all(|digit| matches!(count(digit), 0 | 2))
    };
    if !fuller.iter().all(|cell| rest[cell].is_pair()) || !layout.houses().all(is_paired) {
        return None;
    }
    let escapes = Escapes::new(marks, escapes);
    let found = escapes.easiest_use(None)?;
    let technique = ["bug 1", "bug 2", "bug 3", "bug 4"][found.kind - 1];
    let rating = Rating(56).plus(usize::from(found.kind > 1) + found.extra);
    let evidence =
        Evidence::Deadly { pattern: Pattern::Grave, escapes: escapes.list, sequel: found.sequel };
    Some(Step::removing(technique, rating, found.removed, evidence))
}
