//! The shape of the space that cells live in: its size, and how its edges are joined.
//!
//! [`Topology::resolve`] defines the joins, by saying which cell stands at a point beyond an edge.
//! Here are three worlds of 4x3 cells, with the cells that stand round them:
//!
//! ```text
//!    torus T4,3         shifted torus T4+1,3     Klein bottle K4*,3
//!   L  I J K L  I          K  L I J K  L            I  L K J I  L
//!
//!   D  A B C D  A          D  A B C D  A            D  A B C D  A
//!   H  E F G H  E          H  E F G H  E            H  E F G H  E
//!   L  I J K L  I          L  I J K L  I            L  I J K L  I
//!
//!   D  A B C D  A          A  B C D A  B            A  D C B A  D
//! ```

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use super::{Cells, Orientation, Rect};
use crate::automata::world::cells::FARTHEST;
use crate::text::{Fault, fault};

/// The longest side of a grid, and of a world that is asked for by size.
pub const LONGEST_SIDE: i64 = 1_000_000;

/// The most cells that a grid shows.
pub const LARGEST_AREA: i64 = 1 << 30;

/// The longest side in a rule's topology, as in Golly.
pub(super) const LONGEST_TOPOLOGY: i64 = 2_000_000_000;

/// What happens at the edges of a world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    /// A plane inside a ring of cells that are shown and always dead.
    Border,
    Plane,
    Torus,
    Infinite,
    /// A torus of which one pair of edges is twisted.
    Klein,
    /// Both pairs are twisted.
    CrossSurface,
    /// The top is joined to the left, and the bottom to the right.
    Sphere,
}

impl Edge {
    pub const ALL: [Self; 7] = [
        Self::Border,
        Self::Plane,
        Self::Torus,
        Self::Infinite,
        Self::Klein,
        Self::CrossSurface,
        Self::Sphere,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Border => "border",
            Self::Plane => "plane",
            Self::Torus => "torus",
            Self::Infinite => "infinite",
            Self::Klein => "klein",
            Self::CrossSurface => "cross-surface",
            Self::Sphere => "sphere",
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
        edge.ok_or_else(|| {
            Fault::new(
                "the edges are border, plane, torus, infinite, klein, cross-surface and sphere",
            )
        })
    }
}

/// The pair of edges that is shifted on a torus, or twisted on a Klein bottle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seam {
    /// True for the top and bottom edges, and false for the left and right ones.
    pub is_horizontal: bool,
    pub shift: i32,
}

/// On a bounded axis, cells live from 0 up to its length; a rim lies outside that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Topology {
    pub edge: Edge,
    /// None on an axis without end.
    pub width: Option<i64>,
    pub height: Option<i64>,
    pub seam: Seam,
}

