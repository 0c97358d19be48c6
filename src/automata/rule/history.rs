//! The History and Super families: any two-state rule, with further states that show where cells
//! have lived, and that serve as labels. LifeHistory is the best known.
//!
//! The odd states are the live ones, and evolve by the two-state rule. History has the first seven
//! states, and Super all 26. The states and their transitions are Golly's.

use super::binary::Binary;
use super::{Color, Definition, Local, Ring, State, Traced, neighbours_where};
use crate::automata::world::Cells;

const ALIVE: State = 1;
const MARKED_ALIVE: State = 3;
const MARKED_DEAD: State = 4;
/// A marked cell that has been alive without a break since the start.
const START: State = 5;
/// Never changes, and kills what lives beside it.
const BOUNDARY: State = 6;
/// A *gate* is a line of these cells. What is born beyond it leaves no trail.
const GATE_ALIVE: State = 7;
const GATE_DEAD: State = 8;
/// The first of the live states that leave no trail.
const UNTRACED: State = 13;
const VANISHING: State = 14;
const REMOVABLE: State = 16;
/// Three labels, each of which turns into the one before it when the two touch.
const CYCLE: [State; 3] = [18, 20, 22];
const HIDDEN: State = 24;

const STATES: [(&str, Color); 26] = [
    ("empty", [0, 0, 0]),
    ("alive", [60, 230, 90]),
    ("history", [25, 35, 120]),
    ("marked_alive", [235, 255, 235]),
    ("marked_dead", [220, 45, 45]),
    ("start", [250, 225, 50]),
    ("boundary", [110, 110, 110]),
    ("gate_alive", [250, 110, 185]),
    ("gate_dead", [120, 20, 130]),
    ("alive_2", [40, 185, 250]),
    ("history_2", [20, 70, 115]),
    ("alive_3", [80, 225, 205]),
    ("history_3", [10, 110, 75]),
    ("untraced_1", [255, 255, 255]),
    ("vanishing_label", [245, 100, 70]),
    ("untraced_2", [250, 140, 120]),
    ("removable_label", [205, 110, 140]),
    ("untraced_3", [250, 165, 20]),
    ("label_1", [235, 215, 175]),
    ("untraced_4", [30, 245, 245]),
    ("label_2", [185, 185, 185]),
    ("untraced_5", [190, 245, 120]),
    ("label_3", [245, 185, 195]),
    ("untraced_6", [20, 250, 135]),
    ("hidden_label", [8, 8, 8]),
    ("untraced_7", [245, 20, 130]),
];

/// The History form of `rule`, which must leave empty space empty.
pub fn history(name: String, rule: Binary) -> Definition {
    define(name, rule, &STATES[..7])
}

/// The Super form of `rule`, which must leave empty space empty.
pub fn labelled(name: String, rule: Binary) -> Definition {
    define(name, rule, &STATES)
}

fn define(name: String, rule: Binary, states: &[(&'static str, Color)]) -> Definition {
    let (neighbourhood, plain) = (rule.neighbourhood, Definition::local(&rule.name, rule.local()));
    let transition = move |centre, ring: Ring| {
        let lives = rule.lives(centre % 2 == 1, neighbours_where(ring, |state| state % 2 == 1));
        next(centre, lives, StateSet::among(ring, neighbourhood))
    };
    let local = Local::new(states.len(), neighbourhood, transition);
    let traced = Some(Traced { rule: plain.into(), live_cells });
    Definition { traced, ..Definition::local(name, local).with_states(states) }
}

/// The live cells alone. None if there is a boundary cell, since that changes how they evolve.
fn live_cells(cells: &Cells) -> Option<Cells> {
    let live = cells.points().zip(cells.states()).filter(|(_, state)| state % 2 == 1);
    let has_no_boundary = cells.states().all(|state| state != BOUNDARY);
    has_no_boundary.then(|| Cells::from_points(live.map(|(point, _)| point)))
}

/// A set of states, with a bit for each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct StateSet(u32);

impl StateSet {
    /// The states that occur among a cell's neighbours.
    pub fn among(ring: Ring, neighbourhood: super::Neighbours) -> Self {
        Self(crate::bits::ones(neighbourhood.into()).fold(0, |set, at| set | 1 << ring[at]))
    }

    pub fn has(self, state: State) -> bool {
        self.0 >> state & 1 == 1
    }

    pub fn states(self) -> impl Iterator<Item = State> {
        crate::bits::ones(self.0.into()).map(|state| state as State)
    }
}

/// The next state of a cell. `lives` says whether the two-state rule makes it live.
fn next(centre: State, lives: bool, around: StateSet) -> State {
    let is_alive = centre % 2 == 1;
    match centre {
        GATE_ALIVE | GATE_DEAD | UNTRACED.. if around.has(BOUNDARY) => 0,
        _ if is_alive && lives && !around.has(BOUNDARY) => centre,
        START => MARKED_DEAD,
        UNTRACED.. if is_alive => 0,
        _ if is_alive => centre + 1,
        BOUNDARY => centre,
        MARKED_DEAD | GATE_DEAD if lives => centre - 1,
        _ if lives => newborn_state(around),
        _ => next_label(centre, around),
    }
}

/// The state of a newborn cell. It inherits a state from 9 up if all its live neighbours share it.
/// Marked neighbours do not break an agreement on a state that leaves no trail, and neighbours in a
/// gate do not break an agreement on state 9 or 11.
fn newborn_state(around: StateSet) -> State {
    let parents: Vec<State> = around.states().filter(|state| state % 2 == 1).collect();
    match parents[..] {
        [parent @ (9..)]
        | [MARKED_ALIVE, parent @ (UNTRACED..)]
        | [GATE_ALIVE, parent @ (9 | 11)] => parent,
        [_, ..] if parents.iter().all(|&parent| parent == GATE_ALIVE || parent >= UNTRACED) => {
            UNTRACED
        }
        _ => ALIVE,
    }
}

/// The next state of a dead cell that stays dead.
fn next_label(label: State, around: StateSet) -> State {
    let is_touched = around.states().any(|state| state % 2 == 1 || state == VANISHING);
    let rival = CYCLE.iter().position(|&known| known == label).map(|at| CYCLE[(at + 2) % 3]);
    match label {
        VANISHING => 0,
        REMOVABLE if is_touched => VANISHING,
        HIDDEN if is_touched || around.has(CYCLE[0]) => CYCLE[0],
        _ => rival.filter(|&rival| around.has(rival)).unwrap_or(label),
    }
}
