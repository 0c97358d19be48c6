//! The flat engine's storage: a rectangle of cells, a byte each, and a view that reads its rows
//! across the edges of the world.

use crate::automata::engine::memory::OutOfMemory;
use crate::automata::world::cells::Word;
use crate::automata::world::{Cells, Rect, State, Topology};
use crate::bits::nonzero_cells;
use crate::memory;

/// Rows are processed in chunks of this many cells, and are padded to a whole number of chunks.
pub const CHUNK: usize = 128;

#[derive(Default)]
pub struct Canvas {
    pub area: Rect,
    /// A rectangle within `area` that contains all live cells.
    pub bounds: Rect,
    states: Vec<State>,
}

/// The length of a row of `width` cells with its padding.
pub fn padded(width: i64) -> usize {
    (width as usize).next_multiple_of(CHUNK)
}

impl Canvas {
    pub fn of(cells: &Cells) -> Result<Self, OutOfMemory> {
        let (mut canvas, bounds) = (Self::default(), cells.bounds());
        canvas.reshape(bounds)?;
        canvas.bounds = bounds;
        for ((x, y), state) in cells.points().zip(cells.states()) {
            canvas.row_mut(y)[(x - bounds.left) as usize] = state;
        }
        Ok(canvas)
    }

    /// The bytes that a canvas for `area` takes.
    pub fn memory(area: Rect) -> usize {
        padded(area.width).saturating_mul(area.height as usize)
    }

    /// Makes the canvas cover `area`. It is not cleared, so the caller must write every row.
    pub fn reshape(&mut self, area: Rect) -> Result<(), OutOfMemory> {
        let more = Self::memory(area).saturating_sub(self.states.len());
        memory::attempt(|| self.states.try_reserve_exact(more)).then_some(()).ok_or(OutOfMemory)?;
        self.states.resize(Self::memory(area), 0);
        self.area = area;
        Ok(())
    }

    /// Row `y`, with its padding.
    #[inline(always)]
    pub fn row_mut(&mut self, y: i64) -> &mut [State] {
        let stride = padded(self.area.width);
        &mut self.states[(y - self.area.top) as usize * stride..][..stride]
    }

    /// Copies the cells from (x, y) rightward into `into`. Cells that are off the canvas are dead.
    #[inline(always)]
    pub fn copy(&self, (x, y): (i64, i64), into: &mut [State]) {
        let Rect { left, width, height, .. } =
            Rect { left: x, top: y, width: into.len() as i64, height: 1 }.intersection(self.area);
        if width == 0 || height == 0 {
            return into.fill(0);
        }
        let (before, rest) = into.split_at_mut((left - x) as usize);
        let (middle, after) = rest.split_at_mut(width as usize);
        let start = (y - self.area.top) as usize * padded(self.area.width)
            + (left - self.area.left) as usize;
        middle.copy_from_slice(&self.states[start..][..middle.len()]);
        [before, after]
            .into_iter()
            .filter(|outside| !outside.is_empty())
            .for_each(|outside| outside.fill(0));
    }

    /// Row `y` with its padding, which may hold any values. None if the canvas has no such row.
    #[inline(always)]
    pub fn row(&self, y: i64) -> Option<&[State]> {
        let (stride, has_it) =
            (padded(self.area.width), (self.area.top..self.area.bottom()).contains(&y));
        has_it.then(|| &self.states[(y - self.area.top) as usize * stride..][..stride])
    }

    pub fn cells(&self) -> Cells {
        let (mut cells, mut states) = (Cells::default(), [0; 64]);
        for y in self.bounds.top..self.bounds.bottom() {
            for x in (self.bounds.left & !63..self.bounds.right()).step_by(64) {
                self.copy((x, y), &mut states);
                list(&mut cells, (x, y), &states);
            }
        }
        cells
    }
}

/// Adds the word at a point to `cells`.
#[inline(always)]
pub fn list(cells: &mut Cells, (x, y): (i64, i64), states: &[State; 64]) {
    let word = Word { y, x, bits: nonzero_cells(states) };
    match states.iter().fold(0, |any, state| any | state) {
        0 | 1 => cells.push(word),
        _ => cells.push_with_states(word, |bit| states[bit]),
    }
}

/// Reads the old generation in rows that line up with `area`, which the new generation covers.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub canvas: &'a Canvas,
    pub world: Topology,
    pub area: Rect,
}

impl<'a> View<'a> {
    /// Row `y` of the area, with padding. It is copied to `spare` if the canvas does not line up.
    #[inline(always)]
    pub fn cells(self, y: i64, spare: &'a mut [State]) -> &'a [State] {
        let (old, new) = (self.canvas.area, self.area);
        match self.canvas.row(y).filter(|_| (old.left, old.width) == (new.left, new.width)) {
            Some(row) => row,
            None => {
                self.canvas.copy((new.left, y), spare);
                spare
            }
        }
    }

    /// Row `y` of the area with `margin` more cells on both sides, built in the buffer `line`. A
    /// point beyond an edge shows the cell that the topology puts there.
    #[inline(always)]
    pub fn line(self, y: i64, margin: i64, line: &mut Vec<State>) -> &[State] {
        let Self { canvas, world, area } = self;
        line.resize(padded(area.width) + 2 * margin as usize, 0);
        let (mut x, mut into) =
            (area.left - margin, &mut line[..(area.width + 2 * margin) as usize]);
        while !into.is_empty() {
            let to_edge = world.width.map_or(i64::MAX, |width| width - x.rem_euclid(width));
            let point = world.resolve(x, y);
            let length = if world.is_straight() || point == Some((x, y)) { to_edge } else { 1 };
            let (run, rest) = into.split_at_mut(length.min(into.len() as i64) as usize);
            match point {
                Some(point) => canvas.copy(point, run),
                None => run.fill(0),
            }
            (x, into) = (x + run.len() as i64, rest);
        }
        line
    }
}
