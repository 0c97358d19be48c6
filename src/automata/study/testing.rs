//! What the tests of objects share.

use fearless_simd::Level;

use crate::automata::engine::{Choice, Settings};
use crate::automata::rule::{Library, Rule};
use crate::automata::world::Cells;
use crate::text::Silent;
use crate::text::batches::Threads;

pub fn rule(name: &str) -> Rule {
    Library::default().rule(name).unwrap()
}

pub fn settings() -> Settings {
    let (level, threads) = (Level::new(), Threads::default());
    Settings { choice: Choice::Auto, max_memory: 1 << 30, level, threads, monitor: &Silent }
}

/// The cells of an apgcode.
pub fn decode(code: &str) -> Cells {
    let (mut points, mut x, mut y) = (Vec::new(), 0, 0);
    let mut digits =
        code.split_once('_').unwrap().1.chars().map(|it| i64::from(it.to_digit(36).unwrap()));
    while let Some(digit) = digits.next() {
        points.extend(
            (0..5).filter(|row| digit < 32 && digit >> row & 1 == 1).map(|row| (x, y + row)),
        );
        match digit {
            32 | 33 => x += digit - 30,
            34 => x += 4 + digits.next().unwrap(),
            35 => (x, y) = (0, y + 5),
            _ => x += 1,
        }
    }
    Cells::from_points(points)
}
