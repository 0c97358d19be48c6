//! The rules of killer and variant sudoku that are not houses: cages, arrows, thermometers, dots
//! and the like.
//!
//! ```text
//! Constraint   what a setter states      the cage 3 = r1c1 r1c2
//!   Kind         a row of `kinds.rs`: its clue, its cells, its look, and how it becomes...
//! Primitive    what a program checks     r1c1 r1c2 differ, and hold {1, 2}
//! Condition    primitives with a name    "the cage of 3 at r1c1"
//! ```
//!
//! The solver knows only the five primitives. Moves and explanations know only conditions, since
//! they must say which rule they rely on. So a new kind is a row in `kinds.rs`.

mod arrangement;
mod automaton;
mod condition;
pub mod implied;
pub mod kinds;
mod lines;
mod look;
#[cfg(test)]
mod model;
mod neighbours;
mod primitive;
#[cfg(test)]
pub mod tests;

pub use self::arrangement::Arrangement;
pub use self::automaton::Automaton;
pub use self::condition::Condition;
pub use self::kinds::{ClueForm, Kind};
pub use self::look::{Frame, Look, Tint};
pub use self::neighbours::conditions_of_neighbours;
pub use self::primitive::{Different, Pair, Primitive, Sum};
use super::digits::Digit;
use super::size::Cell;
use super::{Regions, Size};
use crate::text::{Fault, fault, require};

/// The solver keeps the candidates of a cell in 16 bits.
pub const LARGEST_BOARD: Size = Size::SIXTEEN;

/// Enough for a mark between every two neighbours of the largest board, and as many cages again.
pub const MOST_CONSTRAINTS: usize = 1000;

/// Only a line that crosses itself could be longer than the largest board has cells.
const MOST_CELLS: usize = 256;

/// No cells can add up to more. It also keeps the solver's sums within 16 bits.
const LARGEST_NUMBER: u32 = 16 * MOST_CELLS as u32;

/// A rule about some cells, as a setter states it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Constraint {
    pub kind: &'static Kind,
    pub clue: Clue,
    pub cells: Vec<Cell>,
}

/// What stands before the `=` in `# cage: 15 = r1c1 r1c2`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Clue {
    None,
    Number(u32),
    Digits(Vec<Digit>),
    Cells(Vec<Cell>),
}

impl Constraint {
    /// Checks that the clue and the cells suit the kind. The cells must be on a board of `size`.
    pub fn new(
        kind: &'static Kind,
        clue: Clue,
        cells: Vec<Cell>,
        size: Size,
    ) -> Result<Self, Fault> {
        require!(size <= LARGEST_BOARD, "constraints need a board of at most {LARGEST_BOARD}");
        require!(cells.len() <= MOST_CELLS, "a constraint has at most {MOST_CELLS} cells");
        let clue = match (kind.clue, clue) {
            (ClueForm::NumberOr(usual), Clue::None) => Clue::Number(usual),
            (_, clue) => clue,
        };
        let suits = match (kind.clue, &clue) {
            (ClueForm::None | ClueForm::OptionalNumber, Clue::None) => true,
            (
                ClueForm::Number | ClueForm::OptionalNumber | ClueForm::NumberOr(_),
                &Clue::Number(number),
            ) => {
                require!(number <= LARGEST_NUMBER, "a clue is at most {LARGEST_NUMBER}");
                true
            }
            (ClueForm::Digits, Clue::Digits(digits)) => (1..=size.side()).contains(&digits.len()),
            (ClueForm::Cells, Clue::Cells(cells)) => (1..=3).contains(&cells.len()),
            _ => false,
        };
        require!(suits, "{}", kind.expected_clue());
        kind.cells.check(&cells, size).map_err(|needs| fault!("'{}' needs {needs}", kind.name))?;
        let constraint = Self { kind, clue, cells };
        let all = constraint.all_cells();
        if kind.cells != Arrangement::Walk
            && let Some(at) = (1..all.len()).find(|&at| all[..at].contains(&all[at]))
        {
            return Err(fault!("this {} has {} twice", kind.noun, size.cell_name(all[at])));
        }
        Ok(constraint)
    }

    pub fn number(&self) -> Option<u32> {
        if let Clue::Number(number) = self.clue { Some(number) } else { None }
    }

    pub fn digits(&self) -> &[Digit] {
        if let Clue::Digits(digits) = &self.clue { digits } else { &[] }
    }

    /// The cells of the clue, such as the circle of an arrow.
    pub fn clue_cells(&self) -> &[Cell] {
        if let Clue::Cells(cells) = &self.clue { cells } else { &[] }
    }

    pub fn all_cells(&self) -> Vec<Cell> {
        [self.clue_cells(), &self.cells].concat()
    }

    /// The cell of an arrow's circle that is nearest to its first other cell.
    pub fn start_of_shaft(&self, size: Size) -> Option<Cell> {
        let (first, side) = (self.cells[0], size.side());
        let distance = |cell: &Cell| {
            (cell / side).abs_diff(first / side) + (cell % side).abs_diff(first % side)
        };
        self.clue_cells().iter().copied().min_by_key(distance)
    }

    /// The row and the column, from 1, that come before the first cell of a straight line.
    pub fn place_outside(&self, size: Size) -> (isize, isize) {
        let (first, side) = (self.cells[0] as isize, size.side() as isize);
        let (down, right) = Arrangement::direction(&self.cells, size).unwrap_or_default();
        (first / side + 1 - down, first % side + 1 - right)
    }

    /// How a message points at it, such as `the cage of 15 at r1c1`.
    pub fn name(&self, size: Size) -> String {
        let number = self.number().map(|number| format!(" of {number}")).unwrap_or_default();
        let shown = if self.kind.cells == Arrangement::Two { 2 } else { 1 };
        let cells = Vec::from_iter(self.all_cells()[..shown].iter().map(|&at| size.cell_name(at)));
        format!("the {}{number} at {}", self.kind.noun, cells.join(" "))
    }

    pub fn condition(&self, regions: &Regions) -> Condition {
        let primitives = (self.kind.primitives)(self, regions);
        Condition::new(self.name(regions.size()), self.kind.rule, primitives)
    }

    /// The same constraint, with each cell at `place(cell)`.
    pub fn moved(&self, place: impl Fn(Cell) -> Cell) -> Self {
        let moved = |cells: &[Cell]| cells.iter().map(|&cell| place(cell)).collect();
        let clue = match &self.clue {
            Clue::Cells(cells) => Clue::Cells(moved(cells)),
            clue => clue.clone(),
        };
        Self { kind: self.kind, clue, cells: moved(&self.cells) }
    }
}
