//! `life play` and `ca-run play`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;

use super::{Defaults, EngineArgs, Loader, SoupArgs};
use crate::automata::Glyphs;
use crate::cli::{Answer, console, watcher};
use crate::text::Output;
use crate::tui::viewer::{Flavor, Setup, Tty, Viewer};

#[derive(Args)]
pub struct PlayArgs {
    /// The pattern to start from [default: what is piped in, or a new world]
    file: Option<PathBuf>,

    #[command(flatten)]
    soup: SoupArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

impl PlayArgs {
    pub fn run(
        &self,
        loader: &mut Loader,
        flavor: Flavor,
        defaults: &Defaults,
        named: Glyphs,
        record: Option<&Path>,
    ) -> Result<Answer> {
        let (tty, world) = (Tty::find()?, &self.soup.world);
        let create = |path| loader.context.create_aside("record", path);
        let recording = record.map(create).transpose()?;
        ensure!(
            !recording.as_ref().is_some_and(Output::is_terminal),
            "--record needs a file, not a terminal"
        );
        let output = &loader.context.output;
        let is_given = self.file.is_some() || !io::stdin().is_terminal();
        let (mut frame, area) = if is_given {
            let input = loader.context.open_for(self.file.as_deref(), Some(output))?;
            let frame = world.read_last(loader, input, named)?;
            // If the file cannot be replaced, that must be said before play and not after it.
            output.flush()?;
            let area = frame.world.soup_area(defaults.size);
            (frame, area)
        } else {
            world.create(loader, defaults)?
        };
        let states = frame.rule.state_count;
        ensure!(
            flavor == Flavor::CaRun || states == 2,
            "{} has {states} states; use 'ca-run play'",
            frame.rule
        );
        frame.glyphs = named.or(frame.glyphs);
        frame.glyphs.pair()?;

        let (density, seed, engine) =
            (self.soup.density, self.soup.seed.resolve(), self.engine.settings(loader));
        let mut viewer =
            Viewer::new(Setup { flavor, frame, is_given, area, density, seed, engine, recording })?;
        watcher::stop();
        console::silence_notes();
        let played = viewer.play(tty);
        let recorded = viewer.finish_recording();
        let signal = played?;
        if !output.is_terminal() {
            viewer.write(output)?;
        }
        recorded.map(|()| signal.map_or(Answer::Yes, Answer::Interrupted))
    }
}
