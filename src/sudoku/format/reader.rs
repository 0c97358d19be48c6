//! Reads one puzzle after another from an input. This is the entry point of all reading: it hands
//! each line to the preamble or to the reader of a format, and has a short cut for lines of 81
//! digits.

use std::borrow::Cow;
use std::collections::VecDeque;

use super::cells::{Cells, Grid, are_plain};
use super::import::Imported;
use super::known::Known;
use super::pick::{Decoration, Format};
use super::preamble::Preamble;
use super::style::in_ascii_dashes;
use super::{Hints, Puzzle, Shape, document, import, record};
use crate::sudoku::digits::Digit;
use crate::sudoku::{Board, Remedy, Size, Symbols, Variant};
use crate::text::{Fault, Input, Line, Wait};

pub struct Reader {
    input: Input,
    pub hints: Hints,
    has_found_one: bool,
    /// Whether comments gave the first board its layout, and every board since has had such
    /// comments too.
    expects_header: bool,
    /// The comments that have been read and not yet attached to a board.
    pub comments: Vec<u8>,
    /// The later boards of a line that has several.
    waiting: VecDeque<Puzzle>,
}

impl Reader {
    pub fn new(input: Input, hints: Hints) -> Self {
        Self {
            input,
            hints,
            has_found_one: false,
            expects_header: false,
            comments: Vec::new(),
            waiting: VecDeque::new(),
        }
    }

    pub fn input(&self) -> &Input {
        &self.input
    }

