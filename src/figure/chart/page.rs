//! Lays a chart out as a drawing, which is as wide as the text of a printed page.

use super::axis::{Axis, Plane};
use super::legend::Legend;
use super::style::{self, FRAME, GRID, GUIDE, PAPER};
use super::{Arrangement, Chart, Guide, Panel, lines};
use crate::figure::drawing::{Align, Area, Drawing, Item, Path, Point, Text};
use crate::figure::font;

const WIDTH: f64 = 450.0;
const MARGIN: f64 = 9.0;
const TITLE_SIZE: f64 = 11.5;
const LABEL_SIZE: f64 = 9.0;
const TICK_SIZE: f64 = 8.0;
const TICK_LENGTH: f64 = 3.0;
const LEADING: f64 = 1.3;

/// With more points in view than this, in one curve or in all, markers would be one blot.
const MOST_MARKERS_IN_CURVE: usize = 500;
const MOST_MARKERS: usize = 10_000;

/// With more curves than this, none can be followed closely, so they are drawn more coarsely.
const MOST_FINE_CURVES: usize = 500;

impl Chart {
    pub(in crate::figure) fn drawing(&self) -> Drawing {
        let mut items = Vec::new();
        let sheet = Area::at((MARGIN, MARGIN), WIDTH - 2.0 * MARGIN, 0.0);
        let mut top = heading(&self.title, sheet, TITLE_SIZE, &mut items) + 5.0;

        let planes = self.draw_panels(&mut top, &mut items);
        let has_markers = self.has_markers && self.count_in_view(&planes) <= MOST_MARKERS;
        let curves = self.draw_curves(&planes, has_markers, &mut items);
        let entries = self.legend();
        if !entries.is_empty() {
            let upright = Legend::new(&entries, sheet.width(), 1);
            if let [plane] = &planes[..]
                && let Some(spot) = upright.free_corner(plane.area, &curves)
            {
                upright.draw_boxed(spot, has_markers, &mut items);
            } else {
                let legend = Legend::new(&entries, sheet.width(), usize::MAX);
                legend.draw(((WIDTH - legend.width) / 2.0, top), has_markers, &mut items);
                top += legend.height + MARGIN;
            }
        }
        Drawing { width: WIDTH, height: top.ceil(), background: PAPER, is_pixelated: false, items }
    }

    /// Draws the axes of each panel from `top` down, and moves that below them. In a grid, only the
    /// outer panels say what the axes are.
    fn draw_panels(&self, top: &mut f64, items: &mut Vec<Item>) -> Vec<Plane> {
        let (columns, height) = match (self.arrangement, self.panels.len()) {
            (_, ..=1) => (1, 220.0),
            (Arrangement::Stack, _) => (1, 110.0),
            (Arrangement::Grid, ..=8) => (2, 120.0),
            (Arrangement::Grid, _) => (3, 90.0),
        };
        let y_axis =
            |panel: &Panel| Axis::new(&panel.y, |ticks| (ticks.len() - 1) as f64 * 17.0 < height);
        // Panels line up if each leaves room for the widest numbers of all.
        let gutter =
            self.panels.iter().map(|panel| widest(&y_axis(panel).ticks)).fold(0.0, f64::max) + 8.0;
        let left = MARGIN + LABEL_SIZE * LEADING;
        let pitch = (WIDTH - MARGIN - left) / columns as f64;
        let mut planes = Vec::new();
        for row in self.panels.chunks(columns) {
            let cell = |column: usize| {
                Area::at((left + column as f64 * pitch + gutter, *top), pitch - gutter - 6.0, 0.0)
            };
            let headings = (0..)
                .zip(row)
                .map(|(column, panel)| heading(&panel.title, cell(column), LABEL_SIZE, items));
            let frame_top = headings.fold(*top, f64::max) + 2.0;
            let mut foot = 20.0;
            for (column, panel) in row.iter().enumerate() {
                let cell = cell(column);
                let has_room = |ticks: &[_]| {
                    (ticks.len() - 1) as f64 * (widest(ticks) + 7.0).max(20.0) < cell.width()
                };
                let x = Axis::new(&panel.x, has_room);
                let overhang = (widest(&x.ticks[x.ticks.len() - 1..]) / 2.0 - 11.0).max(0.0);
                let area = Area::at((cell.left, frame_top), cell.width() - overhang, height);
                planes.push(Plane { x, y: y_axis(panel), area });
                draw_axes(panel, &planes[planes.len() - 1], items);
                if column == 0 {
                    let beside = (MARGIN + LABEL_SIZE * 0.9, frame_top + height / 2.0);
                    let label = style::label(&panel.y.label, beside, Align::Middle, LABEL_SIZE);
                    items.push(Item::Text(Text { is_upright: true, ..label }));
                }
                if planes.len() + columns > self.panels.len() {
                    let below = Area { top: area.bottom + 17.0, ..area };
                    foot = heading(&panel.x.label, below, LABEL_SIZE, items) + 6.0 - area.bottom;
                }
            }
            *top = frame_top + height + foot;
        }
        planes
    }

