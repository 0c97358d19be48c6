//! Sets of the field's blocks, as bitmaps. The field keeps one of the blocks that are awake, so
//! that it can skip all others, and one of those that hold life.
//!
//! The field is cut into vertical *stacks* that are 24 cells wide, and horizontal *bands* that are
//! 4 cells high. A *block* is where a stack and a band meet. 64 bands are a *section*, so the
//! blocks of one stack in one section fit in one `u64`:
//!
//! ```text
//!              stack 0   stack 1   ..   stack 63
//!            +---------+---------+
//!   band 0   |  24x4   |         |           \
//!            +---------+---------+            |  section 0: one word for each stack,
//!   band 1   |         |         |            |  with a bit for each band
//!     ..                                      |
//!   band 63                                  /
//! ```

use std::ops::Range;

use crate::automata::world::Rect;
use crate::bits::ones;

pub const STACK_WIDTH: i64 = 24;
pub const BAND_HEIGHT: i64 = 4;
pub const STACKS: usize = 64;
/// The number of sections, each of which is 64 bands.
pub const SECTIONS: usize = 5;
pub const BANDS: usize = 64 * SECTIONS;

/// The most stacks or bands that an [`Outline::fringe`] may span.
const DEEPEST_FRINGE: i64 = 10;

/// A side of the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    North,
    East,
    South,
    West,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// How far the vector (dx, dy) goes towards this side. It is negative if it points away.
    pub fn gain(self, (dx, dy): (i64, i64)) -> i64 {
        [-dy, dx, dy, -dx][self as usize]
    }

    /// What `area` covers of an axis that points towards this side. So `end` is its outer edge.
    pub fn span(self, area: Rect) -> Range<i64> {
        let (a, b) = (self.gain((area.left, area.top)), self.gain((area.right(), area.bottom())));
        a.min(b)..a.max(b)
    }
}

/// A set of blocks.
pub struct Blocks {
    /// For each section and stack, a bit for each band.
    pub bands: [[u64; STACKS]; SECTIONS],
    /// For each section, a bit for each stack that may have a block in the set. It lets loops skip
    /// the other stacks.
    pub stacks: [u64; SECTIONS],
}

impl Blocks {
    pub const NONE: Self = Self { bands: [[0; STACKS]; SECTIONS], stacks: [0; SECTIONS] };

    #[inline(always)]
    pub fn add(&mut self, section: usize, stack: usize, bands: u64) {
        // `stack` is in range. The remainder only spares the check of the index.
        self.bands[section][stack % STACKS] |= bands;
        self.stacks[section] |= u64::from(bands != 0) << (stack % STACKS);
    }

    /// Adds blocks to three stacks, together with the blocks just above and below them. `bands` has
    /// the blocks for the stack west of `stack`, for `stack` itself, and for the stack east of it.
    /// `stack` must not be the first or the last.
    #[inline(always)]
    pub fn add_around(&mut self, section: usize, stack: usize, bands: [u64; 3]) {
        let (words, mut stacks) = (&mut self.bands[section][stack - 1..stack + 2], 0);
        for (at, bands) in bands.into_iter().enumerate() {
            words[at] |= bands | bands << 1 | bands >> 1;
            stacks |= u64::from(bands != 0) << at;
        }
        self.stacks[section] |= stacks << (stack - 1);
        // The first and the last band of a section have neighbours in another section.
        if (bands[0] | bands[1] | bands[2]) & (1 | 1 << 63) != 0 {
            for (stack, bands) in (stack - 1..).zip(bands) {
                self.add(section.saturating_sub(1), stack, bands << 63);
                self.add((section + 1).min(SECTIONS - 1), stack, bands >> 63);
            }
        }
    }

    /// Calls `visit` with the section, the stack and the bands of each word that is not empty.
    #[inline(always)]
    pub fn for_each_word(&self, mut visit: impl FnMut(usize, usize, u64)) {
        for (section, bands) in self.bands.iter().enumerate() {
            for stack in ones(self.stacks[section]).filter(|&stack| bands[stack] != 0) {
                visit(section, stack, bands[stack]);
            }
        }
    }

