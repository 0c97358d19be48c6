//! Round ticks: multiples of 1, 2 or 5 times a power of ten.

use super::{Guide, Span};
use crate::figure::drawing::{Area, Point};

pub struct Axis {
    pub low: f64,
    pub high: f64,
    pub ticks: Vec<(f64, String)>,
}

impl Axis {
    /// The axis with the most ticks for which `has_room` holds, given the labels. It has two at
    /// least, and one at each end.
    pub fn new(span: &Span, has_room: impl Fn(&[(f64, String)]) -> bool) -> Self {
        let (mut low, mut high) = (span.low, span.high);
        let magnitude = low.abs().max(high.abs());
        if high - low <= magnitude * 1e-12 || magnitude < 1e-200 {
            let margin = (magnitude / 10.0).max(1.0);
            (low, high) =
                (if low < 0.0 { low - margin } else { (low - margin).max(0.0) }, high + margin);
        }
        let mut exponent = libm::log10((high - low) / 10.0).floor() as i32;
        if span.is_whole {
            exponent = exponent.max(0);
        }
        let steps = (exponent..).flat_map(|exponent| [1, 2, 5].map(|factor| (factor, exponent)));
        let mut axes = steps.map(|(factor, exponent)| Self::with_step(low, high, factor, exponent));
        let is_good =
            |axis: &Self| axis.ticks.len() <= 3 || axis.ticks.len() <= 11 && has_room(&axis.ticks);
        axes.find(is_good).expect("a long enough step leaves three ticks")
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
        Self { low, high, ticks: (first..=last).map(tick).collect() }
    }

    /// How far along the axis a value lies, from 0 to 1.
    fn share(&self, value: f64) -> f64 {
        (value - self.low) / (self.high - self.low)
    }
}

/// As in `1.5×10⁹`.
fn scientific(value: f64) -> String {
    let text = format!("{value:e}");
    let Some((mantissa, exponent)) = text.split_once('e').filter(|_| value != 0.0) else {
        return "0".to_owned();
    };
    let raised = |c: char| {
        c.to_digit(10).and_then(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize)).unwrap_or('⁻')
    };
    format!("{mantissa}×10{}", String::from_iter(exponent.chars().map(raised)))
}

/// Two axes, and where they are drawn.
pub struct Plane {
    pub x: Axis,
    pub y: Axis,
    pub area: Area,
}

impl Plane {
    pub fn place(&self, (x, y): Point) -> Point {
        // Far beyond any page, but still safe to subtract.
        let [across, up] =
            [self.x.share(x), self.y.share(y)].map(|share| share.clamp(-1e100, 1e100));
        (self.area.left + across * self.area.width(), self.area.bottom - up * self.area.height())
    }

    /// The ends of a guide, if it is in view.
    pub fn ends(&self, guide: Guide) -> Option<[Point; 2]> {
        let ends = match guide {
            Guide::AtX(x) => [(x, self.y.low), (x, self.y.high)],
            Guide::AtY(y) => [(self.x.low, y), (self.x.high, y)],
        };
        Some(ends.map(|end| self.place(end))).filter(|ends| self.area.grown(0.01).contains(ends[0]))
    }
}
