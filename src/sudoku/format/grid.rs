//! Reads a board that has a line for each row, or all its cells in one line.
//!
//! The first row fixes the size of the board and the [`Style`] of all its rows. Lines between the
//! rows may be decorations, such as the rules of boxes. Any other line must be a row of the right
//! length.

use super::cells::{BLANK, Cells, Grid, Token};
use super::known::Known;
use super::pick::Decoration;
use super::preamble::{Filler, MOST_FILLERS, Preamble};
use super::style::{Style, in_ascii_dashes};
use crate::sudoku::{Boxes, Remedy, Size};
use crate::text::matrix::Row;
use crate::text::{Fault, Input, Line, fault, plural, require};

/// The size of a board whose first line has `count` cells. The line may be one row, or the whole
/// board.
fn size_of(count: usize, known: Known) -> Result<Size, Fault> {
    let fits = |size: &Size| count == size.side() || count == size.cell_count();
    let size = known.size.or(known.row(count)).or(known.board(count)).filter(fits);
    size.ok_or_else(|| {
        let rule = match known.size {
            Some(size) => format!(
                "a {size} board has {} in a row, or {} in one line",
                size.side(),
                size.cell_count()
            ),
            None => SIZES.to_owned(),
        };
        let fault = fault!("the line has {}; {rule}", plural(count, "cell"));
        // The line may be a small puzzle followed by its solution.
        with_small_size(fault, count.is_multiple_of(2).then_some(count / 2))
    })
}

const SIZES: &str =
    "a row has 4, 6, 8, 9, 10, 12, 16, 25, 36, 49 or 64, and a 9x9 board in one line has 81";

fn with_small_size(fault: Fault, cell_count: Option<usize>) -> Fault {
    let is_small = |size: &Size| *size < Size::NINE && size.usual_boxes().is_some();
    match cell_count.and_then(Size::with_cell_count).filter(is_small) {
        Some(small) => fault.with(Remedy::NameSmallSize(small)),
        None => fault,
    }
}

/// Whether the last cell of a first row is no cell, but the empty field after a delimiter that ends
/// each row.
fn has_spare_field(cells: &Cells, style: Style, known: Known, ahead: &mut Input) -> bool {
    let ends_in_blank = |cells: &Cells| cells.tokens.last() == Some(&BLANK);
    let (count, others) = (cells.tokens.len(), cells.tokens.len().saturating_sub(1));
    let next = || {
        let line = ahead.next_line().ok()??;
        Some(Decoration::of(line.text).is_none().then(|| ends_in_blank(&style.cells(line))))
    };
    let mut below =
        std::iter::from_fn(next).take(MOST_FILLERS).flatten().take(others.saturating_sub(1));
    match (known.row(count), known.row(others).or(known.board(others))) {
        (None, Some(_)) => ends_in_blank(cells),
        (Some(_), Some(Size::NINE)) => {
            ends_in_blank(cells) && below.all(|ends_in_blank| ends_in_blank)
        }
        _ => false,
    }
}

impl Grid {
    /// Starts a board with `cells`, which are its first row or all its cells.
    pub fn new(cells: Cells, line: u64, known: Known) -> Result<Self, Fault> {
        let size = size_of(cells.tokens.len(), known).map_err(|cause| Fault::at(line, cause))?;
        Ok(Self { cells, size, lines: vec![line] })
    }

    pub fn is_whole(&self) -> bool {
        self.cells.tokens.len() >= self.size.cell_count()
    }

