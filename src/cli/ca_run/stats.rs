//! `ca-run stats` and `ca-run adaptivity`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::SeededRun;
use crate::automata::study::adaptivity::{self, DisturbanceTracker};
use crate::automata::study::stats::{self, Table};
use crate::automata::{Frame, Generation};
use crate::cli::automata::{self, FrameSink, Loader};
use crate::cli::table::TableArgs;
use crate::cli::{Context, console, values};
use crate::text::Fault;
use crate::text::table::{Kind, Writer, columns};

#[derive(Args)]
pub struct StatsArgs {
    #[command(flatten)]
    run: SeededRun,
    #[command(flatten)]
    pub table: TableArgs,
}

impl StatsArgs {
    pub fn run(&self, loader: &mut Loader) -> Result<()> {
        let (context, args) = (loader.context, &self.table);
        let mut printer = Printer { context, args, writer: None, table: Table::default() };
        self.run.run(loader, 0, &mut printer)?;
        Ok(printer.writer.map_or(Ok(()), Writer::finish)?)
    }
}

struct Printer<'a> {
    context: &'a Context,
    args: &'a TableArgs,
    /// The columns depend on the rule of the first frame.
    writer: Option<Writer<'a>>,
    table: Table,
}

impl FrameSink for Printer<'_> {
    fn show(&mut self, frame: &Frame) -> Result<(), Fault> {
        let row = self.table.row(frame)?;
        let begin =
            || self.args.writer(self.context, columns(Kind::Number, stats::titles(&frame.rule)));
        self.writer.get_or_insert_with(begin).row(row)
    }

    fn lead_in(&self, frame: &Frame) -> Generation {
        stats::lead_in(frame)
    }

    fn see_unshown(&mut self, frame: &Frame) -> Result<(), Fault> {
        self.table.skip(frame)
    }
}

#[derive(Args)]
pub struct AdaptivityArgs {
    /// The input [default: standard input]
    file: Option<PathBuf>,

    /// Count changes up to N generations apart as one, such as a stroke of the mouse
    #[arg(long, value_name = "N", default_value = "0")]
    #[arg(value_parser = |text: &str| values::count_between(text, 0, 1_000_000))]
    join: u64,

    #[command(flatten)]
    pub table: TableArgs,
}

impl AdaptivityArgs {
    pub fn run(&self, loader: &Loader) -> Result<()> {
        let writer = self.table.writer(loader.context, columns(Kind::Number, adaptivity::COLUMNS));
        let mut report = Report { writer, watch: DisturbanceTracker::joining(self.join.into()) };
        console::begin_task("frames", None);
        automata::pass_through(loader, self.file.as_deref(), &mut report)?;
        let Report { mut writer, watch } = report;
        watch.open.iter().try_for_each(|unfinished| writer.row(unfinished.row()))?;
        Ok(writer.finish()?)
    }
}

struct Report<'a> {
    writer: Writer<'a>,
    watch: DisturbanceTracker,
}

impl FrameSink for Report<'_> {
    fn show(&mut self, frame: &Frame) -> Result<(), Fault> {
        self.watch.see(frame)?;
        console::advance(1);
        self.writer.begin()?;
        while let Some(disturbance) = self.watch.take_concluded() {
            self.writer.row(disturbance.row())?;
        }
        Ok(())
    }
}
