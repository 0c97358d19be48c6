//! `birds fly`, `summary` and `aim`: rows for each bird as it is read, on all cores.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Result, ensure};
use clap::Args;

use super::experiment::{ExperimentArgs, Needs};
use super::sampling::SamplingArgs;
use crate::ballistics::summary::{Setting, Summary};
use crate::ballistics::trajectory::{COLUMNS, Extra, Job, NAMES, Writer};
use crate::ballistics::{Bird, Launch, Planet};
use crate::cli::table::TableArgs;
use crate::cli::{Answer, Context, console, values};
use crate::text::number::Fixed;
use crate::text::table::{Encoder, Kind, columns};
use crate::text::{Wait, batches, plural};

const SAMPLES_PER_BATCH: u64 = 8192;
const FLIGHTS_PER_BATCH: u64 = 128;

#[derive(Args)]
pub struct RowArgs {
    /// The number of decimals
    #[arg(long, value_name = "N", default_value = "3", hide_short_help = true)]
    #[arg(value_parser = |text: &str| values::count_between(text, 0, 30))]
    precision: u64,

    #[command(flatten)]
    pub table: TableArgs,
}

#[derive(Args)]
pub struct FlyArgs {
    #[command(flatten)]
    experiment: ExperimentArgs,
    #[command(flatten)]
    sampling: SamplingArgs,

    /// Append some of vx, vy, speed and energy
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        ignore_case = true,
        hide_possible_values = true
    )]
    #[arg(value_parser = values::named(Extra::ALL.map(|extra| (extra.title(), extra))))]
    columns: Vec<Extra>,

    #[command(flatten)]
    pub rows: RowArgs,
}

#[derive(Args)]
pub struct SummaryArgs {
    #[command(flatten)]
    experiment: ExperimentArgs,

    /// Append some of speed, angle, height, mass, diameter and air_density
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        ignore_case = true,
        hide_possible_values = true
    )]
    #[arg(value_parser = values::named(Setting::ALL.map(|setting| (setting.title(), setting))))]
    columns: Vec<Setting>,

    #[command(flatten)]
    pub rows: RowArgs,
}

#[derive(Args)]
pub struct AimArgs {
    /// The distance to the target, in metres
    #[arg(value_parser = metres)]
    x: f64,

    /// Its height above the ground [default: 0]
    y: Option<std::path::PathBuf>,

    #[command(flatten)]
    pub args: SummaryArgs,
}

pub fn metres(text: &str) -> Result<f64, String> {
    let value = Some(values::finite(text)?).filter(|value| value.abs() <= 1e12);
    value.ok_or_else(|| "expected a number from -1e12 to 1e12".to_owned())
}

/// Drops repeated items, and keeps the order in which they first come.
fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.fold(Vec::new(), |mut distinct, item| {
        distinct.extend(Some(item).filter(|item| !distinct.contains(item)));
        distinct
    })
}

impl FlyArgs {
    pub fn run(&self, context: &Context) -> Result<()> {
        let (sampling, format) =
            (self.sampling.to_sampling(self.experiment.platform.air()), self.rows.format());
        let (level, extras) = (context.level, &distinct(self.columns.iter().copied()));
        let shape = Shape {
            figures: COLUMNS[NAMES..]
                .iter()
                .copied()
                .chain(extras.iter().map(|extra| extra.title()))
                .collect(),
            needs: Needs { mass: extras.contains(&Extra::Energy), ..Needs::FLIGHT },
            rows_per_flight: sampling.samples,
            rows_per_batch: SAMPLES_PER_BATCH,
        };
        self.rows.print(context, &self.experiment, shape, |writer, encoder, bird, planets, rows| {
            writer.write(Job { encoder, sampling, format, level, planets, extras }, bird, rows);
        })
    }
}

impl SummaryArgs {
    pub fn run(&self, context: &Context) -> Result<()> {
        self.print(context, Summary::TITLES, Needs::FLIGHT, |launch| {
            let summary = launch.summary();
            Some([
                launch.gravity,
                summary.flight_time,
                summary.range,
                summary.apex,
                summary.impact_speed,
                summary.best_angle.to_degrees(),
            ])
        })
    }

