//! Subsets: N cells of a house and N digits that need each other.
//!
//! ```text
//! a row's marks:   12   12   1345   2346   156   256
//! ```
//!
//! The first two cells hold 1 and 2 between them, so no other cell can: a *naked* pair. And 3 and
//! 4 can only go in the third and fourth cell, which then have no room for more: a *hidden* pair.
//!
//! A hidden set is *direct* if it leaves another digit only one place in the house.
//!
//! Both kinds come from `find_small_union`. For a naked set it is given the digits of each cell,
//! and for a hidden set the places of each digit.

use smallvec::SmallVec;

use super::marks::{Changes, Marks};
use super::rating::Rating;
use super::small_union::find_small_union;
use super::step::{Evidence, Set, Step};
use crate::bits::has_at_most;
use crate::sudoku::cell_set::CellSet;
use crate::sudoku::digits::Digits;
use crate::sudoku::layout::House;

/// The names and the ratings, in tenths, of sets with two, three and four cells.
const NAKED: [(&str, u8); 3] = [("naked pair", 30), ("naked triple", 36), ("naked quad", 50)];
const HIDDEN: [(&str, u8); 3] = [("hidden pair", 34), ("hidden triple", 40), ("hidden quad", 54)];
const DIRECT: [(&str, u8); 2] = [("direct hidden pair", 20), ("direct hidden triple", 25)];

/// The marks of each cell of a house.
pub fn digits_in<const W: usize>(marks: &Marks<W>, house: House) -> SmallVec<[u64; 16]> {
    marks.layout.cells(house).iter().map(|&cell| marks.cells[cell].0).collect()
}

/// The changed houses that have at least `least` empty cells. If a house with fewer has a set, its
/// other empty cells form a smaller set that removes the same marks.
fn houses<const W: usize>(
    marks: &Marks<W>,
    changes: Changes<W>,
    least: usize,
) -> impl Iterator<Item = House> {
    marks
        .changed_houses(changes)
        .filter(move |&house| !has_at_most(marks.missing(house).0, least - 1))
}

pub fn set<const W: usize>(house: House, cells: CellSet<W>, digits: Digits) -> Set {
    Set { house, cells: cells.iter().collect(), digits }
}

pub fn naked<const W: usize, const N: usize>(
    marks: &Marks<W>,
    changes: Changes<W>,
) -> Option<Step> {
    let (technique, rating) = NAKED[N - 2];
    houses(marks, changes, 2 * N).find_map(|house| {
        find_small_union(&digits_in(marks, house), N, N, |places, digits| {
            let (cells, digits) = (marks.cells_at(house, places), Digits(digits));
            let removed = Some(marks.among(marks.house(house) - cells, digits))
                .filter(|removed| !removed.is_empty())?;
            Some(Step::removing(
                technique,
                Rating(rating),
                removed,
                Evidence::NakedSet(set(house, cells, digits)),
            ))
        })
    })
}

pub fn hidden<const W: usize, const N: usize>(
    marks: &Marks<W>,
    changes: Changes<W>,
) -> Option<Step> {
    let (technique, rating) = HIDDEN[N - 2];
    houses(marks, changes, 2 * N + 1).find_map(|house| {
        find_small_union(marks.places(house), N, N, |digits, places| {
            let cells = marks.cells_at(house, places);
            let removed =
                Some(marks.among(cells, Digits(!digits))).filter(|removed| !removed.is_empty())?;
            let evidence = Evidence::HiddenSet(set(house, cells, Digits(digits)));
            Some(Step::removing(technique, Rating(rating), removed, evidence))
        })
    })
}

pub fn direct<const W: usize, const N: usize>(
    marks: &Marks<W>,
    changes: Changes<W>,
) -> Option<Step> {
    let (technique, rating) = DIRECT[N - 2];
    houses(marks, changes, N + 1).find_map(|house| {
        find_small_union(marks.places(house), N, N, |digits, places| {
            let mut others = marks.layout.size.digits().zip(marks.places(house));
            let (digit, all) =
                others.find(|(_, all)| *all & places != 0 && (*all & !places).is_power_of_two())?;
            let cell = marks.cells_at(house, all & !places).first()?;
            let set =
                Evidence::HiddenSet(set(house, marks.cells_at(house, places), Digits(digits)));
            Some(Step::placing(
                technique,
                Rating(rating),
                (cell, digit),
                Evidence::Direct(Box::new(set), house),
            ))
        })
    })
}
