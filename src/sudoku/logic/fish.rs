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
//!
//! A *finned* fish has further places in its base lines, the fins. Either it is a true fish or a fin
//! holds the digit, so a mark in a cover line goes only if it sees every fin. It is called *sashimi*
//! if some base line has only one place besides its fins.

use smallvec::SmallVec;

use super::cache::Cache;
use super::marks::{Changes, Marks};
use super::rating::Rating;
use super::small_union::find_small_union;
use super::step::{Evidence, Step};
use crate::bits::ones;
use crate::sudoku::cell_set::CellSet;
use crate::sudoku::digits::{Digit, Digits};
use crate::sudoku::layout::Line;
use crate::sudoku::size::Cell;

/// The name and the rating, in tenths, of a fish with two, three and four base lines.
const FISH: [(&str, u8); 3] = [("x-wing", 32), ("swordfish", 38), ("jellyfish", 52)];

/// Finds a fish with `N` base lines.
pub fn find<const W: usize, const N: usize>(
    marks: &Marks<W>,
    cache: &Cache<W>,
    changes: Changes<W>,
) -> Option<Step> {
    let (layout, (technique, rating)) = (marks.layout, FISH[N - 2]);
    let lines = |kind, chosen| cells_of(marks, kind, chosen);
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

fn cells_of<const W: usize>(marks: &Marks<W>, kind: Line, chosen: u64) -> CellSet<W> {
    ones(chosen).fold(CellSet::NONE, |cells, at| cells | marks.house(marks.layout.line(kind, at)))
}

/// The names of a finned fish and of a sashimi one, with two, three and four base lines.
const FINNED: [[&str; 2]; 3] = [
    ["finned x-wing", "sashimi x-wing"],
    ["finned swordfish", "sashimi swordfish"],
    ["finned jellyfish", "sashimi jellyfish"],
];

pub fn finned<const W: usize, const N: usize>(
    marks: &Marks<W>,
    cache: &Cache<W>,
    changes: Changes<W>,
) -> Option<Step> {
    cache.uncovered_digits(marks, changes.digits).iter().find_map(|digit| {
        let mut cases = marks
            .cells_with(digit)
            .iter()
            .flat_map(|cell| [(cell, Line::Row), (cell, Line::Column)]);
        cases.find_map(|(cell, base)| finned_against::<W, N>(marks, (cell, digit), base))
    })
}

/// If the mark were true, it would take its own cover line and all the fins. That must leave the `N`
/// base lines with only `N - 1` cover lines.
fn finned_against<const W: usize, const N: usize>(
    marks: &Marks<W>,
    (cell, digit): (Cell, Digit),
    base: Line,
) -> Option<Step> {
    let (layout, side) = (marks.layout, marks.layout.size.side());
    let index = |cell: Cell, kind| if kind == Line::Row { cell / side } else { cell % side };
    let mut unseen = SmallVec::<[u64; 16]>::from_elem(0, side);
    for other in (marks.cells_with(digit) - marks.peers(cell) - CellSet::only(cell)).iter() {
        unseen[index(other, base)] |= 1 << index(other, base.crossing());
    }
    find_small_union(&unseen, N, N - 1, |bases, others| {
        let covers = others | 1 << index(cell, base.crossing());
        let (in_bases, in_covers) =
            (cells_of(marks, base, bases), cells_of(marks, base.crossing(), covers));
        let fins = Some((in_bases - in_covers) & marks.cells_with(digit))
            .filter(|fins| !fins.is_empty())?;
        let removed = marks.among((in_covers - in_bases) & marks.seeing(fins), Digits::only(digit));
        let is_thin =
            |at| (marks.places(layout.line(base, at))[digit.index()] & covers).is_power_of_two();
        let technique = FINNED[N - 2][usize::from(ones(bases).any(is_thin))];
        let fish = Box::new(Evidence::Fish { digit, base, bases, covers });
        let evidence = Evidence::FinnedFish { fish, fins: fins.iter().collect() };
        (covers.count_ones() as usize == N)
            .then(|| Step::removing(technique, Rating::NONE, removed, evidence))
    })
}
