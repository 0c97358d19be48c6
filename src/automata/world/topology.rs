//! The shape of the space that cells live in.

use std::fmt;
use std::str::FromStr;

use super::{Cells, Rect};
use crate::automata::world::cells::FARTHEST;
use crate::text::{Fault, excerpt, fault};

/// The longest side of a grid, and of a world that is asked for by size.
pub const LONGEST_SIDE: i64 = 1_000_000;

/// The most cells that a grid shows.
pub const LARGEST_AREA: i64 = 1 << 30;

/// The longest side in a rule's topology, as in Golly.
const LONGEST_TOPOLOGY: i64 = 2_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    /// A plane inside a ring of cells that are shown and always dead.
    Border,
    Plane,
    Torus,
    Infinite,
}

impl Edge {
    pub const ALL: [Self; 4] = [Self::Border, Self::Plane, Self::Torus, Self::Infinite];

    pub fn name(self) -> &'static str {
        match self {
            Self::Border => "border",
            Self::Plane => "plane",
            Self::Torus => "torus",
            Self::Infinite => "infinite",
        }
    }

    /// The thickness of the dead ring.
    pub fn rim(self) -> i64 {
        i64::from(self == Self::Border)
    }
}

impl FromStr for Edge {
    type Err = Fault;

    fn from_str(name: &str) -> Result<Self, Fault> {
        let edge = Self::ALL.into_iter().find(|edge| edge.name().eq_ignore_ascii_case(name));
        edge.ok_or_else(|| Fault::new("the edges are border, plane, torus and infinite"))
    }
}

/// On a bounded axis, cells live from 0 up to its length; a rim lies outside that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Topology {
    pub edge: Edge,
    /// None on an axis without end.
    pub width: Option<i64>,
    pub height: Option<i64>,
}

impl Topology {
    pub const INFINITE: Self = Self { edge: Edge::Infinite, width: None, height: None };

    /// The world whose grid, with any rim, has this size.
    pub fn of_grid(edge: Edge, width: i64, height: i64) -> Result<Self, Fault> {
        let smallest = 1 + 2 * edge.rim();
        if edge == Edge::Infinite {
            Ok(Self::INFINITE)
        } else if width.min(height) < smallest {
            let name = edge.name();
            Err(fault!("a {name} world is at least {smallest}x{smallest}, not {width}x{height}"))
        } else if width.max(height) > LONGEST_TOPOLOGY {
            Err(fault!("a bounded world has sides up to {LONGEST_TOPOLOGY}, not {width}x{height}"))
        } else {
            let inside = |side| Some(side - 2 * edge.rim());
            Ok(Self { edge, width: inside(width), height: inside(height) })
        }
    }

    /// Reads what follows the colon in a rule: `T80,20`, `P100` or `T0,30`.
    pub fn parse(text: &str) -> Result<Self, Fault> {
        let unsupported = |what| Err(fault!("{what} (:{text}) is not supported; use :P or :T"));
        let edge = match text.bytes().next().map(|kind| kind.to_ascii_uppercase()) {
            Some(b'P') => Edge::Plane,
            Some(b'T') if text.contains(['+', '-']) => return unsupported("a shifted torus"),
            Some(b'T') => Edge::Torus,
            Some(b'K') => return unsupported("a Klein bottle"),
            Some(b'C') => return unsupported("a cross-surface"),
            Some(b'S') => return unsupported("a sphere"),
            _ => return Err(fault!("{} is not a topology such as T80,20", excerpt(text))),
        };
        let side = |digits: &str| match digits.trim().parse() {
            Ok(0) => Ok(None),
            Ok(length @ 1..=LONGEST_TOPOLOGY) => Ok(Some(length)),
            _ => Err(fault!("the sides in {} must be 0 to {LONGEST_TOPOLOGY}", excerpt(text))),
        };
        let sides = &text[1..];
        let (width, height) = sides.split_once(',').unwrap_or((sides, sides));
        Ok(match (side(width)?, side(height)?) {
            (None, None) => Self::INFINITE,
            (width, height) => Self { edge, width, height },
        })
    }

    /// The suffix that names this world in a rule, with its colon.
    pub fn suffix(self) -> String {
        let kind = match self.edge {
            Edge::Infinite => return String::new(),
            Edge::Torus => 'T',
            Edge::Plane | Edge::Border => 'P',
        };
        format!(":{kind}{},{}", self.width.unwrap_or(0), self.height.unwrap_or(0))
    }

