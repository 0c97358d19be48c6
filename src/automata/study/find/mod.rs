//! Finds where a pattern stands by itself in a frame, in any orientation and phase.
//!
//! A copy that stands by itself consists of whole `islands` of the frame. So there is no need to
//! try every position:
//!
//! ```text
//! for each orientation and phase of the pattern:
//!     index this variant by the shape of its largest island
//! for each island of the frame:
//!     look its shape up, which gives variants and where each would have to lie
//!     report a variant if its cells there are exactly some whole islands
//! ```

mod islands;
#[cfg(test)]
mod tests;

use foldhash::{HashMap, HashSet};

use self::islands::{Island, Islands, Point, Shape, normalise};
use crate::automata::frame::Frame;
use crate::automata::world::{Cells, Orientation, Rect, Topology};
use crate::text::{Fault, require};

/// The most cells in all phases of the pattern together.
const MOST_CELLS: u64 = 1 << 21;

/// A copy of the pattern. Placing the pattern with these values would give the copy's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PatternMatch {
    /// The top left corner of the bounding box, in the coordinates of RLE.
    pub corner: Point,
    pub orientation: Orientation,
    pub phase: usize,
}

/// The pattern in one orientation and phase.
struct Variant {
    /// The corner of their bounding box is at (0, 0).
    cells: Cells,
    orientation: Orientation,
    phase: usize,
}

pub struct Finder {
    margin: i64,
    /// If several variants match one copy, the earliest is reported.
    variants: Vec<Variant>,
    /// For the shape of an island: the index of each variant whose largest island it is, and the
    /// position of the island's first cell in that variant.
    index: HashMap<Shape, Vec<(usize, Point)>>,
}

impl Finder {
    /// A copy counts if no other live cell is within `margin` of any of its own.
    pub fn new(
        phases: impl Iterator<Item = Result<Cells, Fault>>,
        margin: i64,
    ) -> Result<Self, Fault> {
        let (mut keyed, mut size) = (Vec::new(), 0);
        for (phase, cells) in phases.enumerate() {
            let cells = cells?;
            size += cells.population();
            require!(size <= MOST_CELLS, "the phases of a pattern are limited to 2^21 live cells");
            match largest_island(&cells, margin)? {
                Some(key) => keyed.push((phase, cells, key)),
                None => break,
            }
        }
        require!(!keyed.is_empty(), "the pattern is empty");
        let mut finder = Self { margin, variants: Vec::new(), index: HashMap::default() };
        let mut indexed = HashSet::default();
        for orientation in Orientation::all() {
            for (phase, cells, key) in &keyed {
                let cells = cells.mapped(|point| orientation.apply(point))?;
                let Rect { left, top, .. } = cells.bounds();
                let cells = cells.into_translated(-left, -top);
                let turn = |&((y, x), state)| {
                    let (x, y) = orientation.apply((x, y));
                    ((y - top, x - left), state)
                };
                let mut key = Shape::from_iter(key.iter().map(turn));
                let start = normalise(&mut key);
                if indexed.insert((cells.clone(), start)) {
                    finder.index.entry(key).or_default().push((finder.variants.len(), start));
                    finder.variants.push(Variant { cells, orientation, phase: *phase });
                }
            }
        }
        Ok(finder)
    }

    /// All copies in `frame`, in reading order of their corners.
    pub fn search(&self, frame: &Frame) -> Result<Vec<PatternMatch>, Fault> {
        let (cells, world) = (frame.cells.listed()?, frame.world);
        let largest =
            self.variants.iter().map(|variant| variant.cells.population()).max().unwrap_or(0);
        let mut candidates = Vec::new();
        let islands = Islands::of(&cells, world, self.margin, largest as usize, |shape, first| {
            candidates.extend(self.index.get(shape).map(|variants| (variants, first)));
        })?;
        // A symmetric pattern is met more than once.
        let mut found = HashMap::<Vec<Island>, (usize, Point)>::default();
        for (variants, (x, y)) in candidates {
            for &(number, start) in variants {
                let (variant, (left, top)) =
                    (&self.variants[number].cells, (x - start.0, y - start.1));
                let points = variant.points().map(|(x, y)| (left + x, top + y));
                if let Some(islands) = islands.made_of(points.zip(variant.states())) {
                    let known = found.entry(islands).or_insert((number, (left, top)));
                    *known = (number, (left, top)).min(*known);
                }
            }
        }
        let sighting = |(number, (x, y)): (usize, Point)| {
            let Variant { orientation, phase, .. } = self.variants[number];
            // Beyond a twisted edge the same corner would stand for a mirror image.
            let (x, y) = world.resolve(x, y).filter(|_| !world.is_twisted()).unwrap_or((x, y));
            let (dx, dy) = world.corner();
            ((y, x, number), PatternMatch { corner: (x + dx, y + dy), orientation, phase })
        };
        let mut sightings = Vec::from_iter(found.into_values().map(sighting));
        sightings.sort_unstable_by_key(|&(order, _)| order);
        Ok(sightings.into_iter().map(|(_, sighting)| sighting).collect())
    }
}

/// The cells of the largest island, as (y, x) in the coordinates of `cells`. None if there are no
/// cells.
fn largest_island(cells: &Cells, margin: i64) -> Result<Option<Shape>, Fault> {
    let mut largest = Shape::new();
    Islands::of(cells, Topology::INFINITE, margin, usize::MAX, |shape, (left, top)| {
        if shape.len() > largest.len() {
            largest = shape.iter().map(|&((y, x), state)| ((y + top, x + left), state)).collect();
        }
    })?;
    Ok(Some(largest).filter(|shape| !shape.is_empty()))
}
