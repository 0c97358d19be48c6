//! Writes frames in any of the formats.

use std::ffi::OsStr;

use super::grid_writer::{GridWriter, Style};
use super::rle_writer::RleWriter;
use super::{lif, macrocell_writer};
use crate::automata::frame::{Frame, Glyphs};
use crate::text::batches::Threads;
use crate::text::{Fault, Output};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Rle,
    Grid,
    /// A grid in the characters of a plaintext file.
    Cells,
    Life106,
    Macrocell,
}

impl Format {
    pub fn of_extension(extension: &OsStr) -> Option<Self> {
        match &*extension.to_str()?.to_lowercase() {
            "rle" => Some(Self::Rle),
            "cells" => Some(Self::Cells),
            "lif" => Some(Self::Life106),
            "mc" => Some(Self::Macrocell),
            _ => None,
        }
    }
}

pub struct FrameWriter {
    pub format: Format,
    grid: GridWriter,
    rle: RleWriter,
}

impl FrameWriter {
    pub fn new(format: Format) -> Self {
        let plaintext = Glyphs { alive: Some('O'), dead: Some('.') };
        let glyphs = if format == Format::Cells { plaintext } else { Glyphs::default() };
        let grid = GridWriter::new(Style { glyphs, ..Style::default() });
        Self { format, grid, rle: RleWriter::default() }
    }

    pub fn on(mut self, threads: Threads) -> Self {
        self.rle.runs.threads = threads;
        self
    }

    pub fn shows_flips(&self) -> bool {
        matches!(self.format, Format::Grid | Format::Cells)
    }

    pub fn write(&mut self, frame: &Frame, output: &Output) -> Result<(), Fault> {
        let sink = |lines: &[u8]| output.write(lines);
        match self.format {
            Format::Grid | Format::Cells => self.grid.write(frame, sink),
            Format::Rle => self.rle.write(frame, sink),
            Format::Life106 => lif::write(frame, sink),
            Format::Macrocell => {
                let mut text = Vec::new();
                macrocell_writer::write(frame, &mut text)?;
                Ok(sink(&text)?)
            }
        }
    }
}
