//! Whether two boxes that move in straight lines can ever meet.

use crate::automata::world::Rect;

/// All that a box sweeps from now on.
#[derive(Clone, Copy)]
pub struct Path {
    pub start: Rect,
    /// Of any length; none if it stays.
    pub direction: (i64, i64),
}

impl Path {
    /// Whether they come within `distance` of each other, at the same time or not.
    ///
    /// Both are convex. So if they are apart, their shadows on a line across some edge are apart.
    pub fn crosses(self, other: Self, distance: i64) -> bool {
        let wide = Self { start: self.start.grown(distance), ..self };
        let across = |path: Self| (-path.direction.1, path.direction.0);
        [(1, 0), (0, 1), across(self), across(other)].into_iter().all(|axis| {
            let ((from, to), (other_from, other_to)) = (wide.shadow(axis), other.shadow(axis));
            from <= other_to && other_from <= to
        })
    }

    fn shadow(self, (ax, ay): (i64, i64)) -> (i128, i128) {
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
