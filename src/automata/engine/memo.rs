//! A cache of a rule's transition function, for the engines that keep a byte per cell.
//!
//! A table of all neighbourhoods would have up to 256^9 entries, but a pattern uses very few of
//! them. So each neighbourhood is hashed to one slot, and on a miss the rule is asked and the slot
//! is overwritten. The rule itself may therefore be slow.

use crate::automata::rule::{Local, RING_OFFSETS};
use crate::automata::world::State;

const SLOT_BITS: u32 = 16;

#[derive(Clone)]
pub struct Memo {
    rule: Local,
    /// For each of the three rows, the bytes that the rule depends on.
    masks: [u32; 3],
    /// A neighbourhood in the low bytes, and its outcome in the highest. A slot that is still zero
    /// says, rightly, that empty space stays empty.
    slots: Box<[u128; 1 << SLOT_BITS]>,
}

impl Memo {
    pub fn new(rule: &Local) -> Self {
        let mut masks = [0, 0xff00, 0];
        for position in crate::bits::ones(rule.neighbourhood.into()) {
            let (dx, dy) = RING_OFFSETS[position];
            masks[(dy + 1) as usize] |= 0xff << (8 * (dx + 1));
        }
        let slots = vec![0; 1 << SLOT_BITS].try_into().expect("the length is right");
        Self { rule: rule.clone(), masks, slots }
    }

    /// The next state of a cell. The three lowest bytes of each argument are the states of three
    /// cells in a row, from west to east, and the highest byte is ignored.
    #[inline(always)]
    pub fn next(&mut self, north: u32, middle: u32, south: u32) -> State {
        let rows = [north & self.masks[0], middle & self.masks[1], south & self.masks[2]];
        let (low, high) = (u64::from(rows[0]) | u64::from(rows[1]) << 32, u64::from(rows[2]));
        let hash =
            low.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ high.wrapping_mul(0xc2b2_ae3d_27d4_eb4f);
        let slot = &mut self.slots[(hash >> (64 - SLOT_BITS)) as usize];
        if *slot as u64 != low || (*slot >> 64) as u32 != rows[2] {
            *slot = u128::from(compute(&self.rule, rows)) << 120
                | u128::from(high) << 64
                | u128::from(low);
        }
        (*slot >> 120) as State
    }
}

#[cold]
fn compute(rule: &Local, rows: [u32; 3]) -> State {
    let cell = |(dx, dy): (i64, i64)| (rows[(dy + 1) as usize] >> (8 * (dx + 1))) as State;
    rule.next(cell((0, 0)), RING_OFFSETS.map(cell))
}
