//! The cells in which two frames differ, for `ca-run diff`. The frames are compared as quadtrees,
//! so even patterns that are too large to list can be compared.

use std::collections::BTreeMap;

use num_bigint::{BigInt, BigUint};

use crate::automata::Remedy;
use crate::automata::frame::Frame;
use crate::automata::world::quadtree::Quadtree;
use crate::automata::world::{Contents, Seam, State};
use crate::text::{Fault, fault};

/// How two frames are laid over each other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Alignment {
    /// By the coordinates of RLE.
    InPlace,
    /// The second is moved, so that the top left corners of the two bounding boxes coincide.
    ByCorner,
}

pub struct Diff {
    sides: [Quadtree; 2],
    /// Has a live cell wherever the sides differ.
    changed: Quadtree,
    /// If the second is the first in another place, a note that says so.
    pub note: Option<Fault>,
}

impl Diff {
    /// None if the cells are the same.
    pub fn of(first: &Frame, second: &Frame, alignment: Alignment) -> Result<Option<Self>, Fault> {
        if (first.world.corner(), &first.cells) == (second.world.corner(), &second.cells) {
            return Ok(None);
        }
        let (a, b) = (in_place(first)?, in_place(second)?);
        if a == b {
            return Ok(None);
        }
        let (dx, dy) = offset(&a, &b);
        // Moving a large tree is slow, so its counts and size are compared first.
        let figures = |tree: &Quadtree| (tree.counts(256), tree.extent()[2..].to_vec());
        let is_moved = figures(&a) == figures(&b) && a == b.translated(-&dx, -&dy)?;
        let b = match alignment {
            Alignment::InPlace => b,
            Alignment::ByCorner if is_moved || have_one_pattern(first, second)? => return Ok(None),
            Alignment::ByCorner => b.translated(-&dx, -&dy)?,
        };
        let note = is_moved.then(|| {
            fault!("the second is the first, moved by {dx},{dy}").with(Remedy::IgnorePosition)
        });
        let changed = a.combined(&b, |a, b| (a != b).into())?;
        Ok(Some(Self { sides: [a, b], changed, note }))
    }

    pub fn count(&self) -> BigUint {
        self.changed.counts(2).swap_remove(0)
    }

    /// Each differing cell with its two states, in reading order. It yields nothing if some of them
    /// are too far away to have coordinates.
    pub fn cells(&self) -> impl Iterator<Item = ((i64, i64), [State; 2])> {
        let points = self.changed.points().into_iter().flatten();
        points.map(|point| (point, self.sides.each_ref().map(|tree| tree.state_at(point))))
    }
}

/// A frame's cells in the coordinates of RLE.
fn in_place(frame: &Frame) -> Result<Quadtree, Fault> {
    Ok(match frame.world.corner() {
        (0, 0) => frame.cells.folded().into_owned(),
        (dx, dy) => Quadtree::of(&frame.cells.listed()?.translated(dx, dy)),
    })
}

/// The move from the corner of the bounding box of `from` to the corner of that of `to`.
fn offset(from: &Quadtree, to: &Quadtree) -> (BigInt, BigInt) {
    let ([from_x, from_y, ..], [to_x, to_y, ..]) = (from.extent(), to.extent());
    (to_x - from_x, to_y - from_y)
}

/// Whether the frames hold the same pattern, which the edges of a torus cut in different places.
fn have_one_pattern(first: &Frame, second: &Frame) -> Result<bool, Fault> {
    if !first.world.has_joined_edges() && !second.world.has_joined_edges() {
        return Ok(false);
    }
    if first.world == second.world && !first.world.is_twisted() {
        return is_moved_round(first, second);
    }
    let fold = |cells: Contents| cells.folded().into_owned();
    let (a, b) = (fold(first.unwrapped()?), fold(second.unwrapped()?));
    let (dx, dy) = offset(&b, &a);
    Ok(a == b.translated(dx, dy)?)
}

/// Whether some move round their torus takes the first frame to the second. Only moves that keep
/// the number of cells in every row and column are tried in full.
fn is_moved_round(first: &Frame, second: &Frame) -> Result<bool, Fault> {
    let ([from, to], world) = ([first.cells.listed()?, second.cells.listed()?], first.world);
    // Any such move takes this one cell to a live cell of the second frame, which limits the moves
    // to try.
    let Some(anchor) = from.points().next().filter(|_| from.population() == to.population()) else {
        return Ok(false);
    };
    let moves = |side: Option<i64>, is_shifted: bool, axis: fn((i64, i64)) -> i64| {
        let [from, to] = [&from, &to].map(|cells| {
            let mut counts = BTreeMap::<i64, u64>::new();
            cells.points().for_each(|point| *counts.entry(axis(point)).or_default() += 1);
            counts
        });
        let wrap = |at: i64| side.map_or(at, |side| at.rem_euclid(side));
        let fits = |by: &i64| from.iter().all(|(at, count)| to.get(&wrap(at + by)) == Some(count));
        // Along a shift, a line is broken where it crosses the seam, and its count tells nothing.
        Vec::from_iter(to.keys().map(|end| end - axis(anchor)).filter(|by| is_shifted || fits(by)))
    };
    let Seam { is_horizontal, shift } = world.seam;
    let across = moves(world.width, shift != 0 && is_horizontal, |(x, _)| x);
    let down = moves(world.height, shift != 0 && !is_horizontal, |(_, y)| y);
    let target = second.cells.folded();
    let is_second = |(&dx, &dy): (&i64, &i64)| {
        from.points().zip(from.states()).all(|((x, y), state)| {
            world.resolve(x + dx, y + dy).is_some_and(|point| target.state_at(point) == state)
        })
    };
    Ok(across.iter().flat_map(|dx| down.iter().map(move |dy| (dx, dy))).any(is_second))
}
