//! Writes cells as the runs of RLE, in the lines that Golly would make of them.
//!
//! In a soup the length of the next run cannot be predicted, so a loop over runs would mispredict
//! most of its branches. A two-state row therefore goes through three passes with hardly a branch:
//!
//! ```text
//! cells         o o . . . o . o o o
//! boundaries    0   2     5 6 7     10      1. the set bits of `row ^ (row << 1)`
//! lengths       (0, 2)  (3, 1)  (1, 3)         as pairs of a dead and a live run
//! text          2o      3bo     b3o         2. each pair is copied from a table
//! lines                                     3. the text is cut at 70 columns
//! ```
//!
//! Rows with more states, or with very long runs, take a plainer path. A large frame is cut into
//! parts that are encoded on several threads, and only the last pass is sequential.

use super::PIECE;
use super::runs::LETTER_COUNT;
use crate::automata::world::cells::{Part, Word, WordStates};
use crate::automata::world::{Cells, Rect, State};
use crate::bits::{list_ones, nonzero_cells, ones};
use crate::text::batches::{Threads, share_out};
use crate::text::{Buffer, Fault};

const LINE_LENGTH: usize = 70;

/// Boundaries are turned into text once there are this many.
const MOST_BOUNDARIES: usize = 1024;

/// A boundary is stored as the low byte of its x, which is enough to measure a run of up to 255
/// cells. No run is longer as long as no word is full, and no word is further than this from the
/// one before.
const LONGEST_STRIDE: i64 = 192;

/// A piece of text of up to seven characters. The last byte is its length.
type Token = [u8; 8];

/// Appends a run of fewer than 1,000 cells to `token`.
const fn extended(mut token: Token, length: usize, symbol: u8) -> Token {
    let (mut width, mut unit) = (token[7] as usize, 100);
    while unit > 0 {
        if length >= unit && length > 1 {
            token[width] = b'0' + (length / unit % 10) as u8;
            width += 1;
        }
        unit /= 10;
    }
    token[width] = symbol;
    token[7] = width as u8 + (length > 0) as u8;
    token
}

/// The text of a dead run and then a live run of up to 15 cells, at the index `dead + 256 * alive`.
static PAIRS: [Token; 256 * 16] = {
    let (mut pairs, mut at) = ([[0; 8]; _], 0);
    while at < pairs.len() {
        pairs[at] = extended(extended([0; 8], at % 256, b'b'), at / 256, b'o');
        at += 1;
    }
    pairs
};

/// The words in a part, if there is only one thread.
const PART: usize = 512;
/// The words in a part, if there are several threads.
const PARALLEL_PART: usize = if cfg!(test) { 8 } else { 16 << 10 };

#[derive(Default)]
pub struct RunWriter {
    pub threads: Threads,
    /// One for each thread.
    encoders: Vec<RunEncoder>,
    /// The text of runs that have not been cut into lines yet.
    runs: Buffer,
    lines: Buffer,
}

/// Turns one part of a frame into the text of its runs.
#[derive(Default)]
struct RunEncoder {
    /// The end of the last run that was written, and then the boundaries that are still to be
    /// written.
    boundaries: Buffer,
    /// The distances between consecutive boundaries.
    lengths: Vec<u8>,
    runs: Buffer,
}

impl RunWriter {
    /// Writes `cells`, whose box is `bounds`, as far as the `!` and its line end.
    pub fn write(
        &mut self,
        cells: &Cells,
        bounds: Rect,
        state_count: usize,
        mut sink: impl FnMut(&[u8]) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let wanted = cells.words().len() / PARALLEL_PART;
        let threads = self.threads.up_to(wanted);
        self.encoders.resize_with(threads, RunEncoder::default);
        self.runs.length = 0;
        let (mut parts, mut y) =
            (cells.parts(if threads > 1 { PARALLEL_PART } else { PART }).peekable(), bounds.top);
        while parts.peek().is_some() {
            let parts = Vec::from_iter(parts.by_ref().take(threads));
            share_out(threads, self.encoders.iter_mut().zip(&parts), |(encoder, &part)| {
                encoder.encode(part, bounds.left, state_count)
            });
            for (at, part) in parts.iter().enumerate() {
                push(&mut self.runs, part.words[0].y - y, b'$');
                y = part.words[part.words.len() - 1].y;
                self.runs.push(self.encoders[at].runs.text());
                if self.runs.length > PIECE {
                    self.break_lines(state_count);
                    sink(self.lines.text())?;
                }
            }
        }
        push(&mut self.runs, 1, b'!');
        self.break_lines(state_count);
        self.lines.push(self.runs.text());
        self.lines.push(b"\n");
        sink(self.lines.text())
    }

    /// Cuts `runs` into `lines`, but keeps back the last line, which more runs may join.
    fn break_lines(&mut self, state_count: usize) {
        let has_many_states = state_count > 2;
        // With more than two states, Golly lets a run fit only if it would with a symbol of two
        // columns.
        let width = LINE_LENGTH - usize::from(has_many_states);
        let is_prefix = |byte: u8| byte > b'o';
        self.lines.length = 0;
        let mut rest = self.runs.text();
        while rest.len() > width {
            let line = &rest[..LINE_LENGTH];
            // A line must not end inside a count. One step back is usually enough, and whether it
            // is needed is unpredictable, so the first step has no branch.
            let mut length = width + usize::from(has_many_states && is_prefix(line[width - 1]));
            length -= usize::from(line[length - 1].is_ascii_digit());
            while line[length - 1].is_ascii_digit() {
                length -= 1;
            }
            let room = self.lines.room::<{ LINE_LENGTH + 1 }>();
            room[..LINE_LENGTH].copy_from_slice(line);
            room[length] = b'\n';
            self.lines.length += length + 1;
            rest = &rest[length..];
        }
        let used = self.runs.length - rest.len();
        self.runs.bytes.copy_within(used..self.runs.length, 0);
        self.runs.length -= used;
    }
}

