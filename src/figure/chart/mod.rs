//! Line charts.

mod axis;
mod legend;
mod lines;
mod page;
mod style;
#[cfg(test)]
mod tests;
mod text;

pub use self::axis::Axis;
use super::drawing::Point;

/// A legend names no more series than this.
const MOST_NAMED: usize = 42;

pub const MOST_PANELS: usize = 60;

pub struct Chart {
    pub title: String,
    /// The name of each series. It looks the same in every panel.
    pub series: Vec<String>,
    pub panels: Vec<Panel>,
    pub arrangement: Arrangement,
    /// Whether the points are few enough, and mean enough, to be marked.
    pub has_markers: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arrangement {
    Grid,
    /// Panels of the full width, above each other.
    Stack,
}

pub struct Panel {
    /// May be empty.
    pub title: String,
    pub x: Span,
    pub y: Span,
    pub curves: Vec<Curve>,
    pub guides: Vec<Guide>,
}

/// What an axis must show. It is widened to round numbers, and curves are clipped to that.
#[derive(Clone)]
pub struct Span {
    pub label: String,
    pub low: f64,
    pub high: f64,
    /// Whether ticks between whole numbers would mean nothing.
    pub is_whole: bool,
}

impl Span {
    /// The span of `values`, leaving out NaN.
    pub fn of(label: &str, values: impl Iterator<Item = f64>) -> Self {
        let mut span = Self {
            label: label.to_owned(),
            low: f64::INFINITY,
            high: f64::NEG_INFINITY,
            is_whole: true,
        };
        for value in values.filter(|value| !value.is_nan()) {
            (span.low, span.high) = (span.low.min(value), span.high.max(value));
            span.is_whole &= value.fract() == 0.0;
        }
        if span.low > span.high { Self { low: 0.0, high: 0.0, ..span } } else { span }
    }
}

pub struct Curve {
    pub series: usize,
    /// A NaN makes a gap.
    pub points: Vec<Point>,
}

/// A dotted line across a panel.
#[derive(Clone, Copy, PartialEq)]
pub enum Guide {
    AtX(f64),
    AtY(f64),
}

/// A line of a legend.
struct Entry {
    name: String,
    key: Key,
}

#[derive(Clone, Copy)]
enum Key {
    Series(usize),
    None,
}

impl Chart {
    /// Empty if the title and the labels say it all.
    fn legend(&self) -> Vec<Entry> {
        let is_labelled = |name: &String| self.panels.iter().any(|panel| panel.y.label == *name);
        if self.series.iter().all(is_labelled) {
            return Vec::new();
        }
        let named = self.series.iter().take(MOST_NAMED).enumerate();
        let entries =
            named.map(|(series, name)| Entry { name: name.clone(), key: Key::Series(series) });
        let rest = self.series.len().saturating_sub(MOST_NAMED);
        entries
            .chain((rest > 0).then(|| Entry { name: format!("and {rest} more"), key: Key::None }))
            .collect()
    }
}
