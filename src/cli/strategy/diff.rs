//! `strategy diff`.

use anyhow::Result;
use clap::Args;

use super::criteria::CriteriaArgs;
use crate::cli::diff::{self, Listing};
use crate::cli::{Answer, Context};
use crate::strategy::diff::compare;
use crate::text::table::Kind;

#[derive(Args)]
#[group(skip)]
pub struct DiffArgs {
    #[command(flatten)]
    pub diff: diff::DiffArgs,
    #[command(flatten)]
    criteria: CriteriaArgs,
}

impl DiffArgs {
    pub fn run(&self, context: &Context) -> Result<Answer> {
        let place = [("line", Kind::Number), ("name", Kind::Text), ("column", Kind::Word)];
        let (threshold, criteria) = (self.criteria.threshold, self.criteria.criteria());
        self.diff.run(context, Listing::of(&place, Kind::Text), |inputs, differences| {
            compare(inputs, threshold, &criteria, differences)
        })
    }
}
