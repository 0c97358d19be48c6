//! Line charts.

mod axis;
mod curves;
mod film;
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
    pub series: Vec<Series>,
    pub panels: Vec<Panel>,
    pub arrangement: Arrangement,
    /// Whether the points are few enough, and mean enough, to be marked.
    pub has_markers: bool,
    /// Whether a unit of x is as long as one of y.
    pub has_one_scale: bool,
}

/// It looks the same in every panel.
pub struct Series {
    name: String,
    /// The number of its colour and its marker.
    look: usize,
    dashes: &'static [f32],
    /// Whether it is there to be compared with another, whose look it has.
    is_twin: bool,
}

impl Series {
    pub fn all(names: Vec<String>) -> Vec<Self> {
        let series =
            |(look, name)| Self { name, look, dashes: style::dashes(look), is_twin: false };
        names.into_iter().enumerate().map(series).collect()
    }

    /// For each name a solid series, and then its dashed twin.
    pub fn pairs(names: Vec<String>, twin_name: impl Fn(&str) -> String) -> Vec<Self> {
        let pair = |(look, name): (usize, String)| {
            let twin =
                Self { name: twin_name(&name), look, dashes: style::TWIN_DASHES, is_twin: true };
            [Self { name, look, dashes: &[], is_twin: false }, twin]
        };
        names.into_iter().enumerate().flat_map(pair).collect()
    }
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
    /// If so, all values must be above 0.
    pub is_log: bool,
}

impl Span {
    /// The span of `values`, leaving out NaN.
    pub fn of(label: &str, values: impl Iterator<Item = f64>) -> Self {
        let mut span = Self {
            label: label.to_owned(),
            low: f64::INFINITY,
            high: f64::NEG_INFINITY,
            is_whole: true,
            is_log: false,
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
    /// When it is at each point, in seconds. Empty if it has no time.
    pub times: Vec<f64>,
}

/// A dotted line across a panel, or a cross at one point.
#[derive(Clone, Copy, PartialEq)]
pub enum Guide {
    AtX(f64),
    AtY(f64),
    Target(Point),
}

/// A line of a legend.
struct Entry<'a> {
    name: String,
    key: Key<'a>,
}

#[derive(Clone, Copy)]
enum Key<'a> {
    /// With its number.
    Series(usize, &'a Series),
    Target,
    None,
}

impl Chart {
    /// Empty if the title and the labels say it all.
    fn legend(&self) -> Vec<Entry<'_>> {
        let is_labelled = |Series { name, .. }: &Series| {
            self.panels.iter().any(|panel| [&panel.y.label, &panel.title].contains(&name))
        };
        let series = if self.series.iter().all(is_labelled) { &[] } else { &self.series[..] };
        let named = series.iter().take(MOST_NAMED).enumerate();
        let named = named.map(|(at, it)| Entry { name: it.name.clone(), key: Key::Series(at, it) });
        let rest = series.len().saturating_sub(MOST_NAMED);
        let rest = (rest > 0).then(|| Entry { name: format!("and {rest} more"), key: Key::None });
        let target = self.panels.first().and_then(|panel| panel.targets().next());
        named
            .chain(rest)
            .chain(target.map(|_| Entry { name: "target".into(), key: Key::Target }))
            .collect()
    }
}

impl Panel {
    fn targets(&self) -> impl Iterator<Item = Point> {
        self.guides
            .iter()
            .filter_map(|guide| if let Guide::Target(it) = guide { Some(*it) } else { None })
    }
}
