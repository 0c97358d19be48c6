//! Subsets: N cells of a house and N digits that need each other.
//!
//! ```text
//! a row's marks:   12   12   1345   2346   156   256
//! ```
//!
//! The first two cells hold 1 and 2 between them, so no other cell can: a *naked* pair. And 3 and
//! 4 can only go in the third and fourth cell, which then have no room for more: a *hidden* pair.

use super::marks::Marks;
use super::step::{Evidence, Finding};
use super::tight::find_tight;
use crate::sudoku::digits::Digits;

pub fn naked<const N: usize>(marks: &Marks) -> Option<Finding> {
    let layout = marks.layout;
    layout.houses().find_map(|house| {
        let digits_by_cell: Vec<_> =
            layout.cells(house).iter().map(|&cell| marks.cells[cell].0).collect();
        find_tight(&digits_by_cell, N, &|places, digits| {
            let others = marks.cells_at(house, layout.size.all_digits().0 & !places);
            let (cells, digits) = (marks.cells_at(house, places).collect(), Digits(digits));
            Finding::removing(
                marks.among(others, digits),
                Evidence::NakedSet { house, cells, digits },
            )
        })
    })
}

pub fn hidden<const N: usize>(marks: &Marks) -> Option<Finding> {
    marks.layout.houses().find_map(|house| {
        let places_by_digit: Vec<_> =
            marks.layout.size.digits().map(|digit| marks.places(house, digit)).collect();
        find_tight(&places_by_digit, N, &|digits, places| {
            let removed = marks.among(marks.cells_at(house, places), Digits(!digits));
            let (cells, digits) = (marks.cells_at(house, places).collect(), Digits(digits));
            Finding::removing(removed, Evidence::HiddenSet { house, cells, digits })
        })
    })
}
