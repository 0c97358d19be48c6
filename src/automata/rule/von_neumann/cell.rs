//! The states of von Neumann's automaton, and what a cell sees of its four neighbours.

use crate::automata::rule::{Color, Ring, State};

/// Quarter turns to the left from east.
pub type Direction = u8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Ordinary,
    Special,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cell {
    Ground,
    /// A cell under construction. The binary digits are the pulses that it has had so far, of which
    /// the first is a 1.
    Sensitised(u8),
    Arrow(Arrow),
    /// Passes a pulse on two generations after all its inputs had one.
    Confluent {
        fires: bool,
        is_primed: bool,
    },
    /// A confluent cell that lets pulses cross, with one on either axis or on both.
    Crossing {
        horizontal: bool,
        vertical: bool,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Arrow {
    pub kind: Kind,
    pub direction: Direction,
    pub is_excited: bool,
}

impl Arrow {
    pub fn quiet(kind: Kind, direction: Direction) -> Cell {
        Cell::Arrow(Self { kind, direction: direction % 4, is_excited: false })
    }

    /// An arrow in this one's direction.
    pub fn becomes(self, kind: Kind, is_excited: bool) -> Cell {
        Cell::Arrow(Self { kind, is_excited, ..self })
    }
}

impl Cell {
    pub const CONFLUENT: Self = Self::Confluent { fires: false, is_primed: false };

    pub fn of(state: State) -> Self {
        let bit = |first: State, bit: u8| (state - first) >> bit & 1 == 1;
        match state {
            0 => Self::Ground,
            1..=8 => Self::Sensitised(state),
            9..=24 => {
                let kind = if bit(9, 3) { Kind::Special } else { Kind::Ordinary };
                Self::Arrow(Arrow { kind, direction: (state - 9) % 4, is_excited: bit(9, 2) })
            }
            25..=28 => Self::Confluent { fires: bit(25, 1), is_primed: bit(25, 0) },
            _ => Self::Crossing { horizontal: bit(28, 0), vertical: bit(28, 1) },
        }
    }

    pub fn state(self) -> State {
        match self {
            Self::Ground => 0,
            Self::Sensitised(pulses) => pulses,
            Self::Arrow(Arrow { kind, direction, is_excited }) => {
                9 + 8 * kind as u8 + 4 * u8::from(is_excited) + direction
            }
            Self::Confluent { fires, is_primed } => 25 + 2 * u8::from(fires) + u8::from(is_primed),
            Self::Crossing { horizontal: false, vertical: false } => Self::CONFLUENT.state(),
            Self::Crossing { horizontal, vertical } => {
                28 + u8::from(horizontal) + 2 * u8::from(vertical)
            }
        }
    }

    pub fn name(self) -> String {
        let axes = |horizontal, vertical| {
            ["", "horizontal", "vertical", "both"]
                [usize::from(horizontal) + 2 * usize::from(vertical)]
        };
        match self {
            Self::Ground => "ground".to_owned(),
            Self::Sensitised(pulses) => format!("sensitised_{pulses:b}"),
            Self::Arrow(Arrow { kind, direction, is_excited }) => {
                let (kind, way) = (
                    ["ordinary", "special"][kind as usize],
                    ["east", "north", "west", "south"][usize::from(direction)],
                );
                format!("{kind}_{way}{}", if is_excited { "_excited" } else { "" })
            }
            Self::Confluent { fires, is_primed } => {
                format!("confluent_{}{}", u8::from(fires), u8::from(is_primed))
            }
            Self::Crossing { horizontal, vertical } => {
                format!("crossing_{}", axes(horizontal, vertical))
            }
        }
    }

    pub fn color(self) -> Color {
        match self {
            Self::Ground => [0, 0, 0],
            Self::Sensitised(pulses) => [255, 60 + 22 * pulses, 30],
            Self::Arrow(Arrow { kind, direction, is_excited }) => {
                let shade = 14 * direction;
                match (kind, is_excited) {
                    (Kind::Ordinary, false) => [60 + shade, 70 + shade, 230],
                    (Kind::Ordinary, true) => [40 + shade, 240, 60 + shade],
                    (Kind::Special, false) => [200, 35 + shade, 45 + shade],
                    (Kind::Special, true) => [215, 70 + shade, 250],
                }
            }
            Self::Confluent { fires, is_primed } => {
                [170 + 85 * u8::from(fires), 150 + 90 * u8::from(is_primed), 90]
            }
            Self::Crossing { horizontal, vertical } => {
                [255, 200 + 55 * u8::from(vertical), 200 + 55 * u8::from(horizontal)]
            }
        }
    }
}

/// The neighbours, by the direction in which they lie.
#[derive(Clone, Copy)]
pub struct Around([Cell; 4]);

impl Around {
    pub fn new(ring: Ring) -> Self {
        Self([2, 0, 6, 4].map(|position| Cell::of(ring[position])))
    }

    pub fn toward(self, direction: Direction) -> Cell {
        self.0[usize::from(direction % 4)]
    }

    /// Each neighbour that is an arrow, with the side on which it lies. The order is west, south,
    /// east, north.
    fn arrows(self) -> impl Iterator<Item = (Direction, Arrow)> {
        [2, 3, 0, 1].into_iter().filter_map(move |side| match self.toward(side) {
            Cell::Arrow(arrow) => Some((side, arrow)),
            _ => None,
        })
    }

    /// The arrows that point here.
    pub fn inputs(self) -> impl Iterator<Item = Arrow> {
        self.arrows().filter(|(side, arrow)| arrow.direction == side ^ 2).map(|(_, arrow)| arrow)
    }

    /// The sides that have an arrow which does not point here.
    pub fn outputs(self) -> impl Iterator<Item = Direction> {
        self.arrows().filter(|(side, arrow)| arrow.direction != side ^ 2).map(|(side, _)| side)
    }

    /// The directions of the excited arrows of one kind that point here.
    pub fn pulses(self, kind: Kind) -> impl Iterator<Item = Direction> {
        self.inputs()
            .filter(move |input| input.kind == kind && input.is_excited)
            .map(|input| input.direction)
    }

    pub fn has_pulse(self, kind: Kind) -> bool {
        self.pulses(kind).next().is_some()
    }

    /// Whether an arrow here gets a pulse from one of its own kind. It takes none from ahead.
    pub fn passes_to(self, arrow: Arrow) -> bool {
        self.pulses(arrow.kind).any(|direction| direction != arrow.direction ^ 2)
    }

    /// Whether an arrow here gets a pulse from an arrow of its own kind, or from a confluent cell.
    pub fn excites(self, arrow: Arrow) -> bool {
        let fires = |side: Direction| match self.toward(side) {
            Cell::Confluent { fires, .. } => fires,
            Cell::Crossing { horizontal, vertical } => {
                [horizontal, vertical][usize::from(side % 2)]
            }
            _ => false,
        };
        self.passes_to(arrow) || (0..4).any(|side| side != arrow.direction && fires(side))
    }

    /// Whether there are ordinary inputs, and all are excited.
    pub fn primes(self) -> bool {
        self.has_pulse(Kind::Ordinary)
            && self.inputs().all(|input| input.is_excited || input.kind == Kind::Special)
    }

    /// A crossing with the ordinary pulses that arrive now.
    pub fn crossing(self) -> Cell {
        let has_pulse = |axis| self.pulses(Kind::Ordinary).any(|direction| direction % 2 == axis);
        Cell::Crossing { horizontal: has_pulse(0), vertical: has_pulse(1) }
    }
}
