//! Puts steps into words.

use super::step::{Evidence, Finding, Step};
use crate::bits::ones;
use crate::sudoku::digits::Digit;
use crate::sudoku::size::Cell;
use crate::sudoku::{Layout, Symbols};
use crate::text::table::{self, Column, Kind};

pub fn columns() -> Vec<Column> {
    let words = table::columns(Kind::Text, ["technique", "placed", "removed", "reason"]);
    [table::columns(Kind::Number, ["step"]), words].concat()
}

impl Step {
    /// A line of TSV with the [`columns`].
    pub fn row(&self, number: usize, layout: &Layout, symbols: &Symbols) -> String {
        let list = |marks: &[(Cell, Digit)], sign: &str| {
            let mark = |&(cell, digit): &(Cell, Digit)| {
                format!("{}{sign}{}", layout.size.cell_name(cell), symbols.name(digit))
            };
            spaced(marks.iter().map(mark))
        };
        let Finding { placed, removed, evidence } = &self.finding;
        let (placed, removed) = (list(placed.as_slice(), "="), list(removed, "<>"));
        let reason = reason(evidence, layout, symbols);
        format!("{number}\t{}\t{placed}\t{removed}\t{reason}\n", self.technique)
    }
}

fn reason(evidence: &Evidence, layout: &Layout, symbols: &Symbols) -> String {
    let at = |cells: &[Cell]| spaced(cells.iter().map(|&cell| layout.size.cell_name(cell)));
    let numbers = |lines: u64| spaced(ones(lines).map(|line| (line + 1).to_string()));
    let (one, all) = (|digit| symbols.name(digit), |digits| symbols.names(digits));
    let name = |house| layout.house_name(house);
    match *evidence {
        Evidence::OnlyDigit { cell, digit } => {
            format!("{} allows only {}", at(&[cell]), one(digit))
        }
        Evidence::OnlyPlace { house, digit } => {
            format!("{} has no other place in {}", one(digit), name(house))
        }
        Evidence::Locked { house, digit, other } => {
            format!("in {}, {} can only go in {}", name(house), one(digit), name(other))
        }
        Evidence::NakedSet { house, ref cells, digits } => {
            format!("in {}, {} allow only {}", name(house), at(cells), all(digits))
        }
        Evidence::HiddenSet { house, ref cells, digits } => {
            format!("in {}, {} can only go in {}", name(house), all(digits), at(cells))
        }
        Evidence::Fish { digit, base, bases, covers } => {
            let bases = format!("{}s {}", base.name(), numbers(bases));
            let covers = format!("{}s {}", base.crossing().name(), numbers(covers));
            format!("in {bases}, {} can only go in {covers}", one(digit))
        }
        Evidence::Wing { pivot, choice, pincers, shared } => {
            let (choice, pivot, pincers) = (all(choice), at(&[pivot]), at(&pincers));
            format!("whichever of {choice} is in {pivot}, one of {pincers} is {}", all(shared))
        }
        Evidence::Guess { cell, choice, digit } => {
            let (choice, cell) = (all(choice), at(&[cell]));
            format!(
                "no technique applies; of {choice} in {cell}, {} leads to a solution",
                one(digit)
            )
        }
    }
}

fn spaced(words: impl Iterator<Item = String>) -> String {
    words.collect::<Vec<_>>().join(" ")
}
