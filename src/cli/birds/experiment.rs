//! Which birds fly where, and how they are sampled.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;

use crate::ballistics::choice::Choice;
use crate::ballistics::table::{Table, all_records};
use crate::ballistics::trajectory::Sampling;
use crate::ballistics::{Bird, Planet, Platform, built_in_planets, dutch_name};
use crate::cli::{Context, values};
use crate::text::{Fault, InFile, Input, Wait};

const USUAL_HEIGHT: f64 = 10.0;
const USUAL_DURATION: f64 = 30.0;
const USUAL_SAMPLES: u64 = 100;

#[derive(Args)]
pub struct ExperimentArgs {
    /// The table of birds [default: standard input]
    pub file: Option<PathBuf>,

    /// Read the planets from FILE, not from the built-in table
    #[arg(long, value_name = "FILE")]
    planets: Option<PathBuf>,

    /// Only this planet, by name or number; may be repeated
    #[arg(long, value_name = "P")]
    planet: Vec<OsString>,

    /// Only this bird, by name or number; may be repeated
    #[arg(long, value_name = "B")]
    bird: Vec<OsString>,

    #[command(flatten)]
    platform: PlatformArgs,
}

#[derive(Args)]
pub struct PlatformArgs {
    /// The height of the platform, in metres
    #[arg(long, value_name = "M", default_value_t = USUAL_HEIGHT, value_parser = up_to_a_trillion)]
    height: f64,

    /// Add the resistance of the air
    #[arg(long)]
    drag: bool,
}

#[derive(Args)]
pub struct SamplingArgs {
    /// The last time, in seconds
    #[arg(long, value_name = "S", default_value_t = USUAL_DURATION, value_parser = up_to_a_trillion)]
    duration: f64,

    /// Let the last time be the moment of impact
    #[arg(long, conflicts_with = "duration")]
    landing: bool,

    /// The number of times, both ends included
    #[arg(long, value_name = "N", default_value_t = USUAL_SAMPLES)]
    #[arg(value_parser = |text: &str| values::count_between(text, 2, 1_000_000_000))]
    samples: u64,
}

fn up_to_a_trillion(text: &str) -> Result<f64, String> {
    let value = Some(values::finite(text)?).filter(|value| (0.0..=1e12).contains(value));
    value.ok_or_else(|| "expected a number from 0 to 1e12".to_owned())
}

impl PlatformArgs {
    pub fn platform(&self) -> Platform {
        Platform { height: self.height, has_drag: self.drag }
    }
}

impl SamplingArgs {
    pub fn on(&self, platform: Platform) -> Sampling {
        Sampling {
            platform,
            duration: (!self.landing).then_some(self.duration),
            samples: self.samples,
        }
    }

    pub fn is_usual(&self) -> bool {
        (self.duration, self.landing, self.samples) == (USUAL_DURATION, false, USUAL_SAMPLES)
    }
}

impl ExperimentArgs {
    pub fn planets(&self, context: &Context) -> Result<Vec<Planet>> {
        let stdin = Path::new("-");
        let both_piped = self.planets.as_deref() == Some(stdin)
            && self.file.as_deref().is_none_or(|file| file == stdin);
        ensure!(!both_piped, "the planets and the birds cannot both come from standard input");
        let mut choice = choice("planet", &self.planet);
        let mut chosen = Vec::new();
        for planet in read_planets(context, self.planets.as_deref())? {
            let other_name =
                if self.planets.is_none() { dutch_name(&planet.name) } else { &planet.name };
            if choice.includes(&[&planet.name, other_name]) {
                chosen.push(planet);
            }
        }
        choice.finish()?;
        if chosen.iter().all(|planet| planet.air_density == 0.0) {
            context
                .note_idle("drag", "where no planet has air: that takes an 'air density' above 0");
        }
        Ok(chosen)
    }

    pub fn birds(&self, input: Input) -> ChosenBirds {
        ChosenBirds { table: Table::new(input), choice: choice("bird", &self.bird) }
    }

    /// Of planets, and of birds.
    pub fn choices(&self) -> [Choice; 2] {
        [choice("planet", &self.planet), choice("bird", &self.bird)]
    }

    pub fn platform(&self) -> Platform {
        self.platform.platform()
    }

    pub fn has_planets(&self) -> bool {
        self.planets.is_some()
    }

    pub fn changes_physics(&self) -> bool {
        self.has_planets() || self.platform.drag || self.platform.height != USUAL_HEIGHT
    }
}

/// The birds that were asked for, as they are read.
pub struct ChosenBirds {
    table: Table<Bird>,
    choice: Choice,
}

impl ChosenBirds {
    pub fn next(&mut self, wait: Wait) -> Result<Option<Bird>, Fault> {
        while let Some(bird) = self.table.next_record(wait).in_file(self.table.input().name())? {
            if self.choice.includes(&[&bird.name]) {
                return Ok(Some(bird));
            }
        }
        if wait == Wait::Yes {
            self.choice.finish()?;
        }
        Ok(None)
    }
}

fn choice(noun: &'static str, wishes: &[OsString]) -> Choice {
    Choice::new(noun, wishes.iter().map(|wish| wish.as_encoded_bytes().to_vec()))
}

pub fn read_planets(context: &Context, file: Option<&Path>) -> Result<Vec<Planet>> {
    match file {
        Some(_) => Ok(all_records(context.open(file)?)?),
        None => Ok(built_in_planets()),
    }
}
