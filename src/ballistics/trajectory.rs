//! Samples flights and writes them as TSV.

use std::ops::Range;

use super::{Bird, Flight, Planet};
use crate::text::number::push_fixed;

pub const HEADER: &str = "planet\tbird\tt\tx\ty\n";

#[derive(Clone, Copy)]
pub struct Sampling {
    pub height: f64,
    pub duration: f64,
    /// At least two: the first is at the launch and the last at `duration`.
    pub samples: u64,
    pub decimals: usize,
}

impl Sampling {
    /// Writes the rows numbered `rows`, of all that `bird` has on `planets`.
    pub fn write(self, bird: &Bird, planets: &[Planet], rows: Range<u64>, text: &mut Vec<u8>) {
        let mut labels = Vec::new();
        for index in rows.start / self.samples..rows.end.div_ceil(self.samples) {
            let planet = &planets[index as usize];
            labels.clear();
            for name in [&planet.name, &bird.name] {
                push_name(&mut labels, name);
                labels.push(b'\t');
            }
            let flight = Flight::new(bird, planet, self.height);
            let first_row = index * self.samples;
            for sample in
                rows.start.saturating_sub(first_row)..(rows.end - first_row).min(self.samples)
            {
                let time = self.duration * sample as f64 / (self.samples - 1) as f64;
                let (x, y) = flight.position(time);
                text.extend_from_slice(&labels);
                for (value, end) in [(time, b'\t'), (x, b'\t'), (y, b'\n')] {
                    push_fixed(text, value, self.decimals);
                    text.push(end);
                }
            }
        }
    }
}

/// Writes a name so that it stays one field.
pub fn push_name(text: &mut Vec<u8>, name: &[u8]) {
    for &byte in name {
        match byte {
            b'\t' => text.extend_from_slice(br"\t"),
            b'\\' => text.extend_from_slice(br"\\"),
            _ => text.push(byte),
        }
    }
}
