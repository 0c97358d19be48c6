//! Unique rectangles and loops: cells that could swap two digits, and no house would notice.
//!
//! ```text
//! 12  .  . | 12       If the last cell were 1 or 2, the four could swap their
//! 12  .  . | 125      digits, and there would be two solutions. So it is 5.
//! ```
//!
//! Such a loop has two cells, or none, in every house. It is grown from a cell with two marks: as
//! long as some house has only one of its cells, another is added there, which takes the other
//! digit.

use super::escapes::{Escapes, Type};
use crate::sudoku::cell_set::CellSet;
use crate::sudoku::digits::Digits;
use crate::sudoku::logic::marks::{Changes, Marks};
use crate::sudoku::logic::rating::Rating;
use crate::sudoku::logic::step::{Evidence, Pattern, Step};
use crate::sudoku::size::Cell;

const MOST_CELLS: usize = 14;

fn name(length: usize, kind: Type) -> &'static str {
    let (rectangle, longer) = match kind {
        Type::OneCell => ("unique rectangle 1", "unique loop 1"),
        Type::OneDigit => ("unique rectangle 2", "unique loop 2"),
        Type::Subset => ("unique rectangle 3", "unique loop 3"),
        Type::ConfinedDigit => ("unique rectangle 4", "unique loop 4"),
    };
    if length > 4 { longer } else { rectangle }
}

struct Search<'a, const W: usize> {
    marks: &'a Marks<'a, W>,
    pair: Digits,
    /// The cells that have both digits of `pair`, less the cells whose loops have all been tried.
    open: CellSet<W>,
    /// The easiest step so far. Of two steps with one rating, the lower type wins.
    best: Option<(Step, Type)>,
}

/// A loop, or the part of one that has been built so far.
#[derive(Clone, Copy)]
struct Loop<const W: usize> {
    /// The cells that take one digit, and those that take the other.
    halves: [CellSet<W>; 2],
    /// For each half, the cells that see one of its cells.
    seeing: [CellSet<W>; 2],
    length: usize,
    /// How many of the cells have escapes, and the digits of those escapes.
    cells_with_escapes: usize,
    escape_digits: Digits,
}

/// Which of the two digits a cell of a loop takes. It is an index into [`Loop::halves`].
#[derive(Clone, Copy)]
enum Half {
    First,
    Second,
}

pub fn find<const W: usize>(marks: &Marks<W>, _: Changes<W>) -> Option<Step> {
    let mut search = Search { marks, pair: Digits::NONE, open: CellSet::NONE, best: None };
    let none = [CellSet::NONE; 2];
    let mut started = CellSet::NONE;
    for cell in marks.pairs.iter().filter(|_| marks.is_unique) {
        search.pair = marks.cells[cell];
        search.open = search
            .pair
            .iter()
            .fold(marks.empty - started, |open, digit| open & marks.cells_with(digit));
        search.add(
            Loop {
                halves: none,
                seeing: none,
                length: 0,
                cells_with_escapes: 0,
                escape_digits: Digits::NONE,
            },
            cell,
            Half::First,
        );
        started.insert(cell);
    }
    search.best.map(|(step, _)| step)
}

impl<const W: usize> Search<'_, W> {
    /// Adds `cell` to one half of the loop, and tries every way to go on from there.
    fn add(&mut self, mut path: Loop<W>, cell: Cell, half: Half) {
        let (marks, extra) = (self.marks, self.marks.cells[cell] - self.pair);
        path.cells_with_escapes += usize::from(!extra.is_empty());
        path.escape_digits |= extra;
        path.length += 1;
        // Escapes in more than two cells are of use only if they are all one digit.
        if path.length > MOST_CELLS
            || path.cells_with_escapes > 2 && path.escape_digits.single().is_none()
        {
            return;
        }
        path.halves[half as usize].insert(cell);
        path.seeing[half as usize] |= marks.peers(cell);
        // Find a house that still needs its second cell, and the cells that could serve. A house
        // with only one such cell is best, since the search does not branch there.
        let mut next = None;
        for (own, other) in [(Half::First, Half::Second), (Half::Second, Half::First)] {
            let free = self.open - path.seeing[other as usize] - path.halves[own as usize];
            for &house in
                path.halves[own as usize].iter().flat_map(|cell| marks.layout.houses_of(cell))
            {
                let ways = marks.house(house) & free;
                if marks.house(house).meets(path.halves[other as usize]) {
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
            None => {
                let [first, second] = path.halves;
                self.consider(first | second, path.length)
            }
        }
    }

    /// Keeps the deduction from a finished loop, if it is the easiest so far.
    fn consider(&mut self, cells: CellSet<W>, length: usize) {
        let escapes = Escapes::new(self.marks, self.marks.among(cells, Digits(!self.pair.0)));
        let Some(found) = escapes.easiest_use(Some(self.pair)) else { return };
        let rating =
            Rating(45).plus(if length < 10 { length / 2 - 2 } else { 5 } + found.surcharge);
        if self.best.as_ref().is_none_or(|(best, kind)| (rating, found.kind) < (best.rating, *kind))
        {
            let pattern = Pattern::Loop(cells.iter().collect(), self.pair);
            let evidence =
                Evidence::Deadly { pattern, escapes: escapes.list, sequel: found.sequel };
            let technique = name(length, found.kind);
            self.best =
                Some((Step::removing(technique, rating, found.removed, evidence), found.kind));
        }
    }
}
