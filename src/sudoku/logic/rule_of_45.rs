//! The rule of 45, as a step. `constraint/implied.rs` finds the sums that the houses imply, and
//! this asks of each what it rules out. The fewer of its cells are empty, the easier it is to use.

use super::cache::{Cache, Question};
use super::conditions::keeping;
use super::marks::{Changes, Marks};
use super::rating::Rating;
use super::step::{Evidence, Step};

const TECHNIQUE: &str = "rule of 45";

/// Uses the sums that have from `FEWEST` to `MOST` empty cells.
pub fn find<const W: usize, const FEWEST: usize, const MOST: usize>(
    marks: &Marks<W>,
    cache: &Cache<W>,
    _: Changes<W>,
) -> Option<Step> {
    cache.implied_sums(marks).iter().enumerate().find_map(|(number, (implied, condition))| {
        let empty = || condition.cells.iter().copied().filter(|&cell| marks.empty.contains(cell));
        let count = Some(empty().count()).filter(|count| (FEWEST..=MOST).contains(count))?;
        cache.unless_fruitless(Question::Implied, number, marks.count_in(&condition.cells), || {
            let supported = condition.supported(marks.layout, &marks.possible);
            let mut kept = condition.cells.iter().copied().zip(supported);
            let evidence = || Evidence::Implied(implied.clone());
            if count > 1 {
                return keeping(marks, TECHNIQUE, kept, evidence);
            }
            let (cell, digits) = kept.find(|&(cell, _)| marks.empty.contains(cell))?;
            Some(Step::placing(TECHNIQUE, Rating::NONE, (cell, digits.single()?), evidence()))
        })
    })
}
