//! The shapes that can be painted on a frame: rectangles, lines and discs. Each covers one unbroken
//! [`Span`] in each of its rows.

use super::Rect;
use super::cells::Word;

type Point = (i64, i64);

/// A shape in the coordinates of RLE frames. Its corners and ends belong to it.
#[derive(Clone, Copy)]
pub enum Shape {
    Rect(Point, Point),
    /// Each cell shares a side with the next, so that nothing slips through.
    Line(Point, Point),
    Disc(Point, i64),
}

/// The cells of row `y` from `left` up to `right`.
#[derive(Clone, Copy)]
pub struct Span {
    pub y: i64,
    pub left: i64,
    pub right: i64,
}

impl Shape {
    pub fn bounds(self) -> Rect {
        match self {
            Self::Rect((x0, y0), (x1, y1)) | Self::Line((x0, y0), (x1, y1)) => Rect {
                left: x0.min(x1),
                top: y0.min(y1),
                width: (x1 - x0).abs() + 1,
                height: (y1 - y0).abs() + 1,
            },
            Self::Disc((x, y), radius) => {
                Self::Rect((x - radius, y - radius), (x + radius, y + radius)).bounds()
            }
        }
    }

    /// The cells of each of its rows.
    pub fn rows(self) -> impl Iterator<Item = Rect> {
        let spans = (self.bounds().top..self.bounds().bottom()).map(move |y| self.span(y));
        spans.map(|Span { y, left, right }| Rect { left, top: y, width: right - left, height: 1 })
    }

    /// The cells of the shape in row `y`, which must be within its bounds.
    pub fn span(self, y: i64) -> Span {
        let bounds = self.bounds();
        let (first, last) = match self {
            Self::Rect(..) => (bounds.left, bounds.right() - 1),
            Self::Disc((x, centre), radius) => {
                let reach =
                    (i128::from(radius).pow(2) - i128::from(y - centre).pow(2)).isqrt() as i64;
                (x - reach, x + reach)
            }
            Self::Line(from, to) => {
                let ((x0, y0), (x1, y1)) = if from.1 <= to.1 { (from, to) } else { (to, from) };
                // The line goes from one row to the next in the column that is nearest halfway.
                let crossing = |row: i64| match row {
                    _ if row < y0 => x0,
                    _ if row >= y1 => x1,
                    _ => {
                        let (across, down) = (i128::from(x1 - x0), i128::from(y1 - y0));
                        x0 + (across * i128::from(2 * (row - y0) + 1) + down).div_euclid(2 * down)
                            as i64
                    }
                };
                (crossing(y - 1).min(crossing(y)), crossing(y - 1).max(crossing(y)))
            }
        };
        Span { y, left: first, right: last + 1 }
    }
}

impl Span {
    /// The two parts of the span on an axis that goes round after `width` cells.
    pub fn wrapped(self, width: Option<i64>) -> [Self; 2] {
        let Some(width) = width else { return [self, Self { right: self.left, ..self }] };
        let left = self.left.rem_euclid(width);
        let right = left + (self.right - self.left).min(width);
        [
            Self { left, right: right.min(width), ..self },
            Self { left: 0, right: right - width, ..self },
        ]
    }

    /// The indices of the words that the span touches, counted from the word that holds `left`.
    pub fn columns(self) -> std::ops::Range<usize> {
        0..if self.left < self.right {
            (((self.right - 1) >> 6) - (self.left >> 6) + 1) as usize
        } else {
            0
        }
    }

    pub fn words(self) -> impl Iterator<Item = Word> {
        self.columns().map(move |column| {
            let x = (self.left & !63) + 64 * column as i64;
            let bits =
                (u64::MAX << (self.left - x).max(0)) & (u64::MAX >> (x + 64 - self.right).max(0));
            Word { y: self.y, x, bits }
        })
    }
}
