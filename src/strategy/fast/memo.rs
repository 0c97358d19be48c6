//! Remembers what short fields mean. A table has a handful of ratings and prices, so looking one
//! up beats parsing it, and the answer is still that of the one real parser.

const SLOT_BITS: u32 = 10;

pub struct Memo<T> {
    /// The bytes of a field under its length, and its meaning.
    slots: Box<[(u64, Option<T>); 1 << SLOT_BITS]>,
}

impl<T: Copy> Default for Memo<T> {
    fn default() -> Self {
        Self { slots: Box::new([(u64::MAX, None); 1 << SLOT_BITS]) }
    }
}

impl<T: Copy> Memo<T> {
    /// The meaning of `field`, which `window` starts with.
    #[inline(always)]
    pub fn get(
        &mut self,
        field: &[u8],
        window: &[u8],
        parse: impl FnOnce(&[u8]) -> Option<T>,
    ) -> Option<T> {
        let (Some(&bytes), length @ 0..8) = (window.first_chunk(), field.len()) else {
            return parse(field);
        };
        let key = u64::from_le_bytes(bytes) & ((1 << (8 * length)) - 1) | (length as u64) << 56;
        let slot =
            &mut self.slots[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS)) as usize];
        if slot.0 != key {
            *slot = (key, parse(field));
        }
        slot.1
    }
}
