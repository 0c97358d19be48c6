//! Locked candidates: a digit's places in one unit all lie in a second unit too.
//!
//! ```text
//! 5 . 5 | . 5 . | 5 . .      In the first box, 5 can only go in the top row.
//! . . . | 5 . . | . 5 .      So that box supplies the row's 5, and the marks
//! . . . | . 5 . | . . 5      for 5 in the rest of the top row can go.
//! ```
//!
//! It works the other way too, from a row or a column into a box.

use super::{Digits, Marks, Step};

pub fn find(marks: &Marks) -> Option<Step> {
    let Marks { size, geometry, .. } = *marks;
    let mut cases =
        geometry.units().rev().flat_map(|unit| size.digits().map(move |digit| (unit, digit)));
    cases.find_map(|(unit, digit)| {
        let places = marks.places(unit, digit);
        let holds_all = |&other: &usize| {
            other != unit
                && marks.cells_at(unit, places).all(|cell| geometry.units_of(cell).contains(&other))
        };
        let other =
            geometry.units_of(marks.cells_at(unit, places).next()?).into_iter().find(holds_all)?;
        let outside = geometry
            .cells(other)
            .iter()
            .copied()
            .filter(|&cell| !geometry.units_of(cell).contains(&unit));
        Step::removing(
            "locked candidates",
            marks.among(outside, Digits::only(digit)),
            move |symbols| {
                format!(
                    "in {}, {} can only go in {}",
                    size.unit_name(unit),
                    symbols.name(digit),
                    size.unit_name(other)
                )
            },
        )
    })
}
