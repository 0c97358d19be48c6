//! The main loop of the commands that print, draw or measure frames.
//!
//! A stream of frames is a history. [`extend`] passes the frames of the input through, edits the
//! last one if that was asked for, and computes further generations from it. A [`Selection`] says
//! which frames are shown, and a [`FrameSink`] shows them:
//!
//! ```text
//! input frames --> last frame --> edit --> computed frames
//!      |                                        |
//!      +-------------> selection <--------------+
//!                          |
//!                         sink
//! ```

use std::collections::BTreeSet;

use super::fate::{RepeatFinder, Travel, note_edge};
use super::stats;
use crate::automata::engine::{Engine, Settings};
use crate::automata::format::{FrameReader, OutputCapacity};
use crate::automata::frame::{Frame, Glyphs};
use crate::automata::world::Generation;
use crate::text::Fault;

/// What a command does with frames: writes them, draws them, measures them.
pub trait FrameSink {
    fn show(&mut self, frame: &Frame) -> Result<(), Fault>;

    /// How many generations before each shown frame must be passed to
    /// [`see_unshown`](Self::see_unshown).
    fn lead_in(&self, _: &Frame) -> Generation {
        0
    }

    /// Receives a frame that is not to be shown, but may matter to later ones.
    fn see_unshown(&mut self, _: &Frame) -> Result<(), Fault> {
        Ok(())
    }

    /// Whether [`Frame::flipped`] is wanted.
    fn shows_flips(&self) -> bool {
        false
    }

    /// Whether the user sees where a bare grid ends.
    fn shows_edge(&self) -> bool {
        false
    }

    /// Whether the sink shows only the final frame, whatever the selection.
    fn wants_last_only(&self) -> bool {
        false
    }

    /// Whether frames must keep the comments of the input.
    fn shows_comments(&self) -> bool {
        false
    }

    /// What the sink's output can hold of a frame. None unless it writes frames, which could then
    /// replace the input.
    fn capacity(&self) -> Option<OutputCapacity> {
        None
    }

    /// The characters that the user has named as cells, which count on input too.
    fn named_glyphs(&self) -> Glyphs {
        Glyphs::default()
    }
}

/// Which frames to show, among the frames of the input and the computed ones.
pub enum Selection {
    All,
    Last,
    /// The generations that are multiples of this number, and the last one.
    Every(Generation),
    /// Exactly these generations. The run goes on as far as the last of them.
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

