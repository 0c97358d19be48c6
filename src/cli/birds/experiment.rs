//! Which birds fly where: those of a table, or those that the flags make.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;

use crate::ballistics::choice::Choice;
use crate::ballistics::summary::Setting;
use crate::ballistics::sweep::{self, Combinations, Value, Variable};
use crate::ballistics::table::quantity::{self, Quantity};
use crate::ballistics::table::{MOST_RECORDS, Table, all_records};
use crate::ballistics::{Air, Bird, Planet, built_in_planets, dutch_name};
use crate::cli::Context;
use crate::text::{Fault, InFile, Input, Output, Wait};

type List = Vec<Value>;

/// The columns of a table of planets that only drag needs.
pub const AIR: [&Quantity; 2] = [&quantity::AIR_DENSITY, &quantity::DENSITY];

fn list(quantity: &'static Quantity) -> impl Fn(&str) -> Result<List, String> + Clone {
    move |text| sweep::values(text, quantity).map_err(|fault| fault.to_string())
}

#[derive(Args)]
pub struct ExperimentArgs {
    /// The table of birds [default: standard input]
    pub file: Option<PathBuf>,

    /// Read no table: fire at these speeds, such as '20 m/s'
    #[arg(long, value_name = "LIST", value_parser = list(&quantity::SPEED), conflicts_with = "file")]
    speed: Vec<List>,

    /// Fire at these angles, such as 30,45 or 15:75:15
    #[arg(long, value_name = "LIST", value_parser = list(&quantity::ANGLE))]
    #[arg(allow_hyphen_values = true)]
    angle: Vec<List>,

    /// In place of the planets, this gravity in m/s2
    #[arg(long, value_name = "LIST", value_parser = list(&quantity::GRAVITY))]
    #[arg(conflicts_with_all = ["planets", "planet"])]
    gravity: Vec<List>,

    /// Read the planets from FILE, not from the built-in table
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    planets: Option<PathBuf>,

    /// Only this planet, by name or number; may be repeated
    #[arg(long, value_name = "P")]
    planet: Vec<OsString>,

    /// Only this bird, by name or number; may be repeated
    #[arg(long, value_name = "B", conflicts_with = "speed", hide_short_help = true)]
    bird: Vec<OsString>,

    #[command(flatten)]
    pub platform: PlatformArgs,

    /// The mass of every bird, in kg [default: that of the table, or 1]
    #[arg(long, value_name = "LIST", value_parser = list(&quantity::MASS), hide_short_help = true)]
    mass: Vec<List>,

    /// The diameter of every bird, in metres [default: that of the table, or 0.2]
    #[arg(long, value_name = "LIST", value_parser = list(&quantity::DIAMETER), hide_short_help = true)]
    diameter: Vec<List>,

    /// The density of the air, in kg/m3 [default: the planet's; Earth's for --gravity]
    #[arg(long, value_name = "LIST", value_parser = list(&quantity::AIR_DENSITY), hide_short_help = true)]
    air_density: Vec<List>,
}

#[derive(Args)]
pub struct PlatformArgs {
    /// The height of the platform, in metres
    #[arg(long, value_name = "M", default_value_t = Bird::USUAL.height)]
    #[arg(value_parser = |text: &str| sweep::value(text, &quantity::HEIGHT).map_err(|fault| fault.to_string()))]
    height: f64,

    /// Add the resistance of the air
    #[arg(long)]
    drag: bool,
}

impl PlatformArgs {
    /// None leaves each bird the height that its table gives.
    pub fn height(&self, context: &Context) -> Option<f64> {
        context.has_flag("height").then_some(self.height)
    }

    pub fn air(&self) -> Air {
        if self.drag { Air::Resists } else { Air::Ignored }
    }
}

/// Which properties of a bird a command needs, besides its speed.
#[derive(Clone, Copy)]
pub struct Needs {
    pub angle: bool,
    /// The mass is needed even without drag.
    pub mass: bool,
    /// The diameter and the air are needed too, even without drag.
    pub body: bool,
}

impl Needs {
    pub const FLIGHT: Self = Self { angle: true, mass: false, body: false };
}

impl ExperimentArgs {
    pub fn planets(&self, context: &Context, needs: Needs) -> Result<Vec<Planet>> {
        let stdin = Path::new("-");
        let both_piped = self.planets.as_deref() == Some(stdin)
            && self.reads_birds()
            && self.file.as_deref().is_none_or(|file| file == stdin);
        ensure!(!both_piped, "the planets and the birds cannot both come from standard input");
        let variables: Vec<Variable<Planet>> = vec![
            Variable {
                values: self.gravity.concat(),
                prefix: "g = ",
                is_named: true,
                set: |it, size| it.gravity = size,
            },
            Variable {
                values: self.air_density.concat(),
                prefix: "air ",
                is_named: false,
                set: |it, size| it.air_density = size,
            },
        ];
        let combinations = &Combinations::new(variables, |planet| &mut planet.name)?;
        let chosen = if self.gravity.is_empty() {
            self.chosen_planets(context, needs)?
        } else {
            vec![Planet::NAMELESS]
        };
        ensure!(
            combinations.count() * chosen.len() as u64 <= MOST_RECORDS as u64,
            "the planets are limited to {MOST_RECORDS}"
        );
        let varied = |planet: Planet| {
            (0..combinations.count()).map(move |number| combinations.apply(number, planet.clone()))
        };
        let planets: Vec<_> = chosen.into_iter().flat_map(varied).collect();
        if planets.iter().all(|planet| planet.air_density == 0.0) {
            context
                .note_idle("drag", "where no planet has air: that takes an 'air density' above 0");
        }
        Ok(planets)
    }

