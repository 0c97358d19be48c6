//! A stream is a history: frames on the input pass through, and work goes on from the last.

use std::collections::BTreeSet;

use anyhow::Result;
use fearless_simd::Level;

use super::engine::Dense;
use super::format::FrameReader;
use super::{Frame, Generation};
use crate::text::{Fault, console};

/// Which frames to show, of those passed through and those computed.
pub enum Selection {
    All,
    Last,
    /// The multiples of this, and the last.
    Every(Generation),
    /// Just these, running as far as they need.
    At(BTreeSet<Generation>),
}

impl Selection {
    /// Whether a generation is shown although it is not the last.
    fn includes(&self, generation: Generation) -> bool {
        match self {
            Self::All => true,
            Self::Last => false,
            Self::Every(step) => generation.is_multiple_of(*step),
            Self::At(generations) => generations.contains(&generation),
        }
    }

    /// The next generation to show after `generation`, up to `end`.
    fn next(&self, generation: Generation, end: Generation) -> Generation {
        let next = match self {
            Self::All => Some(generation + 1),
            Self::Last => None,
            Self::Every(step) => (generation / step + 1).checked_mul(*step),
            Self::At(generations) => generations.range(generation + 1..).next().copied(),
        };
        next.map_or(end, |next| next.min(end))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Length {
    Generations(Generation),
    Endless,
}

/// A change to the last frame of the input.
pub type Edit<'a> = Box<dyn FnOnce(&mut Frame) -> Result<()> + 'a>;

pub struct Plan<'a> {
    pub edit: Option<Edit<'a>>,
    pub length: Length,
    pub selection: Selection,
    pub level: Level,
}

/// Shows the selected frames of the input, and then of the generations that follow it.
pub fn extend(
    reader: &mut FrameReader,
    mut plan: Plan,
    mut show: impl FnMut(&Frame) -> Result<()>,
) -> Result<()> {
    let mut unseen = match &plan.selection {
        Selection::At(generations) => generations.clone(),
        _ => BTreeSet::new(),
    };
    // A frame that no edit can touch is shown without waiting to see whether it is the last.
    let is_eager = plan.edit.is_none();
    let mut last = reader.first()?;
    loop {
        unseen.remove(&last.generation);
        let is_selected = plan.selection.includes(last.generation);
        if is_selected && is_eager {
            show(&last)?;
        }
        let Some(next) = reader.next_after(&last)? else { break };
        if is_selected && !is_eager {
            show(&last)?;
        }
        last = next;
    }
    if let Some(missed) = unseen.range(..last.generation).next() {
        let cause =
            format!("generation {missed} is not in the input, which is at {}", last.generation);
        return Err(Fault::at(reader.frame_line(), cause).into());
    }
    if let Some(edit) = plan.edit.take() {
        edit(&mut last).map_err(|error| reader.locate(error))?;
    }
    let end = match (&plan.selection, plan.length) {
        (Selection::At(_), _) => unseen.last().copied().unwrap_or(last.generation),
        (_, Length::Endless) => Generation::MAX,
        (_, Length::Generations(count)) => {
            (last.generation.checked_add(count)).ok_or_else(|| {
                Fault::at(reader.frame_line(), "the last generation must be below 2^128")
            })?
        }
    };
    let is_due = match plan.selection.includes(last.generation) {
        true => !is_eager,
        false => last.generation == end && !matches!(plan.selection, Selection::At(_)),
    };
    if is_due {
        show(&last)?;
    }
    evolve(last, end, &plan, show)
}

fn evolve(
    mut frame: Frame,
    end: Generation,
    plan: &Plan,
    mut show: impl FnMut(&Frame) -> Result<()>,
) -> Result<()> {
    if frame.generation == end {
        return Ok(());
    }
    console::begin_task("generations", (end - frame.generation).try_into().ok());
    let mut engine = Dense::new(&frame, plan.level)?;
    frame.drawn = None;
    while frame.generation < end {
        let next = plan.selection.next(frame.generation, end);
        advance(&mut engine, next - frame.generation)?;
        (frame.generation, frame.cells, frame.flipped) =
            (next, engine.cells(), Some(engine.flipped()));
        show(&frame)?;
    }
    Ok(())
}

fn advance(engine: &mut Dense, mut generations: Generation) -> Result<(), Fault> {
    while generations > 0 {
        if generations > 2 && engine.is_settled() {
            generations = 2 - generations % 2;
        }
        engine.step()?;
        console::advance(1);
        generations -= 1;
    }
    Ok(())
}
