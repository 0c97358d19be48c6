//! `sudoku diff`.

use anyhow::Result;
use clap::Args;

use super::BoardArgs;
use crate::cli::diff::{self, Listing};
use crate::cli::{Answer, Context};
use crate::sudoku::diff::compare;
use crate::sudoku::format::{Puzzles, Reader};
use crate::text::table::Kind;

#[derive(Args)]
#[group(skip)]
#[command(mut_arg("givens", |flag| flag.help("The puzzles that the boards solve").hide_short_help(false)))]
pub struct DiffArgs {
    #[command(flatten)]
    pub diff: diff::DiffArgs,
    #[command(flatten)]
    boards: BoardArgs,
}

impl DiffArgs {
    pub fn run(&self, context: &Context) -> Result<Answer> {
        let hints = self.boards.hints(context)?;
        let givens = self.boards.givens_of(&self.diff.expected);
        let mut givens = givens.map(|path| self.diff.fixture(context, &path)).transpose()?;
        let listing = Listing::of(&[("puzzle", Kind::Number), ("cell", Kind::Word)], Kind::Number);
        self.diff.run(context, listing, |[expected, actual], differences| {
            let reader = |input| Reader::new(input, hints.clone());
            let givens = givens.as_mut().map(|givens| givens.open().map(reader)).transpose()?;
            compare(Puzzles::new(reader(expected), givens), reader(actual), differences)
        })
    }
}
