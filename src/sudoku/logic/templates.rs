//! A quick way to rule out all techniques that look at one digit alone.
//!
//! A *template* is a way to put a digit into every house that lacks it. A mark that is part of one
//! cannot be removed without a look at other digits. On a hard board, that is so for nearly all.

use super::marks::Marks;
use crate::sudoku::cell_set::CellSet;
use crate::sudoku::digits::Digit;
use crate::sudoku::layout::House;

/// The search gives up after trying so many cells.
const PATIENCE: u32 = 400;

struct Search<'a, const W: usize> {
    marks: &'a Marks<'a, W>,
    /// The places of the digit in each house that lacks it.
    houses: Vec<CellSet<W>>,
    /// The places that no template has had yet.
    unseen: CellSet<W>,
    patience: u32,
}

/// Whether every mark of `digit` is seen to be part of a template.
pub fn cover_all<const W: usize>(marks: &Marks<W>, digit: Digit) -> bool {
    let (plane, mut houses) = (marks.plane(digit), Vec::with_capacity(marks.layout.houses().len()));
    let places = |house: House| plane & marks.house(house);
    houses.extend(marks.layout.houses().map(places).filter(|it| !it.is_empty()));
    let mut search = Search { marks, houses, unseen: plane, patience: PATIENCE };
    while let Some(cell) = search.unseen.first() {
        if !search.complete(CellSet::only(cell), plane - marks.peers(cell), 0) {
            return false;
        }
    }
    true
}

impl<const W: usize> Search<'_, W> {
    /// Adds `free` cells to `chosen`, which has one in each house before `from`.
    fn complete(&mut self, chosen: CellSet<W>, free: CellSet<W>, from: usize) -> bool {
        let Some(skipped) = self.houses[from..].iter().position(|it| !it.meets(chosen)) else {
            self.unseen = self.unseen - chosen;
            return true;
        };
        let ways = self.houses[from + skipped] & free;
        (ways & self.unseen).iter().chain((ways - self.unseen).iter()).any(|cell| {
            self.patience = self.patience.saturating_sub(1);
            let (chosen, free) = (chosen | CellSet::only(cell), free - self.marks.peers(cell));
            self.patience > 0 && self.complete(chosen, free, from + skipped + 1)
        })
    }
}
