//! Singles: a cell with one digit left, or a digit with one cell left.
//!
//! ```text
//! a row's marks:   26   4   268   269   69
//! ```
//!
//! The second cell can only be 4: a *naked* single. And 8 can only go in the third cell, although
//! other marks hide it there: a *hidden* single.

use super::{Digits, Marks, Step};

pub fn naked(marks: &Marks) -> Option<Step> {
    let (cell, digit) =
        marks.cells.iter().enumerate().find_map(|(cell, digits)| Some((cell, digits.single()?)))?;
    let size = marks.size;
    Some(Step::placing("naked single", cell, digit, move |symbols| {
        format!("{} allows only {}", size.cell_name(cell), symbols.name(digit))
    }))
}

pub fn hidden(marks: &Marks) -> Option<Step> {
    let size = marks.size;
    // Boxes first, where people find them most easily.
    marks.geometry.units().rev().find_map(|unit| {
        let (mut once, mut twice) = (Digits::NONE, Digits::NONE);
        for &cell in marks.geometry.cells(unit) {
            twice |= once & marks.cells[cell];
            once |= marks.cells[cell];
        }
        let digit = (once - twice).iter().next()?;
        let cell = marks.cells_at(unit, marks.places(unit, digit)).next()?;
        Some(Step::placing("hidden single", cell, digit, move |symbols| {
            format!("{} has no other place in {}", symbols.name(digit), size.unit_name(unit))
        }))
    })
}
