//! Gathers the rows of a grid.

use super::line::{BLANK, Cells, Mark};
use crate::sudoku::{Boxes, Remedy, Size};
use crate::text::{Fault, plural};

/// A board has no more rows and rules than this.
pub const MOST_FILLERS: usize = 200;

/// A grid that is not complete yet.
pub struct Rows {
    pub size: Size,
    pub cells: Cells,
    pub lines: Vec<u64>,
    /// Lines that may be empty rows, until another row shows that they are.
    fillers: Vec<(u64, Mark)>,
    /// Whether a blank line follows the first row, and so may follow any.
    is_airy: bool,
}

impl Rows {
    pub fn new(size: Size, first: Cells, line: u64, fillers: Vec<(u64, Mark)>) -> Self {
        Self { size, cells: first, lines: vec![line], fillers, is_airy: false }
    }

    pub fn add_filler(&mut self, mark: Mark, count: usize, line: u64) {
        self.fillers.extend((count == self.size.side()).then_some((line, mark)));
    }

    pub fn pause(&mut self) {
        self.is_airy |= self.lines.len() == 1;
    }

    /// With the numbers of its rows and columns, a table of 9x9 has the shape of 10x10.
    pub fn refuse_numbered(&self) -> Result<(), Fault> {
        let counts = |first: u8, step: usize| {
            (1..10).all(|at| self.cells.marks[at * step] == Mark::Character(first + at as u8 - 1))
        };
        let is_numbered = self.size.side() == 10
            && [1, 10].into_iter().all(|step| counts(b'0', step) || counts(b'1', step));
        let cause = "the first row and column number the cells; save the table without them";
        if is_numbered { Err(Fault::at(self.lines[0], cause)) } else { Ok(()) }
    }

    /// Elsewhere a blank line means that a row is missing, which the next board must not supply.
    pub fn may_pause(&self, boxes: Option<Boxes>) -> bool {
        let Boxes(_, height) = boxes.unwrap_or(self.size.squarest_boxes());
        self.is_airy
            || self.lines.len() == 1
            || [0, self.fillers.len()]
                .iter()
                .any(|more| (self.lines.len() + more).is_multiple_of(height))
    }

    pub fn push(&mut self, row: Cells, line: u64) -> Result<(), Fault> {
        if let ([first], 9, 8 | 10) = (&self.lines[..], row.marks.len(), self.size.side()) {
            return Err(Fault::at(
                *first,
                format!("the line has {} cells, and the next row has 9", self.size.side()),
            ));
        } else if row.marks.len() != self.size.side() {
            let (cells, side, first) =
                (plural(row.marks.len(), "cell"), self.size.side(), self.lines[0]);
            return Err(Fault::at(
                line,
                format!(
                    "the row has {cells}, and the board that starts on line {first} has {side} in a row"
                ),
            ));
        }
        self.cells.marks.extend(row.marks);
        self.cells.lists.extend(row.lists);
        self.cells.is_spaced &= row.is_spaced;
        self.lines.push(line);
        Ok(())
    }

    /// Takes the fillers so far for rows, if the other rows show empty cells in the same way, or
    /// for blanks in no other way.
    pub fn take_in_fillers(&mut self) {
        let side = self.size.side();
        for (line, mark) in std::mem::take(&mut self.fillers) {
            let has = |mark| self.cells.marks.contains(&mark);
            if has(mark) || mark == BLANK && !b".0-".iter().any(|&it| has(Mark::Character(it))) {
                let row = self.lines.partition_point(|&earlier| earlier < line);
                self.lines.insert(row, line);
                self.cells.marks.splice(row * side..row * side, vec![mark; side]);
            } else if self.fillers.len() < MOST_FILLERS {
                self.fillers.push((line, mark));
            }
        }
    }

    pub fn cut_short(&self) -> Fault {
        let (size, rows) = (self.size, plural(self.lines.len(), "row"));
        let (first, last) = (self.lines[0], self.lines[self.lines.len() - 1]);
        let fault = Fault::at(
            last,
            format!("the {size} board that starts on line {first} ends after {rows}"),
        );
        match Size::with_cell_count(size.side()).filter(|it| it.usual_boxes().is_some()) {
            Some(small) => fault.with(Remedy::NameSmallSize(small)),
            None => fault,
        }
    }
}
