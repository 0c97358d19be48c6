//! Runs a soup on the field until it has settled. That is proved, and not guessed.
//!
//! A ship that has left the rest behind would keep the field awake for ever, so it is taken off.
//! Its place in any generation is still known, and a *fence* is set short of it. When a cell gets
//! to the fence, the fence is moved out as far as the ships have gone since. A ship that has not
//! gone far enough is put back. So the field and the ships together are always the true pattern.

use std::sync::Arc;

use fearless_simd::Level;
use foldhash::HashMap;

use super::field::{CENTRE, Field, Outpost, ROOM, ROUND, Report, Side};
use crate::automata::study::objects::{Isotropic, Orbit, Orbits, Thing};
use crate::automata::world::cells::Word;
use crate::automata::world::{Cells, Rect};
use crate::text::Fault;

/// The rounds between two looks for ships and for a period. Most periods divide their 24 generations.
const STAGE: i64 = 6;
/// A cell may spread for a round, and must then still be out of a ship's reach.
const CLEARANCE: i64 = ROUND + 2;
/// What has got away from the rest may be ships if it lies in at most so many blocks.
const OUTPOST_BLOCKS: u32 = 24;

/// With more than this, the soup is handed to the general engine.
const MOST_SHIPS: usize = 200;
const MOST_GENERATIONS: i64 = 60_000;
/// The blocks that change in a stage are compared with those of an earlier one, up to so many stages
/// back at first, which finds period 15.
const FIRST_PATIENCE: i64 = 5;

const MOST_PATCHES: usize = 20_000;

/// How often each way was taken.
#[derive(Default)]
pub struct Tally {
    pub ships_taken_off: u64,
    pub ships_put_back: u64,
    pub long_periods: u64,
    pub large_patches: u64,
}

/// Watches one side of the field for ships.
#[derive(Default)]
struct Lookout {
    /// How far the cells went that way at the last look, and the population of their outpost.
    end: Option<i64>,
    population: Option<u32>,
    stages_to_watch: u32,
}

impl Lookout {
    /// Ships push the end outward, and have the same population after a stage.
    fn look(&mut self, field: &Field, side: Side, bounds: Rect) -> Option<Outpost> {
        let end = side.span(bounds).1;
        if self.end.replace(end).is_some_and(|before| end > before) {
            // A glider takes some stages to cross a strip.
            self.stages_to_watch = if matches!(side, Side::East | Side::West) { 3 } else { 1 };
        }
        let before = self.population.take();
        self.stages_to_watch = self.stages_to_watch.checked_sub(1)?;
        let outpost = field.outpost(side, OUTPOST_BLOCKS)?;
        self.population = Some(outpost.population);
        (self.population == before).then_some(outpost)
    }
}

pub struct Dish {
    field: Field,
    pub generation: i64,
    ships: Vec<Thing>,
    lookouts: [Lookout; 4],
    /// What is in each patch that was met, by its rows.
    patches: HashMap<Box<[u64]>, Vec<Arc<Orbit>>>,
    pub tally: Tally,
}

impl Dish {
    pub fn new(rule: &Isotropic, level: Level) -> Self {
        let field = Field::new(&rule.local, level);
        Self {
            field,
            generation: 0,
            ships: Vec::new(),
            lookouts: Default::default(),
            patches: HashMap::default(),
            tally: Tally::default(),
        }
    }

    /// What `soup` leaves. None if it outgrows the field, or takes too long.
    pub fn settle(
        &mut self,
        soup: &Cells,
        orbits: &mut Orbits,
    ) -> Result<Option<Vec<Arc<Orbit>>>, Fault> {
        let bounds = soup.bounds();
        let middle = (bounds.left + bounds.width / 2, bounds.top + bounds.height / 2);
        self.field.clear();
        self.field.toggle(&soup.translated(CENTRE.0 - middle.0, CENTRE.1 - middle.1));
        (self.generation, self.lookouts) = Default::default();
        self.ships.clear();
        let (mut marked, mut stages, mut patience) = (None, 0, FIRST_PATIENCE);
        while self.generation < MOST_GENERATIONS && self.ships.len() < MOST_SHIPS {
            let Some(Report { changes, is_asleep, .. }) = self.run(STAGE) else { break };
            stages += 1;
            if is_asleep {
                self.field.trace();
                return self.gather(ROUND, orbits);
            }
            if marked == Some(changes) {
                self.tally.long_periods += 1;
                match self.comes_back(stages * STAGE) {
                    Some(true) => return self.gather(stages * STAGE * ROUND, orbits),
                    Some(false) => stages = patience,
                    None => break,
                }
            }
            if stages == patience {
                (marked, stages) = (Some(changes), 0);
                patience = FIRST_PATIENCE.max(self.generation / (8 * STAGE * ROUND));
            }
            if self.take_off_ships(orbits)?.is_none() {
                break;
            }
        }
        Ok(None)
    }

