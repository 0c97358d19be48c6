//! In a bounded world, a pattern has settled when the whole of it repeats.

use super::watch::Watch;
use super::{Ash, Limits, Outcome, Subject};
use crate::automata::study::fate::Fate;
use crate::automata::study::objects::{Orbits, Run, groups};
use crate::automata::world::{Cells, Edge, Generation, Topology};
use crate::text::Fault;

const LONGEST_WATCH: i64 = 4096;
/// [`Fate`] keeps a hash of each.
const MOST_GENERATIONS: u64 = 10_000_000;

pub fn outcome(subject: &Subject, limits: Limits, orbits: &mut Orbits) -> Result<Outcome, Fault> {
    let Subject { frame, settings, .. } = subject;
    let affordable = limits.work / frame.cells.listed()?.words().len().max(1) as u64;
    let length = limits.generations.min(affordable.min(MOST_GENERATIONS) as i64);
    let fate = Fate::of(frame.clone(), frame.generation + length as Generation, *settings)?;
    let Some((generation, period)) = fate.cycle else { return Ok(Outcome::Unsettled(length)) };
    let (age, period) = ((generation - frame.generation) as i64, period as i64);
    let mut run = Run::new(frame, *settings, age)?;
    run.advance(age)?;
    // A whole period shows what belongs together. But a ship on a torus then leaves a trail right
    // round the world, and shows only in a short watch.
    let (mut watch, mut best) = (Watch::new(&run), None::<Ash>);
    let longest = period.min(LONGEST_WATCH);
    for length in [4, 16, 64, 256].into_iter().filter(|&it| it < longest).chain([longest]) {
        watch.extend_to(length, &mut run)?;
        let mut ash = Ash {
            things: Vec::new(),
            bound_to_world: 0,
            age,
            cycle: Some((period, fate.population)),
        };
        sort_out(&watch, frame.world, orbits, &mut ash)?;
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
        let thing = orbits.thing(&group, watch.generation, watch.length())?.filter(|thing| {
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
