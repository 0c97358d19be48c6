//! How the rows of a world are shared out among the strips.

/// A band of this many rows stays in the cache for a whole round, unless the world is very wide.
const TALLEST_BAND: usize = 2048;

/// A strip has a ghost row at either end for so many of its own, within limits. Several bands
/// take turns in the cache, so they get twice as many, for longer rounds.
const ROWS_PER_GHOST: usize = 32;
const FEWEST_GHOSTS: usize = 4;
const MOST_GHOSTS: usize = 16;

/// Where a row is kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Slot {
    pub band: usize,
    pub vector: usize,
    pub lane: usize,
}

#[derive(Clone, Copy)]
pub struct Strips {
    pub band_count: usize,
    lanes: usize,
    /// The rows of a strip's own, an even number. Those of the last strips may reach beyond the world.
    pub height: usize,
    /// At either end.
    pub ghosts: usize,
}

impl Strips {
    /// With the same number of bands for each thread.
    pub fn new(world_height: usize, lanes: usize, threads: usize) -> Self {
        let band_count = world_height.div_ceil(TALLEST_BAND).next_multiple_of(threads);
        let height = world_height.div_ceil(band_count * lanes).next_multiple_of(2);
        let ghosts =
            (band_count.min(2) * height / ROWS_PER_GHOST).clamp(FEWEST_GHOSTS, MOST_GHOSTS);
        Self { band_count, lanes, height, ghosts }
    }

    pub fn vector_count(self) -> usize {
        self.height + 2 * self.ghosts
    }

    /// The slot of row `y` in the strip that owns it.
    pub fn home(self, y: usize) -> Slot {
        self.slot(y / self.height, self.ghosts + y % self.height)
    }

    /// Every slot, and the row that it stands for, which may be outside the world.
    pub fn slots(self) -> impl Iterator<Item = (Slot, i64)> {
        (0..self.band_count * self.lanes).flat_map(move |strip| {
            let top = (strip * self.height) as i64 - self.ghosts as i64;
            (0..self.vector_count())
                .map(move |vector| (self.slot(strip, vector), top + vector as i64))
        })
    }

    fn slot(self, strip: usize, vector: usize) -> Slot {
        Slot { band: strip / self.lanes, vector, lane: strip % self.lanes }
    }
}
