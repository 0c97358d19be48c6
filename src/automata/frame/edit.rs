//! Gives a frame another rule or another world. Neither drops a live cell.

use super::Frame;
use crate::automata::Remedy;
use crate::automata::rule::RuleSpec;
use crate::automata::world::{Cells, Contents, Edge, Rect, Topology};
use crate::text::{Fault, fault, require};

impl Frame {
    pub fn clear(&mut self) {
        self.set_cells(Cells::default());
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
            // On a triangular grid, a move by an odd distance would turn each triangle over.
            if self.rule.is_turned_over_by((dx, dy)) {
                return self
                    .move_to(world, dx + 1, dy)
                    .or_else(|_| self.move_to(world, dx - 1, dy));
            }
            self.move_to(world, dx, dy)
        };
        match centre(outline) {
            // A smaller world may still hold the live cells, though not the space round them.
            Err(_) if size.is_some() => centre(bounds),
            result => result,
        }
    }

    /// Moves the cells by (dx, dy) into another world. It fails if one would lie outside.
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

    /// Replaces the cells, and forgets what was known about the old ones.
    pub(super) fn set_cells(&mut self, cells: impl Into<Contents>) {
        (self.cells, self.flipped, self.drawn) = (cells.into(), None, None);
    }
}
