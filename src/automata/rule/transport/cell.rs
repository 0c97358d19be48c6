//! Transport's ten states, recoded as bytes whose bits can be tested one by one:
//!
//! ```text
//! bit    5       4        3      2            1      0
//!        fixed   closed   item   south-east   east   north-east
//! ```
//!
//! A channel has one of the three arrow bits. Only a barrier is fixed.

use crate::automata::world::State;

/// Where a channel leads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arrow {
    NorthEast = 1,
    East = 2,
    SouthEast = 4,
}

impl Arrow {
    pub const ALL: [Self; 3] = [Self::NorthEast, Self::East, Self::SouthEast];

    /// The step in y that goes with a step east.
    #[inline(always)]
    pub fn dy(self) -> isize {
        (self as isize >> 1) - 1
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cell(pub u8);

pub const ARROWS: u8 = 7;
pub const ITEM: u8 = 8;
pub const CLOSED: u8 = 16;
const FIXED: u8 = 32;

impl Cell {
    pub const BACKGROUND: Self = Self(0);
    pub const BARRIER: Self = Self(CLOSED | FIXED);
    pub const LEE: Self = Self(CLOSED);
    pub const RETURNING: Self = Self(CLOSED | ITEM);

    /// The cell for each state.
    const ALL: [Self; 10] = [
        Self::BACKGROUND,
        Self::BARRIER,
        Self::LEE,
        Self::RETURNING,
        Self::channel(Arrow::NorthEast),
        Self::channel(Arrow::NorthEast).loaded(true),
        Self::channel(Arrow::East),
        Self::channel(Arrow::East).loaded(true),
        Self::channel(Arrow::SouthEast),
        Self::channel(Arrow::SouthEast).loaded(true),
    ];

    pub fn of(state: State) -> Self {
        Self::ALL[usize::from(state)]
    }

    pub fn state(self) -> State {
        let ground = match self.arrow() {
            Some(arrow) => (6 + 2 * arrow.dy()) as State,
            None if self == Self::BARRIER => 1,
            None => 2 * State::from(self.is_closed()),
        };
        ground + State::from(self.has_item())
    }

    pub const fn channel(arrow: Arrow) -> Self {
        Self(arrow as u8)
    }

    /// This cell's ground, with an item or without.
    pub const fn loaded(self, has_item: bool) -> Self {
        Self(self.0 & !ITEM | if has_item { ITEM } else { 0 })
    }

    #[inline(always)]
    pub fn arrow(self) -> Option<Arrow> {
        match self.0 & ARROWS {
            1 => Some(Arrow::NorthEast),
            2 => Some(Arrow::East),
            4 => Some(Arrow::SouthEast),
            _ => None,
        }
    }

    /// Whether this is a channel, with an item or without.
    pub fn is_channel(self) -> bool {
        self.0 & ARROWS != 0
    }

    pub fn points(self, arrow: Arrow) -> bool {
        self.0 & arrow as u8 != 0
    }

    pub fn has_item(self) -> bool {
        self.0 & ITEM != 0
    }

    /// Whether this is barrier, lee, or an item that is returning through the lee.
    pub fn is_closed(self) -> bool {
        self.0 & CLOSED != 0
    }
}
