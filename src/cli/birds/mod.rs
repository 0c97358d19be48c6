//! `birds`: trajectories of birds on planets.

mod experiment;
mod play;
mod plot;
mod tables;

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{Args, Parser, Subcommand, ValueEnum};

use self::experiment::read_planets;
use self::play::PlayArgs;
use self::plot::PlotArgs;
use self::tables::{AimArgs, FlyArgs, SummaryArgs};
use super::picture::Format;
use super::{Answer, Common, Context, Tool, endings};
use crate::ballistics::table::{Record, records};
use crate::ballistics::trajectory::push_name;
use crate::ballistics::{BIRDS_EXAMPLE, Bird, planets_example};
use crate::text::{Buffer, Fault, Output};

/// Fire birds on planets, and print their flights as TSV
#[derive(Parser)]
#[command(name = "birds", override_usage = "birds [COMMAND] [OPTIONS] [FILE]")]
#[command(after_help = "Examples:
  birds example birds | birds --planet Mars
  birds plot --bird Swift --landing -o swift.pdf birds.tsv")]
pub struct Birds {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    fly: FlyArgs,
    #[command(flatten)]
    common: Common,
}

#[derive(Subcommand)]
enum Command {
    /// Print where each bird is on each planet over time (the default)
    Fly(FlyArgs),
    /// Print the time, range, apex and best angle of each flight
    Summary(SummaryArgs),
    /// Print the two angles at which each bird hits a target
    Aim(AimArgs),
    /// Draw trajectories, or a table of birds; keeps the samples in memory
    Plot(PlotArgs),
    /// Choose and plot experiments from a menu
    Play(PlayArgs),
    /// Print the numbered choices of planets or birds
    List(ListArgs),
    /// Print a table of planets or birds to start from
    Example {
        /// Which table
        table: Kind,
    },
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    Planets,
    Birds,
}

#[derive(Args)]
struct ListArgs {
    /// Which table
    table: Kind,

    /// The table [default: standard input, or the built-in planets]
    file: Option<PathBuf>,

    /// Read the planets from FILE, not from the built-in table
    #[arg(long, value_name = "FILE", conflicts_with = "file")]
    planets: Option<PathBuf>,
}

impl Tool for Birds {
    const NAME: &str = "birds";
    const EXAMPLE: &str = "birds example birds | birds --planet Mars";

    fn common(&self) -> &Common {
        &self.common
    }

    fn writes(&self, ending: &str) -> bool {
        match &self.command {
            Some(Command::Plot(args)) => Format::suits(args.chart.to, ending),
            _ => ending == "tsv",
        }
    }

    fn command_for(ending: &str) -> Option<&'static str> {
        match ending {
            "tsv" => Some("birds fly"),
            _ => endings::STILL_PICTURES.contains(&ending).then_some("birds plot"),
        }
    }

    fn run(self, context: &Context) -> Result<Answer> {
        let output = &context.output;
        match self.command.unwrap_or(Command::Fly(self.fly)) {
            Command::Fly(args) => args.run(context)?,
            Command::Summary(args) => args.run(context)?,
            Command::Aim(args) => return args.run(context),
            Command::Play(args) => args.run(context)?,
            Command::Plot(args) => args.run(context)?,
            Command::List(ListArgs { table: Kind::Birds, planets: Some(_), .. }) => {
                bail!("--planets has no bearing on a list of birds");
            }
            Command::List(ListArgs { table: Kind::Birds, file, .. }) => {
                list(records::<Bird>(context.open(file.as_deref())?), output)?;
            }
            Command::List(ListArgs { table: Kind::Planets, file, planets }) => {
                list(
                    read_planets(context, planets.or(file).as_deref())?.into_iter().map(Ok),
                    output,
                )?;
            }
            Command::Example { table: Kind::Birds } => output.write(BIRDS_EXAMPLE)?,
            Command::Example { table: Kind::Planets } => output.write(planets_example())?,
        }
        Ok(Answer::Yes)
    }
}

fn list(records: impl Iterator<Item = Result<impl Record, Fault>>, output: &Output) -> Result<()> {
    let mut line = Buffer::default();
    for (number, record) in (1u64..).zip(records) {
        line.length = 0;
        line.push(format!("{number}\t").as_bytes());
        push_name(&mut line, record?.name(), b'\n');
        output.write(line.text())?;
    }
    Ok(())
}
