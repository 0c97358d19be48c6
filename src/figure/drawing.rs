//! A picture as data. Lengths are in points, x grows to the right and y downward.

use super::Color;

pub type Point = (f64, f64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Area {
    pub fn at((left, top): Point, width: f64, height: f64) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    pub fn width(self) -> f64 {
        self.right - self.left
    }

    pub fn height(self) -> f64 {
        self.bottom - self.top
    }

    pub fn middle(self) -> Point {
        (self.left.midpoint(self.right), self.top.midpoint(self.bottom))
    }

    pub fn grown(self, by: f64) -> Self {
        Self {
            left: self.left - by,
            top: self.top - by,
            right: self.right + by,
            bottom: self.bottom + by,
        }
    }

    pub fn contains(self, (x, y): Point) -> bool {
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }

    pub fn corners(self) -> [Point; 4] {
        [
            (self.left, self.top),
            (self.right, self.top),
            (self.right, self.bottom),
            (self.left, self.bottom),
        ]
    }
}

#[derive(Clone, Copy)]
pub enum Step {
    Move(Point),
    Line(Point),
    /// Two control points and the end.
    Curve(Point, Point, Point),
    Close,
}

#[derive(Clone, Default)]
pub struct Path(pub Vec<Step>);

impl Path {
    pub fn line(points: &[Point]) -> Self {
        let mut path = Self::default();
        path.add_line(points);
        path
    }

    pub fn polygon(corners: &[Point]) -> Self {
        let mut path = Self::default();
        path.add_polygon(corners);
        path
    }

    pub fn add_line(&mut self, points: &[Point]) {
        self.0.extend(points.first().copied().map(Step::Move));
        self.0.extend(points.iter().skip(1).copied().map(Step::Line));
    }

    pub fn add_polygon(&mut self, corners: &[Point]) {
        self.add_line(corners);
        self.0.push(Step::Close);
    }

    /// From the first point to the last, drawn toward the other two.
    pub fn add_curve(&mut self, [start, first, second, end]: [Point; 4]) {
        self.0.extend([Step::Move(start), Step::Curve(first, second, end)]);
    }

    pub fn add_circle(&mut self, (x, y): Point, radius: f64) {
        // With control points this far along the tangents, a curve is very nearly a quarter circle.
        const HANDLE: f64 = 0.5523;
        let at = |dx: f64, dy: f64| (x + radius * dx, y + radius * dy);
        self.0.push(Step::Move(at(1.0, 0.0)));
        for (cos, sin) in [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)] {
            let (first, second) = (
                at(cos - HANDLE * sin, sin + HANDLE * cos),
                at(HANDLE * cos - sin, HANDLE * sin + cos),
            );
            self.0.push(Step::Curve(first, second, at(-sin, cos)));
        }
        self.0.push(Step::Close);
    }
}

/// Its ends and corners are round.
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
    /// A point on the baseline, and where in the text that lies.
    pub anchor: Point,
    pub align: Align,
    pub size: f64,
    pub color: Color,
    /// Whether it reads from bottom to top.
    pub is_upright: bool,
}

impl Text {
    /// The matrix that takes the origin to the anchor, and the x axis along the baseline.
    pub fn matrix(&self) -> [f32; 6] {
        let (cos, sin) = if self.is_upright { (0.0, -1.0) } else { (1.0, 0.0) };
        [cos, sin, -sin, cos, self.anchor.0 as f32, self.anchor.1 as f32]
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
    Fill(Path, Color),
    Stroke(Path, Pen),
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
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.items.iter().filter_map(|item| match item {
            Item::Text(text) => Some(&*text.content),
            _ => None,
        })
    }
}

/// Gives the steps of a path to a builder with the usual four methods, and finishes that.
macro_rules! trace {
    ($path:expr, $builder:expr) => {{
        let mut builder = $builder;
        for step in &$path.0 {
            match *step {
                Step::Move((x, y)) => builder.move_to(x as f32, y as f32),
                Step::Line((x, y)) => builder.line_to(x as f32, y as f32),
                Step::Curve(a, b, c) => builder.cubic_to(
                    a.0 as f32, a.1 as f32, b.0 as f32, b.1 as f32, c.0 as f32, c.1 as f32,
                ),
                Step::Close => builder.close(),
            }
        }
        builder.finish()
    }};
}
pub(super) use trace;