    /// About how many generations lie between two that are shown, in a run of `total`.
    fn stretch(&self, total: Generation) -> Generation {
        match self {
            Self::All => 1,
            Self::Last => total,
            Self::Every(step) => total.min(*step),
            Self::At(generations) => total / generations.len() as Generation,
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

/// How far to run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Length {
    Generations(Generation),
    Endless,
}

impl Length {
    /// The last generation of a run from `frame`.
    pub fn end(self, frame: &Frame) -> Result<Generation, Fault> {
        match self {
            Self::Endless => Ok(Generation::MAX),
            Self::Generations(count) => frame
                .generation
                .checked_add(count)
                .ok_or_else(|| "the last generation must be below 2^128".into()),
        }
    }
}

/// A change to the last frame of the input.
pub type Edit<'a> = Box<dyn FnOnce(&mut Frame) -> Result<(), Fault> + 'a>;

/// What a command wants done with a stream.
pub struct Plan<'a> {
    pub edit: Option<Edit<'a>>,
    pub length: Length,
    pub selection: Selection,
    /// Whether to stop early, at the first generation that is the same as an earlier one.
    pub until_stable: bool,
    pub engine: Settings,
}

/// Shows the selected frames of the input, and then of the generations that follow it.
pub fn extend(
    reader: &mut FrameReader,
    mut plan: Plan,
    sink: &mut impl FrameSink,
) -> Result<(), Fault> {
    let mut unseen = match &plan.selection {
        Selection::At(generations) => generations.clone(),
        _ => BTreeSet::new(),
    };
    // A frame that no edit can touch is shown without waiting to see whether it is the last.
    let is_eager = plan.edit.is_none();
    let counts_flips = sink.shows_flips();
    if sink.shows_comments() {
        reader.keep_comments();
    }
    reader.keep_if_replaced(sink.capacity().unwrap_or_default());
    let mut last = reader.first()?;
    loop {
        unseen.remove(&last.generation);
        let is_selected = plan.selection.includes(last.generation);
        if is_selected && is_eager {
            sink.show(&last)?;
        }
        let Some(mut next) = reader.next_after(&last)? else { break };
        let is_successor = next.generation - 1 == last.generation && next.world == last.world;
        if counts_flips && is_successor && next.flipped.is_none() {
            next.flipped = Some(next.cells.listed()?.difference_count(&*last.cells.listed()?));
        }
        if !is_selected {
            sink.see_unshown(&last)?;
            // The comments of a frame that is left out go with the next.
            last.comments.append(&mut next.comments);
            next.comments = last.comments;
        } else if !is_eager {
            sink.show(&last)?;
        }
        last = next;
    }
    if let Some(missed) = unseen.range(..last.generation).next() {
        let cause =
            format!("generation {missed} is not in the input, which is at {}", last.generation);
        return Err(Fault::at(reader.frame_line(), cause));
    }
    if let Some(edit) = plan.edit.take() {
        edit(&mut last).map_err(|error| reader.locate(error))?;
    }
    let end = match (&plan.selection, plan.length) {
        (Selection::At(_), _) => unseen.last().copied().unwrap_or(last.generation),
        (_, length) => length.end(&last).map_err(|error| reader.locate(error))?,
    };
    // The last input frame is shown now, unless it was shown as it came or is not selected.
    let is_due = match plan.selection.includes(last.generation) {
        true => !is_eager,
        false => last.generation == end && !matches!(plan.selection, Selection::At(_)),
    };
    if is_due {
        sink.show(&last)?;
    } else if !plan.selection.includes(last.generation) {
        sink.see_unshown(&last)?;
    }
    if is_due || plan.selection.includes(last.generation) {
        last.comments.clear();
    } else if last.generation == end && !last.comments.is_empty() {
        reader.pass_over("the comments of this frame, or of one before it");
    }
    evolve(last, end, &plan, sink)
}

/// Shows the selected generations after `frame`, up to `end`.
pub fn evolve(
    mut frame: Frame,
    end: Generation,
    plan: &Plan,
    sink: &mut impl FrameSink,
) -> Result<(), Fault> {
    if frame.generation == end {
        return Ok(());
    }
    stats::caution(&frame).into_iter().for_each(|note| plan.engine.monitor.note(note));
    plan.engine.monitor.begin("generations", (end - frame.generation).try_into().ok());
    let (lead_in, counts_flips) = (sink.lead_in(&frame), sink.shows_flips());
    let next_stop = |generation: Generation| match plan.until_stable {
        true => generation + 1,
        false => plan.selection.next(generation, end).saturating_sub(lead_in).max(generation + 1),
    };
    let stretch =
        if plan.until_stable { 1 } else { plan.selection.stretch(end - frame.generation) };
    let mut engine = Engine::new(&frame, plan.engine, end - frame.generation, stretch)?;
    let mut repeat_finder =
        plan.until_stable.then(|| RepeatFinder::new(&frame, plan.engine, Travel::Differs));
    let mut repeats =
        |frame: &Frame| repeat_finder.as_mut().map_or(Ok(None), |finder| finder.record(frame));
    repeats(&frame)?;
    // The start is kept, to tell the user if the edge of a bare grid has changed the result.
    let minds_edge = frame.is_edge_assumed && (plan.until_stable || !sink.shows_edge());
    let start = minds_edge.then(|| frame.clone());
    frame.drawn = None;
    loop {
        let next = next_stop(frame.generation);
        engine.advance(next - frame.generation - Generation::from(counts_flips))?;
        frame.flipped = counts_flips.then(|| engine.advance_counting_flips()).transpose()?;
        (frame.generation, frame.cells) = (next, engine.contents());
        let is_last = repeats(&frame)?.is_some() || next == end;
        if is_last || plan.selection.includes(next) {
            sink.show(&frame)?;
            frame.comments.clear();
        } else {
            sink.see_unshown(&frame)?;
        }
        if is_last {
            break;
        }
    }
    start.map_or(Ok(()), |start| note_edge(&start, &frame, plan.engine))
}
