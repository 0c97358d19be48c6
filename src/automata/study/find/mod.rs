//! Finds where a pattern stands by itself, in any orientation and phase.
//!
//! Such a copy is made of whole islands of the frame. So each way in which the pattern can look is
//! filed under the shape of its largest island, and each island of the frame is looked up once.

mod islands;
#[cfg(test)]
mod tests;

use foldhash::{HashMap, HashSet};

use self::islands::{Island, Islands, Point, Shape, normalise};
use crate::automata::frame::Frame;
use crate::automata::world::{Cells, Orientation, Rect, Topology};
use crate::text::{Fault, require};

/// In all phases together.
const MOST_CELLS: u64 = 1 << 21;

/// Placing the pattern with these would give the same cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sighting {
    /// Of the bounding box, in the coordinates of RLE.
    pub corner: Point,
    pub orientation: Orientation,
    pub phase: usize,
}

/// One way in which the pattern can look.
struct Look {
    /// With the corner of their bounding box at (0, 0).
    cells: Cells,
    orientation: Orientation,
    phase: usize,
}

pub struct Finder {
    margin: i64,
    /// Of two that are the same, the earlier is reported.
    looks: Vec<Look>,
    /// By the shape of an island: the number of a look, and where that island starts in it.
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
        let mut finder = Self { margin, looks: Vec::new(), index: HashMap::default() };
        let mut filed = HashSet::default();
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
                if filed.insert((cells.clone(), start)) {
                    finder.index.entry(key).or_default().push((finder.looks.len(), start));
                    finder.looks.push(Look { cells, orientation, phase: *phase });
                }
            }
        }
        Ok(finder)
    }

    /// In reading order.
    pub fn search(&self, frame: &Frame) -> Result<Vec<Sighting>, Fault> {
        let (cells, world) = (frame.cells.listed()?, frame.world);
        let largest = self.looks.iter().map(|look| look.cells.population()).max().unwrap_or(0);
        let mut leads = Vec::new();
        let islands = Islands::of(&cells, world, self.margin, largest as usize, |shape, first| {
            leads.extend(self.index.get(shape).map(|looks| (looks, first)));
        })?;
        // A symmetric pattern is met more than once.
        let mut found = HashMap::<Vec<Island>, (usize, Point)>::default();
        for (looks, (x, y)) in leads {
            for &(number, start) in looks {
                let (look, (left, top)) = (&self.looks[number].cells, (x - start.0, y - start.1));
                let points = look.points().map(|(x, y)| (left + x, top + y));
                if let Some(islands) = islands.made_of(points.zip(look.states())) {
                    let known = found.entry(islands).or_insert((number, (left, top)));
                    *known = (number, (left, top)).min(*known);
                }
            }
        }
        let sighting = |(number, (x, y)): (usize, Point)| {
            let Look { orientation, phase, .. } = self.looks[number];
            // Beyond a twisted edge the same corner would stand for a mirror image.
            let (x, y) = world.resolve(x, y).filter(|_| !world.is_twisted()).unwrap_or((x, y));
            let (dx, dy) = world.corner();
            ((y, x, number), Sighting { corner: (x + dx, y + dy), orientation, phase })
        };
        let mut sightings = Vec::from_iter(found.into_values().map(sighting));
        sightings.sort_unstable_by_key(|it| it.0);
        Ok(sightings.into_iter().map(|it| it.1).collect())
    }
}

/// Its cells as (y, x), where they are. None if there are no cells.
fn largest_island(cells: &Cells, margin: i64) -> Result<Option<Shape>, Fault> {
    let mut largest = Shape::new();
    Islands::of(cells, Topology::INFINITE, margin, usize::MAX, |shape, (left, top)| {
        if shape.len() > largest.len() {
            largest = shape.iter().map(|&((y, x), state)| ((y + top, x + left), state)).collect();
        }
    })?;
    Ok(Some(largest).filter(|it| !it.is_empty()))
}
