//! Splits a cluster into as many objects as possible, each of which could repeat alone.
//!
//! Cells that touch, in one generation or from one to the next, are an *island*. Islands can affect
//! each other only at a *meeting*: a dead cell that stays dead, and has neighbours from several
//! islands.
//!
//! ```text
//! a a . b b      a . . a
//! a a . b b      a a a a      On the left, neither block alone gives birth between the two,
//!                . . . .      so they are two objects. On the right, the table would give
//!                b b . .      birth if its block were missing, so the two are one object.
//!                b b . .
//! ```
//!
//! So the task is to partition the islands into the most parts, such that no part alone gives birth
//! at any meeting:
//!
//! ```text
//! find the islands, and the meetings at which some of the islands alone would give birth
//! while such a meeting has just two islands: join them
//! for each component of islands that the remaining meetings tie together:
//!     search for its best partition, by branch and bound
//! ```

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use smallvec::SmallVec;

use super::Isotropic;
use super::sets::DisjointSets;
use crate::automata::rule::RING_OFFSETS;
use crate::automata::world::Cells;

/// A cluster with more cells than this in all its phases together is left whole.
const MOST_CELLS: u64 = 1 << 21;
/// After this many steps, the search takes the best partition that it has found.
const MOST_STEPS: u32 = 100_000;
/// A component of more islands than this is left whole.
const MOST_ISLANDS: usize = 200;

/// What one island contributes to the neighbourhood of a cell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Contact {
    island: usize,
    /// A bit for each position of the ring round the cell that the island occupies.
    ring: u8,
}

/// The islands round one dead cell, in ascending order.
type Meeting = SmallVec<[Contact; 4]>;

/// The first phase of each object in the cluster with these `phases`, which moves by `shift` in a
/// period.
pub fn separate(phases: &[Cells], shift: (i64, i64), rule: &Isotropic) -> Vec<Cells> {
    let count: u64 = phases.iter().map(Cells::population).sum();
    if count > MOST_CELLS {
        return vec![phases[0].clone()];
    }
    let mut islands = DisjointSets::new(count as usize);
    let mut meetings = survey(phases, shift, &mut islands);
    // If only two islands meet, one of them alone gives birth, so they must be one object. Joining
    // them may reduce another meeting to two islands.
    loop {
        let renumbered = meetings.into_iter().map(|meeting| by_island(meeting, &mut islands));
        meetings = renumbered.filter(|meeting| can_give_birth(meeting, rule)).collect();
        let mut pairs = meetings.iter().filter(|meeting| meeting.len() == 2).peekable();
        if pairs.peek().is_none() {
            break;
        }
        pairs.for_each(|pair| islands.join(pair[0].island, pair[1].island));
    }
    let mut links = DisjointSets::new(count as usize);
    for meeting in &meetings {
        meeting.iter().for_each(|contact| links.join(contact.island, meeting[0].island));
    }
    let mut components = BTreeMap::<usize, Vec<&Meeting>>::new();
    for meeting in &meetings {
        components.entry(links.find(meeting[0].island)).or_default().push(meeting);
    }
    for component in components.into_values() {
        Partitioner::partition(&component, rule)
            .for_each(|(island, leader)| islands.join(island, leader));
    }
    let mut parts = BTreeMap::<usize, Vec<_>>::new();
    for (number, point) in phases[0].points().enumerate() {
        parts.entry(islands.find(number)).or_default().push(point);
    }
    parts.into_values().map(Cells::from_points).collect()
}

