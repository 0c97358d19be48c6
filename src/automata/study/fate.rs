//! Finds the generation at which a pattern repeats itself.
//!
//! Only a hash of each generation is kept. When one comes up again, the earlier generation is
//! computed once more and compared cell by cell, so the answer is exact.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::quality::FixedState;

use crate::automata::Remedy;
use crate::automata::engine::{Engine, Settings};
use crate::automata::frame::Frame;
use crate::automata::world::{Cells, Generation, Topology};
use crate::text::{Fault, fault};

const MOST_GENERATIONS: usize = 10_000_000;

/// Whether a pattern that has moved along an unbounded axis counts as a repeat.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Travel {
    Repeats,
    Differs,
}

/// Says which earlier generation the current one repeats, and how far it has moved since.
pub struct Repeat {
    pub earlier: Generation,
    pub shift: (i64, i64),
}

/// Is shown consecutive generations, and notices the first that repeats an earlier one.
pub struct RepeatFinder {
    start: Frame,
    settings: Settings,
    travel: Travel,
    /// Each generation under its hash. After a collision, the next free key is used.
    generations: HashMap<u64, Generation>,
}

impl RepeatFinder {
    /// `start` must be the first frame that is recorded.
    pub fn new(start: &Frame, settings: Settings, travel: Travel) -> Self {
        Self { start: start.clone(), settings, travel, generations: HashMap::default() }
    }

    /// Adds the next generation, and says if it repeats an earlier one.
    pub fn record(&mut self, frame: &Frame) -> Result<Option<Repeat>, Fault> {
        if frame.rule.dynamics.is_stochastic() {
            return Err(fault!("{} is stochastic, so no state of it is stable", frame.rule));
        }
        let (shape, (x, y)) = self.anchored(&*frame.cells.listed()?);
        let phase = |generation, corner| frame.rule.dynamics.parity(generation, corner);
        let mut key = FixedState::default().hash_one((&shape, phase(frame.generation, (x, y))));
        while let Some(&earlier) = self.generations.get(&key) {
            let steps = earlier - self.start.generation;
            let mut engine = Engine::new(&self.start, self.settings, steps, steps)?;
            engine.advance(steps)?;
            let (earlier_shape, (old_x, old_y)) = self.anchored(&*engine.contents().listed()?);
            if earlier_shape == shape
                && phase(earlier, (old_x, old_y)) == phase(frame.generation, (x, y))
            {
                return Ok(Some(Repeat { earlier, shift: (x - old_x, y - old_y) }));
            }
            key = key.wrapping_add(1);
        }
        if self.generations.len() > MOST_GENERATIONS {
            return Err(Fault::new("nothing has repeated within the limit of 10^7 generations"));
        }
        self.generations.insert(key, frame.generation);
        Ok(None)
    }

    /// Moves the cells to the origin along each axis where their place does not matter, and also
    /// returns where they were.
    fn anchored(&self, cells: &Cells) -> (Cells, (i64, i64)) {
        let (bounds, Topology { width, height, .. }) = (cells.bounds(), self.start.world);
        let free = |side: Option<i64>, at| {
            if side.is_none() && self.travel == Travel::Repeats { at } else { 0 }
        };
        let (x, y) = (free(width, bounds.left), free(height, bounds.top));
        (cells.translated(-x, -y), (x, y))
    }
}

/// A bare grid is assumed to end at its edge. This runs `start` again with room round it, and gives
/// the user a note if the result differs from `end`.
pub fn note_edge(start: &Frame, end: &Frame, settings: Settings) -> Result<(), Fault> {
    /// A cell that gets this far from the grid has changed the outcome, whatever happens to it
    /// there.
    const ROOM: i64 = 16;
    if !start.is_edge_assumed {
        return Ok(());
    }
    let widened = |side: Option<i64>| side.map(|side| side + 2 * ROOM);
    let world = Topology {
        width: widened(start.world.width),
        height: widened(start.world.height),
        ..start.world
    };
    let cells = start.cells.listed()?.translated(ROOM, ROOM).into();
    let steps = end.generation - start.generation;
    let mut engine = Engine::new(&Frame { world, cells, ..start.clone() }, settings, steps, steps)?;
    engine.advance(steps)?;
    if *engine.contents().listed()? != end.cells.listed()?.translated(ROOM, ROOM) {
        settings.monitor.note(
            Fault::new("the edge of the grid has changed the outcome").with(Remedy::RemoveEdge),
        );
    }
    Ok(())
}

/// How a pattern ends, for a whole world and without splitting it into objects.
pub struct Fate {
    /// The first generation that comes again, and its period. None if nothing has repeated.
    pub cycle: Option<(Generation, Generation)>,
    pub shift: (i64, i64),
    /// The population at the start of the cycle, or else in the last generation.
    pub population: u64,
}

impl Fate {
    /// Runs `frame` until it repeats, but not beyond generation `end`.
    pub fn of(mut frame: Frame, end: Generation, settings: Settings) -> Result<Self, Fault> {
        settings.monitor.begin("generations", (end - frame.generation).try_into().ok());
        let mut repeat_finder = RepeatFinder::new(&frame, settings, Travel::Repeats);
        let mut engine = Engine::new(&frame, settings, end - frame.generation, 1)?;
        loop {
            let repeat = repeat_finder.record(&frame)?;
            let population = frame.cells.listed()?.population();
            let cycle =
                repeat.as_ref().map(|repeat| (repeat.earlier, frame.generation - repeat.earlier));
            let cycle = cycle.or((population == 0).then_some((frame.generation, 1)));
            if cycle.is_some() || frame.generation == end {
                note_edge(&repeat_finder.start, &frame, settings)?;
                return Ok(Self {
                    cycle,
                    shift: repeat.map_or((0, 0), |repeat| repeat.shift),
                    population,
                });
            }
            engine.advance(1)?;
            (frame.generation, frame.cells) = (frame.generation + 1, engine.contents());
        }
    }

    pub fn kind(&self) -> &'static str {
        match self.cycle {
            _ if self.population == 0 => "extinct",
            None => "unsettled",
            Some((_, period)) => kind_of(period, self.shift),
        }
    }
}

/// What a pattern is called that comes back after `period`, moved by `shift`.
pub fn kind_of(period: Generation, shift: (i64, i64)) -> &'static str {
    match period {
        _ if shift != (0, 0) => "spaceship",
        1 => "still-life",
        _ => "oscillator",
    }
}
