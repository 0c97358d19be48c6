//! In a bounded world, a pattern has settled when the whole of it repeats.

use super::watch::Watch;
use super::{Ash, Cycle, Limits, Outcome, Subject};
use crate::automata::study::fate::{Chronicle, Repeat, Travel};
use crate::automata::study::objects::{Orbits, Run, groups};
use crate::automata::world::{Cells, Edge, Topology};
use crate::text::Fault;

const LONGEST_WATCH: i64 = 4096;
/// A hash of each is kept.
const MOST_GENERATIONS: i64 = 10_000_000;

pub fn outcome(subject: &Subject, limits: Limits, orbits: &mut Orbits) -> Result<Outcome, Fault> {
    let (start, settings) = (&subject.frame, subject.settings);
    let (first, length) = (start.generation as i64, limits.generations.min(MOST_GENERATIONS));
    let (mut run, mut now) = (Run::new(start, settings, length)?, start.clone());
    let mut chronicle = Chronicle::new(start, settings, Travel::Repeats);
    let Repeat { earlier, shift } = loop {
        match chronicle.record(&now)? {
            Some(repeat) => break repeat,
            None if run.generation - first == length || run.work > limits.work => {
                return Ok(Outcome::Unsettled(run.generation - first));
            }
            None => {
                (now.cells, now.generation) = (run.advance(1)?.clone().into(), now.generation + 1)
            }
        }
    };
    let (age, period, population) =
        (earlier as i64 - first, (now.generation - earlier) as i64, run.cells.population());
    let whole = || Ash {
        things: Vec::new(),
        bound_to_world: 0,
        age,
        cycle: Some(Cycle { period, shift, population }),
    };
    if !start.world.is_straight() {
        return Ok(Outcome::Settled(Ash { bound_to_world: population.min(1), ..whole() }));
    }
    // A whole period shows what belongs together. But a ship on a torus then leaves a trail right
    // round the world, and shows only in a short watch.
    let (mut watch, mut best) = (Watch::new(&run), None::<Ash>);
    let longest = period.min(LONGEST_WATCH);
    for length in [4, 16, 64, 256].into_iter().filter(|&it| it < longest).chain([longest]) {
        watch.extend_to(length, &mut run)?;
        let mut ash = whole();
        sort_out(&watch, start.world, orbits, &mut ash)?;
        if best.as_ref().is_none_or(|best| best.bound_to_world > 0 || ash.bound_to_world == 0) {
            best = Some(ash);
        }
    }
    Ok(Outcome::Settled(best.expect("there was a watch")))
}

fn sort_out(
    watch: &Watch,
    world: Topology,
    orbits: &mut Orbits,
    ash: &mut Ash,
) -> Result<(), Fault> {
    let (cells, envelope) = (tiled(&watch.start, world), tiled(&watch.envelope(), world));
    let is_home = |(x, y)| world.resolve(x, y) == Some((x, y));
    let mut counted = 0;
    for group in groups(&cells, &envelope, orbits.reach()) {
        if !group.points().next().is_some_and(is_home) {
            continue;
        }
        // A plane's edge cuts off what would reach beyond it.
        let thing = orbits.thing(&group, watch.generation, watch.length)?.filter(|thing| {
            let path = thing.path_from(watch.generation);
            let (dx, dy) = path.direction;
            let is_lost = dx != 0 && world.width.is_some() || dy != 0 && world.height.is_some();
            world.edge == Edge::Torus || world.habitat().contains(path.start) && !is_lost
        });
        counted += group.population();
        ash.bound_to_world += u64::from(thing.is_none());
        ash.things.extend(thing);
    }
    // What goes right round the world begins in a copy.
    ash.bound_to_world += u64::from(counted < watch.start.population());
    Ok(())
}

/// The cells of a torus with copies on all sides, so that what lies across an edge is whole somewhere.
fn tiled(cells: &Cells, world: Topology) -> Cells {
    let offsets = |side: Option<i64>| match side {
        Some(side) if world.edge == Edge::Torus => vec![-side, 0, side],
        _ => vec![0],
    };
    let row = |dy| offsets(world.width).into_iter().map(move |dx| cells.translated(dx, dy));
    Cells::union(offsets(world.height).into_iter().flat_map(row))
}
