//! Slime's forty states, recoded as bytes whose bits can be tested one by one:
//!
//! ```text
//! bit    7         6       5      4     3..0
//!        barrier   spore   item   tip   angle + 5, or 0 without a channel
//! ```

use crate::automata::world::State;

/// Quarter turns to the left from east.
pub type Angle = i8;

/// The angles in the order in which the states list them.
const ANGLES: [Angle; 9] = [1, 0, -1, 2, -2, 3, -3, 4, -4];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    East,
    North,
    West,
    South,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::East, Self::North, Self::West, Self::South];

    #[inline(always)]
    pub fn of(angle: Angle) -> Self {
        Self::ALL[(angle & 3) as usize]
    }

    #[inline(always)]
    pub fn step(self) -> (isize, isize) {
        [(1, 0), (0, -1), (-1, 0), (0, 1)][self as usize]
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cell(pub u8);

/// These bits hold the angle plus [`STRAIGHT`], or 0 where there is no channel.
pub const ANGLE: u8 = 15;
const STRAIGHT: Angle = 5;
pub const TIP: u8 = 16;
pub const ITEM: u8 = 32;

impl Cell {
    pub const BACKGROUND: Self = Self(0);
    pub const BARRIER: Self = Self(128);
    pub const SPORE: Self = Self(64);
    pub const STRAY: Self = Self(ITEM);

    /// The cell for each state.
    pub const ALL: [Self; 40] = {
        let mut all = [Self::BACKGROUND; 40];
        (all[1], all[2], all[3]) = (Self::BARRIER, Self::SPORE, Self::STRAY);
        let mut state = 4;
        while state < all.len() {
            let angle = ANGLES[(state - 4) / 2 % ANGLES.len()];
            let ground = if state < 22 { Self::channel(angle) } else { Self::tip(angle) };
            all[state] = ground.loaded(state % 2 == 1);
            state += 1;
        }
        all
    };

    /// The state for each byte.
    const STATES: [State; 256] = {
        let (mut states, mut state) = ([0; 256], 0);
        while state < Self::ALL.len() {
            states[Self::ALL[state].0 as usize] = state as State;
            state += 1;
        }
        states
    };

    pub fn state(self) -> State {
        Self::STATES[usize::from(self.0)]
    }

    pub const fn channel(angle: Angle) -> Self {
        Self((angle + STRAIGHT) as u8)
    }

    pub const fn tip(angle: Angle) -> Self {
        Self(Self::channel(angle).0 | TIP)
    }

    /// This cell's ground, with an item or without.
    pub const fn loaded(self, has_item: bool) -> Self {
        Self(self.0 & !ITEM | if has_item { ITEM } else { 0 })
    }

    /// The angle of a channel or a tip. None for any other cell.
    #[inline(always)]
    pub fn angle(self) -> Option<Angle> {
        (self.0 & ANGLE != 0).then(|| (self.0 & ANGLE) as Angle - STRAIGHT)
    }

    /// Whether a channel of this angle would be linked to this cell, if it pointed here.
    #[inline(always)]
    pub fn continues(self, angle: Angle) -> bool {
        self.angle().is_some_and(|own| own.abs_diff(angle) <= 1)
    }

    pub fn is_tip(self) -> bool {
        self.0 & TIP != 0
    }

    /// Whether this is a channel that is no longer a tip.
    pub fn is_grown(self) -> bool {
        self.0 & ANGLE != 0 && !self.is_tip()
    }

    pub fn has_item(self) -> bool {
        self.0 & ITEM != 0
    }
}
