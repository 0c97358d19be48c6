//! The flags that `life` and `ca-run` share.

mod loader;
mod play;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use clap::builder::TypedValueParser;

pub use self::loader::{Loader, LoaderArgs};
pub use self::play::PlayArgs;
use super::Context;
use super::values::{self, Seed};
use crate::automata::engine::{Choice, Settings};
use crate::automata::format::{self, FrameReader};
pub use crate::automata::study::history::FrameSink;
use crate::automata::study::history::{self, Edit, Length, Plan, Selection};
use crate::automata::{
    Cells, Edge, Frame, Generation, Glyphs, LONGEST_SIDE, Rect, Remedy, Rule, RuleSpec, Topology,
    percentage,
};
use crate::cli::console::{self, Console};
use crate::text::{Fault, Monitor};

/// The rule and the shape of a world.
#[derive(Args)]
pub struct WorldArgs {
    /// The rule, such as B36/S23, HighLife or a .rule file
    #[arg(long)]
    rule: Option<String>,

    /// The edge, such as border, plane, torus or infinite
    #[arg(long, value_parser = edges(), ignore_case = true, hide_possible_values = true)]
    edge: Option<Edge>,

    /// The size of the world; any input is centred in it
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<(i64, i64)>,
}

/// What a new world is like when no flag says otherwise.
pub struct Defaults {
    pub rule: &'static str,
    pub edge: Edge,
    pub size: (i64, i64),
}

impl WorldArgs {
    pub fn spec(&self, loader: &mut Loader) -> Result<Option<RuleSpec>> {
        self.rule.as_deref().map(|text| loader.choose(text)).transpose()
    }

    /// An empty world, and the area of it that a random fill covers.
    fn create(&self, loader: &mut Loader, defaults: &Defaults) -> Result<(Frame, Rect)> {
        let spec = loader.choose(self.rule.as_deref().unwrap_or(defaults.rule))?;
        let (width, height) = self.size.unwrap_or(defaults.size);
        let world = match spec.world {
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
            None => Topology::of_grid(self.edge.unwrap_or(defaults.edge), width, height)?,
        };
        let area = world.soup_area((width, height));
        let frame = Frame::empty(spec.rule, world);
        frame.check_world()?;
        Ok((frame, area))
    }

    pub fn empty(&self, loader: &mut Loader, defaults: &Defaults) -> Result<Frame> {
        let frame = self.create(loader, defaults)?.0;
        if frame.world == Topology::INFINITE {
            loader.context.note_idle("size", "on an empty world that is infinite");
        }
        Ok(frame)
    }

    /// An infinite world of Life with these cells, changed as the flags say.
    pub fn holding(&self, cells: Cells, loader: &mut Loader) -> Result<Frame> {
        let (drawn, empty) = (Some(cells.bounds()), Frame::empty(Rule::life(), Topology::INFINITE));
        let mut frame = Frame { cells: cells.into(), drawn, ..empty };
        self.edit(self.spec(loader)?).map_or(Ok(()), |edit| edit(&mut frame))?;
        Ok(frame)
    }

    /// The last frame of `file`, changed as the flags say.
    fn read_last(&self, loader: &mut Loader, file: Option<&Path>, named: Glyphs) -> Result<Frame> {
        let spec = self.spec(loader)?;
        loader.read(file, named, spec.clone(), |reader| self.last_of(reader, spec))
    }

    pub fn last_of(
        &self,
        reader: &mut FrameReader,
        spec: Option<RuleSpec>,
    ) -> Result<Frame, Fault> {
        let mut frame = reader.last()?;
        self.edit(spec)
            .map_or(Ok(()), |edit| edit(&mut frame))
            .map_err(|error| reader.locate(error))?;
        Ok(frame)
    }

    /// `spec` is what [`spec`](Self::spec) gave.
    fn edit(&self, spec: Option<RuleSpec>) -> Option<Edit<'_>> {
        let edit = move |frame: &mut Frame| {
            spec.map_or(Ok(()), |spec| frame.set_rule(&spec))?;
            frame.reshape(self.edge, self.size)?;
            frame.check_world()
        };
        (self.rule.is_some() || self.edge.is_some() || self.size.is_some())
            .then(|| Box::new(edit) as Edit)
    }
}

#[derive(Args)]
pub struct SoupArgs {
    #[command(flatten)]
    pub world: WorldArgs,

    /// The percentage of cells that live
    #[arg(long, value_name = "PERCENT", default_value = "30", value_parser = percentage)]
    density: f64,

    /// A number, or 'random' to pick one and report it
    #[arg(long, value_name = "N", default_value = "0")]
    seed: Seed,
}

impl SoupArgs {
    pub fn soup(&self, loader: &mut Loader, defaults: &Defaults) -> Result<Frame> {
        let (Frame { rule, world, .. }, area) = self.world.create(loader, defaults)?;
        Ok(Frame::soup(rule, world, area, self.density, self.seed.resolve())?)
    }
}

const USUAL_MEMORY: usize = 2 << 30;