impl RunEncoder {
    /// Encodes a part, from the start of its first row to its last live cell. Rows start at x =
    /// `left`.
    fn encode(&mut self, part: Part, left: i64, state_count: usize) {
        self.runs.length = 0;
        let (mut y, mut words) = (part.words[0].y, part.words_with_states());
        for row in part.words.chunk_by(|a, b| a.y == b.y) {
            push(&mut self.runs, row[0].y - y, b'$');
            y = row[0].y;
            if state_count > 2 {
                self.push_any_row(words.by_ref().take(row.len()), left, push_state);
            } else if row.iter().any(|word| word.bits == u64::MAX) {
                let push_bit = |runs: &mut _, length, bit| push(runs, length, b"bo"[bit as usize]);
                self.push_any_row(row.iter().map(|&word| (word, word.states())), left, push_bit);
            } else {
                self.push_two_state_row(row, left);
            }
        }
    }

    /// Writes a row of two states in which no word is full.
    fn push_two_state_row(&mut self, mut row: &[Word], mut x: i64) {
        while let Some(first) = row.first() {
            push(&mut self.runs, first.left() - x, b'b');
            self.boundaries.length = 0;
            self.boundaries.push(&[first.left() as u8]);
            let mut carry = 0;
            while let [word, rest @ ..] = row {
                let next = rest.first().unwrap_or(word);
                let room = self.boundaries.room();
                let count = list_ones(word.bits ^ (word.bits << 1 | carry), word.x as u8, room);
                // A run that reaches the end of the word ends there, unless it continues in the
                // next word.
                carry = word.bits >> 63 & next.bits & u64::from(next.x == word.x + 64);
                room[count] = (word.x + 64) as u8;
                self.boundaries.length += count + (word.bits >> 63 ^ carry) as usize;
                row = rest;
                if next.x == word.x
                    || next.x - word.x > LONGEST_STRIDE
                    || self.boundaries.length > MOST_BOUNDARIES && carry == 0
                {
                    x = word.right();
                    break;
                }
            }
            self.push_boundaries();
        }
    }

    /// Writes a dead and a live run for each two boundaries.
    fn push_boundaries(&mut self) {
        let Self { boundaries, lengths, runs, .. } = self;
        let boundaries = boundaries.text();
        lengths.clear();
        lengths.extend(
            boundaries[1..].iter().zip(boundaries).map(|(end, start)| end.wrapping_sub(*start)),
        );
        let mut pairs = lengths.as_chunks().0.iter();
        loop {
            runs.make_room(size_of::<Token>() * pairs.len());
            let (text, mut length) = (&mut runs.bytes[..], runs.length);
            let long_pair = pairs.find(|&&pair| {
                let Some(token) = PAIRS.get(usize::from(u16::from_le_bytes(pair))) else {
                    return true;
                };
                text[length..length + 8].copy_from_slice(token);
                length += usize::from(token[7]);
                false
            });
            runs.length = length;
            let Some(&[dead, alive]) = long_pair else { return };
            push(runs, dead.into(), b'b');
            push(runs, alive.into(), b'o');
        }
    }

    /// Writes any row, run by run.
    fn push_any_row(
        &mut self,
        row: impl Iterator<Item = (Word, WordStates)>,
        left: i64,
        push_run: impl Fn(&mut Buffer, i64, State),
    ) {
        // The run that is not written yet, and the end of the last word.
        let (mut start, mut state, mut end) = (left, 0, left);
        for (word, states) in row {
            if word.x != end && state != 0 {
                push_run(&mut self.runs, end - start, state);
                (start, state) = (end, 0);
            }
            end = word.x + 64;
            if states == [state; 64] {
                continue;
            }
            let mut changes = [state ^ states[0]; 64];
            for at in 1..64 {
                changes[at] = states[at] ^ states[at - 1];
            }
            for bit in ones(nonzero_cells(&changes)) {
                let x = word.x + bit as i64;
                push_run(&mut self.runs, x - start, state);
                (start, state) = (x, states[bit]);
            }
        }
        if state != 0 {
            push_run(&mut self.runs, end - start, state);
        }
    }
}

/// Adds a run of a rule with more than two states.
#[inline(always)]
fn push_state(runs: &mut Buffer, length: i64, state: State) {
    if state <= LETTER_COUNT {
        return push(runs, length, if state == 0 { b'.' } else { b'A' + state - 1 });
    }
    push(runs, length, b'o' + (state - 1) / LETTER_COUNT);
    push(runs, 1, b'A' + (state - 1) % LETTER_COUNT);
}

/// Adds a run, unless it has no cells.
#[inline(always)]
fn push(runs: &mut Buffer, length: i64, symbol: u8) {
    if let Some(token) = PAIRS[..256].get(length as usize) {
        let (room, width) = (runs.room(), usize::from(token[7]));
        *room = *token;
        room[width.wrapping_sub(1) % 8] = symbol;
        runs.length += width;
    } else {
        runs.push(length.to_string().as_bytes());
        runs.push(&[symbol]);
    }
}
