//! Locked candidates: a digit's places in one house all lie in a second house too.
//!
//! ```text
//! 5 . 5 | . 5 . | 5 . .      In the first box, 5 can only go in the top row.
//! . . . | 5 . . | . 5 .      So that box supplies the row's 5, and the marks
//! . . . | . 5 . | . . 5      for 5 in the rest of the top row can go.
//! ```
//!
//! From a box into a line, this is called *pointing*, and from a line into a box *claiming*. It is
//! *direct* if it leaves a hidden single in a house of the same kind as the first house, since a
//! person can see that without pencil marks.

use super::marks::{Changes, Marks};
use super::rating::Rating;
use super::step::{Evidence, Step};
use crate::sudoku::cell_set::CellSet;
use crate::sudoku::digits::{Digit, Digits};
use crate::sudoku::layout::House;

/// All places of `digit` in `house` also lie in `other`. `eliminations` are the digit's remaining
/// places in `other`.
struct Lock<const W: usize> {
    house: House,
    digit: Digit,
    other: House,
    eliminations: CellSet<W>,
}

impl<const W: usize> Lock<W> {
    fn evidence(&self) -> Evidence {
        Evidence::Locked { house: self.house, digit: self.digit, other: self.other }
    }
}

pub fn find<const W: usize>(marks: &Marks<W>, changes: Changes<W>) -> Option<Step> {
    search(marks, changes, |lock| {
        let (technique, rating) =
            if marks.layout.is_box(lock.house) { ("pointing", 26) } else { ("claiming", 28) };
        let removed = marks.among(lock.eliminations, Digits::only(lock.digit));
        Some(Step::removing(technique, Rating(rating), removed, lock.evidence()))
    })
}

pub fn direct<const W: usize>(marks: &Marks<W>, changes: Changes<W>) -> Option<Step> {
    let layout = marks.layout;
    search(marks, changes, |lock| {
        let (technique, rating) = if layout.is_box(lock.house) {
            ("direct pointing", 17)
        } else {
            ("direct claiming", 19)
        };
        let houses = lock.eliminations.iter().flat_map(|cell| layout.houses_of(cell));
        houses.filter(|&&house| layout.are_alike(house, lock.house)).find_map(|&house| {
            let cell = ((marks.cells_with(lock.digit) & marks.house(house)) - lock.eliminations)
                .single()?;
            let evidence = Evidence::Direct(Box::new(lock.evidence()), house);
            Some(Step::placing(technique, Rating(rating), (cell, lock.digit), evidence))
        })
    })
}

/// Offers each lock of a changed digit to `make_step`, until it returns a step.
fn search<const W: usize>(
    marks: &Marks<W>,
    changes: Changes<W>,
    make_step: impl Fn(Lock<W>) -> Option<Step>,
) -> Option<Step> {
    for house in marks.layout.boxes_first() {
        for digit in (changes.digits & marks.missing(house)).iter() {
            let places = marks.cells_with(digit) & marks.house(house);
            let Some(first) = places.first() else { continue };
            for &other in marks.layout.houses_of(first) {
                let eliminations = (marks.cells_with(digit) & marks.house(other)) - places;
                if places.lies_in(marks.house(other))
                    && !eliminations.is_empty()
                    && let Some(step) = make_step(Lock { house, digit, other, eliminations })
                {
                    return Some(step);
                }
            }
        }
    }
    None
}
