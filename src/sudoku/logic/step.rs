//! A deduction as a value. The techniques make a [`Step`], `words.rs` puts it into a sentence, and
//! `draw/` shows it on a board.

use super::rating::Rating;
use crate::sudoku::constraint::implied::Implied;
use crate::sudoku::digits::{Digit, Digits};
use crate::sudoku::layout::{House, Line};
use crate::sudoku::size::Cell;

/// A pencil mark, or candidate: a digit that a cell may hold.
pub type Mark = (Cell, Digit);

/// One deduction. It either places a digit or removes marks, never both.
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

/// Why a step holds: the pattern that a reader has to see on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Evidence {
    /// The placed digit is all that its cell allows.
    OnlyDigit,
    /// The placed digit has no other place in this house.
    OnlyPlace(House),
    /// Once the inner evidence has removed its marks, the placed digit has no other place in the
    /// house.
    Direct(Box<Evidence>, House),
    /// In `house`, the digit can only go in cells that also lie in `other`.
    Locked { house: House, digit: Digit, other: House },
    /// These cells allow only these digits.
    NakedSet(Set),
    /// These digits can only go in these cells.
    HiddenSet(Set),
    /// In the base lines, the digit can only go in the cover lines that cross them. `bases` and
    /// `covers` have a bit for each line, and `base` says whether the base lines are rows or
    /// columns.
    Fish { digit: Digit, base: Line, bases: u64, covers: u64 },
    /// A fish, but for the `fins`: further places in its base lines.
    FinnedFish { fish: Box<Evidence>, fins: Vec<Cell> },
    /// The `cells` could swap two `digits`. The first allows no other, and in the two lines of the
    /// last, `confined` has no place outside them.
    HiddenRectangle { cells: [Cell; 4], digits: Digits, confined: Digit },
    /// `core` lies in the houses of both sets, which share no digit. Together they have as many
    /// digits as cells.
    SueDeCoq { core: Vec<Cell>, sets: [Set; 2], digits: Digits },
    /// A chain, some of whose strong links are in these almost locked sets.
    ChainOfSets { links: Vec<Link>, sets: Vec<Set> },
    /// Whichever digit of `choice` the pivot has, the pivot or a pincer holds `shared`.
    Wing { pivot: Cell, choice: Digits, pincers: [Cell; 2], shared: Digit },
    /// `set` has one digit more than it has cells. The cell `pair` has the two marks `choice`. If
    /// it holds one of `links`, the set loses that digit and must hold all its other digits.
    AlmostLocked { set: Set, pair: Cell, choice: Digits, links: Digits },
    /// No way to fill `cells` with a removed mark leaves a digit for each of `witnesses`.
    Aligned { cells: Vec<Cell>, witnesses: Vec<Cell> },
    /// Unless one of `escapes` is true, `pattern` leaves two solutions or none.
    Deadly { pattern: Pattern, escapes: Vec<Mark>, sequel: Sequel },
    /// The second side of each link sees the first side of the next link, so one of the two ends of
    /// the chain is true.
    Chain { links: Vec<Link>, is_loop: bool },
    /// One of the branches must start with a true claim, and all end in the same claim.
    Forcing { premise: Premise, branches: Vec<Branch> },
    /// The claim at the start of the branch makes the mark at its end both true and false.
    Contradiction(Branch),
    /// The cells of this condition can hold only these sets. A house may force a digit into them.
    Combinations { condition: usize, sets: Vec<Digits>, forced: Option<(House, Digit)> },
    /// The least and the greatest marks of a condition leave these digits to these cells.
    Bounds { condition: usize, left: Vec<(Cell, Digits)> },
    /// No way to fill the cells of this condition has a removed mark.
    Condition(usize),
    /// The digit is in one of these places.
    Needed { source: Source, digit: Digit, places: Vec<Cell> },
    /// No way to make up this sum has a removed mark, or another digit than the placed one.
    Implied(Implied),
    /// No technique applies, so one digit of `choice` was taken from the solution.
    Guess { choice: Digits },
}

/// What needs a digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    House(House),
    Condition(usize),
}

/// Some cells of one house, and the digits that are tied to them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Set {
    pub house: House,
    pub cells: Vec<Cell>,
    pub digits: Digits,
}

/// A deadly pattern: marks that would leave the puzzle with two solutions or none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// These cells could swap these two digits.
    Loop(Vec<Cell>, Digits),
    /// A bivalue universal grave: every cell has two marks, and every digit two places in a house.
    Bug,
}

/// The further reasoning that turns the escapes from a deadly pattern into a removal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sequel {
    None,
    /// The escapes act as one more cell of this set.
    NakedSet(Set),
    HiddenSet(Set),
    /// In the house, the digit can only go in the two cells that have the escapes.
    Confined(House, Digit),
}

/// A strong link. If all marks on the first side are false, one on the second side is true.
pub type Link = [Vec<Mark>; 2];

/// The cases that a forcing chain goes through, one of which must hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Premise {
    /// A cell has one of its digits.
    Cell,
    /// A digit has one of its places here.
    House(House),
    /// A mark is true or it is false.
    Either,
}

/// The claim that a mark is true, or that it is false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    pub mark: Mark,
    pub is_true: bool,
}

/// What follows from a claim. Each mark on the first side of a link is false at the start, or is
/// seen by a mark that is true by then.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Branch {
    pub start: Claim,
    pub links: Vec<Link>,
    /// In a nested chain, further marks become false on the way.
    pub lemmas: Vec<Lemma>,
    pub end: Claim,
}

impl Branch {
    pub fn last_truth(&self) -> Option<Mark> {
        self.links.last().map(|link| link[1][0]).or(self.start.is_true.then_some(self.start.mark))
    }
}

/// Marks that are false, given what a branch has shown in its first links and its earlier lemmas.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lemma {
    pub links_before: usize,
    pub removed: Vec<Mark>,
    pub reason: Reason,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The first sides of these links are false. The second sides are locked candidates, a pair or
    /// an X-wing.
    Pattern(Vec<Link>),
    /// The removed mark would make the mark at the end of this branch both true and false.
    Conflict(Branch),
}