    fn chosen_planets(&self, context: &Context, needs: Needs) -> Result<Vec<Planet>> {
        let mut choice = choice("planet", &self.planet);
        let reads_air = (self.platform.drag || needs.body) && self.air_density.is_empty();
        let unused = if reads_air { Vec::new() } else { Vec::from(AIR) };
        let mut planets = read_planets(context, self.planets.as_deref(), unused)?;
        planets.retain(|Planet { name, .. }| {
            choice.includes(&[name, if self.planets.is_none() { dutch_name(name) } else { name }])
        });
        choice.finish()?;
        Ok(planets)
    }

    pub fn reads_birds(&self) -> bool {
        self.speed.is_empty()
    }

    /// The table of birds, unless the flags make them.
    pub fn open(&self, context: &Context, rewrite: Option<&Output>) -> Result<Option<Input>> {
        self.reads_birds().then(|| context.open_for(self.file.as_deref(), rewrite)).transpose()
    }

    pub fn birds(&self, context: &Context, input: Option<Input>, needs: Needs) -> Result<Birds> {
        ensure!(input.is_some() || !self.angle.is_empty() || !needs.angle, "--speed needs --angle");
        if !needs.angle {
            context.note_idle("angle", "here, since the angles are the answer");
        }
        if !self.platform.drag {
            let flags =
                ["diameter", "air-density"].into_iter().chain((!needs.mass).then_some("mass"));
            flags.for_each(|flag| context.note_idle(flag, "on a flight without --drag"));
        }
        let angles = if needs.angle { self.angle.concat() } else { Vec::new() };
        let height = self.platform.height(context).map(|size| Value { size, name: String::new() });
        let variables: Vec<Variable<Bird>> = vec![
            Variable {
                values: self.speed.concat(),
                prefix: "",
                is_named: true,
                set: |it, size| it.speed = size,
            },
            Variable {
                values: angles,
                prefix: "",
                is_named: true,
                set: |it, size| it.angle = size,
            },
            Variable {
                values: self.mass.concat(),
                prefix: "",
                is_named: false,
                set: |it, size| it.mass = size,
            },
            Variable {
                values: self.diameter.concat(),
                prefix: "d = ",
                is_named: false,
                set: |it, size| it.diameter = size,
            },
            Variable {
                values: Vec::from_iter(height),
                prefix: "",
                is_named: false,
                set: |it, size| it.height = size,
            },
        ];
        Ok(Birds {
            unfinished: input.is_none().then_some((Bird::USUAL, 0)),
            table: input.map(|input| Table::new(input, self.unused(context, needs))),
            choice: choice("bird", &self.bird),
            combinations: Combinations::new(variables, |bird| &mut bird.name)?,
        })
    }

    /// The columns of a table of birds that this run does not need, or that a flag replaces.
    fn unused(&self, context: &Context, needs: Needs) -> Vec<&'static Quantity> {
        let drag = self.platform.drag;
        let uses = [
            (&quantity::MASS, (drag || needs.mass || needs.body) && self.mass.is_empty()),
            (&quantity::DIAMETER, (drag || needs.body) && self.diameter.is_empty()),
            (&quantity::DRAG_COEFFICIENT, drag),
            (&quantity::HEIGHT, self.platform.height(context).is_none()),
        ];
        uses.into_iter().filter(|(_, is_used)| !is_used).map(|(quantity, _)| quantity).collect()
    }

    /// The settings for which a flag gives a list of values.
    pub fn settings(&self, needs: Needs) -> impl Iterator<Item = Setting> {
        let lists = [
            (Setting::Speed, &self.speed[..]),
            (Setting::Angle, if needs.angle { &self.angle } else { &[] }),
            (Setting::Mass, &self.mass),
            (Setting::Diameter, &self.diameter),
            (Setting::AirDensity, &self.air_density),
        ];
        lists.into_iter().filter(|(_, list)| !list.is_empty()).map(|(setting, _)| setting)
    }

    /// What `--planet` selects, and what `--bird` selects.
    pub fn choices(&self) -> [Choice; 2] {
        [choice("planet", &self.planet), choice("bird", &self.bird)]
    }

    pub fn has_planets(&self) -> bool {
        self.planets.is_some()
    }

    pub fn changes_physics(&self) -> bool {
        let lists = [&self.angle, &self.gravity, &self.mass, &self.diameter, &self.air_density];
        self.has_planets()
            || self.platform.drag
            || self.platform.height != Bird::USUAL.height
            || lists.iter().any(|list| !list.is_empty())
    }
}

/// The birds that were asked for, as they are read or made.
pub struct Birds {
    table: Option<Table<Bird>>,
    choice: Choice,
    combinations: Combinations<Bird>,
    /// A bird, and the number of its next combination.
    unfinished: Option<(Bird, u64)>,
}

impl Birds {
    pub fn next(&mut self, wait: Wait) -> Result<Option<Bird>, Fault> {
        let next = match self.unfinished.take() {
            None => self.next_row(wait)?.map(|bird| (bird, 0)),
            unfinished => unfinished,
        };
        Ok(next.map(|(bird, number)| {
            if number + 1 < self.combinations.count() {
                self.unfinished = Some((bird.clone(), number + 1));
            }
            self.combinations.apply(number, bird)
        }))
    }

    fn next_row(&mut self, wait: Wait) -> Result<Option<Bird>, Fault> {
        let Some(table) = &mut self.table else { return Ok(None) };
        while let Some(bird) = table.next_record(wait).in_file(table.input().name())? {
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

pub fn read_planets(
    context: &Context,
    file: Option<&Path>,
    unused: Vec<&'static Quantity>,
) -> Result<Vec<Planet>> {
    match file {
        Some(_) => Ok(all_records(context.open(file)?, unused)?),
        None => Ok(built_in_planets()),
    }
}
