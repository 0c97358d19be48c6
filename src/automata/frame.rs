//! One generation of a world.

use super::cells::{MOST_WORDS, Word};
use super::{Cells, Contents, Rect, Rule, World, transport};
use crate::random::Random;
use crate::text::{Fault, fault};

pub type Generation = u128;

/// The most cells that a grid shows.
pub const LARGEST_AREA: i64 = 1 << 30;

/// Reads the density of a soup.
pub fn percentage(text: &str) -> Result<f64, Fault> {
    let percent = text.trim_end_matches('%').parse().ok();
    percent
        .filter(|percent| (0.0..=100.0).contains(percent))
        .ok_or_else(|| Fault::new("expected 0 to 100"))
}

/// The two characters of a grid, as far as they are known.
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    pub generation: Generation,
    pub rule: Rule,
    pub world: World,
    /// For a rule that draws lots.
    pub seed: u64,
    pub cells: Contents,
    /// How many cells differ from the generation before, if that is known.
    pub flipped: Option<u64>,
    pub glyphs: Glyphs,
    /// The box in which a file drew a pattern that has neither a position nor an edge. It is what
    /// gets centred when the pattern is given a bounded world.
    pub drawn: Option<Rect>,
    /// Whether the world has an edge only because a bare grid ends there.
    pub is_edge_assumed: bool,
}

impl Frame {
    pub fn empty(rule: Rule, world: World) -> Self {
        let (cells, glyphs) = (Cells::default().into(), Glyphs::default());
        Self {
            generation: 0,
            rule,
            world,
            seed: 0,
            cells,
            flipped: None,
            glyphs,
            drawn: None,
            is_edge_assumed: false,
        }
    }

    /// A world in which `percent` of the cells in `area` live, to the nearest cell. Unless the
    /// rule has noise of its own, each live state is as likely as any other.
    pub fn soup(
        rule: Rule,
        world: World,
        area: Rect,
        percent: f64,
        seed: u64,
    ) -> Result<Self, Fault> {
        let noise = rule.transport().map(|_| transport::noise(percent));
        let percent = noise.map_or(percent, |(percent, _)| percent);
        let word_count = (area.width as usize).div_ceil(64).saturating_mul(area.height as usize);
        if word_count > MOST_WORDS {
            return Err(Fault::new("a random world has at most 2^30 cells, in runs of 64"));
        }
        let mut undecided = (area.width * area.height) as u64;
        let mut wanted = (undecided as f64 * percent / 100.0).round() as u64;
        let mut random = Random::new(seed);
        let mut cells = Cells::default();
        // Giving each cell the chance wanted/undecided makes all sets of that size equally likely.
        for y in 0..area.height {
            for x in (0..area.width).step_by(64) {
                let mut bits = 0;
                for bit in 0..(area.width - x).min(64) {
                    let lives = u64::from(random.below(undecided) < wanted);
                    bits |= lives << bit;
                    wanted -= lives;
                    undecided -= 1;
                }
                cells.push(Word { y, x, bits });
            }
        }
        if let Some((_, state)) = noise {
            cells = cells.with_states(|| state(&mut random));
        } else if rule.state_count > 2 {
            cells = cells.with_states(|| 1 + random.below(rule.state_count as u64 - 1) as u8);
        }
        Ok(Self {
            cells: cells.into_translated(area.left, area.top).into(),
            seed: noise.map_or(0, |_| seed),
            ..Self::empty(rule, world)
        })
    }

    /// Why the rule cannot run in this world, if it cannot.
    pub fn check_world(&self) -> Result<(), Fault> {
        self.rule.transport().map_or(Ok(()), |_| transport::sides(self.world).map(drop))
    }

    /// The coordinates of a row and column, which count from 1 and include a rim.
    pub fn point_at(&self, row: i64, column: i64) -> (i64, i64) {
        let first = 1 + self.world.edge.rim();
        (column - first, row - first)
    }
}
