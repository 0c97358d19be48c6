//! Eureka notation, in which forums write chains: `(5)r1c2 = (5)r1c7 - (5=3)r4c7`.

use super::Wording;
use super::step::{Branch, Link, Mark};
use crate::sudoku::Symbols;

impl Wording<'_> {
    /// As in `(5)r1c23` or `(12)r3c3`. The marks have one digit or one cell.
    pub(super) fn group(&self, marks: &[Mark]) -> String {
        format!("({}){}", self.digits_of(marks), self.cells_of(marks))
    }

    fn digits_of(&self, marks: &[Mark]) -> String {
        let mut names = Vec::from_iter(marks.iter().map(|it| self.symbols.name(it.1)));
        names.dedup();
        names.join(if *self.symbols == Symbols::Numbers { "," } else { "" })
    }

    fn cells_of(&self, marks: &[Mark]) -> String {
        let size = self.layout.size;
        let mut cells = Vec::from_iter(marks.iter().map(|it| it.0));
        cells.dedup();
        let [rows, columns] = [|cell, side| cell / side, |cell, side| cell % side].map(|line| {
            let mut numbers = Vec::from_iter(
                cells.iter().map(|&it| (line(it, size.side()) + 1usize).to_string()),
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

    /// Where a link follows from earlier marks and not from the last, a comma stands for the dash.
    pub(super) fn branch(&self, branch: &Branch) -> String {
        let mut last = Some(branch.start.mark).filter(|_| branch.start.is_true);
        let mut text = last.map(|mark| self.group(&[mark])).unwrap_or_default();
        let joint = |last: Option<Mark>, falsehoods: &[Mark]| match last {
            None => "",
            Some(last) if falsehoods.iter().any(|&it| self.layout.sees(last, it)) => " - ",
            Some(_) => ", ",
        };
        for link in &branch.links {
            text = text + joint(last, &link[0]) + &self.link(link);
            last = Some(link[1][0]);
        }
        if !branch.end.is_true && (branch.end != branch.start || last.is_none()) {
            text = text + joint(last, &[branch.end.mark]) + &self.group(&[branch.end.mark]);
        }
        text
    }
}
