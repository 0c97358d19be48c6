//! A rectangle of cells, a byte each.

use crate::automata::engine::memory::OutOfMemory;
use crate::automata::world::cells::Word;
use crate::automata::world::{Cells, Rect, State, Topology};
use crate::bits::nonzero_cells;
use crate::memory;

/// Rows are worked on in blocks of this many cells, so each has room for a whole number of them.
pub const BLOCK: usize = 128;

#[derive(Default)]
pub struct Canvas {
    pub area: Rect,
    /// All that lives is within this.
    pub bounds: Rect,
    states: Vec<State>,
}

pub fn padded(width: i64) -> usize {
    (width as usize).next_multiple_of(BLOCK)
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

    /// In bytes.
    pub fn memory(area: Rect) -> usize {
        padded(area.width).saturating_mul(area.height as usize)
    }

    /// What it held before is left there, to be written over.
    pub fn reshape(&mut self, area: Rect) -> Result<(), OutOfMemory> {
        let more = Self::memory(area).saturating_sub(self.states.len());
        memory::attempt(|| self.states.try_reserve_exact(more)).then_some(()).ok_or(OutOfMemory)?;
        self.states.resize(Self::memory(area), 0);
        self.area = area;
        Ok(())
    }

    /// With its padding.
    #[inline(always)]
    pub fn row_mut(&mut self, y: i64) -> &mut [State] {
        let stride = padded(self.area.width);
        &mut self.states[(y - self.area.top) as usize * stride..][..stride]
    }

    /// The cells from a point rightward. Those that are not on the canvas are dead.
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
        [before, after].into_iter().filter(|it| !it.is_empty()).for_each(|it| it.fill(0));
    }

    /// The same, where points beyond an edge of `world` show the cells that they stand for.
    #[inline(always)]
    pub fn read(&self, world: Topology, (mut x, y): (i64, i64), mut into: &mut [State]) {
        let is_straight = world.is_straight();
        while !into.is_empty() {
            let to_edge = world.width.map_or(i64::MAX, |width| width - x.rem_euclid(width));
            let is_in_order = is_straight || world.resolve(x, y) == Some((x, y));
            let (run, rest) = into.split_at_mut(if is_in_order {
                to_edge.min(into.len() as i64) as usize
            } else {
                1
            });
            match world.resolve(x, y) {
                Some(point) => self.copy(point, run),
                None => run.fill(0),
            }
            (x, into) = (x + run.len() as i64, rest);
        }
    }

    pub fn cells(&self) -> Cells {
        let (mut cells, mut strip) = (Cells::default(), [0; 64]);
        for y in self.bounds.top..self.bounds.bottom() {
            for x in (self.bounds.left & !63..self.bounds.right()).step_by(64) {
                self.copy((x, y), &mut strip);
                let word = Word { y, x, bits: nonzero_cells(&strip) };
                match strip.iter().fold(0, |any, state| any | state) {
                    0 | 1 => cells.push(word),
                    _ => cells.push_with_states(word, |bit| strip[bit]),
                }
            }
        }
        cells
    }
}
