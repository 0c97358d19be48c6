//! Grows the large lists of the engines within a limit.

use crate::automata::Remedy;
use crate::memory;
use crate::text::Fault;

/// The engine has reached its limit, or the system has no more.
#[derive(Debug)]
pub struct OutOfMemory;

impl From<OutOfMemory> for Fault {
    fn from(_: OutOfMemory) -> Self {
        Self::new("the pattern needs more memory than its limit, or the system, allows")
            .with(Remedy::MoreMemory)
    }
}

/// Makes room for `needed` items in all, in a list that will never have more than `most`.
///
/// The capacity grows through `most / 8`, `most / 4`, `most / 2` and so on. So even if the
/// allocator has to copy the list when it doubles, the old items and their copies together touch no
/// more memory than the new capacity.
pub fn reserve<T>(list: &mut Vec<T>, needed: usize, most: usize) -> Result<(), OutOfMemory> {
    if needed <= list.capacity() {
        return Ok(());
    }
    let halvings = (most / needed).checked_ilog2().unwrap_or(0);
    let mut spare = (most >> halvings).saturating_sub(needed);
    while !memory::attempt(|| list.try_reserve_exact(needed + spare - list.len())) {
        // Creeping up to the system's limit would move the list again and again.
        if spare <= needed / 8 {
            return Err(OutOfMemory);
        }
        spare /= 2;
    }
    Ok(())
}

#[test]
fn a_list_has_at_most_twice_the_room_that_it_needs() {
    let (mut list, mut moves) = (Vec::<u8>::new(), 0);
    for needed in 1..=100_000 {
        let before = list.capacity();
        reserve(&mut list, needed, 100_000).unwrap();
        moves += usize::from(list.capacity() != before);
        assert!((needed..=(2 * needed).min(100_000)).contains(&list.capacity()));
    }
    assert_eq!(moves, 17);
}
