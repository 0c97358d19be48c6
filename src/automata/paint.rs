//! Sets the cells of a shape to one state.

use super::cells::{MOST_WORDS, Word};
use super::{Cells, Edge, Frame, Rect, State};
use crate::text::{Fault, fault, require};

type Point = (i64, i64);

/// In the coordinates of RLE frames. Corners and ends belong to the shape.
#[derive(Clone, Copy)]
pub enum Figure {
    Rect(Point, Point),
    /// Each cell shares a side with the next, so that nothing slips through.
    Line(Point, Point),
    Disc(Point, i64),
}

/// The cells of row `y` from `left` up to `right`.
#[derive(Clone, Copy)]
struct Span {
    y: i64,
    left: i64,
    right: i64,
}

impl Figure {
    fn bounds(self) -> Rect {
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

    /// `y` is within the bounds.
    fn span(self, y: i64) -> Span {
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

impl Frame {
    /// On a torus the figure wraps round. Elsewhere, what lies beyond an edge is left out.
    /// Returns a note if the shape is cut off.
    pub fn paint(&mut self, figure: Figure, state: State) -> Result<Option<Fault>, Fault> {
        let (cells, world) = (self.cells.listed()?, self.world);
        let (dx, dy) = world.corner();
        let bounds = figure.bounds().translated(-dx, -dy);
        let (wraps_across, wraps_down) = match world.edge {
            Edge::Torus => (world.width, world.height),
            _ => (None, None),
        };
        let mut canvas = world.habitat();
        if wraps_across.is_some() {
            (canvas.left, canvas.width) = (bounds.left, bounds.width);
        }
        if wraps_down.is_some() {
            (canvas.top, canvas.height) = (bounds.top, bounds.height);
        }
        let mut area = bounds.intersection(canvas);
        let outside = || {
            let habitat = world.habitat().translated(dx, dy);
            let (right, bottom) = (habitat.right() - 1, habitat.bottom() - 1);
            Fault::refusal(format!(
                "the shape lies outside {world}, where x is {} to {right} and y is {} to {bottom}",
                habitat.left, habitat.top
            ))
        };
        (!area.is_empty()).then_some(()).ok_or_else(outside)?;
        let is_cut = area != bounds;
        if state == 0 && world.edge != Edge::Torus {
            area = area.intersection(cells.bounds());
        }

        const TOO_LARGE: &str = "the shape is too large: the limit is 2^30 cells, in runs of 64";
        require!(area.height <= MOST_WORDS as i64, "{TOO_LARGE}");
        let spans = (area.top..area.bottom()).flat_map(|y| {
            let span = figure.span(y + dy);
            let (left, right) =
                ((span.left - dx).max(area.left), (span.right - dx).min(area.right()));
            let y = wraps_down.map_or(y, |height| y.rem_euclid(height));
            Span { y, left, right }.wrapped(wraps_across)
        });
        let word_count =
            spans.clone().map(|span| span.columns().len()).fold(0, usize::saturating_add);
        require!(word_count <= MOST_WORDS, "{TOO_LARGE}");
        (word_count > 0 || state == 0).then_some(()).ok_or_else(outside)?;
        let stencil = Cells::from_words(spans.flat_map(Span::words).collect());
        self.set_cells(cells.painted(&stencil, state));
        Ok(is_cut.then(|| fault!("the shape is cut off at the edge of {world}")))
    }
}

impl Span {
    /// The two parts of the span on an axis that goes round after `width` cells.
    fn wrapped(self, width: Option<i64>) -> [Self; 2] {
        let Some(width) = width else { return [self, Self { right: self.left, ..self }] };
        let left = self.left.rem_euclid(width);
        let right = left + (self.right - self.left).min(width);
        [
            Self { left, right: right.min(width), ..self },
            Self { left: 0, right: right - width, ..self },
        ]
    }

    /// Which words, counted from the one that holds `left`.
    fn columns(self) -> std::ops::Range<usize> {
        0..if self.left < self.right {
            (((self.right - 1) >> 6) - (self.left >> 6) + 1) as usize
        } else {
            0
        }
    }

    fn words(self) -> impl Iterator<Item = Word> {
        self.columns().map(move |column| {
            let x = (self.left & !63) + 64 * column as i64;
            let bits =
                (u64::MAX << (self.left - x).max(0)) & (u64::MAX >> (x + 64 - self.right).max(0));
            Word { y: self.y, x, bits }
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;
    use crate::automata::{Rule, World};
    use crate::testing::seeded;

    fn painted(figure: Figure, world: World) -> BTreeSet<Point> {
        let mut frame = Frame::empty(Rule::life(), world);
        frame.paint(figure, 1).unwrap();
        frame.cells.listed().unwrap().points().collect()
    }

    proptest! {
        #![proptest_config(seeded(200))]
        #[test]
        fn a_line_is_a_shortest_path_of_side_steps(from in (-99..99i64, -99..99i64), to in (-99..99i64, -99..99i64)) {
            let mut points = painted(Figure::Line(from, to), World::INFINITE);
            prop_assert_eq!(&points, &painted(Figure::Line(to, from), World::INFINITE));
            prop_assert_eq!(points.len() as i64, (to.0 - from.0).abs() + (to.1 - from.1).abs() + 1);
            let (mut x, mut y) = from;
            while points.remove(&(x, y)) && (x, y) != to {
                let is_next = |point: &Point| points.contains(point);
                (x, y) = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].into_iter().find(is_next).unwrap();
            }
            prop_assert_eq!((x, y), to);
        }

        #[test]
        fn a_disc_wraps_round_a_torus(x in -99..99i64, y in -99..99i64, radius in 0..50i64) {
            let offsets = (-radius..=radius).flat_map(|dx| (-radius..=radius).map(move |dy| (dx, dy)));
            let inside = offsets.filter(|(dx, dy)| dx * dx + dy * dy <= radius * radius);
            let expected = inside.map(|(dx, dy)| ((x + dx + 35).rem_euclid(71), (y + dy + 20).rem_euclid(40)));
            let torus = World::from_topology("T71,40").unwrap();
            prop_assert_eq!(painted(Figure::Disc((x, y), radius), torus), expected.collect());
        }
    }
}
