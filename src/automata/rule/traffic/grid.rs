//! The engine of the traffic rules: a byte per cell, and the rule is asked only about the cells
//! that may change.
//!
//! Most of a world is bare background, or empty channel that is fed and leads on. A SIMD filter
//! leaves such cells out, and only a few in a hundred remain.
//!
//! ```text
//! for each chunk of 64 cells in a row:
//!     active = the rule's filter, plus the cell that its rare event picks
//!     for each active cell: note what the rule makes of it
//! write all that was noted
//! copy the cells along the edges into the margins
//! ```

use fearless_simd::{Level, Simd, dispatch};

use super::draws::{Draws, Position};
use super::site::{Chunk, MARGIN, Site, Snapshot};
use super::{BARRIER, Laws};
use crate::automata::Remedy;
use crate::automata::rule::{Process, Scene};
use crate::automata::world::cells::Word;
use crate::automata::world::{Cells, Generation, LARGEST_AREA, LONGEST_SIDE, Topology};
use crate::bits::ones;
use crate::text::{Fault, fault};

/// The width and height of `world`. It is an error if the traffic rule `name` cannot run there.
pub fn sides(world: Topology, name: &str) -> Result<(usize, usize), Fault> {
    match world.width.zip(world.height) {
        _ if world.is_twisted() => {
            Err(fault!("{name} needs an east that stays east, which {world} has not"))
        }
        None => Err(fault!("{name} needs a world that is bounded both ways, not {world}")
            .with(Remedy::GiveSize)),
        Some((width, height))
            if width.max(height) > LONGEST_SIDE || width * height > LARGEST_AREA / 4 =>
        {
            Err(fault!("a {name} world is limited to 2^28 cells and sides of {LONGEST_SIDE}"))
        }
        Some((width, height)) => Ok((width as usize, height as usize)),
    }
}

pub struct Grid<L> {
    /// The rows with their margins, and room to read a whole vector at the end of the last.
    cells: Vec<u8>,
    stride: usize,
    size: (usize, usize),
    world: Topology,
    /// For each cell of the margins that shows a cell of the world: its own index, and the index of
    /// the cell that it shows.
    margins: Vec<(u32, u32)>,
    seed: u64,
    generation: Generation,
    laws: L,
    level: Level,
    /// The index and the new byte of each cell that a step has computed. It is kept between steps
    /// only to reuse its memory.
    outcomes: Vec<(usize, u8)>,
}

impl<L: Laws> Grid<L> {
    pub fn new(scene: Scene, laws: L, level: Level) -> Result<Self, Fault> {
        let size @ (width, height) = sides(scene.world, L::NAME)?;
        let stride = width + 2 * MARGIN;
        let mut grid = Self {
            cells: vec![L::byte(BARRIER); stride * (height + 2 * MARGIN) + 64],
            stride,
            size,
            world: scene.world,
            margins: Vec::new(),
            seed: scene.seed,
            generation: scene.generation,
            laws,
            level,
            outcomes: Vec::new(),
        };
        for y in 0..height {
            let start = grid.index((0, y));
            grid.cells[start..start + width].fill(0);
        }
        let cells = scene.cells.listed()?;
        for ((x, y), state) in cells.points().zip(cells.states()) {
            let index = grid.index((x as usize, y as usize));
            grid.cells[index] = L::byte(state);
        }
        grid.margins = grid.find_margins();
        grid.fill_margins();
        Ok(grid)
    }

    /// Beyond an edge that leads nowhere, the margins are barrier and stay so.
    fn find_margins(&self) -> Vec<(u32, u32)> {
        let (margin, width, height) = (MARGIN as i64, self.size.0 as i64, self.size.1 as i64);
        let index = |(x, y): (i64, i64)| ((y + margin) * self.stride as i64 + x + margin) as u32;
        let mut margins = Vec::with_capacity(2 * MARGIN * (self.stride + self.size.1));
        for y in -margin..height + margin {
            let skipped = if (0..height).contains(&y) { width } else { 0 };
            for x in (-margin..0).chain(skipped..width + margin) {
                margins.extend(self.world.resolve(x, y).map(|cell| (index((x, y)), index(cell))));
            }
        }
        margins
    }

