//! The fast way to read ordinary runs: into a row of one byte a cell, without a branch to guess.
//!
//! In a soup nothing tells whether a count or a letter comes next, so every byte of text gets the
//! same treatment. It smears its state over the next 16 cells, and moves on by the length of its
//! run, which for a digit is none. The next run overwrites the excess. With `|` for the position:
//!
//! ```text
//! 3    | . . . . . .
//! o    o o o | o o o
//! b    o o o . | . .
//! ```

use crate::automata::world::cells::{TooManyCells, WordStates};
use crate::automata::world::{Cells, State};

/// A longer row is handled in parts.
const LENGTH: usize = 4096;
const SMEAR: usize = 16;

/// What a byte of text does.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Effect {
    smear: [State; SMEAR],
    digit: u32,
    /// All ones for a digit, and else zero.
    is_digit: u32,
    /// A run must be shorter than this, which is 0 for a byte that is left to `Runs`.
    length_limit: u32,
}

impl Effect {
    const NONE: Self = Self { smear: [0; SMEAR], digit: 0, is_digit: 0, length_limit: 0 };

    fn of_digit(digit: u32) -> Self {
        Self { digit, is_digit: u32::MAX, length_limit: LENGTH as u32, ..Self::NONE }
    }

    fn of_state(state: State) -> Self {
        let longest = if state == 0 { LENGTH } else { SMEAR };
        Self { smear: [state; SMEAR], length_limit: longest as u32 + 1, ..Self::NONE }
    }
}

pub struct Row {
    effects: Box<[Effect; 256]>,
    /// From `end` on they are dead, except for the last smear.
    states: Box<[State; LENGTH + 64]>,
    /// The place of the first state. Its x is a multiple of 64.
    origin: (i64, i64),
    /// Zero if the row is empty.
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

    /// Takes the whole runs at the start of `text` that it can, from (x, y) on and ending by
    /// `right`. Returns the bytes that were used, and the new x. Unless the row is empty, it must
    /// go on from where it stopped.
    #[inline]
    pub fn skim(&mut self, text: &[u8], (x, y): (i64, i64), right: i64) -> (usize, i64) {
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
            self.states[at % LENGTH..][..SMEAR].copy_from_slice(&effect.smear);
            (at, count) = (next, (count * 10 + effect.digit) & effect.is_digit);
        }
        if at > start {
            self.end = at;
        }
        let open_digits = text[..used].iter().rev().take_while(|it| it.is_ascii_digit()).count();
        (used - open_digits, self.origin.0 + at as i64)
    }

    /// Moves the cells to the end of `cells`, and leaves the row empty.
    pub fn empty_into(&mut self, cells: &mut Cells) -> Result<(), TooManyCells> {
        let end = std::mem::take(&mut self.end);
        self.states[end..][..SMEAR].fill(0);
        let strips: &mut [WordStates] = &mut self.states.as_chunks_mut().0[..end.div_ceil(64)];
        for (x, strip) in (self.origin.0..).step_by(64).zip(strips) {
            cells.push_strip(x, self.origin.1, strip)?;
            strip.fill(0);
        }
        Ok(())
    }
}
