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

pub fn decode(code: &str) -> Cells {
    super::objects::decode(code).unwrap()
}
