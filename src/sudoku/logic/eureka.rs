//! Writes chains in Eureka notation, as sudoku forums do. `words.rs` uses it in the reason for a
//! step.
//!
//! ```text
//! (5)r1c2 = (5)r1c7 - (5=3)r4c7
//! ```
//!
//! `(5)r1c2` is the mark for 5 in row 1, column 2. `=` is a strong link, and `-` a weak link. A
//! strong link within one cell is written `(5=3)r4c7`.

use super::Wording;
use super::step::{Branch, Link, Mark};
use crate::sudoku::Symbols;

impl Wording<'_> {
    /// Writes marks that share a digit or a cell, as in `(5)r1c23` or `(12)r3c3`.
    pub(super) fn group(&self, marks: &[Mark]) -> String {
        format!("({}){}", self.digits_of(marks), self.cells_of(marks))
    }

    fn digits_of(&self, marks: &[Mark]) -> String {
        let mut names = Vec::from_iter(marks.iter().map(|&(_, digit)| self.symbols.name(digit)));
        names.dedup();
        names.join(if *self.symbols == Symbols::Numbers { "," } else { "" })
    }

    fn cells_of(&self, marks: &[Mark]) -> String {
        let size = self.layout.size;
        let mut cells = Vec::from_iter(marks.iter().map(|&(cell, _)| cell));
        cells.dedup();
        let [rows, columns] = [|cell, side| cell / side, |cell, side| cell % side].map(|line| {
            let mut numbers = Vec::from_iter(
                cells.iter().map(|&cell| (line(cell, size.side()) + 1usize).to_string()),
            );
            numbers.dedup();
            numbers
        });
        if size.side() <= 9 && rows.len().min(columns.len()) == 1 {
            return format!("r{}c{}", rows.concat(), columns.concat());
        }
        Vec::from_iter(cells.into_iter().map(|cell| size.cell_name(cell))).join("|")
    }

    fn link(&self, [first, second]: &Link) -> String {
        match first.iter().chain(second).all(|mark| mark.0 == second[0].0) {
            true => format!(
                "({}={}){}",
                self.digits_of(first),
                self.digits_of(second),
                self.cells_of(second)
            ),
            false => format!("{} = {}", self.group(first), self.group(second)),
        }
    }

    pub(super) fn chain(&self, links: &[Link]) -> String {
        Vec::from_iter(links.iter().map(|link| self.link(link))).join(" - ")
    }

    /// Writes one branch of a forcing chain. Where a link follows from earlier marks and not from
    /// the mark just before it, a comma replaces the dash.
    pub(super) fn branch(&self, branch: &Branch) -> String {
        let mut last = Some(branch.start.mark).filter(|_| branch.start.is_true);
        let mut text = last.map(|mark| self.group(&[mark])).unwrap_or_default();
        let separator = |last: Option<Mark>, falsehoods: &[Mark]| match last {
            None => "",
            Some(last) if falsehoods.iter().any(|&mark| self.layout.sees(last, mark)) => " - ",
            Some(_) => ", ",
        };
        for link in &branch.links {
            text = text + separator(last, &link[0]) + &self.link(link);
            last = Some(link[1][0]);
        }
        if !branch.end.is_true && (branch.end != branch.start || last.is_none()) {
            text = text + separator(last, &[branch.end.mark]) + &self.group(&[branch.end.mark]);
        }
        text
    }
}
