//! The SIMD filter that finds the cells which may change under Slime, other than by being picked.
//!
//! A cell is left out if it is a barrier, or if it is background or the middle of a straight empty
//! lane, and no item, tip or spore can get to it. The filter may include cells that do not change.

use fearless_simd::mask8x64;
use fearless_simd::prelude::*;

use super::cell::{ANGLE, Cell, ITEM, TIP};
use crate::automata::rule::traffic::Chunk;

/// An empty channel that runs straight east.
const LANE: Cell = Cell::channel(0);

#[inline(always)]
pub fn active_cells<S: Simd>(here: Chunk<S>) -> u64 {
    let (east, west) = (here.moved(1, 0), here.moved(-1, 0));
    let (north, south) = (here.moved(0, -1), here.moved(0, 1));
    let is_quiet_lane = here.are(LANE.0) & west.are(LANE.0) & is_lane(east);
    let meets_item =
        west.have(ITEM) | may_leave_lane(east) | may_leave_lane(north) | may_leave_lane(south);
    let meets_tip = east.have(TIP) | north.have(TIP) | west.have(TIP) | south.have(TIP);
    let meets_spore =
        south.are(Cell::SPORE.0) | south.have(ANGLE) & here.moved(0, 2).are(Cell::SPORE.0);
    let is_still = here.are(Cell::BACKGROUND.0) | is_quiet_lane;
    let may_change = !is_still | meets_item | meets_tip | meets_spore;
    (may_change & !here.are(Cell::BARRIER.0)).to_bitmask()
}

#[inline(always)]
fn is_lane<S: Simd>(cells: Chunk<S>) -> mask8x64<S> {
    cells.are(LANE.0) | cells.are(LANE.loaded(true).0)
}

/// The cells with an item, except for items on a lane with an empty lane ahead. Those can only move
/// east.
#[inline(always)]
fn may_leave_lane<S: Simd>(cells: Chunk<S>) -> mask8x64<S> {
    cells.have(ITEM) & !(cells.are(LANE.loaded(true).0) & cells.moved(1, 0).are(LANE.0))
}
