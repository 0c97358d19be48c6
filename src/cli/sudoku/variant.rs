//! The flags that say what shape the boards have.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::Result;
use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, Args, Command};

use crate::cli::{Context, values};
use crate::sudoku::{Boxes, Rule, RuleSet, Size, Variant, format};
use crate::text::InFile;

#[derive(Args, Default)]
pub struct VariantArgs {
    /// The side of the boards, from 4 to 64
    #[arg(long, value_name = "N", value_parser = size, hide_short_help = true)]
    size: Option<Size>,

    /// The rules of the whole board, such as x or x,anti-knight
    #[arg(long, value_name = "NAMES", value_parser = Rules, ignore_case = true, hide_short_help = true)]
    variant: Vec<RuleSet>,

    /// The width and the height of a box, such as 2x3
    #[arg(long = "box", value_name = "WxH", value_parser = boxes, hide_short_help = true)]
    boxes: Option<Boxes>,

    /// A grid with the label of each cell's region
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    regions: Option<PathBuf>,

    /// The file may be a pipe, so it is read only once.
    #[arg(skip)]
    known: OnceLock<Variant>,
}

impl VariantArgs {
    pub fn resolve(&self, context: &Context) -> Result<Variant> {
        if let Some(known) = self.known.get() {
            return Ok(known.clone());
        }
        let mut variant = Variant { size: self.size, boxes: self.boxes, ..Variant::default() };
        if let Some(path) = &self.regions {
            let mut input = context.open(Some(path))?;
            variant.regions = Some(format::read_regions(&mut input).in_file(input.name())?);
        }
        let mut named = self.variant.iter().map(|&rules| Some(rules)).chain([None]);
        let variant = named
            .try_fold(variant, |variant, rules| {
                variant.and(&Variant { rules, ..Variant::default() })
            })
            .map_err(|fault| fault.within("the flags disagree: "))?;
        Ok(self.known.get_or_init(|| variant).clone())
    }
}

/// Parses the names of rules, with commas or spaces between them.
#[derive(Clone)]
struct Rules;

impl Rules {
    fn choices() -> impl Iterator<Item = (&'static str, RuleSet)> {
        let rules = Rule::ALL.map(|rule| (rule.name(), rule.into()));
        [("classic", RuleSet::CLASSIC)].into_iter().chain(rules)
    }
}

impl TypedValueParser for Rules {
    type Value = RuleSet;

    fn parse_ref(
        &self,
        command: &Command,
        flag: Option<&Arg>,
        list: &OsStr,
    ) -> Result<RuleSet, clap::Error> {
        list.to_string_lossy().replace(", ", ",").split([',', ' ']).try_fold(
            RuleSet::CLASSIC,
            |all, name| {
                Ok(all | values::named(Self::choices()).parse_ref(command, flag, name.as_ref())?)
            },
        )
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue>>> {
        Some(Box::new(Self::choices().map(|(name, _)| name.into())))
    }
}

fn size(text: &str) -> Result<Size, String> {
    let square = values::size(text, 64).ok().filter(|(width, height)| width == height);
    let size = square.and_then(|(side, _)| Size::with_side(side as usize));
    size.ok_or_else(|| "expected a side from 4 to 64".to_owned())
}

fn boxes(text: &str) -> Result<Boxes, String> {
    let boxes =
        values::size(text, 64).map(|(width, height)| Boxes(width as usize, height as usize))?;
    Size::with_side(boxes.0 * boxes.1)
        .map(|_| boxes)
        .ok_or_else(|| "expected a box of 4 to 64 cells".to_owned())
}
