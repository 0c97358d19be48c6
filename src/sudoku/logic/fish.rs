//! Fish: in N rows, a digit's places lie in only N columns.
//!
//! ```text
//! row 2:   . 7 . | . . . | . 7 .      Rows 2 and 8 each need a 7, and can
//! row 5:   7 7 . | . 7 . | . 7 .      have it only in columns 2 and 8. That
//! row 8:   . 7 . | . . . | . 7 .      uses up both columns: row 5 loses two.
//! ```
//!
//! Two rows make an X-wing, three a swordfish and four a jellyfish. Rows and columns may swap.
//!
//! The N rows are the fish's *base* lines, and the N columns are its *cover* lines. To find them,
//! each row becomes the set of columns where the digit may go, and `find_small_union` looks for N
//! such sets whose union has only N members.

use smallvec::SmallVec;

use super::cache::Cache;
use super::marks::{Changes, Marks};
use super::rating::Rating;
use super::small_union::find_small_union;
use super::step::{Evidence, Step};
use crate::bits::ones;
use crate::sudoku::cell_set::CellSet;
use crate::sudoku::digits::Digits;
use crate::sudoku::layout::Line;

/// The name and the rating, in tenths, of a fish with two, three and four base lines.
const FISH: [(&str, u8); 3] = [("x-wing", 32), ("swordfish", 38), ("jellyfish", 52)];

/// Finds a fish with `N` base lines.
pub fn find<const W: usize, const N: usize>(
    marks: &Marks<W>,
    cache: &Cache<W>,
    changes: Changes<W>,
) -> Option<Step> {
    let (layout, (technique, rating)) = (marks.layout, FISH[N - 2]);
    let lines = |kind: Line, chosen: u64| {
        ones(chosen).fold(CellSet::NONE, |cells, at| cells | marks.house(layout.line(kind, at)))
    };
    let digits = cache.uncovered_digits(marks, changes.digits);
    [Line::Column, Line::Row].into_iter().find_map(|base| {
        digits.iter().find_map(|digit| {
            let in_line = |at| marks.places(layout.line(base, at))[digit.index()];
            let places = SmallVec::<[u64; 16]>::from_iter((0..layout.size.side()).map(in_line));
            // If fewer than 2N lines lack the digit, the lines outside this fish form a smaller
            // fish that removes the same marks.
            places.iter().filter(|&&line| line != 0).nth(2 * N - 1)?;
            find_small_union(&places, N, N, |bases, covers| {
                let eliminations =
                    marks.cells_with(digit) & (lines(base.crossing(), covers) - lines(base, bases));
                let removed = Some(marks.among(eliminations, Digits::only(digit)))
                    .filter(|removed| !removed.is_empty())?;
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
