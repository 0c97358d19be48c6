//! Tim Hutton's rule, in which one line of ordinary arrows can build a cell, and then retract.
//!
//! The arrow at the end of the line is the *writer*. While it builds it is always excited, so that
//! the new cell can tell its direction. It sends a 1 by being ordinary, and a 0 by being special.
//! The direction of the new cell is relative to the writer's. The pulse after the train says
//! whether the writer disappears.

use super::cell::Kind::{Ordinary, Special};
use super::cell::{Around, Arrow, Cell};

pub fn next(cell: Cell, around: Around) -> Cell {
    let writer = around.inputs().find(|input| input.is_excited);
    match cell {
        Cell::Ground if around.has_pulse(Ordinary) => Cell::Sensitised(1),
        Cell::Ground => writer.map_or(cell, |writer| writer.becomes(Ordinary, false)),
        Cell::Sensitised(pulses) => {
            build(2 * pulses + u8::from(around.has_pulse(Ordinary)), writer)
        }
        Cell::Arrow(arrow @ Arrow { kind: Special, .. }) => next_special(arrow, around),
        _ if around.has_pulse(Special) => Cell::Ground,
        Cell::Arrow(arrow) => next_ordinary(arrow, around),
        Cell::Crossing { .. } => around.crossing(),
        Cell::CONFLUENT if around.inputs().count() == 2 && around.outputs().count() == 2 => {
            around.crossing()
        }
        Cell::Confluent { is_primed, .. } => {
            Cell::Confluent { fires: is_primed, is_primed: around.primes() }
        }
    }
}

/// What a sensitised cell becomes after the pulses `train`.
fn build(train: u8, writer: Option<Arrow>) -> Cell {
    let (kind, left_turns) = match train {
        0b10000 => (Ordinary, 0),
        0b10001 => (Ordinary, 1),
        0b1001 => (Ordinary, 2),
        0b1010 => (Ordinary, 3),
        0b1011..=0b1110 => (Special, train - 0b1011),
        0b1111 => return Cell::CONFLUENT,
        unfinished => return Cell::Sensitised(unfinished),
    };
    // The rule's description leaves open what a cell does that has lost its writer, or has two.
    // Here it does what it does in Golly.
    match (writer, train) {
        (None, 0b1010) => Cell::Sensitised(0b111),
        (None, 0b1100) => Arrow::quiet(Special, 0),
        (None, 0b1110) => Cell::Arrow(Arrow { kind: Ordinary, direction: 2, is_excited: true }),
        (None, _) => Cell::Sensitised(0b1000),
        (Some(Arrow { kind: Special, direction, .. }), 0b1011) => {
            Cell::of(Cell::CONFLUENT.state() + direction)
        }
        (Some(writer), _) => Arrow::quiet(kind, writer.direction + left_turns),
    }
}

fn next_ordinary(arrow: Arrow, around: Around) -> Cell {
    let (ahead, is_fed) = (around.toward(arrow.direction), around.excites(arrow));
    match (ahead, arrow.is_excited) {
        // The train of a confluent cell is short, so the pulse after it is already here.
        (Cell::Sensitised(0b111), true) => Cell::of(is_fed.into()),
        (Cell::Sensitised(0b1000), _)
        | (Cell::Sensitised(0b100), true)
        | (Cell::Sensitised(0b101), false)
            if is_fed =>
        {
            Cell::Ground
        }
        (Cell::Arrow(Arrow { kind: Special, is_excited: false, .. }), _) if is_fed => Cell::Ground,
        (Cell::Ground | Cell::Sensitised(..=0b11), true) if !is_fed => arrow.becomes(Special, true),
        _ => arrow.becomes(Ordinary, is_fed),
    }
}

fn next_special(arrow: Arrow, around: Around) -> Cell {
    let is_writer = arrow.is_excited && around.inputs().any(|input| input.kind == Ordinary);
    let has_pulse = around.has_pulse(Ordinary);
    match around.toward(arrow.direction) {
        Cell::Sensitised(..=0b100) if is_writer => {
            arrow.becomes(if has_pulse { Ordinary } else { Special }, true)
        }
        Cell::Sensitised(_) if is_writer && !has_pulse => arrow.becomes(Ordinary, false),
        Cell::Ground if arrow.is_excited => arrow.becomes(Special, around.passes_to(arrow)),
        _ if has_pulse => Cell::Ground,
        _ => arrow.becomes(Special, around.excites(arrow)),
    }
}
