//! What the unit tests share.

use std::io::{self, Cursor, Read};
use std::path::Path;

use proptest::test_runner::{Config, RngSeed};

use crate::text::{Input, Output, Silent};

/// A property test that tries the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Hands out a few bytes at a time, as a slow pipe does.
pub struct Trickle {
    bytes: Cursor<Vec<u8>>,
    size: usize,
}

impl Trickle {
    pub fn new(bytes: impl AsRef<[u8]>, size: usize) -> Self {
        Self { bytes: Cursor::new(bytes.as_ref().to_vec()), size }
    }
}

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let size = self.size.min(buffer.len());
        self.bytes.read(&mut buffer[..size])
    }
}

pub fn trickled_input(text: impl AsRef<[u8]>, size: usize) -> Input {
    Input::of_text("test".to_owned(), Box::new(Trickle::new(text, size)), &Silent)
}

pub fn input(text: impl AsRef<[u8]>) -> Input {
    trickled_input(text, usize::MAX)
}

pub fn null_output() -> Output {
    Output::create(Path::new("/dev/null")).unwrap()
}
