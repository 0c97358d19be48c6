//! Gathers what the comments, titles and remarks around a board say about it, and combines that
//! with the board's cells into a [`Puzzle`].
//!
//! The reader makes a new [`Preamble`] for each board. It learns the variant from comments. It also
//! notes words such as "killer sudoku", so that a board is refused and not solved under the wrong
//! rules.

use std::borrow::Cow;

use super::cells::{Cells, Grid, Token};
use super::known::Known;
use super::style;
use super::unapplied::{self, MapSpotter};
use super::{Hints, Puzzle, Shape, alphabet, variant_comments};
use crate::sudoku::digits::{Digit, Digits};
use crate::sudoku::{Board, Kind, Remedy, Size, Variant};
use crate::text::{Fault, Line, Monitor, excerpt, fault};

const MISPLACED_RULE: &str = "a line that names a variant belongs above its board";

/// No board has more rows than this.
pub const MOST_FILLERS: usize = 64;

/// A line of dashes or blank fields, which may turn out to be a row of empty cells.
pub struct Filler {
    pub line: u64,
    pub token: Token,
    pub count: usize,
}

/// Words that speak of a variant or of other rules.
struct Mention {
    line: u64,
    words: String,
}

pub struct Preamble<'a> {
    hints: &'a Hints,
    monitor: &'static dyn Monitor,
    /// What the user and the comments so far have said together.
    pub variant: Cow<'a, Variant>,
    /// Where the comments and titles are kept, if the file is being replaced.
    comments: Option<&'a mut Vec<u8>>,
    /// The first mention of other rules.
    mention: Option<Mention>,
    /// The fault to report if no board follows.
    pub fault_if_no_board: Option<Fault>,
    /// The filler lines since the last title.
    pub fillers: Vec<Filler>,
    /// The number of columns, if a line has labelled them.
    pub labels: Option<usize>,
    map: MapSpotter,
}

impl<'a> Preamble<'a> {
    pub fn new(
        hints: &'a Hints,
        monitor: &'static dyn Monitor,
        comments: Option<&'a mut Vec<u8>>,
    ) -> Self {
        let (variant, (mention, fault_if_no_board, fillers, labels, map)) =
            (Cow::Borrowed(&hints.variant), Default::default());
        Self { hints, monitor, variant, comments, mention, fault_if_no_board, fillers, labels, map }
    }

    /// What is known of the next board. A comment that gives only a square size, such as 4x4, may
    /// mean the boxes, and so is not believed.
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
        let Some(said) = variant_comments::read(line.text)? else { return self.read_title(line) };
        if !said.is_plain() {
            self.fault_if_no_board = Some(line.fault(MISPLACED_RULE));
        }
        // If the user has given a size, a comment that gives only a size is ignored.
        let is_remark = said.is_plain() && said.kind.is_none() && self.hints.variant.size.is_some();
        if is_remark { Ok(()) } else { self.learn(said) }
    }

    pub fn read_comment_among_rows(&mut self, line: Line) -> Result<(), Fault> {
        self.fault_if_no_board = None;
        self.read_comment(line).map_err(|cause| line.fault(cause))?;
        self.fault_if_no_board.take().map_or(Ok(()), Err)
    }

    pub fn read_title(&mut self, line: Line) -> Result<(), Fault> {
        self.note_rule_words(line);
        (self.fillers, self.labels) = Default::default();
        self.comments.iter_mut().for_each(|comments| comments.extend([line.text, b"\n"].concat()));
        match !line.text.starts_with(b"#") && self.map.completes_map(line.text) {
            true => Err(Fault::new("a map of regions ends here, and is not applied")
                .with(Remedy::NameRegions)),
            false => Ok(()),
        }
    }

    pub fn add_filler(&mut self, line: u64, token: Token, count: usize) {
        self.fillers.extend((self.fillers.len() < MOST_FILLERS).then_some(Filler {
            line,
            token,
            count,
        }));
    }

    /// Adds what a comment says to the variant. Fails if it contradicts the options or an earlier
    /// comment.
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
    pub fn note_rule_words(&mut self, line: Line) {
        if let Some(words) = unapplied::mention(line.text) {
            self.note_unapplied_rule(line.number, words);
            // The line may be meant for the board before it.
            self.fault_if_no_board = self
                .fault_if_no_board
                .take()
                .or(line.text.contains(&b':').then(|| line.fault(MISPLACED_RULE)));
        }
    }

    pub fn note_unapplied_rule(&mut self, line: u64, words: String) {
        self.mention.get_or_insert(Mention { line, words });
    }

    /// Takes note of the text that a line holds besides its board.
    pub fn read_remark(&mut self, line: Line) {
        self.note_rule_words(line);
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

    /// If a line holds a board and then a map of regions that is to be applied, learns the regions
    /// and returns the board.
    pub fn board_beside_map(&mut self, text: &[u8]) -> Result<Option<Cells>, Fault> {
        let may_have_map =
            text.len() >= 2 * Size::NINE.cell_count() || *self.variant != Variant::default();
        let Some([cells, map]) =
            may_have_map.then(|| variant_comments::board_and_map(text)).flatten()
        else {
            return Ok(None);
        };
        if self.variant.lacks_regions()
            || variant_comments::is_map(map) && self.variant.regions.is_some()
        {
            self.learn(Variant {
                regions: Some(variant_comments::regions_in(map)?),
                ..Variant::default()
            })?;
            return Ok(Some(Cells::of_characters(cells)));
        }
        let is_clear = self.variant.kind == Some(Kind::Classic);
        match variant_comments::is_map(map)
            && !variant_comments::is_wrong_solution(cells, map)
            && !is_clear
        {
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
            Some(Mention { line, words })
                if self.hints.variant.kind != Some(Kind::Classic)
                    && !variant_comments::kind(words.as_bytes()).is_some_and(is_applied) =>
            {
                let cause = fault!("{} speaks of rules that would not be applied", excerpt(words));
                Err(Fault::at(*line, cause).with(Remedy::NameKind))
            }
            _ => Ok(()),
        }
    }

    /// Makes a puzzle of a grid, with the variant that has been learned.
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