    /// The cell that stands at a point, which may lie beyond an edge. None if nothing is there.
    ///
    /// The slow model asks this about every cell, and the fast engines about their margins.
    #[inline]
    pub fn resolve(self, x: i64, y: i64) -> Option<(i64, i64)> {
        let on_axis = |at: i64, side: Option<i64>| match (side, self.edge) {
            (Some(side), Edge::Torus) if at < 0 => Some(wrapped(at + side, side)),
            (Some(side), Edge::Torus) if at >= side => Some(wrapped(at - side, side)),
            (Some(side), _) => (0..side).contains(&at).then_some(at),
            (None, _) => Some(at),
        };
        on_axis(x, self.width).zip(on_axis(y, self.height))
    }

    /// Whether each edge is joined to the opposite one without a shift or a twist, or to none.
    /// The fast engines need that, and any other world is left to the slow model.
    pub fn is_straight(self) -> bool {
        let is_straight_at = |(x, y): (i64, i64)| {
            let wrap = |at: i64, side: Option<i64>| side.map_or(at, |side| at.rem_euclid(side));
            self.resolve(x, y)
                .is_none_or(|cell| cell == (wrap(x, self.width), wrap(y, self.height)))
        };
        [(-1, 0), (0, -1)].into_iter().all(is_straight_at)
    }

    pub fn has_joined_edges(self) -> bool {
        self.wraps_east() || self.height.is_some_and(|height| self.resolve(0, height).is_some())
    }

    /// Whether the east edge is joined to the west edge.
    pub fn wraps_east(self) -> bool {
        self.width.is_some_and(|width| self.resolve(width, 0).is_some())
    }

    /// What RLE files, which count from the centre of a bounded world, call our (0, 0).
    pub fn corner(self) -> (i64, i64) {
        (-(self.width.unwrap_or(0) / 2), -(self.height.unwrap_or(0) / 2))
    }

    /// Cells that are in the coordinates of a file, in ours.
    pub fn adopt(self, cells: &Cells) -> Result<Cells, Fault> {
        let (dx, dy) = self.corner();
        let fits = self.habitat().contains(cells.bounds().translated(-dx, -dy));
        fits.then(|| cells.translated(-dx, -dy)).ok_or_else(|| self.escape())
    }

    /// What is wrong with a pattern that this world cannot hold.
    pub fn escape(self) -> Fault {
        fault!("a live cell lies outside {self}")
    }

    /// What a random fill covers: all of a bounded axis, and of another as much as `size` says.
    pub fn soup_area(self, (width, height): (i64, i64)) -> Rect {
        self.spread(Rect::at_origin(width, height), 0)
    }

    /// Where cells may live.
    pub fn habitat(self) -> Rect {
        let everywhere =
            Rect::at_origin(2 * FARTHEST, 2 * FARTHEST).translated(-FARTHEST, -FARTHEST);
        self.spread(everywhere, 0)
    }

    /// What a grid shows: all of a bounded axis, and of another the part that `bounds` covers.
    pub fn extent(self, bounds: Rect) -> Rect {
        self.spread(bounds, self.edge.rim())
    }

    fn spread(self, mut rect: Rect, rim: i64) -> Rect {
        if let Some(width) = self.width {
            (rect.left, rect.width) = (-rim, width + 2 * rim);
        }
        if let Some(height) = self.height {
            (rect.top, rect.height) = (-rim, height + 2 * rim);
        }
        rect
    }
}

/// Spares the division for what is less than a side beyond the edge.
fn wrapped(at: i64, side: i64) -> i64 {
    if (0..side).contains(&at) { at } else { at.rem_euclid(side) }
}

/// As messages name it: "the 80x20 border world".
impl fmt::Display for Topology {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Rect { width, height, .. } = self.extent(Rect::default());
        match (self.width, self.height) {
            (None, None) => f.write_str("the infinite world"),
            (Some(_), Some(_)) => write!(f, "the {width}x{height} {} world", self.edge.name()),
            _ => write!(f, "the world {}", self.suffix()),
        }
    }
}

#[test]
fn edges_are_joined_as_the_topology_says() {
    for (text, point, cell) in [
        ("T4,3", (-1, -1), Some((3, 2))),
        ("T4,3", (4, 7), Some((0, 1))),
        ("T1,1", (-2, 2), Some((0, 0))),
        ("T0,3", (-9, 3), Some((-9, 0))),
        ("P4,3", (3, 2), Some((3, 2))),
        ("P4,3", (4, 0), None),
        ("P0,3", (-9, -1), None),
        ("P0,0", (-9, -1), Some((-9, -1))),
    ] {
        let world = Topology::parse(text).unwrap();
        assert_eq!(world.resolve(point.0, point.1), cell, "{text}");
        assert!(world.is_straight() && world.has_joined_edges() == text.starts_with('T'), "{text}");
    }
}
