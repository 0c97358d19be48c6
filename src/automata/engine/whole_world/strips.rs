//! Says in which band, vector and lane the whole-world engine keeps each row of the world.

/// A band of this many rows stays in the cache for a whole round, unless the world is very wide.
const TALLEST_BAND: usize = 2048;

/// A strip has one halo row at either end for this many rows of its own, within the limits below.
/// Several bands take turns in the cache, so they get twice as many, for longer rounds.
const ROWS_PER_HALO_ROW: usize = 32;
const FEWEST_HALO_ROWS: usize = 4;
const MOST_HALO_ROWS: usize = 16;

/// Where a row is kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Slot {
    pub band: usize,
    pub vector: usize,
    pub lane: usize,
}

/// The layout of the strips, all of which have the same size.
#[derive(Clone, Copy)]
pub struct Strips {
    pub band_count: usize,
    lanes: usize,
    /// The number of rows that a strip owns, which is even. The last strips may reach beyond the
    /// world.
    pub height: usize,
    /// The number of halo rows at either end of a strip.
    pub halo: usize,
}

impl Strips {
    /// A layout with an equal number of bands for each thread.
    pub fn new(world_height: usize, lanes: usize, threads: usize) -> Self {
        let band_count = world_height.div_ceil(TALLEST_BAND).next_multiple_of(threads);
        let height = world_height.div_ceil(band_count * lanes).next_multiple_of(2);
        let halo = (band_count.min(2) * height / ROWS_PER_HALO_ROW)
            .clamp(FEWEST_HALO_ROWS, MOST_HALO_ROWS);
        Self { band_count, lanes, height, halo }
    }

    pub fn vector_count(self) -> usize {
        self.height + 2 * self.halo
    }

    /// The slot of row `y` in the strip that owns it.
    pub fn home(self, y: usize) -> Slot {
        self.slot(y / self.height, self.halo + y % self.height)
    }

    /// Every slot, and the row that it stands for, which may be outside the world.
    pub fn slots(self) -> impl Iterator<Item = (Slot, i64)> {
        (0..self.band_count * self.lanes).flat_map(move |strip| {
            let top = (strip * self.height) as i64 - self.halo as i64;
            (0..self.vector_count())
                .map(move |vector| (self.slot(strip, vector), top + vector as i64))
        })
    }

    fn slot(self, strip: usize, vector: usize) -> Slot {
        Slot { band: strip / self.lanes, vector, lane: strip % self.lanes }
    }
}
