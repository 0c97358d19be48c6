//! Locked candidates: a digit's places in one house all lie in a second house too.
//!
//! ```text
//! 5 . 5 | . 5 . | 5 . .      In the first box, 5 can only go in the top row.
//! . . . | 5 . . | . 5 .      So that box supplies the row's 5, and the marks
//! . . . | . 5 . | . . 5      for 5 in the rest of the top row can go.
//! ```
//!
//! It works the other way too, from a row or a column into a box.

use super::marks::Marks;
use super::step::{Evidence, Finding};
use crate::sudoku::digits::Digits;

pub fn find(marks: &Marks) -> Option<Finding> {
    let (layout, size) = (marks.layout, marks.layout.size);
    let in_house = |house, digit| {
        let places = marks.places(house, digit);
        let first = marks.cells_at(house, places).next()?;
        let lies_in = |cell, house| layout.houses_of(cell).contains(&house);
        let holds_all = |&other: &usize| {
            other != house && marks.cells_at(house, places).all(|cell| lies_in(cell, other))
        };
        layout.houses_of(first).iter().copied().filter(holds_all).find_map(|other| {
            let outside = layout.cells(other).iter().copied().filter(|&cell| !lies_in(cell, house));
            let evidence = Evidence::Locked { house, digit, other };
            Finding::removing(marks.among(outside, Digits::only(digit)), evidence)
        })
    };
    layout.houses().rev().find_map(|house| size.digits().find_map(|digit| in_house(house, digit)))
}
