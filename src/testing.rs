//! What the unit tests share.

use std::io::{self, Cursor, Read};
use std::path::Path;

use proptest::prelude::*;
use proptest::sample::{Index, select};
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

/// One slip in a file.
#[derive(Clone, Debug)]
pub enum Damage {
    /// The character at some place is replaced by this text. It may be empty, or keep the character.
    Character {
        place: Index,
        text: &'static str,
        is_kept: bool,
    },
    LostLine(Index),
    DoubledLine(Index),
}

impl Damage {
    pub fn any() -> impl Strategy<Value = Self> {
        let texts = select(vec![
            "", "", " ", ",", ";", "\t", "|", "\"", "#", ".", "0", "1", "7", "x", "q", "[", "]",
            "-",
        ]);
        let character = (any::<Index>(), texts, any::<bool>());
        prop_oneof![
            6 => character.prop_map(|(place, text, is_kept)| Self::Character { place, text, is_kept }),
            1 => any::<Index>().prop_map(Self::LostLine),
            1 => any::<Index>().prop_map(Self::DoubledLine),
        ]
    }

    /// `text` is ASCII.
    pub fn apply(&self, text: &str) -> String {
        let mut lines = Vec::from_iter(text.lines().map(|line| format!("{line}\n")));
        match *self {
            Self::Character { place, text: slip, is_kept } => {
                let places = Vec::from_iter((0..text.len()).filter(|&at| &text[at..=at] != "\n"));
                let at = *place.get(&places);
                return [&text[..at], slip, &text[at + usize::from(!is_kept)..]].concat();
            }
            Self::LostLine(line) => drop(lines.remove(line.index(lines.len()))),
            Self::DoubledLine(line) => {
                lines.insert(line.index(lines.len()), line.get(&lines).clone())
            }
        }
        lines.concat()
    }
}

/// Whether `rows` are the `expected` ones, but for one that is changed, lost or added.
pub fn differ_in_one_place<T: PartialEq>(rows: &[T], expected: &[T]) -> bool {
    let start = rows.iter().zip(expected).take_while(|(a, b)| a == b).count();
    let (rows, expected) = (&rows[start..], &expected[start..]);
    let end = rows.iter().rev().zip(expected.iter().rev()).take_while(|(a, b)| a == b).count();
    rows.len().max(expected.len()) - end <= 1
}
