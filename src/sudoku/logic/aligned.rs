//! Aligned exclusion: try all ways to fill two or three cells, and see which digits never occur.
//!
//! ```text
//! a row's marks:   125   34   13   14
//! ```
//!
//! Suppose the first cell is 1. If the second is 3, the third has nothing left, and if it is 4, the
//! fourth has nothing. So the first cell is not 1. The last two cells are *witnesses*: they see
//! all the cells that are tried, and have no more marks than there are such cells.
//!
//! Trying every pair and triple of cells is slow. So `suspects` first narrows down the last cell
//! with a few operations on sets of cells, and `exclude` tries all fillings only for the cells that
//! remain.

use super::marks::{Changes, Marks};
use super::rating::Rating;
use super::step::{Evidence, Step};
use crate::sudoku::cell_set::CellSet;
use crate::sudoku::digits::{Digit, Digits};
use crate::sudoku::size::Cell;

pub fn pair<const W: usize>(marks: &Marks<W>, changes: Changes<W>) -> Option<Step> {
    marks.empty.iter().find_map(|cell| {
        let witnesses = marks.peers(cell) & marks.pairs;
        suspects(marks, [cell], witnesses, changes)?.iter().find_map(|other| {
            exclude(
                marks,
                &[cell, other],
                witnesses & marks.peers(other),
                "aligned pair",
                Rating(62),
            )
        })
    })
}

pub fn triple<const W: usize>(marks: &Marks<W>, changes: Changes<W>) -> Option<Step> {
    let small = CellSet::from_iter(marks.empty.iter().filter(|&cell| marks.cells[cell].len() <= 3));
    let mut later = marks.empty;
    marks.empty.iter().find_map(|a| {
        later.remove(a);
        later.iter().find_map(|b| {
            let witnesses = marks.peers(a) & marks.peers(b) & small;
            suspects(marks, [a, b], witnesses, changes)?.iter().find_map(|c| {
                // Sukaku Explainer asks that one of the three cells has at most three marks and
                // sees another of the three.
                let all = CellSet::from_iter([a, b, c]);
                (all & small).iter().find(|&cell| marks.peers(cell).meets(all))?;
                exclude(marks, &[a, b, c], witnesses & marks.peers(c), "aligned triple", Rating(75))
            })
        })
    })
}

/// The cells that may lose a mark when they are tried together with `cells`, or `None` if there are
/// none. All cells are tested at once, and a few pass that turn out to lose nothing.
#[inline]
fn suspects<const W: usize, const N: usize>(
    marks: &Marks<W>,
    cells: [Cell; N],
    witnesses: CellSet<W>,
    changes: Changes<W>,
) -> Option<CellSet<W>> {
    let is_new =
        witnesses.meets(changes.cells) | cells.iter().any(|&cell| changes.cells.contains(cell));
    if !(is_new & witnesses.has_several()) {
        return None;
    }
    let (first, last) = (cells[0], cells[N - 1]);
    // A suspect sees two witnesses.
    let (_, seen_twice) = witnesses
        .iter()
        .map(|witness| marks.peers(witness))
        .fold((CellSet::NONE, CellSet::NONE), |(once, twice), peers| {
            (once | peers, twice | (once & peers))
        });
    let mut suspects = (marks.empty & seen_twice) - CellSet::from_iter(cells);
    let mut digits = marks.layout.size.all_digits();
    for x in marks.cells[first].iter() {
        let seconds = match N {
            1 => Digits::only(x),
            _ if marks.peers(first).contains(last) => marks.cells[last] - Digits::only(x),
            _ => marks.cells[last],
        };
        for y in seconds.iter() {
            let taken = Digits::only(x) | Digits::only(y);
            let (mut lost, mut losers) = (Digits::NONE, CellSet::NONE);
            let mut rule_out = |ruled_out: Digits, seeing: CellSet<W>| {
                for digit in (ruled_out & digits).iter() {
                    lost |= Digits::only(digit);
                    losers |= seeing & marks.cells_with(digit);
                }
            };
            rule_out(Digits::only(x), marks.peers(first));
            rule_out(Digits::only(y), marks.peers(last));
            for witness in witnesses.iter() {
                let seeing = marks.peers(witness);
                match marks.cells[witness] - taken {
                    Digits::NONE => rule_out(digits, seeing),
                    left if left.single().is_some() => rule_out(left, seeing),
                    _ => {}
                }
            }
            (digits, suspects) = (lost, suspects & losers);
            if suspects.is_empty() {
                return None;
            }
        }
    }
    Some(suspects)
}

