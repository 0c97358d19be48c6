//! A board: its filled cells, any pencil marks that have been struck out, and the candidates that
//! follow from them. Every part of `sudoku` works on this type.

use std::borrow::Cow;

use smallvec::{SmallVec, smallvec};

use super::Symbols;
use super::constraint::Condition;
use super::digits::{Digit, Digits};
use super::layout::{House, Layout};
use super::size::{Cell, Size};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub layout: Cow<'static, Layout>,
    /// The cells in reading order. Up to 9x9 they need no allocation, which would take a fifth of
    /// the time of solving an easy puzzle.
    pub cells: SmallVec<[Option<Digit>; 81]>,
    /// For each cell, the digits that a person has struck from its pencil marks. `None` if nothing
    /// is struck.
    pub struck: Option<Box<[Digits]>>,
}

/// A rule that the filled cells break.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clash {
    /// Two cells of a house hold the same digit.
    Repeat { digit: Digit, house: House, cells: [Cell; 2] },
    /// The layout's condition of this number cannot hold, whatever its empty cells get.
    Condition(usize),
}

impl Clash {
    pub fn describe(self, layout: &Layout, symbols: &Symbols) -> String {
        match self {
            Self::Repeat { digit, house, cells } => {
                let [first, second] = cells.map(|cell| layout.size.cell_name(cell));
                let (house, digit) = (layout.house_name(house), symbols.name(digit));
                format!("{house} has {digit} twice, at {first} and {second}")
            }
            Self::Condition(number) => {
                let Condition { name, rule, .. } = &layout.conditions()[number];
                format!("{name} is broken; {rule}")
            }
        }
    }

    /// Whether `board`, which has some of the cells of the board that clashes, has the clash too.
    pub fn is_on(self, board: &Board) -> bool {
        match self {
            Self::Repeat { cells, .. } => cells.iter().all(|&cell| board.cells[cell].is_some()),
            Self::Condition(number) => board.breaks(&board.layout.conditions()[number]),
        }
    }
}

impl Board {
    pub fn new(layout: Cow<'static, Layout>, cells: SmallVec<[Option<Digit>; 81]>) -> Self {
        Self { layout, cells, struck: None }
    }

    pub fn classic(size: Size, cells: SmallVec<[Option<Digit>; 81]>) -> Self {
        Self::new(Layout::classic(size), cells)
    }

    pub fn empty(layout: Cow<'static, Layout>) -> Self {
        Self { cells: smallvec![None; layout.size.cell_count()], layout, struck: None }
    }

    pub fn size(&self) -> Size {
        self.layout.size
    }

    /// A board in which each cell holds the number of its column.
    pub fn counting(layout: Cow<'static, Layout>) -> Self {
        let size = layout.size;
        let cells = (0..size.cell_count()).map(|cell| Some(Digit::from_index(cell % size.side())));
        Self::new(layout, cells.collect())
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

    /// Another cell that holds `digit` and shares a house with `cell`, and that house.
    pub fn rival(&self, cell: Cell, digit: Digit) -> Option<(House, Cell)> {
        let layout = &*self.layout;
        layout.houses_of(cell).iter().find_map(|&house| {
            let holds_digit = |&&other: &&Cell| other != cell && self.cells[other] == Some(digit);
            Some((house, *layout.cells(house).iter().find(holds_digit)?))
        })
    }

    pub fn clash(&self) -> Option<Clash> {
        let broken = || self.layout.conditions().iter().position(|rule| self.breaks(rule));
        self.repeat().or_else(|| broken().map(Clash::Condition))
    }

    /// A digit that some house has twice.
    pub fn repeat(&self) -> Option<Clash> {
        // Without a repeat, each filled cell adds a digit to each of its houses.
        let taken: usize = self.taken().iter().map(|digits| digits.len()).sum();
        if taken == self.filled().map(|(cell, _)| self.layout.houses_of(cell).len()).sum::<usize>()
        {
            return None;
        }
        self.filled().find_map(|(cell, digit)| {
            let (house, other) = self.rival(cell, digit)?;
            Some(Clash::Repeat { digit, house, cells: [cell, other] })
        })
    }

    /// The first condition on `cell` that the filled cells break.
    pub fn broken_at(&self, cell: Cell) -> Option<&Condition> {
        self.conditions_on(cell).find(|condition| self.breaks(condition))
    }

    fn breaks(&self, condition: &Condition) -> bool {
        condition.cells.iter().any(|&cell| self.cells[cell].is_some())
            && !condition.can_hold(&self.layout, &self.filled_or_any())
    }

    fn conditions_on(&self, cell: Cell) -> impl Iterator<Item = &Condition> {
        self.layout.conditions().iter().filter(move |condition| condition.cells.contains(&cell))
    }

    /// The digit of each filled cell, and every digit for an empty one.
    fn filled_or_any(&self) -> Vec<Digits> {
        self.cells.iter().map(|cell| cell.map_or(self.size().all_digits(), Digits::only)).collect()
    }

    /// The digits that are not struck, and that `cell` could take without a clash.
    pub fn allowed(&self, cell: Cell) -> Digits {
        let mut emptied = self.clone();
        emptied.cells[cell] = None;
        emptied.candidates_within(self.conditions_on(cell))[cell]
    }

    /// What each empty cell [allows](Self::allowed). A filled cell allows nothing.
    pub fn allowed_everywhere(&self) -> Vec<Digits> {
        self.candidates_within(self.layout.conditions().iter())
    }

    /// The candidates that each of `conditions` supports, given only the filled cells.
    fn candidates_within<'a>(
        &self,
        conditions: impl Iterator<Item = &'a Condition>,
    ) -> Vec<Digits> {
        let mut candidates = self.candidates();
        for condition in conditions {
            let supported = condition.supported(&self.layout, &self.filled_or_any());
            for (&cell, digits) in condition.cells.iter().zip(supported) {
                candidates[cell] = candidates[cell] & digits;
            }
        }
        candidates
    }

