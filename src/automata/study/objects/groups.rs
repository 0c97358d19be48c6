//! Splits a pattern into groups that cannot affect each other.

use super::sets::Sets;
use crate::automata::world::Cells;
use crate::automata::world::cells::Word;

/// `envelope` holds `cells`, and all others that live during some time. Two of those belong together
/// if a cell can see both, which with a `reach` of 1 is up to two apart. The groups come in reading
/// order, and each would go through that time just so without the others.
pub fn groups(cells: &Cells, envelope: &Cells, reach: i64) -> Vec<Cells> {
    let runs = runs(envelope);
    let mut sets = join_near(&runs, 2 * reach);
    // For the first run of each set, the number of its group.
    let mut numbers = vec![usize::MAX; runs.len()];
    let (mut groups, mut runs) = (Vec::<Cells>::new(), runs.iter().enumerate().peekable());
    let mut strips = (cells.highest_state() > 1).then(|| cells.strips());
    for word in cells.words() {
        let states = strips.as_mut().and_then(Iterator::next);
        while let Some((at, run)) = runs.next_if(|it| (it.1.y, it.1.x) <= (word.y, word.x)) {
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

/// The words, cut wherever two dead cells lie between live ones.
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

fn join_near(runs: &[Word], distance: i64) -> Sets {
    let mut sets = Sets::new(runs.len());
    // For each number of rows up, the first run there that is not too far west.
    let mut firsts = vec![0; distance as usize + 1];
    for (at, run) in runs.iter().enumerate() {
        let (west, east) = (run.left() - distance, run.right() + distance);
        for (y, first) in (run.y - distance..).zip(&mut firsts) {
            while (runs[*first].y, runs[*first].right()) <= (y, west) {
                *first += 1;
            }
            let near = (*first..at).take_while(|&it| runs[it].y == y && runs[it].left() < east);
            near.for_each(|other| sets.join(at, other));
        }
    }
    sets
}
