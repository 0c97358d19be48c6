//! Frames as text: recognised by content, read one at a time, and written.

mod detect;
mod grid_header;
mod grid_reader;
pub mod grid_writer;
mod lif;
mod macrocell_reader;
pub mod macrocell_writer;
mod mcell;
mod notes;
mod rle_reader;
pub mod rle_writer;
mod row;
mod rules;
mod run_writer;
mod runs;
pub mod stats;
#[cfg(test)]
mod tests;
pub mod writer;

use bstr::ByteSlice;

use self::detect::Format;
pub use self::rules::Rules;
use super::{Frame, Glyphs};
use crate::text::{Fault, Input, Refusal};

/// A large frame is written in pieces of about this many bytes, or of one row if that is more.
const PIECE: usize = 32 << 10;

const CUT: &str = "the pattern stops before its end; is the stream cut short?";

/// Reads the frames of one history.
pub struct FrameReader<'a> {
    input: Input,
    format: Format,
    /// Characters that the user has named as cells.
    named: Glyphs,
    rules: Rules<'a>,
    frame_line: u64,
}

impl<'a> FrameReader<'a> {
    pub fn new(mut input: Input, named: Glyphs, rules: Rules<'a>) -> Result<Self, Fault> {
        let format = input.look_ahead(|ahead| detect::format(ahead, named))?;
        Ok(Self { input, format, named, rules, frame_line: 1 })
    }

    pub fn first(&mut self) -> Result<Frame, Fault> {
        self.read(None)?.ok_or_else(|| Fault::new("the input holds no grid or pattern"))
    }

    /// The frame that follows `previous`, which must be of a later generation.
    pub fn next_after(&mut self, previous: &Frame) -> Result<Option<Frame>, Fault> {
        let overruled = self.rules.take_overruled().map(|cause| Fault::at(self.frame_line, cause));
        let Some(frame) = self.read(Some(previous))? else { return Ok(None) };
        // Only the last frame may be given another rule.
        overruled.map_or(Ok(()), Err)?;
        if frame.generation <= previous.generation {
            let (before, now) = (previous.generation, frame.generation);
            let cause = format!(
                "generation {now} follows generation {before}, so this is not one history; \
                 run each pattern by itself"
            );
            return Err(Fault::at(self.frame_line, cause));
        }
        Ok(Some(frame))
    }

    pub fn last(&mut self) -> Result<Frame, Fault> {
        let mut last = self.first()?;
        while let Some(next) = self.next_after(&last)? {
            last = next;
        }
        Ok(last)
    }

    /// The line on which the frame that was read last begins.
    pub fn frame_line(&self) -> u64 {
        self.frame_line
    }

    /// Blames the frame that was read last for an error, unless that is an answer.
    pub fn locate(&self, error: anyhow::Error) -> anyhow::Error {
        if error.is::<Refusal>() { error } else { Fault::at(self.frame_line, error).into() }
    }

    fn read(&mut self, previous: Option<&Frame>) -> Result<Option<Frame>, Fault> {
        let Self { input, rules, .. } = self;
        let found = match self.format {
            Format::Grid => grid_reader::read(input, self.named, rules, previous)?,
            Format::Rle if previous.is_some() && !rle_reader::find_next(input)? => None,
            Format::Rle => Some(rle_reader::read(input, rules)?),
            _ if input.peek_line()?.is_none() => None,
            Format::Lif => Some(lif::read(input, rules)?),
            Format::MCell => Some(mcell::read(input, rules)?),
            Format::Macrocell => Some(macrocell_reader::read(input, rules)?),
        };
        Ok(found.map(|(line, frame)| {
            self.frame_line = line;
            frame
        }))
    }
}

/// Whether `text` starts with `keyword`, in any letter case.
fn starts_with(text: &[u8], keyword: &str) -> bool {
    text.get(..keyword.len()).is_some_and(|start| start.eq_ignore_ascii_case(keyword.as_bytes()))
}

/// The `key=value` words of a header line, with the keys in lower case.
fn pairs(text: &str) -> impl Iterator<Item = (String, &str)> {
    let pairs = text.split_ascii_whitespace().filter_map(|word| word.split_once('='));
    pairs.map(|(key, value)| (key.to_ascii_lowercase(), value))
}

/// The first word of a line in capitals, and the rest of it.
fn keyword(text: &[u8]) -> (String, &[u8]) {
    let text = text.trim_ascii();
    let (word, rest) = text.split_at(text.find_byteset(b" \t").unwrap_or(text.len()));
    (word.to_str_lossy().to_ascii_uppercase(), rest.trim_ascii())
}

pub fn coordinate(text: &str) -> Option<i64> {
    text.parse().ok().filter(|at: &i64| at.unsigned_abs() <= super::cells::FARTHEST as u64)
}

/// Reads `X,Y`.
fn point(text: &str) -> Option<(i64, i64)> {
    let (x, y) = text.split_once(',')?;
    coordinate(x).zip(coordinate(y))
}
