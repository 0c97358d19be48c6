//! Chooses the ends and ticks of an axis, and places values on the page.
//!
//! Ticks are a round step apart: 1, 2 or 5 times a power of ten. The steps are tried from short to
//! long, until the caller has room for the labels. A logarithmic axis does the same with exponents.

use kurbo::{Point, Rect};

use super::{Guide, Span, Values};

#[derive(Clone)]
pub struct Axis {
    /// The ends of the axis, which on a logarithmic axis are exponents.
    pub low: f64,
    pub high: f64,
    pub ticks: Vec<(f64, String)>,
    is_log: bool,
}

/// Ever longer steps for a range, each as a factor and a power of ten.
fn steps(range: f64, is_whole: bool) -> impl Iterator<Item = (i64, i32)> {
    let first = libm::log10(range / 10.0).floor() as i32;
    let first = if is_whole { first.max(0) } else { first };
    (first..).flat_map(|exponent| [1, 2, 5].map(|factor| (factor, exponent)))
}

impl Span {
    /// The ends of the span, moved apart if they are equal or nearly so.
    fn ends(&self) -> (f64, f64) {
        let Self { low, high, .. } = *self;
        let magnitude = low.abs().max(high.abs());
        if high - low > magnitude * 1e-12 && magnitude >= 1e-200 {
            return (low, high);
        }
        let margin = (magnitude / 10.0).max(1.0);
        (if low < 0.0 { low - margin } else { (low - margin).max(0.0) }, high + margin)
    }

    /// The powers of ten between which the span lies.
    fn exponents(&self) -> (f64, f64) {
        let [low, high] = [self.low, self.high]
            .map(|end| if end > 0.0 { libm::log10(end).max(-200.0) } else { 0.0 });
        (low.floor(), high.ceil().max(low.floor() + 1.0))
    }
}

impl Axis {
    /// The axis with the most ticks for which `has_room` holds, given the labels. It has two at
    /// least, and one at each end.
    pub fn new(span: &Span, has_room: impl Fn(&[(f64, String)]) -> bool) -> Self {
        let (low, high) = if span.is_log { span.exponents() } else { span.ends() };
        let mut axes = steps(high - low, span.is_whole || span.is_log).map(|(factor, exponent)| {
            let axis = Self::with_step(low, high, factor, exponent);
            if span.is_log { axis.into_powers() } else { axis }
        });
        let is_good =
            |axis: &Self| axis.ticks.len() <= 3 || axis.ticks.len() <= 11 && has_room(&axis.ticks);
        axes.find(is_good).expect("a long enough step leaves three ticks")
    }

    /// Two axes with the same step, which is the shortest for which `has_room` holds.
    pub fn pair(spans: [&Span; 2], has_room: impl Fn(&[Self; 2]) -> bool) -> [Self; 2] {
        let ends = spans.map(Span::ends);
        let range = ends.iter().map(|(low, high)| high - low).fold(0.0, f64::max);
        let mut pairs = steps(range / 1.5, false).map(|(factor, exponent)| {
            ends.map(|(low, high)| Self::with_step(low, high, factor, exponent))
        });
        let is_good = |pair: &[Self; 2]| {
            let most = pair[0].ticks.len().max(pair[1].ticks.len());
            most <= 3 || most <= 16 && has_room(pair)
        };
        pairs.find(is_good).expect("a long enough step leaves three ticks")
    }

    /// Turns an axis of exponents into a logarithmic one: the tick 3 becomes 1000.
    fn into_powers(self) -> Self {
        let is_plain = self.low >= -3.0 && self.high <= 5.0;
        let tick = |(exponent, _): &(f64, String)| {
            let value = format!("1e{exponent}").parse().unwrap_or(f64::NAN);
            (value, if is_plain { format!("{value}") } else { power(&exponent.to_string()) })
        };
        Self { ticks: self.ticks.iter().map(tick).collect(), is_log: true, ..self }
    }

    /// The number of steps from end to end.
    pub fn steps(&self) -> usize {
        self.ticks.len() - 1
    }

    /// The unlabelled ticks at 2 to 9 times each power, if a logarithmic axis shows every power.
    pub fn small_ticks(&self) -> impl Iterator<Item = f64> {
        let has_some = self.is_log && self.high - self.low == self.steps() as f64;
        let powers = self.ticks[..self.steps()].iter().filter(move |_| has_some);
        powers.flat_map(|(power, _)| (2..10).map(move |factor| power * f64::from(factor)))
    }

    fn with_step(low: f64, high: f64, factor: i64, exponent: i32) -> Self {
        // Parsing gives the float that is nearest to a decimal, which multiplying may not.
        let value = |digits: i64| format!("{digits}e{exponent}").parse().unwrap_or(f64::NAN);
        let step: f64 = value(factor);
        let (first, last) =
            ((low / step + 1e-9).floor() as i64, (high / step - 1e-9).ceil() as i64);
        let last = last.max(first + 1);
        let (low, high) = (value(first * factor), value(last * factor));
        let is_plain = low.abs().max(high.abs()) < 1e7 && exponent >= -5;
        let tick = |multiple: i64| {
            let value = value(multiple * factor);
            let label = if is_plain {
                format!("{value:.*}", (-exponent).max(0) as usize)
            } else {
                scientific(value)
            };
            (value, label.replace('-', "−"))
        };
        Self { low, high, ticks: (first..=last).map(tick).collect(), is_log: false }
    }

    /// How far along the axis a value lies, from 0 to 1.
    fn share(&self, value: f64) -> f64 {
        let value = if self.is_log { libm::log10(value) } else { value };
        (value - self.low) / (self.high - self.low)
    }
}

/// Writes 1.5e9 as `1.5×10⁹`.
fn scientific(value: f64) -> String {
    let text = format!("{value:e}");
    let Some((mantissa, exponent)) = text.split_once('e').filter(|_| value != 0.0) else {
        return "0".to_owned();
    };
    format!("{mantissa}×{}", power(exponent))
}

/// Writes the exponent 9 as `10⁹`.
fn power(exponent: &str) -> String {
    let raised = |c: char| {
        c.to_digit(10).and_then(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize)).unwrap_or('⁻')
    };
    format!("10{}", String::from_iter(exponent.chars().map(raised)))
}

/// Two axes, and where they are drawn.
pub struct Plane {
    pub x: Axis,
    pub y: Axis,
    pub area: Rect,
}

impl Plane {
    pub fn place(&self, (x, y): Values) -> Point {
        // The limit is far beyond any page, and keeps the difference of two points finite.
        let [across, up] =
            [self.x.share(x), self.y.share(y)].map(|share| share.clamp(-1e100, 1e100));
        Point::new(
            self.area.x0 + across * self.area.width(),
            self.area.y1 - up * self.area.height(),
        )
    }

    /// The area with a little to spare, so that rounding hides no point on its edge.
    pub fn view(&self) -> Rect {
        self.area.inflate(0.01, 0.01)
    }

    /// The ends of a guide, if it is in view.
    pub fn ends(&self, guide: Guide) -> Option<[Point; 2]> {
        let Rect { x0: left, y0: top, x1: right, y1: bottom } = self.area;
        let ends = match guide {
            Guide::AtX(x) => [top, bottom].map(|end| Point::new(self.place((x, 1.0)).x, end)),
            Guide::AtY(y) => [left, right].map(|end| Point::new(end, self.place((1.0, y)).y)),
            Guide::Target(_) => return None,
        };
        Some(ends).filter(|ends| self.view().contains(ends[0]))
    }
}