impl Topology {
    pub const INFINITE: Self = Self {
        edge: Edge::Infinite,
        width: None,
        height: None,
        seam: Seam { is_horizontal: false, shift: 0 },
    };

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
        } else if edge == Edge::Sphere && width != height {
            Err(fault!("a sphere has a square grid, not {width}x{height}"))
        } else {
            let inside = |side| Some(side - 2 * edge.rim());
            Ok(Self { edge, width: inside(width), height: inside(height), seam: Seam::default() })
        }
    }

    /// The cell that stands at a point, which may lie beyond an edge. None if nothing is there.
    ///
    /// The slow model asks this about every cell, and the fast engines about their margins.
    #[inline]
    pub fn resolve(self, x: i64, y: i64) -> Option<(i64, i64)> {
        if !self.is_straight() {
            return self.resolve_through_seam(x, y);
        }
        let on_axis = |at: i64, side: Option<i64>| match (side, self.edge) {
            (Some(side), Edge::Torus) if at < 0 => Some(wrapped(at + side, side)),
            (Some(side), Edge::Torus) if at >= side => Some(wrapped(at - side, side)),
            (Some(side), _) => (0..side).contains(&at).then_some(at),
            (None, _) => Some(at),
        };
        on_axis(x, self.width).zip(on_axis(y, self.height))
    }

    /// [`resolve`](Self::resolve) for a world with a shift or a twist, which is always bounded both
    /// ways.
    #[inline(never)]
    fn resolve_through_seam(self, x: i64, y: i64) -> Option<(i64, i64)> {
        let (width, height) = self.width.zip(self.height)?;
        if (0..width).contains(&x) && (0..height).contains(&y) {
            return Some((x, y));
        }
        if self.edge == Edge::Sphere {
            let folded = |at: i64| {
                Some(if at < 0 { -1 - at } else { at.min(2 * width - 1 - at) })
                    .filter(|inside| (0..width).contains(inside))
            };
            let (across, down) = folded(x).zip(folded(y))?;
            return Some(if (across == x) == (down == y) {
                (across, down)
            } else {
                (down, across)
            });
        }
        // Each crossing of one pair of edges moves a point along them, and may mirror it.
        let carried = |at: i64, side: i64, crossings: i64, is_seam: bool| {
            let shift = if is_seam { i64::from(self.seam.shift) } else { 0 };
            let is_twisted = self.edge == Edge::CrossSurface || self.edge == Edge::Klein && is_seam;
            let at = match is_twisted {
                true if crossings % 2 != 0 => -1 - at - shift,
                true => at,
                false => at + shift * (crossings % side),
            };
            at.rem_euclid(side)
        };
        let is_horizontal = self.seam.is_horizontal;
        Some((
            carried(x, width, y.div_euclid(height), is_horizontal),
            carried(y, height, x.div_euclid(width), !is_horizontal),
        ))
    }

    /// Whether each edge is either joined to the opposite one without a shift or a twist, or not
    /// joined at all.
    #[inline]
    pub fn is_straight(self) -> bool {
        !self.is_twisted() && self.seam.shift == 0
    }

    /// Whether what crosses an edge may come back mirrored or turned.
    #[inline]
    pub fn is_twisted(self) -> bool {
        matches!(self.edge, Edge::Klein | Edge::CrossSurface | Edge::Sphere)
    }

    pub fn can_hold(self, (width, height): (i64, i64)) -> bool {
        self.width.is_none_or(|side| width <= side) && self.height.is_none_or(|side| height <= side)
    }

    pub fn has_joined_edges(self) -> bool {
        self.wraps_east() || self.height.is_some_and(|height| self.resolve(0, height).is_some())
    }

    /// Whether the east edge is joined to the west edge.
    pub fn wraps_east(self) -> bool {
        self.width.is_some_and(|width| self.resolve(width, 0).is_some())
    }

    /// The RLE coordinates of our (0, 0). RLE counts from the centre of a bounded world, and we
    /// count from its top left corner.
    pub fn corner(self) -> (i64, i64) {
        (-(self.width.unwrap_or(0) / 2), -(self.height.unwrap_or(0) / 2))
    }

    /// Converts cells from RLE coordinates to ours. It fails if one lies outside the world.
    pub fn adopt(self, cells: &Cells) -> Result<Cells, Fault> {
        let (dx, dy) = self.corner();
        let fits = self.habitat().contains(cells.bounds().translated(-dx, -dy));
        fits.then(|| cells.translated(-dx, -dy)).ok_or_else(|| self.escape())
    }

    /// The fault for a pattern that has a live cell outside this world.
    pub fn escape(self) -> Fault {
        fault!("a live cell lies outside {self}")
    }

    /// The answer to a request for something that lies wholly outside.
    pub fn refuse_outside(self, what: &str) -> Fault {
        let habitat = self.habitat().translated(self.corner().0, self.corner().1);
        let (right, bottom) = (habitat.right() - 1, habitat.bottom() - 1);
        Fault::refusal(format!(
            "{what} lies outside {self}, where x is {} to {right} and y is {} to {bottom}",
            habitat.left, habitat.top
        ))
    }

    /// The world after it has been turned or flipped. None if Golly's notation cannot express it.
    pub fn oriented(mut self, orientation: Orientation) -> Option<Self> {
        let (across, down) = orientation.reverses();
        if orientation.swaps_axes() {
            (self.width, self.height) = (self.height, self.width);
            self.seam.is_horizontal ^= self.edge == Edge::Klein || self.seam.shift != 0;
        }
        let reverses_seam = if self.seam.is_horizontal { across } else { down };
        match self.edge {
            Edge::Sphere if across != down => return None,
            Edge::Klein if reverses_seam && self.seam.shift != 0 => return None,
            Edge::Torus if across != down => self.seam.shift = -self.seam.shift,
            _ => {}
        }
        Some(self)
    }

    /// How far to move `cells` round a torus so that they are in one piece. After the move, the
    /// widest gap between them lies across the edge.
    pub fn unwrapping(self, cells: &Cells) -> (i64, i64) {
        let along = |side: Option<i64>, axis: fn((i64, i64)) -> i64| {
            let side = side.filter(|_| self.edge == Edge::Torus)?;
            let used = Vec::from_iter(BTreeSet::from_iter(cells.points().map(axis)));
            let before = [used.last()? - side].into_iter().chain(used.iter().copied());
            let gaps = used.iter().zip(before).map(|(&at, before)| (at - before, -at));
            gaps.max().map(|(_, shift)| shift)
        };
        (along(self.width, |(x, _)| x).unwrap_or(0), along(self.height, |(_, y)| y).unwrap_or(0))
    }

    /// What a random fill covers: all of a bounded axis, and the given width or height of an
    /// unbounded one.
    pub fn soup_area(self, (width, height): (i64, i64)) -> Rect {
        self.spread(Rect::at_origin(width, height), 0)
    }

    /// Where cells may live.
    pub fn habitat(self) -> Rect {
        let everywhere =
            Rect::at_origin(2 * FARTHEST, 2 * FARTHEST).translated(-FARTHEST, -FARTHEST);
        self.spread(everywhere, 0)
    }

    /// What a grid shows: all of a bounded axis, and what `bounds` covers of an unbounded one.
    pub fn extent(self, bounds: Rect) -> Rect {
        self.spread(bounds, self.edge.rim())
    }

    /// Stretches `rect` over the whole of each bounded axis, and `rim` cells beyond both its ends.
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

