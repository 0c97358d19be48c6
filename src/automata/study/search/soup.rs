//! Makes soups as Catagolue does, so that a soup's name means the same cells here as there.
//!
//! The 256 bits of the SHA-256 of the name are laid out as a square of 16x16 cells, or as a wider
//! rectangle. A [`Symmetry`] then adds turned or mirrored copies of them.

use sha2::{Digest, Sha256};

use crate::automata::world::Cells;
use crate::automata::world::cells::Word;

type Point = (i64, i64);

/// A reflection or a rotation. The axis or centre of one named `_BETWEEN` lies between cells, and
/// otherwise on a cell.
type Motion = fn(Point) -> Point;

const FLIP: Motion = |(x, y)| (x, -y);
const FLIP_BETWEEN: Motion = |(x, y)| (x, -1 - y);
const MIRROR: Motion = |(x, y)| (-x, y);
const MIRROR_BETWEEN: Motion = |(x, y)| (-1 - x, y);
const TURN: Motion = |(x, y)| (y, -x);
const TURN_BETWEEN: Motion = |(x, y)| (y, -1 - x);
const HALF_TURN: Motion = |(x, y)| (-x, -y);
const HALF_TURN_BETWEEN: Motion = |(x, y)| (-1 - x, -1 - y);
const TRANSPOSE: Motion = |(x, y)| (y, x);

/// What is done with the bits below the diagonal of the square.
#[derive(Clone, Copy)]
enum Below {
    Kept,
    /// They are replaced by the mirror image of the bits above the diagonal.
    Dropped,
    /// The upper triangle is mirrored as for `Dropped`. The lower triangle, with the diagonal, is
    /// mirrored too, and then moved to another quadrant.
    Moved(Motion),
}

/// One of Catagolue's kinds of soup.
#[derive(Clone, Copy)]
pub struct Symmetry {
    pub name: &'static str,
    /// The bits are laid out in rows of this length.
    width: usize,
    below: Below,
    /// Each motion in turn adds the image of all cells so far.
    motions: &'static [Motion],
}

impl Symmetry {
    pub const ALL: [Self; 20] = [
        Self::square("C1", Below::Kept, &[]),
        Self::square("C2_1", Below::Kept, &[HALF_TURN]),
        Self::square("C2_2", Below::Kept, &[|(x, y)| (-x, -1 - y)]),
        Self::square("C2_4", Below::Kept, &[HALF_TURN_BETWEEN]),
        Self::square("C4_1", Below::Kept, &[TURN, HALF_TURN]),
        Self::square("C4_4", Below::Kept, &[TURN_BETWEEN, HALF_TURN_BETWEEN]),
        Self::square("D2_+1", Below::Kept, &[FLIP]),
        Self::square("D2_+2", Below::Kept, &[FLIP_BETWEEN]),
        Self::square("D2_x", Below::Dropped, &[]),
        Self::square("D4_+1", Below::Kept, &[FLIP, MIRROR]),
        Self::square("D4_+2", Below::Kept, &[FLIP, MIRROR_BETWEEN]),
        Self::square("D4_+4", Below::Kept, &[FLIP_BETWEEN, MIRROR_BETWEEN]),
        Self::square("D4_x1", Below::Moved(TURN), &[HALF_TURN]),
        Self::square("D4_x4", Below::Moved(TURN_BETWEEN), &[HALF_TURN_BETWEEN]),
        Self::square("D8_1", Below::Dropped, &[FLIP, MIRROR]),
        Self::square("D8_4", Below::Dropped, &[FLIP_BETWEEN, MIRROR_BETWEEN]),
        Self::oblong("8x32", 32),
        Self::oblong("4x64", 64),
        Self::oblong("2x128", 128),
        Self::oblong("1x256", 256),
    ];

    const fn square(name: &'static str, below: Below, motions: &'static [Motion]) -> Self {
        Self { name, width: 16, below, motions }
    }

    const fn oblong(name: &'static str, width: usize) -> Self {
        Self { name, width, below: Below::Kept, motions: &[] }
    }

    pub fn soup(self, name: &str) -> Cells {
        let mut bits = Cells::expecting(16);
        for (at, byte) in Sha256::digest(name).into_iter().enumerate() {
            let (x, y) = ((8 * at % self.width) as i64, (8 * at / self.width) as i64);
            bits.push(Word { y, x: x & !63, bits: u64::from(byte.reverse_bits()) << (x & 63) });
        }
        let half = |side: i64| {
            let half = bits.points().filter(move |(x, y)| side * (x - y) >= 0);
            half.flat_map(|point| [point, TRANSPOSE(point)])
        };
        let mut points = match self.below {
            Below::Kept if self.motions.is_empty() => return bits,
            Below::Kept => Vec::from_iter(bits.points()),
            Below::Dropped => half(1).collect(),
            Below::Moved(motion) => half(1).chain(half(-1).map(motion)).collect(),
        };
        // An old version of apgsearch transposed these soups, and Catagolue keeps that for the
        // prefix which that version used.
        if self.name == "C2_2" && name.starts_with("l_") {
            points.iter_mut().for_each(|point| *point = TRANSPOSE(*point));
        }
        for motion in self.motions {
            points.extend(Vec::from_iter(points.iter().copied().map(motion)));
        }
        Cells::from_points(points)
    }
}
