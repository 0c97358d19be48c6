//! Rules: what a cell becomes, given its own state and those of its eight neighbours.
//!
//! A family of rules is a function from a name to a [`Rule`]. The engines need nothing but the
//! rule's transition, from which they derive their tables and circuits. So a new family is a file
//! with such a function, and a line in [`FAMILIES`] or [`NAMED`].

mod conditions;
mod file;
mod generations;
mod library;
mod life_history;
mod life_like;
mod notation;
#[cfg(test)]
pub mod tests;
mod transport;
mod wireworld;

use std::fmt;
use std::sync::Arc;

pub use self::library::{Library, RuleSpec};
use super::transport::Laws;
use crate::figure::Color;
use crate::text::{Fault, fault};

/// State 0 is dead, and all others count as live.
pub type State = u8;

/// The states of a cell's neighbours, clockwise from the north.
pub type Ring = [State; 8];

/// Some of a cell's neighbours: bit `n` stands for position `n` of the [`Ring`].
pub type Neighbours = u8;

pub const MOORE: Neighbours = 0b1111_1111;
/// A sheared hexagon, which leaves out the north-east and the south-west.
pub const HEXAGONAL: Neighbours = 0b1101_1101;
pub const VON_NEUMANN: Neighbours = 0b0101_0101;

/// Where each position of the [`Ring`] lies, as (dx, dy).
pub const RING_OFFSETS: [(i64, i64); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// Returns None for a name that is not of its family.
type Family = fn(&str) -> Result<Option<Definition>, Fault>;

const FAMILIES: [Family; 3] = [transport::parse, life_like::parse, generations::parse];

type Constructor = fn() -> Definition;

/// The rules that are known by name.
const NAMED: [(&str, Constructor); 9] = [
    ("Life", life_like::life),
    ("HighLife", life_like::high_life),
    ("Seeds", life_like::seeds),
    ("DayAndNight", life_like::day_and_night),
    ("BriansBrain", generations::brians_brain),
    ("StarWars", generations::star_wars),
    ("WireWorld", wireworld::define),
    ("LifeHistory", life_history::define),
    ("Transport", transport::define),
];

/// What the engines may assume of a rule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mechanism {
    /// Nothing but its transition.
    Plain,
    /// Only neighbours in state 1 matter, and every higher state just counts up to 0.
    Aging,
    Transport(Laws),
}

pub struct Definition {
    /// The canonical spelling, which is Golly's.
    pub name: String,
    pub state_count: usize,
    /// Must leave empty space empty.
    transition: Box<dyn Fn(State, Ring) -> State + Send + Sync>,
    /// The neighbours that the transition may depend on.
    pub neighbourhood: Neighbours,
    pub mechanism: Mechanism,
    /// For as many states as have a name.
    state_names: &'static [&'static str],
    pub colors: Vec<Color>,
}

impl Definition {
    pub fn new(
        name: impl Into<String>,
        state_count: usize,
        transition: impl Fn(State, Ring) -> State + Send + Sync + 'static,
    ) -> Self {
        let mut colors = vec![[0; 3]];
        let (first, last) = ([255, 255, 255], [40, 80, 200]);
        colors.extend(gradient(first, last, state_count - 1));
        Self {
            name: name.into(),
            state_count,
            transition: Box::new(transition),
            neighbourhood: MOORE,
            mechanism: Mechanism::Plain,
            state_names: if state_count == 2 { &["dead", "alive"] } else { &[] },
            colors,
        }
    }

    pub fn next(&self, centre: State, ring: Ring) -> State {
        (self.transition)(centre, ring)
    }

    pub fn transport(&self) -> Option<Laws> {
        if let Mechanism::Transport(laws) = self.mechanism { Some(laws) } else { None }
    }

    pub fn states(&self) -> impl Iterator<Item = State> + use<> {
        0..=(self.state_count - 1) as State
    }

    pub fn state_name(&self, state: State) -> String {
        let name = self.state_names.get(usize::from(state));
        name.map_or_else(|| format!("state_{state}"), |&name| name.to_owned())
    }

    /// Reads a state's number or name.
    pub fn state_called(&self, text: &str) -> Result<State, Fault> {
        let is_it = |&state: &State| {
            text.parse() == Ok(state) || self.state_name(state).eq_ignore_ascii_case(text)
        };
        self.states().find(is_it).ok_or_else(|| {
            let (name, last, text) = (&self.name, self.state_count - 1, crate::text::excerpt(text));
            match self.state_names {
                [] => fault!("{name} has no state {text}; use 0 to {last}"),
                names => {
                    fault!("{name} has no state {text}; use 0 to {last}, or {}", names.join(", "))
                }
            }
        })
    }

    /// Why a cell cannot be in `state`, if it cannot.
    pub fn check_state(&self, state: impl Into<u64>) -> Result<State, Fault> {
        let (state, last) = (state.into(), self.state_count as u64 - 1);
        if state > last {
            return Err(fault!("a cell has state {state}, and {} has only 0 to {last}", self.name));
        }
        Ok(state as State)
    }
}

fn gradient(first: Color, last: Color, count: usize) -> impl Iterator<Item = Color> {
    let steps = count.saturating_sub(1).max(1);
    let mix = move |step: usize, channel: usize| {
        let sum = usize::from(first[channel]) * (steps - step) + usize::from(last[channel]) * step;
        ((sum + steps / 2) / steps) as u8
    };
    (0..count).map(move |step| [0, 1, 2].map(|channel| mix(step, channel)))
}

/// The neighbours whose state passes `test`.
fn those(ring: Ring, test: impl Fn(State) -> bool) -> Neighbours {
    ring.iter().rev().fold(0, |found, &state| found << 1 | u8::from(test(state)))
}

/// A shared [`Definition`]. Rules with the same name are the same.
#[derive(Clone)]
pub struct Rule(Arc<Definition>);

impl Rule {
    pub fn life() -> Self {
        life_like::life().into()
    }

    /// Each built-in rule, with the name by which it is known.
    pub fn built_in() -> impl Iterator<Item = (&'static str, Self)> {
        NAMED.into_iter().map(|(name, define)| (name, define().into()))
    }
}

impl From<Definition> for Rule {
    fn from(definition: Definition) -> Self {
        Self(Arc::new(definition))
    }
}

impl std::ops::Deref for Rule {
    type Target = Definition;

    fn deref(&self) -> &Definition {
        &self.0
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Rule {}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name)
    }
}
