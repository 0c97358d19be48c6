//! John von Neumann's automaton of 29 states, and two that extend it.
//!
//! *Arrows* pass pulses on. Where one points at the ground, the train of pulses that follows spells
//! what is built there. An ordinary arrow and a special one destroy each other with a pulse. A
//! *confluent* cell is an AND gate that feeds all arrows which do not point at it.
//!
//! Renato Nobili's rule lets two lines cross in a confluent cell, and lets one without an output
//! remember. Tim Hutton's rule, in `hutton`, builds with a single line.

mod cell;
mod hutton;

use self::cell::Kind::{Ordinary, Special};
use self::cell::{Around, Arrow, Cell};
use super::{Definition, Local, VON_NEUMANN};

pub fn jvn() -> Definition {
    define("JvN29", 29, next)
}

pub fn nobili() -> Definition {
    define("Nobili32", 32, next_with_crossings)
}

pub fn hutton() -> Definition {
    define("Hutton32", 32, hutton::next)
}

fn define(name: &str, state_count: u8, next: fn(Cell, Around) -> Cell) -> Definition {
    let transition = move |centre, ring| next(Cell::of(centre), Around::new(ring)).state();
    let states =
        Vec::from_iter((0..state_count).map(Cell::of).map(|cell| (cell.name(), cell.color())));
    Definition::local(name, Local::new(state_count.into(), VON_NEUMANN, transition))
        .with_states(&states)
}

fn next(cell: Cell, around: Around) -> Cell {
    let pulse = u8::from(around.has_pulse(Ordinary) || around.has_pulse(Special));
    match cell {
        Cell::Ground => Cell::of(pulse),
        Cell::Sensitised(pulses) => match 2 * pulses + pulse {
            0b10000 => Arrow::quiet(Ordinary, 0),
            0b10001 => Arrow::quiet(Ordinary, 1),
            0b1001 => Arrow::quiet(Ordinary, 2),
            0b1010 => Arrow::quiet(Ordinary, 3),
            train @ 0b1011..=0b1110 => Arrow::quiet(Special, train - 0b1011),
            0b1111 => Cell::CONFLUENT,
            unfinished => Cell::Sensitised(unfinished),
        },
        Cell::Arrow(Arrow { kind: Special, .. }) if around.has_pulse(Ordinary) => Cell::Ground,
        Cell::Arrow(arrow @ Arrow { kind: Special, .. }) => {
            arrow.becomes(Special, around.excites(arrow))
        }
        _ if around.has_pulse(Special) => Cell::Ground,
        Cell::Arrow(arrow) => arrow.becomes(Ordinary, around.excites(arrow)),
        Cell::Confluent { is_primed, .. } => {
            Cell::Confluent { fires: is_primed, is_primed: around.primes() }
        }
        Cell::Crossing { .. } => Cell::Confluent { fires: false, is_primed: around.primes() },
    }
}

fn next_with_crossings(cell: Cell, around: Around) -> Cell {
    let is_line = |axis| {
        around.inputs().any(|input| input.kind == Ordinary && input.direction % 2 == axis)
            && around.outputs().any(|side| side % 2 == axis)
    };
    match (cell, next(cell, around)) {
        (Cell::Sensitised(_), next) => next,
        (_, Cell::Confluent { .. }) if is_line(0) && is_line(1) => around.crossing(),
        (Cell::Confluent { .. }, Cell::Confluent { is_primed: false, .. })
            if around.outputs().next().is_none() =>
        {
            cell
        }
        (_, next) => next,
    }
}

#[test]
fn each_state_is_one_cell() {
    assert!((0..32).all(|state| Cell::of(state).state() == state));
}
