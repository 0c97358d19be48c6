//! How the rows of a world are shared out among the slabs of a sheet.

/// A band of this many rows stays in the cache for a whole round, unless the world is very wide.
const TALLEST_BAND: usize = 2048;

/// A slab has a ghost row at either end for so many of its own, within limits. Several bands
/// take turns in the cache, so they get twice as many, for longer rounds.
const ROWS_PER_GHOST: usize = 32;
const FEWEST_GHOSTS: usize = 4;
const MOST_GHOSTS: usize = 16;

/// Where a row is kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Slot {
    pub band: usize,
    pub rung: usize,
    pub lane: usize,
}

#[derive(Clone, Copy)]
pub struct Slabs {
    pub band_count: usize,
    lanes: usize,
    /// The rows of a slab's own, an even number. Those of the last slabs may reach beyond the world.
    pub height: usize,
    /// At either end.
    pub ghosts: usize,
}

impl Slabs {
    /// With the same number of bands for each thread.
    pub fn new(world_height: usize, lanes: usize, threads: usize) -> Self {
        let band_count = world_height.div_ceil(TALLEST_BAND).next_multiple_of(threads);
        let height = world_height.div_ceil(band_count * lanes).next_multiple_of(2);
        let ghosts =
            (band_count.min(2) * height / ROWS_PER_GHOST).clamp(FEWEST_GHOSTS, MOST_GHOSTS);
        Self { band_count, lanes, height, ghosts }
    }

    pub fn rung_count(self) -> usize {
        self.height + 2 * self.ghosts
    }

    /// The slot of row `y` in the slab that owns it.
    pub fn home(self, y: usize) -> Slot {
        self.slot(y / self.height, self.ghosts + y % self.height)
    }

    /// Every slot, and the row that it stands for, which may be outside the world.
    pub fn slots(self) -> impl Iterator<Item = (Slot, i64)> {
        (0..self.band_count * self.lanes).flat_map(move |slab| {
            let top = (slab * self.height) as i64 - self.ghosts as i64;
            (0..self.rung_count()).map(move |rung| (self.slot(slab, rung), top + rung as i64))
        })
    }

    fn slot(self, slab: usize, rung: usize) -> Slot {
        Slot { band: slab / self.lanes, rung, lane: slab % self.lanes }
    }
}
