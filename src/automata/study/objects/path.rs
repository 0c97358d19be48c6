//! Tells whether two boxes that move in straight lines can ever meet. This proves that a ship has
//! escaped.

use crate::automata::world::Rect;

/// The area that a box sweeps as it moves on for ever.
#[derive(Clone, Copy)]
pub struct Path {
    pub start: Rect,
    /// The direction of travel, of any length. It is (0, 0) for a box that stays in place.
    pub direction: (i64, i64),
}

impl Path {
    /// Whether the two areas come within `distance` of each other, even if the boxes pass there at
    /// different times.
    ///
    /// This is the separating axis test. Both areas are convex, so they are apart exactly if their
    /// projections are apart on some axis that is perpendicular to an edge of one of them.
    pub fn crosses(self, other: Self, distance: i64) -> bool {
        let wide = Self { start: self.start.grown(distance), ..self };
        let across = |path: Self| (-path.direction.1, path.direction.0);
        [(1, 0), (0, 1), across(self), across(other)].into_iter().all(|axis| {
            let ((from, to), (other_from, other_to)) =
                (wide.projection(axis), other.projection(axis));
            from <= other_to && other_from <= to
        })
    }

    /// The least and the greatest value that the area has along an axis.
    fn projection(self, (ax, ay): (i64, i64)) -> (i128, i128) {
        let times = |a: i64, b: i64| i128::from(a) * i128::from(b);
        let ends = |factor, first, last| {
            let (a, b) = (times(factor, first), times(factor, last));
            (a.min(b), a.max(b))
        };
        let Self { start, direction: (dx, dy) } = self;
        let (x, y) =
            (ends(ax, start.left, start.right() - 1), ends(ay, start.top, start.bottom() - 1));
        let drift = times(ax, dx) + times(ay, dy);
        (
            if drift < 0 { i128::MIN } else { x.0 + y.0 },
            if drift > 0 { i128::MAX } else { x.1 + y.1 },
        )
    }
}
