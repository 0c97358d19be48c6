//! `life place`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::automata::Position;
use crate::cli::automata::pattern::{PoseArgs, Source};
use crate::cli::automata::{self, FrameSink, Loader, WorldArgs};

#[derive(Args)]
pub struct PlaceArgs {
    /// A name from 'life patterns', a file, or an apgcode
    pattern: PathBuf,

    /// The row of the pattern's top left corner, from 1
    #[arg(value_parser = automata::coordinate)]
    row: i64,

    /// Its column, from 1
    #[arg(value_name = "COL", value_parser = automata::coordinate)]
    column: i64,

    /// The input [default: standard input]
    file: Option<PathBuf>,

    #[command(flatten)]
    pose: PoseArgs,
}

impl PlaceArgs {
    pub fn run(&self, loader: &mut Loader, sink: &mut impl FrameSink) -> Result<()> {
        let (file, named) = (self.file.as_deref(), sink.named_glyphs());
        let source = Source::open(&self.pattern, file, loader)?;
        let position = Position::Grid { row: self.row, column: self.column };
        WorldArgs::default().edit_last(loader, file, sink, |frame, loader| {
            let pattern = source.read(loader, &frame.rule, named, false)?;
            self.pose.place(pattern, frame, position, loader)
        })
    }
}
