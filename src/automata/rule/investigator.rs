//! The Investigator family: any two-state rule, among fixed or blinking cells that kill their
//! neighbours, give birth to them, or count as alive. The states are Golly's.

use super::binary::Binary;
use super::history::StateSet;
use super::{Color, Definition, Local, Ring, State, neighbours_where};

/// The effects that a state has on its neighbours, as bits. The first two say whether it counts as
/// alive for a dead neighbour, and for a live one.
const FOR_BIRTH: u8 = 1;
const FOR_SURVIVAL: u8 = 2;
const ON: u8 = FOR_BIRTH | FOR_SURVIVAL;
const KILLS: u8 = 4;
const GIVES_BIRTH: u8 = 8;
/// A cell beside a catalyst is born by the rule only if it also has a neighbour in state 1.
const CATALYSES: u8 = 16;

/// For each state: its name, its colour, its effects, and its next state. The last is used only
/// from state 2 up.
const STATES: [(&str, Color, u8, State); 21] = [
    ("empty", [0, 0, 0], 0, 0),
    ("alive", [60, 230, 90], ON, 1),
    ("killer_on", [20, 190, 245], ON | KILLS, 2),
    ("killer_off", [235, 35, 35], KILLS, 3),
    ("eternal_on", [255, 255, 255], ON, 4),
    ("eternal_off", [80, 80, 80], 0, 5),
    ("blinking_killer_on", [230, 60, 240], ON | KILLS, 7),
    ("blinking_killer_off", [75, 15, 125], KILLS, 6),
    ("egg_on", [250, 225, 30], ON | GIVES_BIRTH, 8),
    ("egg_off", [150, 125, 15], GIVES_BIRTH, 9),
    ("blinking_on", [135, 195, 25], ON, 11),
    ("blinking_off", [15, 115, 50], 0, 10),
    ("blinking_egg_on", [250, 145, 20], ON | GIVES_BIRTH, 13),
    ("blinking_egg_off", [135, 75, 15], GIVES_BIRTH, 12),
    ("inverter", [40, 50, 245], KILLS | GIVES_BIRTH, 14),
    ("catalyst", [195, 195, 195], ON | CATALYSES, 15),
    ("catalyst_killer", [135, 135, 135], ON | CATALYSES | KILLS, 16),
    ("on_for_birth", [245, 120, 145], FOR_BIRTH, 17),
    ("on_for_survival", [165, 20, 160], FOR_SURVIVAL, 18),
    ("blinking_for_birth", [20, 150, 130], FOR_BIRTH, 20),
    ("blinking_for_survival", [10, 80, 65], FOR_SURVIVAL, 19),
];

pub fn define(name: String, rule: Binary) -> Definition {
    let neighbourhood = rule.neighbourhood;
    let has = |state: State, effect: u8| {
        let (_, _, effects, _) = STATES[usize::from(state)];
        effects & effect != 0
    };
    let transition = move |centre: State, ring: Ring| {
        let around = StateSet::among(ring, neighbourhood);
        let is_near = |effect| around.states().any(|state| has(state, effect));
        let lives =
            |effect| rule.lives(centre == 1, neighbours_where(ring, |state| has(state, effect)));
        match centre {
            0 => (is_near(GIVES_BIRTH)
                || lives(FOR_BIRTH) && (around.has(1) || !is_near(CATALYSES)))
            .into(),
            1 => (lives(FOR_SURVIVAL) && !is_near(KILLS)).into(),
            _ => {
                let (.., next) = STATES[usize::from(centre)];
                next
            }
        }
    };
    let local = Local::new(STATES.len(), neighbourhood, transition);
    Definition::local(name, local).with_states(&STATES.map(|(name, color, ..)| (name, color)))
}
