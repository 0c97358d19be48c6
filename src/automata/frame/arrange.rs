//! Places, turns, moves and crops the cells of a frame. Only cropping drops a live cell.

use super::Frame;
use crate::automata::world::{Cells, Contents, Edge, Orientation, Rect, Shape, State, Topology};
use crate::text::{Fault, fault};

/// Where the top left corner of a pattern's bounding box is to be.
#[derive(Clone, Copy)]
pub enum Position {
    /// As in a grid: from 1, with any rim.
    Grid { row: i64, column: i64 },
    /// As in RLE.
    Point { x: i64, y: i64 },
}

impl Frame {
    /// Adds the live cells of `pattern`, which continues across joined edges. Returns a warning if
    /// the rule treats the pattern differently in its new place.
    pub fn place(
        &mut self,
        pattern: &Contents,
        position: Position,
    ) -> Result<Option<Fault>, Fault> {
        let (bounds, world) = (pattern.bounds()?, self.world);
        let (left, top) = match position {
            Position::Grid { row, column } => self.point_at(row, column),
            Position::Point { x, y } => (x - world.corner().0, y - world.corner().1),
        };
        let refusal = |why: String| {
            let Rect { width, height, .. } = bounds;
            Fault::refusal(format!("the {width}x{height} pattern does not fit {why}"))
        };
        if bounds.width > world.habitat().width || bounds.height > world.habitat().height {
            return Err(refusal(format!("in {world}")));
        }
        let (dx, dy) = (left - bounds.left, top - bounds.top);
        let placed = self.carried(pattern, dx, dy)?;
        let placed = placed.ok_or_else(|| refusal(misplaced(world, position, bounds)))?;
        self.set_cells(self.cells.combined(&placed, |old, new| if new == 0 { old } else { new })?);
        Ok(self.rule.move_warning((dx, dy)))
    }

    pub fn translate(&mut self, dx: i64, dy: i64) -> Result<(), Fault> {
        let refusal = |world| {
            let room = match world {
                Topology::INFINITE => "2^60 of the origin".to_owned(),
                _ => format!("{world}"),
            };
            Fault::refusal(format!("after a move by {dx},{dy}, not all cells are within {room}"))
        };
        let moved = self.carried(&self.cells, dx, dy)?.ok_or_else(|| refusal(self.world))?;
        self.set_cells(moved);
        Ok(())
    }

    /// The cells in one piece, even if they lie across an edge of a torus.
    pub fn unwrapped(&self) -> Result<Contents, Fault> {
        if self.world.edge != Edge::Torus {
            return Ok(self.cells.clone());
        }
        let (dx, dy) = self.world.unwrapping(&*self.cells.listed()?);
        Ok(self.carried(&self.cells, dx, dy)?.unwrap_or_else(|| self.cells.clone()))
    }

    /// `cells` after a move in this world, or None if some would leave it.
    fn carried(&self, cells: &Contents, dx: i64, dy: i64) -> Result<Option<Contents>, Fault> {
        let world = self.world;
        if let (Contents::Folded(tree), Topology::INFINITE) = (cells, world) {
            return Ok(Some(Contents::Folded(tree.translated(dx, dy)?)));
        }
        let mut moved = cells.listed()?.translated(dx, dy);
        if world.has_joined_edges() && !world.habitat().contains(moved.bounds()) {
            let inside = moved.cropped(world.habitat());
            let beyond = moved.combined(&inside, |state, inside| state - inside);
            let wrapped = beyond.mapped(|(x, y)| world.resolve(x, y).unwrap_or((x, y)))?;
            moved = inside.combined(&wrapped, State::max);
        }
        Ok(world.habitat().contains(moved.bounds()).then(|| moved.into()))
    }

    /// Turns the world with its cells: a bounded axis about its middle, and an unbounded one about
    /// 0. Returns a warning if the rule lacks this symmetry, so that the pattern will evolve
    /// differently.
    pub fn orient(&mut self, orientation: Orientation) -> Result<Option<Fault>, Fault> {
        let world = self.world.oriented(orientation).ok_or_else(|| {
            fault!("turned or flipped like this, {} is none that a rule can name", self.world)
        })?;
        let mut cells = self.cells.oriented(orientation)?;
        let mut caution = self.rule.symmetry_warning(orientation);
        if world != Topology::INFINITE {
            let back = |is_reversed, side: Option<i64>| match side {
                Some(side) if is_reversed => side - 1,
                _ => 0,
            };
            let (across, down) = orientation.reverses();
            let (dx, dy) = (back(across, world.width), back(down, world.height));
            cells = cells.into_listed()?.into_translated(dx, dy).into();
            caution = caution.or(self.rule.move_warning((dx, dy)));
        }
        self.world = world;
        self.set_cells(cells);
        Ok(caution)
    }

    /// Kills all cells outside `area`, which is in RLE coordinates and continues across joined
    /// edges.
    pub fn crop(&mut self, area: Rect) -> Result<(), Fault> {
        let (world, (dx, dy)) = (self.world, self.world.corner());
        let (own, habitat) = (area.translated(-dx, -dy), world.habitat());
        let kept = if world.has_joined_edges() && !habitat.contains(own) {
            self.cells.listed()?.combined(&self.covered(area)?, |state, is_in| state * is_in).into()
        } else if own.intersection(habitat).is_empty() {
            return Err(world.refuse_outside("the rectangle"));
        } else {
            self.cells.cropped(own)?
        };
        self.set_cells(kept);
        Ok(())
    }

    /// The cells that `area` covers, as it goes round the world.
    fn covered(&self, mut area: Rect) -> Result<Cells, Fault> {
        let (world, habitat) = (self.world, self.world.habitat());
        if world.edge == Edge::Torus && world.is_straight() {
            let (dx, dy) = world.corner();
            let used = world.extent(self.cells.bounds()?).translated(dx, dy);
            let within = area.intersection(used);
            // Keep the stencil small. On a bounded axis, once round the world is enough. On an
            // unbounded axis, only the part with live cells matters.
            (area.left, area.width) = match world.width {
                Some(_) => (area.left, area.width.min(habitat.width)),
                None => (within.left, within.width),
            };
            (area.top, area.height) = match world.height {
                Some(_) => (area.top, area.height.min(habitat.height)),
                None => (within.top, within.height),
            };
        }
        let mut stencil = Self::empty(self.rule.clone(), world);
        if !area.is_empty() {
            let corners = ((area.left, area.top), (area.right() - 1, area.bottom() - 1));
            stencil.paint(Shape::Rect(corners.0, corners.1), 1)?;
        }
        stencil.cells.into_listed()
    }
}

/// Says where a pattern does not fit, and where it would.
fn misplaced(world: Topology, position: Position, pattern: Rect) -> String {
    let range = |what: &str, first: i64, side: Option<i64>, length: i64| {
        side.map(|side| format!("{what} from {first} to {}", first + side - length))
    };
    let across = |what, first| range(what, first, world.width, pattern.width);
    let down = |what, first| range(what, first, world.height, pattern.height);
    let (place, ranges) = match position {
        Position::Grid { row, column } => {
            let first = 1 + world.edge.rim();
            (
                format!("row {row}, column {column}"),
                [down("a row", first), across("a column", first)],
            )
        }
        Position::Point { x, y } => {
            let (left, top) = world.corner();
            (format!("{x},{y}"), [across("an x", left), down("a y", top)])
        }
    };
    let advice = ranges.into_iter().flatten().collect::<Vec<_>>().join(" and ");
    let advice = if advice.is_empty() { "a place nearer the origin" } else { &advice };
    format!("at {place} of {world}; use {advice}")
}
