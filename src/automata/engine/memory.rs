//! Grows the large lists of the engines within a limit.

use crate::memory;
use crate::text::Fault;

/// The engine has reached its limit, or the system has no more.
#[derive(Debug)]
pub struct OutOfMemory;

impl From<OutOfMemory> for Fault {
    fn from(_: OutOfMemory) -> Self {
        Self::new("the pattern needs more memory than --max-memory, or the system, allows")
    }
}

/// Makes room for `needed` items in all, in a list that will never have more than `most`.
///
/// A list that moves is in memory twice. So once it is no longer small beside `most`, it gets all
/// its addresses at once; they cost nothing until they are used.
pub fn reserve<T>(list: &mut Vec<T>, needed: usize, most: usize) -> Result<(), OutOfMemory> {
    if needed <= list.capacity() {
        return Ok(());
    }
    let mut spare = if needed < most / 128 { needed } else { most.saturating_sub(needed) };
    while !memory::attempt(|| list.try_reserve_exact(needed + spare - list.len())) {
        // Creeping up to the system's limit would move the list again and again.
        if spare <= needed / 8 {
            return Err(OutOfMemory);
        }
        spare /= 2;
    }
    Ok(())
}
