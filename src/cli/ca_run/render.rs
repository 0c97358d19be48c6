//! `ca-run render`.

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::SeededRun;
use crate::automata::Frame;
use crate::automata::draw::picture::{Cover, Fit};
use crate::cli::automata::{FrameSink, Loader};
use crate::cli::picture::Format;
use crate::cli::{console, values};
use crate::figure::{Animation, Medium};
use crate::text::{Fault, require};

/// The frames of a GIF are kept until the last has shown how large the viewport must be.
const LONGEST_FILM: usize = 512 << 20;

#[derive(Args)]
pub struct RenderArgs {
    /// Draw gif, pdf, svg, png or text [default: by -o; text on a terminal]
    #[arg(long, value_name = "FORMAT", ignore_case = true, hide_possible_values = true)]
    pub to: Option<Format>,

    /// The side of a cell in pixels [default: 3, or what suits the size]
    #[arg(long, value_name = "N", value_parser = |text: &str| values::count_between(text, 1, 1000))]
    scale: Option<u64>,

    /// The time between the frames of a GIF
    #[arg(long, value_name = "MS", default_value = "60")]
    #[arg(value_parser = |text: &str| values::count_between(text, 0, 600_000))]
    delay: u64,

    #[command(flatten)]
    run: SeededRun,
}

struct Film {
    frames: Vec<Frame>,
    keeps_all: bool,
    size: usize,
}

impl FrameSink for Film {
    fn show(&mut self, frame: &Frame) -> Result<(), Fault> {
        if self.keeps_all {
            self.size += size_of::<Frame>() + frame.cells.memory();
            require!(
                self.size <= LONGEST_FILM,
                "the frames of a GIF are limited to 512 MiB; take fewer with --every"
            );
        } else {
            self.frames.clear();
        }
        self.frames.push(frame.clone());
        Ok(())
    }

    fn wants_last_only(&self) -> bool {
        !self.keeps_all
    }
}

impl RenderArgs {
    pub fn run(&self, loader: &mut Loader) -> Result<()> {
        let context = loader.context;
        let medium = Format::resolve(self.to, context, "gif|pdf|svg|png|text")?.medium(context);
        ensure!(!self.run.args.is_endless(), "an endless run has no picture; give -n a number");
        if medium.is_some() {
            context.note_idle("delay", "on a picture that is no GIF");
            context.note_idle("every", "on a picture that is no GIF: it shows the last frame");
        }
        if let Some(Medium::Text(_)) = medium {
            context.note_idle("scale", "on text");
        }
        let mut film = Film { frames: Vec::new(), keeps_all: medium.is_none(), size: 0 };
        self.run.run(loader, 0, &mut film)?;

        let mut cover = Cover::default();
        film.frames.iter().try_for_each(|frame| cover.include(frame))?;
        let viewport = cover.viewport(match medium {
            Some(Medium::Text(screen)) if context.output.is_terminal() => {
                Fit::Within(screen.columns as i64, 1000)
            }
            Some(Medium::Text(_)) => Fit::Within(1000, 1000),
            _ => Fit::Scale(self.scale.map(|scale| scale as i64)),
        })?;
        if viewport.cells_per_dot() > 1 {
            console::note(format_args!(
                "each dot stands for {0}x{0} cells",
                viewport.cells_per_dot()
            ));
        }
        let first = viewport.mosaic(film.frames.first().context("there is no frame to draw")?);
        if let Some(medium) = medium {
            return Ok(context.output.write(first.render(medium)?)?);
        }
        console::begin_task("frames", Some(film.frames.len() as u64));
        let mut animation = Animation::new(&first, self.delay)?;
        for frame in film.frames {
            context.output.write(animation.add(viewport.mosaic(&frame))?)?;
            console::advance(1);
        }
        Ok(context.output.write(animation.finish()?)?)
    }
}
