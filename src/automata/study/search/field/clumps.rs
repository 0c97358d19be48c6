//! Cuts a settled pattern into small *clumps*, none of which can affect another.
//!
//! A clump starts as one cell of the envelope. Its rectangle grows until no other cell of the
//! envelope is within two cells of it. A clump is handed out as plain rows of bits, which serve as
//! the key of a cache: nearly all clumps are one of a few common objects.

use super::blocks::{BAND_HEIGHT, Blocks, SECTIONS};
use super::plane::Plane;
use crate::bits::ones;

/// Cells that are further apart than this have no neighbour in common.
const DISTANCE: usize = 2;
const MOST_ROWS: usize = 48;

/// A clump, as rows of up to 64 cells. They count from the top left corner of its envelope.
pub struct Clump<'a> {
    pub cells: &'a [u64],
    pub envelope: &'a [u64],
}

/// Erases one clump after another from `envelope`, whose cells lie in `blocks`, and gives each to
/// `visit`. At a clump that is too large it returns false, and leaves the rest.
pub fn pick(
    cells: &Plane,
    envelope: &mut Plane,
    blocks: &Blocks,
    mut visit: impl FnMut(Clump),
) -> bool {
    let (mut live, mut traced) = ([0; MOST_ROWS], [0; MOST_ROWS]);
    for section in 0..SECTIONS {
        for stack in ones(blocks.stacks[section]) {
            for top in ones(blocks.bands[section][stack])
                .map(|band| (64 * section + band) * BAND_HEIGHT as usize)
            {
                while let Some((y, seed)) = envelope.first_in_block(stack, top) {
                    let Some((ys, columns)) = grow(envelope, stack, y, seed) else { return false };
                    let (height, left) = (ys.len(), columns.trailing_zeros());
                    for (y, (live, traced)) in ys.zip(live.iter_mut().zip(&mut traced)) {
                        let own = envelope.wide_row(stack, y) & columns;
                        (*live, *traced) = ((cells.wide_row(stack, y) & own) >> left, own >> left);
                        envelope.toggle_wide_row(stack, y, own);
                    }
                    visit(Clump { cells: &live[..height], envelope: &traced[..height] });
                }
            }
        }
    }
    true
}

/// Grows a clump from the cell `seed` in row `y`. Returns its range of rows and the mask of its
/// columns in a wide row, or None if it is too large.
fn grow(
    envelope: &Plane,
    stack: usize,
    y: usize,
    seed: u64,
) -> Option<(std::ops::Range<usize>, u64)> {
    let mut clump = (y, y, seed);
    loop {
        let (mut top, mut bottom, mut columns) = clump;
        if columns.trailing_zeros().min(columns.leading_zeros()) < DISTANCE as u32
            || bottom - top >= MOST_ROWS
        {
            return None;
        }
        let near = (0..=DISTANCE).fold(0, |near, step| near | columns << step | columns >> step);
        for y in top - DISTANCE..bottom + DISTANCE + 1 {
            let found = envelope.wide_row(stack, y) & near;
            let y = if found == 0 { top } else { y };
            (top, bottom, columns) = (top.min(y), bottom.max(y), columns | found);
        }
        if std::mem::replace(&mut clump, (top, bottom, columns)) == clump {
            return Some((top..bottom + 1, columns));
        }
    }
}
