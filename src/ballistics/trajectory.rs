//! Samples flights at equal steps of time, and writes the samples as rows.
//!
//! Nearly all the time goes to writing numbers, so the usual case has two short cuts. The numbers
//! of a flight are rounded a column at a time, with SIMD. And without air, over a fixed duration, a
//! bird has the same t and x on every planet. So the text of those two columns, the *stem* of a
//! row, is made once and then copied:
//!
//! ```text
//! names           stem          y
//! Earth  Swift    1.00  25.98   20.09
//! Mars   Swift    1.00  25.98   23.14
//! ```

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::motion::Motion;
use super::{Air, Bird, Launch, Planet};
use crate::text::Buffer;
use crate::text::number::{Digits, Fixed};
use crate::text::table::Encoder;

pub const COLUMNS: [&str; 5] = ["planet", "bird", "t", "x", "y"];

/// How many of the [`COLUMNS`] hold names.
pub const NAMES: usize = 2;

/// An optional column, which follows the [`COLUMNS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extra {
    Forward,
    Upward,
    Speed,
    Energy,
}

impl Extra {
    pub const ALL: [Self; 4] = [Self::Forward, Self::Upward, Self::Speed, Self::Energy];

    pub fn title(self) -> &'static str {
        ["vx", "vy", "speed", "energy"][self as usize]
    }
}

#[derive(Clone, Copy)]
pub struct Sampling {
    pub air: Air,
    /// The time of the last sample. `None` stands for the moment of impact.
    pub duration: Option<f64>,
    /// The number of samples, which is at least two. The first is at the launch.
    pub samples: u64,
}

#[derive(Clone, Copy)]
pub struct Sample {
    pub time: f64,
    pub motion: Motion,
    /// In joules.
    pub energy: f64,
}

impl Sample {
    fn extra(self, extra: Extra) -> f64 {
        match extra {
            Extra::Forward => self.motion.forward,
            Extra::Upward => self.motion.upward,
            Extra::Speed => self.motion.speed(),
            Extra::Energy => self.energy,
        }
    }
}

impl Sampling {
    /// The samples with these numbers.
    #[inline(always)]
    pub fn take(
        self,
        bird: &Bird,
        planet: &Planet,
        numbers: Range<u64>,
    ) -> impl Iterator<Item = Sample> + use<> {
        let (mut flight, mass) = (Launch::new(bird, planet, self.air).flight(), bird.mass);
        let (duration, last) =
            (self.duration.unwrap_or_else(|| flight.landing_time()), self.samples - 1);
        numbers.map(move |number| {
            let time = duration * number as i64 as f64 / last as i64 as f64;
            let mut motion = flight.at(time);
            if self.duration.is_none() && number == last {
                motion.y = 0.0;
            }
            Sample { time, motion, energy: mass * flight.energy(motion) }
        })
    }
}

/// A thread's buffers for writing rows.
#[derive(Default)]
pub struct Writer {
    pub buffer: Buffer,
    /// The start of each row of the current flight: the names of its planet and its bird.
    names: Buffer,
    times: Series,
    distances: Series,
    heights: Series,
    /// The stems of the current flight, one after another.
    stems: Buffer,
    stem_lengths: Vec<usize>,
}

/// One column of numbers for the current flight.
#[derive(Default)]
struct Series {
    values: Vec<f64>,
    /// The rounded digits of each value.
    digits: Vec<Digits>,
}

impl Series {
    fn round(&mut self, Job { format, level, .. }: Job) {
        let (values, digits) = (&self.values, &mut self.digits);
        digits.resize(values.len(), Digits::default());
        dispatch!(level, _ => for (digits, &value) in digits.iter_mut().zip(values) {
            *digits = format.round(value);
        });
    }

    #[inline(always)]
    fn iter(&self) -> impl Iterator<Item = (&f64, &Digits)> {
        self.values.iter().zip(&self.digits)
    }
}

/// What all rows of a run share.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub encoder: &'a Encoder,
    pub sampling: Sampling,
    pub format: Fixed,
    pub level: Level,
    pub planets: &'a [Planet],
    pub extras: &'a [Extra],
}

impl Writer {
    /// Writes some of the rows of `bird`. Its rows are numbered through all its flights, planet
    /// after planet.
    pub fn write(&mut self, job: Job, bird: &Bird, rows: Range<u64>) {
        let Sampling { air, duration, samples } = job.sampling;
        let mut stems_for = None;
        for index in rows.start / samples..rows.end.div_ceil(samples) {
            let (planet, first_row) = (&job.planets[index as usize], index * samples);
            let numbers = rows.start.saturating_sub(first_row)..(rows.end - first_row).min(samples);
            let has_same_samples = stems_for.replace(numbers.clone()) == Some(numbers.clone());
            self.names.length = 0;
            job.encoder.row(&mut self.names, [&planet.name, &bird.name]);
            let Some(delimiter) = job.encoder.delimiter().filter(|_| job.extras.is_empty()) else {
                job.sampling
                    .take(bird, planet, numbers)
                    .for_each(|sample| self.write_sample(job, sample));
                continue;
            };
            if has_same_samples && duration.is_some() && air == Air::Ignored {
                let (times, heights) = (&self.times.values, &mut self.heights.values);
                let flight = Launch::new(bird, planet, air).flight();
                heights
                    .iter_mut()
                    .zip(times)
                    .for_each(|(y, time)| *y = flight.without_air(*time).y);
            } else {
                let [times, distances, heights] =
                    [&mut self.times, &mut self.distances, &mut self.heights].map(|series| {
                        series.values.clear();
                        &mut series.values
                    });
                for Sample { time, motion: Motion { x, y, .. }, .. } in
                    job.sampling.take(bird, planet, numbers)
                {
                    times.push(time);
                    distances.push(x);
                    heights.push(y);
                }
                self.write_stems(job, delimiter);
            }
            self.heights.round(job);
            self.write_rows(job.format);
        }
    }

