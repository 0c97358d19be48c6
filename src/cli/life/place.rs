//! `life place`.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use clap::{Args, ValueEnum};

use crate::automata::patterns::Pattern;
use crate::automata::{Cells, Flip, Frame, Glyphs, Rotation};
use crate::cli::automata::{self, Shelf, Viewer};
use crate::text::excerpt;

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
    #[arg(long, value_name = "DEGREES")]
    rotate: Option<Degrees>,

    /// Mirror the pattern, after any turn; horizontal swaps left and right
    #[arg(long, value_name = "WAY", ignore_case = true)]
    flip: Option<Way>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Degrees {
    #[value(name = "0")]
    None,
    #[value(name = "90")]
    Quarter,
    #[value(name = "180")]
    Half,
    #[value(name = "270")]
    ThreeQuarters,
}

#[derive(Clone, Copy, ValueEnum)]
enum Way {
    Horizontal,
    Vertical,
}

impl PlaceArgs {
    pub fn run(&self, shelf: &Shelf, viewer: &mut impl Viewer) -> Result<()> {
        let pattern = self.oriented(self.load(shelf, viewer.named_glyphs())?);
        let place = Box::new(|frame: &mut Frame| frame.place(&pattern, self.row, self.column));
        automata::pass_through(shelf, self.file.as_deref(), Some(place), viewer)
    }

    fn load(&self, shelf: &Shelf, named: Glyphs) -> Result<Cells> {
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
        shelf.read(Some(&self.pattern), named, None, |reader| {
            let cells = reader.last()?.cells;
            if cells.highest_state() > 1 {
                return Err(reader.locate(anyhow!("the pattern has more than two states")));
            }
            Ok(cells.listed()?.into_owned())
        })
    }

    fn oriented(&self, cells: Cells) -> Cells {
        let cells = match self.rotate {
            None | Some(Degrees::None) => cells,
            Some(Degrees::Quarter) => cells.rotated(Rotation::Quarter),
            Some(Degrees::Half) => cells.rotated(Rotation::Half),
            Some(Degrees::ThreeQuarters) => cells.rotated(Rotation::ThreeQuarters),
        };
        match self.flip {
            None => cells,
            Some(Way::Horizontal) => cells.flipped(Flip::Horizontal),
            Some(Way::Vertical) => cells.flipped(Flip::Vertical),
        }
    }
}
