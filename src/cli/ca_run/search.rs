//! `ca-run search`, and `ca-run random`, which can print one of its soups.

use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;
use clap::builder::TypedValueParser;

use super::NEW_WORLD;
use super::checkpoint::Checkpoint;
use crate::automata::study::census::{self, Census};
use crate::automata::study::search::{Search, Symmetry};
use crate::automata::{Frame, Topology};
use crate::cli::automata::{EngineArgs, Loader, SoupArgs};
use crate::cli::table::TableArgs;
use crate::cli::{Answer, console, values};
use crate::signals::Interruption;
use crate::text::plural;

const MOST_SOUPS: u64 = 1_000_000_000_000_000_000;

const TIME_BETWEEN_SAVES: Duration = Duration::from_secs(60);

#[derive(Args)]
pub struct SearchArgs {
    /// The name of a soup is this and its number
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    prefix: String,

    /// How many soups to search, such as 1e6
    #[arg(long, value_name = "N", value_parser = |text: &str| values::count_between(text, 0, MOST_SOUPS))]
    soups: u64,

    /// The number of the first soup
    #[arg(long, value_name = "K", default_value = "0")]
    #[arg(value_parser = |text: &str| values::count_between(text, 0, MOST_SOUPS))]
    first: u64,

    /// A Life-like or isotropic rule
    #[arg(long, default_value = "B3/S23")]
    rule: String,

    #[command(flatten)]
    symmetry: SymmetryArgs,
    #[command(flatten)]
    pub table: TableArgs,
}

#[derive(Args)]
struct SymmetryArgs {
    /// One of Catagolue's symmetries, such as C2_4, D4_+1, D8_1 or 8x32
    #[arg(long, value_name = "NAME", default_value = "C1", value_parser = symmetries())]
    #[arg(ignore_case = true, hide_possible_values = true)]
    symmetry: Symmetry,
}

fn symmetries() -> impl TypedValueParser<Value = Symmetry> {
    values::named(Symmetry::ALL.map(|symmetry| (symmetry.name, symmetry)))
}

impl SearchArgs {
    pub fn run(&self, loader: &mut Loader) -> Result<Answer> {
        let spec = loader.choose(&self.rule)?;
        let world = spec.world.unwrap_or(Topology::INFINITE);
        ensure!(
            world == Topology::INFINITE,
            "soups are searched in an infinite world, not in {world}"
        );
        let (context, interruption) = (loader.context, Interruption::catch()?);
        let file = context.output_path.as_deref().filter(|_| context.output.is_draft());
        let mut checkpoint =
            file.map(|file| Checkpoint::beside(file, TIME_BETWEEN_SAVES)).transpose()?;
        let search = Search {
            rule: spec.rule,
            symmetry: self.symmetry.symmetry,
            prefix: &self.prefix,
            numbers: self.first..self.first + self.soups,
            settings: EngineArgs::default().settings(loader),
            is_interrupted: &|| interruption.signal().is_some(),
        };
        console::begin_timed_task("soups", self.soups);
        let save = |census: &Census, done| {
            let remark = || self.how_to_go_on(done);
            // The search goes on even if its checkpoint cannot be written.
            if let Some(Err(fault)) =
                checkpoint.as_mut().map(|part| part.save_if_due(census, remark))
            {
                console::report(fault);
            }
        };
        let (census, done) = search.run(&context.output, save)?;
        console::end_task();
        census.write(self.table.writer(context, census::columns()))?;
        context.output.finish()?;
        if let Some(checkpoint) = checkpoint {
            checkpoint.remove();
        }
        let Some(signal) = interruption.signal().filter(|_| done < self.soups) else {
            return Ok(Answer::Yes);
        };
        console::report(self.how_to_go_on(done));
        Ok(Answer::Interrupted(signal))
    }

    fn how_to_go_on(&self, done: u64) -> String {
        let (soups, first, left) = (plural(done, "soup"), self.first + done, self.soups - done);
        format!(
            "stopped after {soups}; go on with --first {first} --soups {left} into another file, \
             and add the two up with 'ca-run census'"
        )
    }
}

#[derive(Args)]
pub struct RandomArgs {
    #[command(flatten)]
    args: SoupArgs,

    /// Print Catagolue's soup of this name instead; its world is infinite by default
    #[arg(long, value_name = "NAME", conflicts_with_all = ["density", "seed"], allow_hyphen_values = true)]
    soup: Option<String>,

    #[command(flatten)]
    symmetry: SymmetryArgs,
}

impl RandomArgs {
    pub fn frame(&self, loader: &mut Loader) -> Result<Frame> {
        let Some(name) = &self.soup else {
            ensure!(!loader.context.has_flag("symmetry"), "--symmetry needs --soup NAME");
            return self.args.soup(loader, &NEW_WORLD);
        };
        self.args.world.holding(self.symmetry.symmetry.soup(name), loader)
    }
}
