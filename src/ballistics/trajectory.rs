//! Samples flights and writes them as TSV.

use std::ops::Range;

use super::{Bird, Planet, Platform};
use crate::text::Page;
use crate::text::number::Fixed;

pub const COLUMNS: [&str; 5] = ["planet", "bird", "t", "x", "y"];

#[derive(Clone, Copy)]
pub struct Sampling {
    pub platform: Platform,
    /// The last time. None is the moment of impact.
    pub duration: Option<f64>,
    /// At least two: the first is at the launch.
    pub samples: u64,
}

impl Sampling {
    /// The time, x and y of the samples with these numbers.
    #[inline(always)]
    pub fn points(
        self,
        bird: &Bird,
        planet: &Planet,
        numbers: Range<u64>,
    ) -> impl Iterator<Item = [f64; 3]> + use<> {
        let mut flight = self.platform.launch(bird, planet).flight();
        let (duration, last) =
            (self.duration.unwrap_or_else(|| flight.landing_time()), self.samples - 1);
        numbers.map(move |number| {
            let time = duration * number as i64 as f64 / last as i64 as f64;
            let motion = flight.at(time);
            [time, motion.x, if self.duration.is_none() && number == last { 0.0 } else { motion.y }]
        })
    }
}

/// Nearly all the time goes to writing numbers. Without air, a bird has the same t and x on every
/// planet, so those two columns, the *stems*, are written once and then copied.
#[derive(Default)]
pub struct Writer {
    pub page: Page,
    names: Page,
    stems: Page,
    stem_lengths: Vec<usize>,
}

impl Writer {
    /// Writes the rows numbered `rows`, of all that `bird` has on `planets`.
    pub fn write(
        &mut self,
        sampling: Sampling,
        format: Fixed,
        bird: &Bird,
        planets: &[Planet],
        rows: Range<u64>,
    ) {
        let Self { page, names, stems, stem_lengths } = self;
        let shares_stems = sampling.duration.is_some() && !sampling.platform.has_drag;
        let mut stems_for = None;
        for index in rows.start / sampling.samples..rows.end.div_ceil(sampling.samples) {
            let (planet, first_row) = (&planets[index as usize], index * sampling.samples);
            let numbers =
                rows.start.saturating_sub(first_row)..(rows.end - first_row).min(sampling.samples);
            names.length = 0;
            push_names(names, planet, bird);
            let points = sampling.points(bird, planet, numbers.clone());
            if stems_for.replace(numbers.clone()) == Some(numbers) && shares_stems {
                let mut start = 0;
                for ([_, _, y], &length) in points.zip(&*stem_lengths) {
                    page.copy(names, 0, names.length);
                    page.copy(stems, start, length);
                    format.push(page, y, b'\n');
                    start += length;
                }
                continue;
            }
            stems.length = 0;
            stem_lengths.clear();
            for [time, x, y] in points {
                page.copy(names, 0, names.length);
                let start = page.length;
                format.push(page, time, b'\t');
                format.push(page, x, b'\t');
                if shares_stems && planets.len() > 1 {
                    stem_lengths.push(page.length - start);
                    stems.copy(page, start, page.length - start);
                }
                format.push(page, y, b'\n');
            }
        }
    }
}

/// Writes the first two columns of a row.
pub fn push_names(page: &mut Page, planet: &Planet, bird: &Bird) {
    push_name(page, &planet.name, b'\t');
    push_name(page, &bird.name, b'\t');
}

/// Writes a name so that it stays one field, and `end` after it.
pub fn push_name(page: &mut Page, name: &[u8], end: u8) {
    for byte in name {
        match byte {
            b'\t' => page.push(br"\t"),
            b'\\' => page.push(br"\\"),
            _ => page.push(&[*byte]),
        }
    }
    page.push(&[end]);
}

/// The name that [`push_name`] wrote as `field`.
pub fn unescape(mut field: &[u8]) -> Vec<u8> {
    let mut name = Vec::new();
    while let [first, rest @ ..] = field {
        let (byte, rest) = match (first, rest) {
            (b'\\', [b't', rest @ ..]) => (b'\t', rest),
            (b'\\', [b'\\', rest @ ..]) => (b'\\', rest),
            _ => (*first, rest),
        };
        name.push(byte);
        field = rest;
    }
    name
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::ballistics::built_in_planets;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(200))]
        #[test]
        fn any_share_of_the_rows_is_what_formatting_each_gives(
            name in "[a-z]{1,40}", speed in 0.0..500.0, angle in -4.0..4.0, has_drag: bool,
            duration in proptest::option::of(0.0..1e4), samples in 2..9u64, decimals in 0..20usize,
            (first, count) in (0..10u64, 0..11u64),
        ) {
            let bird = Bird { name: name.into(), speed, angle, mass: 1.0, diameter: 0.2, drag_coefficient: 0.47 };
            let (planets, format) = (built_in_planets(), Fixed::new(decimals));
            let sampling = Sampling { platform: Platform { height: 10.0, has_drag }, duration, samples };
            let rows = first..first + count * samples / 2;
            let (mut writer, mut expected) = (Writer::default(), Page::default());
            writer.write(sampling, format, &bird, &planets, rows.clone());
            for row in rows {
                let planet = &planets[(row / samples) as usize];
                push_names(&mut expected, planet, &bird);
                let point = sampling.points(&bird, planet, row % samples..samples).next().unwrap();
                point.into_iter().zip(*b"\t\t\n").for_each(|(value, end)| format.push(&mut expected, value, end));
            }
            prop_assert_eq!(writer.page.text(), expected.text());
        }
    }
}
