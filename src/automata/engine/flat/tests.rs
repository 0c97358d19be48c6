//! The flat engine beside a model that counts each neighbour of each cell.

use std::collections::{BTreeMap, BTreeSet};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::differences::{Tap, best_directions, taps};
use crate::automata::engine::tests::{cells, engine, settings, soup};
use crate::automata::engine::{Choice, Engine};
use crate::automata::frame::Frame;
use crate::automata::rule::{Dynamics, Library, Ranged, Rule};
use crate::automata::world::{Cells, Rect, Topology};
use crate::simd;
use crate::testing::seeded;

fn ranged(rule: &Rule) -> &Ranged {
    let Dynamics::Ranged(ranged) = &rule.dynamics else { panic!("{rule} has range 1") };
    ranged
}

fn model(cells: &Cells, rule: &Ranged, world: Topology, generation: u128) -> Cells {
    let (states, weights) = (cells.to_map(), Vec::from_iter(rule.weights()));
    let area = if world == Topology::INFINITE {
        cells.bounds().grown(rule.reach.0)
    } else {
        world.habitat()
    };
    let state = |point: Option<_>| point.and_then(|point| states.get(&point)).copied().unwrap_or(0);
    let next = |(x, y): (i64, i64)| {
        let sign = if rule.is_triangular && (x + y) % 2 != 0 { -1 } else { 1 };
        let share = |&(dx, dy, weight): &(i64, i64, i32)| {
            i64::from(weight)
                * i64::from(
                    rule.state_weights[usize::from(state(world.resolve(x + dx, y + sign * dy)))],
                )
        };
        let phase = generation as usize % rule.phases.len();
        ((x, y), rule.next(phase, state(Some((x, y))), weights.iter().map(share).sum()))
    };
    let points =
        (area.top..area.bottom()).flat_map(|y| (area.left..area.right()).map(move |x| (x, y)));
    Cells::from_map(&points.map(next).collect::<BTreeMap<_, _>>())
}

const SHAPES: [&str; 15] =
    ["M", "N", "C", "2", "B", "D", "+", "X", "*", "#", "H", "A", "3", "L", "G"];

/// Whether a count gives life is nearly a coin toss, so that a wrong count shows.
fn rules() -> impl Strategy<Value = Rule> {
    let shapes = select([&SHAPES[..], &["W", "WW", "W,", "WL", "@", "@L"]].concat());
    (
        shapes,
        select(vec![2usize, 3, 5, 9]),
        select(vec![2, 2, 3, 256]),
        vec(0..16u32, 800),
        vec(any::<bool>(), 61),
    )
        .prop_map(|(shape, range, states, digits, is_chosen)| {
            let hex = |count: usize| {
                String::from_iter(
                    digits[..count].iter().filter_map(|&digit| char::from_digit(digit, 16)),
                )
            };
            let area = (2 * range + 1).pow(2);
            let shape = match shape {
                "W" | "WL" => format!("W{}{}", hex(area), &shape[1..]),
                "WW" => format!("W{}", hex(2 * area)),
                "W," => format!("W{},0{}", hex(area), hex(states - 1)),
                "@" | "@L" => format!("@{}{}", hex(area / 4), &shape[1..]),
                _ => shape.to_owned(),
            };
            let rule = |survival: &str, birth: &str| {
                Library::default()
                    .rule(&format!("R{range},C{states},S{survival},B{birth},N{shape}"))
            };
            let most = ranged(&rule("", "").unwrap()).extremes().1 - 1;
            let [survival, birth] = [0, 30].map(|offset| {
                let step = (most / 30).max(1);
                let chosen = (0..30)
                    .filter(|at| is_chosen[offset + *at as usize] && (at + 1) * step <= most);
                Vec::from_iter(chosen.map(|at| format!("{}-{}", at * step + 1, (at + 1) * step)))
                    .join(",")
            });
            rule(&survival, &format!("{}{birth}", if is_chosen[60] { "0," } else { "" }))
                .or_else(|_| rule(&survival, &birth))
                .unwrap()
        })
}

proptest! {
    #![proptest_config(seeded(150))]
    #[test]
    fn soups_follow_the_model(
        rule in rules(), seed: u64, generation in 0..2u128, (left, top) in (-3..140i64, -3..40i64),
        world in select(vec!["P0", "P0", "T36,37", "P37,36", "T131,36", "T36+5,36", "K36*+1,37", "C36,37", "S36"]),
    ) {
        let world = Topology::parse(world).unwrap();
        let frame = Frame { generation, ..soup(rule, world, Rect { left, top, width: 14, height: 11 }, 60.0, seed) };
        let mut engines = Vec::from_iter(simd::levels().map(|level| engine(&frame, settings(Choice::Auto, level))));
        let mut expected = frame.cells.listed().unwrap().into_owned();
        for generation in generation..generation + 2 {
            expected = model(&expected, ranged(&frame.rule), world, generation);
            for engine in &mut engines {
                engine.advance(1).unwrap();
                prop_assert!(cells(engine) == expected, "generation {generation}");
            }
        }
    }
}

#[test]
fn the_taps_do_not_grow_with_the_area() {
    let mut used = BTreeSet::new();
    for shape in SHAPES {
        let rule = Library::default().rule(&format!("R50,C0,S1,B1,N{shape}")).unwrap();
        let weights = Vec::from_iter(ranged(&rule).weights().map(|(dx, dy, weight)| Tap {
            dy: dy as i32,
            dx: dx as i32,
            weight,
        }));
        let (directions, most) =
            (best_directions(&weights), if "C2".contains(shape) { 2 * 101 } else { 64 });
        assert!(
            taps(&weights, directions).len() <= most,
            "{shape}: {}",
            taps(&weights, directions).len()
        );
        used.insert(directions);
    }
    assert!(used.len() >= 5);
}

#[test]
fn a_world_that_would_not_fit_is_refused_before_it_is_made() {
    let rule = Library::default().rule("R500,C0,S1,B1").unwrap();
    let frame = Frame {
        cells: Cells::from_points([(0, 0), (1 << 20, 1 << 20)]).into(),
        ..Frame::empty(rule, Topology::INFINITE)
    };
    assert!(
        Engine::new(&frame, settings(Choice::Auto, fearless_simd::Level::new()), 1, 1).is_err()
    );
}

proptest! {
    #![proptest_config(seeded(30))]
    #[test]
    fn squares_all_over_a_world_follow_the_model(
        (range, width) in select(vec![(2, 7), (3, 122), (4, 121), (7, 131), (8, 250)]),
        (edge, middle, states) in (select(vec!["T", "P"]), 0..2, select(vec![2, 2, 5])),
        seed: u64,
    ) {
        let half = (2 * range + 1) * range / (states - 1);
        let rule = format!("R{range},C{states},M{middle},S{half}..{},B1..{half}", 2 * half);
        let rule = Library::default().rule(&format!("{rule},NM")).unwrap();
        let world = Topology::parse(&format!("{edge}{width},{}", 2 * range + 1)).unwrap();
        let frame = soup(rule, world, world.habitat(), 50.0, seed);
        let first = frame.cells.listed().unwrap().into_owned();
        let next = |cells: &Cells| model(cells, ranged(&frame.rule), world, 0);
        let expected = next(&next(&first));
        for settings in simd::levels().map(|level| settings(Choice::Auto, level)) {
            let start = super::Start { world, cells: &first, generation: 0, settings };
            prop_assert!(super::squares::suits(ranged(&frame.rule), start));
            let mut engine = engine(&frame, settings);
            engine.advance(2).unwrap();
            prop_assert!(cells(&engine) == expected);
        }
    }
}
