//! Lays a chart out as a drawing, which is as wide as the text of a printed page.

use std::ops::Range;

use super::axis::{Axis, Plane};
use super::curves::Curves;
use super::legend::Legend;
use super::style::{self, FRAME, GRID, GUIDE, PAPER};
use super::{Arrangement, Chart, Guide, Panel};
use crate::figure::drawing::{Align, Area, Drawing, Item, Path, Point, Text};
use crate::figure::font;

const WIDTH: f64 = 450.0;
const MARGIN: f64 = 9.0;
const TITLE_SIZE: f64 = 11.5;
const LABEL_SIZE: f64 = 9.0;
const TICK_SIZE: f64 = 8.0;
const TICK_LENGTH: f64 = 3.0;
const LEADING: f64 = 1.3;

/// With one scale, a panel may be this many times as high as usual.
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
        let sheet = Area::at((MARGIN, MARGIN), WIDTH - 2.0 * MARGIN, 0.0);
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
                legend.draw(((WIDTH - legend.width) / 2.0, top), has_markers, &mut items);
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

    /// Draws the axes of each panel from `top` down, and moves that below them. In a grid, only the
    /// outer panels say what the axes are.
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
                Area::at((left + column as f64 * pitch + gutter, *top), pitch - gutter - 6.0, 0.0)
            };
            let headings = (0..)
                .zip(row)
                .map(|(column, panel)| heading(&panel.title, cell(column), LABEL_SIZE, items));
            let frame_top = headings.fold(*top, f64::max) + 2.0;
            let mut feet = Vec::new();
            for (column, panel) in row.iter().enumerate() {
                let cell = cell(column);
                let ([x, y], width, height) = self.axes(panel, cell.width(), height);
                let indent = if self.has_one_scale { (cell.width() - width) / 2.0 } else { 0.0 };
                let area = Area::at((cell.left + indent, frame_top), width, height);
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
                let mut bottom = area.bottom + 20.0;
                if planes.len() + columns > self.panels.len() {
                    let below = Area { top: area.bottom + 17.0, ..cell };
                    bottom = heading(&panel.x.label, below, LABEL_SIZE, items) + 6.0;
                }
                feet.push(bottom);
            }
            *top = feet.into_iter().fold(*top, f64::max);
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

/// A label that is too long for an axis of this `length` gets smaller, so as to stay on the page.
fn draw_upright(text: &str, middle: Point, length: f64, items: &mut Vec<Item>) {
    let size = LABEL_SIZE * ((length + 40.0) / font::width(text, LABEL_SIZE)).min(1.0);
    items.push(Item::Text(Text {
        is_upright: true,
        ..style::label(text, middle, Align::Middle, size)
    }));
}

fn draw_axes(panel: &Panel, plane: &Plane, items: &mut Vec<Item>) {
    let Area { left, top, right, bottom } = plane.area;
    let (mut grid, mut frame) = (Path::default(), Path::polygon(&plane.area.corners()));
    let mut labels = Vec::new();
    for (value, label) in &plane.x.ticks {
        let (x, _) = plane.place((*value, 1.0));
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
        let (_, y) = plane.place((1.0, *value));
        grid.add_line(&[(left, y), (right, y)]);
        frame.add_line(&[(left - TICK_LENGTH, y), (left, y)]);
        labels.push(style::label(
            label,
            (left - TICK_LENGTH - 2.0, y + 0.36 * TICK_SIZE),
            Align::End,
            TICK_SIZE,
        ));
    }
    for (x, _) in plane.x.small_ticks().map(|value| plane.place((value, 1.0))) {
        frame.add_line(&[(x, bottom), (x, bottom + TICK_LENGTH / 2.0)]);
    }
    for (_, y) in plane.y.small_ticks().map(|value| plane.place((1.0, value))) {
        frame.add_line(&[(left - TICK_LENGTH / 2.0, y), (left, y)]);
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
