//! Runs a soup on the `field` until it has settled. That it has settled is proved, and not guessed.
//!
//! ```text
//! repeat:
//!     run a *stage* of 24 generations
//!     if the field is asleep, its period divides 4: return its ash
//!     if the blocks changed as they did in an earlier stage:
//!         run the suspected period once more; if the cells come back, return the ash
//!     look for a ship that is leaving, and take it off the field
//! ```
//!
//! A ship that has left the rest behind would keep the field awake for ever, which is why it is
//! taken off. Its place in any generation is still known, and a *fence* is set short of it:
//!
//! ```text
//!     . x x .      |
//!   x . x . x x    |      x
//!     x x . x      |        x  -->
//!                  |    x x x
//!    the field   fence   a ship that has been taken off
//! ```
//!
//! When a cell gets to the fence, the fence is moved out as far as the ships have gone since. A
//! ship that has not gone far enough is put back. So the field and the ships together are always
//! the true pattern.

use std::sync::Arc;

use fearless_simd::Level;
use foldhash::HashMap;

use super::field::{CENTRE, Field, Outlier, ROOM, ROUND, Report, Side};
use crate::automata::study::objects::{Cluster, Isotropic, Orbit, Orbits};
use crate::automata::world::cells::Word;
use crate::automata::world::{Cells, Rect};
use crate::text::Fault;

/// The rounds between two looks for ships and for a period. They are 24 generations, which most
/// periods divide.
const STAGE: i64 = 6;
/// How far the fence stays from a ship. Cells may spread for one more round, and must then still be
/// unable to affect the ship.
const CLEARANCE: i64 = ROUND + 2;
/// An outlier is tested for ships only if it takes at most this many blocks.
const OUTLIER_BLOCKS: u32 = 24;

/// Beyond either limit the soup is given up, and left to the general engine.
const MOST_SHIPS: usize = 200;
const MOST_GENERATIONS: i64 = 60_000;

/// The changes of each stage are compared with those of a checkpoint, which is renewed after this
/// many stages. Five stages are 120 generations, enough for period 15. An older soup renews its
/// checkpoint less often, and so finds longer periods.
const FIRST_CHECKPOINT_INTERVAL: i64 = 5;

/// The cache of clumps is emptied when it has more entries than this.
const MOST_CLUMPS: usize = 20_000;

/// How often each rare path was taken, so that a test can tell that it has covered them all.
#[cfg(test)]
#[derive(Debug, Default)]
pub struct Tally {
    pub ships_taken_off: u64,
    pub ships_put_back: u64,
    pub long_periods: u64,
    pub large_clumps: u64,
}

#[cfg(test)]
thread_local! {
    pub static TALLY: std::cell::RefCell<Tally> = Default::default();
}

/// The orbit of each cluster that a soup leaves.
type AshOrbits = Vec<Arc<Orbit>>;

/// A live cell, or a ship that has to be put back, lies outside the field.
struct Outgrown;

/// Why a soup was not run to its end.
enum Abort {
    /// The soup is too large or lasts too long for the field.
    GivenUp,
    Failed(Fault),
}

impl From<Outgrown> for Abort {
    fn from(_: Outgrown) -> Self {
        Self::GivenUp
    }
}

impl From<Fault> for Abort {
    fn from(fault: Fault) -> Self {
        Self::Failed(fault)
    }
}

/// A piece of the ash that is not in the cache.
struct UnknownClump {
    /// Its key in the cache. None for what is too large to be cached.
    rows: Option<Box<[u64]>>,
    cells: Cells,
    envelope: Cells,
}

/// Watches one side of the field for ships. It is a cheap filter before the exact test.
#[derive(Default)]
struct ShipDetector {
    /// How far the cells reached towards this side at the last look.
    end: Option<i64>,
    /// The population of the outlier at the last look.
    population: Option<u32>,
    /// For how many more stages an outlier is looked for, unless the end moves out again.
    stages_to_watch: u32,
}

impl ShipDetector {
    /// The outlier on this side, if it behaves like ships: it has lately pushed the end of the
    /// pattern outward, and its population is what it was a stage ago.
    fn look(&mut self, field: &Field, side: Side, bounds: Rect) -> Option<Outlier> {
        let end = side.span(bounds).end;
        if self.end.replace(end).is_some_and(|before| end > before) {
            // The bounds are in whole blocks, and a glider takes several stages to cross a stack.
            self.stages_to_watch = if matches!(side, Side::East | Side::West) { 3 } else { 1 };
        }
        let before = self.population.take();
        self.stages_to_watch = self.stages_to_watch.checked_sub(1)?;
        let outlier = field.outlier(side, OUTLIER_BLOCKS)?;
        self.population = Some(outlier.population);
        (self.population == before).then_some(outlier)
    }
}

