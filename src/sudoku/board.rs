//! A board, and what its filled cells allow.

use smallvec::{SmallVec, smallvec};

use super::digits::{Digit, Digits};
use super::geometry::{Cell, Unit};
use super::{Size, Symbols};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub size: Size,
    /// Up to 9x9 they need no allocation, which would take a fifth of the time of an easy puzzle.
    pub cells: SmallVec<[Option<Digit>; 81]>,
}

/// Two cells of a unit that hold the same digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clash {
    pub digit: Digit,
    pub unit: Unit,
    pub cells: [Cell; 2],
}

impl Clash {
    pub fn describe(self, size: Size, symbols: &Symbols) -> String {
        let [first, second] = self.cells.map(|cell| size.cell_name(cell));
        format!(
            "{} has {} twice, at {first} and {second}",
            size.unit_name(self.unit),
            symbols.name(self.digit)
        )
    }
}

impl Board {
    pub fn empty(size: Size) -> Self {
        Self { size, cells: smallvec![None; size.cell_count()] }
    }

    /// Each cell holds the number of its column.
    pub fn counting(size: Size) -> Self {
        let cells = (0..size.cell_count()).map(|cell| Some(Digit::from_index(cell % size.side())));
        Self { size, cells: cells.collect() }
    }

    pub fn is_full(&self) -> bool {
        self.cells.iter().all(Option::is_some)
    }

    pub fn filled(&self) -> impl Iterator<Item = (Cell, Digit)> {
        self.cells.iter().enumerate().filter_map(|(cell, &digit)| Some((cell, digit?)))
    }

    /// The first cell that is filled here and holds something else, or nothing, in `other`.
    pub fn first_missing_from(&self, other: &Self) -> Option<(Cell, Digit)> {
        self.filled().find(|&(cell, digit)| other.cells.get(cell) != Some(&Some(digit)))
    }

    /// Another cell that holds `digit` and shares a unit with `cell`, and that unit.
    pub fn rival(&self, cell: Cell, digit: Digit) -> Option<(Unit, Cell)> {
        let geometry = self.size.geometry();
        geometry.units_of(cell).into_iter().find_map(|unit| {
            let holds_it = |&&other: &&Cell| other != cell && self.cells[other] == Some(digit);
            Some((unit, *geometry.cells(unit).iter().find(holds_it)?))
        })
    }

    pub fn clash(&self) -> Option<Clash> {
        // Without a clash, each filled cell adds a digit to three units.
        let taken: usize = self.taken().iter().map(|digits| digits.len()).sum();
        if taken == 3 * self.cells.iter().flatten().count() {
            return None;
        }
        self.filled().find_map(|(cell, digit)| {
            self.rival(cell, digit).map(|(unit, other)| Clash { digit, unit, cells: [cell, other] })
        })
    }

    /// The digits that no other cell in the row, column or box of `cell` holds.
    pub fn allowed(&self, cell: Cell) -> Digits {
        let seen = self.size.geometry().peers(cell).filter_map(|peer| self.cells[peer]);
        seen.fold(self.size.all_digits(), |allowed, digit| allowed - Digits::only(digit))
    }

    /// What each empty cell allows. A filled cell allows nothing.
    pub fn candidates(&self) -> Vec<Digits> {
        let (taken, geometry) = (self.taken(), self.size.geometry());
        let allowed = |(cell, digit): (Cell, &Option<Digit>)| match digit {
            Some(_) => Digits::NONE,
            None => geometry
                .units_of(cell)
                .iter()
                .fold(self.size.all_digits(), |allowed, &unit| allowed - taken[unit]),
        };
        self.cells.iter().enumerate().map(allowed).collect()
    }

    /// The empty cells that allow nothing.
    pub fn dead_cells(&self) -> impl Iterator<Item = Cell> {
        let candidates = self.candidates();
        (0..self.cells.len())
            .filter(move |&cell| self.cells[cell].is_none() && candidates[cell].is_empty())
    }

    /// The first empty cell that allows exactly one digit.
    pub fn first_single(&self) -> Option<(Cell, Digit)> {
        self.candidates()
            .into_iter()
            .enumerate()
            .find_map(|(cell, digits)| Some((cell, digits.single()?)))
    }

    /// The digits in each unit.
    pub(super) fn taken(&self) -> Vec<Digits> {
        let geometry = self.size.geometry();
        let mut taken = vec![Digits::NONE; geometry.units().len()];
        for (cell, digit) in self.cells.iter().enumerate() {
            let digits = digit.map_or(Digits::NONE, Digits::only);
            geometry.units_of(cell).into_iter().for_each(|unit| taken[unit] |= digits);
        }
        taken
    }
}
