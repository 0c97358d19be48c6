//! Gathers lines into boards.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::collections::VecDeque;

use super::exports::{self, Found};
use super::line::{self, BLANK, Cells, Kind, Known};
use super::rows::{MOST_FILLERS, Rows};
use super::unapplied::{self, MapSpotter};
use super::{Shape, alphabet, header};
use crate::sudoku::digits::Digit;
use crate::sudoku::{self, Board, Remedy, Size, Symbols, Variant};
use crate::text::{Fault, Input, Line, Wait, excerpt, fault, plural};

const MISPLACED_RULE: &str = "a line that names a variant belongs above its board";

/// What the user has said about the boards.
#[derive(Clone, Default)]
pub struct Hints {
    pub variant: Variant,
    pub symbols: Option<Symbols>,
}

/// A board, and how and where it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub board: Board,
    pub symbols: Symbols,
    pub shape: Shape,
    pub line: u64,
    /// The givens, if something tells them from the entries.
    pub givens: Option<Box<Board>>,
    /// The comments and titles above it, as they stand. Empty unless the file is being replaced.
    pub comments: Vec<u8>,
}

impl Puzzle {
    /// Where nothing tells the givens from the entries, every filled cell is a given.
    pub fn givens_or_board(&self) -> &Board {
        self.givens.as_deref().unwrap_or(&self.board)
    }
}

pub struct Reader {
    input: Input,
    pub hints: Hints,
    has_found_one: bool,
    /// Whether comments have given the first board a layout, and no later one has gone without.
    expects_header: bool,
    /// Those that no board has taken yet.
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

    /// None at the end, or if the next board is not at hand and `wait` forbids waiting.
    pub fn next_puzzle(&mut self, wait: Wait) -> Result<Option<Puzzle>, Fault> {
        if let Some(puzzle) = self.waiting.pop_front() {
            return Ok(Some(puzzle));
        }
        // Comments that were kept could not be put back, and a file keeps nobody waiting.
        let wait = if self.input.is_replaced { Wait::Yes } else { wait };
        let Self { hints, waiting, comments, .. } = self;
        let mut has_header = false;
        let mut puzzle = self.input.attempt(wait, |input| {
            let (variant, has_header) = (Cow::Borrowed(&hints.variant), &mut has_header);
            Scanner { input, hints, waiting, comments, variant, has_header, mention: None }.read()
        })?;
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

    /// Says once that a board is read with other rules than may be meant.
    #[inline]
    fn note_on_layout(&mut self, puzzle: &Puzzle, has_header: bool) {
        if !self.has_found_one {
            self.expects_header = has_header
                && self.hints.variant.layout(puzzle.board.size()).ok().as_ref()
                    != Some(&puzzle.board.layout);
        } else if !has_header && std::mem::take(&mut self.expects_header) {
            let note =
                "comments name the variant of only the board below them, and this one has none";
            self.input.note(Fault::at(puzzle.line, note).with(Remedy::NameVariant));
        }
    }
}

/// Reads one board.
struct Scanner<'a> {
    input: &'a mut Input,
    hints: &'a Hints,
    waiting: &'a mut VecDeque<Puzzle>,
    /// What the user and the comments so far have said together.
    variant: Cow<'a, Variant>,
    has_header: &'a mut bool,
    comments: &'a mut Vec<u8>,
    /// The first words that speak of a variant, and their line.
    mention: Option<(u64, String)>,
}

