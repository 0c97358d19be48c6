//! Draws the curves of a chart, whole or as far as they have come at some time.

use kurbo::{BezPath, Point};

use super::axis::Plane;
use super::{Chart, Curve, Values, lines, style};
use crate::figure::drawing::{Item, polyline};

/// With more points in view than this, in one curve or in all, markers would be one blot.
const MOST_MARKERS_IN_CURVE: usize = 500;
const MOST_MARKERS: usize = 10_000;

/// A curve that cannot have a marker on each point gets this many, so that it can be told from
/// the others without colour.
const FEW_MARKERS: usize = 6;

/// With more curves than this, none can be followed closely, so they are drawn more coarsely.
const MOST_FINE_CURVES: usize = 500;

/// The size of the marker at the moving end of a curve in a GIF.
const HEAD_RADIUS: f64 = 3.0;

#[derive(Default)]
pub struct Curves {
    pub items: Vec<Item>,
    /// The thinned lines on the page, which the legend must not cover.
    pub lines: Vec<Vec<Point>>,
    pub has_markers: bool,
}

impl Chart {
    pub(super) fn curves<'a>(
        &'a self,
        planes: &'a [Plane],
    ) -> impl Iterator<Item = (&'a Curve, &'a Plane)> {
        let panels = self.panels.iter().zip(planes);
        panels.flat_map(|(panel, plane)| panel.curves.iter().map(move |curve| (curve, plane)))
    }

    pub(super) fn draw_curves(&self, planes: &[Plane]) -> Curves {
        let in_all = || self.curves(planes).map(|(curve, plane)| in_view(curve, plane).count());
        let may_mark_all = self.has_markers && in_all().sum::<usize>() <= MOST_MARKERS;
        let is_fine = self.curves(planes).count() <= MOST_FINE_CURVES;
        let has_several = is_fine && self.panels.iter().any(|panel| panel.curves.len() > 1);
        let radius = if planes.len() > 1 { 1.3 } else { 1.8 };
        let mut drawn = Curves::default();
        for (curve, plane) in self.curves(planes) {
            let series = &self.series[curve.series];
            let lines =
                visible(curve.points.iter().copied(), plane, if is_fine { 0.15 } else { 0.5 });
            drawn.items.push(Item::Stroke(path(&lines), style::pen(series)));
            drawn.lines.extend(lines);
            let count = if may_mark_all || has_several { in_view(curve, plane).count() } else { 0 };
            // Markers on each point would hide the dashes of a twin.
            let (first, step, radius) =
                match may_mark_all && count <= MOST_MARKERS_IN_CURVE && !series.is_twin {
                    true => (0, 1, radius),
                    false if has_several => {
                        let step = count.div_ceil(FEW_MARKERS).max(1);
                        // Curves that coincide get their markers in different places.
                        (step * ((2 * series.look + 3) % 7) / 7, step, 1.25 * radius)
                    }
                    false => continue,
                };
            drawn.items.extend(style::markers(
                series,
                in_view(curve, plane).skip(first).step_by(step),
                radius,
            ));
            drawn.has_markers = true;
        }
        drawn
    }

    /// Each curve up to `time`, with a large marker where it is then.
    pub(super) fn draw_curves_at(&self, time: f64, planes: &[Plane]) -> Vec<Item> {
        let (mut items, mut heads) = (Vec::new(), Vec::new());
        for (Curve { series, points, times }, plane) in self.curves(planes) {
            let (series, past) =
                (&self.series[*series], times.partition_point(|&then| then <= time));
            let now = (1..points.len()).contains(&past).then(|| {
                let (from, to) = (points[past - 1], points[past]);
                let share = (time - times[past - 1]) / (times[past] - times[past - 1]);
                Point::from(from).lerp(to.into(), share).into()
            });
            let lines = visible(points[..past].iter().copied().chain(now), plane, 0.15);
            items.push(Item::Stroke(path(&lines), style::pen(series)));
            heads.extend(style::markers(
                series,
                lines.last().and_then(|line| line.last().copied()),
                HEAD_RADIUS,
            ));
        }
        items.extend(heads);
        items
    }
}

fn visible(points: impl Iterator<Item = Values>, plane: &Plane, tolerance: f64) -> Vec<Vec<Point>> {
    lines::visible(points.map(|point| plane.place(point)), plane.view(), tolerance)
}

fn path(lines: &[Vec<Point>]) -> BezPath {
    lines.iter().flat_map(|line| polyline(line.iter().copied())).collect()
}

fn in_view(curve: &Curve, plane: &Plane) -> impl Iterator<Item = Point> {
    let placed = curve.points.iter().map(|&point| plane.place(point));
    placed.filter(|&point| plane.view().contains(point))
}
