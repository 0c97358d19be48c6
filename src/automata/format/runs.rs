//! Reads runs of cells, as RLE and MCell write them.
//!
//! A run is an optional count and a symbol: `b` or `.` for dead cells, `o` or a capital for live
//! ones, and `$` for the end of a row. `!` ends the pattern. So `bo$2bo$3o!` is a glider.
//!
//! `row` decodes the ordinary runs quickly. This file handles, byte by byte, all that it stops at,
//! and reports the errors.

use bstr::ByteSlice;

use super::row::Row;
use crate::automata::rule::Rule;
use crate::automata::world::cells::FARTHEST;
use crate::automata::world::{Cells, Rect, Topology};
use crate::text::{Fault, Line, excerpt};

/// The letters `A` to `X` are 24 states, and a small letter in front chooses a later 24.
pub const LETTER_COUNT: u8 = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// `b` and `o` are states 0 and 1, and the prefixes start at `p`.
    Rle,
    /// The prefixes start at `a`.
    MCell,
}

/// The state of reading the runs of one pattern.
pub struct Runs<'a> {
    dialect: Dialect,
    rule: &'a Rule,
    world: Topology,
    habitat: Rect,
    /// Where each row starts, and where the first row is.
    left: i64,
    top: i64,
    /// Where the next run starts.
    x: i64,
    y: i64,
    /// A count and a prefix that have yet to meet their letter, perhaps on the next line.
    count: Option<i64>,
    prefix: u8,
    /// The cells so far, of which the last may still be in `row`.
    cells: Cells,
    row: Row,
    /// The first letter other than `o` that was taken for a live cell, as the fault that it would
    /// otherwise be.
    other_letter: Option<Fault>,
}

impl<'a> Runs<'a> {
    pub fn new(dialect: Dialect, rule: &'a Rule, world: Topology, (left, y): (i64, i64)) -> Self {
        let (habitat, cells) = (world.habitat(), Cells::default());
        let row = Row::new(|letter| match (dialect, letter) {
            (Dialect::MCell, _) => None,
            (_, b'b' | b'.') => Some(0),
            (_, b'o') => Some(1),
            (_, b'A'..=b'X') => {
                Some(letter - b'A' + 1).filter(|&state| usize::from(state) < rule.state_count)
            }
            _ => None,
        });
        Self {
            dialect,
            rule,
            world,
            habitat,
            left,
            top: y,
            x: left,
            y,
            count: None,
            prefix: 0,
            cells,
            row,
            other_letter: None,
        }
    }

    /// A new reader for this pattern, which starts at its first cell.
    pub fn new_reader(&self) -> Self {
        Self::new(self.dialect, self.rule, self.world, (self.left, self.top))
    }

    /// Appends what `later` has read, moved down to this reader's row. This reader must be at the
    /// start of a row. Returns false, and changes nothing, if reading that text here might have
    /// given another result.
    pub fn append(&mut self, mut later: Self) -> bool {
        let down = self.y - self.top;
        let fits = later.other_letter.is_none()
            && later.y.saturating_add(down) < self.habitat.bottom().min(FARTHEST)
            && later.row.empty_into(&mut later.cells).is_ok()
            && self.cells.append(&later.cells, down).is_ok();
        if fits {
            (self.x, self.y, self.count, self.prefix) =
                (later.x, later.y + down, later.count, later.prefix);
        }
        fits
    }

    /// The cells that were read. `line` is the number of the last line, for a fault.
    pub fn into_cells(mut self, line: u64) -> Result<Cells, Fault> {
        self.row.empty_into(&mut self.cells).map_err(|error| error.at(line))?;
        Ok(self.cells)
    }

    /// The fault to report if no letter but `o` is to be accepted as a live cell.
    pub fn first_other_letter(&self) -> Option<Fault> {
        self.other_letter.clone()
    }

    /// How many rows have been begun.
    pub fn height(&self) -> i64 {
        self.y - self.top + i64::from(self.x > self.left)
    }

    /// Whether the text so far stops in the middle of a run.
    pub fn is_cut(&self) -> bool {
        self.count.is_some() || self.prefix > 0
    }

    /// Reads a line from `offset` on. True at the closing `!`.
    pub fn read(&mut self, line: Line, mut offset: usize) -> Result<bool, Fault> {
        loop {
            let Self { x, y, habitat, .. } = *self;
            if !self.is_cut() && habitat.contains(Rect { left: x, top: y, width: 1, height: 1 }) {
                let (used, x) = self.row.decode(&line.text[offset..], (x, y), habitat.right());
                (offset, self.x) = (offset + used, x);
            }
            match line.text.get(offset) {
                None => return Ok(false),
                Some(b'!') if self.prefix == 0 => return Ok(true),
                Some(b' ' | b'\t') => {}
                Some(&byte) => self.read_byte(byte, line, offset)?,
            }
            offset += 1;
        }
    }

