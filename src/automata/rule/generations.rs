//! Generations rules, such as `345/2/4`: survivals, births and the number of states.
//!
//! A cell that does not survive fades through the states from 2 up before it is dead. Meanwhile it
//! counts as no one's neighbour, and nothing is born in its place.

use super::notation::Notation;
use super::{Definition, Local, State, those};
use crate::text::Fault;

pub fn parse(name: &str) -> Result<Option<Definition>, Fault> {
    Ok(Notation::parse(name)?.and_then(|notation| Some(define(notation.state_count?, notation))))
}

pub fn brians_brain() -> Definition {
    let (name, state_names) = ("BriansBrain".to_owned(), &["dead", "alive", "dying"]);
    Definition { name, state_names, ..define(3, Notation::of("2", "")) }
}

pub fn star_wars() -> Definition {
    let (name, state_names) = ("StarWars".to_owned(), &["dead", "alive", "dying", "fading"]);
    Definition { name, state_names, ..define(4, Notation::of("2", "345")) }
}

fn define(state_count: usize, notation: Notation) -> Definition {
    let Notation { birth, survival, neighbourhood, .. } = notation;
    let name =
        format!("{}/{}/{state_count}{}", survival.spelling(), birth.spelling(), notation.suffix());
    let transition = move |centre, ring| {
        let alive = those(ring, |state| state == 1);
        match centre {
            0 => State::from(birth.are_met_by(alive)),
            1 if survival.are_met_by(alive) => 1,
            _ => ((usize::from(centre) + 1) % state_count) as State,
        }
    };
    Definition::local(name, Local::new(state_count, neighbourhood, transition).aging())
}
