//! Gathers what the comments, titles and remarks around a board say about it, and combines that
//! with the board's cells into a [`Puzzle`].
//!
//! The reader makes a new [`Preamble`] for each board. It learns the variant and the constraints
//! from comments. It also notes words such as "killer sudoku", so that a board without cages is
//! refused and not solved under the wrong rules.

use std::borrow::Cow;

use bstr::ByteSlice;

use super::cells::{Cells, Grid, Token};
use super::constraint_comments::Statement;
use super::import::Imported;
use super::known::Known;
use super::style;
use super::unapplied::{self, Form, MapSpotter, Mention};
use super::{Hints, Puzzle, Shape, alphabet, variant_comments};
use crate::sudoku::constraint::MOST_CONSTRAINTS;
use crate::sudoku::digits::{Digit, Digits};
use crate::sudoku::{Board, Layout, Remedy, Rule, RuleSet, Size, Symbols, Variant};
use crate::text::{Fault, Line, Monitor, excerpt, fault, require};

const MISPLACED_RULE: &str = "a line that names a variant belongs above its board";

/// In characters. A caption has no room for more.
const LONGEST_NAME: usize = 80;

/// No board has more rows than this.
pub const MOST_FILLERS: usize = 64;

/// A line of dashes or blank fields, which may turn out to be a row of empty cells.
pub struct Filler {
    pub line: u64,
    pub token: Token,
    pub count: usize,
}