/// `at` modulo `side`, without the division in the usual case that it is already in range.
fn wrapped(at: i64, side: i64) -> i64 {
    if (0..side).contains(&at) { at } else { at.rem_euclid(side) }
}

/// As messages name it: "the 80x20 border world".
impl fmt::Display for Topology {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Rect { width, height, .. } = self.extent(Rect::default());
        match (self.width, self.height) {
            (None, None) => f.write_str("the infinite world"),
            (Some(_), Some(_)) if self.seam == Seam::default() => {
                write!(f, "the {width}x{height} {} world", self.edge.name())
            }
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

/// Each world's cells are letters in reading order. The margins are those that Golly gives them.
#[test]
fn shifted_and_twisted_worlds_have_their_margins() {
    for (text, expected) in [
        ("T4+1,3", "KLIJKL DABCDA HEFGHE LIJKLI ABCDAB"),
        ("T4,3+1", "HIJKLA LABCDE DEFGHI HIJKLA LABCDE"),
        ("K4*,3", "ILKJIL DABCDA HEFGHE LIJKLI ADCBAD"),
        ("K4,3*", "DIJKLA LABCDI HEFGHE DIJKLA LABCDI"),
        ("K4*+1,3", "LKJILK DABCDA HEFGHE LIJKLI DCBADC"),
        ("C4,3", "ALKJID LABCDI HEFGHE DIJKLA IDCBAL"),
        ("S3", "AADGC AABCG BDEFH CGHII GCFII"),
    ] {
        let world = Topology::parse(text).unwrap();
        let Rect { width, height, .. } = world.habitat();
        let letter = |(x, y): (i64, i64)| char::from(b'A' + (y * width + x) as u8);
        let row = |y| String::from_iter((-1..=width).map(|x| letter(world.resolve(x, y).unwrap())));
        assert_eq!(Vec::from_iter((-1..=height).map(row)).join(" "), expected, "{text}");
        assert_eq!(world.suffix(), format!(":{text}"));
    }
}
