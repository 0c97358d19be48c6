//! `ca-run render`.

use anyhow::{Result, ensure};
use clap::Args;
use clap::builder::TypedValueParser;

use super::SeededRun;
use crate::automata::draw::album::{Album, Style};
use crate::automata::draw::picture::Fit;
use crate::automata::draw::theme::Theme;
use crate::automata::study::follow::Camera;
use crate::automata::world::cells::FARTHEST;
use crate::automata::{Frame, Generation, Rect};
use crate::cli::automata::{FrameSink, Loader, coordinate};
use crate::cli::console::{self, Console};
use crate::cli::picture::Format;
use crate::cli::{Context, arguments, values};
use crate::figure::{Animation, Medium};
use crate::text::{Fault, require};

/// The frames of a GIF are kept until the last has shown how large the viewport must be.
const LONGEST_FILM: usize = 512 << 20;
const LONGEST_STRIP: usize = 1000;

/// A longer strip goes on in further rows.
const USUAL_ROW: usize = 12;

#[derive(Args)]
#[command(mut_args(arguments::only_in_long_help(&["last", "edge", "size"])))]
pub struct RenderArgs {
    /// Draw gif, pdf, svg, png or text [default: by -o; text on a terminal]
    #[arg(long, value_name = "FORMAT", ignore_case = true, hide_possible_values = true)]
    pub to: Option<Format>,

    /// The side of a cell in pixels [default: 3, or what suits the size]
    #[arg(long, value_name = "N", value_parser = |text: &str| values::count_between(text, 1, 1000))]
    scale: Option<u64>,

    /// dark has the rule's colours; light is for paper
    #[arg(long, default_value = "dark", value_parser = themes(), ignore_case = true)]
    #[arg(hide_possible_values = true)]
    theme: Theme,

    /// Draw lines between the cells
    #[arg(long)]
    grid: bool,

    /// Draw the cells of a hexagonal rule as hexagons
    #[arg(long)]
    hex: bool,

    /// Write the generation under each frame
    #[arg(long)]
    label: bool,

    /// Name the states that can be seen
    #[arg(long)]
    legend: bool,

    /// Draw only this window, from its top left cell
    #[arg(long, value_name = "X,Y,WxH", value_parser = view, allow_hyphen_values = true)]
    view: Option<Rect>,

    /// Travel with a spaceship, and loop after whole periods (N is one)
    #[arg(long)]
    follow: bool,

    /// Draw all frames side by side, in one still picture
    #[arg(long)]
    strip: bool,

    /// The frames in a row of a strip [default: up to 12]
    #[arg(long, value_name = "N", hide_short_help = true)]
    #[arg(value_parser = |text: &str| values::count_between(text, 1, LONGEST_STRIP as u64))]
    per_row: Option<u64>,

    /// The time between the frames of a GIF
    #[arg(long, value_name = "MS", default_value = "60")]
    #[arg(value_parser = |text: &str| values::count_between(text, 0, 600_000))]
    delay: u64,

    #[command(flatten)]
    run: SeededRun,
}

fn themes() -> impl TypedValueParser<Value = Theme> {
    values::named([("dark", Theme::Dark), ("light", Theme::Light)])
}

fn view(text: &str) -> Result<Rect, String> {
    let [x, y, sides] = text.split(',').collect::<Vec<_>>()[..] else {
        return Err("expected X,Y,WxH, such as -10,-10,40x20".to_owned());
    };
    let (width, height) = values::size(sides, FARTHEST as u64)?;
    Ok(Rect {
        left: coordinate(x)?,
        top: coordinate(y)?,
        width: width as i64,
        height: height as i64,
    })
}

struct Film {
    frames: Vec<Frame>,
    /// The most frames to keep, which is 1 if only the last is drawn.
    most_frames: usize,
    size: usize,
}

impl FrameSink for Film {
    fn show(&mut self, frame: &Frame) -> Result<(), Fault> {
        if self.wants_last_only() {
            self.frames.clear();
        } else {
            self.size += size_of::<Frame>() + frame.cells.memory();
            require!(
                self.size <= LONGEST_FILM,
                "the frames of a GIF or a strip are limited to 512 MiB; take fewer with --every"
            );
            require!(
                self.frames.len() < self.most_frames,
                "a strip is limited to {LONGEST_STRIP} frames; take fewer with --every"
            );
        }
        self.frames.push(frame.clone());
        Ok(())
    }

    fn wants_last_only(&self) -> bool {
        self.most_frames == 1
    }
}

