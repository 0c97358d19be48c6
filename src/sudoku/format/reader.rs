//! Gathers lines into boards.

use super::line::{self, Cells, Kind};
use super::{Shape, alphabet};
use crate::sudoku::digits::Digit;
use crate::sudoku::{Board, Size, Symbols};
use crate::text::{Fault, Input, Wait, plural};

/// What the user has said about the boards.
#[derive(Clone, Default)]
pub struct Hints {
    pub size: Option<Size>,
    pub symbols: Option<Symbols>,
}

/// A board, and how and where it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub board: Board,
    pub symbols: Symbols,
    pub shape: Shape,
    pub line: u64,
}

pub struct Reader {
    input: Input,
    pub hints: Hints,
    has_found_one: bool,
}

/// A grid that is not complete yet.
struct Rows {
    size: Size,
    cells: Cells,
    lines: Vec<u64>,
    /// Whether a blank line follows the first row, and so may follow any.
    is_airy: bool,
}

impl Reader {
    pub fn new(input: Input, hints: Hints) -> Self {
        Self { input, hints, has_found_one: false }
    }

    pub fn input(&self) -> &Input {
        &self.input
    }

    /// None at the end, or if the next board is not at hand and `wait` forbids waiting.
    pub fn next_puzzle(&mut self, wait: Wait) -> Result<Option<Puzzle>, Fault> {
        let puzzle =
            self.input.attempt(wait, |input| Scanner { input, hints: &self.hints }.read())?;
        if puzzle.is_none() && wait == Wait::Yes && !self.has_found_one {
            let cause = "the input holds no board; expected rows such as 1.......6";
            return Err(if self.input.lines_read() == 0 {
                Fault::new(cause)
            } else {
                Fault::at(1, cause)
            });
        }
        self.has_found_one |= puzzle.is_some();
        Ok(puzzle)
    }
}

/// Reads one board.
struct Scanner<'a> {
    input: &'a mut Input,
    hints: &'a Hints,
}

impl Scanner<'_> {
    fn read(&mut self) -> Result<Option<Puzzle>, Fault> {
        let mut grid: Option<Rows> = None;
        while let Some(line) = self.input.next_line()? {
            if grid.is_none()
                && let Some(puzzle) = plain_line(line.number, line.text, self.hints)
            {
                return Ok(Some(puzzle));
            }
            let number = line.number;
            match (line::classify(line.text, self.hints), &mut grid) {
                (Kind::Comment | Kind::Rule, _)
                | (Kind::Blank | Kind::Title | Kind::PuzzleSection, None) => {}
                (Kind::OtherSection, None) => self.skip_section()?,
                (Kind::Blank, Some(rows)) if rows.may_pause() => {
                    rows.is_airy |= rows.lines.len() == 1
                }
                (Kind::Title, Some(rows)) => {
                    return Err(line.fault(format!(
                        "expected row {} of a {} board",
                        rows.lines.len() + 1,
                        rows.size
                    )));
                }
                (Kind::Blank | Kind::PuzzleSection | Kind::OtherSection, Some(_)) => break,
                (Kind::Cells(cells), None) => match self
                    .size_of(cells.marks.len())
                    .map_err(|cause| Fault::at(number, cause))?
                {
                    (size, Shape::Line) => {
                        return self.finish(&cells, size, Shape::Line, &[number]).map(Some);
                    }
                    (size, _) => {
                        grid = Some(Rows { size, cells, lines: vec![number], is_airy: false })
                    }
                },
                (Kind::Cells(cells), Some(rows)) => {
                    rows.push(cells, number)?;
                    if rows.lines.len() == rows.size.side() {
                        return self
                            .finish(&rows.cells, rows.size, Shape::Grid, &rows.lines)
                            .map(Some);
                    }
                }
            }
        }
        grid.map_or(Ok(None), |rows| Err(rows.cut_short()))
    }

    /// Skips what a program has saved besides the puzzle, up to a section, comment or blank line.
    fn skip_section(&mut self) -> Result<(), Fault> {
        self.input.skip_blank_lines()?;
        while let Some(line) = self.input.peek_line()? {
            if matches!(line.text.trim_ascii(), [] | [b'[' | b'#', ..]) {
                break;
            }
            self.input.next_line()?;
        }
        Ok(())
    }

    /// What a first line of `count` cells is.
    fn size_of(&self, count: usize) -> Result<(Size, Shape), String> {
        let cells = plural(count, "cell");
        match self.hints.size {
            Some(size) if count == size.side() => Ok((size, Shape::Grid)),
            Some(size) if count == size.cell_count() => Ok((size, Shape::Line)),
            Some(size) => Err(format!("the line has {cells}; a {size} board has {} in a row, or {} in one line", size.side(), size.cell_count())),
            None => (Size::with_side(count).map(|size| (size, Shape::Grid)))
                .or(Size::with_cell_count(count).map(|size| (size, Shape::Line)))
                .ok_or_else(|| format!("the line has {cells}; a row has 4, 9, 16, 25, 36, 49 or 64, and a 9x9 board in one line has 81")),
        }
    }

    fn finish(
        &self,
        cells: &Cells,
        size: Size,
        shape: Shape,
        lines: &[u64],
    ) -> Result<Puzzle, Fault> {
        let (board, symbols) =
            alphabet::read(cells, size, self.hints.symbols.as_ref()).map_err(|(cell, cause)| {
                Fault::at(
                    *cell.and_then(|cell| lines.get(cell / size.side())).unwrap_or(&lines[0]),
                    cause,
                )
            })?;
        Ok(Puzzle { board, symbols, shape, line: lines[0] })
    }
}

impl Rows {
    /// Elsewhere a blank line means that a row is missing, which the next board must not supply.
    fn may_pause(&self) -> bool {
        self.is_airy
            || self.lines.len() == 1
            || self.lines.len().is_multiple_of(self.size.box_side())
    }

    fn push(&mut self, row: Cells, line: u64) -> Result<(), Fault> {
        if row.marks.len() != self.size.side() {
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
        self.cells.is_spaced &= row.is_spaced;
        self.lines.push(line);
        Ok(())
    }

    fn cut_short(&self) -> Fault {
        let (size, rows) = (self.size, plural(self.lines.len(), "row"));
        let advice =
            if size == Size::SIXTEEN { "; if each line is a 4x4 board, give --size 4" } else { "" };
        Fault::at(
            self.lines[self.lines.len() - 1],
            format!(
                "the {size} board that starts on line {} ends after {rows}{advice}",
                self.lines[0]
            ),
        )
    }
}

/// A short cut for the bulk of all input: 81 digits and dots.
fn plain_line(line: u64, text: &[u8], hints: &Hints) -> Option<Puzzle> {
    let size = Size::NINE;
    let text: &[u8; 81] = text.try_into().ok()?;
    let is_plain = hints.symbols.is_none()
        && hints.size.is_none_or(|hinted| hinted == size)
        && text
            .iter()
            .fold(true, |is_plain, &byte| is_plain & (byte.is_ascii_digit() | (byte == b'.')));
    is_plain.then(|| {
        let cells = text.map(|byte| Digit::new(byte.saturating_sub(b'0'))).into();
        Puzzle {
            board: Board { size, cells },
            symbols: Symbols::usual(size),
            shape: Shape::Line,
            line,
        }
    })
}
