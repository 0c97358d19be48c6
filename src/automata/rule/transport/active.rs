//! The SIMD filter that finds the cells which may change under Transport, other than by a birth.
//!
//! A cell may change if it has an item or may get one, if it is an open cell that is fed without
//! being a channel or the reverse, if it points at a closed cell, or if being closed does not match
//! being a dead end. A barrier never changes.

use fearless_simd::prelude::*;

use super::cell::{ARROWS, Arrow, CLOSED, Cell, ITEM};
use crate::automata::rule::traffic::Chunk;

#[inline(always)]
pub fn active_cells<S: Simd>(here: Chunk<S>) -> u64 {
    let none = here.have(0);
    let (mut is_fed, mut has_loaded_feeder, mut is_blocked, mut is_dead_end) =
        (none, none, none, !none);
    for arrow in Arrow::ALL {
        let behind = here.moved(-1, -arrow.dy());
        let is_closed = here.moved(1, arrow.dy()).have(CLOSED);
        is_fed |= behind.have(arrow as u8);
        has_loaded_feeder |= behind.have(arrow as u8) & behind.have(ITEM);
        is_blocked |= here.have(arrow as u8) & is_closed;
        is_dead_end &= is_closed;
    }
    let meets_item = here.have(ITEM) | has_loaded_feeder | here.moved(1, 0).are(Cell::RETURNING.0);
    let (is_channel, is_closed) = (here.have(ARROWS), here.have(CLOSED));
    let grows_or_withers = !is_closed & (is_channel ^ is_fed);
    let may_change = meets_item | grows_or_withers | is_blocked | (is_closed ^ is_dead_end);
    (may_change & !here.are(Cell::BARRIER.0)).to_bitmask()
}