    fn write_sample(&mut self, job: Job, sample: Sample) {
        self.buffer.push(self.names.text());
        let extras = job.extras.iter().map(|&extra| sample.extra(extra));
        let values = [sample.time, sample.motion.x, sample.motion.y].into_iter().chain(extras);
        for (column, value) in (NAMES..).zip(values) {
            job.encoder.number(&mut self.buffer, column, job.format, value);
        }
    }

    fn write_stems(&mut self, job: Job, delimiter: u8) {
        let Self { times, distances, stems, stem_lengths, .. } = self;
        times.round(job);
        distances.round(job);
        stems.length = 0;
        stem_lengths.clear();
        for ((&time, &time_digits), (&x, &x_digits)) in times.iter().zip(distances.iter()) {
            let start = stems.length;
            job.format.push_rounded(stems, time, time_digits, delimiter);
            job.format.push_rounded(stems, x, x_digits, delimiter);
            stem_lengths.push(stems.length - start);
        }
    }

    /// Most of the time goes here, and as a function of its own it has all the registers.
    #[inline(never)]
    fn write_rows(&mut self, format: Fixed) {
        // As a local, the buffer can stay in registers.
        let (mut buffer, mut start) = (std::mem::take(&mut self.buffer), 0);
        for ((&y, &digits), &length) in self.heights.iter().zip(&self.stem_lengths) {
            buffer.copy(&self.names, 0, self.names.length);
            buffer.copy(&self.stems, start, length);
            format.push_rounded(&mut buffer, y, digits, b'\n');
            start += length;
        }
        self.buffer = buffer;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::ballistics::built_in_planets;
    use crate::testing::seeded;
    use crate::text::table::{Format, Guard, Kind, Style, Titles, columns};

    proptest! {
        #![proptest_config(seeded(200))]
        #[test]
        fn any_share_of_the_rows_is_what_formatting_each_gives(
            name in "[a-z]{1,40}",
            speed in 0.0..500.0,
            angle in -4.0..4.0,
            has_drag: bool,
            duration in proptest::option::of(0.0..1e4),
            samples in 2..9u64,
            decimals in 0..20usize,
            (first, count) in (0..10u64, 0..11u64),
            table in proptest::sample::select(&Format::ALL),
        ) {
            let style = Style { format: table, titles: Titles::Above, guard: Guard::Formulas };
            let encoder = &Encoder::new(
                style,
                &[columns(Kind::Text, &COLUMNS[..NAMES]), columns(Kind::Number, &COLUMNS[NAMES..])]
                    .concat(),
            );
            let bird = Bird { name: name.into(), speed, angle, ..Bird::USUAL };
            let (planets, format) = (built_in_planets(), Fixed::new(decimals));
            let sampling = Sampling {
                air: if has_drag { Air::Resists } else { Air::Ignored },
                duration,
                samples,
            };
            let rows = first..first + count * samples / 2;
            let (mut writer, mut expected) = (Writer::default(), Buffer::default());
            for level in crate::simd::levels() {
                writer.write(
                    Job { encoder, sampling, format, level, planets: &planets, extras: &[] },
                    &bird,
                    rows.clone(),
                );
            }
            for row in rows {
                let planet = &planets[(row / samples) as usize];
                let Sample { time, motion, .. } =
                    sampling.take(&bird, planet, row % samples..samples).next().unwrap();
                let numbers = [time, motion.x, motion.y].map(|value| format.text(value).into());
                encoder.row(&mut expected, [&planet.name, &bird.name].into_iter().chain(&numbers));
            }
            prop_assert_eq!(writer.buffer.text(), expected.text().repeat(crate::simd::CAPS.len()));
        }

        #[test]
        fn energy_is_that_of_the_motion_and_only_air_takes_it(
            speed in 1.0..90.0,
            angle in -1.5..1.5,
            mass in 0.1..9.0,
        ) {
            let (bird, earth) =
                (Bird { speed, angle, mass, ..Bird::USUAL }, &built_in_planets()[2]);
            for air in [Air::Ignored, Air::Resists] {
                let samples = Vec::from_iter(Sampling { air, duration: None, samples: 9 }.take(
                    &bird,
                    earth,
                    0..9,
                ));
                for Sample { motion, energy, .. } in &samples {
                    let expected = mass * (motion.speed().powi(2) / 2.0 + earth.gravity * motion.y);
                    prop_assert!((energy / expected - 1.0).abs() < 1e-9);
                }
                let change = if air == Air::Ignored { f64::eq } else { f64::gt };
                prop_assert!(
                    samples.windows(2).all(|pair| change(&pair[0].energy, &pair[1].energy))
                );
            }
        }
    }
}
