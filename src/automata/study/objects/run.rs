//! An engine whose cells are listed after each advance, and which counts the work that this takes.
//! Studies limit their work by that count and not by a clock, so they give up at the same point on
//! every machine.

use crate::automata::engine::{Engine, Settings};
use crate::automata::frame::Frame;
use crate::automata::world::{Cells, Generation};
use crate::text::Fault;

/// Stepping this many generations takes about as long as listing the cells of one.
const STEPS_PER_LOOK: u64 = 16;
/// Stepping this many generations and counting their cells takes about as long as listing one.
const COUNTS_PER_LOOK: u64 = 4;
/// Stepping this many cells of tiles takes about as long as listing one word.
const STEPPED_CELLS_PER_WORD: u64 = 512;

pub struct Run {
    engine: Engine,
    pub generation: i64,
    pub cells: Cells,
    /// The work so far. The unit is listing one word of cells.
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

    /// Runs `generations`, and appends the population of each to `populations`.
    pub fn count(&mut self, generations: i64, populations: &mut Vec<u64>) -> Result<(), Fault> {
        for _ in 0..generations {
            self.engine.advance(1)?;
            populations.push(self.engine.population()?);
        }
        self.arrive(generations, COUNTS_PER_LOOK).map(drop)
    }

    /// Lists the cells after the engine has run `generations`, and adds up the work.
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
