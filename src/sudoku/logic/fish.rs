//! Fish: in N rows, a digit's places lie in only N columns.
//!
//! ```text
//! row 2:   . 7 . | . . . | . 7 .      Rows 2 and 8 each need a 7, and can
//! row 5:   7 7 . | . 7 . | . 7 .      have it only in columns 2 and 8. That
//! row 8:   . 7 . | . . . | . 7 .      uses up both columns: row 5 loses two.
//! ```
//!
//! Two rows make an X-wing, three a swordfish and four a jellyfish. Rows and columns may swap.

use smallvec::SmallVec;

use super::marks::{Changes, Marks};
use super::rating::Rating;
use super::step::{Evidence, Step};
use super::tight::find_tight;
use crate::bits::ones;
use crate::sudoku::cell_set::CellSet;
use crate::sudoku::digits::Digits;
use crate::sudoku::layout::Line;

const FISH: [(&str, u8); 3] = [("x-wing", 32), ("swordfish", 38), ("jellyfish", 52)];

pub fn find<const W: usize, const N: usize>(marks: &Marks<W>, changes: Changes<W>) -> Option<Step> {
    let (layout, (technique, rating)) = (marks.layout, FISH[N - 2]);
    let lines = |kind: Line, chosen: u64| {
        ones(chosen).fold(CellSet::NONE, |cells, at| cells | marks.house(layout.line(kind, at)))
    };
    let digits = marks.doubtful(changes.digits);
    [Line::Column, Line::Row].into_iter().find_map(|base| {
        digits.iter().find_map(|digit| {
            let in_line = |at| marks.places(layout.line(base, at))[digit.index()];
            let places = SmallVec::<[u64; 16]>::from_iter((0..layout.size.side()).map(in_line));
            // With fewer lines, the others would make a smaller fish.
            places.iter().filter(|&&it| it != 0).nth(2 * N - 1)?;
            find_tight(&places, N, N, |bases, covers| {
                let victims =
                    marks.plane(digit) & (lines(base.crossing(), covers) - lines(base, bases));
                let removed =
                    Some(marks.among(victims, Digits::only(digit))).filter(|it| !it.is_empty())?;
                Some(Step::removing(
                    technique,
                    Rating(rating),
                    removed,
                    Evidence::Fish { digit, base, bases, covers },
                ))
            })
        })
    })
}
