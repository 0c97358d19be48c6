//! `sudoku generate`.

use std::ops::Range;

use anyhow::Result;
use clap::Args;
use clap::builder::TypedValueParser;

use super::save::Spacer;
use super::{shapes, size};
use crate::cli::values::{self, Seed};
use crate::cli::{Answer, Context, console};
use crate::sudoku::generate::{Recipe, Symmetry};
use crate::sudoku::logic::Difficulty;
use crate::sudoku::solve::Solver;
use crate::sudoku::{Size, Symbols, format};
use crate::text::batches;

#[derive(Args)]
pub struct GenerateArgs {
    /// The number of puzzles
    #[arg(short = 'n', long, value_name = "N", default_value = "1", value_parser = count)]
    count: u64,

    /// The size of the boards: 4, 9 or 16
    #[arg(long, value_name = "N", default_value = "9", value_parser = size)]
    size: Size,

    /// The level, as 'explain --grade' gives it
    #[arg(long, value_name = "LEVEL", value_parser = difficulties(), ignore_case = true)]
    difficulty: Option<Difficulty>,

    /// The pattern of the givens
    #[arg(long, value_name = "KIND", default_value = "none", ignore_case = true)]
    #[arg(value_parser = symmetries())]
    symmetry: Symmetry,

    /// A number, or 'random' to pick one and report it
    #[arg(long, value_name = "N", default_value = "0")]
    seed: Seed,

    /// The shape of the output
    #[arg(long, value_name = "SHAPE", default_value = "grid", ignore_case = true)]
    #[arg(value_parser = shapes())]
    to: format::Shape,
}

fn symmetries() -> impl TypedValueParser<Value = Symmetry> {
    values::named([
        ("none", Symmetry::None),
        ("rotate", Symmetry::Rotate),
        ("mirror", Symmetry::Mirror),
    ])
}

fn count(text: &str) -> Result<u64, String> {
    if text.eq_ignore_ascii_case("inf") {
        Ok(u64::MAX)
    } else {
        values::count_between(text, 0, u64::MAX)
    }
}

fn difficulties() -> impl TypedValueParser<Value = Difficulty> {
    values::named(Difficulty::ALL.map(|level| (level.name(), level)))
}

#[derive(Default)]
struct Batch {
    indices: Range<u64>,
    texts: Vec<Vec<u8>>,
}

impl GenerateArgs {
    pub fn run(&self, context: &Context) -> Result<Answer> {
        let recipe = Recipe::new(self.size, self.difficulty, self.symmetry)?;
        let (seed, shape, symbols) = (self.seed.resolve(), self.to, Symbols::usual(self.size));
        let per_batch = if self.size > Size::NINE { 1 } else { 64 };
        let solver = Solver { level: context.level, timeout: None };
        console::begin_task("puzzles", Some(self.count).filter(|&count| count < u64::MAX));

        let (mut next, mut spacer) = (0, Spacer::default());
        let fill = |batch: &mut Batch| {
            batch.indices = next..self.count.min(next + per_batch);
            next = batch.indices.end;
            Ok(next < self.count)
        };
        let work = |batch: &mut Batch| {
            for puzzle in recipe.puzzles(solver, seed, batch.indices.clone()) {
                let mut text = Vec::new();
                format::write(&puzzle, &symbols, shape, &mut text);
                batch.texts.push(text);
                console::advance(1);
            }
        };
        let deliver = |batch: &mut Batch| {
            batch
                .texts
                .drain(..)
                .try_for_each(|text| context.output.write([spacer.gap(shape), &text].concat()))
        };
        batches::run(context.threads, &context.output, fill, work, deliver)?;
        Ok(Answer::Yes)
    }
}
