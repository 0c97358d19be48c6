//! Techniques that rest on the puzzle's having only one solution.
//!
//! A *deadly pattern* is a set of marks that would leave two solutions or none. So at least one of
//! the other marks in its cells is true. Those are its *escapes*, and there are four ways to use them:
//!
//! 1. They are all in one cell, which then loses its other marks.
//! 2. They are all one digit, which a cell that sees them all cannot have.
//! 3. They are in one house, where they act as one cell of a naked or hidden set.
//! 4. They are in two cells, and another digit must be in one of those. That leaves room for no more.

pub mod grave;
pub mod loops;

use super::marks::Marks;
use super::step::{Mark, Sequel};
use super::subsets::{digits_in, set};
use super::tight::find_tight;
use crate::sudoku::cell_set::CellSet;
use crate::sudoku::digits::Digits;
use crate::sudoku::layout::House;

/// The largest set that escapes are tried in.
const LARGEST_SET: usize = 6;

struct Escapes<'a, const W: usize> {
    marks: &'a Marks<'a, W>,
    list: Vec<Mark>,
    cells: CellSet<W>,
    digits: Digits,
}

/// One of the four uses.
struct Use {
    kind: usize,
    /// What the size of a set adds to the rating, in tenths.
    extra: usize,
    removed: Vec<Mark>,
    sequel: Sequel,
}

impl Use {
    fn of(
        kind: usize,
        extra: usize,
        removed: Vec<Mark>,
        sequel: impl FnOnce() -> Sequel,
    ) -> Option<Self> {
        (!removed.is_empty()).then(|| Self { kind, extra, removed, sequel: sequel() })
    }
}

impl<'a, const W: usize> Escapes<'a, W> {
    fn new(marks: &'a Marks<'a, W>, list: Vec<Mark>) -> Self {
        let (cells, digits) =
            (list.iter().map(|it| it.0).collect(), list.iter().map(|it| it.1).collect());
        Self { marks, list, cells, digits }
    }

    /// `pair` is the two digits of a loop.
    fn easiest_use(&self, pair: Option<Digits>) -> Option<Use> {
        let marks = self.marks;
        if !self.cells.has_several() {
            return Use::of(1, 0, marks.among(self.cells, Digits(!self.digits.0)), || Sequel::None);
        }
        if self.digits.single().is_some() {
            let removed = marks.among(marks.seeing(self.cells), self.digits);
            return Use::of(2, 0, removed, || Sequel::None).or_else(|| self.confined());
        }
        self.houses().next()?;
        let hidden = |size| self.houses().find_map(|house| self.hidden_set(house, size, pair?));
        let naked = |size| self.houses().find_map(|house| self.naked_set(house, size));
        (hidden(2).or_else(|| self.confined()))
            .or_else(|| (2..=LARGEST_SET).find_map(|size| naked(size).or_else(|| hidden(size + 1))))
    }

    /// Those that hold all the escapes.
    fn houses(&self) -> impl Iterator<Item = House> {
        let houses = self.cells.first().into_iter().flat_map(|it| self.marks.layout.houses_of(it));
        houses.copied().filter(|&house| self.cells.lies_in(self.marks.house(house)))
    }

    fn room(&self, house: House) -> usize {
        self.marks.missing(house).len()
    }

    fn confined(&self) -> Option<Use> {
        let marks = self.marks;
        self.houses().filter(|_| self.cells.len() == 2).find_map(|house| {
            let mut digits = (marks.cells[self.cells.first()?] - self.digits).iter();
            let digit = digits.find(|&it| marks.plane(it) & marks.house(house) == self.cells)?;
            let mut removed = marks.among(self.cells, Digits(!Digits::only(digit).0));
            removed.retain(|mark| !self.list.contains(mark));
            Use::of(4, 0, removed, || Sequel::Confined(house, digit))
        })
    }

    fn naked_set(&self, house: House, size: usize) -> Option<Use> {
        let marks = self.marks;
        if size < self.digits.len() || size + self.cells.len() > self.room(house) {
            return None;
        }
        let mut others = digits_in(marks, house);
        for (digits, &cell) in others.iter_mut().zip(marks.layout.cells(house)) {
            *digits =
                if *digits == 0 || self.cells.contains(cell) { 0 } else { *digits | self.digits.0 };
        }
        find_tight(&others, size - 1, size, |places, digits| {
            let (cells, digits) = (marks.cells_at(house, places), Digits(digits));
            let removed = marks.among(marks.house(house) - cells - self.cells, digits);
            Use::of(3, size - 1, removed, || Sequel::NakedSet(set(house, cells, digits)))
        })
    }

    /// One of the two cells has an escape, so a set of digits that are no escapes has only the other.
    fn hidden_set(&self, house: House, size: usize, pair: Digits) -> Option<Use> {
        let marks = self.marks;
        if self.cells.len() != 2 || 2 * size >= self.room(house) {
            return None;
        }
        let own = (0..).zip(marks.layout.cells(house)).filter(|it| self.cells.contains(*it.1));
        let (own, places) = (own.map(|it| 1u64 << it.0).sum::<u64>(), marks.places(house));
        let needed = pair.iter().fold(0, |all, digit| all | places[digit.index()]) & !own;
        let conclude = |more: u64, places: u64| {
            let (cells, digits) = (marks.cells_at(house, places), Digits(more) | pair);
            let removed = marks.among(cells, Digits(!digits.0));
            Use::of(3, size - 2, removed, || Sequel::HiddenSet(set(house, cells, digits)))
        };
        if size == 2 {
            return needed.is_power_of_two().then(|| conclude(0, needed))?;
        }
        let with_pair = |(digit, &places): (_, &u64)| {
            if places == 0 || (pair | self.digits).contains(digit) { 0 } else { places | needed }
        };
        let sets = Vec::from_iter(marks.layout.size.digits().zip(places).map(with_pair));
        find_tight(&sets, size - 2, size - 1, conclude)
    }
}