    /// The bytes that a grid of this size takes when every cell is active.
    pub fn memory((width, height): (usize, usize)) -> usize {
        width * height * (1 + size_of::<(usize, u8)>())
    }

    #[inline(always)]
    fn index(&self, (x, y): Position) -> usize {
        (y + MARGIN) * self.stride + x + MARGIN
    }

    #[inline(always)]
    fn snapshot(&self) -> Snapshot<'_, L> {
        let Self { stride, size, laws, .. } = *self;
        Snapshot {
            cells: &self.cells,
            stride,
            size,
            world: &self.world,
            laws,
            draws: Draws::new(self.seed, self.generation),
        }
    }

    /// The slow model of a step, which asks about every cell.
    #[cfg(test)]
    pub fn step_slowly(&mut self) {
        let (snapshot, (width, height)) = (self.snapshot(), self.size);
        let positions = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        self.commit(
            positions
                .map(|at| (self.index(at), L::next(Site::new(&snapshot, self.index(at), at))))
                .collect(),
        );
    }

    /// How many cells the next step will ask the rule about.
    #[cfg(test)]
    pub fn workload(&self) -> usize {
        let mut outcomes = Vec::new();
        dispatch!(self.level, simd => self.compute_active(simd, &mut outcomes));
        outcomes.len()
    }

    /// Ends a step by writing its outcomes, and returns how many cells were born or died.
    fn commit(&mut self, mut outcomes: Vec<(usize, u8)>) -> u64 {
        let apply = |(index, new): (usize, u8)| {
            (std::mem::replace(&mut self.cells[index], new) == 0) != (new == 0)
        };
        let flipped = outcomes.drain(..).map(apply).map(u64::from).sum();
        (self.outcomes, self.generation) = (outcomes, self.generation + 1);
        self.fill_margins();
        flipped
    }

    /// Computes the next byte of each active cell, without changing any.
    #[inline(always)]
    fn compute_active<S: Simd>(&self, simd: S, outcomes: &mut Vec<(usize, u8)>) {
        let (snapshot, (width, height)) = (self.snapshot(), self.size);
        for y in 0..height {
            for left in (0..width).step_by(64) {
                let start = self.index((left, y));
                let picked = snapshot.draws.pick((left, y), self.laws.spontaneous_event());
                let active_cells =
                    L::active_cells(Chunk::new(simd, &self.cells, self.stride, start))
                        | picked.map_or(0, |x| 1 << (x - left));
                let within = u64::MAX >> 64usize.saturating_sub(width - left);
                for offset in ones(active_cells & within) {
                    let site = Site::new(&snapshot, start + offset, (left + offset, y));
                    outcomes.push((start + offset, L::next(site)));
                }
            }
        }
    }

    fn fill_margins(&mut self) {
        let cells = &mut self.cells[..];
        for &(margin, source) in &self.margins {
            cells[margin as usize] = cells[source as usize];
        }
    }

    /// For each column, the net number of items that the next step takes from it to the column east
    /// of it. `items` are the positions of all items.
    pub fn crossings(&self, items: impl Iterator<Item = Position>) -> Vec<i32> {
        let (snapshot, width) = (self.snapshot(), self.size.0);
        let mut cuts = vec![0; width];
        for position @ (x, _) in items {
            match L::eastward(Site::new(&snapshot, self.index(position), position)) {
                0 => {}
                1 => cuts[x] += 1,
                _ => cuts[(x + width - 1) % width] -= 1,
            }
        }
        cuts
    }
}

impl<L: Laws> Process for Grid<L> {
    fn step(&mut self) -> u64 {
        let mut outcomes = std::mem::take(&mut self.outcomes);
        dispatch!(self.level, simd => self.compute_active(simd, &mut outcomes));
        self.commit(outcomes)
    }

    fn cells(&self) -> Cells {
        let (mut cells, (width, height)) = (Cells::default(), self.size);
        for y in 0..height {
            for (left, chunk) in
                (0..).step_by(64).zip(self.cells[self.index((0, y))..][..width].chunks(64))
            {
                let bits =
                    chunk.iter().rev().fold(0, |bits, &cell| bits << 1 | u64::from(cell != 0));
                cells.push_with_states(Word { y: y as i64, x: left, bits }, |bit| {
                    L::state(chunk[bit])
                });
            }
        }
        cells
    }
}
