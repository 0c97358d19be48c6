//! Comments such as `#C seed=5`, which carry what a format has no field for.

use std::io::{self, Write};

use super::{header_words, pairs};
use crate::automata::frame::Frame;
use crate::automata::world::{Edge, Generation, Topology};
use crate::text::{Fault, excerpt, fault};

/// The metadata of one frame.
#[derive(Default)]
pub struct Metadata {
    has_border: bool,
    pub generation: Generation,
    pub seed: u64,
    /// How many lines of cells or nodes follow, so that a cut stream is noticed.
    pub line_count: Option<usize>,
}

impl Metadata {
    /// Reads the text of a comment, and returns true if it is exactly one known `key=value` pair.
    /// Anything else is prose.
    pub fn read(&mut self, comment: &str) -> Result<bool, Fault> {
        let is_one_word = header_words(comment).count() == 1;
        match pairs(comment).next().filter(|_| is_one_word) {
            Some((key, value)) if key == "edge" => {
                self.has_border = value.eq_ignore_ascii_case("border")
            }
            Some((key, value)) if key == "generation" => self.generation = generation(value)?,
            Some((key, value)) if key == "seed" => {
                self.seed = value
                    .parse()
                    .map_err(|_| fault!("{} is not a seed below 2^64", excerpt(value)))?;
            }
            Some((key, value)) if key == "lines" => self.line_count = value.parse().ok(),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// The frame's world, given the one that its rule names. A suffix cannot tell a border from a
    /// plane.
    pub fn world(&self, world: Topology) -> Result<Topology, Fault> {
        match world {
            _ if !self.has_border => Ok(world),
            Topology { edge: Edge::Plane, width: Some(_), height: Some(_), .. } => {
                Ok(Topology { edge: Edge::Border, ..world })
            }
            _ => Err("edge=border needs a rule that ends in :Pw,h".into()),
        }
    }

    /// Whether the frame is complete after `found` lines, so that there is no need to wait for more
    /// input.
    pub fn is_complete_at(&self, found: usize) -> bool {
        self.line_count == Some(found)
    }

    pub fn check_line_count(&self, found: usize) -> Result<(), Fault> {
        match self.line_count.filter(|&promised| promised != found) {
            Some(promised) => Err(fault!(
                "the frame has {found} of its {promised} lines; is the stream cut short?"
            )),
            None => Ok(()),
        }
    }
}

pub fn generation(text: &str) -> Result<Generation, Fault> {
    text.trim()
        .parse()
        .map_err(|_| fault!("{} is not a generation below 2^128", excerpt(text.trim())))
}

/// Writes the metadata that every format needs, each line after the format's `mark` for a comment.
pub fn write(frame: &Frame, mark: &str, text: &mut Vec<u8>) -> io::Result<()> {
    if frame.world.edge == Edge::Border {
        writeln!(text, "{mark} edge=border")?;
    }
    if frame.rule.dynamics.is_stochastic() {
        writeln!(text, "{mark} seed={}", frame.seed)?;
    }
    Ok(())
}