pub struct Preamble<'a> {
    hints: &'a Hints,
    monitor: &'static dyn Monitor,
    /// What the user and the comments so far have said together.
    pub variant: Cow<'a, Variant>,
    /// Where the comments and titles are kept, if the file is being replaced.
    comments: Option<&'a mut Vec<u8>>,
    /// The comments that state constraints, and the mentions of rules, each with its line.
    statements: Vec<(u64, Statement)>,
    mentions: Vec<(u64, Mention)>,
    /// The fault to report if no board follows.
    pub fault_if_no_board: Option<Fault>,
    /// The value of `# title:` or `# name:`, or else the first comment or title that has no key.
    pub name: String,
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
        Self {
            hints,
            monitor,
            variant: Cow::Borrowed(&hints.variant),
            comments,
            statements: Vec::new(),
            mentions: Vec::new(),
            fault_if_no_board: None,
            name: String::new(),
            fillers: Vec::new(),
            labels: None,
            map: MapSpotter::default(),
        }
    }

    /// What is known of the next board. A comment that gives only a square size, such as 4x4, may
    /// mean the boxes, and so is not believed.
    #[inline]
    pub fn known(&self) -> Known<'a> {
        let said = self.variant.size.filter(|size| self.has_rules() || !size.is_square());
        Known { size: self.hints.variant.size.or(said), symbols: self.hints.symbols.as_ref() }
    }

    /// Whether nothing has been said that a classic board would have to heed.
    #[inline]
    pub fn is_plain(&self) -> bool {
        !self.has_rules() && self.mentions.is_empty()
    }

    #[inline]
    fn has_rules(&self) -> bool {
        !self.variant.is_plain() || !self.statements.is_empty()
    }

    /// The user can say that the boards are classic, whatever words and constraints they come with.
    fn is_said_to_be_classic(&self) -> bool {
        self.hints.variant.rules == Some(RuleSet::CLASSIC)
    }

    pub fn read_comment(&mut self, line: Line) -> Result<(), Fault> {
        if !self.is_said_to_be_classic()
            && let Some(statement) = Statement::of(line.text)?
        {
            if statement.has_remark {
                self.monitor.pass_over(line.number, "the remark after this constraint");
            }
            self.statements.push((line.number, statement));
            require!(
                self.statements.len() <= MOST_CONSTRAINTS,
                "a board is limited to {MOST_CONSTRAINTS} constraints"
            );
            self.fault_if_no_board = Some(line.fault("a constraint belongs above its board"));
            return Ok(());
        }
        let said = variant_comments::read(line.text)?;
        let said = said.filter(|said| said.negative.is_empty() || !self.is_said_to_be_classic());
        let Some(said) = said else { return self.read_title(line) };
        if !said.is_plain() {
            self.fault_if_no_board = Some(line.fault(MISPLACED_RULE));
        }
        // If the user has given a size, a comment that gives only a size is ignored.
        let is_remark =
            said.is_plain() && said.rules.is_none() && self.hints.variant.size.is_some();
        if is_remark { Ok(()) } else { self.learn(said) }
    }

    pub fn read_comment_among_rows(&mut self, line: Line) -> Result<(), Fault> {
        self.fault_if_no_board = None;
        self.read_comment(line).map_err(|cause| line.fault(cause))?;
        self.fault_if_no_board.take().map_or(Ok(()), Err)
    }

    pub fn read_title(&mut self, line: Line) -> Result<(), Fault> {
        self.note_rule_words(line);
        // In `Puzzle 3: The Beast`, what stands before the colon is no key.
        match variant_comments::entry(line.text)
            .filter(|(key, _)| !key.iter().any(u8::is_ascii_digit))
        {
            Some((key, value)) if key == b"title" || key == b"name" => self.name = shortened(value),
            None if self.name.is_empty()
                && line.text.chars().any(char::is_alphabetic)
                && !line.text.starts_with(b"[") =>
            {
                self.name =
                    shortened(line.text.trim_with(|c| c.is_whitespace() || "#/\",;".contains(c)))
            }
            _ => {}
        }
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

    /// A killer has no givens, so a spreadsheet saves all its rows as filler lines.
    pub fn board_of_fillers(&self) -> Option<Grid> {
        let side = self.fillers.last().filter(|_| !self.statements.is_empty())?.count;
        let (size, first) = (Size::with_side(side)?, self.fillers.len().checked_sub(side)?);
        let rows = &self.fillers[first..];
        rows.iter().all(|row| row.count == side).then(|| Grid {
            cells: Cells::of_characters(&b".".repeat(size.cell_count())),
            size,
            lines: rows.iter().map(|row| row.line).collect(),
        })
    }

    /// Adds what a comment says to the variant. Fails if it contradicts the options or an earlier
    /// comment. Of the rules in the options and in the comment, one list must include the other.
    pub fn learn(&mut self, said: Variant) -> Result<(), Fault> {
        let said = said.and(&Variant::default())?;
        let contradiction = |cause: Fault| cause.within("the options contradict the file: ");
        self.hints.variant.and(&said).map_err(contradiction)?;
        if let Some((named, found)) = self.hints.variant.rules.zip(said.rules)
            && !named.includes(found.without(Rule::Killer))
            && !found.includes(named.without(Rule::Killer))
        {
            return Err(contradiction(fault!("the variant is both {named} and {found}")));
        }
        self.variant = Cow::Owned(self.variant.and(&said)?);
        Ok(())
    }

    /// Takes note of any words in a line that speak of other rules.
    pub fn note_rule_words(&mut self, line: Line) {
        for mention in unapplied::mentions(line.text) {
            // The line may be meant for the board before it.
            if mention.form != Form::Cells && line.text.contains(&b':') {
                self.fault_if_no_board.get_or_insert_with(|| line.fault(MISPLACED_RULE));
            }
            self.note(line.number, mention);
        }
    }

    pub fn note(&mut self, line: u64, mention: Mention) {
        // One mention of data is enough to refuse a board, and one of cells is as good as many.
        let is_known = |(_, known): &(u64, Mention)| {
            *known == mention || known.form == mention.form && known.form != Form::Name
        };
        if !self.mentions.iter().any(is_known) {
            self.mentions.push((line, mention));
        }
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
        let is_clear = self.variant.rules == Some(RuleSet::CLASSIC);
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

    /// The layout of the board that starts on `line`.
    fn layout(&self, size: Size, line: u64) -> Result<Cow<'static, Layout>, Fault> {
        let mut variant = Cow::Borrowed(&*self.variant);
        let mut lines = vec![line; variant.constraints.len()];
        for (line, statement) in &self.statements {
            let constraint = statement.constraint(size).map_err(|cause| Fault::at(*line, cause))?;
            variant.to_mut().constraints.push(constraint);
            lines.push(*line);
        }
        let layout = variant.layout(size);
        self.check_mentions(layout.as_ref().map_or(&*variant, |layout| layout.variant()))?;
        let layout = layout.map_err(|cause| Fault::at(line, cause))?;
        for (line, condition) in lines.into_iter().zip(layout.conditions()) {
            if condition.is_plainly_impossible(&layout) {
                let cause = fault!("no digits fit {}; {}", condition.name, condition.rule);
                return Err(Fault::at(line, cause));
            }
        }
        Ok(layout)
    }

    /// Fails if some words speak of rules that a board of this variant would not get.
    fn check_mentions(&self, variant: &Variant) -> Result<(), Fault> {
        let unapplied = self.mentions.iter().find(|(_, mention)| mention.is_unapplied(variant));
        let Some((line, Mention { words, form })) =
            unapplied.filter(|_| !self.is_said_to_be_classic())
        else {
            return Ok(());
        };
        let words = excerpt(words);
        let cause = match form {
            Form::Slip(key) => fault!("{words} is not understood here; the form is '# {key}: ...'"),
            _ => fault!("{words} speaks of rules that would not be applied")
                .with(if variant.has_constraints() { Remedy::StateKind } else { Remedy::NameKind }),
        };
        Err(Fault::at(*line, cause))
    }

    /// Makes a puzzle of what another program has written, starting on `line`.
    pub fn imported(&mut self, imported: Imported, line: u64) -> Result<Puzzle, Fault> {
        let Imported { size, variant, givens, name, mentions } = imported;
        let name =
            if self.name.is_empty() { shortened(name.as_bytes()) } else { self.name.clone() };
        require!(
            variant.constraints.len() + self.statements.len() <= MOST_CONSTRAINTS,
            "a board is limited to {MOST_CONSTRAINTS} constraints"
        );
        require!(
            !self.is_said_to_be_classic() || !variant.has_constraints(),
            "the options contradict the file: a classic board has no constraints"
        );
        self.learn(Variant { size: Some(size), ..variant })?;
        mentions.into_iter().for_each(|mention| self.note(line, mention));
        self.monitor.pass_over(line, "the form that this puzzle is in");
        let board = Board::new(self.layout(size, line)?, givens.into());
        let symbols = self.hints.symbols.clone().unwrap_or(Symbols::usual(size));
        Ok(Puzzle {
            board,
            symbols,
            shape: Shape::Grid,
            line,
            name,
            givens: None,
            comments: Vec::new(),
        })
    }

    /// Makes a puzzle of a grid, with the variant that has been learned.
    pub fn puzzle(&self, Grid { cells, size, lines }: Grid) -> Result<Puzzle, Fault> {
        let line = lines[0];
        let layout = self.layout(size, line)?;
        let locate = |(cell, cause): alphabet::Problem| {
            Fault::at(*cell.and_then(|cell| lines.get(cell / size.side())).unwrap_or(&line), cause)
        };
        let (mut board, symbols, has_marks) =
            alphabet::read(&cells, layout, self.hints.symbols.as_ref()).map_err(locate)?;
        if symbols.name(Digit::from_index(0)) == "0" && board.layout.variant().has_constraints() {
            return Err(Fault::at(line, "constraints count from 1, and these symbols start at 0"));
        }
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
        Ok(Puzzle {
            board,
            symbols,
            shape,
            line,
            name: self.name.clone(),
            givens,
            comments: Vec::new(),
        })
    }
}

fn shortened(name: &[u8]) -> String {
    let is_cut = name.chars().nth(LONGEST_NAME).is_some();
    name.chars().take(LONGEST_NAME).chain(is_cut.then_some('…')).collect()
}
