//! What the lines beside a board say of it, and the puzzle that they and its cells make together.

use std::borrow::Cow;

use super::cells::{Cells, Grid, Mark};
use super::known::Known;
use super::style;
use super::unapplied::{self, MapSpotter};
use super::{Hints, Puzzle, Shape, alphabet, header};
use crate::sudoku::digits::{Digit, Digits};
use crate::sudoku::{Board, Kind, Remedy, Size, Variant};
use crate::text::{Fault, Line, Monitor, excerpt, fault};

const MISPLACED_RULE: &str = "a line that names a variant belongs above its board";

/// No board has more rows than this.
pub const MOST_FILLERS: usize = 64;

pub struct Heading<'a> {
    hints: &'a Hints,
    monitor: &'static dyn Monitor,
    /// What the user and the comments so far have said together.
    pub variant: Cow<'a, Variant>,
    /// Where the comments and titles are kept, if the file is being replaced.
    comments: Option<&'a mut Vec<u8>>,
    /// The first words that speak of a variant, and their line.
    mention: Option<(u64, String)>,
    /// What is wrong if no board follows.
    pub if_last: Option<Fault>,
    /// The lines since the last title that may be empty rows, each with its mark and their number.
    pub fillers: Vec<(u64, Mark, usize)>,
    /// How many columns a line has labelled.
    pub labels: Option<usize>,
    map: MapSpotter,
}

impl<'a> Heading<'a> {
    pub fn new(
        hints: &'a Hints,
        monitor: &'static dyn Monitor,
        comments: Option<&'a mut Vec<u8>>,
    ) -> Self {
        let (variant, (mention, if_last, fillers, labels, map)) =
            (Cow::Borrowed(&hints.variant), Default::default());
        Self { hints, monitor, variant, comments, mention, if_last, fillers, labels, map }
    }

