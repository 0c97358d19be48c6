//! Turns a neighbourhood of many cells into a few *taps* on running sums.
//!
//! Let each cell hold the sum of itself and all cells to its west. A row of any length is then the
//! sum at its east end, less that just beyond its west end. Running sums to the north do the same
//! for the rows of a square, which leaves its four corners:
//!
//! ```text
//!   weights      after sums to the west      and to the north
//!
//!                                              +1  .  . -1
//!    1 1 1           -1  .  . +1                .  .  .  .
//!    1 1 1           -1  .  . +1                .  .  .  .
//!    1 1 1           -1  .  . +1               -1  .  . +1
//! ```
//!
//! Sums along the diagonals serve a diamond, and three directions a hexagon. A circle keeps a tap
//! for each corner of its outline. The sums may overflow, since the taps take that out again.

/// From a cell to the one whose sum it adds to its own, which is read before it.
pub type Direction = (i64, i64);

const WEST: Direction = (-1, 0);
const NORTH: Direction = (0, -1);
const NORTH_WEST: Direction = (-1, -1);
const NORTH_EAST: Direction = (1, -1);

/// Each shape is tried with all of these.
const CANDIDATES: [&[Direction]; 12] = [
    &[],
    &[NORTH],
    &[WEST],
    &[WEST, NORTH],
    &[NORTH_WEST, NORTH_EAST],
    &[NORTH_WEST, NORTH_EAST, (0, -2)],
    &[(-2, 0), (0, -2)],
    &[WEST, NORTH, NORTH_WEST],
    &[WEST, NORTH_WEST, NORTH_EAST],
    &[WEST, NORTH, NORTH_WEST, NORTH_EAST],
    &[WEST, WEST, NORTH, NORTH],
    &[WEST, NORTH, NORTH],
];

/// No tap is further than this beyond the neighbourhood, nor does a running sum spoil more cells
/// at the ends of a row.
pub const SLACK: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tap {
    pub dy: i32,
    pub dx: i32,
    pub weight: i32,
}

/// The directions with which these weights cost least. They must be in reading order.
pub fn best_directions(weights: &[Tap]) -> &'static [Direction] {
    // In taps. A sum along a row takes longer.
    let passes = |directions: &[Direction]| {
        directions.iter().map(|it| if it.1 == 0 { 5 } else { 3 }).sum::<usize>()
    };
    let cost = |directions: &&[Direction]| passes(directions) + taps(weights, directions).len();
    CANDIDATES.into_iter().min_by_key(cost).unwrap_or_default()
}

/// What gives the same count on sums in these directions as `weights` does on the cells.
pub fn taps(weights: &[Tap], directions: &[Direction]) -> Vec<Tap> {
    let mut taps = weights.to_vec();
    for &(dx, dy) in directions {
        let moved =
            |tap: &Tap| Tap { dy: tap.dy + dy as i32, dx: tap.dx + dx as i32, weight: -tap.weight };
        taps.extend(Vec::from_iter(taps.iter().map(moved)));
        // Two runs that are sorted, which this merges.
        taps.sort();
        taps.dedup_by(|later, earlier| {
            let is_same = (later.dy, later.dx) == (earlier.dy, earlier.dx);
            earlier.weight += if is_same { later.weight } else { 0 };
            is_same
        });
        taps.retain(|tap| tap.weight != 0);
    }
    taps
}