    /// None if the pattern has outgrown the field.
    fn run(&mut self, rounds: i64) -> Option<Report> {
        let mut whole = Report::default();
        while whole.rounds < rounds && !whole.is_asleep {
            let report = self.field.run(rounds - whole.rounds);
            self.generation += report.rounds * ROUND;
            let ship_count = self.ships.len();
            if report.is_at_fence {
                self.move_fence()?;
            }
            let is_asleep = report.is_asleep && self.ships.len() == ship_count;
            let changes = whole.changes.rotate_left(1) ^ report.changes;
            whole = Report { rounds: whole.rounds + report.rounds, changes, is_asleep, ..report };
        }
        Some(whole)
    }

    /// Runs, and leaves the envelope on the field if it is then as it was.
    fn comes_back(&mut self, rounds: i64) -> Option<bool> {
        let before = (self.field.cells(), self.ships.len());
        let is_whole = (0..rounds).all(|_| {
            self.field.trace();
            self.run(1).is_some()
        });
        let is_back = is_whole && before == (self.field.cells(), self.ships.len());
        if !is_back {
            self.field.take_envelope();
        }
        is_whole.then_some(is_back)
    }

    /// What is on a field that has been traced for its period, and the ships.
    fn gather(
        &mut self,
        period: i64,
        orbits: &mut Orbits,
    ) -> Result<Option<Vec<Arc<Orbit>>>, Fault> {
        if self.patches.len() > MOST_PATCHES {
            self.patches.clear();
        }
        let (mut found, mut unknown) = (Vec::with_capacity(64), Vec::new());
        let is_done = self.field.take_patches(|patch| match self.patches.get(patch.cells) {
            Some(known) => found.extend_from_slice(known),
            None => unknown.push((
                Some(patch.cells.into()),
                cells_of(patch.cells),
                cells_of(patch.envelope),
            )),
        });
        found.extend(self.ships.drain(..).map(|ship| ship.orbit));
        if !is_done {
            self.tally.large_patches += 1;
            let envelope = self.field.take_envelope();
            unknown.push((None, self.field.cells().intersection(&envelope), envelope));
        }
        for (rows, cells, envelope) in unknown {
            let Some(things) = orbits.things(&cells, &envelope, 0, period)? else {
                return Ok(None);
            };
            let things = Vec::from_iter(things.into_iter().map(|thing| thing.orbit));
            found.extend_from_slice(&things);
            self.patches.extend(rows.zip(Some(things)));
        }
        Ok(Some(found))
    }

    fn take_off_ships(&mut self, orbits: &mut Orbits) -> Result<Option<()>, Fault> {
        let Some(bounds) = self.field.bounds() else { return Ok(Some(())) };
        for side in Side::ALL {
            let Some(outpost) = self.lookouts[side as usize].look(&self.field, side, bounds) else {
                continue;
            };
            // Whether the ships keep out of each other's way is asked below, so no envelope is needed.
            let cells = self.field.cells_of(&outpost);
            let Some(ships) = orbits.things(&cells, &cells, self.generation, STAGE * ROUND)? else {
                continue;
            };
            let is_leaving = |(at, ship): (usize, &Thing)| {
                let mut others = self.ships.iter().chain(&ships[..at]);
                side.gain(ship.orbit.shift) > 0
                    && !others.any(|it| ship.may_meet(it, self.generation, 2))
            };
            if ships.iter().enumerate().all(is_leaving) {
                self.tally.ships_taken_off += ships.len() as u64;
                self.field.toggle(&cells);
                self.ships.extend(ships);
                return Ok(self.move_fence());
            }
        }
        Ok(Some(()))
    }

    /// None if a cell, or a ship that has to be put back, lies outside the field.
    fn move_fence(&mut self) -> Option<()> {
        let Some(bounds) = self.field.bounds() else { return Some(()) };
        ROOM.contains(bounds).then_some(())?;
        let mut limits = Side::ALL.map(|side| side.span(ROOM).1);
        for (at, ship) in self.ships.iter().enumerate() {
            let path = ship.path_from(self.generation);
            let limit = |side: Side| side.span(path.start).0 - CLEARANCE;
            let lead = |side: &Side| limit(*side) - side.span(bounds).1;
            let ways = Side::ALL.into_iter().filter(|side| side.gain(path.direction) > 0);
            let Some(side) = ways.max_by_key(lead).filter(|side| lead(side) >= 0) else {
                ROOM.contains(path.start).then_some(())?;
                self.tally.ships_put_back += 1;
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
        Some(())
    }
}

fn cells_of(rows: &[u64]) -> Cells {
    Cells::from_words((0..).zip(rows).map(|(y, &bits)| Word { y, x: 0, bits }).collect())
}
