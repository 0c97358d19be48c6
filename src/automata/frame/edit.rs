//! Changes to a frame that are not the passing of time. None drops a live cell unasked.

use super::Frame;
use crate::automata::Remedy;
use crate::automata::rule::RuleSpec;
use crate::automata::world::cells::MOST_WORDS;
use crate::automata::world::{Cells, Edge, Rect, Topology};
use crate::text::{Fault, fault, require};

/// A clockwise turn.
#[derive(Clone, Copy, Debug)]
pub enum Rotation {
    None,
    Quarter,
    Half,
    ThreeQuarters,
}

#[derive(Clone, Copy, Debug)]
pub enum Flip {
    /// Left and right change places.
    Horizontal,
    Vertical,
}

impl Cells {
    pub fn rotated(&self, rotation: Rotation) -> Result<Self, Fault> {
        self.moved(|(x, y)| match rotation {
            Rotation::None => (x, y),
            Rotation::Quarter => (-y, x),
            Rotation::Half => (-x, -y),
            Rotation::ThreeQuarters => (y, -x),
        })
    }

    pub fn flipped(&self, flip: Flip) -> Result<Self, Fault> {
        self.moved(|(x, y)| match flip {
            Flip::Horizontal => (-x, y),
            Flip::Vertical => (x, -y),
        })
    }

    /// Moves the cells one by one, which takes a word for each.
    fn moved(&self, destination: impl Fn((i64, i64)) -> (i64, i64)) -> Result<Self, Fault> {
        require!(
            self.population() <= MOST_WORDS as u64,
            "a pattern that is turned, flipped or wrapped is limited to 2^24 live cells"
        );
        Ok(Self::from_points(self.points().map(destination)))
    }
}

impl Frame {
    pub fn clear(&mut self) {
        self.set_cells(Cells::default());
    }

    /// Adds `pattern`, with the top left corner of its bounding box at that row and column.
    pub fn place(&mut self, pattern: &Cells, row: i64, column: i64) -> Result<(), Fault> {
        let bounds = pattern.bounds();
        let (left, top) = self.point_at(row, column);
        let mut placed = pattern.translated(left - bounds.left, top - bounds.top);
        let habitat = self.world.habitat();
        let refusal = |why: String| {
            Fault::refusal(format!(
                "the {}x{} pattern does not fit {why}",
                bounds.width, bounds.height
            ))
        };
        if bounds.width > habitat.width || bounds.height > habitat.height {
            return Err(refusal(format!("in {}", self.world)));
        }
        if self.world.has_joined_edges() && !habitat.contains(placed.bounds()) {
            placed = placed.moved(|(x, y)| self.world.resolve(x, y).unwrap_or((x, y)))?;
        }
        if !habitat.contains(placed.bounds()) {
            let first = 1 + self.world.edge.rim();
            let range = |what: &str, side: Option<i64>, length: i64| {
                side.map(|side| format!("a {what} from {first} to {}", first + side - length))
            };
            let rows = range("row", self.world.height, bounds.height);
            let columns = range("column", self.world.width, bounds.width);
            let advice = [rows, columns].into_iter().flatten().collect::<Vec<_>>().join(" and ");
            let advice = if advice.is_empty() { "a place nearer the origin" } else { &advice };
            let world = self.world;
            return Err(refusal(format!("at row {row}, column {column} of {world}; use {advice}")));
        }
        self.set_cells(self.cells.listed()?.painted(&placed, 1));
        Ok(())
    }

    /// Changes the rule, and the world too if `spec` names one. Cells keep their RLE coordinates.
    pub fn set_rule(&mut self, spec: &RuleSpec) -> Result<(), Fault> {
        spec.rule.check_state(self.cells.highest_state())?;
        self.rule = spec.rule.clone();
        self.is_edge_assumed &= spec.world.is_none();
        let Some(world) = spec.world.filter(|&world| world != self.world) else { return Ok(()) };
        let (from_x, from_y) = match self.drawn.filter(|_| world != Topology::INFINITE) {
            Some(drawn) => (-(drawn.width / 2), -(drawn.height / 2)),
            None => self.world.corner(),
        };
        let (to_x, to_y) = world.corner();
        self.move_to(world, from_x - to_x, from_y - to_y)
    }

    /// Gives the frame another edge, another size, or both.
    pub fn reshape(&mut self, edge: Option<Edge>, size: Option<(i64, i64)>) -> Result<(), Fault> {
        let old = self.world;
        self.is_edge_assumed &= edge.is_none() && size.is_none();
        let edge = match (edge, size) {
            (None, None) => return Ok(()),
            (Some(edge), None) if edge == old.edge => return Ok(()),
            (Some(Edge::Infinite), Some(_)) => return Err(fault!("an infinite world has no size")),
            (Some(Edge::Infinite), None) => {
                return self.move_to(Topology::INFINITE, old.edge.rim(), old.edge.rim());
            }
            (Some(edge), _) => edge,
            (None, Some(_)) if old == Topology::INFINITE => Edge::Plane,
            (None, Some(_)) => old.edge,
        };
        let bounds = self.cells.listed()?.bounds();
        let outline = self.drawn.unwrap_or(old.extent(bounds));
        let (width, height) = match size {
            Some(size) => size,
            None if outline.is_empty() => {
                return Err(fault!("an empty pattern has no size").with(Remedy::GiveSize));
            }
            // A pattern without a grid of its own gets a rim around it, not on top of it.
            None if old == Topology::INFINITE => {
                (outline.width + 2 * edge.rim(), outline.height + 2 * edge.rim())
            }
            None => (outline.width, outline.height),
        };
        let world = if edge == old.edge {
            old.resized(width, height)?
        } else {
            Topology::of_grid(edge, width, height)?
        };
        let mut centre = |rect: Rect| {
            let offset =
                |side: i64, start: i64, length: i64| side / 2 - length / 2 - start - edge.rim();
            let (dx, dy) =
                (offset(width, rect.left, rect.width), offset(height, rect.top, rect.height));
            self.move_to(world, dx, dy)
        };
        match centre(outline) {
            // A smaller world may still hold the live cells, if not all that was around them.
            Err(_) if size.is_some() => centre(bounds),
            result => result,
        }
    }

    fn move_to(&mut self, world: Topology, dx: i64, dy: i64) -> Result<(), Fault> {
        let cells = self.cells.listed()?;
        let (bounds, habitat) = (cells.bounds().translated(dx, dy), world.habitat());
        let Rect { width, height, .. } = bounds;
        require!(
            width <= habitat.width && height <= habitat.height,
            "{world} cannot hold the live cells, which span {width}x{height}; use a larger size"
        );
        if !(habitat.contains(bounds)) {
            return Err(
                fault!("{world} cannot hold the live cells where they are").with(Remedy::Centre)
            );
        }
        self.cells = cells.translated(dx, dy).into();
        self.world = world;
        self.drawn = self.drawn.filter(|_| world == Topology::INFINITE);
        Ok(())
    }

    pub(super) fn set_cells(&mut self, cells: Cells) {
        (self.cells, self.flipped, self.drawn) = (cells.into(), None, None);
    }
}
