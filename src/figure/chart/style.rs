//! How series look. Seven colours and six markers make 42 different pairs.

use crate::figure::Color;
use crate::figure::drawing::{Align, Item, Path, Pen, Point, Text};

pub const INK: Color = [0x22; 3];
pub const PAPER: Color = [0xff; 3];
pub const FRAME: Pen = Pen { color: [0x55; 3], width: 0.6, dashes: &[] };
pub const GRID: Pen = Pen { color: [0xe4; 3], width: 0.5, dashes: &[] };
pub const GUIDE: Pen = Pen { color: [0x44; 3], width: 0.9, dashes: &[0.1, 2.4] };

/// Okabe and Ito's colours for colour-blind readers, without the yellow that fades on paper.
const COLORS: [Color; 7] = [
    [0x00, 0x72, 0xb2],
    [0xd5, 0x5e, 0x00],
    [0x00, 0x9e, 0x73],
    [0xcc, 0x79, 0xa7],
    [0xe6, 0x9f, 0x00],
    [0x56, 0xb4, 0xe9],
    [0x00, 0x00, 0x00],
];

const DASHES: [&[f32]; 4] = [&[], &[4.0, 2.5], &[0.8, 2.2], &[5.0, 2.5, 0.5, 2.5]];

/// Polygons around the origin that look about as large as the circle of radius 1, which is first.
const MARKERS: [&[Point]; 6] = [
    &[],
    &[(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)],
    &[(0.0, -1.4), (1.25, 0.8), (-1.25, 0.8)],
    &[(0.0, -1.3), (1.3, 0.0), (0.0, 1.3), (-1.3, 0.0)],
    &[(0.0, 1.4), (-1.25, -0.8), (1.25, -0.8)],
    &[
        (0.0, -0.55),
        (1.25, -1.25),
        (0.55, 0.0),
        (1.25, 1.25),
        (0.0, 0.55),
        (-1.25, 1.25),
        (-0.55, 0.0),
        (-1.25, -1.25),
    ],
];

pub fn color(series: usize) -> Color {
    COLORS[series % COLORS.len()]
}

pub fn pen(series: usize) -> Pen {
    Pen { color: color(series), width: 1.1, dashes: DASHES[series / COLORS.len() % DASHES.len()] }
}

pub fn markers(series: usize, points: impl IntoIterator<Item = Point>, radius: f64) -> Item {
    let mut path = Path::default();
    for (x, y) in points {
        match MARKERS[series % MARKERS.len()] {
            [] => path.add_circle((x, y), radius),
            corners => path.add_polygon(&Vec::from_iter(
                corners.iter().map(|(dx, dy)| (x + radius * dx, y + radius * dy)),
            )),
        }
    }
    Item::Fill(path, color(series))
}

pub fn label(content: &str, anchor: Point, align: Align, size: f64) -> Text {
    Text { content: content.to_owned(), anchor, align, size, color: INK, is_upright: false }
}
