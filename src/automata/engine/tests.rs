//! The engine beside a model that counts the neighbours of one cell at a time.

use std::collections::{HashMap, HashSet};

use fearless_simd::Level;
use proptest::prelude::*;
use proptest::sample::select;

use super::Dense;
use crate::automata::patterns::Pattern;
use crate::automata::rule::LifeLike;
use crate::automata::{Cells, Edge, Frame, Rect, Rule, World};
use crate::simd;
use crate::testing::seeded;

fn slow_step(cells: &Cells, rule: LifeLike, world: World) -> Cells {
    let settle = |at: i64, side: Option<i64>| match side {
        Some(side) if world.edge == Edge::Torus => Some(at.rem_euclid(side)),
        Some(side) => (0..side).contains(&at).then_some(at),
        None => Some(at),
    };
    let alive: HashSet<_> = cells.points().collect();
    let mut neighbours: HashMap<_, u32> = alive.iter().map(|&point| (point, 0)).collect();
    for (x, y) in cells.points() {
        for (dx, dy) in [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)] {
            if let Some(point) = settle(x + dx, world.width).zip(settle(y + dy, world.height)) {
                *neighbours.entry(point).or_default() += 1;
            }
        }
    }
    let lives = |(point, count): &(_, u32)| rule.next(alive.contains(point), *count);
    Cells::from_points(neighbours.into_iter().filter(lives).map(|(point, _)| point))
}

fn assert_follows_model(frame: &Frame, generations: usize) {
    let Rule::LifeLike(rule) = frame.rule;
    let mut engines: Vec<_> =
        simd::levels().map(|level| Dense::new(frame, level).unwrap()).collect();
    let mut cells = frame.cells.clone();
    for generation in 1..=generations {
        let next = slow_step(&cells, rule, frame.world);
        for engine in &mut engines {
            engine.step().unwrap();
            assert!(engine.cells() == next, "generation {generation}");
            assert_eq!(engine.flipped(), next.difference_count(&cells));
        }
        cells = next;
    }
}

fn worlds() -> impl Strategy<Value = World> {
    let sides = [0, 0, 1, 2, 3, 9, 63, 64, 65, 128, 129, 255, 256, 257, 511, 513];
    (select(&["P", "T"][..]), select(sides.to_vec()), select(sides.to_vec())).prop_map(
        |(kind, width, height)| World::from_topology(&format!("{kind}{width},{height}")).unwrap(),
    )
}

fn rules() -> impl Strategy<Value = LifeLike> {
    let any_rule = (0..256u16, 0..512u16)
        .prop_map(|(birth, survival)| LifeLike { birth: birth << 1, survival });
    prop_oneof![Just(LifeLike::CONWAY), any_rule]
}

proptest! {
    #![proptest_config(seeded(150))]
    #[test]
    fn soups_across_seams_and_edges_follow_the_model(
        world in worlds(), rule in rules(), percent in 1.0..90.0, seed: u64, side in 1..24i64,
        (left, top) in (select(vec![-70, -3, 0, 50, 60, 999]), select(vec![-70, -3, 0, 50, 60, 999])),
    ) {
        let habitat = world.habitat();
        let left = left.min(habitat.right() - side).max(habitat.left);
        let top = top.min(habitat.bottom() - side).max(habitat.top);
        let area = Rect { left, top, width: side, height: side }.intersection(habitat);
        assert_follows_model(&Frame::soup(Rule::LifeLike(rule), world, area, percent, seed).unwrap(), 20);
    }
}

fn infinite(name: &str) -> Frame {
    Frame {
        cells: Pattern::named(name).unwrap().cells(),
        ..Frame::empty(Rule::LIFE, World::INFINITE)
    }
}

#[test]
fn gliders_wake_sleeping_ash() {
    let world = World::from_topology("T150,131").unwrap();
    assert_follows_model(&Frame { world, ..infinite("acorn") }, 1500);
}

#[test]
fn tiles_behind_a_glider_are_given_back() {
    let frame = infinite("glider");
    let mut engine = Dense::new(&frame, Level::new()).unwrap();
    (0..100_000).for_each(|_| engine.step().unwrap());
    assert_eq!(engine.cells(), frame.cells.translated(-25_000, -25_000));
    assert!(engine.tile_count() < 100, "{} tiles", engine.tile_count());
}

#[test]
fn only_periods_one_and_two_settle() {
    for (name, settles) in [("block", true), ("blinker", true), ("pulsar", false)] {
        let mut engine = Dense::new(&infinite(name), Level::new()).unwrap();
        (0..4).for_each(|_| engine.step().unwrap());
        assert_eq!(engine.is_settled(), settles, "{name}");
    }
}
