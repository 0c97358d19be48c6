//! Singles: a cell with one digit left, or a digit with one cell left.
//!
//! ```text
//! a row's marks:   26   4   268   269   69
//! ```
//!
//! The second cell can only be 4: a *naked* single. And 8 can only go in the third cell, although
//! other marks hide it there: a *hidden* single.

use super::marks::{Changes, Marks};
use super::rating::Rating;
use super::step::{Evidence, Step};

pub fn naked<const W: usize>(marks: &Marks<W>, _: Changes<W>) -> Option<Step> {
    let cell = marks.singles.first()?;
    let mark = (cell, marks.cells[cell].single()?);
    Some(Step::placing("naked single", Rating(23), mark, Evidence::OnlyDigit))
}

/// Finds the easiest hidden single. The last empty cell of a house is easiest of all, and a box is
/// easier than a line.
pub fn hidden<const W: usize>(marks: &Marks<W>, _: Changes<W>) -> Option<Step> {
    let layout = marks.layout;
    let mut houses = layout.boxes_first().filter(|&house| !marks.hidden_singles(house).is_empty());
    let first = houses.next()?;
    let is_last = |&house: &usize| marks.missing(house).single().is_some();
    let (technique, rating, house) = match [first].into_iter().chain(houses).find(is_last) {
        Some(house) => ("last value", 10, house),
        None => ("hidden single", if layout.is_box(first) { 12 } else { 15 }, first),
    };
    let digit = marks.hidden_singles(house).iter().next()?;
    let mark = ((marks.cells_with(digit) & marks.house(house)).first()?, digit);
    Some(Step::placing(technique, Rating(rating), mark, Evidence::OnlyPlace(house)))
}

pub fn last_value<const W: usize>(marks: &Marks<W>, changes: Changes<W>) -> Option<Step> {
    hidden(marks, changes).filter(|step| step.technique == "last value")
}
