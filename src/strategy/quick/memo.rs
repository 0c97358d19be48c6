//! Remembers what short fields mean. A table has a handful of ratings and prices, so looking one
//! up beats parsing it, and the answer is still that of the one real parser.

const SLOT_BITS: u32 = 10;

pub struct Memo<T> {
    /// The bytes of a field under its length, and its meaning.
    slots: Vec<(u64, Option<T>)>,
}

impl<T: Copy> Default for Memo<T> {
    fn default() -> Self {
        Self { slots: vec![(u64::MAX, None); 1 << SLOT_BITS] }
    }
}

impl<T: Copy> Memo<T> {
    /// The meaning of the field that is the first `length` bytes of `window`.
    #[inline(always)]
    pub fn get(
        &mut self,
        window: &[u8],
        length: usize,
        parse: impl FnOnce(&[u8]) -> Option<T>,
    ) -> Option<T> {
        let (Some(&bytes), 0..8) = (window.first_chunk(), length) else {
            return parse(&window[..length]);
        };
        let key = u64::from_le_bytes(bytes) & ((1 << (8 * length)) - 1) | (length as u64) << 56;
        let slot =
            &mut self.slots[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS)) as usize];
        if slot.0 != key {
            *slot = (key, parse(&window[..length]));
        }
        slot.1
    }
}
