//! What follows from the escapes of a deadly pattern, given that at least one of them is true.
//!
//! There are four ways to use the escapes, which solvers know as types 1 to 4. Each example shows
//! two cells of a rectangle on the digits 1 and 2, whose other two cells have no other marks:
//!
//! ```text
//! type 1    12   125          All escapes are in one cell, so that cell is not 1 or 2.
//! type 2    125  125          All escapes are 5s, so a cell that sees both is not 5.
//! type 3    125  126   56     The escapes act as one cell 56. With a real cell 56 in
//!                             the same house, that makes a naked pair.
//! type 4    125  126          If the house has no other place for 1, one cell is 1
//!                             and the other has an escape. So neither is 2.
//! ```

use crate::sudoku::cell_set::CellSet;
use crate::sudoku::digits::Digits;
use crate::sudoku::layout::House;
use crate::sudoku::logic::marks::Marks;
use crate::sudoku::logic::small_union::find_small_union;
use crate::sudoku::logic::step::{Mark, Sequel};
use crate::sudoku::logic::subsets::{digits_in, set};

/// The largest set that escapes are tried in.
const LARGEST_SET: usize = 6;

/// The escapes of one deadly pattern, with the cells and the digits that they involve.
pub struct Escapes<'a, const W: usize> {
    marks: &'a Marks<'a, W>,
    pub list: Vec<Mark>,
    cells: CellSet<W>,
    digits: Digits,
}

/// Types 1 to 4, in that order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Type {
    OneCell,
    OneDigit,
    Subset,
    ConfinedDigit,
}

/// What one use of the escapes removes, and why.
pub struct Deduction {
    pub kind: Type,
    /// What the size of a subset adds to the rating, in tenths.
    pub surcharge: usize,
    pub removed: Vec<Mark>,
    pub sequel: Sequel,
}

impl Deduction {
    /// Returns `None` if nothing is removed.
    fn new(kind: Type, removed: Vec<Mark>, sequel: impl FnOnce() -> Sequel) -> Option<Self> {
        (!removed.is_empty()).then(|| Self { kind, surcharge: 0, removed, sequel: sequel() })
    }

    /// A deduction of type 3.
    fn by_subset(
        surcharge: usize,
        removed: Vec<Mark>,
        sequel: impl FnOnce() -> Sequel,
    ) -> Option<Self> {
        Some(Self { surcharge, ..Self::new(Type::Subset, removed, sequel)? })
    }
}

impl<'a, const W: usize> Escapes<'a, W> {
    pub fn new(marks: &'a Marks<'a, W>, list: Vec<Mark>) -> Self {
        let cells = list.iter().map(|&(cell, _)| cell).collect();
        let digits = list.iter().map(|&(_, digit)| digit).collect();
        Self { marks, list, cells, digits }
    }

    /// The easiest deduction from the escapes. `pair` holds the two digits of a loop, and is `None`
    /// for a BUG.
    pub fn easiest_use(&self, pair: Option<Digits>) -> Option<Deduction> {
        let marks = self.marks;
        if !self.cells.has_several() {
            return Deduction::new(
                Type::OneCell,
                marks.among(self.cells, Digits(!self.digits.0)),
                || Sequel::None,
            );
        }
        if self.digits.single().is_some() {
            let removed = marks.among(marks.seeing(self.cells), self.digits);
            return Deduction::new(Type::OneDigit, removed, || Sequel::None)
                .or_else(|| self.confined());
        }
        self.houses().next()?;
        let hidden = |size| self.houses().find_map(|house| self.hidden_set(house, size, pair?));
        let naked = |size| self.houses().find_map(|house| self.naked_set(house, size));
        (hidden(2).or_else(|| self.confined()))
            .or_else(|| (2..=LARGEST_SET).find_map(|size| naked(size).or_else(|| hidden(size + 1))))
    }

    /// The houses that hold all the escapes.
    fn houses(&self) -> impl Iterator<Item = House> {
        let houses =
            self.cells.first().into_iter().flat_map(|cell| self.marks.layout.houses_of(cell));
        houses.copied().filter(|&house| self.cells.lies_in(self.marks.house(house)))
    }

    fn empty_cell_count(&self, house: House) -> usize {
        self.marks.missing(house).len()
    }

    /// Type 4: the escapes lie in two cells, which are also the only places of another digit in a
    /// house.
    fn confined(&self) -> Option<Deduction> {
        let marks = self.marks;
        self.houses().filter(|_| self.cells.len() == 2).find_map(|house| {
            let mut digits = (marks.cells[self.cells.first()?] - self.digits).iter();
            let digit =
                digits.find(|&digit| marks.cells_with(digit) & marks.house(house) == self.cells)?;
            let mut removed = marks.among(self.cells, Digits(!Digits::only(digit).0));
            removed.retain(|mark| !self.list.contains(mark));
            Deduction::new(Type::ConfinedDigit, removed, || Sequel::Confined(house, digit))
        })
    }

    /// Type 3: the escapes act as one cell of a naked set of `size` cells.
    fn naked_set(&self, house: House, size: usize) -> Option<Deduction> {
        let marks = self.marks;
        if size < self.digits.len() || size + self.cells.len() > self.empty_cell_count(house) {
            return None;
        }
        let mut others = digits_in(marks, house);
        for (digits, &cell) in others.iter_mut().zip(marks.layout.cells(house)) {
            *digits =
                if *digits == 0 || self.cells.contains(cell) { 0 } else { *digits | self.digits.0 };
        }
        find_small_union(&others, size - 1, size, |places, digits| {
            let (cells, digits) = (marks.cells_at(house, places), Digits(digits));
            let removed = marks.among(marks.house(house) - cells - self.cells, digits);
            Deduction::by_subset(size - 1, removed, || Sequel::NakedSet(set(house, cells, digits)))
        })
    }

    /// Type 3 with a hidden set of `size` digits, which include `pair` and no escape. One of the
    /// two cells holds an escape, so together they give the set only one place.
    fn hidden_set(&self, house: House, size: usize, pair: Digits) -> Option<Deduction> {
        let marks = self.marks;
        if self.cells.len() != 2 || 2 * size >= self.empty_cell_count(house) {
            return None;
        }
        let own =
            (0..).zip(marks.layout.cells(house)).filter(|&(_, &cell)| self.cells.contains(cell));
        let (own, places) =
            (own.map(|(position, _)| 1u64 << position).sum::<u64>(), marks.places(house));
        let needed = pair.iter().fold(0, |all, digit| all | places[digit.index()]) & !own;
        let conclude = |more: u64, places: u64| {
            let (cells, digits) = (marks.cells_at(house, places), Digits(more) | pair);
            let removed = marks.among(cells, Digits(!digits.0));
            Deduction::by_subset(size - 2, removed, || Sequel::HiddenSet(set(house, cells, digits)))
        };
        if size == 2 {
            return needed.is_power_of_two().then(|| conclude(0, needed))?;
        }
        let with_pair = |(digit, &places): (_, &u64)| {
            if places == 0 || (pair | self.digits).contains(digit) { 0 } else { places | needed }
        };
        let sets = Vec::from_iter(marks.layout.size.digits().zip(places).map(with_pair));
        find_small_union(&sets, size - 2, size - 1, conclude)
    }
}
