//! Reads the header line above a grid, such as `! generation=4 size=80x20 rule=B3/S23 edge=torus`.

use bstr::ByteSlice;

use super::comments::QUOTE;
use super::{Rules, header_words, pairs, point, starts_with};
use crate::automata::Remedy;
use crate::automata::frame::Glyphs;
use crate::automata::rule::RuleSpec;
use crate::automata::world::{Edge, Generation, LARGEST_AREA, Topology};
use crate::text::{Fault, Line, excerpt};

pub struct Header {
    pub generation: Generation,
    pub flipped: Option<u64>,
    pub size: Option<(i64, i64)>,
    pub rule: Option<RuleSpec>,
    pub edge: Edge,
    /// The whole topology, if it has a shift or a twist that `edge` and the size cannot express.
    topology: Option<Topology>,
    /// The coordinates of the top left cell, on the axes that have no end.
    pub origin: (i64, i64),
    /// The one axis of a plane or torus that has no end.
    unbounded: Option<Axis>,
    pub glyphs: Glyphs,
}

enum Axis {
    X,
    Y,
}

impl Header {
    /// What is assumed of a grid that has no header.
    pub fn implied(generation: Generation, edge: Edge) -> Self {
        Self {
            generation,
            flipped: None,
            size: None,
            rule: None,
            edge,
            topology: None,
            origin: (0, 0),
            unbounded: None,
            glyphs: Glyphs::default(),
        }
    }

    /// Whether a `!` line is a header and not a comment.
    pub fn is_in(text: &[u8]) -> bool {
        let Some(text) = text.strip_prefix(b"!").map(ByteSlice::to_str_lossy) else { return false };
        if text.starts_with(QUOTE) {
            return false;
        }
        let is_world = |(key, _): (String, _)| ["generation", "edge", "origin"].contains(&&*key);
        text.split_ascii_whitespace().any(|word| starts_with(word.as_bytes(), "generation="))
            || header_words(&text).all(|word| word.contains('=')) && pairs(&text).any(is_world)
    }

    pub fn parse(line: Line, rules: &Rules) -> Result<Self, Fault> {
        let text = line.text.trim_ascii()[1..].to_str_lossy();
        // Without a generation it is the comment of a plaintext pattern, which has no edge.
        let is_frame = pairs(&text).any(|(key, _)| key == "generation");
        let mut header = Self::implied(0, if is_frame { Edge::Plane } else { Edge::Infinite });
        for (key, value) in pairs(&text) {
            header.set(&key, value, rules).map_err(|cause| {
                line.fault(cause.within(format_args!("{key}={}: ", excerpt(value))))
            })?;
        }
        let Glyphs { alive, dead } = header.glyphs.or(Glyphs::USUAL);
        if alive == dead {
            return Err(line.fault("the header gives live and dead cells the same character"));
        }
        Ok(header)
    }

    fn set(&mut self, key: &str, value: &str, rules: &Rules) -> Result<(), Fault> {
        match key {
            "generation" => {
                self.generation = value.parse().map_err(|_| "expected a whole number")?
            }
            "flipped" => self.flipped = Some(value.parse().map_err(|_| "expected a whole number")?),
            "size" => {
                self.size = Some(size(value).ok_or("expected WIDTHxHEIGHT, of at most 2^30 cells")?)
            }
            "rule" => self.rule = Some(rules.spec(value)?),
            "edge" => self.edge = value.parse()?,
            "topology" => self.topology = Some(Topology::parse(value)?),
            "origin" => self.origin = point(value).ok_or("expected X,Y, each within 2^60")?,
            "unbounded" if value.eq_ignore_ascii_case("x") => self.unbounded = Some(Axis::X),
            "unbounded" if value.eq_ignore_ascii_case("y") => self.unbounded = Some(Axis::Y),
            "unbounded" => return Err("expected x or y".into()),
            "alive" => self.glyphs.alive = Some(Glyphs::parse(value)?),
            "dead" => self.glyphs.dead = Some(Glyphs::parse(value)?),
            "view" => {
                return Err(
                    Fault::new("this frame is only part of its world").with(Remedy::ViewLast)
                );
            }
            _ => {}
        }
        Ok(())
    }

    /// The world of a grid of this size.
    pub fn world(&self, width: i64, height: i64) -> Result<Topology, Fault> {
        if self.rule.as_ref().is_some_and(|spec| spec.world.is_some()) {
            return Err("in a grid's header, size= and edge= name the world, not the rule".into());
        }
        if let Some(world) = self.topology {
            let agrees =
                (world.edge, world.width, world.height) == (self.edge, Some(width), Some(height));
            return agrees
                .then_some(world)
                .ok_or_else(|| "topology= must agree with size= and edge=".into());
        }
        match (&self.unbounded, self.edge) {
            (None, edge) | (_, edge @ Edge::Infinite) => Topology::of_grid(edge, width, height),
            (_, Edge::Border) => Err("a border world cannot have an unbounded axis".into()),
            (Some(Axis::X), edge) => {
                Ok(Topology { width: None, ..Topology::of_grid(edge, 1, height)? })
            }
            (Some(Axis::Y), edge) => {
                Ok(Topology { height: None, ..Topology::of_grid(edge, width, 1)? })
            }
        }
    }
}

fn size(text: &str) -> Option<(i64, i64)> {
    let side = |digits: &str| digits.parse().ok().filter(|side| (0..=LARGEST_AREA).contains(side));
    let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
    side(width).zip(side(height)).filter(|(width, height)| width * height <= LARGEST_AREA)
}
