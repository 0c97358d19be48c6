//! `life place`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};

use crate::automata::patterns::Pattern;
use crate::automata::{Cells, Flip, Frame, Glyphs, Rotation};
use crate::cli::{Context, automata};
use crate::text::excerpt;

#[derive(Args)]
pub struct PlaceArgs {
    /// A name from 'life patterns', or a file
    pattern: PathBuf,

    /// The row of the pattern's top left corner, from 1
    #[arg(value_parser = line_number)]
    row: i64,

    /// Its column, from 1
    #[arg(value_name = "COL", value_parser = line_number)]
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

/// A row or a column. On an infinite plane they go on below 1.
pub fn line_number(text: &str) -> Result<i64, String> {
    let number = text.trim().parse().ok().filter(|number: &i64| number.unsigned_abs() <= 1 << 60);
    number.ok_or_else(|| "expected a whole number within 2^60".to_owned())
}

impl PlaceArgs {
    pub fn run(
        &self,
        context: &Context,
        named: Glyphs,
        show: impl FnMut(&Frame) -> Result<()>,
    ) -> Result<()> {
        let pattern = self.oriented(self.load(context, named)?);
        let place =
            Box::new(|frame: &mut Frame| Ok(frame.place(&pattern, self.row, self.column)?));
        automata::edit_last(context, self.file.as_deref(), named, place, show)
    }

    fn load(&self, context: &Context, named: Glyphs) -> Result<Cells> {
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
        automata::read(context, Some(&self.pattern), named, |reader| Ok(reader.last()?.cells))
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
