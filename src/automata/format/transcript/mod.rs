//! Reads the *transcript* of another program: all that it printed while it ran Life.
//!
//! ```text
//! 1) Step  2) Quit         text, which is ignored
//! Generation 3             a title, which numbers the next grid
//! ..#..
//! ..#..                    a grid, in any two characters
//! ..#..
//! ```
//!
//! `decoration` takes frames and labels off the lines, and `style` tells rows from text. This file
//! cuts the rows into grids. Where rows have their full width, that is easy: a grid ends at an empty
//! line or at text. Where rows are trimmed, an empty line may be a row without life, so the height
//! of the expected grids and the [`Spacing`] decide.

mod decoration;
mod style;

use std::collections::{BTreeMap, VecDeque};
use std::sync::LazyLock;

use regex::bytes::Regex;

use self::decoration::Decoration;
use self::style::Style;
use super::grid_cells::no_cell;
use super::{lif, macrocell_reader, mcell, rle_header, starts_with};
use crate::automata::frame::Glyphs;
use crate::automata::world::{Cells, Generation};
use crate::text::{Fault, Input, Line, as_text, require};

/// The style and the spacing are worked out from this many bytes.
const HEAD: usize = 256 << 10;
const MOST_CELLS: usize = 1 << 26;

/// A width and a height, in cells.
pub type Size = (i64, i64);

pub struct Grid {
    pub line: u64,
    /// The number in the title above it, if there is one.
    pub generation: Option<Generation>,
    /// The top left cell is (0, 0).
    pub cells: Cells,
    /// None if the rows are trimmed, and no size is expected.
    pub size: Option<Size>,
}

/// The empty lines round trimmed grids that are no rows.
#[derive(Clone, Copy)]
struct Spacing {
    /// Between text and the grid below it.
    above: usize,
    /// Between two grids that have no text between them.
    between: usize,
}

/// What a line of a transcript is.
enum Content {
    /// An empty line among trimmed rows has no cells.
    Row(Vec<bool>),
    /// A ruled line between two rows.
    Rule,
    /// Any other line. It may end with a row, since a prompt has no line end of its own.
    Text { title: Option<Generation>, row: Option<Vec<bool>> },
}

pub struct Transcript {
    decoration: Decoration,
    style: Style,
    expected_size: Option<Size>,
    spacing: Spacing,
    /// The rows since the last text that are in no grid yet, each with its line. An empty line has no
    /// cells.
    rows: VecDeque<(u64, Vec<bool>)>,
    /// Whether a grid has been cut off since the last text.
    follows_grid: bool,
    title: Option<Generation>,
}

impl Transcript {
    /// Returns None if the input is in one of our formats, or has no grid of 3x3 or more in two
    /// characters. Nothing is taken from the input.
    pub fn detect(
        input: &mut Input,
        named: Glyphs,
        expected_size: Option<Size>,
    ) -> Result<Option<Self>, Fault> {
        let (mut head, mut length) = (Vec::new(), 0);
        let is_own_format = input.look_ahead(|ahead| {
            while length < HEAD
                && let Some(line) = ahead.next_line()?
            {
                if marks_own_format(line.text.trim_ascii(), head.is_empty()) {
                    return Ok(true);
                }
                length += line.text.len() + 1;
                head.push(as_text(line.text).into_owned());
            }
            Ok::<_, Fault>(false)
        })?;
        if is_own_format {
            return Ok(None);
        }
        let width = expected_size.map(|(width, _)| width as usize);
        let decoration = Decoration::of(&head, width);
        head.retain(|line| !decoration.is_between_rows(line));
        let stripped = head.iter().filter_map(|line| decoration.strip(line).map(String::from));
        let Some(style) = Style::of(&Vec::from_iter(stripped), named) else { return Ok(None) };
        let row = |line: &String| {
            let line = decoration.strip(line)?;
            style.row(&line, width).or(line.trim().is_empty().then(Vec::new))
        };
        let lines = Vec::from_iter(head.iter().map(row));
        // The runs of lines between two texts, each line with its number of cells.
        let blocks = lines
            .split(Option::is_none)
            .map(|block| Vec::from_iter(block.iter().flatten().map(Vec::len)));
        let blocks = Vec::from_iter(blocks.filter(|block| block.iter().any(|&width| width > 0)));
        let (least_width, least_height) =
            expected_size.map_or((3, 3), |(width, height)| (width.min(3), height.min(3)));
        let has_titles = head.iter().any(|line| generation_in(line.as_bytes()).is_some());
        let is_grid = |block: &Vec<usize>| {
            let is_wide = block.iter().any(|&width| width as i64 >= least_width);
            has_titles || is_wide && block.len() as i64 >= least_height
        };
        if !blocks.iter().any(is_grid) {
            return Ok(None);
        }
        let height = expected_size.map_or(usize::MAX / 4, |(_, height)| height as usize);
        let mut spacing = Spacing::of(&blocks, height, length < HEAD);
        if blocks.len() == 1 && lines.iter().all(Option::is_some) && blocks[0].len() < 2 * height {
            // One grid without any text has nothing to keep a distance from.
            spacing.above = 0;
        }
        Ok(Some(Self {
            decoration,
            style,
            expected_size,
            spacing,
            rows: VecDeque::new(),
            follows_grid: false,
            title: None,
        }))
    }

