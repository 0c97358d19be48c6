//! `birds fly`, `summary` and `aim`: rows for each bird as it is read, on all cores.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::Result;
use clap::Args;

use super::experiment::{ExperimentArgs, SamplingArgs};
use crate::ballistics::trajectory::{COLUMNS, Job, Writer, push_names};
use crate::ballistics::{Bird, Launch, Planet};
use crate::cli::{Answer, Context, console, values};
use crate::text::number::Fixed;
use crate::text::{Wait, batches, plural};

const SAMPLES_PER_BATCH: u64 = 8192;
const FLIGHTS_PER_BATCH: u64 = 128;

#[derive(Args)]
pub struct TableArgs {
    /// The number of decimals
    #[arg(long, value_name = "N", default_value = "3")]
    #[arg(value_parser = |text: &str| values::count_between(text, 0, 30))]
    precision: u64,

    /// Leave out the header
    #[arg(long)]
    no_header: bool,
}

#[derive(Args)]
pub struct FlyArgs {
    #[command(flatten)]
    experiment: ExperimentArgs,
    #[command(flatten)]
    sampling: SamplingArgs,
    #[command(flatten)]
    table: TableArgs,
}

#[derive(Args)]
pub struct SummaryArgs {
    #[command(flatten)]
    experiment: ExperimentArgs,
    #[command(flatten)]
    table: TableArgs,
}

#[derive(Args)]
pub struct AimArgs {
    /// The distance to the target, in metres
    #[arg(value_parser = metres)]
    x: f64,

    /// Its height above the ground [default: 0]
    y: Option<std::path::PathBuf>,

    #[command(flatten)]
    args: SummaryArgs,
}

fn metres(text: &str) -> Result<f64, String> {
    let value = Some(values::finite(text)?).filter(|value| value.abs() <= 1e12);
    value.ok_or_else(|| "expected a number from -1e12 to 1e12".to_owned())
}

impl FlyArgs {
    pub fn run(&self, context: &Context) -> Result<()> {
        let (sampling, format) =
            (self.sampling.on(self.experiment.platform()), self.table.format());
        let level = context.level;
        let shape = Shape {
            columns: &COLUMNS,
            rows_per_flight: sampling.samples,
            rows_per_batch: SAMPLES_PER_BATCH,
        };
        self.table.print(context, &self.experiment, shape, |writer, bird, planets, rows| {
            writer.write(Job { sampling, format, level, planets }, bird, rows);
        })
    }
}

impl SummaryArgs {
    pub fn run(&self, context: &Context) -> Result<()> {
        let columns = [
            "planet",
            "bird",
            "gravity",
            "flight_time",
            "range",
            "apex",
            "impact_speed",
            "best_angle",
        ];
        self.print(context, &columns, |launch| {
            let it = launch.summary();
            Some([
                launch.gravity,
                it.flight_time,
                it.range,
                it.apex,
                it.impact_speed,
                it.best_angle.to_degrees(),
            ])
        })
    }

    /// A row for each flight, with the figures that `figures` gives, or NA.
    fn print<const N: usize>(
        &self,
        context: &Context,
        columns: &[&str],
        figures: impl Fn(Launch) -> Option<[f64; N]> + Sync,
    ) -> Result<()> {
        let (platform, format) = (self.experiment.platform(), self.table.format());
        let shape = Shape { columns, rows_per_flight: 1, rows_per_batch: FLIGHTS_PER_BATCH };
        self.table.print(
            context,
            &self.experiment,
            shape,
            |Writer { buffer, .. }, bird, planets, rows| {
                for planet in &planets[rows.start as usize..rows.end as usize] {
                    push_names(buffer, planet, bird);
                    match figures(platform.launch(bird, planet)) {
                        Some(figures) => figures
                            .into_iter()
                            .for_each(|figure| format.push(buffer, figure, b'\t')),
                        None => buffer.push(&b"NA\t".repeat(N)),
                    }
                    buffer.end_row();
                }
            },
        )
    }
}

impl AimArgs {
    pub fn run(mut self, context: &Context) -> Result<Answer> {
        // In `aim 50 birds.tsv`, the second operand is the file.
        let is_height = |operand: &mut std::path::PathBuf| {
            self.args.experiment.file.is_some() || operand.to_string_lossy().parse::<f64>().is_ok()
        };
        let y = self.y.take_if(is_height).map_or(Ok(0.0), |y| metres(&y.to_string_lossy()));
        let y = y.map_err(|cause| anyhow::anyhow!("the height of the target: {cause}"))?;
        self.args.experiment.file = self.args.experiment.file.or(self.y);
        let misses = AtomicU64::new(0);
        self.args.print(context, &["planet", "bird", "low_angle", "high_angle"], |launch| {
            let angles = launch.aim(self.x, y);
            misses.fetch_add(angles.is_none().into(), Relaxed);
            angles.map(|angles| angles.map(f64::to_degrees))
        })?;
        match misses.into_inner() {
            0 => Ok(Answer::Yes),
            count => {
                context.output.flush()?;
                console::report(format_args!(
                    "the target is out of reach in {}",
                    plural(count, "row")
                ));
                Ok(Answer::No)
            }
        }
    }
}

struct Shape<'a> {
    columns: &'a [&'a str],
    rows_per_flight: u64,
    rows_per_batch: u64,
}

#[derive(Default)]
struct Batch {
    /// Each bird, and which of its rows belong here.
    shares: Vec<(Bird, Range<u64>)>,
    writer: Writer,
}

impl TableArgs {
    fn format(&self) -> Fixed {
        Fixed::new(self.precision as usize)
    }

    /// `write` is given some of the rows that a bird has on all the planets.
    fn print(
        &self,
        context: &Context,
        experiment: &ExperimentArgs,
        shape: Shape,
        write: impl Fn(&mut Writer, &Bird, &[Planet], Range<u64>) + Sync,
    ) -> Result<()> {
        let planets = experiment.planets(context)?;
        let mut birds = experiment.birds(context.open(experiment.file.as_deref())?);
        let rows_per_bird = shape.rows_per_flight * planets.len() as u64;

        let mut unfinished = None;
        let fill = |batch: &mut Batch| {
            let mut room = shape.rows_per_batch;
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
            batch.writer.buffer.length = 0;
            for (bird, rows) in batch.shares.drain(..) {
                console::advance(rows.end - rows.start);
                write(&mut batch.writer, &bird, &planets, rows);
            }
        };
        // The header waits for the first rows, so that a run that fails at once prints nothing.
        let mut header =
            if self.no_header { String::new() } else { shape.columns.join("\t") + "\n" };
        let deliver = |batch: &mut Batch| {
            if batch.writer.buffer.length > 0 {
                context.output.write(std::mem::take(&mut header))?;
            }
            context.output.write(batch.writer.buffer.text())
        };
        console::begin_task("rows", None);
        batches::run(context.threads, &context.output, fill, work, deliver)?;
        Ok(context.output.write(header)?)
    }
}
