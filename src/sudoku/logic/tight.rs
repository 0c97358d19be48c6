//! The search that subsets, fish and the larger wings have in common.

use crate::bits::{has_at_most, ones};

/// Finds `count` of `sets` that have at most `room` members between them, and that `use_them` makes
/// something of. It is given a bit for each chosen set, and their union. Empty sets are left out.
#[inline]
pub fn find_tight<T>(
    sets: &[u64],
    count: usize,
    room: usize,
    mut use_them: impl FnMut(u64, u64) -> Option<T>,
) -> Option<T> {
    let is_small = |(at, &set): (u32, &u64)| u64::from((set != 0) & has_at_most(set, room)) << at;
    let small = (0..).zip(sets).map(is_small).sum();
    extend(sets, small, count, room, (0, 0), &mut use_them)
}

/// Adds `count` of the `open` sets, each of which fits with those that are chosen.
fn extend<T>(
    sets: &[u64],
    mut open: u64,
    count: usize,
    room: usize,
    (chosen, union): (u64, u64),
    use_them: &mut impl FnMut(u64, u64) -> Option<T>,
) -> Option<T> {
    while !has_at_most(open, count - 1) {
        let next = open.trailing_zeros() as usize;
        open &= open - 1;
        let (chosen, union) = (chosen | 1 << next, union | sets[next]);
        let found = if count == 1 {
            use_them(chosen, union)
        } else {
            let fits = |at: usize| u64::from(has_at_most(union | sets[at], room)) << at;
            extend(sets, ones(open).map(fits).sum(), count - 1, room, (chosen, union), use_them)
        };
        if found.is_some() {
            return found;
        }
    }
    None
}
