//! Samples flights and writes them as TSV.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::{Bird, Planet, Platform};
use crate::text::Buffer;
use crate::text::number::{Digits, Fixed};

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

/// Nearly all the time goes to writing numbers. So a flight's numbers are rounded a column at a
/// time, with SIMD. And without air a bird has the same t and x on every planet, so those two
/// columns, the *stems*, are written once and then copied.
#[derive(Default)]
pub struct Writer {
    pub buffer: Buffer,
    names: Buffer,
    values: [Vec<f64>; 3],
    digits: [Vec<Digits>; 3],
    stems: Buffer,
    stem_lengths: Vec<usize>,
}

/// What all rows of a run share.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub sampling: Sampling,
    pub format: Fixed,
    pub level: Level,
    pub planets: &'a [Planet],
}

impl Writer {
    /// Writes the rows numbered `rows`, of all that `bird` has on the planets.
    pub fn write(&mut self, job: Job, bird: &Bird, rows: Range<u64>) {
        let Sampling { platform, duration, samples } = job.sampling;
        let mut stems_for = None;
        for index in rows.start / samples..rows.end.div_ceil(samples) {
            let (planet, first_row) = (&job.planets[index as usize], index * samples);
            let numbers = rows.start.saturating_sub(first_row)..(rows.end - first_row).min(samples);
            let is_same = stems_for.replace(numbers.clone()) == Some(numbers.clone());
            self.names.length = 0;
            push_names(&mut self.names, planet, bird);
            if is_same && duration.is_some() && !platform.has_drag {
                let [times, _, heights] = &mut self.values;
                let flight = platform.launch(bird, planet).flight();
                heights
                    .iter_mut()
                    .zip(times)
                    .for_each(|(y, time)| *y = flight.without_air(*time).y);
            } else {
                self.values.iter_mut().for_each(Vec::clear);
                let [times, distances, heights] = &mut self.values;
                for [time, x, y] in job.sampling.points(bird, planet, numbers) {
                    times.push(time);
                    distances.push(x);
                    heights.push(y);
                }
                self.write_stems(job);
            }
            self.round(job, 2);
            self.write_rows(job.format);
        }
    }

    fn round(&mut self, Job { format, level, .. }: Job, column: usize) {
        let (values, digits) = (&self.values[column], &mut self.digits[column]);
        digits.resize(values.len(), Digits::default());
        dispatch!(level, _ => for (digits, &value) in digits.iter_mut().zip(values) {
            *digits = format.round(value);
        });
    }

    fn write_stems(&mut self, job: Job) {
        (0..2).for_each(|column| self.round(job, column));
        let Self { values: [times, distances, _], digits, stems, stem_lengths, .. } = self;
        stems.length = 0;
        stem_lengths.clear();
        for (time, x) in times.iter().zip(&digits[0]).zip(distances.iter().zip(&digits[1])) {
            let start = stems.length;
            job.format.push_rounded(stems, *time.0, *time.1, b'\t');
            job.format.push_rounded(stems, *x.0, *x.1, b'\t');
            stem_lengths.push(stems.length - start);
        }
    }

    fn write_rows(&mut self, format: Fixed) {
        // As a local, the buffer can stay in registers.
        let (mut buffer, mut start) = (std::mem::take(&mut self.buffer), 0);
        for ((&y, &digits), &length) in
            self.values[2].iter().zip(&self.digits[2]).zip(&self.stem_lengths)
        {
            buffer.copy(&self.names, 0, self.names.length);
            buffer.copy(&self.stems, start, length);
            format.push_rounded(&mut buffer, y, digits, b'\n');
            start += length;
        }
        self.buffer = buffer;
    }
}

/// Writes the first two columns of a row.
pub fn push_names(buffer: &mut Buffer, planet: &Planet, bird: &Bird) {
    push_name(buffer, &planet.name, b'\t');
    push_name(buffer, &bird.name, b'\t');
}

/// Writes a name so that it stays one field, and `end` after it.
pub fn push_name(buffer: &mut Buffer, name: &[u8], end: u8) {
    for byte in name {
        match byte {
            b'\t' => buffer.push(br"\t"),
            b'\\' => buffer.push(br"\\"),
            _ => buffer.push(&[*byte]),
        }
    }
    buffer.push(&[end]);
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
            let (mut writer, mut expected) = (Writer::default(), Buffer::default());
            for level in crate::simd::levels() {
                writer.write(Job { sampling, format, level, planets: &planets }, &bird, rows.clone());
            }
            for row in rows {
                let planet = &planets[(row / samples) as usize];
                push_names(&mut expected, planet, &bird);
                let point = sampling.points(&bird, planet, row % samples..samples).next().unwrap();
                point.into_iter().zip(*b"\t\t\n").for_each(|(value, end)| format.push(&mut expected, value, end));
            }
            prop_assert_eq!(writer.buffer.text(), expected.text().repeat(crate::simd::CAPS.len()));
        }
    }
}
