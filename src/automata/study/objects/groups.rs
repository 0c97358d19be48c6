//! Splits a pattern into groups that cannot affect each other.
//!
//! It works on the pattern's *envelope*: all cells that live at any time during some generations.
//! Two of them are in one group if some cell has both in its neighbourhood. To save work, the
//! envelope is first cut into horizontal runs, and a union-find then joins runs and not single
//! cells.

use super::sets::DisjointSets;
use crate::automata::world::Cells;
use crate::automata::world::cells::Word;

/// The groups of `cells`, in reading order. `envelope` must contain `cells`, and `reach` is the
/// range of the rule. During the generations that the envelope covers, each group would evolve
/// alone exactly as it does among the others.
pub fn groups(cells: &Cells, envelope: &Cells, reach: i64) -> Vec<Cells> {
    let runs = runs(envelope);
    let mut sets = join_near(&runs, 2 * reach);
    // For the first run of each set, the number of its group.
    let mut numbers = vec![usize::MAX; runs.len()];
    let (mut groups, mut runs) = (Vec::<Cells>::new(), runs.iter().enumerate().peekable());
    let mut words_with_states = (cells.highest_state() > 1).then(|| cells.words_with_states());
    for word in cells.words() {
        let states = words_with_states.as_mut().and_then(Iterator::next);
        while let Some((at, run)) = runs.next_if(|(_, run)| (run.y, run.x) <= (word.y, word.x)) {
            let piece = Word { bits: run.bits & word.bits, ..*word };
            if (run.y, run.x) != (word.y, word.x) || piece.bits == 0 {
                continue;
            }
            let number = &mut numbers[sets.find(at)];
            if *number == usize::MAX {
                *number = groups.len();
                groups.push(Cells::default());
            }
            match &states {
                None => groups[*number].push(piece),
                Some((_, states)) => groups[*number].push_with_states(piece, |bit| states[bit]),
            }
        }
    }
    groups
}

/// Cuts each word wherever two or more dead cells lie between live ones. Gaps of one cell are
/// filled.
fn runs(cells: &Cells) -> Vec<Word> {
    let mut runs = Vec::with_capacity(2 * cells.words().len());
    for &word in cells.words() {
        let mut filled = word.bits | word.bits << 1 & word.bits >> 1;
        while filled != 0 {
            let rest = filled & filled.wrapping_add(filled & filled.wrapping_neg());
            runs.push(Word { bits: filled ^ rest, ..word });
            filled = rest;
        }
    }
    runs
}

/// Joins the runs that are at most `distance` apart. `runs` must be in reading order.
fn join_near(runs: &[Word], distance: i64) -> DisjointSets {
    let mut sets = DisjointSets::new(runs.len());
    // For each row in range, from the highest: the first run there that is not too far west.
    let mut firsts = vec![0; distance as usize + 1];
    for (at, run) in runs.iter().enumerate() {
        let (west, east) = (run.left() - distance, run.right() + distance);
        for (y, first) in (run.y - distance..).zip(&mut firsts) {
            while (runs[*first].y, runs[*first].right()) <= (y, west) {
                *first += 1;
            }
            let near =
                (*first..at).take_while(|&other| runs[other].y == y && runs[other].left() < east);
            near.for_each(|other| sets.join(at, other));
        }
    }
    sets
}
