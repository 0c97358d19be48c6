//! The search that subsets and fish have in common.

use super::step::Finding;

/// Finds `count` of `sets` that have only `count` members between them, and that `use_them` makes
/// a finding of. It is given a bit for each chosen set, and their union.
///
/// Naked subsets, hidden subsets and fish are all this one search, over different sets.
pub fn find_tight(
    sets: &[u64],
    count: usize,
    use_them: &impl Fn(u64, u64) -> Option<Finding>,
) -> Option<Finding> {
    fn extend(
        sets: &[u64],
        count: usize,
        (chosen, union): (u64, u64),
        use_them: &impl Fn(u64, u64) -> Option<Finding>,
    ) -> Option<Finding> {
        if chosen.count_ones() as usize == count {
            return use_them(chosen, union);
        }
        let next = (u64::BITS - chosen.leading_zeros()) as usize;
        let mut fitting = (next..sets.len()).filter(|&index| {
            sets[index] != 0 && (union | sets[index]).count_ones() as usize <= count
        });
        fitting.find_map(|index| {
            extend(sets, count, (chosen | 1 << index, union | sets[index]), use_them)
        })
    }
    extend(sets, count, (0, 0), use_them)
}
