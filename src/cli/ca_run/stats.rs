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
        let mut table =
            Table { output: &shelf.context.output, has_header: !self.no_header, rule: None };
        self.run.run(shelf, 0, &mut table)
    }
}

struct Table<'a> {
    output: &'a Output,
    has_header: bool,
    /// That of the row before.
    rule: Option<Rule>,
}

impl Viewer for Table<'_> {
    fn show(&mut self, frame: &Frame) -> Result<()> {
        let Frame { rule, generation, .. } = frame;
        match self.rule.replace(rule.clone()) {
            None if self.has_header => self.output.write(stats::header(rule))?,
            Some(before) if before != *rule => ensure!(
                stats::header(&before) == stats::header(rule),
                "at generation {generation}, {rule} has other columns than {before}; choose frames of one rule with --last or --at"
            ),
            _ => {}
        }
        Ok(self.output.write(stats::row(frame))?)
    }
}