impl RenderArgs {
    pub fn run(&self, loader: &mut Loader) -> Result<()> {
        let context = loader.context;
        let medium = Format::resolve(self.to, context, "gif|pdf|svg|png|text")?.medium(context);
        ensure!(!self.run.args.is_endless(), "an endless run has no picture; give -n a number");
        ensure!(
            medium.is_some() || !self.strip,
            "a strip is a still picture; use pdf, svg, png or text"
        );
        self.note_idle_flags(context, medium);
        let most_frames = match medium {
            None => usize::MAX,
            Some(_) if self.strip => LONGEST_STRIP,
            Some(_) => 1,
        };
        let mut film = Film { frames: Vec::new(), most_frames, size: 0 };
        self.run.run(loader, 0, &mut film)?;
        ensure!(!film.frames.is_empty(), "there is no frame to draw");
        if self.follow && !film.wants_last_only() {
            self.follow(&mut film, loader)?;
        }

        let frames = film.frames;
        let album = Album::new(&frames, self.style(context, medium, frames.len()), &Console)?;
        if !matches!(medium, Some(Medium::Svg | Medium::Text(_))) {
            album.gallery.note_missing_glyphs(&Console);
        }
        if let Some(medium) = medium {
            let mosaics = Vec::from_iter(frames.iter().map(|frame| album.mosaic(frame)));
            return Ok(context
                .output
                .write_with_controls(album.gallery.render(&mosaics, medium)?)?);
        }
        console::begin_task("frames", Some(frames.len() as u64));
        let pixels =
            |number: usize| album.gallery.film_frame(album.mosaic(&frames[number]), number);
        let mut animation = Animation::new(&pixels(0)?, self.delay)?;
        if animation.delay() != self.delay {
            console::note(format_args!(
                "a GIF's delay is a multiple of 10 ms from 20 up, so {} becomes {}",
                self.delay,
                animation.delay()
            ));
        }
        for number in 0..frames.len() {
            context.output.write(animation.add(pixels(number)?)?)?;
            console::advance(1);
        }
        Ok(context.output.write(animation.finish()?)?)
    }

    fn note_idle_flags(&self, context: &Context, medium: Option<Medium>) {
        let note = |flags: &[&str], why| flags.iter().for_each(|flag| context.note_idle(flag, why));
        if medium.is_some() {
            note(&["delay"], "on a picture that is no GIF");
        }
        if medium.is_some() && !self.strip {
            note(
                &["every", "follow"],
                "on a picture of the last frame; a GIF or --strip has them all",
            );
        }
        if !self.strip {
            note(&["per-row"], "without --strip");
        }
        if let Some(Medium::Text(screen)) = medium {
            note(&["scale", "grid", "hex"], "on text");
            note(
                if screen.has_color { &[] } else { &["theme", "legend"] },
                "on text without colour",
            );
        }
    }

    fn follow(&self, film: &mut Film, loader: &Loader) -> Result<()> {
        let (args, settings) = (&self.run.args, self.run.args.settings(loader));
        let mut camera = Camera::on(&film.frames[0], settings)?;
        if let (None, [_, .., last]) = (&camera, &film.frames[..]) {
            camera = Camera::on(last, settings)?;
        }
        let Some(camera) = camera else {
            console::note("the pattern is not seen to repeat, so there is nothing to follow");
            return Ok(());
        };
        if let ([only], false) = (&film.frames[..], args.has_length()) {
            args.go_on(only.clone(), camera.cycle.period as Generation, loader, film)?;
        }
        film.frames.iter_mut().try_for_each(|frame| camera.steady(frame))?;
        if !self.strip {
            camera.close_loop(&mut film.frames, self.view)?.into_iter().for_each(console::note);
        }
        Ok(())
    }

    fn style(&self, context: &Context, medium: Option<Medium>, frame_count: usize) -> Style {
        let screen = match medium {
            Some(Medium::Text(screen)) => Some(screen),
            _ => None,
        };
        let fit = match screen {
            Some(screen) if context.output.is_terminal() => {
                Fit::Within(screen.columns as i64, 1000)
            }
            Some(_) => Fit::Within(1000, 1000),
            None => Fit::Scale(self.scale.map(|scale| scale as i64)),
        };
        let count = if self.strip { frame_count } else { 1 };
        // Rows of equal length look better than a full one and a straggler.
        let even = count.div_ceil(count.div_ceil(USUAL_ROW));
        let per_row = self.per_row.map_or(even, |asked| count.min(asked as usize));
        Style {
            fit,
            theme: self.theme,
            view: self.view,
            panels: (per_row, count.div_ceil(per_row)),
            has_grid: self.grid && screen.is_none(),
            has_hexagons: self.hex && screen.is_none(),
            has_labels: self.label,
            has_legend: self.legend && screen.is_none_or(|screen| screen.has_color),
        }
    }
}