    pub fn next(&mut self, input: &mut Input) -> Result<Option<Grid>, Fault> {
        let mut cell_count = 0;
        loop {
            if let Some(grid) = self.cut_from_long_run() {
                return Ok(Some(grid));
            }
            let Some(line) = input.peek_line()? else { return Ok(self.take_rest(true)) };
            let row = match self.content_of(line)? {
                Content::Row(cells) => Some(cells),
                Content::Rule => None,
                // The text stays in the input until the rows above it have all become grids.
                Content::Text { title, .. } if let Some(grid) = self.take_rest(title.is_some()) => {
                    return Ok(Some(grid));
                }
                Content::Text { title, row } => {
                    (self.title, self.follows_grid) = (title.or(self.title), false);
                    row
                }
            };
            if let Some(cells) = row {
                cell_count += cells.len() + 32;
                require!(
                    cell_count <= MOST_CELLS,
                    "a grid in a transcript is limited to 2^26 cells"
                );
                self.rows.push_back((line.number, cells));
            }
            input.next_line()?;
        }
    }

    /// A row with one wrong character is an error.
    fn content_of(&self, line: Line) -> Result<Content, Fault> {
        let Self { decoration, style, .. } = self;
        let (text, title) = (as_text(line.text), generation_in(line.text));
        let width = self.expected_size.map(|(width, _)| width as usize);
        if decoration.is_between_rows(&text) {
            return Ok(Content::Rule);
        } else if let Some(bare) = decoration.strip(&text).filter(|_| title.is_none()) {
            let is_empty_row = style.is_trimmed && bare.trim().is_empty();
            if let Some(cells) = style.row(&bare, width).or(is_empty_row.then(Vec::new)) {
                return Ok(Content::Row(cells));
            } else if let Some(glyph) = style.typo(&bare) {
                let column = 1 + text.chars().take_while(|&own| own != glyph).count();
                return Err(no_cell(line.number, column, glyph.to_string()));
            }
        }
        let after_prompt = |at: usize| {
            let rest = &text[at + 1..];
            let cells =
                style.row(&decoration.strip(rest.strip_prefix(' ').unwrap_or(rest))?, width)?;
            style.is_whole_row(&cells).then_some(cells)
        };
        let row = text.match_indices([':', '?', '>']).find_map(|(at, _)| after_prompt(at));
        Ok(Content::Text { title, row })
    }

    /// Cuts a grid off a run of rows that is long enough for several, so that a transcript without any text
    /// is never held whole.
    fn cut_from_long_run(&mut self) -> Option<Grid> {
        let (width, height) = self.expected_size?;
        // The rows under a title are more likely one grid that is too high.
        let least = if self.title.is_some() { 8 * height } else { 2 * height };
        let fits = self.style.is_trimmed || self.rows.front()?.1.len() as i64 == width;
        (fits && self.rows.len() as i64 >= least).then(|| self.take(Some(height as usize)))
    }

    /// The next grid among the rows that text or the end of the input has followed. `ends_generation`
    /// says that no later rows can belong to the current title.
    fn take_rest(&mut self, ends_generation: bool) -> Option<Grid> {
        let height = self.expected_size.map(|(_, height)| height as usize);
        let is_blank = self.rows.iter().all(|(_, cells)| cells.is_empty());
        let is_empty_grid = match height {
            Some(height) => self.rows.len() >= height,
            None => self.title.is_some() && ends_generation && self.rows.len() > 1,
        };
        if is_blank && !is_empty_grid {
            self.rows.clear();
            return None;
        }
        let last_filled = self.rows.iter().rposition(|(_, cells)| !cells.is_empty());
        let above = self.spare_lines();
        // A grid that is too high keeps all its rows, so that its size is seen to be wrong.
        let fits = |&height: &usize| last_filled.is_none_or(|last| last < above + height);
        Some(self.take(height.filter(|_| self.style.is_trimmed).filter(fits)))
    }

