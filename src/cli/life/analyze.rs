//! `life analyze`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::display::GlyphArgs;
use crate::automata::study::fate::Fate;
use crate::automata::study::history::Length;
use crate::cli::automata::{self, EngineArgs, Loader, WorldArgs};
use crate::cli::table::FormatArgs;
use crate::text::table::{Kind, Titles, columns};

#[derive(Args)]
pub struct AnalyzeArgs {
    /// The input [default: standard input]
    file: Option<PathBuf>,

    /// Give up after N generations, of each of which a hash is kept
    #[arg(short = 'n', long, value_name = "N", value_parser = automata::length, default_value = "10000")]
    generations: Length,

    #[command(flatten)]
    pub table: FormatArgs,
    #[command(flatten)]
    world: WorldArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    glyphs: GlyphArgs,
}

impl AnalyzeArgs {
    pub fn run(&self, loader: &mut Loader) -> Result<()> {
        let (spec, settings) = (self.world.spec(loader)?, self.engine.settings(loader));
        let input = loader.context.open(self.file.as_deref())?;
        let fate = loader.read(input, self.glyphs.named(), spec.clone(), |reader| {
            let frame = self.world.last_of(reader, spec)?;
            let end = self.generations.end(&frame).map_err(|error| reader.locate(error))?;
            Fate::of(frame, end, settings)
        })?;
        let (dx, dy) = fate.shift;
        let [start, period, dx, dy] = match fate.cycle {
            Some((start, period)) => {
                [start.to_string(), period.to_string(), dx.to_string(), dy.to_string()]
            }
            None => ["NA"; 4].map(String::from),
        };
        let figures = columns(Kind::Number, ["settles_at", "period", "dx", "dy", "population"]);
        let columns = [columns(Kind::Word, ["kind"]), figures].concat();
        let mut table = self.table.writer(loader.context, Titles::Beside, columns);
        let (kind, population) = (fate.kind().to_string(), fate.population.to_string());
        table.row([kind, start, period, dx, dy, population])?;
        Ok(table.finish()?)
    }
}