    /// Reads the board that starts on the line `first`, which has just been taken from the input.
    pub fn read(
        first: Line,
        style: Style,
        input: &mut Input,
        preamble: &mut Preamble,
    ) -> Result<Self, Fault> {
        let (first, known) = (preamble.without_remark(first), preamble.known());
        let is_labelled =
            preamble.labels.is_some_and(|count| style.row(first).width() == count + 1);
        let mut labels = Row::default();
        let mut cells_in = |line: Line| {
            if !is_labelled {
                return style.cells(line);
            }
            let row = style.row(line);
            labels.push(row.label());
            Cells::of_words(row.cells().skip(1))
        };
        let mut cells = cells_in(first);
        if input.look_ahead(|ahead| has_spare_field(&cells, style, known, ahead)) {
            cells.tokens.pop();
        }
        let mut grid = Self::new(cells, first.number, known)?;
        for Filler { line, token, count } in std::mem::take(&mut preamble.fillers).into_iter().rev()
        {
            if grid.is_empty_row(token, count) && !grid.is_whole() {
                grid.cells.tokens.splice(..0, vec![token; grid.size.side()]);
                grid.lines.insert(0, line);
            }
        }
        grid.read_rows(style, &mut cells_in, input, preamble)?;
        require!(
            !is_labelled || labels.as_labels().is_some(),
            "the labels of the rows are out of order"
        );
        Ok(grid)
    }

    fn read_rows(
        &mut self,
        style: Style,
        cells_in: &mut dyn FnMut(Line) -> Cells,
        input: &mut Input,
        preamble: &mut Preamble,
    ) -> Result<(), Fault> {
        let Boxes(_, box_height) = preamble.variant.boxes.unwrap_or(self.size.squarest_boxes());
        let mut is_double_spaced = false;
        while !self.is_whole() {
            let line = input.next_line()?.ok_or_else(|| self.cut_short())?;
            let text = in_ascii_dashes(line.text);
            let line = Line { text: &text, ..line };
            match Decoration::of(line.text).filter(|_| style != Style::Spaces) {
                Some(Decoration::Blank) => {
                    // A blank line may follow every row, or a band of boxes. Anywhere else it means
                    // that a row is missing, and the next board must not supply that row.
                    is_double_spaced |= self.lines.len() == 1;
                    if !is_double_spaced && !self.lines.len().is_multiple_of(box_height) {
                        return Err(self.cut_short());
                    }
                }
                Some(Decoration::Comment) => preamble.read_comment_among_rows(line)?,
                Some(Decoration::Filler(token, count)) if self.is_empty_row(token, count) => {
                    self.cells.tokens.extend(vec![token; self.size.side()]);
                    self.lines.push(line.number);
                }
                Some(Decoration::Rule | Decoration::Filler(..)) => {}
                None => self.add(cells_in(preamble.without_remark(line)), line.number)?,
            }
        }
        Ok(())
    }

    /// Adds a row, without any blank fields that pad it.
    pub fn add(&mut self, mut row: Cells, line: u64) -> Result<(), Fault> {
        let (side, first) = (self.size.side(), self.lines[0]);
        while row.tokens.len() > side && row.tokens.pop_if(|token| *token == BLANK).is_some() {}
        if row.tokens.len() != side {
            let (cells, board) = (
                plural(row.tokens.len(), "cell"),
                format!("the board that starts on line {first}"),
            );
            return Err(Fault::at(
                line,
                fault!("the row has {cells}, and {board} has {side} in a row"),
            ));
        }
        self.cells.append(row);
        self.lines.push(line);
        Ok(())
    }

    /// Whether a filler line is a row of empty cells. Dashes are a row if other rows write their
    /// empty cells as dashes. Blank fields are a row if no row writes its empty cells out.
    fn is_empty_row(&self, token: Token, count: usize) -> bool {
        match token {
            BLANK => count >= self.size.side() && !self.cells.has_written_blank(),
            _ => count == self.size.side() && self.cells.tokens.contains(&token),
        }
    }

    pub fn cut_short(&self) -> Fault {
        let (size, first, rows) = (self.size, self.lines[0], plural(self.lines.len(), "row"));
        let fault = fault!("the {size} board that starts on line {first} ends after {rows}");
        Fault::at(self.lines[self.lines.len() - 1], with_small_size(fault, Some(size.side())))
    }
}
