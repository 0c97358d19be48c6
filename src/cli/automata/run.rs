//! The flags that say how far to run, how, and which frames to show.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use clap::builder::TypedValueParser;

use super::{FrameSink, Loader, WorldArgs, note_idle_seed};
use crate::automata::engine::{Choice, Settings};
use crate::automata::study::history::{self, Length, Plan, Selection};
use crate::automata::{Frame, Generation, RuleSpec};
use crate::cli::{console, values};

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

    /// Whether the flags say how far to run.
    pub fn has_length(&self) -> bool {
        self.generations.is_some() || self.until_stable || !self.at.is_empty()
    }

    pub fn settings(&self, loader: &Loader) -> Settings {
        self.engine.settings(loader)
    }

    /// Shows the generations that follow `frame`, as far as the flags choose them.
    pub fn go_on(
        &self,
        frame: Frame,
        count: Generation,
        loader: &Loader,
        sink: &mut impl FrameSink,
    ) -> Result<()> {
        let end = Length::Generations(count).end(&frame)?;
        let plan = Plan {
            selection: self.selection(sink),
            engine: self.settings(loader),
            ..standstill(loader)
        };
        Ok(history::evolve(frame, end, &plan, sink)?)
    }

    fn selection(&self, sink: &impl FrameSink) -> Selection {
        match self.every {
            _ if sink.wants_last_only() && self.at.is_empty() => Selection::Last,
            Some(step) => Selection::Every(step),
            None if self.last => Selection::Last,
            None if self.at.is_empty() => Selection::All,
            None => Selection::At(self.at.iter().copied().collect()),
        }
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
        let selection = self.selection(sink);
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

/// Shows the frames of `file` as they are.
pub fn pass_through(loader: &Loader, file: Option<&Path>, sink: &mut impl FrameSink) -> Result<()> {
    follow(loader, file, None, standstill(loader), sink)
}

pub(super) fn standstill(loader: &Loader) -> Plan<'static> {
    Plan {
        edit: None,
        length: Length::Generations(0),
        selection: Selection::All,
        until_stable: false,
        engine: EngineArgs::default().settings(loader),
    }
}

pub(super) fn follow(
    loader: &Loader,
    file: Option<&Path>,
    chosen: Option<RuleSpec>,
    plan: Plan,
    sink: &mut impl FrameSink,
) -> Result<()> {
    let context = loader.context;
    let input = context.open_for(file, sink.capacity().map(|_| &context.output))?;
    loader.read(input, sink.named_glyphs(), chosen, |reader| history::extend(reader, plan, sink))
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
