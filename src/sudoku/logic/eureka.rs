//! Writes chains in Eureka notation, as sudoku forums do. `words.rs` uses it in the reason for a
//! step.
//!
//! ```text
//! (5)r1c2 = (5)r1c7 - (5=3)r4c7
//! ```
//!
//! `(5)r1c2` is the mark for 5 in row 1, column 2. `=` is a strong link, and `-` a weak link. A
//! strong link within one cell is written `(5=3)r4c7`. The lemmas of a nested chain stand in square
//! brackets.

use super::Wording;
use super::step::{Branch, Lemma, Link, Mark, Reason};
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
            _ if first.is_empty() => self.group(second),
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
    /// the mark just before it, a comma replaces the dash. It holds for each of `starts`, and stops
    /// at its last true mark unless it `has_end`.
    pub(super) fn branch(&self, branch: &Branch, starts: &[Mark], has_end: bool) -> String {
        let mut last = Some(branch.start.mark).filter(|_| branch.start.is_true);
        let mut text = last.map(|_| self.alternatives(starts)).unwrap_or_default();
        let separator = |last: Option<Mark>, falsehoods: &[Mark]| match last {
            None => "",
            Some(last) if falsehoods.iter().any(|&mark| self.layout.sees(last, mark)) => " - ",
            Some(_) => ", ",
        };
        let lemmas = |count: usize| {
            let due = branch.lemmas.iter().filter(|lemma| lemma.links_before == count);
            String::from_iter(due.map(|lemma| format!(", [{}]", self.lemma(lemma))))
        };
        for (count, link) in branch.links.iter().enumerate() {
            let lemmas = lemmas(count);
            let separator = if lemmas.is_empty() { separator(last, &link[0]) } else { ", " };
            text = text + &lemmas + separator + &self.link(link);
            last = Some(link[1][0]);
        }
        text += &lemmas(branch.links.len());
        let is_shown = branch.lemmas.iter().any(|lemma| lemma.removed.contains(&branch.end.mark));
        if has_end
            && !branch.end.is_true
            && !is_shown
            && (branch.end != branch.start || last.is_none())
        {
            text = text + separator(last, &[branch.end.mark]) + &self.group(&[branch.end.mark]);
        }
        text
    }

    /// One mark, a group, or else several marks with bars between them.
    fn alternatives(&self, marks: &[Mark]) -> String {
        let mut marks = marks.to_vec();
        marks.sort_unstable();
        match marks.iter().all(|mark| mark.0 == marks[0].0)
            || marks.iter().all(|mark| mark.1 == marks[0].1)
        {
            true => self.group(&marks),
            false => Vec::from_iter(marks.iter().map(|&mark| self.group(&[mark]))).join("|"),
        }
    }

    fn lemma(&self, Lemma { removed, reason, .. }: &Lemma) -> String {
        let proof = match reason {
            Reason::Pattern(links) => {
                Vec::from_iter(links.iter().map(|link| self.link(link))).join(" and ")
            }
            Reason::Conflict(branch) => {
                let chain = self.branch(branch, removed, true);
                format!("{chain}: {} is true and false", self.group(&[branch.end.mark]))
            }
        };
        format!("{proof} => {}", self.marks(removed, "<>"))
    }
}
