//! The fast path of `runs`: decodes ordinary runs into a row of one byte per cell, without a branch
//! that the processor could mispredict.
//!
//! In a soup nothing tells whether a count or a letter comes next, so every byte of text gets the
//! same treatment, which a table describes. The byte fills the next 16 cells with its state, and
//! then the position moves on by the length of its run. A digit only adds to the count, and does
//! not move. The next run overwrites what was filled in excess. For `3ob`, with `|` as the
//! position:
//!
//! ```text
//! 3    | . . . . . .
//! o    o o o | o o o
//! b    o o o . | . .
//! ```
//!
//! The loop stops at anything else, such as a `$` or a live run of over 16 cells, and `runs`
//! handles that byte.

use crate::automata::world::cells::{TooManyCells, WordStates};
use crate::automata::world::{Cells, State};

/// The cells in the buffer. A longer row is handled in parts.
const LENGTH: usize = 4096;
/// The cells that each byte of text fills.
const FILL: usize = 16;

/// What a byte of text does.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Effect {
    fill: [State; FILL],
    digit: u32,
    /// All ones for a digit, and else zero.
    is_digit: u32,
    /// The fast path takes only runs that are shorter than this. It is 0 for a byte that it never
    /// takes.
    length_limit: u32,
}

impl Effect {
    const NONE: Self = Self { fill: [0; FILL], digit: 0, is_digit: 0, length_limit: 0 };

    fn of_digit(digit: u32) -> Self {
        Self { digit, is_digit: u32::MAX, length_limit: LENGTH as u32, ..Self::NONE }
    }

    fn of_state(state: State) -> Self {
        let longest = if state == 0 { LENGTH } else { FILL };
        Self { fill: [state; FILL], length_limit: longest as u32 + 1, ..Self::NONE }
    }
}

/// A buffer for the row that is being decoded.
pub struct Row {
    effects: Box<[Effect; 256]>,
    /// The states from `end` on are 0, except for the excess of the last fill.
    states: Box<[State; LENGTH + 64]>,
    /// The coordinates of the first state. Its x is a multiple of 64.
    origin: (i64, i64),
    /// The index after the last decoded cell, or 0 if the buffer is empty.
    end: usize,
}

impl Row {
    /// `state_of` says which bytes from `.` to `z` are letters.
    pub fn new(state_of: impl Fn(u8) -> Option<State>) -> Self {
        let mut effects = Box::new([Effect::NONE; 256]);
        for digit in 0..10 {
            effects[usize::from(b'0' + digit)] = Effect::of_digit(digit.into());
        }
        for (letter, state) in (b'.'..=b'z').filter_map(|byte| Some((byte, state_of(byte)?))) {
            effects[usize::from(letter)] = Effect::of_state(state);
        }
        Self { effects, states: Box::new([0; LENGTH + 64]), origin: (0, 0), end: 0 }
    }

    /// Decodes as many whole runs from the start of `text` as it can. They start at (x, y), and may
    /// not pass the column `right`. Returns the number of bytes used, and the new x. Unless the
    /// buffer is empty, (x, y) must be where the last call stopped.
    #[inline]
    pub fn decode(&mut self, text: &[u8], (x, y): (i64, i64), right: i64) -> (usize, i64) {
        if self.end == 0 {
            self.origin = (x & !63, y);
        }
        let start = (x - self.origin.0) as usize;
        let limit = (right - self.origin.0).min(LENGTH as i64 - 1) as usize;
        let (mut at, mut count, mut used) = (start, 0, text.len());
        for (offset, &byte) in text.iter().enumerate() {
            let effect = &self.effects[usize::from(byte)];
            let length = count.max(1);
            let next = at + (length & !effect.is_digit) as usize;
            if length >= effect.length_limit || next > limit {
                used = offset;
                break;
            }
            self.states[at % LENGTH..][..FILL].copy_from_slice(&effect.fill);
            (at, count) = (next, (count * 10 + effect.digit) & effect.is_digit);
        }
        if at > start {
            self.end = at;
        }
        let open_digits =
            text[..used].iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
        (used - open_digits, self.origin.0 + at as i64)
    }

    /// Moves the cells to the end of `cells`, and leaves the row empty.
    pub fn empty_into(&mut self, cells: &mut Cells) -> Result<(), TooManyCells> {
        let end = std::mem::take(&mut self.end);
        self.states[end..][..FILL].fill(0);
        let words: &mut [WordStates] = &mut self.states.as_chunks_mut().0[..end.div_ceil(64)];
        for (x, word_states) in (self.origin.0..).step_by(64).zip(words) {
            cells.push_word_states(x, self.origin.1, word_states)?;
            word_states.fill(0);
        }
        Ok(())
    }
}
