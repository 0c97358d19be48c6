//! The eight ways to turn and flip a pattern: the symmetries of a square.

use std::fmt;

#[derive(Clone, Copy, Debug)]
pub enum Flip {
    /// Left and right change places.
    Horizontal,
    Vertical,
}

/// A clockwise turn, and then perhaps a horizontal flip.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Orientation {
    quarter_turns: u8,
    is_flipped: bool,
}

impl Orientation {
    /// The flip comes after the turn.
    pub fn new(quarter_turns: u8, flip: Option<Flip>) -> Self {
        let half_turn = if let Some(Flip::Vertical) = flip { 2 } else { 0 };
        Self { quarter_turns: (quarter_turns + half_turn) % 4, is_flipped: flip.is_some() }
    }

    /// All eight orientations. The four without a flip come first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|at| Self { quarter_turns: at % 4, is_flipped: at >= 4 })
    }

    /// Where a point goes, if (0, 0) stays.
    pub fn apply(self, (x, y): (i64, i64)) -> (i64, i64) {
        let (x, y) = [(x, y), (-y, x), (-x, -y), (y, -x)][usize::from(self.quarter_turns)];
        (if self.is_flipped { -x } else { x }, y)
    }

    /// Where a point goes when a square of this side, with its corner at (0, 0), is turned in
    /// place.
    pub fn within(self, side: usize, (x, y): (usize, usize)) -> (usize, usize) {
        let (x, y) = self.apply((x as i64 + 1, y as i64 + 1));
        let back = |at: i64| (if at < 0 { at + side as i64 } else { at - 1 }) as usize;
        (back(x), back(y))
    }

    pub fn swaps_axes(self) -> bool {
        self.quarter_turns % 2 == 1
    }

    /// Whether the x axis and the y axis of the result run backward.
    pub fn reverses(self) -> (bool, bool) {
        let (x, y) = self.apply((1, 1));
        (x < 0, y < 0)
    }
}

/// As in `90` or `270+flip`.
impl fmt::Display for Orientation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let degrees = 90 * u32::from(self.quarter_turns);
        write!(f, "{degrees}{}", if self.is_flipped { "+flip" } else { "" })
    }
}
