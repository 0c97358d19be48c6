//! Tells guns and other growing patterns from those that have not yet settled.
//!
//! Both show in the population: it gains the same in each period, or the gain grows evenly. What
//! tells them apart is what is *lost* from one period to a later one. A gun and its stream stay
//! where they are, and only gain ships. A puffer's engine is gone from where it was.

use foldhash::HashSet;

use super::watch::Watch;
use super::{Growth, Outcome};
use crate::automata::study::objects::{Orbits, Path, Run, Thing, groups};
use crate::automata::world::{Cells, Generation, Rect};
use crate::text::Fault;

/// The population must keep its law for so many periods more than it takes to find it.
const EVIDENCE: usize = 4;
/// A mechanism may take this many periods of the population, as when it comes back mirrored.
const SYMMETRIES: i64 = 12;
const SLOWEST_SHIP: i64 = 256;
/// Growth is believed after so many generations, and so many for each cell of the pattern's side.
/// By then, whatever is in its way has been reached.
const LEAST_AGE: i64 = 2000;
const AGE_PER_CELL: i64 = 16;

/// `run` is at the end of `watch`, and began in the box `start`.
pub fn judge(
    watch: &Watch,
    run: &Run,
    start: Rect,
    orbits: &mut Orbits,
) -> Result<Option<Outcome>, Fault> {
    let is_old = watch.generation
        >= LEAST_AGE.max(AGE_PER_CELL.saturating_mul(start.width.max(start.height)));
    let Some(period) = law(&watch.populations, 1) else {
        let is_quadratic = is_old && law(&watch.populations, 2).is_some();
        return Ok(is_quadratic.then_some(Outcome::Growing(Growth::Quadratic)));
    };
    let lag = SYMMETRIES * period * (1 + SLOWEST_SHIP / (SYMMETRIES * period));
    let mut later = orbits.run_alone(run.cells.clone(), run.generation)?;
    let clusters = |cells: &Cells| groups(cells, cells, orbits.reach());
    let (old, new) = (clusters(&run.cells), clusters(later.advance(lag)?));
    let (old, new) = (HashSet::from_iter(old), HashSet::from_iter(new));
    let gain = later.cells.population().wrapping_sub(run.cells.population());
    if later.cells.population().wrapping_add(gain.wrapping_mul(2))
        != later.advance(2 * lag)?.population()
    {
        return Ok(None);
    }
    let lost = || old.difference(&new).cloned();
    let lost_far_off = lost().filter(|it| it.bounds().intersection(start).is_empty());
    if ships(Cells::union(lost_far_off), run.generation, orbits)?.is_none() {
        return Ok(is_old.then_some(Outcome::Growing(Growth::Linear)));
    }
    let gained = Cells::union(new.difference(&old).cloned());
    let (Some(_), Some(gained)) = (
        ships(Cells::union(lost()), run.generation, orbits)?,
        ships(gained, run.generation + lag, orbits)?,
    ) else {
        return Ok(None);
    };
    let gun = Cells::union(old.intersection(&new).cloned());
    let period = mechanism(gun, run.generation, lag, &gained, orbits)?;
    Ok(period.map(Outcome::Gun))
}

/// The least period at which the differences of this degree are above 0, and repeat.
fn law(populations: &[u64], degree: usize) -> Option<i64> {
    let difference = |at: usize, period: usize| {
        let [a, b, c] = [0, 1, degree].map(|times| populations[at + times * period] as i64);
        if degree == 1 { b - a } else { a - 2 * b + c }
    };
    let holds = |&period: &usize| {
        (0..populations.len() - (degree + 1) * period).all(|at| {
            difference(at, period) > 0 && difference(at, period) == difference(at + period, period)
        })
    };
    (1..=(populations.len() - 1) / (degree + 1 + EVIDENCE)).find(holds).map(|it| it as i64)
}

/// What `cells` are, if they are all ships.
fn ships(cells: Cells, generation: i64, orbits: &mut Orbits) -> Result<Option<Vec<Thing>>, Fault> {
    let mut run = orbits.run_alone(cells, generation)?;
    let mut watch = Watch::new(&run);
    for length in [4, 16, 64, SLOWEST_SHIP] {
        watch.extend_to(length, &mut run)?;
        if let Some(things) = watch.things(orbits)? {
            return Ok(things.iter().all(|thing| thing.orbit.moves()).then_some(things));
        }
    }
    Ok(None)
}

/// The least period at which `gun` is whole again, if nothing is in the way of its `ships`.
/// The population has shown that for three lags.
fn mechanism(
    gun: Cells,
    generation: i64,
    lag: i64,
    ships: &[Thing],
    orbits: &Orbits,
) -> Result<Option<i64>, Fault> {
    let mut run = orbits.run_alone(gun.clone(), generation)?;
    let mut watch = Watch::new(&run);
    let phase = |generation: i64| orbits.rule.dynamics.phase(generation as Generation, (0, 0));
    let clusters = |cells: &Cells| HashSet::from_iter(groups(cells, cells, orbits.reach()));
    let parts = clusters(&gun);
    let mut period = None;
    while period.is_none() && watch.length() < lag {
        watch.see(run.advance(1)?);
        let is_candidate = lag % watch.length() == 0 && phase(run.generation) == phase(generation);
        period = (is_candidate && parts.is_subset(&clusters(&run.cells))).then_some(watch.length());
    }
    let (envelope, distance) = (watch.envelope(), 2 * orbits.reach());
    let path = |ship: &Thing| ship.path_from(generation + 3 * lag);
    let is_blocked = |ship: &Thing| {
        let rivals = ships.iter().filter(|other| !ship.keeps_pace_with(other)).map(path);
        let obstacles = envelope.words().iter().map(|word| Path {
            start: Rect {
                left: word.left(),
                top: word.y,
                width: word.right() - word.left(),
                height: 1,
            },
            direction: (0, 0),
        });
        let own = path(ship);
        rivals.chain(obstacles).any(|other| own.crosses(other, distance))
    };
    Ok(period.filter(|_| !ships.iter().any(is_blocked)))
}
