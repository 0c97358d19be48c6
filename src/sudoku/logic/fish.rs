//! Fish: in N rows, a digit's places lie in only N columns.
//!
//! ```text
//! row 2:   . 7 . | . . . | . 7 .      Rows 2 and 8 each need a 7, and can
//! row 5:   7 7 . | . 7 . | . 7 .      have it only in columns 2 and 8. That
//! row 8:   . 7 . | . . . | . 7 .      uses up both columns: row 5 loses two.
//! ```
//!
//! Two rows make an X-wing, three a swordfish and four a jellyfish. Rows and columns may swap.

use super::marks::Marks;
use super::step::{Evidence, Finding};
use super::tight::find_tight;
use crate::bits::ones;
use crate::sudoku::digits::Digits;
use crate::sudoku::layout::Line;

pub fn find<const N: usize>(marks: &Marks) -> Option<Finding> {
    let (layout, size) = (marks.layout, marks.layout.size);
    let mut cases = size.digits().flat_map(|digit| [(digit, Line::Row), (digit, Line::Column)]);
    cases.find_map(|(digit, base)| {
        let places: Vec<_> =
            (0..size.side()).map(|line| marks.places(layout.line(base, line), digit)).collect();
        find_tight(&places, N, &|bases, covers| {
            let other_lines = ones(size.all_digits().0 & !bases);
            let others =
                other_lines.flat_map(|line| marks.cells_at(layout.line(base, line), covers));
            let evidence = Evidence::Fish { digit, base, bases, covers };
            Finding::removing(marks.among(others, Digits::only(digit)), evidence)
        })
    })
}
