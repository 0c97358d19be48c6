//! Subsets: N cells of a unit and N digits that need each other.
//!
//! ```text
//! a row's marks:   12   12   1345   2346   156   256
//! ```
//!
//! The first two cells hold 1 and 2 between them, so no other cell can: a *naked* pair. And 3 and
//! 4 can only go in the third and fourth cell, which then have no room for more: a *hidden* pair.

use super::{Digits, Marks, Step, cell_names, find_tight};

pub fn naked<const N: usize>(marks: &Marks) -> Option<Step> {
    let Marks { size, geometry, .. } = *marks;
    geometry.units().find_map(|unit| {
        let digits_by_cell: Vec<_> =
            geometry.cells(unit).iter().map(|&cell| marks.cells[cell].0).collect();
        find_tight(&digits_by_cell, N, &|places, digits| {
            let others = marks.cells_at(unit, size.all_digits().0 & !places);
            let cells: Vec<_> = marks.cells_at(unit, places).collect();
            let name = ["naked pair", "naked triple", "naked quad"][N - 2];
            Step::removing(name, marks.among(others, Digits(digits)), move |symbols| {
                format!(
                    "in {}, {} allow only {}",
                    size.unit_name(unit),
                    cell_names(size, &cells),
                    symbols.names(Digits(digits))
                )
            })
        })
    })
}

pub fn hidden<const N: usize>(marks: &Marks) -> Option<Step> {
    let size = marks.size;
    marks.geometry.units().find_map(|unit| {
        let places_by_digit: Vec<_> =
            size.digits().map(|digit| marks.places(unit, digit)).collect();
        find_tight(&places_by_digit, N, &|digits, places| {
            let cells: Vec<_> = marks.cells_at(unit, places).collect();
            let name = ["hidden pair", "hidden triple", "hidden quad"][N - 2];
            Step::removing(
                name,
                marks.among(cells.iter().copied(), Digits(!digits)),
                move |symbols| {
                    format!(
                        "in {}, {} can only go in {}",
                        size.unit_name(unit),
                        symbols.names(Digits(digits)),
                        cell_names(size, &cells)
                    )
                },
            )
        })
    })
}
