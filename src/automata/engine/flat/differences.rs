//! Turns a neighbourhood of many cells into a few *taps* on running sums. A tap reads the sum at a
//! fixed offset from a cell, and multiplies it by a weight.
//!
//! Let each cell hold the sum of itself and all cells to its west. The count of a row of any length
//! is then the sum at its east end, minus the sum just beyond its west end. Running sums to the
//! north do likewise for the rows of a square, which leaves a tap at each of its four corners:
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
//! for each corner of its outline. The sums may wrap around, since the differences between them
//! still come out right.

/// The direction of a running sum, as the offset (dx, dy) from a cell to the cell whose sum it adds
/// to its own. That cell comes earlier in reading order.
pub type Direction = (i64, i64);

const WEST: Direction = (-1, 0);
const NORTH: Direction = (0, -1);
const NORTH_WEST: Direction = (-1, -1);
const NORTH_EAST: Direction = (1, -1);

/// The sets of directions that are tried for each neighbourhood.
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

/// A margin, in cells. Taps lie at most this far outside the neighbourhood, and running sums spoil
/// at most this many cells at each end of a row.
pub const SLACK: usize = 8;

/// An offset from a cell, and the weight of the value there. Taps sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tap {
    pub dy: i32,
    pub dx: i32,
    pub weight: i32,
}

/// The directions that make the neighbourhood `weights` cheapest to count. The weights must be in
/// reading order.
pub fn best_directions(weights: &[Tap]) -> &'static [Direction] {
    // The cost of the running sums, in taps. A sum along a row is slower than one across rows.
    let passes = |directions: &[Direction]| {
        directions.iter().map(|&(_, dy)| if dy == 0 { 5 } else { 3 }).sum::<usize>()
    };
    let cost = |directions: &&[Direction]| passes(directions) + taps(weights, directions).len();
    CANDIDATES.into_iter().min_by_key(cost).unwrap_or_default()
}

/// The taps that give the neighbourhood's count when they read running sums in `directions`. Each
/// direction subtracts from the taps a copy of themselves, moved one step that way.
pub fn taps(weights: &[Tap], directions: &[Direction]) -> Vec<Tap> {
    let mut taps = weights.to_vec();
    for &(dx, dy) in directions {
        let moved =
            |tap: &Tap| Tap { dy: tap.dy + dy as i32, dx: tap.dx + dx as i32, weight: -tap.weight };
        taps.extend(Vec::from_iter(taps.iter().map(moved)));
        // The list is now two sorted runs, which a stable sort merges in linear time.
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