    /// A row for each flight, with the figures that `figures` gives, or NA.
    fn print<const N: usize>(
        &self,
        context: &Context,
        titles: [&'static str; N],
        needs: Needs,
        figures: impl Fn(Launch) -> Option<[f64; N]> + Sync,
    ) -> Result<()> {
        let (air, format) = (self.experiment.platform.air(), self.rows.format());
        let settings =
            distinct(self.columns.iter().copied().chain(self.experiment.settings(needs)));
        let is_of_body = |setting: &Setting| {
            matches!(setting, Setting::Mass | Setting::Diameter | Setting::AirDensity)
        };
        let shape = Shape {
            figures: titles
                .into_iter()
                .chain(settings.iter().map(|setting| setting.title()))
                .collect(),
            needs: Needs { body: self.columns.iter().any(is_of_body), ..needs },
            rows_per_flight: 1,
            rows_per_batch: FLIGHTS_PER_BATCH,
        };
        self.rows.print(
            context,
            &self.experiment,
            shape,
            |Writer { buffer, .. }, encoder, bird, planets, rows| {
                for planet in &planets[rows.start as usize..rows.end as usize] {
                    encoder.row(buffer, [&planet.name, &bird.name]);
                    let figures = figures(Launch::new(bird, planet, air));
                    for at in 0..N {
                        match &figures {
                            Some(figures) => {
                                encoder.number(buffer, NAMES + at, format, figures[at])
                            }
                            None => encoder.cell(buffer, NAMES + at, b"NA"),
                        }
                    }
                    for (column, setting) in (NAMES + N..).zip(&settings) {
                        encoder.number(buffer, column, format, setting.of(bird, planet));
                    }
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
        let ExperimentArgs { file, .. } = &self.args.experiment;
        ensure!(
            file.is_none() || self.args.experiment.reads_birds(),
            "--speed makes the birds, so it takes no file"
        );
        let misses = AtomicU64::new(0);
        self.args.print(
            context,
            ["low_angle", "high_angle"],
            Needs { angle: false, ..Needs::FLIGHT },
            |launch| {
                let angles = launch.aim(self.x, y);
                misses.fetch_add(angles.is_none().into(), Relaxed);
                angles.map(|angles| angles.map(f64::to_degrees))
            },
        )?;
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

struct Shape {
    /// The titles of the columns after the two names.
    figures: Vec<&'static str>,
    needs: Needs,
    rows_per_flight: u64,
    rows_per_batch: u64,
}

#[derive(Default)]
struct Batch {
    /// Each bird, and which of its rows belong here.
    shares: Vec<(Bird, Range<u64>)>,
    writer: Writer,
}

impl RowArgs {
    fn format(&self) -> Fixed {
        Fixed::new(self.precision as usize)
    }

    /// `write` is given some of the rows that a bird has on all the planets.
    fn print(
        &self,
        context: &Context,
        experiment: &ExperimentArgs,
        shape: Shape,
        write: impl Fn(&mut Writer, &Encoder, &Bird, &[Planet], Range<u64>) + Sync,
    ) -> Result<()> {
        let planets = experiment.planets(context, shape.needs)?;
        let mut birds = experiment.birds(
            context,
            experiment.open(context, Some(&context.output))?,
            shape.needs,
        )?;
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
        let columns =
            [columns(Kind::Text, &COLUMNS[..NAMES]), columns(Kind::Number, &shape.figures)];
        let mut table = self.table.writer(context, columns.concat());
        let encoder = table.encoder();
        let work = |batch: &mut Batch| {
            batch.writer.buffer.length = 0;
            for (bird, rows) in batch.shares.drain(..) {
                console::advance(rows.end - rows.start);
                write(&mut batch.writer, &encoder, &bird, &planets, rows);
            }
        };
        let deliver = |batch: &mut Batch| table.append(batch.writer.buffer.text());
        console::begin_task("rows", None);
        batches::run(context.threads, &context.output, fill, work, deliver)?;
        Ok(table.finish()?)
    }
}