    fn read_byte(&mut self, byte: u8, line: Line, offset: usize) -> Result<(), Fault> {
        let too_far =
            || line.fault_at(offset, "the pattern reaches further than 2^60 from the origin");
        let is_rle = self.dialect == Dialect::Rle;
        let first_prefix = if is_rle { b'p' } else { b'a' };
        let length = self.count.unwrap_or(1).max(1);
        self.row.empty_into(&mut self.cells).map_err(|error| error.at(line.number))?;
        // Some collections mark live cells with other letters than `o`. Most capitals are not
        // accepted, since they could be higher states. Most small letters are accepted only in a
        // line with a `$` or `!`, since any other line could be a word.
        let is_other_letter = is_rle
            && self.rule.state_count == 2
            && (matches!(byte, b'x'..=b'z' | b'O' | b'X')
                || matches!(byte, b'a' | b'c'..=b'n' | b'p'..=b'w')
                    && line.text.rfind_byteset("$!").is_some())
            && !(byte.is_ascii_lowercase()
                && line.text.get(offset + 1).is_some_and(u8::is_ascii_uppercase));
        match byte {
            _ if is_other_letter && !follows_space(line, offset) => {
                if self.other_letter.is_none() {
                    self.other_letter = Some(self.unexpected_character(line, offset));
                }
                self.push(length, 1, line, offset)?;
            }
            b'A'..=b'X' => {
                let state =
                    u16::from(self.prefix) * u16::from(LETTER_COUNT) + u16::from(byte - b'A') + 1;
                // MCell colours the live cells of a two-state rule by their age.
                let state = if !is_rle && self.rule.state_count == 2 { 1 } else { state };
                let state =
                    self.rule.check_state(state).map_err(|cause| line.fault_at(offset, cause))?;
                self.push(length, state, line, offset)?;
            }
            _ if self.prefix > 0 => {
                return Err(line.fault_at(offset, "expected A to X, to complete a state"));
            }
            b'0'..=b'9' => {
                let count = self.count.unwrap_or(0);
                if count > 2 * FARTHEST / 10 {
                    return Err(too_far());
                }
                self.count = Some(count * 10 + i64::from(byte - b'0'));
                return Ok(());
            }
            b'b' if is_rle => self.x += length,
            b'o' if is_rle => self.push(length, 1, line, offset)?,
            b'.' => self.x += length,
            b'$' => (self.x, self.y) = (self.left, self.y + length),
            _ if self.rule.state_count > 2 && (first_prefix..first_prefix + 10).contains(&byte) => {
                self.prefix = byte - first_prefix + 1;
                return Ok(());
            }
            _ => return Err(self.unexpected_character(line, offset)),
        }
        (self.count, self.prefix) = (None, 0);
        if self.x.max(self.y) > 2 * FARTHEST { Err(too_far()) } else { Ok(()) }
    }

    fn push(&mut self, length: i64, state: u8, line: Line, offset: usize) -> Result<(), Fault> {
        let Self { x, y, habitat, .. } = *self;
        if x < habitat.left
            || x + length > habitat.right()
            || y < habitat.top
            || y >= habitat.bottom()
        {
            return Err(line.fault_at(offset, self.world.escape()));
        }
        self.x += length;
        self.cells.push_run(x, y, length, state).map_err(|error| error.at(line.number))
    }

    fn unexpected_character(&self, line: Line, offset: usize) -> Fault {
        let found = excerpt(String::from_iter(line.text[offset..].chars().take(1)));
        let expected = match (self.dialect, self.rule.state_count) {
            (Dialect::Rle, 2) => "the RLE of a two-state rule, which has b, o, $ and !",
            (Dialect::Rle, _) => "RLE, which has ., A to X, pA to yO, $ and !",
            (Dialect::MCell, _) => "MCell's runs, which have ., A to X, aA to jO and $",
        };
        line.fault_at(offset, format!("{found} is not in {expected}"))
    }
}

/// Whether a letter starts a later word of its line, as in prose.
fn follows_space(line: Line, offset: usize) -> bool {
    line.text[..offset].ends_with(b" ") && !line.text[..offset].trim_ascii().is_empty()
}