    /// The stacks and the bands that have a block in the set.
    pub fn outline(&self) -> Outline {
        let mut outline = Outline::default();
        self.for_each_word(|section, stack, bands| {
            outline.stacks |= 1 << stack;
            outline.bands[section] |= bands;
        });
        outline
    }

    pub fn clear(&mut self) {
        for (stacks, bands) in self.stacks.iter_mut().zip(&mut self.bands) {
            ones(std::mem::take(stacks)).for_each(|stack| bands[stack] = 0);
        }
    }
}

/// A set of stacks and a set of bands, a bit for each. It stands for the blocks where they cross.
#[derive(Clone, Copy, Default)]
pub struct Outline {
    pub stacks: u64,
    pub bands: [u64; SECTIONS],
}

impl Outline {
    pub const ALL: Self = Self { stacks: u64::MAX, bands: [u64::MAX; SECTIONS] };

    /// The stacks and bands that lie wholly inside `area`.
    pub fn inside(area: Rect) -> Self {
        let whole = |from: i64, to: i64, unit: i64, first: usize| {
            between(
                (from + unit - 1).div_euclid(unit) - first as i64,
                to.div_euclid(unit) - first as i64,
            )
        };
        Self {
            stacks: whole(area.left, area.right(), STACK_WIDTH, 0),
            bands: std::array::from_fn(|at| whole(area.top, area.bottom(), BAND_HEIGHT, 64 * at)),
        }
    }

    /// The bounding box in cells. None if the outline is empty.
    pub fn bounds(&self) -> Option<Rect> {
        let ((left, right), (top, bottom)) = ends(&[self.stacks]).zip(ends(&self.bands))?;
        Some(Rect {
            left: left * STACK_WIDTH,
            top: top * BAND_HEIGHT,
            width: (right + 1 - left) * STACK_WIDTH,
            height: (bottom + 1 - top) * BAND_HEIGHT,
        })
    }

    /// Keeps only the blocks of one word of a [`Blocks`] that lie in this outline.
    #[inline(always)]
    pub fn select(&self, section: usize, stack: usize, bands: u64) -> u64 {
        bands & (self.bands[section] * (self.stacks >> stack & 1))
    }

    /// Where to look for a ship that is leaving: the outermost part of the outline towards `side`,
    /// up to the first gap. A gap is one empty
    /// stack, or two empty bands. None if no gap comes within [`DEEPEST_FRINGE`].
    pub fn fringe(&self, side: Side) -> Option<Self> {
        let mut fringe = *self;
        let (bits, gap) = match side {
            Side::East | Side::West => (std::slice::from_mut(&mut fringe.stacks), 1),
            Side::North | Side::South => (&mut fringe.bands[..], 2),
        };
        let (first, last) = ends(bits)?;
        let (end, inward) =
            if matches!(side, Side::North | Side::West) { (first, 1) } else { (last, -1) };
        let has = |bits: &[u64], at: i64| {
            bits.get(at as usize / 64).is_some_and(|word| word >> (at & 63) & 1 == 1)
        };
        let is_gap = |depth: &i64| (0..gap).all(|more| !has(bits, end + (depth + more) * inward));
        let inner = end + ((1..=DEEPEST_FRINGE).find(is_gap)? - 1) * inward;
        for (at, word) in (0..).step_by(64).zip(bits) {
            *word &= between(end.min(inner) - at, end.max(inner) + 1 - at);
        }
        Some(fringe)
    }
}

/// A mask of the bits `from..to`. The range may reach outside the word.
#[inline(always)]
fn between(from: i64, to: i64) -> u64 {
    let below = |count: i64| ((1u128 << count.clamp(0, 64)) - 1) as u64;
    below(to) & !below(from)
}

/// The positions of the lowest and the highest set bit.
fn ends(bits: &[u64]) -> Option<(i64, i64)> {
    let (first, last) =
        (bits.iter().position(|&word| word != 0)?, bits.iter().rposition(|&word| word != 0)?);
    let at = |word: usize, bit: u32| 64 * word as i64 + i64::from(bit);
    Some((at(first, bits[first].trailing_zeros()), at(last, bits[last].ilog2())))
}