    /// How many empty lines stand above the next grid without being its rows.
    fn spare_lines(&self) -> usize {
        if self.follows_grid { self.spacing.between } else { self.spacing.above }
    }

    /// Makes a grid of the first `count` rows, or of all.
    fn take(&mut self, count: Option<usize>) -> Grid {
        let line = self.rows.front().map_or(0, |(line, _)| *line);
        for _ in 0..self.spare_lines() {
            self.rows.pop_front_if(|(_, cells)| cells.is_empty());
        }
        let rows = self.rows.drain(..count.unwrap_or(usize::MAX).min(self.rows.len()));
        let (mut points, mut width, mut height) = (Vec::new(), 0, 0);
        for (y, (_, cells)) in (0..).zip(rows).filter(|(_, (_, cells))| !cells.is_empty()) {
            points
                .extend((0..).zip(&cells).filter(|(_, is_alive)| **is_alive).map(|(x, _)| (x, y)));
            (width, height) = (width.max(cells.len() as i64), y + 1);
        }
        let size = match self.style.is_trimmed {
            true => {
                self.expected_size.map(|expected| (width.max(expected.0), height.max(expected.1)))
            }
            false => Some((width, height)),
        };
        self.follows_grid = true;
        Grid { line, generation: self.title.take(), cells: Cells::from_points(points), size }
    }
}

impl Spacing {
    /// Works the spacing out from the widths of the lines in each block. `is_whole` says whether the
    /// blocks are all of the transcript.
    fn of(blocks: &[Vec<usize>], height: usize, is_whole: bool) -> Self {
        let Some(long) = blocks.iter().find(|block| block.len() >= 2 * height) else {
            // Spare lines are split evenly above and below a grid, and an odd one goes below, unless
            // some grid then has rows left over.
            let spare = |length: usize| length.saturating_sub(height);
            let filled = |block: &Vec<usize>| {
                block.iter().rposition(|&width| width > 0).map_or(0, |last| last + 1)
            };
            let needed = blocks.iter().map(|block| spare(filled(block))).max().unwrap_or(0);
            return Self { above: (spare(blocks[0].len()) / 2).max(needed), between: 0 };
        };
        // In a run of many grids, the spacing is the first of these, from the most usual to the least, whose
        // gaps are all empty. One with which the transcript ends after a whole grid is preferred.
        let choices = [(0, 1), (0, 0), (0, 2), (1, 1), (1, 2)]
            .map(|(above, between)| Self { above, between });
        let has_empty_gaps = |Self { above, between }: &Self| {
            let mut periods = long[*above..].chunks(height + between);
            long[..*above].iter().all(|&width| width == 0)
                && periods.all(|period| period.iter().skip(height).all(|&width| width == 0))
        };
        let ends_with_grid = |Self { above, between }: &Self| {
            let rest = (long.len() - above) % (height + between);
            is_whole && (rest == 0 || rest >= height)
        };
        let possible = choices.into_iter().filter(has_empty_gaps);
        possible.clone().find(ends_with_grid).or(possible.clone().next()).unwrap_or(choices[1])
    }
}

/// The value that comes most often, or the largest of several such.
fn commonest(values: impl Iterator<Item = usize>) -> Option<usize> {
    let mut counts = BTreeMap::<usize, usize>::new();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(value, _)| value)
}

/// Whether a line shows that the input is in one of the formats that `life` writes or reads by name.
fn marks_own_format(text: &[u8], is_first: bool) -> bool {
    is_first && text.starts_with(b"!") && !text.starts_with(b"!!")
        || text.starts_with(b"! generation=")
        || rle_header::starts_frame(text)
        || rle_header::is_in(text)
        || lif::is_mark(text)
        || starts_with(text, mcell::MARK)
        || starts_with(text, macrocell_reader::MARK)
}

/// The number in a title such as `Generation 3`, `step: 3` or `After 3 turns`.
fn generation_in(text: &[u8]) -> Option<Generation> {
    static TITLE: LazyLock<Regex> = LazyLock::new(|| {
        let words = "gen|generation|generatie|step|stap|turn|round|iteration|tick|t";
        // The last group matches where the number starts the next item of a menu, as in `Step 2. Quit`.
        let pattern = format!(r"(?i-u)\b(?:(?:{words})[ :=#]*|after )([0-9]+)([.)] ?[a-z])?");
        Regex::new(&pattern).expect("the pattern is valid")
    });
    if !text.iter().any(u8::is_ascii_digit) {
        return None;
    }
    let title =
        TITLE.captures(text).filter(|title| title.get(2).is_none() || text.contains(&b'('))?;
    as_text(&title[1]).parse().ok()
}
