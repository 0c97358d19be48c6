//! A pattern that is looked at as it runs.

use crate::automata::engine::{Engine, Settings};
use crate::automata::frame::Frame;
use crate::automata::world::{Cells, Generation};
use crate::text::Fault;

/// About how many generations can be stepped, or stepped and counted, in the time that it takes to
/// look at one.
const STEPS_PER_LOOK: u64 = 16;
const COUNTS_PER_LOOK: u64 = 4;
/// The same for the cells of tiles, and one word that is looked at.
const STEPPED_CELLS_PER_WORD: u64 = 512;

pub struct Run {
    engine: Engine,
    pub generation: i64,
    pub cells: Cells,
    /// The words of cells that were looked at, and a share of those that were only stepped.
    pub work: u64,
}

impl Run {
    /// The generation of `frame` must be below 2^62. `length` is about how long it will be run.
    pub fn new(frame: &Frame, settings: Settings, length: i64) -> Result<Self, Fault> {
        Ok(Self {
            engine: Engine::new(frame, settings, length as Generation, 1)?,
            generation: frame.generation as i64,
            cells: frame.cells.listed()?.into_owned(),
            work: 0,
        })
    }

    pub fn advance(&mut self, generations: i64) -> Result<&Cells, Fault> {
        self.engine.advance(generations as Generation)?;
        self.arrive(generations, STEPS_PER_LOOK)
    }

    /// Adds the population of each of so many generations to a list.
    pub fn count(&mut self, generations: i64, populations: &mut Vec<u64>) -> Result<(), Fault> {
        for _ in 0..generations {
            self.engine.advance(1)?;
            populations.push(self.engine.population()?);
        }
        self.arrive(generations, COUNTS_PER_LOOK).map(drop)
    }

    fn arrive(&mut self, generations: i64, per_look: u64) -> Result<&Cells, Fault> {
        self.generation += generations;
        self.cells = self.engine.contents().into_listed()?;
        let work =
            (self.cells.words().len() as u64).saturating_mul(1 + generations as u64 / per_look);
        // A replicator may have few cells now, and have been all over a large area meanwhile.
        let stepping = std::mem::take(&mut self.engine.effort) / STEPPED_CELLS_PER_WORD;
        self.work = self.work.saturating_add(work.max(stepping));
        Ok(&self.cells)
    }
}