#[derive(Args, Default)]
pub struct EngineArgs {
    /// How to compute; the output is the same
    #[arg(long, default_value = "auto", value_parser = engines(), ignore_case = true)]
    #[arg(hide_short_help = true)]
    engine: Choice,

    /// The most memory for the engine, such as 500M [default: 2G]
    #[arg(long, value_name = "SIZE", value_parser = values::bytes, hide_short_help = true)]
    max_memory: Option<usize>,
}

fn engines() -> impl TypedValueParser<Value = Choice> {
    values::named([
        ("auto", Choice::Auto),
        ("dense", Choice::Dense),
        ("hashlife", Choice::HashLife),
    ])
}

impl EngineArgs {
    pub fn settings(&self, loader: &Loader) -> Settings {
        Settings {
            choice: self.engine,
            max_memory: self.max_memory.unwrap_or(USUAL_MEMORY),
            level: loader.context.level,
            threads: loader.context.threads,
            monitor: &console::Console,
        }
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

    /// Stop at the first repeated state; keeps a hash of each
    #[arg(long, conflicts_with = "at", hide_short_help = true)]
    until_stable: bool,

    #[command(flatten)]
    world: WorldArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

impl RunArgs {
    pub fn is_endless(&self) -> bool {
        self.generations == Some(Length::Endless) && !self.until_stable && self.at.is_empty()
    }

    pub fn shows_one_frame(&self) -> bool {
        self.last || self.at.len() == 1
    }

    /// Runs for `default` generations, unless the flags say how many. `seed` replaces that of
    /// the last frame.
    pub fn run(
        &self,
        loader: &mut Loader,
        default: Generation,
        seed: Option<u64>,
        sink: &mut impl FrameSink,
    ) -> Result<()> {
        let default =
            if self.until_stable { Length::Endless } else { Length::Generations(default) };
        let length = self.generations.unwrap_or(default);
        ensure!(!(self.last && self.is_endless()), "an endless run has no last frame; use --every");
        let context = loader.context;
        if !self.at.is_empty() && self.generations.is_some() {
            console::note("-n has no effect with --at, which runs as far as it needs");
        }
        let selection = match self.every {
            _ if sink.wants_last_only() && self.at.is_empty() => Selection::Last,
            Some(step) => Selection::Every(step),
            None if self.last => Selection::Last,
            None if self.at.is_empty() => Selection::All,
            None => Selection::At(self.at.iter().copied().collect()),
        };
        let spec = self.world.spec(loader)?;
        let mut edit = self.world.edit(spec.clone());
        if let Some(seed) = seed {
            edit = Some(Box::new(move |frame: &mut Frame| {
                frame.seed = seed;
                edit.map_or(Ok(()), |edit| edit(frame))?;
                note_idle_seed(context, &frame.rule);
                Ok(())
            }));
        }
        let plan = Plan {
            edit,
            length,
            selection,
            until_stable: self.until_stable,
            engine: self.engine.settings(loader),
        };
        follow(loader, self.file.as_deref(), spec, plan, sink)
    }
}

/// For a `--seed` that serves only the rule, and no random fill.
pub fn note_idle_seed(context: &Context, rule: &Rule) {
    if !rule.dynamics.draws_lots() {
        context.note_idle("seed", format_args!("under {rule}, which draws no lots"));
    }
}

/// Shows the frames of `file`, with any change to the last.
pub fn pass_through(
    loader: &Loader,
    file: Option<&Path>,
    edit: Option<Edit>,
    sink: &mut impl FrameSink,
) -> Result<()> {
    let plan = Plan {
        edit,
        length: Length::Generations(0),
        selection: Selection::All,
        until_stable: false,
        engine: EngineArgs::default().settings(loader),
    };
    follow(loader, file, None, plan, sink)
}

fn follow(
    loader: &Loader,
    file: Option<&Path>,
    chosen: Option<RuleSpec>,
    plan: Plan,
    sink: &mut impl FrameSink,
) -> Result<()> {
    loader.read(file, sink.named_glyphs(), chosen, |reader| history::extend(reader, plan, sink))
}

/// A coordinate, a row or a column. On an infinite plane rows and columns go on below 1.
pub fn coordinate(text: &str) -> Result<i64, String> {
    format::coordinate(text.trim()).ok_or_else(|| "expected a whole number within 2^60".to_owned())
}

/// Only RLE takes a rule's text along.
pub fn note_lost_rule(frame: &Frame) {
    if frame.rule.source.is_some() {
        let note = Fault::new(format!("these frames hold only the name {}", frame.rule));
        Console.note(note.with(Remedy::PassRuleOn));
    }
}

fn edges() -> impl TypedValueParser<Value = Edge> {
    values::named(Edge::ALL.map(|edge| (edge.name(), edge)))
}

pub fn size(text: &str) -> Result<(i64, i64), String> {
    values::size(text, LONGEST_SIDE as u64).map(|(width, height)| (width as i64, height as i64))
}

pub fn length(text: &str) -> Result<Length, String> {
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
