//! Unique rectangles and loops: cells that could swap two digits, and no house would notice.
//!
//! ```text
//! 12  .  . | 12       If the last cell were 1 or 2, the four could swap their
//! 12  .  . | 125      digits, and there would be two solutions. So it is 5.
//! ```
//!
//! Such a loop has two cells, or none, in every house. It is grown from a cell with two marks: as long
//! as some house has only one of its cells, another is added there, which takes the other digit.

use super::Escapes;
use crate::sudoku::cell_set::CellSet;
use crate::sudoku::digits::Digits;
use crate::sudoku::logic::marks::{Changes, Marks};
use crate::sudoku::logic::rating::Rating;
use crate::sudoku::logic::step::{Evidence, Pattern, Step};
use crate::sudoku::size::Cell;

const LONGEST: usize = 14;

const NAMES: [[&str; 4]; 2] = [
    ["unique rectangle 1", "unique rectangle 2", "unique rectangle 3", "unique rectangle 4"],
    ["unique loop 1", "unique loop 2", "unique loop 3", "unique loop 4"],
];

struct Search<'a, const W: usize> {
    marks: &'a Marks<'a, W>,
    pair: Digits,
    /// The cells that have both digits, and have not been started from.
    open: CellSet<W>,
    /// With its type.
    best: Option<(Step, usize)>,
}

#[derive(Clone, Copy)]
struct Loop<const W: usize> {
    /// The cells that take one digit, and those that take the other.
    halves: [CellSet<W>; 2],
    /// What sees a cell of each half.
    seeing: [CellSet<W>; 2],
    length: usize,
    /// How many cells have other marks, and which digits those are.
    escapes: (usize, Digits),
}

pub fn find<const W: usize>(marks: &Marks<W>, _: Changes<W>) -> Option<Step> {
    let mut search = Search { marks, pair: Digits::NONE, open: CellSet::NONE, best: None };
    let none = [CellSet::NONE; 2];
    let mut started = CellSet::NONE;
    for cell in marks.pairs.iter().filter(|_| marks.is_unique) {
        search.pair = marks.cells[cell];
        search.open =
            search.pair.iter().fold(marks.empty - started, |open, it| open & marks.plane(it));
        search.add(
            Loop { halves: none, seeing: none, length: 0, escapes: (0, Digits::NONE) },
            cell,
            0,
        );
        started.insert(cell);
    }
    search.best.map(|best| best.0)
}

impl<const W: usize> Search<'_, W> {
    fn add(&mut self, mut path: Loop<W>, cell: Cell, half: usize) {
        let (marks, extra) = (self.marks, self.marks.cells[cell] - self.pair);
        path.escapes = (path.escapes.0 + usize::from(!extra.is_empty()), path.escapes.1 | extra);
        path.length += 1;
        if path.length > LONGEST || path.escapes.0 > 2 && path.escapes.1.single().is_none() {
            return;
        }
        path.halves[half].insert(cell);
        path.seeing[half] |= marks.peers(cell);
        // The ways to go on in a house that needs a second cell. A house with one way is best.
        let mut next = None;
        for (own, other) in [(0, 1), (1, 0)] {
            let free = self.open - path.seeing[other] - path.halves[own];
            for &house in path.halves[own].iter().flat_map(|it| marks.layout.houses_of(it)) {
                let ways = marks.house(house) & free;
                if marks.house(house).meets(path.halves[other]) {
                    continue;
                } else if ways.is_empty() {
                    return;
                } else if next.is_none() || !ways.has_several() {
                    next = Some((ways, other));
                }
            }
        }
        match next {
            Some((ways, half)) => ways.iter().for_each(|cell| self.add(path, cell, half)),
            None => self.consider(path.halves[0] | path.halves[1], path.length),
        }
    }

    fn consider(&mut self, cells: CellSet<W>, length: usize) {
        let escapes = Escapes::new(self.marks, self.marks.among(cells, Digits(!self.pair.0)));
        let Some(found) = escapes.easiest_use(Some(self.pair)) else { return };
        let rating = Rating(45).plus(if length < 10 { length / 2 - 2 } else { 5 } + found.extra);
        if self.best.as_ref().is_none_or(|(best, kind)| (rating, found.kind) < (best.rating, *kind))
        {
            let pattern = Pattern::Loop(cells.iter().collect(), self.pair);
            let evidence =
                Evidence::Deadly { pattern, escapes: escapes.list, sequel: found.sequel };
            let technique = NAMES[usize::from(length > 4)][found.kind - 1];
            self.best =
                Some((Step::removing(technique, rating, found.removed, evidence), found.kind));
        }
    }
}
