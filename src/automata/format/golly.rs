//! Finds the frames that we can write and read back, but that Golly 5.1 cannot open, so that the
//! user can be warned.

use super::writer::Format;
use crate::automata::frame::Frame;
use crate::automata::world::{Rect, Topology};

const LONGEST_RULE: usize = 1999;

/// Why Golly would not open `frame` in `format`, if it would not.
pub fn objection(frame: &Frame, format: Format) -> Option<&'static str> {
    let Frame { rule, world, .. } = frame;
    // No other family has a comma in its names.
    let is_larger_than_life = rule.name.contains(',');
    let is_tube = world.width.is_some() != world.height.is_some();
    let alternates = rule.dynamics.parity(1, (0, 0)).is_odd_generation;
    Some(match format {
        Format::Grid | Format::Cells => return None,
        _ if rule.name.len() > LONGEST_RULE => "the name of the rule is too long for it",
        _ if is_larger_than_life && rule.name.contains(",M1,S0..") => {
            "with M1 it wants S to start at 1, which is the same rule"
        }
        _ if is_larger_than_life && (is_tube || !world.is_straight()) => {
            "it runs Larger than Life only in an infinite world, or on a plain torus or plane"
        }
        Format::Macrocell if is_larger_than_life => "it takes Larger than Life only as RLE",
        Format::Macrocell if alternates => "it takes this B0 rule only as RLE",
        Format::Rle | Format::Life106 if is_beyond_32_bits(frame) => {
            "it takes a position beyond 32 bits only in a macrocell file"
        }
        _ => return None,
    })
}

/// Further objections, to things that are usual in a pipeline. They are worth a warning only when
/// the output is kept as a file.
pub fn objection_to_file(frame: &Frame, format: Format, is_first: bool) -> Option<&'static str> {
    Some(match format {
        Format::Grid | Format::Cells => return None,
        _ if frame.rule.source.is_some() => "it needs the rule as a .rule file of its own",
        Format::Macrocell | Format::Life106 if !is_first => "it expects only one frame",
        _ => return None,
    })
}

fn is_beyond_32_bits(frame: &Frame) -> bool {
    const NEAR: Rect = Rect { left: -(1 << 31), top: -(1 << 31), width: 1 << 32, height: 1 << 32 };
    let Topology { width, height, .. } = frame.world;
    let is_far =
        |bounds: Rect| !NEAR.contains(bounds) || bounds.width.max(bounds.height) >= 1 << 31;
    width.and(height).is_none() && frame.cells.bounds().is_ok_and(is_far)
}