    /// By itself, a comment that names a square size may mean the boxes, and so is not believed.
    #[inline]
    pub fn known(&self) -> Known<'a> {
        let said = self.variant.size.filter(|size| !self.variant.is_plain() || !size.is_square());
        Known { size: self.hints.variant.size.or(said), symbols: self.hints.symbols.as_ref() }
    }

    /// Whether nothing has been said that a classic board would have to heed.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.variant.is_plain() && self.mention.is_none()
    }

    pub fn read_comment(&mut self, line: Line) -> Result<(), Fault> {
        let Some(said) = header::read(line.text)? else { return self.read_title(line) };
        if !said.is_plain() {
            self.if_last = Some(line.fault(MISPLACED_RULE));
        }
        // A size alone is a mere remark beside the one that the user has given.
        let is_remark = said.is_plain() && said.kind.is_none() && self.hints.variant.size.is_some();
        if is_remark { Ok(()) } else { self.learn(said) }
    }

    pub fn read_comment_among_rows(&mut self, line: Line) -> Result<(), Fault> {
        self.if_last = None;
        self.read_comment(line).map_err(|cause| line.fault(cause))?;
        self.if_last.take().map_or(Ok(()), Err)
    }

    pub fn read_title(&mut self, line: Line) -> Result<(), Fault> {
        self.listen(line);
        (self.fillers, self.labels) = Default::default();
        self.comments.iter_mut().for_each(|comments| comments.extend([line.text, b"\n"].concat()));
        match !line.text.starts_with(b"#") && self.map.completes_map(line.text) {
            true => Err(Fault::new("a map of regions ends here, and is not applied")
                .with(Remedy::NameRegions)),
            false => Ok(()),
        }
    }

    pub fn add_filler(&mut self, line: u64, mark: Mark, count: usize) {
        self.fillers.extend((self.fillers.len() < MOST_FILLERS).then_some((line, mark, count)));
    }

    pub fn learn(&mut self, said: Variant) -> Result<(), Fault> {
        let said = said.and(&Variant::default())?;
        self.hints
            .variant
            .and(&said)
            .map_err(|cause| cause.within("the options contradict the file: "))?;
        self.variant = Cow::Owned(self.variant.and(&said)?);
        Ok(())
    }

    /// Takes note of any words in a line that speak of other rules.
    pub fn listen(&mut self, line: Line) {
        if let Some(words) = unapplied::mention(line.text) {
            self.suspect(line.number, words);
            // It may be meant for the board before.
            self.if_last = self
                .if_last
                .take()
                .or(line.text.contains(&b':').then(|| line.fault(MISPLACED_RULE)));
        }
    }

    pub fn suspect(&mut self, line: u64, words: String) {
        self.mention.get_or_insert((line, words));
    }

    /// Takes note of what a line has to say besides its board.
    pub fn read_remark(&mut self, line: Line) {
        self.listen(line);
        self.monitor.pass_over(line.number, "what this line holds besides the board");
    }

    /// A row without the comment at its end.
    pub fn without_remark<'b>(&mut self, line: Line<'b>) -> Line<'b> {
        let text = style::without_remark(line.text);
        if text.len() < line.text.len() {
            self.read_remark(line);
        }
        Line { text, ..line }
    }

    /// The board of a line that has a map of regions too, if that is to be applied.
    pub fn board_beside_map(&mut self, text: &[u8]) -> Result<Option<Cells>, Fault> {
        let may_have_map =
            text.len() >= 2 * Size::NINE.cell_count() || *self.variant != Variant::default();
        let Some([cells, map]) = may_have_map.then(|| header::board_and_map(text)).flatten() else {
            return Ok(None);
        };
        if self.variant.lacks_regions() || header::is_map(map) && self.variant.regions.is_some() {
            self.learn(Variant { regions: Some(header::regions_in(map)?), ..Variant::default() })?;
            return Ok(Some(Cells::of_characters(cells)));
        }
        let is_clear = self.variant.kind == Some(Kind::Classic);
        match header::is_map(map) && !header::is_wrong_solution(cells, map) && !is_clear {
            true => {
                Err(Fault::new("this puzzle has a map of regions, and is not said to be a jigsaw")
                    .with(Remedy::NameJigsaw))
            }
            false => Ok(None),
        }
    }

    /// Fails if some words speak of rules that the board would not get.
    pub fn check_rules(&self) -> Result<(), Fault> {
        let is_applied = |meant: Kind| {
            Some(meant) == self.variant.kind
                || meant == Kind::Jigsaw && self.variant.regions.is_some()
        };
        match &self.mention {
            Some((line, words))
                if self.hints.variant.kind != Some(Kind::Classic)
                    && !header::kind(words.as_bytes()).is_some_and(is_applied) =>
            {
                let cause = fault!("{} speaks of rules that would not be applied", excerpt(words));
                Err(Fault::at(*line, cause).with(Remedy::NameKind))
            }
            _ => Ok(()),
        }
    }

    pub fn puzzle(&self, Grid { cells, size, lines }: Grid) -> Result<Puzzle, Fault> {
        let line = lines[0];
        let layout = self.variant.layout(size).map_err(|cause| Fault::at(line, cause))?;
        let locate = |(cell, cause): alphabet::Problem| {
            Fault::at(*cell.and_then(|cell| lines.get(cell / size.side())).unwrap_or(&line), cause)
        };
        let (mut board, symbols, has_marks) =
            alphabet::read(&cells, layout, self.hints.symbols.as_ref()).map_err(locate)?;
        let mut givens = (!cells.entries.is_empty())
            .then(|| Box::new(Board::new(board.layout.clone(), board.cells.clone())));
        givens
            .iter_mut()
            .for_each(|givens| cells.entries.iter().for_each(|&cell| givens.cells[cell] = None));
        if !cells.struck.is_empty() {
            let mut marks = vec![size.all_digits(); size.cell_count()];
            cells.struck.iter().for_each(|&(cell, index)| {
                marks[cell] = marks[cell] - Digits::only(Digit::from_index(index))
            });
            board.keep_only(&marks);
        }
        let shape = if has_marks {
            Shape::Marks
        } else if lines.len() == 1 {
            Shape::Line
        } else {
            Shape::Grid
        };
        Ok(Puzzle { board, symbols, shape, line, givens, comments: Vec::new() })
    }
}