/// Tries every way to fill `cells`, and removes the marks that occur in no possible filling.
fn exclude<const W: usize>(
    marks: &Marks<W>,
    cells: &[Cell],
    witnesses: CellSet<W>,
    technique: &'static str,
    rating: Rating,
) -> Option<Step> {
    if !witnesses.has_several() {
        return None;
    }
    let mut trial = Trial {
        marks,
        cells,
        witnesses,
        chosen: [None; 3],
        possible: [Digits::NONE; 3],
        objecting_witnesses: CellSet::NONE,
    };
    trial.fill(0, Digits::NONE);
    let impossible = |(&cell, possible): (&Cell, Digits)| {
        (marks.cells[cell] - possible).iter().map(move |digit| (cell, digit))
    };
    let mut removed = Vec::from_iter(cells.iter().zip(trial.possible).flat_map(impossible));
    removed.sort_unstable();
    (!removed.is_empty()).then(|| {
        let cells = CellSet::<W>::from_iter(cells.iter().copied()).iter().collect();
        Step::removing(
            technique,
            rating,
            removed,
            Evidence::Aligned { cells, witnesses: trial.objecting_witnesses.iter().collect() },
        )
    })
}

/// The state of the search through all fillings of two or three cells.
struct Trial<'a, const W: usize> {
    marks: &'a Marks<'a, W>,
    cells: &'a [Cell],
    witnesses: CellSet<W>,
    chosen: [Option<Digit>; 3],
    /// For each cell, the digits that it has in some filling that leaves a digit for every witness.
    possible: [Digits; 3],
    /// The witnesses that some filling has left without a digit.
    objecting_witnesses: CellSet<W>,
}

impl<const W: usize> Trial<'_, W> {
    /// Tries each digit in the cell at position `at`, and goes on to the next cell. `taken` holds
    /// the digits of the cells before it.
    fn fill(&mut self, at: usize, taken: Digits) {
        let marks = self.marks;
        let Some(&cell) = self.cells.get(at) else {
            match self.witnesses.iter().find(|&witness| (marks.cells[witness] - taken).is_empty()) {
                Some(witness) => self.objecting_witnesses.insert(witness),
                None => (0..at).for_each(|index| {
                    self.possible[index] |= self.chosen[index].into_iter().collect()
                }),
            }
            return;
        };
        let seen = (0..at).filter(|&earlier| marks.peers(cell).contains(self.cells[earlier]));
        for digit in
            (marks.cells[cell] - seen.filter_map(|earlier| self.chosen[earlier]).collect()).iter()
        {
            self.chosen[at] = Some(digit);
            self.fill(at + 1, taken | Digits::only(digit));
        }
    }
}

/// Whether trying every pair, or every triple, of cells removes anything.
#[cfg(test)]
pub fn model<const W: usize>(marks: &Marks<W>, count: usize) -> bool {
    let small =
        CellSet::from_iter(marks.empty.iter().filter(|&cell| marks.cells[cell].len() <= count));
    let cells = || marks.empty.iter();
    let triples = cells().flat_map(|a| cells().flat_map(move |b| cells().map(move |c| [a, b, c])));
    let mut sets = triples.filter(|&[a, b, c]| a < b && if count == 2 { b == c } else { b < c });
    sets.any(|set| {
        let all = CellSet::from_iter(set);
        (count == 2 || (all & small).iter().any(|cell| marks.peers(cell).meets(all)))
            && exclude(marks, &set[..count], marks.seeing(all) & small, "", Rating(0)).is_some()
    })
}
