//! Reads Life 1.05, which draws blocks of cells, and reads and writes Life 1.06, which lists their
//! coordinates.
//!
//! Neither format marks its end. So our frames after generation 0 state their number of lines, and
//! a stream that is cut short can be noticed.

use std::io::Write;

use bstr::ByteSlice;

use super::comment_writer::{self, Marks};
use super::comments::Collector;
use super::directive::{self, RuleLines};
use super::metadata::{self, Metadata};
use super::{CUT, PIECE, Rules, after, is_cut_mark};
use crate::automata::frame::Frame;
use crate::automata::rule::Rule;
use crate::automata::world::cells::{MOST_WORDS, TooManyCells, Word};
use crate::automata::world::{Cells, Topology};
use crate::text::fields::is_fence;
use crate::text::{Fault, Input, Line, excerpt, require};

pub const MARK: &str = "#Life 1.06";

/// A last line without its line end may have lost digits. It is trusted if its cell follows the
/// previous one in reading order, by no more than this many rows.
const LONGEST_LAST_STEP: i64 = 8;

pub fn is_mark(text: &[u8]) -> bool {
    directive::after_keyword(text, "LIFE").is_some_and(|version| match version.trim_ascii() {
        b"1.05" | b"1.06" => true,
        other => other.starts_with(b"1.0") && after(text.trim_ascii(), "#L").is_some(),
    })
}

/// The frame that is being read.
#[derive(Default)]
struct Pattern {
    rule_lines: RuleLines,
    metadata: Metadata,
    words: Vec<Word>,
    /// Where the next row of a block starts.
    cursor: (i64, i64),
    /// The number of the `#P` line that has moved the cursor away from the origin.
    moving_line: Option<u64>,
    line_count: usize,
}

/// The next frame and the line where it begins. `is_later` says that another has come before it.
pub fn read(
    input: &mut Input,
    rules: &Rules,
    is_later: bool,
    comments: &mut Collector,
) -> Result<(u64, Frame), Fault> {
    input.skip_blank_lines()?;
    let start = input.lines_read() + 1;
    let (mut pattern, mut ends_in_comment) = (Pattern::default(), false);
    while !pattern.metadata.is_complete_at(pattern.line_count)
        && let Some(line) =
            input.peek_line()?.filter(|line| line.number == start || !is_mark(line.text))
    {
        if is_cut_mark(line, MARK) {
            return Err(line.fault(CUT));
        }
        ends_in_comment = !line.terminated && line.number > start;
        pattern.read_line(line, rules, comments)?;
        input.next_line()?;
    }
    let Pattern { rule_lines, metadata, words, line_count, .. } = pattern;
    metadata.check_line_count(line_count).map_err(|cause| Fault::at(input.lines_read(), cause))?;
    // Every frame after generation 0 states its number of lines. One that ends without either that
    // or cells was cut in its header.
    let owes_count = is_later || metadata.generation > 0 || ends_in_comment;
    if owes_count
        && metadata.line_count.is_none()
        && words.is_empty()
        && input.peek_line()?.is_none()
    {
        return Err(Fault::at(input.lines_read(), CUT));
    }
    let (rule, world) = rules.or_default(rule_lines.finish(rules, input)?);
    let world = metadata.world(world).map_err(|cause| Fault::at(start, cause))?;
    let cells = world.adopt(&Cells::from_words(words)).map_err(|cause| Fault::at(start, cause))?;
    Ok((
        start,
        Frame { generation: metadata.generation, cells: cells.into(), ..Frame::empty(rule, world) },
    ))
}

