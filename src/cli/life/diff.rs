//! `life diff`.

use anyhow::Result;
use clap::Args;

use super::display::GlyphArgs;
use crate::automata::study::check::{self, Source};
use crate::cli::Answer;
use crate::cli::automata::Loader;
use crate::cli::console::Console;
use crate::cli::diff::{self, Listing};
use crate::text::table::Kind;
use crate::text::{Monitor, Silent};

#[derive(Args)]
#[group(skip)]
pub struct DiffArgs {
    #[command(flatten)]
    pub diff: diff::DiffArgs,
    #[command(flatten)]
    glyphs: GlyphArgs,
}

impl DiffArgs {
    pub fn run(&self, loader: &Loader) -> Result<Answer> {
        let place = ["generation", "row", "column"].map(|title| (title, Kind::Number));
        let named = self.glyphs.named();
        let frames = |input| loader.reader(input, named, None);
        let monitor: &dyn Monitor = if self.diff.brief { &Silent } else { &Console };
        self.diff.run(loader.context, Listing::of(&place, Kind::Word), |inputs, differences| {
            let open = |input, size| Source::open(input, named, size, frames);
            check::compare(inputs, open, differences, monitor)
        })
    }
}
