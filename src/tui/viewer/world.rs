//! The world that is being played with, and the figures that its chart shows.

use std::collections::VecDeque;

use anyhow::Result;

use crate::automata::engine::{Engine, Settings};
use crate::automata::study::history::Length;
use crate::automata::study::stats::{self, Table};
use crate::automata::{Frame, Generation};

/// More than any terminal is wide.
const REMEMBERED_BARS: usize = 1000;

pub struct Playground {
    frame: Frame,
    settings: Settings,
    /// None after an edit, until the next step.
    engine: Option<Engine>,
    pub bars: VecDeque<f64>,
    /// The sum and the number of the figures in the bar that is under way.
    unfinished_bar: (f64, u32),
    table: Table,
}

impl Playground {
    pub fn new(frame: Frame, settings: Settings) -> Self {
        Self {
            frame,
            settings,
            engine: None,
            bars: VecDeque::new(),
            unfinished_bar: (0.0, 0),
            table: Table::default(),
        }
    }

    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    pub fn edit(&mut self) -> &mut Frame {
        self.engine = None;
        &mut self.frame
    }

    /// Starts afresh, in the same characters.
    pub fn replace(&mut self, frame: Frame) {
        *self = Self::new(Frame { glyphs: self.frame.glyphs, ..frame }, self.settings);
    }

    pub fn measure(&self) -> &'static str {
        stats::headline(&self.frame.rule).0
    }

    pub fn step(&mut self) -> Result<()> {
        let generation = Length::Generations(1).end(&self.frame)?;
        let mut engine = self
            .engine
            .take()
            .map_or_else(|| Engine::new(&self.frame, self.settings, Generation::MAX, 1), Ok)?;
        let flipped = engine.advance_counting_flips()?;
        (self.frame.generation, self.frame.cells, self.frame.flipped) =
            (generation, engine.contents(), Some(flipped));
        self.engine = Some(engine);

        let figure = self.table.headline_figure(&self.frame)?;
        let (_, per_bar) = stats::headline(&self.frame.rule);
        self.unfinished_bar = (self.unfinished_bar.0 + figure, self.unfinished_bar.1 + 1);
        if self.unfinished_bar.1 == per_bar {
            self.bars.push_back(std::mem::take(&mut self.unfinished_bar).0 / f64::from(per_bar));
            self.bars.drain(..self.bars.len().saturating_sub(REMEMBERED_BARS));
        }
        Ok(())
    }
}