impl Pattern {
    fn read_line(
        &mut self,
        line: Line,
        rules: &Rules,
        comments: &mut Collector,
    ) -> Result<(), Fault> {
        match line.text.trim_ascii() {
            // DOS ends a file with a Ctrl-Z.
            [] | [b'\x1a', ..] => {}
            b"#N" | b"#n" => self.rule_lines.remark(line.number, "Life"),
            text @ [b'#', ..] => {
                if let Some(position) = directive::position(line)? {
                    self.cursor = position;
                    self.moving_line = Some(line.number).filter(|_| position != (0, 0));
                } else if !self.rule_lines.read(line, rules)? && !is_mark(text) {
                    let comment = after(text, "#D").or(after(text, "#C")).unwrap_or_default();
                    if !self
                        .metadata
                        .read(&comment.to_str_lossy())
                        .map_err(|cause| line.fault(cause))?
                    {
                        comments.add(line)?;
                    }
                }
            }
            text @ [b'0'..=b'9' | b'+' | b'-', ..] => {
                if let Some(line) = self.moving_line {
                    return Err(Fault::at(line, "a list of coordinates cannot have a position"));
                }
                let point = directive::pair(&text.to_str_lossy());
                if self.metadata.line_count.is_some()
                    && !line.terminated
                    && !point.is_some_and(|point| self.plausibly_continues(point))
                {
                    return Err(line.fault(CUT));
                }
                self.add(point.ok_or_else(|| line.fault("expected X Y, each within 2^60"))?, line)?;
                self.line_count += 1;
            }
            text if is_fence(text) => {}
            _ => self.read_row(line)?,
        }
        Ok(())
    }

    /// Whether a cell plausibly follows the previous one. See [`LONGEST_LAST_STEP`].
    fn plausibly_continues(&self, (x, y): (i64, i64)) -> bool {
        self.words.last().is_none_or(|last| {
            let last_x = last.x + i64::from(last.bits.ilog2());
            (y, x) > (last.y, last_x) && y - last.y <= LONGEST_LAST_STEP
        })
    }

    fn read_row(&mut self, line: Line) -> Result<(), Fault> {
        let (left, y) = self.cursor;
        let indent = line.text.len() - line.text.trim_ascii_start().len();
        for (offset, _, glyph) in line.text.trim_ascii().char_indices() {
            match glyph {
                '.' => {}
                '*' | 'O' | 'o' => self.add((left + offset as i64, y), line)?,
                _ => {
                    let cause =
                        format!("{} is not a cell; use * and .", excerpt(glyph.to_string()));
                    return Err(line.fault_at(indent + offset, cause));
                }
            }
        }
        self.cursor.1 += 1;
        Ok(())
    }

    fn add(&mut self, (x, y): (i64, i64), line: Line) -> Result<(), Fault> {
        let word = Word { y, x: x & !63, bits: 1 << (x & 63) };
        let is_full = self.words.len() >= MOST_WORDS;
        match self.words.last_mut() {
            Some(last) if (last.y, last.x) == (word.y, word.x) => last.bits |= word.bits,
            _ if is_full => return Err(TooManyCells::ForTheLimit.at(line.number)),
            _ => self.words.push(word),
        }
        Ok(())
    }
}

/// Writes `frame` as Life 1.06. Generation 0 of Life on the infinite plane needs no comments.
pub fn write(frame: &Frame, mut sink: impl FnMut(&[u8]) -> Result<(), Fault>) -> Result<(), Fault> {
    let text = &mut Vec::new();
    let Frame { generation, rule, world, .. } = frame;
    require!(
        rule.state_count == 2,
        "{rule} has {} states, and Life 1.06 only two",
        rule.state_count
    );
    let cells = frame.cells.listed()?;
    writeln!(text, "{MARK}")?;
    comment_writer::write(frame, Marks::One("#D "), text);
    // With comments the rule is always named, since a comment might be read as naming another.
    if (rule, world) != (&Rule::life(), &Topology::INFINITE) || !frame.comments.is_empty() {
        writeln!(text, "#R {rule}{}", world.suffix())?;
    }
    metadata::write(frame, "#D", text)?;
    if *generation > 0 {
        writeln!(text, "#D generation={generation}\n#D lines={}", cells.population())?;
    }
    let (dx, dy) = world.corner();
    for (x, y) in cells.points() {
        writeln!(text, "{} {}", x + dx, y + dy)?;
        if text.len() > PIECE {
            sink(text)?;
            text.clear();
        }
    }
    sink(text)
}
