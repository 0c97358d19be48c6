//! The formats in which `ca-run` writes its frames.

use anyhow::Result;
use clap::{Args, ValueEnum};

use crate::automata::format::grid_writer::{GridWriter, Style};
use crate::automata::format::{lif, macrocell_writer, rle_writer};
use crate::automata::{Frame, Glyphs};
use crate::cli::automata::Viewer;
use crate::text::Output;

#[derive(Args, Default)]
pub struct TargetArgs {
    /// Write rle, grid, cells, life106 or mc
    #[arg(long, value_name = "FORMAT", default_value = "rle", ignore_case = true)]
    #[arg(hide_possible_values = true)]
    to: Format,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Format {
    #[default]
    Rle,
    Grid,
    Cells,
    Life106,
    Mc,
}

pub struct Target<'a> {
    format: Format,
    output: &'a Output,
    grid: GridWriter,
    text: Vec<u8>,
}

impl<'a> Target<'a> {
    pub fn new(args: &TargetArgs, output: &'a Output) -> Self {
        let plaintext = Glyphs { alive: Some('O'), dead: Some('.') };
        let glyphs = if args.to == Format::Cells { plaintext } else { Glyphs::default() };
        let grid = GridWriter::new(Style { glyphs, ..Style::default() });
        Self { format: args.to, output, grid, text: Vec::new() }
    }
}

impl Viewer for Target<'_> {
    fn shows_flips(&self) -> bool {
        matches!(self.format, Format::Grid | Format::Cells)
    }

    fn show(&mut self, frame: &Frame) -> Result<()> {
        let write = match self.format {
            Format::Grid | Format::Cells => {
                return self.grid.write(frame, |lines| self.output.write(lines));
            }
            Format::Rle => rle_writer::write,
            Format::Life106 => lif::write,
            Format::Mc => macrocell_writer::write,
        };
        self.text.clear();
        write(frame, &mut self.text)?;
        Ok(self.output.write(&self.text)?)
    }
}
