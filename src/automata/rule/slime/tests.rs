//! Tests Slime against its slow model, and on worlds whose outcome is known.

use super::{Slime, model};
use crate::automata::rule::traffic::Chance;
use crate::automata::rule::traffic::tests::*;
use crate::automata::world::Shape;

const USUAL: Slime = Slime::USUAL;
const BUSY: Slime = Slime {
    spore: USUAL.spore.with(0.01),
    death: USUAL.death.with(0.05),
    birth: USUAL.birth.with(0.1),
    root: USUAL.root.with(0.2),
    decay: USUAL.decay.with(0.7),
};

#[test]
fn the_cells_that_are_skipped_would_not_have_changed() {
    [BUSY, USUAL].into_iter().for_each(check_skipped_cells);
}

#[test]
fn the_rule_is_the_one_in_the_manual() {
    let busy = model::Odds { spore: 0.01, death: 0.05, birth: 0.1, root: 0.2, decay: 0.7 };
    check_model(BUSY, |scene| model::step(scene, busy));
    check_model(USUAL, |scene| model::step(scene, model::USUAL));
    check_recorded_run(USUAL, |scene| model::step(scene, model::USUAL));
}

#[test]
fn worms_in_a_maze_follow_the_manual() {
    let mut frame = drawn::<Slime>("maze", 1);
    for _ in 0..12 {
        frame = after(&frame, BUSY, 40);
        let expected = model::step(frame.scene(), model::USUAL);
        assert!(*after(&frame, USUAL, 1).cells.listed().unwrap() == expected);
        frame = after(&frame, USUAL, 100);
    }
}

#[test]
fn it_is_an_automaton_of_radius_two() {
    check_radius(BUSY);
    check_resuming(BUSY);
}

#[test]
fn items_are_conserved_and_the_flow_is_how_far_they_move() {
    check_conservation(Slime { birth: Chance::NEVER, death: Chance::NEVER, ..BUSY });
}

#[test]
fn an_empty_world_fills_and_the_flow_returns_when_a_full_wall_goes() {
    let mut frame = after(&noise::<Slime>("T201,121", 0.0, 1), USUAL, 2000);
    // The items that have gathered behind the wall make the flow overshoot.
    for (state, range) in [(0, 1.5..2.5), (1, 0.0..0.001), (0, 1.5..3.0)] {
        frame.paint(Shape::Line((0, -60), (0, 60)), state).unwrap();
        frame = after(&frame, USUAL, 1000);
        assert!(range.contains(&throughput(frame.clone(), USUAL)), "{range:?}");
    }
}

#[test]
fn it_gets_through_a_serpentine_and_a_maze() {
    for start in ["serpentine", "maze"] {
        assert!(throughput(after(&drawn::<Slime>(start, 1), USUAL, 4000), USUAL) > 0.3, "{start}");
    }
}
