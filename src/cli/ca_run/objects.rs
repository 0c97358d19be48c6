//! `ca-run identify` and `ca-run census`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::patterns::{Pattern, Patterns};
use crate::automata::engine::Settings;
use crate::automata::study::census::{self, Census, Count};
use crate::automata::study::identify::{self, Identity};
use crate::automata::study::objects::Activity;
use crate::automata::study::outcome::Limits;
use crate::cli::automata::{EngineArgs, Loader, WorldArgs};
use crate::cli::console::Console;
use crate::cli::table::TableArgs;
use crate::cli::{Answer, values};
use crate::text::batches::Threads;
use crate::text::table::{Kind, columns};
use crate::text::{Fault, InFile, Input, Monitor, Silent};

const MOST_GENERATIONS: u64 = 1_000_000_000_000;

#[derive(Args)]
pub struct ObjectArgs {
    /// Files, names such as glider, or apgcodes [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Take every pattern of an input, and not just its last frame
    #[arg(long)]
    each: bool,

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
    pub fn identify(&self, loader: &mut Loader) -> Result<Answer> {
        let figures = ["period", "dx", "dy", "settles_at", "population"];
        let columns = [
            columns(Kind::Text, ["file"]),
            columns(Kind::Word, ["kind"]),
            columns(Kind::Number, figures),
            columns(Kind::Word, ["apgcode", "name"]),
            columns(Kind::Number, ["heat", "volatility", "mod"]),
            columns(Kind::Word, ["symmetry"]),
            columns(
                Kind::Number,
                ["min_population", "max_population", "rotor", "stator", "strict_volatility"],
            ),
            columns(Kind::Word, ["min_rule", "max_rule", "output"]),
        ];
        let (patterns, limits) = (self.patterns(loader)?, self.limits(identify::LIMITS));
        let (context, settings) = (patterns.loader.context, self.settings(patterns.loader));
        let mut table = self.table.writer(context, columns.concat());
        let mut has_rows = false;
        let answer = patterns.study(
            |_| Ok(false),
            |Pattern { label, origin, frame }| {
                Ok((label, Identity::of(frame, limits, settings).in_file(&origin)?, origin))
            },
            |(label, mut identity, origin)| {
                note(identity.note.take(), &origin);
                has_rows = true;
                table.row(row(label, &identity))
            },
        )?;
        if has_rows || matches!(answer, Answer::Yes) {
            table.finish()?;
        }
        Ok(answer)
    }

    pub fn census(&self, loader: &mut Loader) -> Result<Answer> {
        let (context, limits) = (loader.context, self.limits(census::LIMITS));
        let patterns = Patterns { rewrite: Some(&context.output), ..self.patterns(loader)? };
        let settings = self.settings(patterns.loader);
        let (mut census, mut tables) = (Census::default(), Census::default());
        let read_table = |input: &mut Input| {
            // A table that turns out to be bad must add nothing.
            let mut table = Census::default();
            let is_table = table.add_table(input)?;
            tables.merge(table);
            if !is_table {
                input.monitor().pass_over(1, "its pattern");
            }
            Ok(is_table)
        };
        let answer = patterns.study(
            read_table,
            |Pattern { label, origin, frame }| {
                Ok((label, Count::of(frame, limits, settings).in_file(&origin)?, origin))
            },
            |(label, mut count, origin)| {
                note(count.note.take(), &origin);
                census.add_count(count, &label).in_file(&origin)
            },
        )?;
        census.merge(tables);
        let is_whole = matches!(answer, Answer::Yes);
        if is_whole && !census.has_patterns() {
            let flags = ["each", "generations", "rule", "edge", "size", "engine", "max-memory"];
            flags.into_iter().for_each(|flag| context.note_idle(flag, "on tables"));
        }
        if is_whole || census.rows().next().is_some() {
            census.write(self.table.writer(context, census::columns()))?;
        }
        Ok(answer)
    }

    fn patterns<'a>(&'a self, loader: &'a mut Loader) -> Result<Patterns<'a>> {
        let (spec, world) = (self.world.spec(loader)?, &self.world);
        Ok(Patterns { loader, operands: &self.files, each: self.each, world, spec, rewrite: None })
    }

    /// Several patterns get a core each, and show no progress of their own.
    fn settings(&self, loader: &Loader) -> Settings {
        let settings = self.engine.settings(loader);
        match self.each || self.files.len() > 1 {
            true => Settings { threads: Threads::ONE, monitor: &Silent, ..settings },
            false => settings,
        }
    }

    fn limits(&self, usual: Limits) -> Limits {
        let chosen = |count| Limits { generations: count as i64, work: u64::MAX, ..usual };
        self.generations.map_or(usual, chosen)
    }
}

fn note(note: Option<Fault>, file: &str) {
    note.into_iter().for_each(|note| Console.note(note.of_file(file)));
}

fn row(file: String, identity: &Identity) -> [String; 21] {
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
        decimal(identity.activity.map(Activity::volatility)),
        field(identity.modulus),
        field(identity.symmetry.as_ref()),
        field(identity.populations.map(|[least, _]| least)),
        field(identity.populations.map(|[_, greatest]| greatest)),
        field(identity.activity.map(|activity| activity.rotor)),
        field(identity.activity.map(|activity| activity.stator)),
        decimal(identity.activity.map(Activity::strict_volatility)),
        field(identity.rules.as_ref().map(|[least, _]| least)),
        field(identity.rules.as_ref().map(|[_, greatest]| greatest)),
        field(identity.output.as_ref()),
    ]
}
