//! [`Rect`], which serves as the bounding box of a pattern, the extent of a world, and a view.

/// A rectangle of cells. x grows to the right, and y downward.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    pub left: i64,
    pub top: i64,
    pub width: i64,
    pub height: i64,
}

impl Rect {
    pub fn at_origin(width: i64, height: i64) -> Self {
        Self { left: 0, top: 0, width, height }
    }

    /// The first column beyond the rectangle.
    pub fn right(self) -> i64 {
        self.left + self.width
    }

    /// The first row below the rectangle.
    pub fn bottom(self) -> i64 {
        self.top + self.height
    }

    pub fn is_empty(self) -> bool {
        self.width == 0 || self.height == 0
    }

    pub fn contains(self, inner: Self) -> bool {
        inner.is_empty() || self.intersection(inner) == inner
    }

    pub fn holds(self, (x, y): (i64, i64)) -> bool {
        (self.left..self.right()).contains(&x) && (self.top..self.bottom()).contains(&y)
    }

    pub fn intersection(self, other: Self) -> Self {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let width = (self.right().min(other.right()) - left).max(0);
        let height = (self.bottom().min(other.bottom()) - top).max(0);
        Self { left, top, width, height }
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        let (right, bottom) = (self.right().max(other.right()), self.bottom().max(other.bottom()));
        Self { left, top, width: right - left, height: bottom - top }
    }

    /// The rectangle with a margin added on every side.
    pub fn grown(self, margin: i64) -> Self {
        Self {
            width: self.width + 2 * margin,
            height: self.height + 2 * margin,
            ..self.translated(-margin, -margin)
        }
    }

    /// The rectangle at a smaller scale: the squares of side `2^shift` that it touches.
    pub fn shrunk(self, shift: u32) -> Self {
        let (left, top) = (self.left >> shift, self.top >> shift);
        Self {
            left,
            top,
            width: ((self.right() - 1) >> shift) - left + 1,
            height: ((self.bottom() - 1) >> shift) - top + 1,
        }
    }

    pub fn translated(self, dx: i64, dy: i64) -> Self {
        Self { left: self.left + dx, top: self.top + dy, ..self }
    }
}
