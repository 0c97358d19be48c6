//! Remembers what short fields mean. A table has a handful of ratings and prices, and not many
//! dates, so looking one up beats parsing it, and the answer is still that of the one real parser.

use crate::strategy::fields::Cell;

const SLOT_BITS: u32 = 12;
const SPACES: u64 = u64::from_le_bytes([b' '; 8]);

pub struct Memo<T> {
    /// A field that is padded with spaces, which no parser minds, and its meaning.
    slots: Box<[(u64, Option<T>); 1 << SLOT_BITS]>,
}

impl<T: Copy> Default for Memo<T> {
    /// Eight zero bytes mean nothing.
    fn default() -> Self {
        Self { slots: Box::new([(0, None); _]) }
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
        if slot.0 != key {
            *slot = (key, parse(cell.bytes()));
        }
        slot.1
    }
}
