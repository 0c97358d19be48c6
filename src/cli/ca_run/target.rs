//! The formats in which `ca-run` writes its frames.

use anyhow::Result;
use clap::Args;
use clap::builder::TypedValueParser;

use crate::automata::Frame;
use crate::automata::format::writer::{Format, FrameWriter};
use crate::cli::automata::{self, FrameSink};
use crate::cli::{Context, values};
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
    /// Until the first frame, in a format that has no room for a rule's text.
    may_lose_rule: bool,
    keeps_comments: bool,
}

impl<'a> Target<'a> {
    pub fn new(args: &TargetArgs, context: &'a Context) -> Self {
        let by_extension =
            context.output_path.as_ref().and_then(|it| Format::of_extension(it.extension()?));
        let format = args.to.or(by_extension).unwrap_or(Format::Rle);
        Self {
            writer: FrameWriter::new(format).on(context.threads),
            output: &context.output,
            may_lose_rule: format != Format::Rle,
            keeps_comments: false,
        }
    }

    pub fn keeping_comments(self, keeps_comments: bool) -> Self {
        Self { keeps_comments, ..self }
    }
}

impl FrameSink for Target<'_> {
    fn shows_flips(&self) -> bool {
        self.writer.shows_flips()
    }

    fn shows_comments(&self) -> bool {
        self.keeps_comments
    }

    fn show(&mut self, frame: &Frame) -> Result<(), Fault> {
        if std::mem::take(&mut self.may_lose_rule) {
            automata::note_lost_rule(frame);
        }
        self.writer.write(frame, self.output)
    }
}
