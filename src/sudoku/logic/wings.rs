//! Wings: a few cells of which one must hold a certain digit.
//!
//! ```text
//! 12  .  .  | 13        If the corner is 1, the cell to its right is 3.
//!  .  .  .  |  .        If it is 2, the cell below it is 3. Either way
//! ----------+---        one of those *pincers* is 3, so a cell that
//! 23  .  .  | 34        sees both is not: the last cell must be 4.
//! ```
//!
//! That is an XY-wing. In an XYZ-wing the corner may be 3 itself, so a cell loses its 3 only if it
//! sees the corner too.
//!
//! A larger wing is a cell with two marks and an *almost locked set*: N cells of a house with N + 1
//! digits between them, so that only one digit can be left out.
//!
//! ```text
//! 12  234  34 | .       The three cells on top lack only one of 1 2 3 4. The cell
//!  .    .   . | .       below sees their only 1. So it is 4, or else it is 1 and
//! 14    .  45 | .       they have the 4. A cell that sees all those 4s is not 4.
//! ```
//!
//! If the cell sees the set's marks for both its digits, the set must have all its other digits.

use std::cmp::Reverse;

use super::marks::{Changes, Marks};
use super::rating::Rating;
use super::small_union::find_small_union;
use super::step::{Evidence, Mark, Step};
use super::subsets::{digits_in, set};
use crate::bits::has_at_most;
use crate::sudoku::cell_set::CellSet;
use crate::sudoku::digits::{Digit, Digits};
use crate::sudoku::size::Cell;

pub fn xy<const W: usize>(marks: &Marks<W>, changes: Changes<W>) -> Option<Step> {
    let pivots = pivots(marks, changes) & marks.pairs;
    pivots.iter().find_map(|pivot| wing_at(marks, pivot, "xy-wing", Rating(42)))
}

pub fn xyz<const W: usize>(marks: &Marks<W>, changes: Changes<W>) -> Option<Step> {
    let pivots = pivots(marks, changes) - marks.pairs;
    let mut pivots = pivots.iter().filter(|&cell| has_at_most(marks.cells[cell].0, 3));
    pivots.find_map(|pivot| wing_at(marks, pivot, "xyz-wing", Rating(44)))
}

/// The cells that may be the pivot (the corner) of a new wing: each has changed, or sees a changed
/// cell with two marks.
fn pivots<const W: usize>(marks: &Marks<W>, changes: Changes<W>) -> CellSet<W> {
    let pincers = (changes.cells & marks.pairs).iter();
    pincers.fold(changes.cells, |all, pincer| all | marks.peers(pincer)) & marks.empty
}

/// Finds two pincers that make an XY-wing or an XYZ-wing with `pivot`.
fn wing_at<const W: usize>(
    marks: &Marks<W>,
    pivot: Cell,
    technique: &'static str,
    rating: Rating,
) -> Option<Step> {
    let choice = marks.cells[pivot];
    let fitting = choice.iter().fold(CellSet::NONE, |all, digit| all | marks.cells_with(digit));
    let mut pincers = marks.peers(pivot) & marks.pairs & fitting;
    for a in pincers.iter() {
        pincers.remove(a);
        for b in pincers.iter() {
            let (first, second) = (marks.cells[a], marks.cells[b]);
            let Some(shared) = (first & second).single() else { continue };
            if choice - Digits::only(shared) != (first | second) - Digits::only(shared) {
                continue;
            }
            let eliminations =
                marks.seeing(CellSet::from_iter([pivot, a, b]) & marks.cells_with(shared));
            let removed = marks.among(eliminations, Digits::only(shared));
            if !removed.is_empty() {
                let evidence = Evidence::Wing { pivot, choice, pincers: [a, b], shared };
                return Some(Step::removing(technique, rating, removed, evidence));
            }
        }
    }
    None
}

/// Finds the wing of `N` cells with the lowest rating. Among equals, the wing that removes the most
/// marks wins.
pub fn larger<const W: usize, const N: usize>(
    marks: &Marks<W>,
    changes: Changes<W>,
) -> Option<Step> {
    let mut best: Option<Step> = None;
    for house in marks.layout.boxes_first() {
        let is_changed = marks.house(house).meets(changes.cells);
        let pairs = if is_changed { marks.pairs } else { marks.pairs & changes.cells };
        if pairs.is_empty() || has_at_most(marks.missing(house).0, N - 1) {
            continue;
        }
        find_small_union::<()>(&digits_in(marks, house), N - 1, N, |places, digits| {
            let (cells, digits) = (marks.cells_at(house, places), Digits(digits));
            let foreign = (marks.layout.size.all_digits() - digits).iter();
            for pair in
                foreign.fold(pairs - cells, |pairs, digit| pairs - marks.cells_with(digit)).iter()
            {
                let choice = marks.cells[pair];
                let is_link =
                    |&digit: &Digit| (cells & marks.cells_with(digit)).lies_in(marks.peers(pair));
                let links = choice.iter().filter(is_link).collect();
                let Some(removed) = eliminations(marks, cells, digits, pair, links) else {
                    continue;
                };
                let (technique, rating) =
                    name_and_rating(N, cells.iter().map(|cell| marks.cells[cell].len()).max()?);
                if best.as_ref().is_none_or(|best| {
                    (rating, Reverse(removed.len())) < (best.rating, Reverse(best.removed.len()))
                }) {
                    let evidence = Evidence::AlmostLocked {
                        set: set(house, cells, digits),
                        pair,
                        choice,
                        links,
                    };
                    best = Some(Step::removing(technique, rating, removed, evidence));
                }
            }
            None
        });
    }
    best
}

/// The marks that are removed by the almost locked set of `cells` and `digits` together with the
/// cell `pair`, or `None` if there are none. `links` are the digits of `pair` whose marks in the
/// set it sees.
#[inline]
fn eliminations<const W: usize>(
    marks: &Marks<W>,
    cells: CellSet<W>,
    digits: Digits,
    pair: Cell,
    links: Digits,
) -> Option<Vec<Mark>> {
    if links.is_empty() {
        return None;
    }
    let (choice, wing) = (marks.cells[pair], cells | CellSet::only(pair));
    let mut removed = Vec::new();
    for digit in (if links == choice { digits } else { choice - links }).iter() {
        let eliminations = marks.seeing(wing & marks.cells_with(digit)) & marks.cells_with(digit);
        removed.extend(eliminations.iter().map(|cell| (cell, digit)));
    }
    Some(removed).filter(|removed| !removed.is_empty())
}

/// Sukaku Explainer rates the two smaller wings highest if the fullest cell of the set has three
/// marks.
fn name_and_rating(size: usize, fullest: usize) -> (&'static str, Rating) {
    let easing = fullest.abs_diff(3) as u8;
    match size {
        4 => ("wxyz-wing", Rating(56 - easing)),
        5 => ("vwxyz-wing", Rating(64 - easing)),
        6 => ("uvwxyz-wing", Rating(66)),
        _ => ("tuvwxyz-wing", Rating(75)),
    }
}
