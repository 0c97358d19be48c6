//! `ca-run search`, and `ca-run random`, which can print one of its soups.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Result, ensure};
use clap::Args;
use clap::builder::TypedValueParser;
use signal_hook::consts::{SIGINT, SIGTERM};

use super::NEW_WORLD;
use super::objects::print_census;
use crate::automata::study::search::{Search, Symmetry};
use crate::automata::{Frame, Topology};
use crate::cli::automata::{EngineArgs, Loader, SoupArgs};
use crate::cli::table::TableArgs;
use crate::cli::{Answer, console, values};
use crate::text::plural;

const MOST_SOUPS: u64 = 1_000_000_000_000_000_000;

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
        let signal = Arc::new(AtomicUsize::new(0));
        for number in [SIGINT, SIGTERM] {
            signal_hook::flag::register_usize(number, signal.clone(), number as usize)?;
        }
        let search = Search {
            rule: spec.rule,
            symmetry: self.symmetry.symmetry,
            prefix: &self.prefix,
            numbers: self.first..self.first + self.soups,
            settings: EngineArgs::default().settings(loader),
            is_interrupted: &|| signal.load(Relaxed) != 0,
        };
        console::begin_timed_task("soups", self.soups);
        let (census, done) = search.run(&loader.context.output)?;
        console::end_task();
        print_census(&census, &self.table, loader.context)?;
        if done == self.soups {
            return Ok(Answer::Yes);
        }
        let (soups, first, left) = (plural(done, "soup"), self.first + done, self.soups - done);
        console::report(format_args!(
            "stopped after {soups}; go on with --first {first} --soups {left}"
        ));
        Ok(Answer::Interrupted(signal.load(Relaxed) as i32))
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