    pub fn struck_out(&self, cell: Cell) -> Digits {
        self.struck.as_ref().map_or(Digits::NONE, |struck| struck[cell])
    }

    pub fn not_struck_out(&self, cell: Cell) -> Digits {
        self.size().all_digits() - self.struck_out(cell)
    }

    /// Whether `other` has every entry of this board, and none of the marks that it has struck.
    pub fn is_kept_by(&self, other: &Self) -> bool {
        let is_back =
            |(cell, allowed): (Cell, Digits)| !(allowed & self.struck_out(cell)).is_empty();
        self.first_missing_from(other).is_none()
            && (self.struck.is_none()
                || self.size() == other.size()
                    && !other.allowed_everywhere().into_iter().enumerate().any(is_back))
    }

    /// Strikes each candidate that is not among the `marks` of its cell.
    pub fn keep_only(&mut self, marks: &[Digits]) {
        self.struck = None;
        let struck = self.candidates().into_iter().zip(marks).map(|(all, &kept)| all - kept);
        let struck = Box::from_iter(struck);
        self.struck = struck.iter().any(|digits| !digits.is_empty()).then_some(struck);
    }

    /// A board in which each cell takes the contents of `source(cell)`, and each digit becomes
    /// `name(digit)`.
    pub fn rearranged(&self, source: impl Fn(Cell) -> Cell, name: impl Fn(Digit) -> Digit) -> Self {
        let sources = || (0..self.cells.len()).map(&source);
        let struck = self
            .struck
            .as_ref()
            .map(|struck| sources().map(|cell| struck[cell].iter().map(&name).collect()).collect());
        Self {
            layout: self.layout.clone(),
            cells: sources().map(|cell| self.cells[cell].map(&name)).collect(),
            struck,
        }
    }

    /// The pencil marks that a person starts from: for each empty cell, the digits that are not
    /// struck and that no peer holds. What else a cage or a line rules out takes a step of logic.
    pub fn candidates(&self) -> Vec<Digits> {
        let (taken, layout) = (self.taken(), &*self.layout);
        let allowed = |(cell, digit): (Cell, &Option<Digit>)| match digit {
            Some(_) => Digits::NONE,
            None => layout
                .houses_of(cell)
                .iter()
                .fold(self.not_struck_out(cell), |allowed, &house| allowed - taken[house]),
        };
        let mut candidates = Vec::from_iter(self.cells.iter().enumerate().map(allowed));
        // Without conditions, the houses have covered every peer.
        for (cell, digit) in self.filled().take_while(|_| layout.has_conditions()) {
            layout
                .peers(cell)
                .for_each(|peer| candidates[peer] = candidates[peer] - Digits::only(digit));
        }
        candidates
    }

    /// The empty cells that allow nothing.
    pub fn dead_cells(&self) -> impl Iterator<Item = Cell> {
        let allowed = self.allowed_everywhere();
        (0..self.cells.len())
            .filter(move |&cell| self.cells[cell].is_none() && allowed[cell].is_empty())
    }

    /// The first empty cell that allows exactly one digit.
    pub fn first_single(&self) -> Option<(Cell, Digit)> {
        self.allowed_everywhere()
            .into_iter()
            .enumerate()
            .find_map(|(cell, digits)| Some((cell, digits.single()?)))
    }

    /// The digits in each house.
    pub(super) fn taken(&self) -> Vec<Digits> {
        let layout = &*self.layout;
        let mut taken = vec![Digits::NONE; layout.houses().len()];
        for (cell, digit) in self.cells.iter().enumerate() {
            let digits = digit.map_or(Digits::NONE, Digits::only);
            layout.houses_of(cell).iter().for_each(|&house| taken[house] |= digits);
        }
        taken
    }
}
