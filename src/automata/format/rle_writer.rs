//! Writes extended RLE frames. From the `x =` line on, the bytes are exactly what Golly writes.

use std::io::Write;

use super::comment_writer::{self, Marks};
use super::comments;
use super::run_writer::RunWriter;
use super::{embedded, metadata};
use crate::automata::frame::Frame;
use crate::automata::world::Rect;
use crate::text::Fault;

#[derive(Default)]
pub struct RleWriter {
    header: Vec<u8>,
    pub runs: RunWriter,
    /// Whether a frame has been written. Only the first carries an embedded rule.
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
        let source = frame.rule.source.as_deref().filter(|_| !self.has_begun);
        self.has_begun = true;
        push_header(frame, bounds, source.unwrap_or_default(), &mut self.header)?;
        sink(&self.header)?;
        self.runs.write(&cells, bounds, frame.rule.state_count, &mut sink)
    }
}

fn push_header(
    frame: &Frame,
    bounds: Rect,
    rule_file: &str,
    text: &mut Vec<u8>,
) -> std::io::Result<()> {
    let (dx, dy) = if bounds.is_empty() { (0, 0) } else { frame.world.corner() };
    let Rect { left, top, width, height } = bounds.translated(dx, dy);
    writeln!(text, "#CXRLE Pos={left},{top} Gen={}", frame.generation)?;
    comment_writer::write(frame, Marks::Rle, text);
    metadata::write(frame, "#C", text)?;
    for line in rule_file.lines() {
        text.extend(
            [embedded::MARK.as_bytes(), &comments::without_nul(line.as_bytes()), b"\n"].concat(),
        );
    }
    writeln!(text, "x = {width}, y = {height}, rule = {}{}", frame.rule, frame.world.suffix())
}
