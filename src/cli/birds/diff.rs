//! `birds diff`.

use anyhow::Result;
use clap::Args;

use crate::ballistics::diff::{Tolerance, compare};
use crate::cli::diff::{self, Listing};
use crate::cli::{Answer, Context, values};
use crate::text::table::Kind;

#[derive(Args)]
#[group(skip)]
pub struct DiffArgs {
    #[command(flatten)]
    pub diff: diff::DiffArgs,

    /// Also accept numbers that are this near, such as 0.01 or 1%
    #[arg(long, value_name = "X", value_parser = tolerance)]
    tolerance: Option<Tolerance>,
}

fn tolerance(text: &str) -> Result<Tolerance, String> {
    let percent = text.strip_suffix('%');
    match values::finite(percent.unwrap_or(text).trim()) {
        Ok(amount @ 0.0..) if percent.is_some() => Ok(Tolerance::Relative(amount / 100.0)),
        Ok(amount @ 0.0..) => Ok(Tolerance::Absolute(amount)),
        _ => Err("expected a number such as 0.01, or a share such as 1%".to_owned()),
    }
}

impl DiffArgs {
    pub fn run(&self, context: &Context) -> Result<Answer> {
        let place = [
            ("planet", Kind::Text),
            ("bird", Kind::Text),
            ("t", Kind::Number),
            ("column", Kind::Word),
        ];
        let tolerance = self.tolerance.unwrap_or(Tolerance::Absolute(0.0));
        self.diff.run(context, Listing::of(&place, Kind::Number), |inputs, differences| {
            compare(inputs, tolerance, differences)
        })
    }
}
