//! The characters in which a frame is drawn as a grid.

use crate::text::{Fault, fault};

/// The characters of a live and a dead cell in a grid. None where a character is not known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Glyphs {
    pub alive: Option<char>,
    pub dead: Option<char>,
}

impl Glyphs {
    pub const ALIVE: char = 'x';
    pub const DEAD: char = '.';
    pub const USUAL: Self = Self { alive: Some(Self::ALIVE), dead: Some(Self::DEAD) };

    pub fn or(self, fallback: Self) -> Self {
        Self { alive: self.alive.or(fallback.alive), dead: self.dead.or(fallback.dead) }
    }

    /// The characters of a live and a dead cell, if a grid can be written with them.
    pub fn pair(self) -> Result<(char, char), Fault> {
        match (self.alive.unwrap_or(Self::ALIVE), self.dead.unwrap_or(Self::DEAD)) {
            (alive, dead) if alive == dead => {
                Err(fault!("live and dead cells would both be '{alive}'"))
            }
            (' ', _) => Err(Fault::new("a space cannot be a live cell, because editors trim it")),
            pair => Ok(pair),
        }
    }

    /// Reads one character, or the word `space`.
    pub fn parse(text: &str) -> Result<char, Fault> {
        let glyph = if text.eq_ignore_ascii_case("space") { Ok(' ') } else { text.parse() };
        match glyph {
            Ok('!') => Err(Fault::new("'!' starts a header, so it cannot be a cell")),
            Ok(glyph) if glyph == ' ' || !(glyph.is_control() || glyph.is_whitespace()) => {
                Ok(glyph)
            }
            _ => Err(Fault::new("expected one printable character")),
        }
    }
}