    /// Returns `None` at the end of the input, or if the next board has not arrived and `wait`
    /// forbids waiting.
    pub fn next_puzzle(&mut self, wait: Wait) -> Result<Option<Puzzle>, Fault> {
        if let Some(puzzle) = self.waiting.pop_front() {
            return Ok(Some(puzzle));
        }
        // An attempt that is given up cannot take back the comments that it has kept. They are kept
        // only for a file that is being replaced, and a file never makes a reader wait.
        let wait = if self.input.is_replaced { Wait::Yes } else { wait };
        let comments = self.input.is_replaced.then_some(&mut self.comments);
        let (mut preamble, waiting) =
            (Preamble::new(&self.hints, self.input.monitor(), comments), &mut self.waiting);
        let mut puzzle = self.input.attempt(wait, |input| read(input, &mut preamble, waiting))?;
        let has_header =
            matches!(&preamble.variant, Cow::Owned(said) if *said != self.hints.variant);
        if puzzle.is_none() {
            self.waiting.clear();
        }
        if let Some(puzzle) = &mut puzzle {
            self.note_on_layout(puzzle, has_header);
            puzzle.comments = std::mem::take(&mut self.comments);
        }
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

    /// Gives one note if the first board had comments about its variant and a later board has none,
    /// since the comments may be meant for all.
    #[inline]
    fn note_on_layout(&mut self, puzzle: &Puzzle, has_header: bool) {
        if !self.has_found_one {
            // Constraints are of one board alone, so the other comments likely are too.
            self.expects_header = has_header
                && !puzzle.board.layout.variant().has_constraints()
                && self.hints.variant.layout(puzzle.board.size()).ok().as_ref()
                    != Some(&puzzle.board.layout);
        } else if !has_header
            && std::mem::take(&mut self.expects_header)
            && !puzzle.board.layout.has_conditions()
        {
            let note =
                "comments name the variant of only the board below them, and this one has none";
            self.input.note(Fault::at(puzzle.line, note).with(Remedy::NameVariant));
        }
    }
}

/// What one line starts.
pub enum Boards {
    Grids(Vec<Grid>),
    Imported(Box<Imported>),
}

/// The next puzzle. Any others of its line or document are left `waiting`.
fn read(
    input: &mut Input,
    preamble: &mut Preamble,
    waiting: &mut VecDeque<Puzzle>,
) -> Result<Option<Puzzle>, Fault> {
    while let Some(line) = input.next_line()? {
        if let Some(puzzle) = plain_line(line, preamble) {
            return Ok(Some(puzzle));
        }
        let text = in_ascii_dashes(line.text).into_owned();
        let line = Line { number: line.number, text: &text, terminated: line.terminated };
        let mut read_boards = || match read_from(line, input, preamble)? {
            Boards::Imported(imported) => {
                waiting.push_back(preamble.imported(*imported, line.number)?);
                Ok(())
            }
            Boards::Grids(mut grids) => {
                // A full board beside a puzzle is its solution.
                if !grids.iter().all(|grid| grid.cells.is_full()) {
                    grids.retain(|grid| !grid.cells.is_full());
                }
                for grid in grids {
                    waiting.push_back(preamble.puzzle(grid)?);
                }
                Ok(())
            }
        };
        read_boards().map_err(|cause: Fault| line.fault(cause))?;
        if let Some(puzzle) = waiting.pop_front() {
            return Ok(Some(puzzle));
        }
    }
    preamble.fault_if_no_board.take().map_or(Ok(None), Err)
}

/// The boards that start in `line`, which has just been taken from the input.
fn read_from(line: Line, input: &mut Input, preamble: &mut Preamble) -> Result<Boards, Fault> {
    let known = preamble.known();
    match Decoration::of(line.text).filter(|_| line.text != b"         ") {
        Some(Decoration::Blank | Decoration::Rule) => {}
        Some(Decoration::Filler(token, count)) => {
            preamble.add_filler(line.number, token, count);
            return Ok(Boards::Grids(Vec::from_iter(preamble.board_of_fillers())));
        }
        Some(Decoration::Comment) => {
            preamble.read_comment(line)?;
            if !input.is_replaced && record::has_puzzle(line.text) {
                input.note(line.fault("the puzzle in this comment is skipped"));
            }
        }
        None if let Some(imported) = import::in_line(line, input)? => {
            return Ok(Boards::Imported(Box::new(imported)));
        }
        None if let Some(cells) = preamble.board_beside_map(line.text)? => {
            return in_line(line, vec![cells], preamble.known()).map(Boards::Grids);
        }
        None => match Format::of(line, known, input)? {
            Format::Cells(style) => {
                return Grid::read(line, style, input, preamble)
                    .map(|grid| Boards::Grids(vec![grid]));
            }
            Format::Lists => return document::read(line, input, preamble),
            Format::Record(boards) => {
                return read_record(line, boards, input, preamble).map(Boards::Grids);
            }
            Format::Title => preamble.read_title(line)?,
            Format::Labels(count) => {
                preamble.read_remark(line);
                preamble.labels = Some(count);
            }
            Format::Number(boxes) => {
                preamble.read_title(line)?;
                boxes.map_or(Ok(()), |boxes| {
                    preamble.learn(Variant { boxes: Some(boxes), ..Variant::default() })
                })?;
                preamble.fault_if_no_board =
                    Some(line.fault("no board follows this number; is the input cut short?"));
            }
            Format::OtherSection => {
                preamble.read_remark(line);
                input.skip_blank_lines()?;
                while input
                    .peek_line()?
                    .is_some_and(|line| !matches!(line.text.trim_ascii(), [] | [b'[' | b'#', ..]))
                {
                    input.next_line()?;
                }
            }
        },
    }
    Ok(Boards::Grids(Vec::new()))
}

/// Takes the boards of a record. In XML every puzzle counts. In any other line only the first does,
/// and the others are taken for further columns of a table.
fn read_record(
    line: Line,
    mut boards: Vec<Cells>,
    input: &mut Input,
    preamble: &mut Preamble,
) -> Result<Vec<Grid>, Fault> {
    if line.text.trim_ascii().len() > boards[0].tokens.len() {
        preamble.read_remark(line);
    }
    if !line.text.trim_ascii().starts_with(b"<") {
        boards.sort_by_key(Cells::is_full);
        if boards.drain(1..).any(|cells| !cells.is_full()) {
            input.note(line.fault("only the first puzzle of this line is read"));
        }
    }
    in_line(line, boards, preamble.known())
}

fn in_line(line: Line, boards: Vec<Cells>, known: Known) -> Result<Vec<Grid>, Fault> {
    let grid = |cells| {
        let grid = Grid::new(cells, line.number, known)?;
        if grid.is_whole() { Ok(grid) } else { Err(grid.cut_short()) }
    };
    boards.into_iter().map(grid).collect()
}

/// A short cut for the bulk of all input: 81 digits and dots, with at most a short remark.
fn plain_line(line: Line, preamble: &mut Preamble) -> Option<Puzzle> {
    let (size, known) = (Size::NINE, preamble.known());
    let (text, remark) = line.text.split_first_chunk::<81>()?;
    let is_plain = known.symbols.is_none()
        && known.size.is_none_or(|hinted| hinted == size)
        && are_plain(text);
    if is_plain && !remark.is_empty() {
        if remark[0] != b' ' || remark.len() >= text.len() {
            return None;
        }
        if !remark.trim_ascii().is_empty() {
            preamble.read_remark(Line { text: remark, ..line });
        }
    }
    (is_plain && preamble.is_plain()).then(|| {
        let cells = text.map(|byte| Digit::new(byte.saturating_sub(b'0'))).into();
        let (board, symbols) = (Board::classic(size, cells), Symbols::usual(size));
        Puzzle {
            board,
            symbols,
            shape: Shape::Line,
            line: line.number,
            name: preamble.name.clone(),
            givens: None,
            comments: Vec::new(),
        }
    })
}