impl Scanner<'_> {
    fn read(&mut self) -> Result<Option<Puzzle>, Fault> {
        let mut grid: Option<Rows> = None;
        // Above the first row: the last size line, and the fillers with their lengths.
        let (mut size_line, mut fillers) = (None, Vec::new());
        let (is_replaced, monitor) = (self.input.is_replaced, self.input.monitor());
        // A rule that no board follows may be meant for the one before.
        let (mut map, mut last_rule) = (MapSpotter::default(), None);
        while let Some(line) = self.input.next_line()? {
            let size = grid.as_ref().map(|rows| rows.size).or(size_in(&self.variant, self.hints));
            let known = Known { size, symbols: self.hints.symbols.as_ref() };
            if grid.is_none()
                && self.variant.is_plain()
                && self.mention.is_none()
                && let Some(puzzle) = plain_line(line.number, line.text, known)
            {
                return Ok(Some(puzzle));
            }
            let number = line.number;
            let may_have_map =
                grid.is_none() && (line.text.len() >= 162 || *self.variant != Variant::default());
            if let Some([cells, map]) =
                may_have_map.then(|| header::board_and_map(line.text)).flatten()
            {
                let is_map = header::is_map(map);
                if self.variant.lacks_regions() || is_map && self.variant.regions.is_some() {
                    let (cells, regions) = (Cells::of_characters(cells), header::regions_in(map));
                    let said =
                        regions.map(|it| Variant { regions: Some(it), ..Variant::default() });
                    self.learn(said.map(Some), number)?;
                    let size = self.variant.size.expect("regions have a size");
                    return self.finish(&cells, size, Shape::Line, &[number]).map(Some);
                }
                if is_map
                    && !header::is_wrong_solution(cells, map)
                    && self.variant.kind != Some(sudoku::Kind::Classic)
                {
                    let cause = "this puzzle has a map of regions, and is not said to be a jigsaw";
                    return Err(line.fault(cause).with(Remedy::NameJigsaw));
                }
            }
            let kind = line::classify(line.text, known).map_err(|cause| line.fault(cause))?;
            let (is_prose, has_remark) = (kind.is_prose(), kind.has_remark(line.text));
            if (is_prose || has_remark)
                && !matches!(header::read(line.text), Ok(Some(_)))
                && let Some(words) = unapplied::mention(line.text)
            {
                self.mention.get_or_insert((number, words));
                last_rule = last_rule.or(line.text.contains(&b':').then_some(number));
            }
            if has_remark {
                monitor.pass_over(number, "what this line holds besides the board");
            } else if is_prose && is_replaced && !matches!(header::read(line.text), Ok(Some(_))) {
                self.comments.extend([line.text, b"\n"].concat());
            }
            match (kind, &mut grid) {
                (Kind::Comment, grid) => {
                    let (said, note) = (header::read(line.text), note_on_comment(line));
                    if matches!(&said, Ok(Some(variant)) if !variant.is_plain()) {
                        if grid.is_some() {
                            return Err(line.fault(MISPLACED_RULE));
                        }
                        last_rule = Some(number);
                    }
                    self.learn(said, number)?;
                    note.filter(|_| !is_replaced).into_iter().for_each(|it| self.input.note(it));
                }
                (Kind::Rule, _) | (Kind::Blank, None) => {}
                (Kind::Title, None) if is_cut_tag(line) => {
                    return Err(line.fault("this tag has no end; is the input cut short?"));
                }
                (Kind::Title, None) if map.completes_map(line.text) => {
                    let cause = "a map of regions ends here, and is not applied";
                    return Err(line.fault(cause).with(Remedy::NameRegions));
                }
                (Kind::Title, None) => fillers.clear(),
                (Kind::Number, None) => size_line = Some(number),
                (Kind::Filler(mark, count), None) => {
                    fillers.extend((fillers.len() < MOST_FILLERS).then_some((number, mark, count)))
                }
                (Kind::Filler(mark, count), Some(rows)) => rows.add_filler(mark, count, number),
                (Kind::OtherSection, None) => self.skip_section()?,
                (Kind::Blank, Some(rows)) if rows.may_pause(self.variant.boxes) => rows.pause(),
                (Kind::Title | Kind::Number | Kind::Boards(_), Some(rows)) => {
                    let (row, size) = (rows.lines.len() + 1, rows.size);
                    return Err(line.fault(format!("expected row {row} of a {size} board")));
                }
                (Kind::Blank | Kind::OtherSection, Some(_)) => break,
                (Kind::Boards(found), None) => {
                    let is_document = matches!(line.text.trim_ascii(), [b'<' | b'[' | b'{', ..]);
                    return self.choose(found, is_document, number);
                }
                (Kind::Cells(mut cells), None) => {
                    if let (None, 9, (count @ (9 | 10), true)) =
                        (size, cells.marks.len(), line::fields_of(line.text))
                    {
                        cells.marks.resize(side_of_table(self.input, count), BLANK);
                    }
                    let (size, shape) = size_of(cells.marks.len(), known)
                        .map_err(|cause| Fault::at(number, cause))?;
                    if shape == Shape::Line {
                        return self.finish(&cells, size, Shape::Line, &[number]).map(Some);
                    }
                    let fillers = fillers
                        .iter()
                        .filter(|it| it.2 == size.side())
                        .map(|it| (it.0, it.1))
                        .collect();
                    grid = Some(Rows::new(size, cells, number, fillers));
                }
                (Kind::Cells(cells), Some(rows)) => rows.push(cells, number)?,
            }
            if let Some(rows) = &mut grid {
                rows.take_in_fillers();
                match rows.lines.len().cmp(&rows.size.side()) {
                    Ordering::Less => {}
                    Ordering::Equal => {
                        rows.refuse_numbered()?;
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
            (None, None) => last_rule.map_or(Ok(None), |line| Err(Fault::at(line, MISPLACED_RULE))),
        }
    }

    fn learn(&mut self, said: Result<Option<Variant>, Fault>, line: u64) -> Result<(), Fault> {
        let Some(said) = said.map_err(|it| Fault::at(line, it))? else { return Ok(()) };
        // A size alone is a mere remark beside the one that the user has given.
        if said.is_plain() && said.kind.is_none() && self.hints.variant.size.is_some() {
            return Ok(());
        }
        let within = |words: &'static str| move |it: Fault| Fault::at(line, it.within(words));
        let said = said.and(&Variant::default()).map_err(within(""))?;
        self.hints.variant.and(&said).map_err(within("the options contradict the file: "))?;
        self.variant = Cow::Owned(self.variant.and(&said).map_err(within(""))?);
        *self.has_header = *self.variant != self.hints.variant;
        Ok(())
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

    fn finish(
        &self,
        cells: &Cells,
        size: Size,
        shape: Shape,
        lines: &[u64],
    ) -> Result<Puzzle, Fault> {
        let is_said = |words: &str| match self.variant.kind {
            _ if self.hints.variant.kind == Some(sudoku::Kind::Classic) => true,
            kind => header::kind(words.as_bytes()).is_some_and(|meant| {
                Some(meant) == kind
                    || meant == sudoku::Kind::Jigsaw && self.variant.regions.is_some()
            }),
        };
        if let Some((line, words)) = self.mention.as_ref().filter(|(_, words)| !is_said(words)) {
            let cause = fault!("{} speaks of rules that would not be applied", excerpt(words));
            return Err(Fault::at(*line, cause).with(Remedy::NameKind));
        }
        let layout = self.variant.layout(size).map_err(|cause| Fault::at(lines[0], cause))?;
        let (board, symbols, has_marks) =
            alphabet::read(cells, layout, self.hints.symbols.as_ref()).map_err(
                |(cell, cause)| {
                    Fault::at(
                        *cell.and_then(|cell| lines.get(cell / size.side())).unwrap_or(&lines[0]),
                        cause,
                    )
                },
            )?;
        let shape = if has_marks { Shape::Marks } else { shape };
        Ok(Puzzle { board, symbols, shape, line: lines[0], givens: None, comments: Vec::new() })
    }
}

/// By itself, a comment that names a square size may mean the boxes, and so is not believed.
#[inline]
fn size_in(variant: &Variant, hints: &Hints) -> Option<Size> {
    hints.variant.size.or(variant.size.filter(|size| !variant.is_plain() || !size.is_square()))
}

/// The first row of a table has 9 or 10 fields, and the last is empty. The other rows show whether that
/// is a cell, or only a delimiter at the end of each row.
fn side_of_table(input: &mut Input, count: usize) -> usize {
    input.look_ahead(|input| {
        let next = || input.next_line().ok().flatten().map(|line| line::fields_of(line.text));
        let mut rows = std::iter::from_fn(next)
            .take(MOST_FILLERS)
            .filter(|&row| row != (1, true))
            .take_while(|row| row.0 == count)
            .take(count - 1);
        match (count, rows.try_fold(1, |rows, (_, is_open)| is_open.then_some(rows + 1))) {
            (10, Some(_)) | (9, Some(8)) => count - 1,
            _ => count,
        }
    })
}

/// What a first line of `count` cells is.
fn size_of(count: usize, known: Known) -> Result<(Size, Shape), Fault> {
    let cells = || plural(count, "cell");
    match known.size {
        Some(size) if count == size.side() => Ok((size, Shape::Grid)),
        Some(size) if count == size.cell_count() => Ok((size, Shape::Line)),
        Some(size) => Err(fault!("the line has {}; a {size} board has {} in a row, or {} in one line", cells(), size.side(), size.cell_count())),
        None => (known.row(count).map(|size| (size, Shape::Grid)))
            .or(known.board(count).map(|size| (size, Shape::Line)))
            .ok_or_else(|| fault!("the line has {}; a row has 4, 6, 8, 9, 10, 12, 16, 25, 36, 49 or 64, and a 9x9 board in one line has 81", cells())),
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
    (has_puzzle && !header::read(line.text).is_ok_and(|it| it.is_some()))
        .then(|| line.fault("the puzzle in this comment is skipped"))
}

/// A short cut for the bulk of all input: 81 digits and dots.
fn plain_line(line: u64, text: &[u8], known: Known) -> Option<Puzzle> {
    let size = Size::NINE;
    let text: &[u8; 81] = text.try_into().ok()?;
    let is_plain = known.symbols.is_none()
        && known.size.is_none_or(|hinted| hinted == size)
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
            comments: Vec::new(),
        }
    })
}
