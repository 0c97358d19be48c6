//! Gathers lines into boards.

use std::cmp::Ordering;
use std::collections::VecDeque;

use super::exports::{self, Found};
use super::line::{self, BLANK, Cells, Kind, Mark};
use super::{Shape, alphabet};
use crate::sudoku::digits::Digit;
use crate::sudoku::{Board, Remedy, Size, Symbols};
use crate::text::{Fault, Input, Line, Wait, fault, plural};

/// A board has no more rows and rules than this.
const MOST_FILLERS: usize = 200;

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
    /// The givens, if the file tells them from the entries.
    pub givens: Option<Box<Board>>,
}

pub struct Reader {
    input: Input,
    pub hints: Hints,
    has_found_one: bool,
    /// The later boards of a line that has several.
    waiting: VecDeque<Puzzle>,
}

/// A grid that is not complete yet.
struct Rows {
    size: Size,
    cells: Cells,
    lines: Vec<u64>,
    /// Lines that may be empty rows, until another row shows that they are.
    fillers: Vec<(u64, Mark)>,
    /// Whether a blank line follows the first row, and so may follow any.
    is_airy: bool,
}

impl Reader {
    pub fn new(input: Input, hints: Hints) -> Self {
        Self { input, hints, has_found_one: false, waiting: VecDeque::new() }
    }

    pub fn input(&self) -> &Input {
        &self.input
    }

    /// None at the end, or if the next board is not at hand and `wait` forbids waiting.
    pub fn next_puzzle(&mut self, wait: Wait) -> Result<Option<Puzzle>, Fault> {
        if let Some(puzzle) = self.waiting.pop_front() {
            return Ok(Some(puzzle));
        }
        let Self { hints, waiting, .. } = self;
        let puzzle = self.input.attempt(wait, |input| Scanner { input, hints, waiting }.read())?;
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
    waiting: &'a mut VecDeque<Puzzle>,
}

impl Scanner<'_> {
    fn read(&mut self) -> Result<Option<Puzzle>, Fault> {
        let mut grid: Option<Rows> = None;
        // Above the first row: the last size line, and the fillers with their lengths.
        let (mut size_line, mut fillers) = (None, Vec::new());
        while let Some(line) = self.input.next_line()? {
            if grid.is_none()
                && let Some(puzzle) = plain_line(line.number, line.text, self.hints)
            {
                return Ok(Some(puzzle));
            }
            let number = line.number;
            let kind = line::classify(line.text, self.hints).map_err(|cause| line.fault(cause))?;
            match (kind, &mut grid) {
                (Kind::Comment, _) => {
                    note_on_comment(line).into_iter().for_each(|it| self.input.note(it))
                }
                (Kind::Rule, _) | (Kind::Blank, None) => {}
                (Kind::Title, None) if is_cut_tag(line) => {
                    return Err(line.fault("this tag has no end; is the input cut short?"));
                }
                (Kind::Title, None) => fillers.clear(),
                (Kind::Number, None) => size_line = Some(number),
                (Kind::Filler(mark, count), None) => {
                    fillers.extend((fillers.len() < MOST_FILLERS).then_some((number, mark, count)))
                }
                (Kind::Filler(mark, count), Some(rows)) => {
                    rows.fillers.extend((count == rows.size.side()).then_some((number, mark)))
                }
                (Kind::OtherSection, None) => self.skip_section()?,
                (Kind::Blank, Some(rows)) if rows.may_pause() => {
                    rows.is_airy |= rows.lines.len() == 1
                }
                (Kind::Title | Kind::Number | Kind::Boards(_), Some(rows)) => {
                    let (row, size) = (rows.lines.len() + 1, rows.size);
                    return Err(line.fault(format!("expected row {row} of a {size} board")));
                }
                (Kind::Blank | Kind::OtherSection, Some(_)) => break,
                (Kind::Boards(found), None) => {
                    let is_document = matches!(line.text.trim_ascii(), [b'<' | b'[' | b'{', ..]);
                    return self.choose(found, is_document, number);
                }
                (Kind::Cells(cells), None) => {
                    let (size, shape) = self
                        .size_of(cells.marks.len())
                        .map_err(|cause| Fault::at(number, cause))?;
                    if shape == Shape::Line {
                        return self.finish(&cells, size, Shape::Line, &[number]).map(Some);
                    }
                    let fillers = fillers
                        .iter()
                        .filter(|it| it.2 == size.side())
                        .map(|it| (it.0, it.1))
                        .collect();
                    grid = Some(Rows { size, cells, lines: vec![number], fillers, is_airy: false });
                }
                (Kind::Cells(cells), Some(rows)) => rows.push(cells, number)?,
            }
            if let Some(rows) = &mut grid {
                rows.take_in_fillers();
                match rows.lines.len().cmp(&rows.size.side()) {
                    Ordering::Less => {}
                    Ordering::Equal => {
                        return self
                            .finish(&rows.cells, rows.size, Shape::Grid, &rows.lines)
                            .map(Some);
                    }
                    Ordering::Greater => {
                        return Err(Fault::at(
                            number,
                            "it is not certain which lines are empty rows; write . for an empty cell",
                        ));
                    }
                }
            }
        }
        match (grid, size_line) {
            (Some(rows), _) => Err(rows.cut_short()),
            (None, Some(line)) => {
                Err(Fault::at(line, "no board follows this number; is the input cut short?"))
            }
            (None, None) => Ok(None),
        }
    }

