//! Fish: in N rows, a digit's places lie in only N columns.
//!
//! ```text
//! row 2:   . 7 . | . . . | . 7 .      Rows 2 and 8 each need a 7, and can
//! row 5:   7 7 . | . 7 . | . 7 .      have it only in columns 2 and 8. That
//! row 8:   . 7 . | . . . | . 7 .      uses up both columns: row 5 loses two.
//! ```
//!
//! Two rows make an X-wing, three a swordfish and four a jellyfish. Rows and columns may swap.

use super::{Digits, Marks, Step, find_tight};
use crate::bits::ones;
use crate::sudoku::geometry::Kind;

pub fn find<const N: usize>(marks: &Marks) -> Option<Step> {
    let Marks { size, geometry, .. } = *marks;
    let directions = [(Kind::Row, Kind::Column), (Kind::Column, Kind::Row)];
    let mut cases = size.digits().flat_map(|digit| directions.map(|direction| (digit, direction)));
    cases.find_map(|(digit, (base, cover))| {
        let places: Vec<_> =
            (0..size.side()).map(|line| marks.places(geometry.unit(base, line), digit)).collect();
        find_tight(&places, N, &|bases, covers| {
            let other_lines = ones(size.all_digits().0 & !bases);
            let others =
                other_lines.flat_map(|line| marks.cells_at(geometry.unit(base, line), covers));
            let name = ["x-wing", "swordfish", "jellyfish"][N - 2];
            Step::removing(name, marks.among(others, Digits::only(digit)), move |symbols| {
                let (base, cover, digit) = (base.name(), cover.name(), symbols.name(digit));
                format!(
                    "in {base}s {}, {digit} can only go in {cover}s {}",
                    numbers(bases),
                    numbers(covers)
                )
            })
        })
    })
}

fn numbers(lines: u64) -> String {
    ones(lines).map(|line| (line + 1).to_string()).collect::<Vec<_>>().join(" ")
}
