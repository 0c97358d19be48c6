//! The strong links of one digit, and the search for short chains of them. `strong_links.rs` turns
//! the chains into steps.
//!
//! A strong link splits the digit's places in a house into two *sides*, one of which must hold the
//! digit. A side is one cell, or a group of cells that also lie in a second house. Link B can
//! follow link A if all of B's first side sees all of A's second side:
//!
//! ```text
//! A.first == A.second -- B.first == B.second
//! false      true        false      true
//! ```
//!
//! For each link, the links that can follow it and the links that can end a useful chain from it
//! are computed once, as sets of bits. The search then needs only intersections of those sets.

use super::marks::Marks;
use crate::sudoku::cell_set::CellSet;
use crate::sudoku::digits::Digit;
use crate::sudoku::layout::House;

/// The kinds of link. They are bits, so that the kinds in a chain can be gathered with `|`.
pub const ROW: u8 = 1;
pub const COLUMN: u8 = 2;
pub const BOX: u8 = 4;
pub const GROUPED: u8 = 8;
pub const GROUPED_BOX: u8 = 16;

/// A strong link, taken in one direction.
#[derive(Clone, Copy)]
pub struct Link<const W: usize> {
    pub sides: [CellSet<W>; 2],
    /// For each side, the digit's places outside the link's house that see the whole side.
    pub seeing: [CellSet<W>; 2],
    pub kind: u8,
}

/// The strong links of one digit. Only the first [`MOST_LINKS`] are kept.
pub struct Links<const W: usize> {
    list: Vec<Link<W>>,
    relations: Vec<Relations>,
}

/// How one link relates to the other links of its digit.
#[derive(Clone, Copy)]
struct Relations {
    /// The links that can follow this link in a chain.
    followers: LinkSet,
    /// The links that share a cell with this link.
    overlapping: LinkSet,
    /// The links that can end a useful chain that starts with this link.
    closers: LinkSet,
}

/// A set of links, by their positions in [`Links::list`].
type LinkSet = CellSet<2>;
const MOST_LINKS: usize = 128;

impl<const W: usize> Links<W> {
    pub fn of(marks: &Marks<W>, digit: Digit) -> Self {
        let mut links = Self { list: Vec::with_capacity(32), relations: Vec::with_capacity(32) };
        marks
            .layout
            .boxes_first()
            .for_each(|house| links.add(marks, marks.cells_with(digit), house));
        links.list.truncate(MOST_LINKS);
        // Each link is followed by its reverse.
        let (pairs, _) = links.list.as_chunks::<2>();
        for (number, [link, _]) in pairs.iter().enumerate() {
            let cells = link.sides[0] | link.sides[1];
            let (mut followers, mut closers, mut overlapping) = ([0u128; 2], [0u128; 2], 0u128);
            for [other, _] in pairs.iter().rev() {
                let bits = |first: bool, second: bool| u128::from(first) | u128::from(second) << 1;
                let overlaps = cells.meets(other.sides[0] | other.sides[1]);
                overlapping = overlapping << 2 | bits(overlaps, overlaps);
                for direction in 0..2 {
                    let (start, end) = (link.seeing[direction], link.seeing[1 - direction]);
                    let [first, second] = other.sides.map(|side| side.lies_in(end));
                    followers[direction] = followers[direction] << 2 | bits(first, second);
                    let [first, second] =
                        [1, 0].map(|at| start.meets(other.seeing[at] | other.sides[at]));
                    closers[direction] = closers[direction] << 2 | bits(first, second);
                }
            }
            let link_set = |bits: u128| CellSet([bits as u64, (bits >> 64) as u64]);
            links.relations.extend([0, 1].map(|direction| Relations {
                followers: link_set(followers[direction]),
                overlapping: link_set(overlapping),
                // Each chain is taken in only one direction.
                closers: link_set(closers[direction] & u128::MAX << (2 * number)),
            }));
        }
        links
    }

    /// Calls `visit` with each chain of `N` links that share no cell, and that may remove a mark.
    #[inline]
    pub fn for_each_chain<const N: usize>(&self, mut visit: impl FnMut([&Link<W>; N])) {
        for (first, relations) in self.relations.iter().enumerate() {
            let mut visit = |chain: [usize; N]| visit(chain.map(|link| &self.list[link]));
            self.extend([first; N], 1, relations.overlapping, relations.closers, &mut visit);
        }
    }

    /// Adds the links of `house`: each way to split the digit's places there into two sides.
    fn add(&mut self, marks: &Marks<W>, all_places: CellSet<W>, house: House) {
        let (layout, start) = (marks.layout, self.list.len());
        let places = all_places & marks.house(house);
        let Some(first) = places.first() else { return };
        let kind = [ROW, COLUMN, BOX].get(house / layout.size.side()).copied().unwrap_or(GROUPED);
        let mut add = |part: CellSet<W>, kind| {
            let (sides, outside) = ([part, places - part], all_places - places);
            let seeing =
                |side: CellSet<W>| side.iter().fold(outside, |all, cell| all & marks.peers(cell));
            // A side that nothing sees is of no use, inside a chain or at its end.
            let second = seeing(sides[1]);
            if sides[1].is_empty()
                || second.is_empty()
                || self.list[start..].iter().any(|link| link.sides[0] == part)
            {
                return;
            }
            let first = seeing(part);
            if !first.is_empty() {
                let back = Link { sides: [sides[1], part], seeing: [second, first], kind };
                self.list.extend([Link { sides, seeing: [first, second], kind }, back]);
            }
        };
        if !(places - CellSet::only(first)).has_several() {
            // Two places in a box and a line count as the line's link.
            let is_in = |&other: &House| other != house && places.lies_in(marks.house(other));
            if kind != BOX || !layout.houses_of(first)[..2].iter().any(is_in) {
                add(CellSet::only(first), kind);
            }
            return;
        }
        let kind = if kind == BOX { GROUPED | GROUPED_BOX } else { GROUPED };
        for &other in layout.houses_of(first).iter().filter(|&&other| other != house) {
            let part = places & marks.house(other);
            add(part, kind);
            // A cell that lies in both houses may go to either part.
            let rest = (places - part).first().into_iter().flat_map(|cell| layout.houses_of(cell));
            let wider =
                rest.map(|&second| places & marks.house(second)).filter(|wider| wider.meets(part));
            wider.for_each(|wider| add(wider, kind));
        }
    }

    /// Calls `visit` with each way to complete `chain`, whose first `length` links are chosen. The
    /// links in `used` overlap the chosen links, and are left out.
    fn extend<const N: usize>(
        &self,
        mut chain: [usize; N],
        length: usize,
        used: LinkSet,
        closers: LinkSet,
        visit: &mut impl FnMut([usize; N]),
    ) {
        let (followers, closers) =
            (self.relations[chain[length - 1]].followers - used, closers - used);
        if closers.is_empty() {
            return;
        }
        for next in (if length + 1 == N { followers & closers } else { followers }).iter() {
            chain[length] = next;
            match length + 1 == N {
                true => visit(chain),
                false => self.extend(
                    chain,
                    length + 1,
                    used | self.relations[next].overlapping,
                    closers,
                    visit,
                ),
            }
        }
    }
}
