//! `ca-run diff` and `ca-run find`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;

use crate::automata::study::diff::{Alignment, Diff};
use crate::automata::study::find::{Finder, PatternMatch};
use crate::automata::study::phases::{LONGEST_PERIOD, LonePattern};
use crate::automata::{Glyphs, Remedy};
use crate::cli::automata::pattern::Source;
use crate::cli::automata::{EngineArgs, Loader, WorldArgs};
use crate::cli::console::{self, Console};
use crate::cli::table::TableArgs;
use crate::cli::{Answer, values};
use crate::text::table::{Kind, columns};
use crate::text::{Fault, Monitor};

/// Two huge patterns may differ in more cells than any disk could list.
const MOST_DIFFERENCES: usize = 1_000_000;

#[derive(Args)]
pub struct DiffArgs {
    /// A file in any format, or - for standard input
    #[arg(value_name = "A")]
    first: PathBuf,

    /// Another
    #[arg(value_name = "B")]
    second: PathBuf,

    /// Ignore the position: move B to where A starts
    #[arg(long)]
    anywhere: bool,

    #[command(flatten)]
    pub table: TableArgs,
    #[command(flatten)]
    world: WorldArgs,
}

impl DiffArgs {
    pub fn run(&self, loader: &mut Loader) -> Result<Answer> {
        let paths = [&self.first, &self.second];
        ensure!(paths != [Path::new("-"); 2], "A and B cannot both come from standard input");
        let mut read = |path: &Path| {
            let input = loader.context.open(Some(path))?;
            self.world.read_last(loader, input, Glyphs::default())
        };
        let (first, second) = (read(&self.first)?, read(&self.second)?);
        let alignment = if self.anywhere { Alignment::ByCorner } else { Alignment::InPlace };
        let Some(diff) = Diff::of(&first, &second, alignment)? else { return Ok(Answer::Yes) };
        let mut table =
            self.table.writer(loader.context, columns(Kind::Number, ["x", "y", "a", "b"]));
        let mut shown = 0usize;
        for ((x, y), [a, b]) in diff.cells().take(MOST_DIFFERENCES) {
            table.row([x, y, a.into(), b.into()].map(|number| number.to_string()))?;
            shown += 1;
        }
        table.finish()?;
        let count = diff.count();
        match shown {
            0 => console::note(format_args!(
                "{count} cells differ, some beyond 2^60; none is listed"
            )),
            _ if count > shown.into() => {
                console::note(format_args!("{count} cells differ; the first {shown} are listed"));
            }
            _ => {}
        }
        diff.note.into_iter().for_each(|note| Console.note(note));
        Ok(Answer::No)
    }
}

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
