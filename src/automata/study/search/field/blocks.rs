//! The field is cut into upright *strips* of 24 columns, and across into *bands* of 4 rows. A
//! *block* is where a strip and a band meet.

use crate::automata::world::Rect;
use crate::bits::ones;

pub const STRIP_WIDTH: i64 = 24;
pub const BAND_HEIGHT: i64 = 4;
pub const STRIPS: usize = 64;
/// The bands whose bits share a word are a section.
pub const SECTIONS: usize = 5;
pub const BANDS: usize = 64 * SECTIONS;

/// In strips or bands.
const DEEPEST_FRINGE: i64 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    North,
    East,
    South,
    West,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// How far a step goes towards this side.
    pub fn gain(self, (dx, dy): (i64, i64)) -> i64 {
        [-dy, dx, dy, -dx][self as usize]
    }

    /// Where `area` begins and ends, going towards this side.
    pub fn span(self, area: Rect) -> (i64, i64) {
        let (a, b) = (self.gain((area.left, area.top)), self.gain((area.right(), area.bottom())));
        (a.min(b), a.max(b))
    }
}

/// A set of blocks.
pub struct Blocks {
    /// For each section and strip, a bit for each band.
    pub bands: [[u64; STRIPS]; SECTIONS],
    /// For each section, a bit for at least those strips that have a block in it.
    pub strips: [u64; SECTIONS],
}

impl Blocks {
    pub const NONE: Self = Self { bands: [[0; STRIPS]; SECTIONS], strips: [0; SECTIONS] };

    #[inline(always)]
    pub fn add(&mut self, section: usize, strip: usize, bands: u64) {
        self.bands[section][strip % STRIPS] |= bands;
        self.strips[section] |= u64::from(bands != 0) << (strip % STRIPS);
    }

    /// Adds the blocks of `bands` in the strip to the west, in `strip` and in that to the east,
    /// and those above and below them.
    #[inline(always)]
    pub fn add_around(&mut self, section: usize, strip: usize, bands: [u64; 3]) {
        let (words, mut strips) = (&mut self.bands[section][strip - 1..strip + 2], 0);
        for (at, bands) in bands.into_iter().enumerate() {
            words[at] |= bands | bands << 1 | bands >> 1;
            strips |= u64::from(bands != 0) << at;
        }
        self.strips[section] |= strips << (strip - 1);
        if (bands[0] | bands[1] | bands[2]) & (1 | 1 << 63) != 0 {
            for (strip, bands) in (strip - 1..).zip(bands) {
                self.add(section.saturating_sub(1), strip, bands << 63);
                self.add((section + 1).min(SECTIONS - 1), strip, bands >> 63);
            }
        }
    }

    /// Gives a section, a strip, and its bands there, wherever it has any.
    #[inline(always)]
    pub fn for_each_piece(&self, mut visit: impl FnMut(usize, usize, u64)) {
        for (section, bands) in self.bands.iter().enumerate() {
            for strip in ones(self.strips[section]).filter(|&strip| bands[strip] != 0) {
                visit(section, strip, bands[strip]);
            }
        }
    }

    pub fn outline(&self) -> Outline {
        let mut outline = Outline::default();
        self.for_each_piece(|section, strip, bands| {
            outline.strips |= 1 << strip;
            outline.bands[section] |= bands;
        });
        outline
    }

    pub fn clear(&mut self) {
        for (strips, bands) in self.strips.iter_mut().zip(&mut self.bands) {
            ones(std::mem::take(strips)).for_each(|strip| bands[strip] = 0);
        }
    }
}

/// Some strips and some bands, a bit for each.
#[derive(Clone, Copy, Default)]
pub struct Outline {
    pub strips: u64,
    pub bands: [u64; SECTIONS],
}

impl Outline {
    pub const ALL: Self = Self { strips: u64::MAX, bands: [u64::MAX; SECTIONS] };

    /// Those that lie wholly inside `area`.
    pub fn inside(area: Rect) -> Self {
        let whole = |from: i64, to: i64, unit: i64, first: usize| {
            between(
                (from + unit - 1).div_euclid(unit) - first as i64,
                to.div_euclid(unit) - first as i64,
            )
        };
        Self {
            strips: whole(area.left, area.right(), STRIP_WIDTH, 0),
            bands: std::array::from_fn(|at| whole(area.top, area.bottom(), BAND_HEIGHT, 64 * at)),
        }
    }

    /// In cells. None if there are no blocks.
    pub fn bounds(&self) -> Option<Rect> {
        let ((left, right), (top, bottom)) = ends(&[self.strips]).zip(ends(&self.bands))?;
        Some(Rect {
            left: left * STRIP_WIDTH,
            top: top * BAND_HEIGHT,
            width: (right + 1 - left) * STRIP_WIDTH,
            height: (bottom + 1 - top) * BAND_HEIGHT,
        })
    }

    /// Those of some blocks of a strip that lie in it both ways.
    #[inline(always)]
    pub fn select(&self, section: usize, strip: usize, bands: u64) -> u64 {
        bands & (self.bands[section] * (self.strips >> strip & 1))
    }

    /// What lies towards `side` beyond the last gap of a strip, or of two bands. None if that is far in.
    pub fn fringe(&self, side: Side) -> Option<Self> {
        let mut fringe = *self;
        let (bits, gap) = match side {
            Side::East | Side::West => (std::slice::from_mut(&mut fringe.strips), 1),
            Side::North | Side::South => (&mut fringe.bands[..], 2),
        };
        let (first, last) = ends(bits)?;
        let (end, inward) =
            if matches!(side, Side::North | Side::West) { (first, 1) } else { (last, -1) };
        let has = |bits: &[u64], at: i64| {
            bits.get(at as usize / 64).is_some_and(|it| it >> (at & 63) & 1 == 1)
        };
        let is_gap = |depth: &i64| (0..gap).all(|more| !has(bits, end + (depth + more) * inward));
        let inner = end + ((1..=DEEPEST_FRINGE).find(is_gap)? - 1) * inward;
        for (at, word) in (0..).step_by(64).zip(bits) {
            *word &= between(end.min(inner) - at, end.max(inner) + 1 - at);
        }
        Some(fringe)
    }
}

/// The bits from one position up to another, as far as a word has them.
#[inline(always)]
fn between(from: i64, to: i64) -> u64 {
    let below = |count: i64| ((1u128 << count.clamp(0, 64)) - 1) as u64;
    below(to) & !below(from)
}

/// The positions of the first and the last one.
fn ends(bits: &[u64]) -> Option<(i64, i64)> {
    let (first, last) =
        (bits.iter().position(|&it| it != 0)?, bits.iter().rposition(|&it| it != 0)?);
    let at = |word: usize, bit: u32| 64 * word as i64 + i64::from(bit);
    Some((at(first, bits[first].trailing_zeros()), at(last, bits[last].ilog2())))
}
