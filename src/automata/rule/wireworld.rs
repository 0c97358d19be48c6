//! Brian Silverman's WireWorld, in which electrons run along wires.

use super::{Definition, Local, MOORE, Ring, State, neighbours_where};

const HEAD: State = 1;
const TAIL: State = 2;
const WIRE: State = 3;

pub fn define() -> Definition {
    Definition {
        state_names: super::names(&["empty", "head", "tail", "wire"]),
        colors: vec![[0, 0, 0], [70, 160, 255], [255, 255, 255], [200, 115, 40]],
        ..Definition::local("WireWorld", Local::new(4, MOORE, next))
    }
}

fn next(centre: State, ring: Ring) -> State {
    match (centre, neighbours_where(ring, |state| state == HEAD).count_ones()) {
        (HEAD, _) => TAIL,
        (TAIL, _) => WIRE,
        (WIRE, 1 | 2) => HEAD,
        _ => centre,
    }
}
