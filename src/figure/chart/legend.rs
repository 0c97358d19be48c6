//! The legend of a drawn chart: in a free corner of its one panel, or else below it.

use super::lines::clip;
use super::style::{self, FRAME, PAPER};
use super::{Entry, Key};
use crate::figure::drawing::{Align, Area, Item, Path, Pen, Point};
use crate::figure::font;

const SIZE: f64 = 8.0;
const LINE_HEIGHT: f64 = 11.5;
const SAMPLE_LENGTH: f64 = 18.0;
/// From the start of an entry to its name, and from there to the next column.
const INDENT: f64 = SAMPLE_LENGTH + 5.0;
const GAP: f64 = 14.0;
const PADDING: f64 = 5.0;

/// In a larger legend, a name that is longer than this is wrapped so as not to widen all columns.
const WIDEST_COLUMN: f64 = 180.0;

pub struct Legend<'a> {
    /// Each line of text, where it goes, and its key if it is the first of its entry.
    lines: Vec<(&'a str, Point, Key<'a>)>,
    pub width: f64,
    pub height: f64,
}

impl<'a> Legend<'a> {
    /// Sets the entries in rows, with at most `columns` in each, within `width`.
    pub fn new(entries: &'a [Entry], width: f64, columns: usize) -> Self {
        let longest =
            entries.iter().map(|entry| font::width(&entry.name, SIZE)).fold(0.0, f64::max);
        let room = longest.min(if entries.len() > 8 { WIDEST_COLUMN } else { width - INDENT });
        let pitch = INDENT + room + GAP;
        let columns = (((width + GAP) / pitch) as usize).min(columns).min(entries.len()).max(1);
        // Rows of equal length look better than a full one and a straggler.
        let columns = entries.len().div_ceil(entries.len().div_ceil(columns).max(1)).max(1);
        // A twin stands beside its series.
        let has_twins = entries.iter().any(|it| matches!(it.key, Key::Series(_, it) if it.is_twin));
        let columns = if has_twins { (columns & !1).max(1) } else { columns };
        let (mut lines, mut height) = (Vec::new(), 0f64);
        for row in entries.chunks(columns) {
            let top = height;
            for (column, entry) in row.iter().enumerate() {
                let wrapped = font::wrap(&entry.name, |line| font::width(line, SIZE) <= room);
                for (number, line) in wrapped.into_iter().enumerate() {
                    let y = top + number as f64 * LINE_HEIGHT;
                    lines.push((
                        line,
                        (column as f64 * pitch, y),
                        if number == 0 { entry.key } else { Key::None },
                    ));
                    height = height.max(y + LINE_HEIGHT);
                }
            }
        }
        Self { lines, width: columns as f64 * pitch - GAP, height }
    }

    /// A box for the legend in `area` that none of `curves` comes near.
    pub fn free_corner(&self, area: Area, curves: &[Vec<Point>]) -> Option<Area> {
        let (width, height, inner) =
            (self.width + 2.0 * PADDING, self.height + 2.0 * PADDING, area.grown(-6.0));
        if width > inner.width() / 2.0 || height > inner.height() * 0.7 {
            return None;
        }
        let (right, bottom) = (inner.right - width, inner.bottom - height);
        let corners =
            [(right, inner.top), (inner.left, inner.top), (right, bottom), (inner.left, bottom)];
        let is_free = |spot: &Area| {
            let mut segments = curves.iter().flat_map(|curve| curve.windows(2));
            segments.all(|ends| clip(ends[0], ends[1], spot.grown(4.0)).is_none())
        };
        corners.into_iter().map(|corner| Area::at(corner, width, height)).find(is_free)
    }

    pub fn draw_boxed(&self, spot: Area, has_markers: bool, items: &mut Vec<Item>) {
        items.push(Item::Fill(Path::polygon(&spot.corners()), PAPER));
        items.push(Item::Stroke(Path::polygon(&spot.corners()), Pen { color: [0xbb; 3], ..FRAME }));
        self.draw((spot.left + PADDING, spot.top + PADDING), has_markers, items);
    }

    pub fn draw(&self, (left, top): Point, has_markers: bool, items: &mut Vec<Item>) {
        for &(text, (x, y), key) in &self.lines {
            let (x, middle) = (left + x, top + y + LINE_HEIGHT / 2.0);
            let centre = (x + SAMPLE_LENGTH / 2.0, middle);
            match key {
                Key::Series(_, series) => {
                    let sample = Path::line(&[(x, middle), (x + SAMPLE_LENGTH, middle)]);
                    items.push(Item::Stroke(sample, style::pen(series)));
                    items.extend(style::markers(series, has_markers.then_some(centre), 2.2));
                }
                Key::Target => items.push(style::target(centre)),
                Key::None => {}
            }
            items.push(Item::Text(style::label(
                text,
                (x + INDENT, middle + 0.36 * SIZE),
                Align::Start,
                SIZE,
            )));
        }
    }
}
