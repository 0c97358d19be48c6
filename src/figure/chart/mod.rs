//! Line charts, as data: what to show, with no word of where.
//!
//! A [`Chart`] has panels, each with its own axes and [`Curve`]s. A curve belongs to a [`Series`],
//! which gives it a name and a look. `page` lays a chart out as a drawing, `text` as characters, and
//! `film` as a GIF.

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

/// An x and a y in the units of the data. `Plane::place` turns them into a point on the page.
pub type Values = (f64, f64);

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

/// An entry of the legend. Its curves look the same in every panel.
pub struct Series {
    name: String,
    /// The number of its colour and its marker.
    look: usize,
    dashes: &'static [f32],
    /// A twin is there to be compared with the series before it, such as a flight without drag. It
    /// has the same colour and marker, but is dashed.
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
    /// Empty if the panel has no title.
    pub title: String,
    pub x: Span,
    pub y: Span,
    pub curves: Vec<Curve>,
    pub guides: Vec<Guide>,
}

/// What an axis must show. The axis is widened to round numbers, and curves are clipped to it.
#[derive(Clone)]
pub struct Span {
    pub label: String,
    pub low: f64,
    pub high: f64,
    /// Whether ticks between whole numbers would mean nothing.
    pub is_whole: bool,
    /// Whether the axis is logarithmic. All values must then be above 0.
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
    pub points: Vec<Values>,
    /// The time of each point in seconds, for a GIF. Empty if the curve is not one of motion.
    pub times: Vec<f64>,
}

/// A dotted line across a panel, or a cross at one point.
#[derive(Clone, Copy, PartialEq)]
pub enum Guide {
    AtX(f64),
    AtY(f64),
    Target(Values),
}

/// A line of a legend.
struct Entry<'a> {
    name: String,
    key: Key<'a>,
}

/// The sample that is drawn before the name of an entry.
#[derive(Clone, Copy)]
enum Key<'a> {
    /// A series and its position among all.
    Series(usize, &'a Series),
    Target,
    None,
}

impl Chart {
    /// The entries of the legend. Series get none if the panels' labels already name them all.
    fn legend(&self) -> Vec<Entry<'_>> {
        let is_labelled = |Series { name, .. }: &Series| {
            self.panels.iter().any(|panel| [&panel.y.label, &panel.title].contains(&name))
        };
        let series = if self.series.iter().all(is_labelled) { &[] } else { &self.series[..] };
        let named = series.iter().take(MOST_NAMED).enumerate();
        let named = named
            .map(|(at, series)| Entry { name: series.name.clone(), key: Key::Series(at, series) });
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
    fn targets(&self) -> impl Iterator<Item = Values> {
        self.guides
            .iter()
            .filter_map(|guide| if let Guide::Target(at) = guide { Some(*at) } else { None })
    }
}
