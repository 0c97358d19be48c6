//! Tests the search for a pattern, against placing it and against trying every position.

use std::collections::BTreeSet;

use proptest::collection::btree_map;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::automata::frame::Position;
use crate::automata::study::phases::{Cycle, LonePattern};
use crate::automata::study::testing::{rule, settings};
use crate::automata::world::patterns::{PATTERNS, Pattern};
use crate::automata::world::{Contents, State};
use crate::testing::seeded;

const WORLDS: [&str; 8] =
    ["P0,0", "P99,99", "T61,60", "T0,60", "T60+7,61", "K60*,61", "C60,61", "S61"];

fn specimen(pattern: &Pattern) -> LonePattern {
    LonePattern::new(pattern.cells().into(), &rule("Life"), 0)
}

fn placed(world: Topology, cells: Contents, way: Orientation, (x, y): Point) -> Frame {
    let mut frame = Frame::empty(rule("StarWars"), world);
    frame.place(&cells.oriented(way).unwrap(), Position::Point { x, y }).unwrap();
    frame
}

/// Tries each orientation at each place, and gives the cells of each copy.
fn model(frame: &Frame, pattern: &Cells, margin: i64) -> BTreeSet<Vec<(Point, State)>> {
    let (all, mut copies) = (frame.cells.listed().unwrap().to_map(), BTreeSet::new());
    for way in Orientation::all() {
        for corner in (-14..14).flat_map(|x| (-14..14).map(move |y| (x, y))) {
            let copy = placed(frame.world, pattern.clone().into(), way, corner);
            let copy = copy.cells.into_listed().unwrap().to_map();
            let is_alone = |&(x, y): &Point| {
                let offsets =
                    (-margin..=margin).flat_map(|dx| (-margin..=margin).map(move |dy| (dx, dy)));
                let mut near = offsets.filter_map(|(dx, dy)| frame.world.resolve(x + dx, y + dy));
                near.all(|point| all.get(&point) == copy.get(&point))
            };
            if copy.keys().all(is_alone) {
                copies.insert(Vec::from_iter(copy));
            }
        }
    }
    copies
}

proptest! {
    #![proptest_config(seeded(300))]
    #[test]
    fn what_is_placed_in_empty_space_is_found(
        number in 0..PATTERNS.len(), phase in 0..30usize, way in select(Vec::from_iter(Orientation::all())),
        world in select(&WORLDS[..]), corner in (-40..10i64, -40..10i64),
    ) {
        let (specimen, world) = (specimen(&PATTERNS[number]), Topology::parse(world).unwrap());
        // A sphere has no room for a pattern that covers a corner.
        let corner = if world.is_twisted() { (corner.0, corner.1 / 2) } else { corner };
        let phases = || specimen.phases(settings()).unwrap().take(30);
        let at = |phase| phases().nth(phase).unwrap().unwrap().into();
        let frame = placed(world, at(phase), way, corner);
        let found = Finder::new(phases(), 1).unwrap().search(&frame).unwrap();
        let is_it = |sighting: &PatternMatch| placed(world, at(sighting.phase), sighting.orientation, sighting.corner) == frame;
        prop_assert_eq!(found.iter().filter(|sighting| is_it(sighting)).count(), 1);
    }
}

#[test]
fn a_search_agrees_with_trying_every_place() {
    let cases = (
        btree_map((0..12i64, 0..11i64), 1..3u8, 5..25),
        btree_map((0..3i64, 0..3i64), 1..3u8, 1..3),
        select(vec!["P0,0", "T12,11", "T12+5,11", "K12*,11", "K12,11*"]),
        1..3i64,
    );
    let total = std::cell::Cell::new(0);
    proptest!(seeded(40), |((cells, pattern, world, margin) in cases)| {
        let (world, pattern) = (Topology::parse(world).unwrap(), Cells::from_map(&pattern));
        let frame = Frame { cells: Cells::from_map(&cells).into(), ..Frame::empty(rule("StarWars"), world) };
        let found = Finder::new([Ok(pattern.clone())].into_iter(), margin).unwrap().search(&frame).unwrap();
        let copy = |sighting: &PatternMatch| placed(world, pattern.clone().into(), sighting.orientation, sighting.corner);
        let mut copies = Vec::from_iter(found.iter().map(|sighting| Vec::from_iter(copy(sighting).cells.listed().unwrap().to_map())));
        copies.sort();
        total.set(total.get() + copies.len());
        prop_assert_eq!(copies, Vec::from_iter(model(&frame, &pattern, margin)));
    });
    assert!(total.get() > 20, "{total:?}");
}

#[test]
fn a_gun_has_a_period_and_a_methuselah_has_none() {
    let cycle = |name| specimen(Pattern::named(name).unwrap()).cycle(settings()).unwrap();
    assert_eq!(cycle("block"), Some(Cycle { period: 1, shift: (0, 0) }));
    assert_eq!(cycle("beacon"), Some(Cycle { period: 2, shift: (0, 0) }));
    assert_eq!(cycle("glider"), Some(Cycle { period: 4, shift: (-1, -1) }));
    assert_eq!(cycle("gosper-gun"), Some(Cycle { period: 30, shift: (0, 0) }));
    assert_eq!([cycle("r-pentomino"), cycle("diehard")], [None, None]);
    // This phase is part of the next.
    let beacon = specimen(Pattern::named("beacon").unwrap()).after(1, settings()).unwrap();
    assert_eq!(
        LonePattern::new(beacon, &rule("Life"), 0).cycle(settings()).unwrap().unwrap().period,
        2
    );
}
