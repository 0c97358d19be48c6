//! A cache of parsed values, for fields of up to eight bytes.
//!
//! A table has only a handful of different ratings and prices, and not many dates, so to look a
//! field up is quicker than to parse it. The field's bytes are the key, and a hash of the key picks
//! one slot. On a miss the real parser fills the slot, so the cache cannot change an answer.

use crate::strategy::fields::Cell;

const SLOT_BITS: u32 = 12;
const SPACES: u64 = u64::from_le_bytes([b' '; 8]);

pub struct Memo<T> {
    slots: Box<[Slot<T>; 1 << SLOT_BITS]>,
}

#[derive(Clone, Copy)]
struct Slot<T> {
    /// The field, padded to eight bytes with spaces, which every parser ignores.
    key: u64,
    /// What the parser returned for the field.
    value: Option<T>,
}

impl<T: Copy> Default for Memo<T> {
    /// Every slot starts with a true entry: eight zero bytes are not a valid value.
    fn default() -> Self {
        Self { slots: Box::new([Slot { key: 0, value: None }; _]) }
    }
}

impl<T: Copy> Memo<T> {
    #[inline(always)]
    pub fn get(&mut self, cell: Cell, parse: impl FnOnce(&[u8]) -> Option<T>) -> Option<T> {
        let (Some(&bytes), length @ 0..=8) = (cell.window().first_chunk(), cell.length as u32)
        else {
            return parse(cell.bytes());
        };
        let beyond = u64::MAX.unbounded_shl(8 * length);
        let key = u64::from_le_bytes(bytes) & !beyond | SPACES & beyond;
        let slot =
            &mut self.slots[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS)) as usize];
        if slot.key != key {
            *slot = Slot { key, value: parse(cell.bytes()) };
        }
        slot.value
    }
}
