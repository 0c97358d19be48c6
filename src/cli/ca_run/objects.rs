//! `ca-run identify` and `ca-run census`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::automata::Glyphs;
use crate::automata::study::census::{self, Census};
use crate::automata::study::identify::{self, Identity};
use crate::automata::study::outcome::Limits;
use crate::cli::automata::{EngineArgs, Loader, WorldArgs};
use crate::cli::console::Console;
use crate::cli::table::TableArgs;
use crate::cli::values;
use crate::text::table::{Kind, columns};
use crate::text::{Fault, InFile, Monitor};

const MOST_GENERATIONS: u64 = 1_000_000_000_000;

#[derive(Args)]
pub struct ObjectArgs {
    /// The inputs [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Give up after N generations, however long they take
    #[arg(short = 'n', long, value_name = "N")]
    #[arg(value_parser = |text: &str| values::count_between(text, 1, MOST_GENERATIONS))]
    generations: Option<u64>,

    #[command(flatten)]
    pub table: TableArgs,
    #[command(flatten)]
    world: WorldArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

impl ObjectArgs {
    pub fn identify(&self, loader: &mut Loader) -> Result<()> {
        let figures = ["period", "dx", "dy", "settles_at", "population"];
        let columns = [
            columns(Kind::Text, ["file"]),
            columns(Kind::Word, ["kind"]),
            columns(Kind::Number, figures),
            columns(Kind::Word, ["apgcode", "name"]),
            columns(Kind::Number, ["heat", "volatility"]),
        ];
        let (context, settings) = (loader.context, self.engine.settings(loader));
        let mut table = self.table.writer(context, columns.concat());
        for (at, input) in context.open_each(&self.files, None).enumerate() {
            let input = input?;
            let name = input.name().to_owned();
            let frame = self.world.read_last(loader, input, Glyphs::default())?;
            let mut identity =
                Identity::of(frame, self.limits(identify::LIMITS), settings).in_file(&name)?;
            note(identity.note.take(), &name);
            table.row(row(self.operand(at), &identity))?;
        }
        Ok(table.finish()?)
    }

    pub fn census(&self, loader: &mut Loader) -> Result<()> {
        let (context, settings) = (loader.context, self.engine.settings(loader));
        let (mut census, mut has_patterns) = (Census::default(), false);
        for (at, input) in context.open_each(&self.files, Some(&context.output)).enumerate() {
            let mut input = input?;
            let name = input.name().to_owned();
            if !census.add_table(&mut input).in_file(&name)? {
                input.monitor().pass_over(1, "its pattern");
                let frame = self.world.read_last(loader, input, Glyphs::default())?;
                let limits = self.limits(census::LIMITS);
                note(
                    census
                        .add_pattern(frame, &self.operand(at), limits, settings)
                        .in_file(&name)?,
                    &name,
                );
                has_patterns = true;
            }
        }
        for flag in ["generations", "rule", "edge", "size", "engine", "max-memory"] {
            if !has_patterns {
                context.note_idle(flag, "on tables");
            }
        }
        Ok(census.write(self.table.writer(context, census::columns()))?)
    }

    fn operand(&self, at: usize) -> String {
        self.files.get(at).map_or("-".into(), |path| path.to_string_lossy().into_owned())
    }

    fn limits(&self, usual: Limits) -> Limits {
        let chosen = |count| Limits { generations: count as i64, work: u64::MAX, ..usual };
        self.generations.map_or(usual, chosen)
    }
}

fn note(note: Option<Fault>, file: &str) {
    note.into_iter().for_each(|note| Console.note(note.of_file(file)));
}

fn row(file: String, identity: &Identity) -> [String; 11] {
    fn field(value: Option<impl ToString>) -> String {
        value.map_or("NA".into(), |value| value.to_string())
    }
    let decimal = |value: Option<f64>| field(value.map(|value| format!("{value:.2}")));
    [
        file,
        identity.kind.into(),
        field(identity.period),
        field(identity.shift.map(|shift| shift.0)),
        field(identity.shift.map(|shift| shift.1)),
        field(identity.settles_at),
        field(identity.population),
        field(identity.apgcode.as_ref()),
        field(identity.name),
        decimal(identity.heat),
        decimal(identity.volatility),
    ]
}
