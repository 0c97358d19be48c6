//! Writes cells as the runs of RLE, in the lines that Golly would make of them.
//!
//! In a soup the next run cannot be guessed, so there are three passes with hardly a branch: one
//! lists the *edges* where live runs start and end, one copies the text of each run from a table,
//! and one breaks that text into lines.

use super::PIECE;
use super::runs::LETTER_COUNT;
use crate::automata::world::cells::{Part, Word, WordStates};
use crate::automata::world::{Cells, Rect, State};
use crate::bits::{list_ones, nonzero_cells, ones};
use crate::text::batches::{Threads, share_out};
use crate::text::{Buffer, Fault};

const LINE_LENGTH: usize = 70;

/// Edges are turned into text once there are this many.
const MOST_EDGES: usize = 1024;

/// An edge is only the low byte of its x, which is enough to measure a run of up to 255 cells. No
/// run is longer while no word is full, and no word is further than this from the one before.
const LONGEST_STRIDE: i64 = 192;

/// Up to seven characters, and in the last byte their number.
type Token = [u8; 8];

/// `token` with a run of fewer than 1,000 cells after it.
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

/// The text of a dead run and then a short live one, at `dead + 256 * alive`.
static PAIRS: [Token; 256 * 16] = {
    let (mut pairs, mut at) = ([[0; 8]; _], 0);
    while at < pairs.len() {
        pairs[at] = extended(extended([0; 8], at % 256, b'b'), at / 256, b'o');
        at += 1;
    }
    pairs
};

/// The words that are turned into runs at a time: by one thread, and by each of several.
const PART: usize = 512;
const SHARED_PART: usize = if cfg!(test) { 8 } else { 16 << 10 };

#[derive(Default)]
pub struct RunWriter {
    pub threads: Threads,
    /// One for each thread.
    spellers: Vec<Speller>,
    /// Runs that are not yet in a line.
    runs: Buffer,
    lines: Buffer,
}

#[derive(Default)]
struct Speller {
    /// The end of the last run that was written, and then the edges that are not.
    edges: Buffer,
    /// The distances between them.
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
        let wanted = cells.words().len() / SHARED_PART;
        let threads = self.threads.up_to(wanted);
        self.spellers.resize_with(threads, Speller::default);
        self.runs.length = 0;
        let (mut parts, mut y) =
            (cells.parts(if threads > 1 { SHARED_PART } else { PART }).peekable(), bounds.top);
        while parts.peek().is_some() {
            let parts = Vec::from_iter(parts.by_ref().take(threads));
            share_out(threads, self.spellers.iter_mut().zip(&parts), |(speller, &part)| {
                speller.spell(part, bounds.left, state_count)
            });
            for (at, part) in parts.iter().enumerate() {
                push(&mut self.runs, part.words[0].y - y, b'$');
                y = part.words[part.words.len() - 1].y;
                self.runs.push(self.spellers[at].runs.text());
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

    /// Moves all runs but those of the last line into `lines`.
    fn break_lines(&mut self, state_count: usize) {
        let has_many_states = state_count > 2;
        // Among more than two states, a run fits only if it would with a symbol of two columns.
        let width = LINE_LENGTH - usize::from(has_many_states);
        let is_prefix = |byte: u8| byte > b'o';
        self.lines.length = 0;
        let mut rest = self.runs.text();
        while rest.len() > width {
            let line = &rest[..LINE_LENGTH];
            // The last step back is mostly the only one, and cannot be guessed.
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

impl Speller {
    /// From the start of the first row to the last live cell.
    fn spell(&mut self, part: Part, left: i64, state_count: usize) {
        self.runs.length = 0;
        let (mut y, mut strips) = (part.words[0].y, part.strips());
        for row in part.words.chunk_by(|a, b| a.y == b.y) {
            push(&mut self.runs, row[0].y - y, b'$');
            y = row[0].y;
            if state_count > 2 {
                self.push_strips(strips.by_ref().take(row.len()), left, push_state);
            } else if row.iter().any(|word| word.bits == u64::MAX) {
                let push_bit = |runs: &mut _, length, bit| push(runs, length, b"bo"[bit as usize]);
                self.push_strips(row.iter().map(|&it| (it, it.strip())), left, push_bit);
            } else {
                self.push_words(row, left);
            }
        }
    }

    /// Writes a row of two states in which no word is full.
    fn push_words(&mut self, mut row: &[Word], mut x: i64) {
        while let Some(first) = row.first() {
            push(&mut self.runs, first.left() - x, b'b');
            self.edges.length = 0;
            self.edges.push(&[first.left() as u8]);
            let mut carry = 0;
            while let [word, rest @ ..] = row {
                let next = rest.first().unwrap_or(word);
                let room = self.edges.room();
                let count = list_ones(word.bits ^ (word.bits << 1 | carry), word.x as u8, room);
                // A run that reaches the end of the word ends there, unless the next goes on with it.
                carry = word.bits >> 63 & next.bits & u64::from(next.x == word.x + 64);
                room[count] = (word.x + 64) as u8;
                self.edges.length += count + (word.bits >> 63 ^ carry) as usize;
                row = rest;
                if next.x == word.x
                    || next.x - word.x > LONGEST_STRIDE
                    || self.edges.length > MOST_EDGES && carry == 0
                {
                    x = word.right();
                    break;
                }
            }
            self.push_edges();
        }
    }

    /// Writes a dead and a live run for each two edges.
    fn push_edges(&mut self) {
        let Self { edges, lengths, runs, .. } = self;
        let edges = edges.text();
        lengths.clear();
        lengths.extend(edges[1..].iter().zip(edges).map(|(end, start)| end.wrapping_sub(*start)));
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

    /// Writes any row.
    fn push_strips(
        &mut self,
        row: impl Iterator<Item = (Word, WordStates)>,
        left: i64,
        push_run: impl Fn(&mut Buffer, i64, State),
    ) {
        // The run that is not written yet, and the end of the last word.
        let (mut start, mut state, mut end) = (left, 0, left);
        for (word, strip) in row {
            if word.x != end && state != 0 {
                push_run(&mut self.runs, end - start, state);
                (start, state) = (end, 0);
            }
            end = word.x + 64;
            if strip == [state; 64] {
                continue;
            }
            let mut changes = [state ^ strip[0]; 64];
            for at in 1..64 {
                changes[at] = strip[at] ^ strip[at - 1];
            }
            for bit in ones(nonzero_cells(&changes)) {
                let x = word.x + bit as i64;
                push_run(&mut self.runs, x - start, state);
                (start, state) = (x, strip[bit]);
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
