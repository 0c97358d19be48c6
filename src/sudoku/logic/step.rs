//! A deduction as a value, which can be checked, rated, drawn or put into words.

use super::rating::Rating;
use crate::sudoku::digits::{Digit, Digits};
use crate::sudoku::layout::{House, Line};
use crate::sudoku::size::Cell;

/// A digit that a cell may hold.
pub type Mark = (Cell, Digit);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub technique: &'static str,
    pub rating: Rating,
    pub placed: Option<Mark>,
    pub removed: Vec<Mark>,
    pub evidence: Evidence,
}

impl Step {
    pub fn placing(
        technique: &'static str,
        rating: Rating,
        mark: Mark,
        evidence: Evidence,
    ) -> Self {
        Self { technique, rating, placed: Some(mark), removed: Vec::new(), evidence }
    }

    pub fn removing(
        technique: &'static str,
        rating: Rating,
        removed: Vec<Mark>,
        evidence: Evidence,
    ) -> Self {
        Self { technique, rating, placed: None, removed, evidence }
    }

    pub fn is_guess(&self) -> bool {
        matches!(self.evidence, Evidence::Guess { .. })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Evidence {
    /// The placed digit is all that its cell allows.
    OnlyDigit,
    /// It has no other place in this house.
    OnlyPlace(House),
    /// Once the first is known, it has no other place in the house.
    Direct(Box<Evidence>, House),
    /// In `house`, the digit can only go where that meets `other`.
    Locked {
        house: House,
        digit: Digit,
        other: House,
    },
    /// These cells allow only these digits.
    NakedSet(Set),
    /// These digits can only go in these cells.
    HiddenSet(Set),
    /// There is a bit for each of the `base` lines, and for each line that crosses them.
    Fish {
        digit: Digit,
        base: Line,
        bases: u64,
        covers: u64,
    },
    /// Whichever digit the pivot has, it or a pincer is `shared`.
    Wing {
        pivot: Cell,
        choice: Digits,
        pincers: [Cell; 2],
        shared: Digit,
    },
    /// `set` has one digit more than it has cells. If `pair` is one of `links`, it loses that one.
    AlmostLocked {
        set: Set,
        pair: Cell,
        choice: Digits,
        links: Digits,
    },
    /// No way to fill `cells` with a removed mark leaves a digit for each of `witnesses`.
    Aligned {
        cells: Vec<Cell>,
        witnesses: Vec<Cell>,
    },
    /// Unless one of `escapes` is true, `pattern` leaves two solutions or none.
    Deadly {
        pattern: Pattern,
        escapes: Vec<Mark>,
        sequel: Sequel,
    },
    /// Each link's second side sees the next link's first. So one of the two ends is true.
    Chain {
        links: Vec<Link>,
        is_loop: bool,
    },
    /// One of the branches starts with the truth, and all end alike.
    Forcing {
        premise: Premise,
        branches: Vec<Branch>,
    },
    /// The start of the branch makes its last mark true, and then false.
    Contradiction(Branch),
    Guess {
        choice: Digits,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Set {
    pub house: House,
    pub cells: Vec<Cell>,
    pub digits: Digits,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// These cells could swap these two digits.
    Loop(Vec<Cell>, Digits),
    /// Every cell has two marks, and every digit two places in a house.
    Grave,
}

/// What else it takes to make use of the escapes from a deadly pattern.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sequel {
    None,
    /// They act as one more cell of a set.
    NakedSet(Set),
    HiddenSet(Set),
    /// In the house, the digit can only go in their two cells.
    Confined(House, Digit),
}

/// If all marks on the first side are false, one on the second is true.
pub type Link = [Vec<Mark>; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Premise {
    /// A cell has one of its digits.
    Cell,
    /// A digit has one of its places here.
    House(House),
    /// A mark is true or it is false.
    Either,
}

/// That a mark is true, or that it is false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    pub mark: Mark,
    pub is_true: bool,
}

/// What follows from a claim. Each mark on the first side of a link is false at the start, or is seen
/// by a mark that is true by then.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Branch {
    pub start: Claim,
    pub links: Vec<Link>,
    pub end: Claim,
}
