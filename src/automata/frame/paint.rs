//! Sets the cells of a shape to one state.

use super::Frame;
use crate::automata::world::cells::MOST_WORDS;
use crate::automata::world::{Cells, Edge, Shape, Span, State, Topology};
use crate::text::{Fault, fault, require};

impl Frame {
    /// Sets the cells of `shape` to `state`. The shape continues across joined edges, and is cut
    /// off at other edges. Returns a note if it is cut off.
    pub fn paint(&mut self, shape: Shape, state: State) -> Result<Option<Fault>, Fault> {
        if !self.world.is_straight() {
            return self.paint_across_seams(shape, state);
        }
        let (cells, world) = (self.cells.listed()?, self.world);
        let (dx, dy) = world.corner();
        let bounds = shape.bounds().translated(-dx, -dy);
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
        let outside = || world.refuse_outside("the shape");
        (!area.is_empty()).then_some(()).ok_or_else(outside)?;
        let is_cut = area != bounds;
        if state == 0 && world.edge != Edge::Torus {
            area = area.intersection(cells.bounds());
        }

        const TOO_LARGE: &str = "the shape is too large: the limit is 2^30 cells, in runs of 64";
        require!(area.height <= MOST_WORDS as i64, "{TOO_LARGE}");
        let spans = (area.top..area.bottom()).flat_map(|y| {
            let span = shape.span(y + dy);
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

    /// Draws the shape on a plane without end, and then takes each cell to where it belongs.
    fn paint_across_seams(&mut self, shape: Shape, state: State) -> Result<Option<Fault>, Fault> {
        let (mut plane, world) = (Self::empty(self.rule.clone(), Topology::INFINITE), self.world);
        plane.paint(shape, 1)?;
        let (drawn, (dx, dy)) = (plane.cells.listed()?, world.corner());
        require!(
            drawn.population() <= MOST_WORDS as u64,
            "in {world}, a shape is limited to 2^24 cells"
        );
        let places = || drawn.points().map(|(x, y)| world.resolve(x - dx, y - dy));
        self.set_cells(
            self.cells.listed()?.painted(&Cells::from_points(places().flatten()), state),
        );
        Ok(places()
            .any(|place| place.is_none())
            .then(|| fault!("the shape is cut off where it would go round {world} again")))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;
    use crate::automata::rule::Rule;
    use crate::testing::seeded;

    type Point = (i64, i64);

    fn painted(shape: Shape, world: Topology) -> BTreeSet<Point> {
        let mut frame = Frame::empty(Rule::life(), world);
        frame.paint(shape, 1).unwrap();
        frame.cells.listed().unwrap().points().collect()
    }

    proptest! {
        #![proptest_config(seeded(200))]
        #[test]
        fn a_line_is_a_shortest_path_of_side_steps(from in (-99..99i64, -99..99i64), to in (-99..99i64, -99..99i64)) {
            let mut points = painted(Shape::Line(from, to), Topology::INFINITE);
            prop_assert_eq!(&points, &painted(Shape::Line(to, from), Topology::INFINITE));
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
            let torus = Topology::parse("T71,40").unwrap();
            prop_assert_eq!(painted(Shape::Disc((x, y), radius), torus), expected.collect());
        }
    }
}
