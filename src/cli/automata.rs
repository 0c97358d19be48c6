//! The flags that `life` and `ca-run` share.

use std::path::{Path, PathBuf};

use anyhow::{Error, Result, ensure};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::Context;
use super::values::{self, Seed};
use crate::automata::format::FrameReader;
use crate::automata::history::{self, Edit, Length, Plan, Selection};
use crate::automata::{Edge, Frame, Generation, Glyphs, LONGEST_SIDE, Rect, Rule, RuleSpec, World};
use crate::text::InFile;

/// The rule and the shape of a world.
#[derive(Args)]
pub struct WorldArgs {
    /// The rule, such as B36/S23 or HighLife
    #[arg(long)]
    rule: Option<RuleSpec>,

    /// The edge: border, plane, torus or infinite
    #[arg(long, value_parser = edges(), ignore_case = true, hide_possible_values = true)]
    edge: Option<Edge>,

    /// The size of the world; any input is centred in it
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<(i64, i64)>,
}

/// What a new world is like when no flag says otherwise.
pub struct Defaults {
    pub edge: Edge,
    pub size: (i64, i64),
}

impl WorldArgs {
    /// An empty world, and the area of it that a random fill covers.
    fn create(&self, defaults: &Defaults) -> Result<(Frame, Rect)> {
        let (width, height) = self.size.unwrap_or(defaults.size);
        let world = match self.rule.as_ref().and_then(|spec| spec.world) {
            Some(world) => {
                let extent = world.extent(Rect::at_origin(width, height));
                let size_agrees =
                    self.size.is_none_or(|size| size == (extent.width, extent.height));
                let edge_agrees = self.edge.is_none_or(|edge| edge == world.edge);
                ensure!(
                    size_agrees && edge_agrees,
                    "the rule names {world}; leave out --size and --edge"
                );
                world
            }
            None => World::of_grid(self.edge.unwrap_or(defaults.edge), width, height)
                .map_err(Error::msg)?,
        };
        let rule = self.rule.as_ref().map_or(Rule::LIFE, |spec| spec.rule.clone());
        let area = Rect::at_origin(world.width.unwrap_or(width), world.height.unwrap_or(height));
        Ok((Frame::empty(rule, world), area))
    }

    pub fn empty(&self, defaults: &Defaults) -> Result<Frame> {
        Ok(self.create(defaults)?.0)
    }

    fn edit(&self) -> Option<Edit<'_>> {
        let edit = |frame: &mut Frame| {
            if let Some(spec) = &self.rule {
                frame.set_rule(spec).map_err(Error::msg)?;
            }
            frame.reshape(self.edge, self.size).map_err(Error::msg)
        };
        (self.rule.is_some() || self.edge.is_some() || self.size.is_some())
            .then(|| Box::new(edit) as Edit)
    }
}

#[derive(Args)]
pub struct SoupArgs {
    #[command(flatten)]
    world: WorldArgs,

    /// The percentage of cells that live
    #[arg(long, value_name = "PERCENT", default_value = "30", value_parser = percentage)]
    density: f64,

    /// A number, or 'random' to pick one and report it
    #[arg(long, value_name = "N", default_value = "0")]
    seed: Seed,
}

impl SoupArgs {
    pub fn soup(&self, defaults: &Defaults) -> Result<Frame> {
        let (Frame { rule, world, .. }, area) = self.world.create(defaults)?;
        Frame::soup(rule, world, area, self.density, self.seed.resolve()).map_err(Error::msg)
    }
}

/// How far to run, and which frames to show.
#[derive(Args)]
pub struct RunArgs {
    /// The input [default: standard input]
    file: Option<PathBuf>,

    /// Run N generations, such as 100, 1e6, 2^30 or inf
    #[arg(short = 'n', long, value_name = "N", value_parser = length)]
    generations: Option<Length>,

    /// Print only the final frame
    #[arg(long, conflicts_with_all = ["every", "at"])]
    last: bool,

    /// Print the multiples of K, and the final frame
    #[arg(long, value_name = "K", value_parser = interval, conflicts_with = "at")]
    every: Option<Generation>,

    /// Print just these generations, running as far as needed
    #[arg(long, value_name = "G,...", value_delimiter = ',', value_parser = values::count)]
    at: Vec<Generation>,

    #[command(flatten)]
    world: WorldArgs,
}

impl RunArgs {
    /// Runs for `default` generations, unless the flags say how many.
    pub fn run(
        &self,
        context: &Context,
        default: Generation,
        named: Glyphs,
        show: impl FnMut(&Frame) -> Result<()>,
    ) -> Result<()> {
        let length = self.generations.unwrap_or(Length::Generations(default));
        ensure!(
            !(self.last && length == Length::Endless),
            "an endless run has no last frame; use --every"
        );
        let selection = match self.every {
            Some(step) => Selection::Every(step),
            None if self.last => Selection::Last,
            None if self.at.is_empty() => Selection::All,
            None => Selection::At(self.at.iter().copied().collect()),
        };
        let plan = Plan { edit: self.world.edit(), length, selection, level: context.level };
        read(context, self.file.as_deref(), named, |reader| history::extend(reader, plan, show))
    }
}

/// Passes the frames of `file` through, with a change to the last.
pub fn edit_last(
    context: &Context,
    file: Option<&Path>,
    named: Glyphs,
    edit: Edit,
    show: impl FnMut(&Frame) -> Result<()>,
) -> Result<()> {
    let length = Length::Generations(0);
    let plan = Plan { edit: Some(edit), length, selection: Selection::All, level: context.level };
    read(context, file, named, |reader| history::extend(reader, plan, show))
}

pub fn read<T>(
    context: &Context,
    file: Option<&Path>,
    named: Glyphs,
    job: impl FnOnce(&mut FrameReader) -> Result<T>,
) -> Result<T> {
    let input = context.open(file)?;
    let name = input.name().to_owned();
    job(&mut FrameReader::new(input, named).in_file(&name)?).in_file(&name)
}

fn edges() -> impl TypedValueParser<Value = Edge> {
    PossibleValuesParser::new(Edge::ALL.map(Edge::name)).try_map(|name| name.parse::<Edge>())
}

pub fn size(text: &str) -> Result<(i64, i64), String> {
    values::size(text, LONGEST_SIDE as u64).map(|(width, height)| (width as i64, height as i64))
}

fn percentage(text: &str) -> Result<f64, String> {
    let percent = values::finite(text.trim_end_matches('%')).ok();
    percent
        .filter(|percent| (0.0..=100.0).contains(percent))
        .ok_or_else(|| "expected 0 to 100".to_owned())
}

fn length(text: &str) -> Result<Length, String> {
    if text.eq_ignore_ascii_case("inf") {
        Ok(Length::Endless)
    } else {
        values::count(text).map(Length::Generations)
    }
}

fn interval(text: &str) -> Result<Generation, String> {
    Some(values::count(text)?)
        .filter(|&step| step > 0)
        .ok_or_else(|| "expected 1 or more".to_owned())
}
