//! Short chains of one digit. A *strong link* is a house in which the digit has only two places.
//!
//! ```text
//! row 2:   . 7 . | . . . | 7 . .      Rows 2 and 6 each have two places for 7.
//! row 3:   . . . | . . . | . . x      Only one of those in column 2 can be true,
//! row 6:   . 7 . | . . . | . . 7      so one of the other ends is, and x is not 7.
//! ```
//!
//! With parallel lines that is a *skyscraper*, with crossing lines a *two-string kite*, and with a
//! box a *turbot fish*. A side of a link may also be a group of cells where two houses meet. In a box
//! that is called an *empty rectangle*. If the ends of a chain see each other it is a loop, and
//! each gap between two links removes marks.

use std::cmp::Reverse;

use super::marks::{Changes, Marks};
use super::rating::Rating;
use super::step::{Evidence, Step};
use crate::sudoku::cell_set::CellSet;
use crate::sudoku::digits::{Digit, Digits};
use crate::sudoku::layout::House;

/// What the links of a chain are like, as bits.
const ROW: u8 = 1;
const COLUMN: u8 = 2;
const BOX: u8 = 4;
const GROUPED: u8 = 8;
const GROUPED_BOX: u8 = 16;

/// A strong link, taken in one direction.
#[derive(Clone, Copy)]
struct Link<const W: usize> {
    sides: [CellSet<W>; 2],
    /// The digit's other places that see all of a side.
    seeing: [CellSet<W>; 2],
    kind: u8,
}

/// The links of one digit. Sets of them are bits, so only the first 128 are used.
pub struct Links<const W: usize> {
    list: Vec<Link<W>>,
    relations: Vec<Relations>,
}

#[derive(Clone, Copy)]
struct Relations {
    /// The links that can follow this one, and those that share a cell with it.
    followers: Choice,
    overlapping: Choice,
    /// Those with which a chain can end, if it starts with this.
    closers: Choice,
}

type Choice = CellSet<2>;
const MOST_LINKS: usize = 128;

/// The easiest chain of `N` links, and of those the one that removes most.
pub fn find<const W: usize, const N: usize>(marks: &Marks<W>, changes: Changes<W>) -> Option<Step> {
    let mut best = None;
    for digit in
        marks.doubtful(changes.digits).iter().filter(|&digit| marks.plane(digit).len() > 2 * N)
    {
        let links = marks.strong_links(digit);
        for (first, relations) in links.relations.iter().enumerate() {
            let mut visit = |chain: [usize; N]| {
                consider(marks, digit, chain.map(|it| &links.list[it]), &mut best)
            };
            links.extend([first; N], 1, relations.overlapping, relations.closers, &mut visit);
        }
    }
    best
}

impl<const W: usize> Links<W> {
    pub fn of(marks: &Marks<W>, digit: Digit) -> Self {
        let mut links = Self { list: Vec::with_capacity(32), relations: Vec::with_capacity(32) };
        marks.layout.boxes_first().for_each(|house| links.add(marks, marks.plane(digit), house));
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
                for way in 0..2 {
                    let (start, end) = (link.seeing[way], link.seeing[1 - way]);
                    let [first, second] = other.sides.map(|side| side.lies_in(end));
                    followers[way] = followers[way] << 2 | bits(first, second);
                    let [first, second] =
                        [1, 0].map(|at| start.meets(other.seeing[at] | other.sides[at]));
                    closers[way] = closers[way] << 2 | bits(first, second);
                }
            }
            let choice = |bits: u128| CellSet([bits as u64, (bits >> 64) as u64]);
            links.relations.extend([0, 1].map(|way| Relations {
                followers: choice(followers[way]),
                overlapping: choice(overlapping),
                // Each chain is taken in only one direction.
                closers: choice(closers[way] & u128::MAX << (2 * number)),
            }));
        }
        links
    }

    /// Adds each way to part the digit's places in two, so that each part lies in another house too.
    fn add(&mut self, marks: &Marks<W>, plane: CellSet<W>, house: House) {
        let (layout, start) = (marks.layout, self.list.len());
        let places = plane & marks.house(house);
        let Some(first) = places.first() else { return };
        let kind = [ROW, COLUMN, BOX].get(house / layout.size.side()).copied().unwrap_or(GROUPED);
        let mut add = |part: CellSet<W>, kind| {
            let (sides, outside) = ([part, places - part], plane - places);
            let seeing =
                |side: CellSet<W>| side.iter().fold(outside, |all, it| all & marks.peers(it));
            // A side that nothing sees is of no use, inside a chain or at its end.
            let second = seeing(sides[1]);
            if sides[1].is_empty()
                || second.is_empty()
                || self.list[start..].iter().any(|it| it.sides[0] == part)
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
        for &other in layout.houses_of(first).iter().filter(|&&it| it != house) {
            let part = places & marks.house(other);
            add(part, kind);
            // A cell that lies in both houses may go to either part.
            let rest = (places - part).first().into_iter().flat_map(|it| layout.houses_of(it));
            let wider = rest.map(|&it| places & marks.house(it)).filter(|it| it.meets(part));
            wider.for_each(|wider| add(wider, kind));
        }
    }

    /// Shows `visit` each way to complete a chain that has `length` links, without those in `used`.
    fn extend<const N: usize>(
        &self,
        mut chain: [usize; N],
        length: usize,
        used: Choice,
        closers: Choice,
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

fn consider<const W: usize, const N: usize>(
    marks: &Marks<W>,
    digit: Digit,
    chain: [&Link<W>; N],
    best: &mut Option<Step>,
) {
    let (first, last) = (chain[0], chain[N - 1]);
    let is_loop = first.sides[0].lies_in(last.seeing[1]);
    let gaps = chain.windows(2).filter(|_| is_loop).map(|it| it[0].seeing[1] & it[1].seeing[0]);
    let victims = gaps.fold(first.seeing[0] & last.seeing[1], |all, gap| all | gap);
    let victims = chain.iter().fold(victims, |left, link| left - link.sides[0] - link.sides[1]);
    if victims.is_empty() {
        return;
    }
    let (technique, rating) = name_and_rating(N, chain.iter().fold(0, |all, it| all | it.kind));
    let rank = |step: &Step| (step.rating, Reverse(step.removed.len()));
    if best.as_ref().is_none_or(|best| (rating, Reverse(victims.len())) < rank(best)) {
        let marks = |cells| marks.among(cells, Digits::only(digit));
        let links = chain.iter().map(|link| link.sides.map(marks)).collect();
        *best = Some(Step::removing(
            technique,
            rating,
            marks(victims),
            Evidence::Chain { links, is_loop },
        ));
    }
}

fn name_and_rating(length: usize, kinds: u8) -> (&'static str, Rating) {
    let (name_of_two, extra) = match kinds {
        _ if kinds & GROUPED_BOX != 0 => ("empty rectangle", 3),
        _ if kinds & GROUPED != 0 => ("two grouped links", 3),
        ROW | COLUMN => ("skyscraper", 0),
        _ if kinds & BOX == 0 => ("two-string kite", 1),
        _ => ("turbot fish", if kinds == ROW | COLUMN | BOX { 2 } else { 1 }),
    };
    let (name, base) =
        [(name_of_two, 40), ("three strong links", 54), ("four strong links", 58)][length - 2];
    (name, Rating(base + extra))
}
