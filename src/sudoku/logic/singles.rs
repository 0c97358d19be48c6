//! Singles: a cell with one digit left, or a digit with one cell left.
//!
//! ```text
//! a row's marks:   26   4   268   269   69
//! ```
//!
//! The second cell can only be 4: a *naked* single. And 8 can only go in the third cell, although
//! other marks hide it there: a *hidden* single.

use super::marks::Marks;
use super::step::{Evidence, Finding};
use crate::sudoku::digits::Digits;

pub fn naked(marks: &Marks) -> Option<Finding> {
    let (cell, digit) =
        marks.cells.iter().enumerate().find_map(|(cell, digits)| Some((cell, digits.single()?)))?;
    Some(Finding::placing(cell, digit, Evidence::OnlyDigit { cell, digit }))
}

pub fn hidden(marks: &Marks) -> Option<Finding> {
    // Boxes first, where people find them most easily.
    marks.layout.houses().rev().find_map(|house| {
        let (mut once, mut twice) = (Digits::NONE, Digits::NONE);
        for &cell in marks.layout.cells(house) {
            twice |= once & marks.cells[cell];
            once |= marks.cells[cell];
        }
        let digit = (once - twice).iter().next()?;
        let cell = marks.cells_at(house, marks.places(house, digit)).next()?;
        Some(Finding::placing(cell, digit, Evidence::OnlyPlace { house, digit }))
    })
}
