//! Writes extended RLE frames. From the `x =` line on, the bytes are those that Golly writes.

use std::io::Write;

use crate::automata::{Edge, Frame, Rect};
use crate::bits::ones;
use crate::text::number::push_integer;

const LINE_LENGTH: usize = 70;

/// Appends `frame` to `text`.
pub fn write(frame: &Frame, text: &mut Vec<u8>) {
    let bounds = frame.cells.bounds();
    push_header(frame, bounds, text).expect("a Vec takes any write");
    let mut runs = Runs { line_start: text.len(), text };
    let mut y = bounds.top;
    for row in frame.cells.rows() {
        runs.push(row[0].y - y, b'$');
        y = row[0].y;
        // Runs start and end where a cell differs from its left neighbour.
        let (mut run_start, mut is_alive, mut word_end) = (bounds.left, false, bounds.left);
        for word in row {
            if is_alive && word.x != word_end {
                runs.push(word_end - run_start, b'o');
                (run_start, is_alive) = (word_end, false);
            }
            for bit in ones(word.bits ^ (word.bits << 1 | u64::from(is_alive))) {
                let x = word.x + bit as i64;
                runs.push(x - run_start, if is_alive { b'o' } else { b'b' });
                (run_start, is_alive) = (x, !is_alive);
            }
            word_end = word.x + 64;
        }
        if is_alive {
            runs.push(word_end - run_start, b'o');
        }
    }
    runs.push(1, b'!');
    text.push(b'\n');
}

fn push_header(frame: &Frame, bounds: Rect, text: &mut Vec<u8>) -> std::io::Result<()> {
    let (dx, dy) = if bounds.is_empty() { (0, 0) } else { frame.world.corner() };
    let Rect { left, top, width, height } = bounds.translated(dx, dy);
    writeln!(text, "#CXRLE Pos={left},{top} Gen={}", frame.generation)?;
    if frame.world.edge == Edge::Border {
        writeln!(text, "#C edge=border")?;
    }
    writeln!(text, "x = {width}, y = {height}, rule = {}{}", frame.rule, frame.world.topology())
}

struct Runs<'a> {
    text: &'a mut Vec<u8>,
    line_start: usize,
}

impl Runs<'_> {
    #[inline]
    fn push(&mut self, length: i64, symbol: u8) {
        let start = self.text.len();
        match length {
            0 => return,
            // Most runs in a soup are this short, and which have a count cannot be predicted.
            1..=9 => {
                let is_single = length == 1;
                self.text.extend_from_slice(&[
                    if is_single { symbol } else { b'0' + length as u8 },
                    symbol,
                ]);
                self.text.truncate(start + 2 - usize::from(is_single));
            }
            _ => {
                push_integer(self.text, length as u64);
                self.text.push(symbol);
            }
        }
        if self.text.len() - self.line_start > LINE_LENGTH {
            self.text.insert(start, b'\n');
            self.line_start = start + 1;
        }
    }
}
