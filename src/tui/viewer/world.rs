//! The world in the viewer. It steps the engine, restarts it after an edit, and feeds each
//! generation to the chart and to the recording.

use anyhow::Result;

use super::chart::Chart;
use crate::automata::engine::{Engine, Settings};
use crate::automata::format::writer::{Format, FrameWriter};
use crate::automata::study::adaptivity::DisturbanceTracker;
use crate::automata::study::history::Length;
use crate::automata::{Frame, Generation};
use crate::text::Output;

pub struct Playground {
    frame: Frame,
    settings: Settings,
    /// `None` after an edit, until the next step makes a new engine.
    engine: Option<Engine>,
    pub chart: Chart,
    watch: DisturbanceTracker,
    recording: Option<Recording>,
}

/// Writes the run to a file. A generation is written when it is over, so it includes all that was
/// painted into it.
struct Recording {
    output: Output,
    writer: FrameWriter,
    has_begun: bool,
}

/// Watches for disturbances and recoveries. Disturbances that are closer together than the window
/// over which throughput is measured count as one.
fn watch_for(frame: &Frame) -> DisturbanceTracker {
    DisturbanceTracker::joining(frame.world.width.unwrap_or(0) as Generation)
}

impl Playground {
    pub fn new(frame: Frame, settings: Settings, recording: Option<Output>) -> Self {
        let writer = FrameWriter::new(Format::Rle);
        let recording = recording.map(|output| Recording { output, writer, has_begun: false });
        let (chart, watch) = (Chart::new(&frame), watch_for(&frame));
        Self { frame, settings, engine: None, chart, watch, recording }
    }

    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    pub fn is_recorded(&self) -> bool {
        self.recording.is_some()
    }

    pub fn edit(&mut self) -> &mut Frame {
        self.engine = None;
        self.chart.note_edit();
        &mut self.frame
    }

    /// Starts afresh from `frame`, but keeps the characters for live and dead cells. A recording
    /// that has begun keeps counting its generations, so that it stays one stream.
    pub fn replace(&mut self, mut frame: Frame) {
        if self.recording.as_ref().is_some_and(|recording| recording.has_begun) {
            frame.generation = self.frame.generation;
        }
        (self.engine, self.chart, self.watch) = (None, Chart::new(&frame), watch_for(&frame));
        self.frame = Frame { glyphs: self.frame.glyphs, ..frame };
    }

    pub fn step(&mut self) -> Result<()> {
        let generation = Length::Generations(1).end(&self.frame)?;
        let mut engine = self
            .engine
            .take()
            .map_or_else(|| Engine::new(&self.frame, self.settings, Generation::MAX, 1), Ok)?;
        let flipped = engine.advance_counting_flips()?;
        // The flow is that of the step from a frame.
        let traffic = self.frame.rule.traffic.as_ref().map(|_| self.watch.see(&self.frame));
        let flow = traffic.transpose()?.map(|reading| reading.flow);
        self.watch.keep_latest();
        self.record()?;
        (self.frame.generation, self.frame.cells, self.frame.flipped) =
            (generation, engine.contents(), Some(flipped));
        self.engine = Some(engine);
        let population = || u64::try_from(self.frame.population()).unwrap_or(u64::MAX) as f64;
        self.chart.add(flow.unwrap_or_else(population));
        Ok(())
    }

    pub fn last_recovery(&self) -> Option<String> {
        self.watch.open.back().map(|disturbance| disturbance.words())
    }

    fn record(&mut self) -> Result<()> {
        let Some(recording) = &mut self.recording else { return Ok(()) };
        recording.has_begun = true;
        Ok(recording.writer.write(&self.frame, &recording.output)?)
    }

    pub fn finish_recording(&mut self) -> Result<()> {
        self.record()?;
        Ok(self.recording.take().map_or(Ok(()), |recording| recording.output.finish())?)
    }
}
