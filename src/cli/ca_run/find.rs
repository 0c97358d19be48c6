//! `ca-run find`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::automata::study::find::{Finder, PatternMatch};
use crate::automata::study::phases::{LONGEST_PERIOD, LonePattern};
use crate::automata::{Glyphs, Remedy};
use crate::cli::automata::pattern::Source;
use crate::cli::automata::{EngineArgs, Loader, WorldArgs};
use crate::cli::console::Console;
use crate::cli::table::TableArgs;
use crate::cli::{Answer, values};
use crate::text::table::{Kind, columns};
use crate::text::{Fault, Monitor};

#[derive(Args)]
pub struct FindArgs {
    /// A file, a name such as glider, or an apgcode
    pattern: PathBuf,

    /// The input [default: standard input]
    file: Option<PathBuf>,

    /// No other live cell may be within N cells of it
    #[arg(long, value_name = "N", default_value = "1")]
    #[arg(value_parser = |text: &str| values::count_between(text, 1, 16))]
    margin: u64,

    /// Look for its first N generations [default: its period, or 1]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = |text: &str| values::count_between(text, 1, 2 * LONGEST_PERIOD as u64))]
    phases: Option<u64>,

    #[command(flatten)]
    pub table: TableArgs,
    #[command(flatten)]
    world: WorldArgs,
}

impl FindArgs {
    pub fn run(&self, loader: &mut Loader) -> Result<Answer> {
        let source = Source::open(&self.pattern, self.file.as_deref(), loader)?;
        let input = loader.context.open(self.file.as_deref())?;
        let frame = self.world.read_last(loader, input, Glyphs::default())?;
        let pattern = source.read(loader, &frame.rule, Glyphs::default(), false)?;
        let specimen = LonePattern::new(pattern.cells, &frame.rule, pattern.generation);
        let settings = EngineArgs::default().settings(loader);
        let count = match self.phases {
            Some(count) => Some(count as usize),
            None => specimen.cycle(settings)?.map(|cycle| cycle.period as usize),
        };
        let phases = specimen.phases(settings)?.take(count.unwrap_or(1));
        let sightings = Finder::new(phases, self.margin as i64)?.search(&frame)?;
        if count.is_none() {
            let note = "the pattern is not seen to repeat, so only its phase 0 is looked for";
            Console.note(Fault::new(note).with(Remedy::MorePhases));
        }
        let columns = [
            columns(Kind::Number, ["x", "y"]),
            columns(Kind::Word, ["orientation"]),
            columns(Kind::Number, ["phase"]),
        ];
        let mut table = self.table.writer(loader.context, columns.concat());
        for PatternMatch { corner: (x, y), orientation, phase } in &sightings {
            table.row([
                x.to_string(),
                y.to_string(),
                orientation.to_string(),
                phase.to_string(),
            ])?;
        }
        table.finish()?;
        Ok(if sightings.is_empty() { Answer::No } else { Answer::Yes })
    }
}
