//! Makes puzzles that have exactly one solution.
//!
//! Start from a random full board, and dig as many holes as it can bear. If the result is harder than
//! asked, or has too few givens, put cells back, the last removed first. If it is then too easy, start
//! again.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::hash::BuildHasher;
use std::ops::{Range, RangeInclusive};

use foldhash::HashSet;
use foldhash::quality::FixedState;

use super::draft::{Draft, Symmetry, dig_holes};
use super::jigsaw::solved_jigsaw;
use crate::random::Random;
use crate::sudoku::logic::{self, Difficulty, Hardest, Rating, grade};
use crate::sudoku::solve::{Solved, Solver, random_solution};
use crate::sudoku::{Board, Layout, Size, Variant};
use crate::text::{Fault, Monitor, fault, require};

/// A wish is given up when so many 9x9 drafts in a row have not met it. Other boards get fewer.
const PATIENCE: u64 = 50_000;

const MOST_REPEATS: u64 = 10_000;

/// So many searches for a full board may fail.
const MOST_ATTEMPTS: usize = 2000;

/// So many 9x9 drafts keep the solver's lanes busy.
const SIDE_BY_SIDE: usize = 64;

/// What the puzzles are to be like.
#[derive(Clone, Debug, Default)]
pub struct Wish {
    pub difficulty: Option<Difficulty>,
    pub rating: Option<RangeInclusive<Rating>>,
    pub clues: Option<RangeInclusive<usize>>,
    pub symmetry: Symmetry,
}

#[derive(Clone, Debug)]
pub struct Recipe {
    size: Size,
    /// None if each puzzle is a jigsaw with regions of its own.
    layout: Option<Cow<'static, Layout>>,
    wish: Wish,
}

