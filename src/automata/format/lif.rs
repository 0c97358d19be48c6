//! Life 1.05, which draws blocks of cells, and Life 1.06, which lists their coordinates.

use std::io::Write;

use anyhow::{Result, ensure};
use bstr::ByteSlice;

use super::notes::{self, Notes};
use super::{PIECE, Rules, coordinate, keyword, starts_with};
use crate::automata::cells::{MOST_WORDS, TooManyCells, Word};
use crate::automata::{Cells, Frame, Rule, RuleSpec, World};
use crate::text::{Fault, Input, Line, WriteError, excerpt};

pub fn is_mark(text: &[u8]) -> bool {
    let (word, version) = keyword(text);
    word == "#LIFE" && starts_with(version, "1.0")
}

#[derive(Default)]
struct Pattern {
    spec: Option<RuleSpec>,
    notes: Notes,
    words: Vec<Word>,
    /// Where the next row of a block starts.
    cursor: (i64, i64),
    line_count: usize,
}

/// The next frame and the line where it begins.
pub fn read(input: &mut Input, rules: &Rules) -> Result<(u64, Frame), Fault> {
    input.skip_blank_lines()?;
    let start = input.lines_read() + 1;
    let mut pattern = Pattern::default();
    while let Some(line) =
        input.peek_line()?.filter(|line| line.number == start || !is_mark(line.text))
    {
        pattern.read_line(line, rules)?;
        input.next_line()?;
    }
    let Pattern { spec, notes, words, line_count, .. } = pattern;
    notes.check_line_count(line_count).map_err(|cause| Fault::at(input.lines_read(), cause))?;
    let (rule, world) = rules.or_default(spec);
    let world = notes.world(world).map_err(|cause| Fault::at(start, cause))?;
    let cells = world.adopt(&Cells::from_words(words)).map_err(|cause| Fault::at(start, cause))?;
    Ok((
        start,
        Frame { generation: notes.generation, cells: cells.into(), ..Frame::empty(rule, world) },
    ))
}

impl Pattern {
    fn read_line(&mut self, line: Line, rules: &Rules) -> Result<(), Fault> {
        let (word, rest) = keyword(line.text);
        let rest = rest.to_str_lossy();
        match &*word {
            "#R" => self.spec = Some(rules.spec(&rest).map_err(|cause| line.fault(cause))?),
            "#N" if rest.is_empty() => {
                self.spec = Some(RuleSpec { rule: Rule::life(), world: None })
            }
            "#P" if rest.is_empty() => self.cursor = (0, 0),
            "#P" => {
                self.cursor =
                    pair(&rest).ok_or_else(|| line.fault("expected #P X Y, each within 2^60"))?
            }
            "#D" | "#C" => self.notes.read(&rest).map_err(|cause| line.fault(cause))?,
            // DOS ends a file with a Ctrl-Z.
            _ if word.is_empty() || word.starts_with(['#', '\x1a']) => {}
            _ if word.starts_with(|c: char| c.is_ascii_digit() || "+-".contains(c)) => {
                let point = pair(&line.text.to_str_lossy());
                if self.notes.line_count.is_some() && !line.terminated && point.is_none() {
                    return Err(line.fault(super::CUT));
                }
                self.add(point.ok_or_else(|| line.fault("expected X Y, each within 2^60"))?, line)?;
                self.line_count += 1;
            }
            _ => self.read_row(line)?,
        }
        Ok(())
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

fn pair(text: &str) -> Option<(i64, i64)> {
    let mut numbers = text.split([' ', '\t', ',']).filter(|word| !word.is_empty()).map(coordinate);
    numbers.next()?.zip(numbers.next()?).filter(|_| numbers.next().is_none())
}

/// Writes `frame` as Life 1.06. Generation 0 of Life on the infinite plane needs no comments.
pub fn write(frame: &Frame, mut sink: impl FnMut(&[u8]) -> Result<(), WriteError>) -> Result<()> {
    let text = &mut Vec::new();
    let Frame { generation, rule, world, .. } = frame;
    ensure!(
        rule.state_count == 2,
        "{rule} has {} states, and Life 1.06 only two",
        rule.state_count
    );
    let cells = frame.cells.listed()?;
    writeln!(text, "#Life 1.06")?;
    if (rule, world) != (&Rule::life(), &World::INFINITE) {
        writeln!(text, "#R {rule}{}", world.topology())?;
    }
    notes::write(frame, "#D", text)?;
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
    Ok(sink(text)?)
}
