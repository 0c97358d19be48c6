//! The search that subsets, fish and the larger wings share: find a few sets whose union is small.
//!
//! ```text
//! sets:   {1,2}   {1,3,4,5}   {2,3}   {1,3}      Three sets with three members between them:
//!           x                   x       x        the union is {1,2,3}.
//! ```
//!
//! If the sets are the marks of the cells of a house, that is a naked triple. If they are the
//! places of one digit in each row, it is a swordfish. The search is depth first, and drops a set
//! as soon as it would make the union too large.

use crate::bits::{has_at_most, ones};

/// Looks for `count` of `sets` whose union has at most `most_members` members. Empty sets are left
/// out.
///
/// For each such choice, `accept` is called with a bit for each chosen set and with the union. The
/// search ends when `accept` returns a value.
#[inline]
pub fn find_small_union<T>(
    sets: &[u64],
    count: usize,
    most_members: usize,
    mut accept: impl FnMut(u64, u64) -> Option<T>,
) -> Option<T> {
    let is_small =
        |(at, &set): (u32, &u64)| u64::from((set != 0) & has_at_most(set, most_members)) << at;
    let small = (0..).zip(sets).map(is_small).sum();
    extend(sets, small, count, most_members, (0, 0), &mut accept)
}

/// Chooses `count` more sets from `open`. Each set in `open` keeps the union small enough if it is
/// added alone.
fn extend<T>(
    sets: &[u64],
    mut open: u64,
    count: usize,
    most_members: usize,
    (chosen, union): (u64, u64),
    accept: &mut impl FnMut(u64, u64) -> Option<T>,
) -> Option<T> {
    while !has_at_most(open, count - 1) {
        let next = open.trailing_zeros() as usize;
        open &= open - 1;
        let (chosen, union) = (chosen | 1 << next, union | sets[next]);
        let found = if count == 1 {
            accept(chosen, union)
        } else {
            let fits = |at: usize| u64::from(has_at_most(union | sets[at], most_members)) << at;
            extend(
                sets,
                ones(open).map(fits).sum(),
                count - 1,
                most_members,
                (chosen, union),
                accept,
            )
        };
        if found.is_some() {
            return found;
        }
    }
    None
}