/// Remembers the puzzles of a run, where there are so few that one may come twice.
pub struct Repeats {
    /// Their hashes.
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
    /// Refuses a wish that is known to be in vain.
    pub fn new(variant: &Variant, wish: Wish) -> Result<Self, Fault> {
        let size = variant.size.unwrap_or(Size::NINE);
        require!(size <= Size::TWENTY_FIVE, "puzzles can be generated up to 25x25");
        let layout = (!variant.lacks_regions()).then(|| variant.layout(size)).transpose()?;
        let is_classic = layout == Some(Layout::classic(size));
        let lowest = wish.rating.as_ref().map_or(Rating(0), |it| *it.start());
        require!(
            size > Size::FOUR
                || !is_classic
                || wish.difficulty <= Some(Difficulty::Easy) && lowest <= Rating(23),
            "every 4x4 puzzle is easy; use a larger size"
        );
        if let Some(clues) = &wish.clues {
            // Two digits that are not given could be swapped. The figure for 9x9 took a long search.
            let fewest = if size == Size::NINE && is_classic { 17 } else { size.side() - 1 };
            require!(*clues.end() >= fewest, "no {size} puzzle has fewer than {fewest} clues");
            require!(
                *clues.start() <= size.cell_count(),
                "a {size} board has only {} cells",
                size.cell_count()
            );
        }
        if let Some(rating) = &wish.rating {
            let possible = wish.difficulty.map_or(Rating(10)..=Rating(97), Difficulty::ratings);
            require!(
                rating.start() <= possible.end() && rating.end() >= possible.start(),
                "{} puzzles are rated from {} to {}",
                wish.difficulty.map_or("generated", Difficulty::name),
                possible.start(),
                possible.end()
            );
            let exists = (rating.start().0..=rating.end().0).any(|it| Rating(it).exists());
            require!(exists, "no technique has such a rating; pipelab-techniques(7) lists them");
        }
        Ok(Self { size, layout, wish })
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether the solver is quickest with many of its drafts at a time.
    pub fn is_for_lanes(&self) -> bool {
        self.layout == Some(Layout::classic(Size::NINE))
    }

    pub fn repeats(&self) -> Repeats {
        let is_classic = self.layout == Some(Layout::classic(self.size));
        // Even the smallest of these has 10^21 solutions, so none will come twice.
        let is_vast = is_classic && self.size >= Size::NINE;
        Repeats { seen: (!is_vast).then(HashSet::default), in_a_row: 0 }
    }

    /// The puzzles of a seed that have these numbers, up to one that could not be made. None depends
    /// on the others. The monitor counts drafts.
    pub fn puzzles(
        &self,
        solver: Solver,
        seed: u64,
        numbers: Range<u64>,
        monitor: &dyn Monitor,
    ) -> Vec<Result<Board, Fault>> {
        let streams = numbers.map(|number| Random::with_stream(seed ^ self.salt(), number));
        let mut puzzles: Vec<(Random, Option<Board>)> = streams.map(|it| (it, None)).collect();
        let patience = match self.size.side() {
            _ if self.is_for_lanes() => PATIENCE,
            ..=9 => PATIENCE / 10,
            10..=16 => PATIENCE / 250,
            _ => PATIENCE / 2500,
        };
        let (mut fruitless, mut rounds) = (0, 0);
        while fruitless < patience && puzzles.iter().any(|it| it.1.is_none()) {
            let mut missing: Vec<_> = puzzles.iter_mut().filter(|it| it.1.is_none()).collect();
            // A puzzle that is slow to come gets several drafts at a time. The first good one counts.
            let room = if self.is_for_lanes() { SIDE_BY_SIDE / missing.len() } else { 1 };
            let each = room.min(1 << rounds.min(8)).max(1);
            let mut drafts = Vec::new();
            for (random, _) in &mut missing {
                drafts.extend((0..each).map(|_| self.draft(random)));
            }
            let Some((mut drafts, aims)): Option<(Vec<_>, Vec<_>)> = drafts.into_iter().collect()
            else {
                return vec![Err(fault!("no full board is found that keeps these rules"))];
            };
            dig_holes(&mut drafts, |boards| {
                solver.are_surely_unique(boards).into_iter().map(Ok).collect()
            });
            (fruitless, rounds) = (fruitless + drafts.len() as u64, rounds + 1);
            monitor.advance(drafts.len() as u64);
            for ((_, puzzle), (drafts, aims)) in
                missing.into_iter().zip(drafts.chunks_mut(each).zip(aims.chunks(each)))
            {
                *puzzle =
                    drafts.iter_mut().zip(aims).find_map(|(draft, &aim)| self.eased(draft, aim));
                fruitless = if puzzle.is_some() { 0 } else { fruitless };
            }
        }
        let hopeless = || fault!("{patience} drafts in a row gave no such puzzle; widen the wish");
        puzzles.into_iter().map(|(_, puzzle)| puzzle.ok_or_else(hopeless)).collect()
    }

    /// Makes the same seed give other solutions for another wish, so that a book has none twice.
    fn salt(&self) -> u64 {
        let Wish { difficulty, rating, clues, symmetry } = &self.wish;
        let rating = rating.as_ref().map_or([0; 2], |it| [it.start().0, it.end().0].map(u64::from));
        let clues = clues.as_ref().map_or([0; 2], |it| [*it.start() as u64, *it.end() as u64]);
        let kinds = [difficulty.map_or(0, |it| it as u64 + 1), *symmetry as u64];
        let mix = |salt: u64, part: u64| {
            (salt ^ part).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
        };
        [kinds, rating, clues].as_flattened().iter().copied().fold(0, mix)
    }

    /// With the number of clues to aim at. Each more makes a puzzle easier, so that is the least if
    /// it is to be hard.
    fn draft(&self, random: &mut Random) -> Option<(Draft, usize)> {
        let Wish { difficulty, rating, clues, symmetry } = &self.wish;
        let solution = match &self.layout {
            Some(layout) => random_solution(layout.clone(), random, MOST_ATTEMPTS),
            None => solved_jigsaw(self.size, random),
        };
        let draft = Draft::new(solution?, *symmetry, random);
        let aim = clues.as_ref().map_or(0, |clues| {
            let is_free = *difficulty <= Some(Difficulty::Easy) && rating.is_none();
            let spread =
                if is_free { self.size.cell_count().min(*clues.end()) - clues.start() } else { 0 };
            clues.start() + random.below(spread as u64 + 1) as usize
        });
        Some((draft, aim))
    }

    /// None if the puzzle is, or becomes, too easy or too full.
    fn eased(&self, draft: &mut Draft, fewest_clues: usize) -> Option<Board> {
        loop {
            let clues = draft.puzzle.filled().count();
            if self.wish.clues.as_ref().is_some_and(|it| clues > *it.end()) {
                return None;
            }
            match if clues < fewest_clues { Ordering::Greater } else { self.compare(draft) } {
                Ordering::Greater => draft.refill_last().then_some(())?,
                Ordering::Equal => return Some(draft.puzzle.clone()),
                Ordering::Less => return None,
            }
        }
    }

    /// Whether a draft is harder than is wished.
    fn compare(&self, draft: &Draft) -> Ordering {
        let by_grade =
            self.wish.difficulty.map_or(Ordering::Equal, |it| grade(&draft.puzzle).cmp(&it));
        by_grade.then_with(|| {
            let Some(wanted) = &self.wish.rating else { return Ordering::Equal };
            let solved = Solved::unique(draft.original.clone());
            match Hardest::of(logic::steps(&draft.puzzle, &solved), Some(*wanted.end())) {
                Hardest { is_bound: true, .. } => Ordering::Greater,
                Hardest { rating, .. } => rating.cmp(&rating.clamp(*wanted.start(), *wanted.end())),
            }
        })
    }
}
