//! Generations rules, such as `345/2/4`: survivals, births and the number of states.
//!
//! A cell that does not survive fades through the states from 2 up before it is dead. Meanwhile it
//! counts as no one's neighbour, and nothing is born in its place.

use super::binary::{Binary, TOP_DOWN};
use super::notation::Notation;
use super::{Definition, Local, State, names, neighbours_where};
use crate::text::{Fault, excerpt, require};

pub fn parse(name: &str) -> Result<Option<Definition>, Fault> {
    let map = name
        .rsplit_once('/')
        .and_then(|(map, count)| Binary::of_map(map, TOP_DOWN).zip(count.parse().ok()));
    let (state_count, rule) = match (map, Notation::parse(name)?) {
        (Some((rule, count)), _) => (count, rule.named(|name| format!("{name}/{count}"))),
        (_, Some(notation @ Notation { state_count: Some(count), .. })) => {
            (count, binary(count, notation))
        }
        _ => return Ok(None),
    };
    require!(
        (2..=256).contains(&state_count),
        "the rule {}: there must be 2 to 256 states",
        excerpt(name)
    );
    require!(
        !rule.lives(false, 0),
        "Generations rules with B0, such as {}, are not supported",
        excerpt(name)
    );
    Ok(Some(define(state_count, rule)))
}

pub fn brians_brain() -> Definition {
    let (name, state_names) = ("BriansBrain".to_owned(), names(&["dead", "alive", "dying"]));
    Definition { name, state_names, ..of_notation(3, Notation::of("2", "")) }
}

pub fn star_wars() -> Definition {
    let (name, state_names) = ("StarWars".to_owned(), names(&["dead", "alive", "dying", "fading"]));
    Definition { name, state_names, ..of_notation(4, Notation::of("2", "345")) }
}

fn of_notation(state_count: usize, notation: Notation) -> Definition {
    define(state_count, binary(state_count, notation))
}

fn binary(state_count: usize, notation: Notation) -> Binary {
    let [survival, birth] =
        [notation.survival, notation.birth].map(|conditions| conditions.spelling());
    let name = format!("{survival}/{birth}/{state_count}{}", notation.suffix());
    Binary::from(notation).named(|_| name)
}

fn define(state_count: usize, rule: Binary) -> Definition {
    let (name, neighbourhood) = (rule.name.clone(), rule.neighbourhood);
    let transition = move |centre, ring| match (
        centre,
        rule.lives(centre == 1, neighbours_where(ring, |state| state == 1)),
    ) {
        (0 | 1, true) => 1,
        (0, false) => 0,
        _ => ((usize::from(centre) + 1) % state_count) as State,
    };
    Definition::local(name, Local::new(state_count, neighbourhood, transition).aging())
}
