//! `ca-run stats`.

use anyhow::{Result, ensure};
use clap::Args;

use crate::automata::format::stats;
use crate::automata::{Frame, Rule};
use crate::cli::automata::{RunArgs, Shelf, Viewer};
use crate::text::Output;

#[derive(Args)]
pub struct StatsArgs {
    #[command(flatten)]
    run: RunArgs,

    /// Leave out the header
    #[arg(long)]
    no_header: bool,
}

impl StatsArgs {
    pub fn run(&self, shelf: &mut Shelf) -> Result<()> {
        let output = &shelf.context.output;
        self.run.run(
            shelf,
            0,
            &mut Printer { output, owes_header: !self.no_header, table: Table::default() },
        )
    }
}

/// The rows of one table.
#[derive(Default)]
pub struct Table {
    /// That of the row before.
    rule: Option<Rule>,
}

impl Table {
    pub fn header(&self, first: &Frame) -> String {
        stats::header(&first.rule)
    }

    pub fn row(&mut self, frame: &Frame) -> Result<String> {
        let Frame { rule, generation, .. } = frame;
        if let Some(before) = self.rule.replace(rule.clone()).filter(|before| before != rule) {
            ensure!(
                stats::header(&before) == stats::header(rule),
                "at generation {generation}, {rule} has other columns than {before}; \
                 choose frames of one rule with --last or --at"
            );
        }
        Ok(stats::row(frame))
    }
}

struct Printer<'a> {
    output: &'a Output,
    owes_header: bool,
    table: Table,
}

impl Viewer for Printer<'_> {
    fn show(&mut self, frame: &Frame) -> Result<()> {
        if std::mem::take(&mut self.owes_header) {
            self.output.write(self.table.header(frame))?;
        }
        Ok(self.output.write(self.table.row(frame)?)?)
    }
}