    fn count_in_view(&self, planes: &[Plane]) -> usize {
        let count = |(panel, plane): (&Panel, _)| {
            panel.curves.iter().map(|it| in_view(&it.points, plane).count()).sum::<usize>()
        };
        self.panels.iter().zip(planes).map(count).sum()
    }

    /// Returns the lines as they are drawn.
    fn draw_curves(
        &self,
        planes: &[Plane],
        has_markers: bool,
        items: &mut Vec<Item>,
    ) -> Vec<Vec<Point>> {
        let curve_count: usize = self.panels.iter().map(|panel| panel.curves.len()).sum();
        let tolerance = if curve_count > MOST_FINE_CURVES { 0.5 } else { 0.15 };
        let radius = if planes.len() > 1 { 1.3 } else { 1.8 };
        let mut drawn = Vec::new();
        for (panel, plane) in self.panels.iter().zip(planes) {
            for curve in &panel.curves {
                let points = curve.points.iter().map(|&point| plane.place(point));
                let (lines, mut path) =
                    (lines::visible(points, plane.area.grown(0.01), tolerance), Path::default());
                lines.iter().for_each(|line| path.add_line(line));
                items.push(Item::Stroke(path, style::pen(curve.series)));
                drawn.extend(lines);
                if has_markers && in_view(&curve.points, plane).count() <= MOST_MARKERS_IN_CURVE {
                    items.push(style::markers(curve.series, in_view(&curve.points, plane), radius));
                }
            }
        }
        drawn
    }
}

fn in_view(points: &[Point], plane: &Plane) -> impl Iterator<Item = Point> {
    points
        .iter()
        .map(|&point| plane.place(point))
        .filter(|&point| plane.area.grown(0.01).contains(point))
}

fn widest(ticks: &[(f64, String)]) -> f64 {
    ticks.iter().map(|(_, label)| font::width(label, TICK_SIZE)).fold(0.0, f64::max)
}

/// Sets centred lines from the top of `area` down, and returns where they end.
fn heading(text: &str, area: Area, size: f64, items: &mut Vec<Item>) -> f64 {
    let mut bottom = area.top;
    for line in font::wrap(text, |line| font::width(line, size) <= area.width())
        .into_iter()
        .filter(|line| !line.is_empty())
    {
        items.push(Item::Text(style::label(
            line,
            ((area.left + area.right) / 2.0, bottom + size * 0.9),
            Align::Middle,
            size,
        )));
        bottom += size * LEADING;
    }
    bottom
}

fn draw_axes(panel: &Panel, plane: &Plane, items: &mut Vec<Item>) {
    let Area { left, top, right, bottom } = plane.area;
    let (mut grid, mut frame) = (Path::default(), Path::polygon(&plane.area.corners()));
    let mut labels = Vec::new();
    for (value, label) in &plane.x.ticks {
        let (x, _) = plane.place((*value, plane.y.low));
        grid.add_line(&[(x, top), (x, bottom)]);
        frame.add_line(&[(x, bottom), (x, bottom + TICK_LENGTH)]);
        labels.push(style::label(
            label,
            (x, bottom + TICK_LENGTH + TICK_SIZE + 1.0),
            Align::Middle,
            TICK_SIZE,
        ));
    }
    for (value, label) in &plane.y.ticks {
        let (_, y) = plane.place((plane.x.low, *value));
        grid.add_line(&[(left, y), (right, y)]);
        frame.add_line(&[(left - TICK_LENGTH, y), (left, y)]);
        labels.push(style::label(
            label,
            (left - TICK_LENGTH - 2.0, y + 0.36 * TICK_SIZE),
            Align::End,
            TICK_SIZE,
        ));
    }

    let mut guides = Path::default();
    panel
        .guides
        .iter()
        .filter_map(|&guide: &Guide| plane.ends(guide))
        .for_each(|ends| guides.add_line(&ends));
    items.extend([
        Item::Stroke(grid, GRID),
        Item::Stroke(frame, FRAME),
        Item::Stroke(guides, GUIDE),
    ]);
    items.extend(labels.into_iter().map(Item::Text));
}
