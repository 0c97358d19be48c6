//! What a user asks of generated puzzles: whether that can be had at all, and how a puzzle measures
//! up to it.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use super::draft::Symmetry;
use super::pattern::Pattern;
use crate::sudoku::logic::{self, Difficulty, Hardest, Needs, Rating, Style, grade};
use crate::sudoku::solve::Solved;
use crate::sudoku::{Board, Layout, Rule, RuleSet, Size};
use crate::text::{Fault, fault, require};

#[derive(Clone, Debug, Default)]
pub struct Wish {
    pub difficulty: Option<Difficulty>,
    pub rating: Option<RangeInclusive<Rating>>,
    /// The name of a step that is to be among the hardest that the puzzle takes.
    pub technique: Option<&'static str>,
    pub clues: Option<RangeInclusive<usize>>,
    pub symmetry: Symmetry,
    pub pattern: Option<Pattern>,
}

impl Wish {
    /// Refuses a wish that is known to be impossible. `layout` has no cages yet.
    pub(super) fn check(&self, layout: &Layout, rules: RuleSet) -> Result<(), Fault> {
        let (size, is_killer) = (layout.size, rules.contains(Rule::Killer));
        let is_classic = rules == RuleSet::CLASSIC && *layout == *Layout::classic(size);
        require!(
            self.rating.is_none() || !is_killer && !layout.has_conditions(),
            "the scale of ratings does not apply to these rules; ask for a difficulty"
        );
        require!(
            !is_killer || self.clues.is_some() || self.symmetry == Symmetry::None,
            "a symmetry is one of the givens, and a killer has none unless clues are asked for"
        );
        let lowest = self.rating.as_ref().map_or(Rating(0), |range| *range.start());
        require!(
            size > Size::FOUR
                || !is_classic
                || self.difficulty <= Some(Difficulty::Easy) && lowest <= Rating(23),
            "every 4x4 puzzle is easy; use a larger size"
        );
        if let Some(pattern) = &self.pattern {
            require!(
                pattern.size == size,
                "the pattern is {}, and the boards are {size}",
                pattern.size
            );
            is_classic.then(|| pattern.check(layout)).transpose()?;
        }
        let of_pattern =
            self.pattern.as_ref().map(|pattern| pattern.cells.len()..=pattern.cells.len());
        if let Some(clues) = self.clues.clone().or(of_pattern) {
            // If two digits are not given at all, they can be swapped, unless their values count.
            // The bound of 17 for 9x9 is a published result of exhaustive search.
            let fewest = match size {
                _ if is_killer => 0,
                _ if rules.contains(Rule::NonConsecutive) => 1,
                Size::NINE if is_classic => 17,
                _ => size.side() - 1,
            };
            require!(*clues.end() >= fewest, "no {size} puzzle has fewer than {fewest} clues");
            require!(
                *clues.start() <= size.cell_count(),
                "a {size} board has only {} cells",
                size.cell_count()
            );
        }
        if let Some(rating) = &self.rating {
            let possible = self.difficulty.map_or(Rating(10)..=Rating(97), Difficulty::ratings);
            require!(
                rating.start() <= possible.end() && rating.end() >= possible.start(),
                "{} puzzles are rated from {} to {}",
                self.difficulty.map_or("generated", Difficulty::name),
                possible.start(),
                possible.end()
            );
            let exists = (rating.start().0..=rating.end().0).any(|tenths| Rating(tenths).exists());
            require!(exists, "no technique has such a rating; pipelab-techniques(7) lists them");
        }
        match logic::technique_names().find(|&(name, _)| Some(name) == self.technique) {
            Some(_) if is_killer => {
                Err(fault!("a killer is made for a difficulty, and not for a technique"))
            }
            Some((_, Needs::Nesting)) => {
                Err(fault!("puzzles that need nested chains are too rare to be generated"))
            }
            Some((name, Needs::Conditions)) if !layout.has_conditions() => {
                Err(fault!("'{name}' is a step only on a board with constraints"))
            }
            _ => Ok(()),
        }
    }

    /// Makes the same seed give other solutions for another wish, so that a book has none twice.
    pub(super) fn salt(&self) -> u64 {
        let Self { difficulty, rating, technique, clues, symmetry, pattern } = self;
        let rating =
            rating.as_ref().map_or([0; 2], |range| [range.start().0, range.end().0].map(u64::from));
        let clues =
            clues.as_ref().map_or([0; 2], |range| [*range.start() as u64, *range.end() as u64]);
        let kinds = [difficulty.map_or(0, |difficulty| difficulty as u64 + 1), *symmetry as u64];
        let letters = technique.iter().flat_map(|name| name.bytes()).map(u64::from);
        let cells = pattern.iter().flat_map(|pattern| &pattern.cells).map(|&cell| cell as u64);
        let mix = |salt: u64, part: u64| {
            (salt ^ part).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
        };
        [kinds, rating, clues].into_iter().flatten().chain(letters).chain(cells).fold(0, mix)
    }

    /// Compares the difficulty of a puzzle with the wish. `Greater` means too hard. Nested chains
    /// are not tried, so a puzzle that needs them is too hard for any rating or technique.
    pub(super) fn compare(&self, puzzle: &Board, solution: &Board) -> Ordering {
        let by_grade = self.difficulty.map_or(Ordering::Equal, |wanted| grade(puzzle).cmp(&wanted));
        let solved = || Solved::unique(solution.clone());
        let by_rating = |wanted: &RangeInclusive<Rating>| match Hardest::of(
            logic::steps(puzzle, &solved(), Style::Explainer, None),
            Some(*wanted.end()),
        ) {
            Hardest { is_bound: true, .. } => Ordering::Greater,
            Hardest { rating, .. } => rating.cmp(&rating.clamp(*wanted.start(), *wanted.end())),
        };
        by_grade.then_with(|| self.rating.as_ref().map_or(Ordering::Equal, by_rating)).then_with(
            || self.technique.map_or(Ordering::Equal, |name| by_technique(name, puzzle, &solved())),
        )
    }
}

/// The puzzle must take a step of this name, and none that comes later in the style. That is the
/// Explainer's style, unless only the human one has such steps.
fn by_technique(name: &str, puzzle: &Board, solved: &Solved) -> Ordering {
    let style = if Style::Explainer.rank(name).is_some() { Style::Explainer } else { Style::Human };
    let (latest, mut order) = (style.rank(name), Ordering::Less);
    for step in logic::steps(puzzle, solved, style, None) {
        if step.technique == name {
            order = Ordering::Equal;
        } else if step.is_guess() || style.rank(step.technique) > latest {
            return Ordering::Greater;
        }
    }
    order
}
