//! A picture as plain data: filled paths, stroked paths and text. `pdf`, `svg` and `png` each write
//! it in their own way. Lengths are in points, x grows to the right and y downward.

use std::f64::consts::TAU;

use kurbo::{Arc, BezPath, PathEl, Point, Rect, Shape};

use super::Color;

/// How far a path may stray from the shape that it stands for, in points.
const TOLERANCE: f64 = 0.1;

/// An open line through `points`.
pub fn polyline<P: Into<Point>>(
    points: impl IntoIterator<Item = P>,
) -> impl Iterator<Item = PathEl> {
    let mut points = points.into_iter().map(P::into);
    points.next().map(PathEl::MoveTo).into_iter().chain(points.map(PathEl::LineTo))
}

pub fn polygon(corners: impl IntoIterator<Item = Point>) -> impl Iterator<Item = PathEl> {
    polyline(corners).chain([PathEl::ClosePath])
}

pub fn rectangle(Rect { x0, y0, x1, y1 }: Rect) -> impl Iterator<Item = PathEl> {
    polygon([(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(Point::from))
}

pub fn circle(centre: Point, radius: f64) -> impl Iterator<Item = PathEl> {
    let whole_turn = Arc::new(centre, (radius, radius), 0.0, TAU, 0.0);
    whole_turn.path_elements(TOLERANCE).chain([PathEl::ClosePath])
}

/// How a path is stroked. The ends and corners of a stroke are always round.
#[derive(Clone, Copy)]
pub struct Pen {
    pub color: Color,
    pub width: f64,
    /// The lengths of dashes and gaps in turn, or none for a solid line.
    pub dashes: &'static [f32],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Start,
    Middle,
    End,
}

pub struct Text {
    pub content: String,
    /// A point on the baseline. `align` says whether the text starts, ends or is centred there.
    pub anchor: Point,
    pub align: Align,
    pub size: f64,
    pub color: Color,
    /// Whether the text is turned to read from bottom to top.
    pub is_upright: bool,
}

impl Text {
    /// The matrix that takes the origin to the anchor, and the x axis along the baseline.
    pub fn matrix(&self) -> [f32; 6] {
        let (cos, sin) = if self.is_upright { (0.0, -1.0) } else { (1.0, 0.0) };
        [cos, sin, -sin, cos, self.anchor.x as f32, self.anchor.y as f32]
    }

    /// How far the text starts before its anchor.
    pub fn lead(&self) -> f64 {
        match self.align {
            Align::Start => 0.0,
            Align::Middle => super::font::width(&self.content, self.size) / 2.0,
            Align::End => super::font::width(&self.content, self.size),
        }
    }
}

pub enum Item {
    Fill(BezPath, Color),
    /// A see-through fill, with its opacity from 0 to 1.
    Tint(BezPath, Color, f64),
    Stroke(BezPath, Pen),
    Text(Text),
}

pub struct Drawing {
    pub width: f64,
    pub height: f64,
    pub background: Color,
    /// Whether a screen should show a pixel for each point.
    pub is_in_pixels: bool,
    /// Whether all shapes lie on a grid of pixels, so that smoothing would only show seams.
    pub is_crisp: bool,
    /// From back to front.
    pub items: Vec<Item>,
}

impl Drawing {
    /// Turns each colour into the grey of its brightness, by the weights of Rec. 601.
    pub fn in_grey(mut self) -> Self {
        for item in &mut self.items {
            let (Item::Fill(_, color)
            | Item::Tint(_, color, _)
            | Item::Stroke(_, Pen { color, .. })
            | Item::Text(Text { color, .. })) = item;
            let [red, green, blue] = color.map(u32::from);
            *color = [((299 * red + 587 * green + 114 * blue) / 1000) as u8; 3];
        }
        self
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.items.iter().filter_map(|item| match item {
            Item::Text(text) => Some(&*text.content),
            _ => None,
        })
    }
}

/// Copies a path into the `PathBuilder` of `krilla` or of `tiny_skia`, and returns the built path.
/// The two builders have the same methods but share no trait, so this is a macro.
macro_rules! trace {
    ($path:expr, $builder:expr) => {{
        use kurbo::PathEl::*;
        let mut builder = $builder;
        for element in $path.elements() {
            match *element {
                MoveTo(end) => builder.move_to(end.x as f32, end.y as f32),
                LineTo(end) => builder.line_to(end.x as f32, end.y as f32),
                QuadTo(a, end) => {
                    builder.quad_to(a.x as f32, a.y as f32, end.x as f32, end.y as f32)
                }
                CurveTo(a, b, end) => builder.cubic_to(
                    a.x as f32,
                    a.y as f32,
                    b.x as f32,
                    b.y as f32,
                    end.x as f32,
                    end.y as f32,
                ),
                ClosePath => builder.close(),
            }
        }
        builder.finish()
    }};
}
pub(super) use trace;
