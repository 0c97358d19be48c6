//! [`Binary`], a two-state rule as a table: which arrangements of live neighbours give a birth, and
//! which a survival. Every notation for such a rule ends up here, and the Generations, History and
//! Investigator families are built on it.

use super::notation::Notation;
use super::{HEXAGONAL, Local, MOORE, Neighbours, State, VON_NEUMANN, neighbours_where};
use crate::text::{Fault, excerpt, fault};

const BASE64: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// For each bit of a MAP rule's index, from the highest: the position in the ring that it stands
/// for, or None for the centre.
pub type MapOrder = [Option<u8>; 9];

/// Reading order, from the north-west to the south-east.
pub const TOP_DOWN: MapOrder =
    [Some(7), Some(0), Some(1), Some(6), None, Some(2), Some(5), Some(4), Some(3)];

/// The rows from south to north. Golly reads a hexagonal MAP this way, but only in a rule of two
/// states.
pub const BOTTOM_UP: MapOrder =
    [Some(5), Some(4), Some(3), Some(6), None, Some(2), Some(7), Some(0), Some(1)];

#[derive(Clone)]
pub struct Binary {
    pub name: String,
    pub neighbourhood: Neighbours,
    /// Whether a cell lives next, indexed by its state and then by its set of live neighbours.
    lives: [[bool; 256]; 2],
}

impl Binary {
    pub fn new(
        name: String,
        neighbourhood: Neighbours,
        lives: impl Fn(bool, Neighbours) -> bool,
    ) -> Self {
        let table =
            |is_alive| std::array::from_fn(|live| lives(is_alive, live as u8 & neighbourhood));
        Self { name, neighbourhood, lives: [false, true].map(table) }
    }

    /// Reads a rule in B/S notation, or a MAP. None if `text` is neither. `hexagon` is the order in
    /// which a hexagonal MAP is read.
    pub fn parse(text: &str, hexagon: MapOrder) -> Result<Option<Self>, Fault> {
        match Self::of_map(text, hexagon) {
            None => Ok(Notation::parse(text)?
                .filter(|notation| notation.state_count.is_none())
                .map(Self::from)),
            map => Ok(map),
        }
    }

    /// Reads `MAP` and, in base 64, a bit for each arrangement of the cell and its neighbours.
    pub fn of_map(text: &str, hexagon: MapOrder) -> Option<Self> {
        let (keyword, digits) = text.split_at_checked(3)?;
        let digits = digits.strip_suffix("==").unwrap_or(digits);
        let (neighbourhood, order) = match digits.len() {
            _ if !keyword.eq_ignore_ascii_case("map") => return None,
            86 => (MOORE, TOP_DOWN),
            22 => (HEXAGONAL, hexagon),
            6 => (VON_NEUMANN, TOP_DOWN),
            _ => return None,
        };
        let mut sixes: Vec<usize> =
            digits.chars().map(|digit| BASE64.find(digit)).collect::<Option<_>>()?;
        // Of the last digit, only two bits are used.
        *sixes.last_mut()? &= 0b11_0000;
        let name = sixes.iter().fold("MAP".to_owned(), |name, &six| name + &BASE64[six..=six]);
        Some(Self::new(name, neighbourhood, |is_alive, live| {
            let cells =
                order.into_iter().filter(|cell| cell.is_none_or(|at| neighbourhood >> at & 1 == 1));
            let bit = cells.fold(0, |bit, at| {
                2 * bit + usize::from(at.map_or(is_alive, |at| live >> at & 1 == 1))
            });
            sixes[bit / 6] >> (5 - bit % 6) & 1 == 1
        }))
    }

    pub fn named(self, name: impl FnOnce(&str) -> String) -> Self {
        Self { name: name(&self.name), ..self }
    }

    pub fn lives(&self, is_alive: bool, live: Neighbours) -> bool {
        self.lives[usize::from(is_alive)][usize::from(live)]
    }

    /// The rules to run in even and in odd generations, or just one for both. See [`Phase`].
    pub fn phases(&self) -> Vec<Self> {
        let phase = |Phase { inverts_input, inverts_output }| {
            let flip = if inverts_input { u8::MAX } else { 0 };
            Self::new(self.name.clone(), self.neighbourhood, |is_alive, live| {
                self.lives(is_alive != inverts_input, live ^ flip) != inverts_output
            })
        };
        Phase::all(self.lives(false, 0), self.lives(true, u8::MAX))
            .iter()
            .copied()
            .map(phase)
            .collect()
    }

    /// The rule's only phase. It is an error if there are two, which `family` cannot run.
    pub fn single_phase(&self, family: &str) -> Result<Self, Fault> {
        let [phase] = self.phases().try_into().map_err(|_| {
            fault!("{family} rules cannot have B0 unless a cell among live ones survives, as it does not in {}", excerpt(&self.name))
        })?;
        Ok(phase)
    }

    pub fn local(&self) -> Local {
        let local = |phase: Self| {
            let next = move |centre, ring| {
                State::from(phase.lives(centre == 1, neighbours_where(ring, |state| state == 1)))
            };
            Local::new(2, self.neighbourhood, next)
        };
        Local::alternating(self.phases().into_iter().map(local))
    }
}

impl From<Notation> for Binary {
    fn from(notation: Notation) -> Self {
        let Notation { birth, survival, neighbourhood, .. } = notation;
        let name = format!("B{}/S{}{}", birth.spelling(), survival.spelling(), notation.suffix());
        Self::new(name, neighbourhood, |is_alive, live| {
            [&birth, &survival][usize::from(is_alive)].are_met_by(live)
        })
    }
}

/// How a rule is changed in one phase, so that empty space stays empty.
///
/// Under a B0 rule, empty space comes alive. As in Golly, a cell is then stored as live if it
/// differs from that background. So the rule's input is inverted when the background is alive now,
/// and its output when the background is alive next.
#[derive(Clone, Copy)]
pub struct Phase {
    pub inverts_input: bool,
    pub inverts_output: bool,
}

impl Phase {
    /// The phases of a rule. `stays_full` says whether a cell with only live neighbours survives.
    /// If so, the background of a B0 rule lives for ever, from generation 0. Otherwise it lives in
    /// the odd generations.
    pub fn all(has_b0: bool, stays_full: bool) -> &'static [Self] {
        match (has_b0, stays_full) {
            (false, _) => &[Self { inverts_input: false, inverts_output: false }],
            (true, true) => &[Self { inverts_input: true, inverts_output: true }],
            (true, false) => &[
                Self { inverts_input: false, inverts_output: true },
                Self { inverts_input: true, inverts_output: false },
            ],
        }
    }
}
