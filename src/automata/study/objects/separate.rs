//! Takes a thing apart into as many objects as can each live alone.
//!
//! Cells that touch, in one generation or from one to the next, are an *island*. Islands can affect
//! each other only at a *meeting*: a dead cell that stays dead, with neighbours from several of them.
//!
//! ```text
//! a a . b b      a . . a
//! a a . b b      a a a a      Neither block alone gives birth between the two, so they are
//!                . . . .      two objects. The table on the right would, without its block,
//!                b b . .      so those are one.
//!                b b . .
//! ```
//!
//! So the islands are dealt into the most parts of which none gives birth at a meeting.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use smallvec::SmallVec;

use super::Isotropic;
use super::sets::Sets;
use crate::automata::rule::RING_OFFSETS;
use crate::automata::world::Cells;

/// A thing with more cells in all its phases is left whole.
const MOST_CELLS: u64 = 1 << 21;
/// After so many steps, the best way of dealing that was found is taken.
const MOST_STEPS: u32 = 100_000;
/// A knot of more islands than this is left whole.
const MOST_ISLANDS: usize = 200;

/// Each island at a dead cell, in order, with the positions of the ring that it takes.
type Meeting = SmallVec<[(usize, u8); 4]>;

/// The first phase of each object.
pub fn separate(phases: &[Cells], shift: (i64, i64), rule: &Isotropic) -> Vec<Cells> {
    let count: u64 = phases.iter().map(Cells::population).sum();
    if count > MOST_CELLS {
        return vec![phases[0].clone()];
    }
    let mut islands = Sets::new(count as usize);
    let mut meetings = survey(phases, shift, &mut islands);
    // Two islands that meet alone cannot part. Joining them may leave another pair alone.
    loop {
        let renumbered = meetings.into_iter().map(|meeting| by_island(meeting, &mut islands));
        meetings = renumbered.filter(|meeting| can_give_birth(meeting, rule)).collect();
        let mut pairs = meetings.iter().filter(|meeting| meeting.len() == 2).peekable();
        if pairs.peek().is_none() {
            break;
        }
        pairs.for_each(|pair| islands.join(pair[0].0, pair[1].0));
    }
    let mut links = Sets::new(count as usize);
    meetings.iter().for_each(|it| it.iter().for_each(|&(island, _)| links.join(island, it[0].0)));
    let mut knots = BTreeMap::<usize, Vec<&Meeting>>::new();
    meetings.iter().for_each(|it| knots.entry(links.find(it[0].0)).or_default().push(it));
    for knot in knots.into_values() {
        Dealer::deal(&knot, rule).for_each(|(island, leader)| islands.join(island, leader));
    }
    let mut parts = BTreeMap::<usize, Vec<_>>::new();
    for (number, point) in phases[0].points().enumerate() {
        parts.entry(islands.find(number)).or_default().push(point);
    }
    parts.into_values().map(Cells::from_points).collect()
}

/// Numbers the cells of all phases in order, joins them into islands, and lists where those may meet.
fn survey(phases: &[Cells], (dx, dy): (i64, i64), islands: &mut Sets) -> BTreeSet<Meeting> {
    let (mut meetings, mut first) = (BTreeSet::new(), 0);
    let again = phases[0].translated(dx, dy);
    for (at, phase) in phases.iter().enumerate() {
        let mut rings = HashMap::<(i64, i64), Meeting>::default();
        for (number, (x, y)) in (first..).zip(phase.points()) {
            for (position, (dx, dy)) in RING_OFFSETS.into_iter().enumerate() {
                rings.entry((x - dx, y - dy)).or_default().push((number, 1 << position));
            }
            rings.entry((x, y)).or_default().push((number, 0));
        }
        let after = first + phase.population() as usize;
        let (next, first_of_next) = phases.get(at + 1).map_or((&again, 0), |next| (next, after));
        let now = (first..).zip(phase.points());
        for (number, point) in now.chain((first_of_next..).zip(next.points())) {
            rings[&point].iter().for_each(|&(other, _)| islands.join(number, other));
        }
        let rings = rings.into_values().map(|ring| by_island(ring, islands));
        meetings.extend(rings.filter(|meeting| meeting.len() > 1));
        first = after;
    }
    meetings
}

fn by_island(mut meeting: Meeting, islands: &mut Sets) -> Meeting {
    meeting.iter_mut().for_each(|(number, _)| *number = islands.find(*number));
    meeting.sort_unstable();
    meeting.dedup_by(|later, earlier| {
        earlier.1 |= if later.0 == earlier.0 { later.1 } else { 0 };
        later.0 == earlier.0
    });
    meeting
}

/// Whether some of its islands would, without the others.
fn can_give_birth(meeting: &Meeting, rule: &Isotropic) -> bool {
    let ring = |chosen| crate::bits::ones(chosen).fold(0, |ring, at| ring | meeting[at].1);
    (1..(1 << meeting.len()) - 1).any(|chosen| rule.gives_birth(ring(chosen)))
}

/// Tries the ways to deal islands that are tied together by meetings.
struct Dealer<'a> {
    rule: &'a Isotropic,
    /// For each island, the meetings of which it is the last, with the islands numbered from 0.
    checks: Vec<Vec<Meeting>>,
    /// For each island that has been dealt, the first one of its part.
    leaders: Vec<usize>,
    best: Vec<usize>,
    most_parts: usize,
    steps: u32,
}

impl<'a> Dealer<'a> {
    /// Each island, with the first of its part.
    fn deal(
        knot: &[&Meeting],
        rule: &'a Isotropic,
    ) -> impl Iterator<Item = (usize, usize)> + use<> {
        let islands = BTreeSet::from_iter(knot.iter().flat_map(|it| it.iter().map(|it| it.0)));
        let islands = Vec::from_iter(islands);
        let mut checks = vec![Vec::new(); islands.len()];
        for meeting in knot {
            let number = |island| islands.partition_point(|&it| it < island);
            let meeting = Meeting::from_iter(meeting.iter().map(|it| (number(it.0), it.1)));
            checks[meeting[meeting.len() - 1].0].push(meeting);
        }
        let best = vec![0; islands.len()];
        let mut dealer = Self { rule, checks, leaders: Vec::new(), best, most_parts: 1, steps: 0 };
        if islands.len() <= MOST_ISLANDS {
            dealer.deal_next(0);
        }
        (0..islands.len()).map(move |at| (islands[at], islands[dealer.best[at]]))
    }

    fn deal_next(&mut self, parts: usize) {
        let island = self.leaders.len();
        self.steps += 1;
        if parts + self.checks.len() - island <= self.most_parts || self.steps > MOST_STEPS {
            return;
        }
        if island == self.checks.len() {
            (self.best, self.most_parts) = (self.leaders.clone(), parts);
            return;
        }
        for leader in (0..=island).rev() {
            self.leaders.push(leader);
            if self.leaders[leader] == leader
                && self.checks[island].iter().all(|it| self.is_barren(it))
            {
                self.deal_next(parts + usize::from(leader == island));
            }
            self.leaders.pop();
        }
    }

    fn is_barren(&self, meeting: &Meeting) -> bool {
        meeting.iter().all(|&(island, _)| {
            let part = meeting.iter().filter(|it| self.leaders[it.0] == self.leaders[island]);
            !self.rule.gives_birth(part.fold(0, |ring, it| ring | it.1))
        })
    }
}
