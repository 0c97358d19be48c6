//! The formats in which `ca-run` writes its frames.

use anyhow::Result;
use clap::{Args, ValueEnum};

use crate::automata::format::grid_writer::{GridWriter, Style};
use crate::automata::format::rle_writer::RleWriter;
use crate::automata::format::{lif, macrocell_writer};
use crate::automata::{Frame, Glyphs};
use crate::cli::Context;
use crate::cli::automata::Viewer;
use crate::text::Output;

#[derive(Args, Default)]
pub struct TargetArgs {
    /// Write rle, grid, cells, life106 or mc [default: rle]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    #[arg(hide_possible_values = true)]
    to: Option<Format>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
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
    rle: RleWriter,
    text: Vec<u8>,
}

impl<'a> Target<'a> {
    pub fn new(args: &TargetArgs, context: &'a Context) -> Self {
        let extension = context.output_path.as_ref().and_then(|path| path.extension()?.to_str());
        let format = args.to.unwrap_or(match extension.map(str::to_lowercase).as_deref() {
            Some("mc") => Format::Mc,
            Some("cells") => Format::Cells,
            Some("lif") => Format::Life106,
            _ => Format::Rle,
        });
        let plaintext = Glyphs { alive: Some('O'), dead: Some('.') };
        let glyphs = if format == Format::Cells { plaintext } else { Glyphs::default() };
        let grid = GridWriter::new(Style { glyphs, ..Style::default() });
        Self { format, output: &context.output, grid, rle: RleWriter::default(), text: Vec::new() }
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
            Format::Rle => return self.rle.write(frame, |lines| self.output.write(lines)),
            Format::Life106 => lif::write,
            Format::Mc => macrocell_writer::write,
        };
        self.text.clear();
        write(frame, &mut self.text)?;
        Ok(self.output.write(&self.text)?)
    }
}
