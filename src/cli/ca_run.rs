//! `ca-run`: cellular automata as a stream of RLE frames.

use anyhow::Result;
use clap::{Args, Parser, Subcommand};

use super::automata::{Defaults, RunArgs, SoupArgs, WorldArgs};
use super::values::Seed;
use super::{Answer, Common, Context, Tool};
use crate::automata::format::{rle_writer, stats};
use crate::automata::{Edge, Frame, Glyphs};

const NEW_WORLD: Defaults = Defaults { edge: Edge::Torus, size: (201, 121) };

/// Run a cellular automaton, and stream its generations as RLE
#[derive(Parser)]
#[command(name = "ca-run", override_usage = "ca-run [COMMAND] [OPTIONS] [FILE]")]
#[command(after_help = "Examples:
  echo 'b2o$2o$bo!' | ca-run -n 1103 --last
  ca-run random --rule HighLife | ca-run stats -n 1000 --every 100")]
pub struct CaRun {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    common: Common,
}

#[derive(Subcommand)]
enum Command {
    /// Print the input, then N more generations (the default; N is 1)
    Run(RunArgs),
    /// Print an empty world, by default a torus of 201x121
    New(NewArgs),
    /// Print such a world filled at random
    Random(SoupArgs),
    /// Print each frame's population and size as TSV (N is 0)
    Stats(StatsArgs),
}

#[derive(Args)]
struct NewArgs {
    #[command(flatten)]
    world: WorldArgs,

    /// Accepted as by 'random'; an empty Life-like world does not depend on it
    #[arg(long, value_name = "N", default_value = "0")]
    seed: Seed,
}

#[derive(Args)]
struct StatsArgs {
    #[command(flatten)]
    run: RunArgs,

    /// Leave out the header
    #[arg(long)]
    no_header: bool,
}

impl Tool for CaRun {
    const NAME: &str = "ca-run";
    const EXAMPLE: &str = "ca-run random | ca-run -n 100 --last";

    fn common(&self) -> &Common {
        &self.common
    }

    fn run(self, context: &Context) -> Result<Answer> {
        let mut text = Vec::new();
        let mut show = |frame: &Frame| {
            text.clear();
            rle_writer::write(frame, &mut text);
            Ok(context.output.write(&text)?)
        };
        match self.command.unwrap_or(Command::Run(self.run)) {
            Command::Run(args) => args.run(context, 1, Glyphs::default(), show)?,
            Command::New(args) => show(&args.world.empty(&NEW_WORLD)?)?,
            Command::Random(args) => show(&args.soup(&NEW_WORLD)?)?,
            Command::Stats(args) => print_stats(&args, context)?,
        }
        Ok(Answer::Yes)
    }
}

fn print_stats(args: &StatsArgs, context: &Context) -> Result<()> {
    let mut header = if args.no_header { "" } else { stats::HEADER };
    args.run.run(context, 0, Glyphs::default(), |frame| {
        context.output.write(std::mem::take(&mut header))?;
        Ok(context.output.write(stats::row(frame))?)
    })
}