/// Runs one soup after another under one rule.
pub struct SoupRunner {
    field: Field,
    /// How far the current soup has been run.
    pub generation: i64,
    /// The ships that have been taken off the field.
    ships: Vec<Cluster>,
    /// One for each [`Side`].
    detectors: [ShipDetector; 4],
    /// A cache of the orbits in each clump that has been met, by the clump's rows.
    clumps: HashMap<Box<[u64]>, AshOrbits>,
}

impl SoupRunner {
    pub fn new(rule: &Isotropic, level: Level) -> Self {
        Self {
            field: Field::new(&rule.local, level),
            generation: 0,
            ships: Vec::new(),
            detectors: Default::default(),
            clumps: HashMap::default(),
        }
    }

    /// What `soup` leaves. None if it outgrows the field, or takes too long.
    pub fn settle(
        &mut self,
        soup: &Cells,
        orbits: &mut Orbits,
    ) -> Result<Option<AshOrbits>, Fault> {
        let bounds = soup.bounds();
        let (x, y) = (bounds.left + bounds.width / 2, bounds.top + bounds.height / 2);
        self.field.clear();
        self.field.toggle(&soup.translated(CENTRE.0 - x, CENTRE.1 - y));
        (self.generation, self.detectors) = Default::default();
        self.ships.clear();
        match self.run_until_settled(orbits) {
            Ok(ash) => Ok(Some(ash)),
            Err(Abort::GivenUp) => Ok(None),
            Err(Abort::Failed(fault)) => Err(fault),
        }
    }

    fn run_until_settled(&mut self, orbits: &mut Orbits) -> Result<AshOrbits, Abort> {
        // `checkpoint` is the hash of the changes in an earlier stage, which was `stages` ago.
        let (mut checkpoint, mut stages, mut interval) = (None, 0, FIRST_CHECKPOINT_INTERVAL);
        while self.generation < MOST_GENERATIONS && self.ships.len() < MOST_SHIPS {
            let Report { changes, is_asleep, .. } = self.run(STAGE)?;
            stages += 1;
            if is_asleep {
                self.field.trace();
                return self.collect_ash(ROUND, orbits);
            }
            if checkpoint == Some(changes) {
                #[cfg(test)]
                TALLY.with_borrow_mut(|tally| tally.long_periods += 1);
                if self.comes_back(stages * STAGE)? {
                    return self.collect_ash(stages * STAGE * ROUND, orbits);
                }
                // The match was a coincidence, so the checkpoint is renewed at once.
                stages = interval;
            }
            if stages == interval {
                (checkpoint, stages) = (Some(changes), 0);
                interval = FIRST_CHECKPOINT_INTERVAL.max(self.generation / (8 * STAGE * ROUND));
            }
            self.take_off_ships(orbits)?;
        }
        Err(Abort::GivenUp)
    }

    /// Runs `rounds` rounds, or until the field is asleep, and moves the fence when it is reached.
    fn run(&mut self, rounds: i64) -> Result<Report, Outgrown> {
        let mut whole = Report::default();
        while whole.rounds < rounds && !whole.is_asleep {
            let report = self.field.run(rounds - whole.rounds);
            self.generation += report.rounds * ROUND;
            let ship_count = self.ships.len();
            if report.is_at_fence {
                self.move_fence()?;
            }
            // A ship that has been put back wakes the field.
            let is_asleep = report.is_asleep && self.ships.len() == ship_count;
            let changes = whole.changes.rotate_left(1) ^ report.changes;
            whole = Report { rounds: whole.rounds + report.rounds, changes, is_asleep, ..report };
        }
        Ok(whole)
    }

    /// Runs and traces `rounds` rounds, and says whether the cells are then as they were. The
    /// envelope stays on the field only if they are.
    fn comes_back(&mut self, rounds: i64) -> Result<bool, Outgrown> {
        let before = (self.field.cells(), self.ships.len());
        let traced = (0..rounds).try_for_each(|_| {
            self.field.trace();
            self.run(1).map(drop)
        });
        let is_back = traced.is_ok() && before == (self.field.cells(), self.ships.len());
        if !is_back {
            self.field.take_envelope();
        }
        traced.map(|()| is_back)
    }

