//! Tests Transport against its slow model, and on worlds whose outcome is known.

use super::{Transport, model};
use crate::automata::rule::traffic::Chance;
use crate::automata::rule::traffic::tests::*;
use crate::automata::world::Shape;

const USUAL: Transport = Transport::USUAL;
const BUSY: Transport =
    Transport { birth: USUAL.birth.with(0.01), death: USUAL.death.with(0.05), ..USUAL };
const CLOSED_SYSTEM: Transport = Transport { birth: Chance::NEVER, death: Chance::NEVER, ..USUAL };

#[test]
fn the_cells_that_are_skipped_would_not_have_changed() {
    [BUSY, USUAL, Transport::FROZEN].into_iter().for_each(check_skipped_cells);
}

#[test]
fn the_rule_is_the_one_in_the_manual() {
    check_model(USUAL, model::step);
    check_recorded_run(USUAL, model::step);
}

#[test]
fn it_is_an_automaton_of_radius_two() {
    check_radius(BUSY);
    check_resuming(BUSY);
}

#[test]
fn items_are_conserved_and_the_flow_is_how_far_they_move() {
    [CLOSED_SYSTEM, Transport::FROZEN].into_iter().for_each(check_conservation);
}

#[test]
fn noise_organises_itself_and_a_full_wall_stops_it() {
    let mut frame = after(&noise::<Transport>("T201,121", 30.0, 1), USUAL, 500);
    assert!(throughput(frame.clone(), USUAL) > 1.2);
    frame.paint(Shape::Line((0, -60), (0, 60)), 1).unwrap();
    assert_eq!(throughput(frame, USUAL), 0.0);
}
