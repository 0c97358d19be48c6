//! Lays a chart out as a drawing, which is as wide as the text of a printed page.

use std::ops::Range;

use kurbo::{BezPath, Point, Rect};

use super::axis::{Axis, Plane};
use super::curves::Curves;
use super::legend::Legend;
use super::style::{self, FRAME, GRID, GUIDE, PAPER};
use super::{Arrangement, Chart, Panel};
use crate::figure::drawing::{Align, Drawing, Item, Text, polyline, rectangle};
use crate::figure::font;

const WIDTH: f64 = 450.0;
const MARGIN: f64 = 9.0;
const TITLE_SIZE: f64 = 11.5;
const LABEL_SIZE: f64 = 9.0;
const TICK_SIZE: f64 = 8.0;
const TICK_LENGTH: f64 = 3.0;
const LEADING: f64 = 1.3;

/// If x and y have the same scale, a panel may be this many times as high as usual.
const TALLEST: f64 = 1.5;

pub struct Page {
    pub drawing: Drawing,
    pub(super) planes: Vec<Plane>,
    /// Which of the items are the curves.
    pub(super) curves: Range<usize>,
}

impl Chart {
    pub(in crate::figure) fn page(&self) -> Page {
        let mut items = Vec::new();
        let sheet = Rect::from_origin_size((MARGIN, MARGIN), (WIDTH - 2.0 * MARGIN, 0.0));
        let mut top = heading(&self.title, sheet, TITLE_SIZE, &mut items) + 5.0;

        let planes = self.draw_panels(&mut top, &mut items);
        let Curves { items: curve_items, mut lines, has_markers } = self.draw_curves(&planes);
        let curves = items.len()..items.len() + curve_items.len();
        items.extend(curve_items);
        for (panel, plane) in self.panels.iter().zip(&planes) {
            for target in panel.targets().map(|point| plane.place(point)) {
                items.push(style::target(target));
                lines.push(vec![target; 2]);
            }
        }
        let entries = self.legend();
        if !entries.is_empty() {
            let upright = Legend::new(&entries, sheet.width(), 1);
            if let [plane] = &planes[..]
                && let Some(spot) = upright.free_corner(plane.area, &lines)
            {
                upright.draw_boxed(spot, has_markers, &mut items);
            } else {
                let legend = Legend::new(&entries, sheet.width(), usize::MAX);
                legend.draw(Point::new((WIDTH - legend.width) / 2.0, top), has_markers, &mut items);
                top += legend.height + MARGIN;
            }
        }
        let drawing = Drawing {
            width: WIDTH,
            height: top.ceil(),
            background: PAPER,
            is_in_pixels: false,
            is_crisp: false,
            items,
        };
        Page { drawing, planes, curves }
    }

    /// Draws the axes of each panel from `top` down, and leaves `top` below the last panel. Only
    /// the panels at the left and at the bottom get labels for their axes.
    fn draw_panels(&self, top: &mut f64, items: &mut Vec<Item>) -> Vec<Plane> {
        let (columns, height) = match (self.arrangement, self.panels.len()) {
            (_, ..=1) => (1, 220.0),
            (Arrangement::Stack, _) => (1, 110.0),
            (Arrangement::Grid, ..=8) => (2, 120.0),
            (Arrangement::Grid, _) => (3, 90.0),
        };
        let left = MARGIN + LABEL_SIZE * LEADING;
        let pitch = (WIDTH - MARGIN - left) / columns as f64;
        // Panels line up if each leaves room for the widest numbers of all.
        let widths =
            self.panels.iter().map(|panel| widest(&self.axes(panel, pitch, height).0[1].ticks));
        let gutter = widths.fold(0.0, f64::max) + 8.0;
        let mut planes = Vec::new();
        for row in self.panels.chunks(columns) {
            let cell = |column: usize| {
                Rect::from_origin_size(
                    (left + column as f64 * pitch + gutter, *top),
                    (pitch - gutter - 6.0, 0.0),
                )
            };
            let headings = (0..)
                .zip(row)
                .map(|(column, panel)| heading(&panel.title, cell(column), LABEL_SIZE, items));
            let frame_top = headings.fold(*top, f64::max) + 2.0;
            let mut bottoms = Vec::new();
            for (column, panel) in row.iter().enumerate() {
                let cell = cell(column);
                let ([x, y], width, height) = self.axes(panel, cell.width(), height);
                let indent = if self.has_one_scale { (cell.width() - width) / 2.0 } else { 0.0 };
                let area = Rect::from_origin_size((cell.x0 + indent, frame_top), (width, height));
                planes.push(Plane { x, y, area });
                draw_axes(panel, &planes[planes.len() - 1], items);
                if column == 0 {
                    draw_upright(
                        &panel.y.label,
                        (MARGIN + indent + LABEL_SIZE * 0.9, frame_top + height / 2.0),
                        height,
                        items,
                    );
                }
                let mut bottom = area.y1 + 20.0;
                if planes.len() + columns > self.panels.len() {
                    let below = Rect { y0: area.y1 + 17.0, ..cell };
                    bottom = heading(&panel.x.label, below, LABEL_SIZE, items) + 6.0;
                }
                bottoms.push(bottom);
            }
            *top = bottoms.into_iter().fold(*top, f64::max);
        }
        planes
    }

