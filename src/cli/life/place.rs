//! `life place`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use clap::builder::TypedValueParser;

use crate::automata::world::patterns::Pattern;
use crate::automata::{Cells, Flip, Frame, Glyphs, Rotation};
use crate::cli::automata::{self, FrameSink, Loader};
use crate::cli::values;
use crate::text::{Fault, excerpt};

#[derive(Args)]
pub struct PlaceArgs {
    /// A name from 'life patterns', or a file
    pattern: PathBuf,

    /// The row of the pattern's top left corner, from 1
    #[arg(value_parser = automata::coordinate)]
    row: i64,

    /// Its column, from 1
    #[arg(value_name = "COL", value_parser = automata::coordinate)]
    column: i64,

    /// The input [default: standard input]
    file: Option<PathBuf>,

    /// Turn the pattern clockwise first
    #[arg(long, value_name = "DEGREES", value_parser = rotations())]
    rotate: Option<Rotation>,

    /// Mirror the pattern, after any turn; horizontal swaps left and right
    #[arg(long, value_name = "WAY", value_parser = flips(), ignore_case = true)]
    flip: Option<Flip>,
}

fn rotations() -> impl TypedValueParser<Value = Rotation> {
    use Rotation::{Half, None, Quarter, ThreeQuarters};
    values::named([("0", None), ("90", Quarter), ("180", Half), ("270", ThreeQuarters)])
}

fn flips() -> impl TypedValueParser<Value = Flip> {
    values::named([("horizontal", Flip::Horizontal), ("vertical", Flip::Vertical)])
}

impl PlaceArgs {
    pub fn run(&self, loader: &Loader, sink: &mut impl FrameSink) -> Result<()> {
        let pattern = self.oriented(self.load(loader, sink.named_glyphs())?)?;
        let place = Box::new(|frame: &mut Frame| frame.place(&pattern, self.row, self.column));
        automata::pass_through(loader, self.file.as_deref(), Some(place), sink)
    }

    fn load(&self, loader: &Loader, named: Glyphs) -> Result<Cells> {
        let name = self.pattern.to_string_lossy();
        if let Some(pattern) = Pattern::named(&name) {
            return Ok(pattern.cells());
        }
        if name == "-" {
            let world_is_piped = self.file.as_deref().is_none_or(|file| file == Path::new("-"));
            ensure!(
                !world_is_piped,
                "the pattern and the world cannot both come from standard input"
            );
        } else {
            let name = excerpt(&*name);
            ensure!(self.pattern.exists(), "{name} is not a file, nor a name in 'life patterns'");
        }
        loader.read(Some(&self.pattern), named, None, |reader| {
            let cells = reader.last()?.cells;
            if cells.highest_state() > 1 {
                return Err(reader.locate("the pattern has more than two states".into()));
            }
            Ok(cells.listed()?.into_owned())
        })
    }

    fn oriented(&self, cells: Cells) -> Result<Cells, Fault> {
        let cells = self.rotate.map(|rotation| cells.rotated(rotation)).unwrap_or(Ok(cells))?;
        self.flip.map(|flip| cells.flipped(flip)).unwrap_or(Ok(cells))
    }
}
