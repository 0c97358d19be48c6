//! The slow model of the engines: it asks the rule about one cell at a time.

use std::collections::{BTreeMap, BTreeSet};

use crate::automata::rule::{Local, RING_OFFSETS};
use crate::automata::world::{Cells, Topology};

/// One generation. Only live cells and their neighbours can live next, so only they are computed.
pub fn step(cells: &Cells, rule: &Local, world: Topology) -> Cells {
    let ring = |(x, y): (i64, i64)| RING_OFFSETS.map(|(dx, dy)| world.resolve(x + dx, y + dy));
    let states: foldhash::HashMap<_, _> = cells.points().zip(cells.states()).collect();
    let state = |point: Option<_>| point.and_then(|point| states.get(&point)).copied().unwrap_or(0);
    let near: BTreeSet<_> = cells.points().flat_map(ring).flatten().chain(cells.points()).collect();
    let next = |point| (point, rule.next(state(Some(point)), ring(point).map(state)));
    Cells::from_map(&near.into_iter().map(next).collect::<BTreeMap<_, _>>())
}
