//! Picks the ash off the field in small patches, each of which is out of reach of all else.

use super::blocks::{BAND_HEIGHT, Blocks, SECTIONS};
use super::plane::Plane;
use crate::bits::ones;

/// Cells that are further apart than this have no neighbour in common.
const DISTANCE: usize = 2;
const MOST_ROWS: usize = 48;

/// Rows of 64 cells, from the corner of the envelope.
pub struct Patch<'a> {
    pub cells: &'a [u64],
    pub envelope: &'a [u64],
}

/// Erases patch after patch from `envelope`, which lies in `blocks`, and gives each to `visit`.
/// Returns false at a patch that is too large, and leaves the rest.
pub fn pick(
    cells: &Plane,
    envelope: &mut Plane,
    blocks: &Blocks,
    mut visit: impl FnMut(Patch),
) -> bool {
    let (mut live, mut traced) = ([0; MOST_ROWS], [0; MOST_ROWS]);
    for section in 0..SECTIONS {
        for strip in ones(blocks.strips[section]) {
            for top in ones(blocks.bands[section][strip])
                .map(|it| (64 * section + it) * BAND_HEIGHT as usize)
            {
                while let Some((y, seed)) = envelope.first_in_block(strip, top) {
                    let Some((ys, columns)) = grow(envelope, strip, y, seed) else { return false };
                    let (height, left) = (ys.len(), columns.trailing_zeros());
                    for (y, (live, traced)) in ys.zip(live.iter_mut().zip(&mut traced)) {
                        let own = envelope.wide_row(strip, y) & columns;
                        (*live, *traced) = ((cells.wide_row(strip, y) & own) >> left, own >> left);
                        envelope.toggle_wide_row(strip, y, own);
                    }
                    visit(Patch { cells: &live[..height], envelope: &traced[..height] });
                }
            }
        }
    }
    true
}

/// The rows and columns round a cell, beside which no other cell is near.
fn grow(
    envelope: &Plane,
    strip: usize,
    y: usize,
    seed: u64,
) -> Option<(std::ops::Range<usize>, u64)> {
    let mut patch = (y, y, seed);
    loop {
        let (mut top, mut bottom, mut columns) = patch;
        if columns.trailing_zeros().min(columns.leading_zeros()) < DISTANCE as u32
            || bottom - top >= MOST_ROWS
        {
            return None;
        }
        let near = (0..=DISTANCE).fold(0, |near, step| near | columns << step | columns >> step);
        for y in top - DISTANCE..bottom + DISTANCE + 1 {
            let found = envelope.wide_row(strip, y) & near;
            let y = if found == 0 { top } else { y };
            (top, bottom, columns) = (top.min(y), bottom.max(y), columns | found);
        }
        if std::mem::replace(&mut patch, (top, bottom, columns)) == patch {
            return Some((top..bottom + 1, columns));
        }
    }
}
