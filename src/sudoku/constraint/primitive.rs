//! The five kinds of rule that all constraints are made of.
//!
//! Each can *narrow* the candidates of its cells: it removes some that it rules out, and fails if
//! it finds that it cannot hold. It need not find all, but it must fail on cells that are filled
//! wrongly. `solve/sweep` does the same with vectors.

use std::sync::Arc;

use super::Automaton;
use crate::sudoku::Size;
use crate::sudoku::digits::{Digit, Digits};
use crate::sudoku::size::Cell;

#[derive(Clone, Debug)]
pub enum Primitive {
    /// The cell holds one of these digits.
    Allowed(Cell, Digits),
    Different(Different),
    Pair(Pair),
    Sum(Sum),
    /// The automaton accepts the digits of these cells, in this order.
    Line(Vec<Cell>, Automaton),
}

/// No digit repeats among the cells. They become peers of each other.
#[derive(Clone, Debug)]
pub struct Different {
    pub cells: Vec<Cell>,
    /// The sets of digits that the cells may hold together, if not every set will do.
    pub combinations: Option<Vec<Digits>>,
}

/// A relation between two cells.
#[derive(Clone, Debug)]
pub struct Pair {
    pub cells: [Cell; 2],
    /// For each digit of the first cell, the digits that the second may hold.
    pub partners: Arc<[Digits]>,
}

/// The digits of the cells, each times its weight, add up to the total. No cell comes twice.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sum {
    pub terms: Vec<(Cell, i32)>,
    pub total: i32,
}

impl Primitive {
    pub fn different(cells: &[Cell], combinations: Option<Vec<Digits>>) -> Self {
        Self::Different(Different { cells: cells.to_vec(), combinations })
    }

    /// The relation `holds`, of two numbers, between each two of `pairs`.
    pub fn pairs(
        pairs: impl IntoIterator<Item = [Cell; 2]>,
        size: Size,
        holds: impl Fn(u32, u32) -> bool,
    ) -> Vec<Self> {
        let partners_of = |first: Digit| size.digits_where(|second| holds(first.number(), second));
        let partners: Arc<[Digits]> = size.digits().map(partners_of).collect();
        let pair = |cells| Self::Pair(Pair { cells, partners: partners.clone() });
        pairs.into_iter().map(pair).collect()
    }

    pub fn cells(&self) -> Vec<Cell> {
        match self {
            Self::Allowed(cell, _) => vec![*cell],
            Self::Different(Different { cells, .. }) | Self::Line(cells, _) => cells.clone(),
            Self::Pair(pair) => pair.cells.to_vec(),
            Self::Sum(sum) => sum.cells().collect(),
        }
    }

    /// Whether it works by least and greatest values, as a sum or "less than" does.
    pub fn is_about_bounds(&self) -> bool {
        match self {
            // Only in an order does one digit leave all the others, and another leave none.
            Self::Pair(Pair { partners, .. }) => [0, partners.len() - 1]
                .iter()
                .all(|&count| partners.iter().any(|digits| digits.len() == count)),
            other => matches!(other, Self::Sum(_)),
        }
    }

    /// `candidates` has the digits of every cell of the board. Returns false if the rule cannot
    /// hold, or else leaves a digit in each of its cells.
    pub fn narrow(&self, candidates: &mut [Digits]) -> bool {
        match self {
            &Self::Allowed(cell, digits) => keep(&mut candidates[cell], digits),
            Self::Different(different) => different.narrow(candidates),
            Self::Pair(pair) => pair.narrow(candidates),
            Self::Sum(sum) => sum.narrow(candidates),
            Self::Line(cells, automaton) => automaton.narrow(cells, candidates),
        }
    }
}

/// Narrows the candidates of a cell, and says whether any are left.
pub(super) fn keep(candidates: &mut Digits, digits: Digits) -> bool {
    *candidates = *candidates & digits;
    !candidates.is_empty()
}

impl Different {
    /// The combinations whose digits are all among the candidates, and that leave each cell one.
    pub fn fitting(&self, candidates: &[Digits]) -> impl Iterator<Item = Digits> {
        let present = self.present(candidates);
        self.combinations.iter().flatten().copied().filter(move |&set| {
            (set - present).is_empty()
                && self.cells.iter().all(|&cell| !(candidates[cell] & set).is_empty())
        })
    }

    fn present(&self, candidates: &[Digits]) -> Digits {
        self.cells.iter().fold(Digits::NONE, |all, &cell| all | candidates[cell])
    }

    fn narrow(&self, candidates: &mut [Digits]) -> bool {
        let possible = match self.combinations {
            Some(_) => self.fitting(candidates).fold(Digits::NONE, |all, set| all | set),
            None => self.present(candidates),
        };
        possible.len() >= self.cells.len()
            && self.cells.iter().all(|&cell| keep(&mut candidates[cell], possible))
    }
}

impl Pair {
    fn narrow(&self, candidates: &mut [Digits]) -> bool {
        let [first, second] = self.cells;
        let (mut firsts, mut seconds) = (Digits::NONE, Digits::NONE);
        for digit in candidates[first].iter() {
            let partners = self.partners[digit.index()] & candidates[second];
            seconds |= partners;
            firsts |= if partners.is_empty() { Digits::NONE } else { Digits::only(digit) };
        }
        keep(&mut candidates[first], firsts) && keep(&mut candidates[second], seconds)
    }
}

impl Sum {
    pub fn of(cells: &[Cell], total: u32) -> Self {
        Self { terms: cells.iter().map(|&cell| (cell, 1)).collect(), total: total as i32 }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.terms.iter().map(|&(cell, _)| cell)
    }

    /// A term can rise above its least value only by what the total leaves when all terms are at
    /// their least. The same holds downwards.
    fn narrow(&self, candidates: &mut [Digits]) -> bool {
        let (mut room_up, mut room_down) = (self.total, -self.total);
        for &(cell, weight) in &self.terms {
            let [lowest, highest] = candidates[cell].bounds().map(|number| weight * number as i32);
            room_up -= lowest.min(highest);
            room_down += lowest.max(highest);
        }
        room_up.min(room_down) >= 0
            && self.terms.iter().all(|&(cell, weight)| {
                let rooms = if weight > 0 { [room_up, room_down] } else { [room_down, room_up] };
                let [rise, fall] = rooms
                    .map(|room| if weight.abs() == 1 { room } else { room / weight.abs() } as u32);
                let [lowest, highest] = candidates[cell].bounds();
                let range = highest.saturating_sub(fall)..=lowest + rise;
                keep(&mut candidates[cell], Digits::in_range(range))
            })
    }
}
