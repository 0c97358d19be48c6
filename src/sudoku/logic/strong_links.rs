//! Short chains of one digit. A *strong link* is a house in which the digit has only two places.
//!
//! ```text
//! row 2:   . 7 . | . . . | 7 . .      Rows 2 and 6 each have two places for 7.
//! row 3:   . . . | . . . | . . x      Only one of those in column 2 can be true,
//! row 6:   . 7 . | . . . | . . 7      so one of the other ends is, and x is not 7.
//! ```
//!
//! With parallel lines that is a *skyscraper*, with crossing lines a *two-string kite*, and with a
//! box a *turbot fish*. A side of a link may also be a group of cells where two houses meet. In a
//! box that is called an *empty rectangle*. If the ends of a chain see each other it is a loop, and
//! each gap between two links removes marks.
//!
//! `digit_links.rs` finds the links and strings them into chains. This file works out what each
//! chain removes, names it, and keeps the best.

use std::cmp::Reverse;

use super::cache::Cache;
use super::digit_links::{BOX, COLUMN, GROUPED, GROUPED_BOX, Link, ROW};
use super::marks::{Changes, Marks};
use super::rating::Rating;
use super::step::{Evidence, Step};

use crate::sudoku::digits::{Digit, Digits};

/// Finds the chain of `N` strong links with the lowest rating. Among equals, the chain that removes
/// the most marks wins.
pub fn find<const W: usize, const N: usize>(
    marks: &Marks<W>,
    cache: &Cache<W>,
    changes: Changes<W>,
) -> Option<Step> {
    best_of::<W, N>(marks, cache, changes, |_| true)
}

/// The same for two links, less the chains that people know as finned fish.
pub fn turbot_fish<const W: usize>(
    marks: &Marks<W>,
    cache: &Cache<W>,
    changes: Changes<W>,
) -> Option<Step> {
    best_of::<W, 2>(marks, cache, changes, |chain| {
        chain.iter().all(|link| link.kind & GROUPED == 0 || link.kind & GROUPED_BOX != 0)
    })
}

fn best_of<const W: usize, const N: usize>(
    marks: &Marks<W>,
    cache: &Cache<W>,
    changes: Changes<W>,
    is_wanted: impl Fn(&[&Link<W>; N]) -> bool,
) -> Option<Step> {
    let mut best = None;
    for digit in cache
        .uncovered_digits(marks, changes.digits)
        .iter()
        .filter(|&digit| marks.cells_with(digit).len() > 2 * N)
    {
        cache.strong_links(marks, digit).for_each_chain::<N>(|chain| {
            if is_wanted(&chain) {
                consider(marks, digit, chain, &mut best)
            }
        });
    }
    best
}

/// Makes `chain` the `best` step, if it removes marks and is better than the best so far.
fn consider<const W: usize, const N: usize>(
    marks: &Marks<W>,
    digit: Digit,
    chain: [&Link<W>; N],
    best: &mut Option<Step>,
) {
    let (first, last) = (chain[0], chain[N - 1]);
    let is_loop = first.sides[0].lies_in(last.seeing[1]);
    let gaps =
        chain.windows(2).filter(|_| is_loop).map(|pair| pair[0].seeing[1] & pair[1].seeing[0]);
    let eliminations = gaps.fold(first.seeing[0] & last.seeing[1], |all, gap| all | gap);
    let eliminations =
        chain.iter().fold(eliminations, |left, link| left - link.sides[0] - link.sides[1]);
    if eliminations.is_empty() {
        return;
    }
    let (technique, rating) = name_and_rating(N, chain.iter().fold(0, |all, link| all | link.kind));
    let rank = |step: &Step| (step.rating, Reverse(step.removed.len()));
    if best.as_ref().is_none_or(|best| (rating, Reverse(eliminations.len())) < rank(best)) {
        let marks = |cells| marks.among(cells, Digits::only(digit));
        let links = chain.iter().map(|link| link.sides.map(marks)).collect();
        *best = Some(Step::removing(
            technique,
            rating,
            marks(eliminations),
            Evidence::Chain { links, is_loop },
        ));
    }
}

/// `kinds` is the union of the [`Link::kind`] bits of a chain with `length` links.
fn name_and_rating(length: usize, kinds: u8) -> (&'static str, Rating) {
    let (name_of_two, extra) = match kinds {
        _ if kinds & GROUPED_BOX != 0 => ("empty rectangle", 3),
        _ if kinds & GROUPED != 0 => ("two grouped links", 3),
        ROW | COLUMN => ("skyscraper", 0),
        _ if kinds & BOX == 0 => ("two-string kite", 1),
        _ => ("turbot fish", if kinds == ROW | COLUMN | BOX { 2 } else { 1 }),
    };
    let (name, base) =
        [(name_of_two, 40), ("three strong links", 54), ("four strong links", 58)][length - 2];
    (name, Rating(base + extra))
}
