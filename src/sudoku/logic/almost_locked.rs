//! *Almost locked sets*: N cells of a house that have N + 1 digits between them. They lack only one
//! of those digits, so any two of them make a strong link. `grouped.rs` builds chains of such links.
//!
//! *Sue de Coq* joins two such sets through the cells where their houses cross:
//!
//! ```text
//! 1234  1234  . | 12       The four cells have four digits. The 1 and the 2 can only be in
//!   34    .   . |  .       the row and the 3 and the 4 in the box, so none repeats. So all four
//!                          are used, and the rest of the row and of the box lose them.
//! ```

use super::cache::Cache;
use super::marks::{Changes, Marks};
use super::rating::Rating;
use super::small_union::find_small_union;
use super::step::{Evidence, Set, Step};
use super::subsets::{digits_in, set};
use crate::sudoku::cell_set::CellSet;
use crate::sudoku::digits::Digits;
use crate::sudoku::layout::House;

/// People do not see larger sets.
const MOST_CELLS: usize = 7;

#[derive(Clone, Copy)]
pub struct AlmostLocked<const W: usize> {
    pub house: House,
    pub cells: CellSet<W>,
    pub digits: Digits,
}

impl<const W: usize> AlmostLocked<W> {
    /// The sets of each house, the smallest first.
    pub fn all(marks: &Marks<W>) -> Vec<Vec<Self>> {
        let of_house = |house| {
            let (sets_of_digits, mut sets) = (digits_in(marks, house), Vec::new());
            for count in 1..marks.missing(house).len().min(MOST_CELLS + 1) {
                find_small_union::<()>(&sets_of_digits, count, count + 1, |places, digits| {
                    let set = Self {
                        house,
                        cells: marks.cells_at(house, places),
                        digits: Digits(digits),
                    };
                    sets.extend((set.digits.len() > count).then_some(set));
                    None
                });
            }
            sets
        };
        marks.layout.houses().map(of_house).collect()
    }

    pub fn set(&self) -> Set {
        set(self.house, self.cells, self.digits)
    }
}

pub fn sue_de_coq<const W: usize>(
    marks: &Marks<W>,
    cache: &Cache<W>,
    _: Changes<W>,
) -> Option<Step> {
    let (layout, sets) = (marks.layout, cache.almost_locked_sets(marks));
    let mut crossings =
        layout.houses().flat_map(|first| (0..first).map(move |second| [first, second]));
    crossings.find_map(|houses| {
        let shared =
            Vec::from_iter((marks.house(houses[0]) & marks.house(houses[1]) & marks.empty).iter());
        // The core is all the shared cells, or all but one.
        let cores = (0..=shared.len()).rev().map(|left_out| {
            CellSet::from_iter((0..shared.len()).filter(|&at| at != left_out).map(|at| shared[at]))
        });
        cores
            .filter(|core| core.has_several())
            .find_map(|core| around(marks, core, houses.map(|house| &sets[house][..])))
    })
}

/// Looks for a set in each of two houses that makes a Sue de Coq with `core`.
fn around<const W: usize>(
    marks: &Marks<W>,
    core: CellSet<W>,
    [firsts, seconds]: [&[AlmostLocked<W>]; 2],
) -> Option<Step> {
    let of_core = core.iter().fold(Digits::NONE, |all, cell| all | marks.cells[cell]);
    let draws_on_core =
        |set: &&AlmostLocked<W>| !set.cells.meets(core) && (set.digits & of_core).len() > 1;
    firsts.iter().filter(draws_on_core).find_map(|first| {
        seconds.iter().filter(draws_on_core).find_map(|second| {
            let (cells, digits) =
                (core | first.cells | second.cells, of_core | first.digits | second.digits);
            if !(first.digits & second.digits).is_empty() || cells.len() != digits.len() {
                return None;
            }
            let lost = |own: &AlmostLocked<W>, other: &AlmostLocked<W>| {
                marks.among(marks.house(own.house) - cells, digits - other.digits)
            };
            let mut removed = [lost(first, second), lost(second, first)].concat();
            removed.sort_unstable();
            removed.dedup();
            let evidence = || Evidence::SueDeCoq {
                core: core.iter().collect(),
                sets: [first.set(), second.set()],
                digits,
            };
            (!removed.is_empty())
                .then(|| Step::removing("sue de coq", Rating::NONE, removed, evidence()))
        })
    })
}
