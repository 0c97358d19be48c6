//! `birds fly`.

use std::ops::Range;

use anyhow::Result;
use clap::Args;

use super::ExperimentArgs;
use crate::ballistics::Bird;
use crate::ballistics::trajectory::{HEADER, Sampling};
use crate::cli::{Context, values};
use crate::text::{Wait, batches, console};

const ROWS_PER_BATCH: u64 = 8192;

#[derive(Args)]
pub struct FlyArgs {
    #[command(flatten)]
    experiment: ExperimentArgs,

    /// The last time, in seconds
    #[arg(long, value_name = "S", default_value = "30", value_parser = up_to_a_trillion)]
    duration: f64,

    /// The number of times, both ends included
    #[arg(long, value_name = "N", default_value = "100")]
    #[arg(value_parser = |text: &str| values::count_between(text, 2, 1_000_000_000))]
    samples: u64,

    /// The height of the platform, in metres
    #[arg(long, value_name = "M", default_value = "10", value_parser = up_to_a_trillion)]
    height: f64,

    /// The number of decimals
    #[arg(long, value_name = "N", default_value = "3")]
    #[arg(value_parser = |text: &str| values::count_between(text, 0, 30))]
    precision: u64,

    /// Leave out the header
    #[arg(long)]
    no_header: bool,
}

fn up_to_a_trillion(text: &str) -> Result<f64, String> {
    let value = Some(values::finite(text)?).filter(|value| (0.0..=1e12).contains(value));
    value.ok_or_else(|| "expected a number from 0 to 1e12".to_owned())
}

#[derive(Default)]
struct Batch {
    /// Each bird, and which of its rows belong here.
    shares: Vec<(Bird, Range<u64>)>,
    text: Vec<u8>,
}

impl FlyArgs {
    pub fn run(&self, context: &Context) -> Result<()> {
        let Self { duration, samples, height, precision, .. } = *self;
        let sampling = Sampling { height, duration, samples, decimals: precision as usize };
        let planets = self.experiment.planets(context)?;
        let mut birds = self.experiment.birds(context)?;
        let rows_per_bird = samples * planets.len() as u64;

        let mut unfinished = None;
        let fill = |batch: &mut Batch| {
            let mut room = ROWS_PER_BATCH;
            while room > 0 {
                let wait = if batch.shares.is_empty() { Wait::Yes } else { Wait::No };
                if unfinished.is_none() {
                    unfinished = birds.next(wait)?.map(|bird| (bird, 0));
                }
                let Some((bird, first)) = unfinished.take() else { return Ok(wait == Wait::No) };
                let end = rows_per_bird.min(first + room);
                unfinished = (end < rows_per_bird).then(|| (bird.clone(), end));
                batch.shares.push((bird, first..end));
                room -= (end - first).max(1);
            }
            Ok(true)
        };
        let work = |batch: &mut Batch| {
            batch.text.clear();
            for (bird, rows) in batch.shares.drain(..) {
                console::advance(rows.end - rows.start);
                sampling.write(&bird, &planets, rows, &mut batch.text);
            }
        };
        // The header waits for the first rows, so that a run that fails at once prints nothing.
        let mut header = if self.no_header { "" } else { HEADER };
        let deliver = |batch: &mut Batch| {
            if !batch.text.is_empty() {
                context.output.write(std::mem::take(&mut header))?;
            }
            Ok(context.output.write(&batch.text)?)
        };
        console::begin_task("rows", None);
        batches::run(context.threads, &context.output, fill, work, deliver)?;
        Ok(context.output.write(header)?)
    }
}