    /// The orbits of the ships, and of all that is on the field. The field must have been traced
    /// for a whole `period`.
    fn collect_ash(&mut self, period: i64, orbits: &mut Orbits) -> Result<AshOrbits, Abort> {
        if self.clumps.len() > MOST_CLUMPS {
            self.clumps.clear();
        }
        let (mut found, mut unknown) = (Vec::with_capacity(64), Vec::new());
        let is_done = self.field.take_clumps(|clump| match self.clumps.get(clump.cells) {
            Some(known) => found.extend_from_slice(known),
            None => unknown.push(UnknownClump {
                rows: Some(clump.cells.into()),
                cells: cells_of(clump.cells),
                envelope: cells_of(clump.envelope),
            }),
        });
        found.extend(self.ships.drain(..).map(|ship| ship.orbit));
        if !is_done {
            #[cfg(test)]
            TALLY.with_borrow_mut(|tally| tally.large_clumps += 1);
            let envelope = self.field.take_envelope();
            let cells = self.field.cells().intersection(&envelope);
            unknown.push(UnknownClump { rows: None, cells, envelope });
        }
        for UnknownClump { rows, cells, envelope } in unknown {
            let clusters = orbits.clusters(&cells, &envelope, 0, period)?.ok_or(Abort::GivenUp)?;
            let learnt = Vec::from_iter(clusters.into_iter().map(|cluster| cluster.orbit));
            found.extend_from_slice(&learnt);
            if let Some(rows) = rows {
                self.clumps.insert(rows, learnt);
            }
        }
        Ok(found)
    }

    /// Takes at most one outlier off the field: one that consists only of ships which move outward
    /// and can never meet another ship that has been taken off.
    fn take_off_ships(&mut self, orbits: &mut Orbits) -> Result<(), Abort> {
        let Some(bounds) = self.field.bounds() else { return Ok(()) };
        for side in Side::ALL {
            let Some(outlier) = self.detectors[side as usize].look(&self.field, side, bounds)
            else {
                continue;
            };
            // `may_meet` below checks that the ships keep apart, so they need no true envelope.
            let cells = self.field.cells_of(&outlier);
            let Some(ships) = orbits.clusters(&cells, &cells, self.generation, STAGE * ROUND)?
            else {
                continue;
            };
            let is_leaving = |(at, ship): (usize, &Cluster)| {
                let mut others = self.ships.iter().chain(&ships[..at]);
                side.gain(ship.orbit.shift) > 0
                    && !others.any(|other| ship.may_meet(other, self.generation, 2))
            };
            if ships.iter().enumerate().all(is_leaving) {
                #[cfg(test)]
                TALLY.with_borrow_mut(|tally| tally.ships_taken_off += ships.len() as u64);
                self.field.toggle(&cells);
                self.ships.extend(ships);
                return Ok(self.move_fence()?);
            }
        }
        Ok(())
    }

    /// Sets the fence as far out as the ships allow. Each ship limits one side: of the sides that
    /// it moves towards, the one where it is furthest ahead of the cells. A ship that is not far
    /// enough ahead on any is put back on the field.
    fn move_fence(&mut self) -> Result<(), Outgrown> {
        let Some(bounds) = self.field.bounds() else { return Ok(()) };
        if !ROOM.contains(bounds) {
            return Err(Outgrown);
        }
        let mut limits = Side::ALL.map(|side| side.span(ROOM).end);
        for (at, ship) in self.ships.iter().enumerate() {
            let path = ship.path_from(self.generation);
            let limit = |side: Side| side.span(path.start).start - CLEARANCE;
            let lead = |side: &Side| limit(*side) - side.span(bounds).end;
            let ways = Side::ALL.into_iter().filter(|side| side.gain(path.direction) > 0);
            let Some(side) = ways.max_by_key(lead).filter(|side| lead(side) >= 0) else {
                if !ROOM.contains(path.start) {
                    return Err(Outgrown);
                }
                #[cfg(test)]
                TALLY.with_borrow_mut(|tally| tally.ships_put_back += 1);
                self.field.toggle(&self.ships.remove(at).cells_at(self.generation));
                return self.move_fence();
            };
            limits[side as usize] = limits[side as usize].min(limit(side));
        }
        let [north, east, south, west] = limits;
        self.field.set_fence(Rect {
            left: -west,
            top: -north,
            width: west + east,
            height: north + south,
        });
        Ok(())
    }
}

fn cells_of(rows: &[u64]) -> Cells {
    Cells::from_words((0..).zip(rows).map(|(y, &bits)| Word { y, x: 0, bits }).collect())
}
