//! A quick test that lets the techniques for a single digit (fish, strong links, Nishio) skip a
//! digit.
//!
//! A *template* is a way to put a digit once into every house that lacks it. If a mark is part of a
//! template, then no reasoning about that digit alone can remove the mark. On a hard board this
//! holds for all marks of nearly every digit.
//!
//! ```text
//! while some mark is not yet part of a template:
//!     search depth first for a template through that mark, preferring marks that are not covered
//!     if there is none, or the search takes too long: the digit is not covered
//! ```

use super::marks::Marks;
use crate::sudoku::cell_set::CellSet;
use crate::sudoku::digits::Digit;
use crate::sudoku::layout::House;

/// The search gives up after trying this many cells.
const MOST_TRIES: u32 = 400;

struct Search<'a, const W: usize> {
    marks: &'a Marks<'a, W>,
    /// The places of the digit in each house that lacks it.
    houses: Vec<CellSet<W>>,
    /// The places that no template has had yet.
    uncovered: CellSet<W>,
    tries_left: u32,
}

/// Whether a template was found for every mark of `digit`. The answer is also false if the search
/// gave up, which only costs the caller a needless look at the digit.
pub fn cover_all<const W: usize>(marks: &Marks<W>, digit: Digit) -> bool {
    let (cells, mut houses) =
        (marks.cells_with(digit), Vec::with_capacity(marks.layout.houses().len()));
    let places = |house: House| cells & marks.house(house);
    houses.extend(marks.layout.houses().map(places).filter(|places| !places.is_empty()));
    let mut search = Search { marks, houses, uncovered: cells, tries_left: MOST_TRIES };
    while let Some(cell) = search.uncovered.first() {
        if !search.complete(CellSet::only(cell), cells - marks.peers(cell), 0) {
            return false;
        }
    }
    true
}

impl<const W: usize> Search<'_, W> {
    /// Tries to complete a template by adding `free` cells to `chosen`, which already has a cell in
    /// each house before `from`.
    fn complete(&mut self, chosen: CellSet<W>, free: CellSet<W>, from: usize) -> bool {
        let Some(skipped) = self.houses[from..].iter().position(|places| !places.meets(chosen))
        else {
            self.uncovered = self.uncovered - chosen;
            return true;
        };
        let ways = self.houses[from + skipped] & free;
        (ways & self.uncovered).iter().chain((ways - self.uncovered).iter()).any(|cell| {
            self.tries_left = self.tries_left.saturating_sub(1);
            let (chosen, free) = (chosen | CellSet::only(cell), free - self.marks.peers(cell));
            self.tries_left > 0 && self.complete(chosen, free, from + skipped + 1)
        })
    }
}
