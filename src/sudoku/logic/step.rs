//! A deduction as a value, which can be checked, rated, drawn or put into words.

use crate::sudoku::digits::{Digit, Digits};
use crate::sudoku::layout::{House, Line};
use crate::sudoku::size::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
    Expert,
}

impl Difficulty {
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard", "expert"][self as usize]
    }
}

#[derive(Clone, Debug)]
pub struct Step {
    pub technique: &'static str,
    pub rating: Difficulty,
    pub finding: Finding,
}

/// What a technique has found: the changes to the marks, and what they rest on.
#[derive(Clone, Debug)]
pub struct Finding {
    pub placed: Option<(Cell, Digit)>,
    pub removed: Vec<(Cell, Digit)>,
    pub evidence: Evidence,
}

#[derive(Clone, Debug)]
pub enum Evidence {
    OnlyDigit {
        cell: Cell,
        digit: Digit,
    },
    OnlyPlace {
        house: House,
        digit: Digit,
    },
    /// In `house`, the digit can only go where that meets `other`.
    Locked {
        house: House,
        digit: Digit,
        other: House,
    },
    /// These cells allow only these digits.
    NakedSet {
        house: House,
        cells: Vec<Cell>,
        digits: Digits,
    },
    /// These digits can only go in these cells.
    HiddenSet {
        house: House,
        cells: Vec<Cell>,
        digits: Digits,
    },
    /// There is a bit for each of the `base` lines, and for each line that crosses them.
    Fish {
        digit: Digit,
        base: Line,
        bases: u64,
        covers: u64,
    },
    Wing {
        pivot: Cell,
        choice: Digits,
        pincers: [Cell; 2],
        shared: Digits,
    },
    Guess {
        cell: Cell,
        choice: Digits,
        digit: Digit,
    },
}

impl Finding {
    pub fn placing(cell: Cell, digit: Digit, evidence: Evidence) -> Self {
        Self { placed: Some((cell, digit)), removed: Vec::new(), evidence }
    }

    /// None if there is nothing to remove.
    pub fn removing(removed: Vec<(Cell, Digit)>, evidence: Evidence) -> Option<Self> {
        (!removed.is_empty()).then_some(Self { placed: None, removed, evidence })
    }
}
