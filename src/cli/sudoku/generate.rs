//! `sudoku generate`.

use std::ops::{Range, RangeInclusive};
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::Result;
use clap::Args;
use clap::builder::TypedValueParser;

use super::save::Spacer;
use super::shapes;
use super::variant::VariantArgs;
use crate::cli::console::Console;
use crate::cli::values::{self, Seed};
use crate::cli::{Answer, Context};
use crate::sudoku::logic::{self, Difficulty, Rating};
use crate::sudoku::setter::{Recipe, Symmetry, Wish};
use crate::sudoku::solve::Solver;
use crate::sudoku::{Symbols, format};
use crate::text::{Fault, InFile, Monitor, Silent, batches};

#[derive(Args)]
#[command(mut_arg("size", |flag| flag.help("The side of the boards, from 4 to 25 [default: 9]").hide_short_help(false)))]
#[command(mut_arg("variant", |flag| flag.hide_short_help(false)))]
pub struct GenerateArgs {
    /// The number of puzzles
    #[arg(short = 'n', long, value_name = "N", default_value = "1", value_parser = count)]
    count: u64,

    #[command(flatten)]
    variant: VariantArgs,

    /// The level, as 'explain --grade' gives it
    #[arg(long, value_name = "LEVEL", value_parser = difficulties(), ignore_case = true)]
    difficulty: Option<Difficulty>,

    /// The rating, as 'rate' gives it, such as 4.2-5.4
    #[arg(long, value_name = "A-B", value_parser = |text: &str| range(text, Rating(0), Rating(u8::MAX)))]
    rating: Option<RangeInclusive<Rating>>,

    /// The hardest step that a puzzle needs, such as x-wing
    #[arg(long, value_name = "NAME", value_parser = technique)]
    technique: Option<&'static str>,

    /// A grid with x for each given, and . for each empty cell
    #[arg(long, value_name = "FILE", conflicts_with_all = ["clues", "symmetry"])]
    pattern: Option<PathBuf>,

    /// The number of givens, such as 24-28
    #[arg(long, value_name = "A-B", value_parser = |text: &str| range(text, 0, usize::MAX))]
    clues: Option<RangeInclusive<usize>>,

    #[command(flatten)]
    symmetry: SymmetryArgs,

    /// A number, or 'random' to pick one and report it
    #[arg(long, value_name = "N", default_value = "0")]
    seed: Seed,

    /// The shape of the output
    #[arg(long, value_name = "SHAPE", default_value = "grid", ignore_case = true)]
    #[arg(value_parser = shapes())]
    to: format::Shape,
}

#[derive(Args)]
pub struct SymmetryArgs {
    /// The pattern of the empty cells
    #[arg(long, value_name = "KIND", default_value = "none", ignore_case = true)]
    #[arg(value_parser = symmetries())]
    pub symmetry: Symmetry,
}

/// `A-B`, `A-`, `-B` or `A`.
fn range<T: FromStr + Ord>(text: &str, least: T, most: T) -> Result<RangeInclusive<T>, String> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let end = |text: &str, open| if text.is_empty() { Some(open) } else { text.parse().ok() };
    let ends = end(first, least)
        .zip(end(last, most))
        .filter(|(first, last)| first <= last && !text.is_empty());
    ends.map(|(first, last)| first..=last).ok_or_else(|| {
        "expected one value, or the lowest and the highest as A-B; a rating has one decimal"
            .to_owned()
    })
}

fn symmetries() -> impl TypedValueParser<Value = Symmetry> {
    values::named([
        ("none", Symmetry::None),
        ("rotate", Symmetry::Rotate),
        ("mirror", Symmetry::Mirror),
        ("diagonal", Symmetry::Diagonal),
        ("fourfold", Symmetry::Fourfold),
    ])
}

/// Only the letters and the figures of a name count, so that it needs no quotes.
fn technique(text: &str) -> Result<&'static str, String> {
    let letters = |name: &str| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let distance = |name: &&str| strsim::levenshtein(&letters(name), &letters(text));
    let nearest =
        logic::technique_names().map(|(name, _)| name).min_by_key(distance).unwrap_or_default();
    match distance(&nearest) {
        0 => Ok(nearest),
        _ => Err(format!("expected a name from pipelab-techniques(7), such as '{nearest}'")),
    }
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
    texts: Vec<Result<Vec<u8>, Fault>>,
}

impl GenerateArgs {
    pub fn run(&self, context: &Context) -> Result<Answer> {
        let read_pattern = |path: &PathBuf| -> Result<_> {
            let mut input = context.open(Some(path))?;
            Ok(format::read_pattern(&mut input).in_file(input.name())?)
        };
        let wish = Wish {
            difficulty: self.difficulty,
            rating: self.rating.clone(),
            technique: self.technique,
            clues: self.clues.clone(),
            symmetry: self.symmetry.symmetry,
            pattern: self.pattern.as_ref().map(read_pattern).transpose()?,
        };
        // With these wishes, one puzzle may take very many drafts. Progress is then counted in
        // drafts.
        let counts_drafts = wish.rating.is_some()
            || wish.technique.is_some()
            || wish.clues.is_some()
            || wish.pattern.is_some();
        let recipe = Recipe::new(&self.variant.resolve(context)?, wish)?;
        let (seed, shape, symbols) = (self.seed.resolve(), self.to, Symbols::usual(recipe.size()));
        let per_batch = if recipe.is_for_lanes() { 64 } else { 1 };
        let solver = Solver::new(context.level);
        let (drafts, puzzles): (&dyn Monitor, &dyn Monitor) = match counts_drafts {
            true => (&Console, &Silent),
            false => (&Silent, &Console),
        };
        drafts.begin("drafts", None);
        puzzles.begin("puzzles", Some(self.count).filter(|&count| count < u64::MAX));

        let work = |batch: &mut Batch| {
            for puzzle in recipe.puzzles(solver, seed, batch.indices.clone(), drafts) {
                batch.texts.push(puzzle.map(|puzzle| {
                    let mut text = Vec::new();
                    format::write(&puzzle, &symbols, shape, &mut text);
                    text
                }));
            }
        };
        let (mut next, mut spacer, mut repeats) = (0u64, Spacer::default(), recipe.repeats());
        let mut missing = self.count;
        // A puzzle that has come before is left out, and a further round makes up for it.
        while missing > 0 {
            let end = next.saturating_add(missing);
            let fill = |batch: &mut Batch| {
                batch.indices = next..end.min(next + per_batch);
                next = batch.indices.end;
                Ok(next < end)
            };
            let deliver = |batch: &mut Batch| {
                for text in batch.texts.drain(..) {
                    let text = text?;
                    if repeats.is_new(&text)? {
                        context.output.write([spacer.gap(shape), &text].concat())?;
                        puzzles.advance(1);
                        missing -= 1;
                    }
                }
                Ok(())
            };
            batches::run(context.threads, &context.output, fill, work, deliver)?;
        }
        Ok(Answer::Yes)
    }
}
