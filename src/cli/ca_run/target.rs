//! The formats in which `ca-run` writes its frames.

use anyhow::Result;
use clap::Args;
use clap::builder::TypedValueParser;

use crate::automata::Frame;
use crate::automata::format::writer::{Format, FrameWriter};
use crate::automata::format::{OutputCapacity, golly};
use crate::cli::automata::{self, FrameSink};
use crate::cli::{Context, console, values};
use crate::text::{Fault, Output};

#[derive(Args, Default)]
pub struct TargetArgs {
    /// Write rle, grid, cells, life106 or mc [default: rle]
    #[arg(long, value_name = "FORMAT", value_parser = formats(), ignore_case = true)]
    #[arg(hide_possible_values = true)]
    to: Option<Format>,
}

impl TargetArgs {
    /// Whether the frames are what a name with `ending` promises.
    pub fn suits(&self, ending: &str) -> bool {
        let promised = Format::of_extension(ending.as_ref());
        promised.is_some() && self.to.is_none_or(|to| Some(to) == promised)
    }
}

fn formats() -> impl TypedValueParser<Value = Format> {
    values::named([
        ("rle", Format::Rle),
        ("grid", Format::Grid),
        ("cells", Format::Cells),
        ("life106", Format::Life106),
        ("mc", Format::Macrocell),
    ])
}

pub struct Target<'a> {
    writer: FrameWriter,
    output: &'a Output,
    is_file: bool,
    has_begun: bool,
    has_warned_of_golly: bool,
    keeps_comments: bool,
}

impl<'a> Target<'a> {
    pub fn new(args: &TargetArgs, context: &'a Context) -> Self {
        let by_extension =
            context.output_path.as_ref().and_then(|path| Format::of_extension(path.extension()?));
        let format = args.to.or(by_extension).unwrap_or(Format::Rle);
        Self {
            writer: FrameWriter::new(format).on(context.threads),
            output: &context.output,
            is_file: context.output.is_draft(),
            has_begun: false,
            has_warned_of_golly: false,
            keeps_comments: false,
        }
    }

    pub fn keeping_comments(self, keeps_comments: bool) -> Self {
        Self { keeps_comments, ..self }
    }

    fn objection(&self, frame: &Frame, is_first: bool) -> Option<&'static str> {
        let format = self.writer.format;
        let to_file = golly::objection_to_file(frame, format, is_first).filter(|_| self.is_file);
        golly::objection(frame, format).or(to_file)
    }
}

impl FrameSink for Target<'_> {
    fn shows_flips(&self) -> bool {
        self.writer.shows_flips()
    }

    fn shows_comments(&self) -> bool {
        self.keeps_comments
    }

    fn capacity(&self) -> Option<OutputCapacity> {
        Some(OutputCapacity { comments: true, rule: self.writer.format == Format::Rle })
    }

    fn show(&mut self, frame: &Frame) -> Result<(), Fault> {
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        if is_first && self.writer.format != Format::Rle {
            automata::note_lost_rule(frame);
        }
        self.writer.write(frame, self.output)?;
        if !self.has_warned_of_golly
            && let Some(why) = self.objection(frame, is_first)
        {
            console::note(format_args!("Golly will not open this: {why}"));
            self.has_warned_of_golly = true;
        }
        Ok(())
    }
}
