//! Makes puzzles that have exactly one solution, and that meet the user's [`Wish`].
//!
//! ```text
//! repeat:
//!     make a random full board
//!     empty as many cells as possible while the solution stays unique     (a draft)
//!     while the draft is too hard or has too few givens:
//!         put back the cell that was emptied last
//!     if it is now neither too easy nor too full: this is the puzzle
//! ```
//!
//! For a killer or a pattern, `killer.rs` or `pattern.rs` goes on from the same full board.
//!
//! Each puzzle has its own stream of random numbers, so the result does not depend on the number of
//! threads or on how many puzzles are asked for.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::HashSet;
use foldhash::quality::FixedState;

use super::draft::{Draft, dig_holes};
use super::jigsaw::solved_jigsaw;
use super::killer::killer;
use super::pattern::Pattern;
use super::wish::Wish;
use crate::random::Random;
use crate::sudoku::constraint::LARGEST_BOARD;
use crate::sudoku::logic::Difficulty;
use crate::sudoku::solve::Solver;
use crate::sudoku::{Board, Layout, Regions, Rule, RuleSet, Size, Variant};
use crate::text::{Fault, Monitor, fault, require};

/// A wish is given up when this many 9x9 drafts in a row have not met it. Other boards are slower,
/// and get fewer drafts.
const MOST_FAILED_DRAFTS: u64 = 50_000;

/// A draft of a killer or for a pattern is changed many times, so fewer are made.
const MOST_FAILED_WALKS: u64 = 50;

/// After this many repeats in a row, no new puzzle is taken to be left.
const MOST_REPEATS: u64 = 10_000;

/// The number of attempts to find a random full board.
const MOST_ATTEMPTS: usize = 2000;

/// This many 9x9 drafts keep the solver's lanes busy.
const DRAFTS_PER_BATCH: usize = 64;

const NO_FULL_BOARD: &str = "no full board is found that keeps these rules";

/// A wish and a layout that have been checked, from which puzzles can be made.
#[derive(Clone, Debug)]
pub struct Recipe {
    size: Size,
    rules: RuleSet,
    /// The layout of all the puzzles before any cages are added, or `None` if each is a jigsaw with
    /// regions of its own.
    layout: Option<Cow<'static, Layout>>,
    wish: Wish,
}

/// Remembers the puzzles of a run, where there are so few that one may come twice.
pub struct Repeats {
    /// The hashes of the puzzles so far, or `None` if there is no need to remember them.
    seen: Option<HashSet<u64>>,
    in_a_row: u64,
}

impl Repeats {
    /// Fails when no new puzzle seems to be left.
    pub fn is_new(&mut self, puzzle: &[u8]) -> Result<bool, Fault> {
        let Some(seen) = &mut self.seen else { return Ok(true) };
        let is_new = seen.insert(FixedState::default().hash_one(puzzle));
        self.in_a_row = if is_new { 0 } else { self.in_a_row + 1 };
        require!(
            self.in_a_row < MOST_REPEATS,
            "only {} different puzzles were found; the last {MOST_REPEATS} were all repeats",
            seen.len()
        );
        Ok(is_new)
    }
}