/// Numbers the cells of all phases in order, joins them into `islands`, and returns the meetings.
fn survey(phases: &[Cells], (dx, dy): (i64, i64), islands: &mut DisjointSets) -> BTreeSet<Meeting> {
    let (mut meetings, mut first) = (BTreeSet::new(), 0);
    let again = phases[0].translated(dx, dy);
    for (at, phase) in phases.iter().enumerate() {
        let mut rings = HashMap::<(i64, i64), Meeting>::default();
        for (number, (x, y)) in (first..).zip(phase.points()) {
            for (position, (dx, dy)) in RING_OFFSETS.into_iter().enumerate() {
                let contact = Contact { island: number, ring: 1 << position };
                rings.entry((x - dx, y - dy)).or_default().push(contact);
            }
            rings.entry((x, y)).or_default().push(Contact { island: number, ring: 0 });
        }
        let after = first + phase.population() as usize;
        let (next, first_of_next) = phases.get(at + 1).map_or((&again, 0), |next| (next, after));
        let now = (first..).zip(phase.points());
        for (number, point) in now.chain((first_of_next..).zip(next.points())) {
            rings[&point].iter().for_each(|contact| islands.join(number, contact.island));
        }
        let rings = rings.into_values().map(|ring| by_island(ring, islands));
        meetings.extend(rings.filter(|meeting| meeting.len() > 1));
        first = after;
    }
    meetings
}

/// Brings a meeting up to date after islands have been joined, with one contact for each island.
fn by_island(mut meeting: Meeting, islands: &mut DisjointSets) -> Meeting {
    meeting.iter_mut().for_each(|contact| contact.island = islands.find(contact.island));
    meeting.sort_unstable();
    meeting.dedup_by(|later, earlier| {
        earlier.ring |= if later.island == earlier.island { later.ring } else { 0 };
        later.island == earlier.island
    });
    meeting
}

/// Whether some of the meeting's islands would give birth there if the others were missing.
fn can_give_birth(meeting: &Meeting, rule: &Isotropic) -> bool {
    let ring = |chosen| crate::bits::ones(chosen).fold(0, |ring, at| ring | meeting[at].ring);
    (1..(1 << meeting.len()) - 1).any(|chosen| rule.gives_birth(ring(chosen)))
}

/// Searches the partitions of one component. Each island in turn starts a new part or joins an
/// earlier one. A part's *leader* is its first island.
struct Partitioner<'a> {
    rule: &'a Isotropic,
    /// For each island, the meetings that can be checked once it is placed, because it is their
    /// last island. Islands are numbered from 0 here.
    checks: Vec<Vec<Meeting>>,
    /// For each island that has been placed, the leader of its part.
    leaders: Vec<usize>,
    /// The `leaders` of the best partition so far, which has `most_parts` parts.
    best: Vec<usize>,
    most_parts: usize,
    steps: u32,
}

impl<'a> Partitioner<'a> {
    /// Each island of a component, with the leader of its part in the best partition.
    fn partition(
        component: &[&Meeting],
        rule: &'a Isotropic,
    ) -> impl Iterator<Item = (usize, usize)> + use<> {
        let contacts = component.iter().flat_map(|meeting| meeting.iter());
        let islands = BTreeSet::from_iter(contacts.map(|contact| contact.island));
        let islands = Vec::from_iter(islands);
        let mut checks = vec![Vec::new(); islands.len()];
        for meeting in component {
            let number = |island| islands.partition_point(|&other| other < island);
            let renumber = |&Contact { island, ring }| Contact { island: number(island), ring };
            let meeting = Meeting::from_iter(meeting.iter().map(renumber));
            checks[meeting[meeting.len() - 1].island].push(meeting);
        }
        let best = vec![0; islands.len()];
        let mut partitioner =
            Self { rule, checks, leaders: Vec::new(), best, most_parts: 1, steps: 0 };
        if islands.len() <= MOST_ISLANDS {
            partitioner.place_next(0);
        }
        (0..islands.len()).map(move |at| (islands[at], islands[partitioner.best[at]]))
    }

    /// Tries every part for the next island. The islands so far make `parts` parts.
    fn place_next(&mut self, parts: usize) {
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
                && self.checks[island].iter().all(|meeting| self.has_no_birth(meeting))
            {
                self.place_next(parts + usize::from(leader == island));
            }
            self.leaders.pop();
        }
    }

    /// Whether no part alone gives birth at this meeting.
    fn has_no_birth(&self, meeting: &Meeting) -> bool {
        meeting.iter().all(|&Contact { island, .. }| {
            let part =
                meeting.iter().filter(|other| self.leaders[other.island] == self.leaders[island]);
            !self.rule.gives_birth(part.fold(0, |ring, contact| ring | contact.ring))
        })
    }
}
