//! How `life` shows its frames.

use std::time::{Duration, Instant};

use anyhow::Result;
use bstr::ByteSlice;
use clap::Args;

use crate::automata::format::OutputCapacity;
use crate::automata::format::grid_writer::{GridWriter, Style, View};
use crate::automata::{Frame, Glyphs};
use crate::cli::automata::{FrameSink, coordinate, size};
use crate::cli::console;
use crate::text::{Fault, Output};

const CLEAR_SCREEN: &str = "\x1b[H\x1b[2J";
const GO_HOME: &str = "\x1b[H";
const CLEAR_TO_LINE_END: &str = "\x1b[K\n";
const CLEAR_BELOW: &str = "\x1b[J";

#[derive(Args)]
pub struct GlyphArgs {
    /// The character of a live cell, on input and output
    #[arg(long, value_name = "C", value_parser = Glyphs::parse, allow_hyphen_values = true)]
    #[arg(hide_short_help = true)]
    alive: Option<char>,

    /// The character of a dead cell, on input and output
    #[arg(long, value_name = "C", value_parser = Glyphs::parse, allow_hyphen_values = true)]
    #[arg(hide_short_help = true)]
    dead: Option<char>,
}

#[derive(Args)]
pub struct DisplayArgs {
    #[command(flatten)]
    glyphs: GlyphArgs,

    /// Leave out the header
    #[arg(long, hide_short_help = true)]
    no_header: bool,

    /// Print only this window of the world
    #[arg(long, value_name = "ROW,COL,WxH", value_parser = view, allow_hyphen_values = true)]
    #[arg(hide_short_help = true)]
    view: Option<View>,
}

impl GlyphArgs {
    pub fn named(&self) -> Glyphs {
        Glyphs { alive: self.alive, dead: self.dead }
    }
}

fn view(text: &str) -> Result<View, String> {
    let [row, column, sides] = text.split(',').collect::<Vec<_>>()[..] else {
        return Err("expected ROW,COL,WxH, such as 1,1,80x20".to_owned());
    };
    let (width, height) = size(sides)?;
    Ok(View { row: coordinate(row)?, column: coordinate(column)?, width, height })
}

pub struct Screen<'a> {
    output: &'a Output,
    writer: GridWriter,
    named: Glyphs,
    is_bare: bool,
    delay: Option<Duration>,
    last_shown: Option<Instant>,
}

impl<'a> Screen<'a> {
    pub fn new(args: &DisplayArgs, output: &'a Output) -> Self {
        let writer = GridWriter::new(Style {
            glyphs: args.glyphs.named(),
            is_bare: args.no_header,
            view: args.view,
        });
        let (named, is_bare) = (args.glyphs.named(), args.no_header);
        Self { output, writer, named, is_bare, delay: None, last_shown: None }
    }

    pub fn paced(self, milliseconds: Option<u64>) -> Self {
        Self { delay: milliseconds.map(Duration::from_millis), ..self }
    }
}

impl FrameSink for Screen<'_> {
    fn shows_flips(&self) -> bool {
        true
    }

    fn shows_edge(&self) -> bool {
        true
    }

    fn named_glyphs(&self) -> Glyphs {
        self.named
    }

    fn capacity(&self) -> Option<OutputCapacity> {
        Some(OutputCapacity { comments: !self.is_bare, rule: false })
    }

    fn show(&mut self, frame: &Frame) -> Result<(), Fault> {
        if let Some((delay, shown)) = self.delay.zip(self.last_shown) {
            console::end_task();
            std::thread::sleep(delay.saturating_sub(shown.elapsed()));
        }
        let is_first = self.last_shown.replace(Instant::now()).is_none();
        if is_first {
            crate::cli::automata::note_lost_rule(frame);
        }
        let output = self.output;
        if self.delay.is_some() && output.is_terminal() && crate::tui::abilities::can_animate() {
            output.write_with_controls(if is_first { CLEAR_SCREEN } else { GO_HOME })?;
            self.writer.write(frame, |lines| {
                lines.lines().try_for_each(|line| {
                    output.write(line).and_then(|()| output.write_with_controls(CLEAR_TO_LINE_END))
                })
            })?;
            output.write_with_controls(CLEAR_BELOW)?;
        } else {
            output.write(if self.is_bare && !is_first { "!\n" } else { "" })?;
            self.writer.write(frame, |lines| output.write(lines))?;
        }
        if self.delay.is_some() {
            output.flush()?;
        }
        Ok(())
    }
}