    /// The first puzzle of a line. A full board beside a puzzle is its solution. Other puzzles
    /// count in XML and JSON, but in a table they are other columns.
    fn choose(
        &mut self,
        mut found: Vec<Found>,
        is_document: bool,
        line: u64,
    ) -> Result<Option<Puzzle>, Fault> {
        if found.iter().any(|it| !it.is_full()) {
            found.retain(|it| !it.is_full() || it.givens.is_some());
        }
        if !is_document && found.drain(1..).any(|it| !it.is_full()) {
            self.input.note(Fault::at(line, "only the first puzzle of this line is read"));
        }
        for Found { cells, givens } in found {
            let read = |cells: &[u8]| {
                self.finish(&Cells::of_characters(cells), Size::NINE, Shape::Line, &[line])
            };
            let givens = givens.map(|it| read(&it)).transpose()?.map(|it| Box::new(it.board));
            let puzzle = Puzzle { givens, ..read(&cells)? };
            self.waiting.push_back(puzzle);
        }
        Ok(self.waiting.pop_front())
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
    fn size_of(&self, count: usize) -> Result<(Size, Shape), Fault> {
        let cells = plural(count, "cell");
        match self.hints.size {
            Some(size) if count == size.side() => Ok((size, Shape::Grid)),
            Some(size) if count == size.cell_count() => Ok((size, Shape::Line)),
            Some(size) => Err(fault!("the line has {cells}; a {size} board has {} in a row, or {} in one line", size.side(), size.cell_count())),
            None => (Size::with_side(count).map(|size| (size, Shape::Grid)))
                .or(Size::with_cell_count(count).map(|size| (size, Shape::Line)))
                .ok_or_else(|| fault!("the line has {cells}; a row has 4, 9, 16, 25, 36, 49 or 64, and a 9x9 board in one line has 81")),
        }
    }

    fn finish(
        &self,
        cells: &Cells,
        size: Size,
        shape: Shape,
        lines: &[u64],
    ) -> Result<Puzzle, Fault> {
        let (board, symbols, has_marks) = alphabet::read(cells, size, self.hints.symbols.as_ref())
            .map_err(|(cell, cause)| {
                Fault::at(
                    *cell.and_then(|cell| lines.get(cell / size.side())).unwrap_or(&lines[0]),
                    cause,
                )
            })?;
        let shape = if has_marks { Shape::Marks } else { shape };
        Ok(Puzzle { board, symbols, shape, line: lines[0], givens: None })
    }
}

impl Rows {
    /// Elsewhere a blank line means that a row is missing, which the next board must not supply.
    fn may_pause(&self) -> bool {
        self.is_airy
            || self.lines.len() == 1
            || [0, self.fillers.len()]
                .iter()
                .any(|more| (self.lines.len() + more).is_multiple_of(self.size.box_side()))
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
        self.cells.lists.extend(row.lists);
        self.cells.is_spaced &= row.is_spaced;
        self.lines.push(line);
        Ok(())
    }

    /// Takes the fillers so far for rows, if the other rows show empty cells in the same way, or
    /// for blanks in no other way.
    fn take_in_fillers(&mut self) {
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

    fn cut_short(&self) -> Fault {
        let (size, rows) = (self.size, plural(self.lines.len(), "row"));
        let (first, last) = (self.lines[0], self.lines[self.lines.len() - 1]);
        let fault = Fault::at(
            last,
            format!("the {size} board that starts on line {first} ends after {rows}"),
        );
        if size == Size::SIXTEEN { fault.with(Remedy::NameSmallSize) } else { fault }
    }
}

fn is_cut_tag(line: Line) -> bool {
    let text = line.text.trim_ascii();
    !line.terminated && text.starts_with(b"<") && !text.ends_with(b">")
}

fn note_on_comment(line: Line) -> Option<Fault> {
    let has_puzzle = exports::boards_in(line.text).is_ok_and(|found| {
        found
            .iter()
            .any(|it| !it.is_full() && it.cells.iter().any(|cell| (b'1'..=b'9').contains(cell)))
    });
    has_puzzle.then(|| line.fault("the puzzle in this comment is skipped"))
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
            board: Board::classic(size, cells),
            symbols: Symbols::usual(size),
            shape: Shape::Line,
            line,
            givens: None,
        }
    })
}
