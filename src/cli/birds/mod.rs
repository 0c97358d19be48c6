//! `birds`: trajectories of birds on planets.

mod fly;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, ensure};
use clap::{Args, Parser, Subcommand, ValueEnum};

use self::fly::FlyArgs;
use super::{Answer, Common, Context, Tool};
use crate::ballistics::choice::Choice;
use crate::ballistics::table::{Record, Table};
use crate::ballistics::trajectory::push_name;
use crate::ballistics::{
    BIRDS_EXAMPLE, Bird, Planet, built_in_planets, dutch_name, planets_example,
};
use crate::text::{InFile, Input, Output, Wait};

/// Fire birds on planets, and print their flights as TSV
#[derive(Parser)]
#[command(name = "birds", override_usage = "birds [COMMAND] [OPTIONS] [FILE]")]
#[command(after_help = "Examples:
  birds example birds | birds --planet Mars
  birds --planets planets.tsv --bird Swift birds.tsv")]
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
    #[arg(long, value_name = "FILE")]
    planets: Option<PathBuf>,
}

/// Which birds fly where.
#[derive(Args)]
struct ExperimentArgs {
    /// The table of birds [default: standard input]
    file: Option<PathBuf>,

    /// Read the planets from FILE, not from the built-in table
    #[arg(long, value_name = "FILE")]
    planets: Option<PathBuf>,

    /// Only this planet, by name or number; may be repeated
    #[arg(long, value_name = "P")]
    planet: Vec<OsString>,

    /// Only this bird, by name or number; may be repeated
    #[arg(long, value_name = "B")]
    bird: Vec<OsString>,
}

impl Tool for Birds {
    const NAME: &str = "birds";
    const EXAMPLE: &str = "birds example birds | birds --planet Mars";

    fn common(&self) -> &Common {
        &self.common
    }

    fn run(self, context: &Context) -> Result<Answer> {
        let output = &context.output;
        match self.command.unwrap_or(Command::Fly(self.fly)) {
            Command::Fly(args) => args.run(context)?,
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

impl ExperimentArgs {
    fn planets(&self, context: &Context) -> Result<Vec<Planet>> {
        let stdin = Path::new("-");
        let both_piped = self.planets.as_deref() == Some(stdin)
            && self.file.as_deref().is_none_or(|file| file == stdin);
        ensure!(!both_piped, "the planets and the birds cannot both come from standard input");
        let mut choice = choice("planet", &self.planet);
        let mut chosen = Vec::new();
        for (index, planet) in
            read_planets(context, self.planets.as_deref())?.into_iter().enumerate()
        {
            let other_name =
                if self.planets.is_none() { dutch_name(index).as_bytes() } else { &planet.name };
            if choice.includes(&[&planet.name, other_name]) {
                chosen.push(planet);
            }
        }
        choice.finish().map_err(Error::msg)?;
        Ok(chosen)
    }

    fn birds(&self, context: &Context) -> Result<ChosenBirds> {
        Ok(ChosenBirds {
            table: Table::new(context.open(self.file.as_deref())?),
            choice: choice("bird", &self.bird),
        })
    }
}

/// The birds that were asked for, as they are read.
struct ChosenBirds {
    table: Table<Bird>,
    choice: Choice,
}

impl ChosenBirds {
    fn next(&mut self, wait: Wait) -> Result<Option<Bird>> {
        while let Some(bird) = self.table.next_record(wait).in_file(self.table.input().name())? {
            if self.choice.includes(&[&bird.name]) {
                return Ok(Some(bird));
            }
        }
        if wait == Wait::Yes {
            self.choice.finish().map_err(Error::msg)?;
        }
        Ok(None)
    }
}

fn choice(noun: &'static str, wishes: &[OsString]) -> Choice {
    Choice::new(noun, wishes.iter().map(|wish| wish.as_encoded_bytes().to_vec()))
}

fn records<R: Record>(input: Input) -> impl Iterator<Item = Result<R>> {
    let mut table = Table::new(input);
    std::iter::from_fn(move || {
        table.next_record(Wait::Yes).in_file(table.input().name()).transpose()
    })
}

fn read_planets(context: &Context, file: Option<&Path>) -> Result<Vec<Planet>> {
    match file {
        Some(_) => records(context.open(file)?).collect(),
        None => Ok(built_in_planets()),
    }
}

fn list(records: impl Iterator<Item = Result<impl Record>>, output: &Output) -> Result<()> {
    for (number, record) in (1u64..).zip(records) {
        let mut line = format!("{number}\t").into_bytes();
        push_name(&mut line, record?.name());
        line.push(b'\n');
        output.write(line)?;
    }
    Ok(())
}
