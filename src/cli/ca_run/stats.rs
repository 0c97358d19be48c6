//! `ca-run stats` and `ca-run adaptivity`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::SeededRun;
use crate::automata::study::adaptivity::{self, Watch};
use crate::automata::study::stats::{self, Table};
use crate::automata::{Frame, Generation};
use crate::cli::automata::{self, FrameSink, Loader};
use crate::cli::{console, values};
use crate::text::{Fault, Output};

#[derive(Args)]
pub struct StatsArgs {
    #[command(flatten)]
    run: SeededRun,

    /// Leave out the header
    #[arg(long)]
    no_header: bool,
}

impl StatsArgs {
    pub fn run(&self, loader: &mut Loader) -> Result<()> {
        let output = &loader.context.output;
        self.run.run(
            loader,
            0,
            &mut Printer { output, owes_header: !self.no_header, table: Table::default() },
        )
    }
}

struct Printer<'a> {
    output: &'a Output,
    owes_header: bool,
    table: Table,
}

impl FrameSink for Printer<'_> {
    fn show(&mut self, frame: &Frame) -> Result<(), Fault> {
        let row = self.table.row(frame)?;
        if std::mem::take(&mut self.owes_header) {
            self.output.write(stats::header(&frame.rule))?;
        }
        self.output.write(row)
    }

    fn lead_in(&self, frame: &Frame) -> Generation {
        stats::lead_in(frame)
    }

    fn glimpse(&mut self, frame: &Frame) -> Result<(), Fault> {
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

    /// Leave out the header
    #[arg(long)]
    no_header: bool,
}

impl AdaptivityArgs {
    pub fn run(&self, loader: &Loader) -> Result<()> {
        let header = if self.no_header { "" } else { adaptivity::HEADER };
        let mut report = Report {
            output: &loader.context.output,
            header,
            watch: Watch::joining(self.join.into()),
        };
        console::begin_task("frames", None);
        automata::pass_through(loader, self.file.as_deref(), None, &mut report)?;
        Ok(report
            .watch
            .open
            .iter()
            .try_for_each(|unfinished| report.output.write(unfinished.row()))?)
    }
}

struct Report<'a> {
    output: &'a Output,
    header: &'a str,
    watch: Watch,
}

impl FrameSink for Report<'_> {
    fn show(&mut self, frame: &Frame) -> Result<(), Fault> {
        self.watch.see(frame)?;
        console::advance(1);
        self.output.write(std::mem::take(&mut self.header))?;
        while let Some(disturbance) = self.watch.take_concluded() {
            self.output.write(disturbance.row())?;
        }
        Ok(())
    }
}
