//! Joins tiles across edges that are shifted or twisted.
//!
//! Across such an edge, a tile's neighbours are no whole tiles. The cells that stand beyond it may
//! come from two tiles, in reverse, or from a column instead of a row:
//!
//! ```text
//!     f e d c b a        a stand-in, of which only the last row is filled
//!   +-------------+
//!   |    tile     |      the top edge of a Klein bottle
//!         ...
//!   | a b c | d e f |    the bottom edge
//!   +-------+-------+
//! ```
//!
//! So each tile along the edge asks [`Topology::resolve`] once about every cell round it, and keeps
//! the answers as [`SeamCells`]. Before the tile is stepped, they are copied into stand-ins for
//! its neighbours. The kernels cannot tell the difference.

use super::kernel::{CENTRE, Run, SIDE, Shape};
use super::tiles::Place;
use crate::automata::world::{Rect, Topology};

/// A run of cells that one tile lends to one stand-in.
pub struct SeamCells {
    /// The position of the stand-in in the block.
    pub position: usize,
    pub source: Place,
    /// Where the cells are in the source, and where the stand-in shows them.
    pub from: Run,
    pub to: Run,
}

/// The seams of the tile at `place`. Only a tile at a shifted or twisted edge has any.
pub fn of(world: Topology, (row, column): Place, shape: Shape) -> Box<[SeamCells]> {
    let ring = Rect { left: 64 * column - 1, top: 64 * row - 1, width: 66, height: 66 };
    if world.is_straight() || world.habitat().contains(ring) {
        return Box::default();
    }
    // The offsets from the tile's corner that lie in the first, second or third part of a block,
    // each with its row or column in the stand-in.
    let offsets = |part: usize, length: u8| match part {
        0 => vec![(-1, SIDE as u8 - 1)],
        1 => (0..length).map(|at| (i64::from(at), at)).collect(),
        _ => vec![(i64::from(length), 0)],
    };
    let mut seams: Vec<SeamCells> = Vec::new();
    for position in (0..9).filter(|&position| position != CENTRE) {
        let across = offsets(position % 3, shape.width);
        for (dy, shown_row) in offsets(position / 3, shape.height) {
            for &(dx, shown_column) in &across {
                let point = (64 * column + dx, 64 * row + dy);
                let Some((x, y)) = world.resolve(point.0, point.1).filter(|&cell| cell != point)
                else {
                    continue;
                };
                let source = (y >> 6, x >> 6);
                let (from, to) = ((y as u8 % 64, x as u8 % 64), (shown_row, shown_column));
                if let Some(seam) = seams.last_mut()
                    && (seam.position, seam.source) == (position, source)
                    && let Some(longer) = seam.from.extended(from).zip(seam.to.extended(to))
                {
                    (seam.from, seam.to) = longer;
                } else {
                    let (from, to) = (Run::of_cell(from), Run::of_cell(to));
                    seams.push(SeamCells { position, source, from, to });
                }
            }
        }
    }
    seams.into()
}
