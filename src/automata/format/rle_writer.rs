//! Writes extended RLE frames. From the `x =` line on, the bytes are those that Golly writes.

use std::io::Write;

use super::notes;
use super::run_writer::RunWriter;
use crate::automata::frame::Frame;
use crate::automata::world::Rect;
use crate::text::Fault;

#[derive(Default)]
pub struct RleWriter {
    header: Vec<u8>,
    runs: RunWriter,
    has_begun: bool,
}

impl RleWriter {
    /// Passes the text of `frame` to `sink`, in whole lines.
    pub fn write(
        &mut self,
        frame: &Frame,
        mut sink: impl FnMut(&[u8]) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let cells = frame.cells.listed()?;
        let bounds = cells.bounds();
        self.header.clear();
        let source = frame.rule.source.as_ref().filter(|_| !self.has_begun);
        self.has_begun = true;
        push_header(frame, bounds, source.is_some(), &mut self.header)?;
        sink(&self.header)?;
        self.runs.write(&cells, bounds, frame.rule.state_count, &mut sink)?;
        source.map_or(Ok(()), |text| sink(text.as_bytes()))
    }
}

fn push_header(
    frame: &Frame,
    bounds: Rect,
    has_source: bool,
    text: &mut Vec<u8>,
) -> std::io::Result<()> {
    let (dx, dy) = if bounds.is_empty() { (0, 0) } else { frame.world.corner() };
    let Rect { left, top, width, height } = bounds.translated(dx, dy);
    writeln!(text, "#CXRLE Pos={left},{top} Gen={}", frame.generation)?;
    notes::write(frame, "#C", text)?;
    if has_source {
        writeln!(text, "#C definition=follows")?;
    }
    writeln!(text, "x = {width}, y = {height}, rule = {}{}", frame.rule, frame.world.suffix())
}