impl Recipe {
    /// Refuses a wish that is known to be impossible.
    pub fn new(variant: &Variant, wish: Wish) -> Result<Self, Fault> {
        let size = variant
            .size
            .or(wish.pattern.as_ref().map(|pattern| pattern.size))
            .unwrap_or(Size::NINE);
        require!(size <= Size::TWENTY_FIVE, "puzzles can be generated up to 25x25");
        let (rules, is_killer) =
            (variant.rules.unwrap_or(RuleSet::CLASSIC), variant.has(Rule::Killer));
        require!(
            !is_killer || size <= LARGEST_BOARD,
            "killers can be generated up to {LARGEST_BOARD}"
        );
        let mut base = Variant { rules: Some(rules.without(Rule::Killer)), ..variant.clone() };
        if variant.lacks_regions() {
            // Any regions will do to check the other rules.
            base.regions = Some(Regions::boxes(size.squarest_boxes()));
        }
        let layout = base.layout(size)?;
        wish.check(&layout, rules)?;
        let layout = (!variant.lacks_regions()).then_some(layout);
        Ok(Self { size, rules, layout, wish })
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether the solver is quickest with many of its drafts at a time.
    pub fn is_for_lanes(&self) -> bool {
        self.layout == Some(Layout::classic(Size::NINE))
            && !self.rules.contains(Rule::Killer)
            && self.wish.pattern.is_none()
    }

    pub fn repeats(&self) -> Repeats {
        let is_classic = self.layout == Some(Layout::classic(self.size));
        // Even the 9x9 board has more than 10^21 solutions, so no puzzle will come twice.
        let is_vast = is_classic && self.size >= Size::NINE && self.wish.pattern.is_none();
        Repeats { seen: (!is_vast).then(HashSet::default), in_a_row: 0 }
    }

    /// Makes the puzzles of `seed` that have the given `numbers`. No puzzle depends on the others.
    /// The monitor counts drafts.
    pub fn puzzles(
        &self,
        solver: Solver,
        seed: u64,
        numbers: Range<u64>,
        monitor: &dyn Monitor,
    ) -> Vec<Result<Board, Fault>> {
        let streams = numbers.map(|number| Random::with_stream(seed ^ self.wish.salt(), number));
        let one_by_one = |mut random: Random| {
            for _ in 0..MOST_FAILED_WALKS {
                monitor.advance(1);
                let puzzle = match &self.wish.pattern {
                    Some(pattern) if !self.rules.contains(Rule::Killer) => {
                        self.in_pattern(pattern, solver, &mut random)?
                    }
                    _ => self.killer(solver, &mut random)?,
                };
                if let Some(puzzle) = puzzle {
                    return Ok(puzzle);
                }
            }
            let doubt =
                if self.wish.pattern.is_some() { "; the pattern may allow none" } else { "" };
            Err(hopeless(MOST_FAILED_WALKS).followed_by(doubt))
        };
        if self.rules.contains(Rule::Killer) || self.wish.pattern.is_some() {
            return streams.map(one_by_one).collect();
        }
        let mut puzzles: Vec<(Random, Option<Board>)> =
            streams.map(|random| (random, None)).collect();
        let most_failed_drafts = match self.size.side() {
            _ if self.is_for_lanes() => MOST_FAILED_DRAFTS,
            _ if self.layout.as_ref().is_some_and(|layout| layout.has_conditions()) => {
                MOST_FAILED_DRAFTS / 250
            }
            ..=9 => MOST_FAILED_DRAFTS / 10,
            10..=16 => MOST_FAILED_DRAFTS / 250,
            _ => MOST_FAILED_DRAFTS / 2500,
        };
        let (mut failed_drafts, mut rounds) = (0, 0);
        while failed_drafts < most_failed_drafts
            && puzzles.iter().any(|(_, puzzle)| puzzle.is_none())
        {
            let mut missing: Vec<_> =
                puzzles.iter_mut().filter(|(_, puzzle)| puzzle.is_none()).collect();
            // A puzzle that is slow to come gets several drafts at a time. The first good one
            // counts.
            let room = if self.is_for_lanes() { DRAFTS_PER_BATCH / missing.len() } else { 1 };
            let each = room.min(1 << rounds.min(8)).max(1);
            let mut drafts = Vec::new();
            for (random, _) in &mut missing {
                drafts.extend((0..each).map(|_| self.draft(solver, random)));
            }
            let Some((mut drafts, aims)): Option<(Vec<_>, Vec<_>)> = drafts.into_iter().collect()
            else {
                return vec![Err(NO_FULL_BOARD.into())];
            };
            dig_holes(&mut drafts, |boards| {
                solver.are_surely_unique(boards).into_iter().map(Ok).collect()
            });
            (failed_drafts, rounds) = (failed_drafts + drafts.len() as u64, rounds + 1);
            monitor.advance(drafts.len() as u64);
            for ((_, puzzle), (drafts, aims)) in
                missing.into_iter().zip(drafts.chunks_mut(each).zip(aims.chunks(each)))
            {
                *puzzle = drafts
                    .iter_mut()
                    .zip(aims)
                    .find_map(|(draft, &aim)| self.ease_to_wish(draft, aim));
                failed_drafts = if puzzle.is_some() { 0 } else { failed_drafts };
            }
        }
        puzzles
            .into_iter()
            .map(|(_, puzzle)| puzzle.ok_or_else(|| hopeless(most_failed_drafts)))
            .collect()
    }

    fn killer(&self, solver: Solver, random: &mut Random) -> Result<Option<Board>, Fault> {
        let (mut draft, clues) = self.draft(solver, random).ok_or(NO_FULL_BOARD)?;
        draft.dig_down_to(clues);
        let puzzle = self
            .wish
            .pattern
            .as_ref()
            .map_or(draft.puzzle, |pattern| pattern.mask(&draft.original));
        let fits =
            self.wish.clues.as_ref().is_none_or(|range| range.contains(&puzzle.filled().count()));
        Ok(fits
            .then(|| killer(&draft.original, &puzzle, self.wish.difficulty, solver, random))
            .flatten())
    }

    fn in_pattern(
        &self,
        pattern: &Pattern,
        solver: Solver,
        random: &mut Random,
    ) -> Result<Option<Board>, Fault> {
        let (draft, _) = self.draft(solver, random).ok_or(NO_FULL_BOARD)?;
        let mut puzzles = pattern.walk(&draft.original, solver, random);
        Ok(puzzles
            .find(|(puzzle, solution)| self.wish.compare(puzzle, solution).is_eq())
            .map(|(puzzle, _)| puzzle))
    }

    /// Starts a draft, and picks the number of clues to aim at. Each further clue makes a puzzle
    /// easier, so the aim is the lowest allowed number unless the puzzle may be easy.
    fn draft(&self, solver: Solver, random: &mut Random) -> Option<(Draft, usize)> {
        let Wish { difficulty, rating, technique, clues, symmetry, .. } = &self.wish;
        let solution = match &self.layout {
            Some(layout) => solver.random_solution(layout.clone(), random, MOST_ATTEMPTS),
            None => solved_jigsaw(self.size, self.rules.without(Rule::Killer), solver, random),
        };
        let draft = Draft::new(solution?, *symmetry, random);
        let aim = clues.as_ref().map_or(0, |clues| {
            let is_free =
                *difficulty <= Some(Difficulty::Easy) && rating.is_none() && technique.is_none();
            let spread =
                if is_free { self.size.cell_count().min(*clues.end()) - clues.start() } else { 0 };
            clues.start() + random.below(spread as u64 + 1) as usize
        });
        Some((draft, aim))
    }

    /// Puts cells back until the draft meets the wish. Returns `None` if it is, or becomes, too
    /// easy or too full.
    fn ease_to_wish(&self, draft: &mut Draft, fewest_clues: usize) -> Option<Board> {
        loop {
            let clues = draft.puzzle.filled().count();
            if self.wish.clues.as_ref().is_some_and(|range| clues > *range.end()) {
                return None;
            }
            match if clues < fewest_clues {
                Ordering::Greater
            } else {
                self.wish.compare(&draft.puzzle, &draft.original)
            } {
                Ordering::Greater if draft.refill_last() => {}
                Ordering::Equal => return Some(draft.puzzle.clone()),
                Ordering::Greater | Ordering::Less => return None,
            }
        }
    }
}

fn hopeless(drafts: u64) -> Fault {
    fault!("{drafts} drafts in a row gave no such puzzle; widen the wish")
}