    /// The axes of a panel, and the size of its frame within `width` and about `height`.
    fn axes(&self, panel: &Panel, width: f64, height: f64) -> ([Axis; 2], f64, f64) {
        let least_pitch = |ticks: &[_]| (widest(ticks) + 7.0).max(20.0);
        // The last number must not stick out of the page.
        let usable = |x: &Axis| width - (widest(&x.ticks[x.steps()..]) / 2.0 - 11.0).max(0.0);
        if !self.has_one_scale {
            let x =
                Axis::new(&panel.x, |ticks| (ticks.len() - 1) as f64 * least_pitch(ticks) < width);
            let y = Axis::new(&panel.y, |ticks| (ticks.len() - 1) as f64 * 17.0 < height);
            let width = usable(&x);
            return ([x, y], width, height);
        }
        let pitch = |[x, y]: &[Axis; 2]| {
            (usable(x) / x.steps() as f64).min(TALLEST * height / y.steps() as f64)
        };
        let axes =
            Axis::pair([&panel.x, &panel.y], |axes| pitch(axes) > least_pitch(&axes[0].ticks));
        let [width, height] = axes.each_ref().map(|axis| pitch(&axes) * axis.steps() as f64);
        (axes, width, height)
    }
}

fn widest(ticks: &[(f64, String)]) -> f64 {
    ticks.iter().map(|(_, label)| font::width(label, TICK_SIZE)).fold(0.0, f64::max)
}

/// Sets centred lines from the top of `area` down, and returns where they end.
fn heading(text: &str, area: Rect, size: f64, items: &mut Vec<Item>) -> f64 {
    let mut bottom = area.y0;
    for line in font::wrap(text, |line| font::width(line, size) <= area.width())
        .into_iter()
        .filter(|line| !line.is_empty())
    {
        items.push(Item::Text(style::label(
            line,
            ((area.x0 + area.x1) / 2.0, bottom + size * 0.9),
            Align::Middle,
            size,
        )));
        bottom += size * LEADING;
    }
    bottom
}

/// Draws the label of a y axis. If it is too long for an axis of this `length`, it is set smaller.
fn draw_upright(text: &str, middle: (f64, f64), length: f64, items: &mut Vec<Item>) {
    let size = LABEL_SIZE * ((length + 40.0) / font::width(text, LABEL_SIZE)).min(1.0);
    items.push(Item::Text(Text {
        is_upright: true,
        ..style::label(text, middle, Align::Middle, size)
    }));
}

fn draw_axes(panel: &Panel, plane: &Plane, items: &mut Vec<Item>) {
    let Rect { x0: left, y0: top, x1: right, y1: bottom } = plane.area;
    let (mut grid, mut frame) = (BezPath::new(), BezPath::from_iter(rectangle(plane.area)));
    let mut labels = Vec::new();
    for (value, label) in &plane.x.ticks {
        let x = plane.place((*value, 1.0)).x;
        grid.extend(polyline([(x, top), (x, bottom)]));
        frame.extend(polyline([(x, bottom), (x, bottom + TICK_LENGTH)]));
        labels.push(style::label(
            label,
            (x, bottom + TICK_LENGTH + TICK_SIZE + 1.0),
            Align::Middle,
            TICK_SIZE,
        ));
    }
    for (value, label) in &plane.y.ticks {
        let y = plane.place((1.0, *value)).y;
        grid.extend(polyline([(left, y), (right, y)]));
        frame.extend(polyline([(left - TICK_LENGTH, y), (left, y)]));
        labels.push(style::label(
            label,
            (left - TICK_LENGTH - 2.0, y + 0.36 * TICK_SIZE),
            Align::End,
            TICK_SIZE,
        ));
    }
    for Point { x, .. } in plane.x.small_ticks().map(|value| plane.place((value, 1.0))) {
        frame.extend(polyline([(x, bottom), (x, bottom + TICK_LENGTH / 2.0)]));
    }
    for Point { y, .. } in plane.y.small_ticks().map(|value| plane.place((1.0, value))) {
        frame.extend(polyline([(left - TICK_LENGTH / 2.0, y), (left, y)]));
    }

    let guides = panel.guides.iter().filter_map(|&guide| plane.ends(guide)).flat_map(polyline);
    items.extend([
        Item::Stroke(grid, GRID),
        Item::Stroke(frame, FRAME),
        Item::Stroke(guides.collect(), GUIDE),
    ]);
    items.extend(labels.into_iter().map(Item::Text));
}
