//! The flags of the commands that draw.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context as _, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use super::Context;
use super::console::Console;
use crate::figure::{Chart, Medium, Screen, legible};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Pdf,
    Svg,
    Png,
    Text,
    Gif,
}

const STILL_FORMATS: [&str; 4] = ["pdf", "svg", "png", "text"];

impl Format {
    pub fn of_file(path: &Path) -> Option<Self> {
        Self::of_ending(path.extension()?.to_str()?)
    }

    fn of_ending(ending: &str) -> Option<Self> {
        Self::from_str(if ending.eq_ignore_ascii_case("txt") { "text" } else { ending }, true).ok()
    }

    /// Whether a picture is what a name with `ending` promises, if `--to` has `named` its format.
    pub fn suits(named: Option<Self>, ending: &str) -> bool {
        named.is_none() || named == Self::of_ending(ending)
    }

    /// The format that `--to` names, or else the extension of the output. `choices` is for messages.
    pub fn resolve(named: Option<Self>, context: &Context, choices: &str) -> Result<Self> {
        let is_terminal = context.output.is_terminal();
        let by_extension = context.output_path.as_deref().and_then(Self::of_file);
        let format = named.or(by_extension).or(is_terminal.then_some(Self::Text));
        let format = format.with_context(|| {
            format!("which format? give --to {choices}, or -o with such an extension")
        })?;
        let is_binary = !matches!(format, Self::Svg | Self::Text);
        ensure!(
            !(is_binary && is_terminal),
            "that format is not for a terminal; give -o FILE, or --to text"
        );
        Ok(format)
    }

    /// None for a moving picture.
    pub fn medium(self, context: &Context) -> Option<Medium> {
        Some(match self {
            Self::Pdf => Medium::Pdf,
            Self::Svg => Medium::Svg,
            Self::Png => Medium::Png,
            Self::Text => Medium::Text(screen(context)),
            Self::Gif => return None,
        })
    }
}

fn screen(context: &Context) -> Screen {
    let (columns, rows) =
        context.output.terminal_size().unwrap_or((Screen::PLAIN.columns, Screen::PLAIN.rows));
    Screen { columns, rows, has_color: context.has_color() }
}

#[derive(Args)]
pub struct ChartArgs {
    /// Draw pdf, svg, png or text [default: by -o; text on a terminal]
    #[arg(long, value_name = "FORMAT", ignore_case = true, hide_possible_values = true)]
    #[arg(value_parser = PossibleValuesParser::new(STILL_FORMATS).try_map(|name| Format::from_str(&name, true)))]
    pub to: Option<Format>,

    /// The title of the chart
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<OsString>,
}

impl ChartArgs {
    /// Writes what `chart` makes, given any title. The format is settled before that work begins.
    pub fn draw(
        &self,
        context: &Context,
        chart: impl FnOnce(Option<String>) -> Result<Chart>,
    ) -> Result<()> {
        const LONGEST_TITLE: usize = 1000;
        let format = Format::resolve(self.to, context, &STILL_FORMATS.join("|"))?;
        let medium =
            format.medium(context).context("a chart cannot be a GIF; use pdf, svg, png or text")?;
        let title = self.title.as_ref().map(|title| legible(title.as_encoded_bytes()));
        ensure!(
            title.as_ref().is_none_or(|it| it.len() <= LONGEST_TITLE),
            "a title is limited to {LONGEST_TITLE} bytes"
        );
        Ok(context.output.write(chart(title)?.render(medium, &Console)?)?)
    }
}
