//! Writes extended RLE frames. From the `x =` line on, the bytes are those that Golly writes.

use std::io::Write;

use anyhow::Result;

use super::notes;
use super::runs::LETTER_COUNT;
use crate::automata::{Cells, Frame, Rect, State};
use crate::bits::ones;
use crate::text::number::push_integer;

const LINE_LENGTH: usize = 70;

/// Appends `frame` to `text`.
pub fn write(frame: &Frame, text: &mut Vec<u8>) -> Result<()> {
    let cells = frame.cells.listed()?;
    let bounds = cells.bounds();
    push_header(frame, bounds, text)?;
    let mut runs = Runs { line_start: text.len(), text };
    if frame.rule.state_count == 2 {
        push_two_states(&cells, bounds, &mut runs);
    } else {
        push_any_states(&cells, bounds, &mut runs);
    }
    text.push(b'\n');
    Ok(())
}

fn push_two_states(cells: &Cells, bounds: Rect, runs: &mut Runs) {
    let mut y = bounds.top;
    for row in cells.rows() {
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
}

fn push_any_states(cells: &Cells, bounds: Rect, runs: &mut Runs) {
    // The run that is not written yet ends just before `x`.
    let (mut x, mut y, mut length, mut current) = (bounds.left, bounds.top, 0, 0);
    for (point, state) in cells.points().zip(cells.states()) {
        if (point, state) != ((x, y), current) {
            runs.push_state(std::mem::take(&mut length), current);
            runs.push_wide(point.1 - y, b"$");
            runs.push_state(point.0 - if point.1 == y { x } else { bounds.left }, 0);
        }
        (x, y, length, current) = (point.0 + 1, point.1, length + 1, state);
    }
    runs.push_state(length, current);
    runs.push_wide(1, b"!");
}

fn push_header(frame: &Frame, bounds: Rect, text: &mut Vec<u8>) -> std::io::Result<()> {
    let (dx, dy) = if bounds.is_empty() { (0, 0) } else { frame.world.corner() };
    let Rect { left, top, width, height } = bounds.translated(dx, dy);
    writeln!(text, "#CXRLE Pos={left},{top} Gen={}", frame.generation)?;
    notes::write(frame, "#C", text)?;
    writeln!(text, "x = {width}, y = {height}, rule = {}{}", frame.rule, frame.world.topology())
}

struct Runs<'a> {
    text: &'a mut Vec<u8>,
    line_start: usize,
}

impl Runs<'_> {
    fn push_state(&mut self, length: i64, state: State) {
        match state
            .checked_sub(1)
            .map(|number| (number / LETTER_COUNT, b'A' + number % LETTER_COUNT))
        {
            None => self.push_wide(length, b"."),
            Some((0, letter)) => self.push_wide(length, &[letter]),
            Some((prefix, letter)) => self.push_wide(length, &[b'o' + prefix, letter]),
        }
    }

    /// Among more than two states, a run fits only if it would with a symbol of two columns.
    fn push_wide(&mut self, length: i64, symbol: &[u8]) {
        if length == 0 {
            return;
        }
        let digits = if length > 1 { length.ilog10() as usize + 1 } else { 0 };
        if self.text.len() - self.line_start + digits + 2 > LINE_LENGTH {
            self.text.push(b'\n');
            self.line_start = self.text.len();
        }
        if length > 1 {
            push_integer(self.text, length as u64);
        }
        self.text.extend_from_slice(symbol);
    }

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
