//! Golly's notation for a world, which follows the colon in a rule: `T80,20`, `K40*+1,20`, `S30`.

use super::topology::LONGEST_TOPOLOGY;
use super::{Edge, Seam, Topology};
use crate::text::{Fault, excerpt, fault, require};

const LETTERS: [(char, Edge); 5] = [
    ('P', Edge::Plane),
    ('T', Edge::Torus),
    ('K', Edge::Klein),
    ('C', Edge::CrossSurface),
    ('S', Edge::Sphere),
];

/// The width or the height in a suffix, with the twist or shift of the two edges of that length.
#[derive(Clone, Copy)]
struct Side {
    length: i64,
    is_twisted: bool,
    shift: i64,
}

impl Side {
    fn parse(text: &str) -> Option<Self> {
        let (rest, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let length = rest.trim().strip_suffix('*').unwrap_or(rest).trim().parse().ok()?;
        let shift = if shift.is_empty() { 0 } else { shift.trim().parse().ok()? };
        (length <= LONGEST_TOPOLOGY).then_some(Self {
            length,
            is_twisted: rest.contains('*'),
            shift,
        })
    }
}

impl Topology {
    /// Reads a suffix without its colon.
    pub fn parse(text: &str) -> Result<Self, Fault> {
        let (mut letters, shown) = (text.chars(), excerpt(text));
        let letter = letters.next().map(|letter| letter.to_ascii_uppercase());
        let edge = LETTERS.iter().find(|&&(known, _)| Some(known) == letter).map(|&(_, edge)| edge);
        let edge = edge.ok_or_else(|| fault!("{shown} is not a topology such as T80,20"))?;
        let side = |text| {
            Side::parse(text)
                .ok_or_else(|| fault!("the sides in {shown} must be 0 to {LONGEST_TOPOLOGY}"))
        };
        let (width, height) = letters.as_str().split_once(',').unwrap_or((letters.as_str(), ""));
        let width = side(width)?;
        let height = if height.is_empty() {
            Side { is_twisted: false, shift: 0, ..width }
        } else {
            side(height)?
        };

        let is_marked = |side: Side| side.is_twisted || side.shift != 0;
        let marked = if is_marked(width) { width } else { height };
        require!(
            !(is_marked(width) && is_marked(height)),
            "in {shown}, only one side may have a twist or a shift"
        );
        require!(
            !marked.is_twisted || edge == Edge::Klein,
            "in {shown}, a twist needs a Klein bottle"
        );
        require!(
            marked.shift == 0 || edge == Edge::Torus || marked.is_twisted,
            "in {shown}, a shift needs a torus, or the twisted side of a Klein bottle"
        );
        if width.length.min(height.length) == 0 {
            require!(
                matches!(edge, Edge::Plane | Edge::Torus) && marked.shift == 0,
                "in {shown}, no side can be 0, which is without end"
            );
            let [width, height] =
                [width, height].map(|side| Some(side.length).filter(|&length| length > 0));
            return Ok(if width == height {
                Self::INFINITE
            } else {
                Self { edge, width, height, ..Self::INFINITE }
            });
        }
        // On a twisted side Golly takes any shift for 1, and ignores it if the length is odd.
        let shift = marked.shift % marked.length;
        let shift = if marked.is_twisted {
            i32::from(shift != 0 && marked.length % 2 == 0)
        } else {
            shift as i32
        };
        let seam =
            Seam { is_horizontal: is_marked(width) && (width.is_twisted || shift != 0), shift };
        Ok(Self { seam, ..Self::of_grid(edge, width.length, height.length)? })
    }

    /// The suffix that names this world, with its colon. It is empty for the infinite world.
    pub fn suffix(self) -> String {
        let edge = if self.edge == Edge::Border { Edge::Plane } else { self.edge };
        let Some((letter, _)) = LETTERS.into_iter().find(|&(_, known)| known == edge) else {
            return String::new();
        };
        let (width, height) = (self.width.unwrap_or(0), self.height.unwrap_or(0));
        let twist = if edge == Edge::Klein { "*" } else { "" };
        let mark = if self.seam.shift == 0 {
            twist.to_owned()
        } else {
            format!("{twist}{:+}", self.seam.shift)
        };
        match (edge, self.seam.is_horizontal) {
            (Edge::Sphere, _) => format!(":{letter}{width}"),
            (_, true) => format!(":{letter}{width}{mark},{height}"),
            (_, false) => format!(":{letter}{width},{height}{mark}"),
        }
    }

    /// A world with this one's edges and seam, in another size.
    pub fn resized(self, width: i64, height: i64) -> Result<Self, Fault> {
        let plain = Self::of_grid(self.edge, width, height)?;
        if self.seam == Seam::default() {
            Ok(plain)
        } else {
            Self::parse(&Self { seam: self.seam, ..plain }.suffix()[1..])
        }
    }
}
