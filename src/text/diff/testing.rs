//! Lets a test compare two tables with and without skipping their identical lines.

use std::cell::Cell;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use super::Differences;
use crate::testing::input;
use crate::text::{Fault, Input};

thread_local! {
    /// The bytes that have been skipped, or None while skipping is forbidden.
    static SKIPPED: Cell<Option<usize>> = const { Cell::new(Some(0)) };
}

pub(super) fn may_skip(bytes: usize) -> bool {
    SKIPPED.set(SKIPPED.get().map(|skipped| skipped + bytes));
    SKIPPED.get().is_some()
}

#[derive(Clone, Debug)]
pub enum Change {
    Lose,
    Repeat,
    /// Every 1 becomes a 7.
    Alter,
}

/// A few changes to rows of a table.
pub fn changes() -> impl Strategy<Value = Vec<(Index, Change)>> {
    let change = prop_oneof![Just(Change::Lose), Just(Change::Repeat), Just(Change::Alter)];
    vec((any::<Index>(), change), 0..5)
}

/// Changes some of `rows`, but none of the first five. Checks that `compare` skips lines, and finds the
/// same differences as when it reads them all.
pub fn check_skipping(
    header: &str,
    rows: &[String],
    changes: &[(Index, Change)],
    compare: impl Fn([Input; 2], &mut Differences) -> Result<(), Fault>,
) {
    let mut changed = rows.to_vec();
    for (place, change) in changes {
        let at = 5 + place.index(changed.len() - 5);
        match change {
            Change::Lose => drop(changed.remove(at)),
            Change::Repeat => changed.insert(at, changed[at].clone()),
            Change::Alter => changed[at] = changed[at].replace('1', "7"),
        }
    }
    let [slow, fast] = [None, Some(0)].map(|skipped| {
        SKIPPED.set(skipped);
        let (inputs, mut found) =
            ([rows, &changed].map(|rows| input(&(header.to_owned() + &rows.concat()))), Vec::new());
        let mut list = |difference| {
            found.push(difference);
            Ok(())
        };
        compare(inputs, &mut Differences::new(usize::MAX, &mut list)).unwrap();
        found.sort_by(|first, second| first.fields.cmp(&second.fields));
        found
    });
    assert_eq!(fast, slow);
    assert_eq!(fast.is_empty(), changed == rows);
    assert!(SKIPPED.get() > Some(0));
}
