//! Turning, moving and cropping, for lists and for trees.

use std::collections::BTreeMap;

use proptest::collection::btree_map;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::automata::engine::Choice;
use crate::automata::engine::tests::{cells, engine, settings};
use crate::automata::rule::Library;
use crate::automata::world::quadtree::{Builder, LEAF_LEVEL, Quadtree};
use crate::automata::world::{Flip, Orientation, State};
use crate::testing::seeded;

const WORLDS: [&str; 12] = [
    "P0,0", "P9,6", "T9,6", "T0,7", "P8,0", "T9+2,6", "T9,6-1", "K8*,7", "K8,7*", "K8*+1,7",
    "C8,7", "S7",
];

type Map = BTreeMap<(i64, i64), State>;

fn soups(rules: &'static [&'static str]) -> impl Strategy<Value = Frame> {
    (select(&WORLDS[..]), select(rules), any::<u64>()).prop_map(|(world, rule, seed)| {
        let (world, rule) =
            (Topology::parse(world).unwrap(), Library::default().rule(rule).unwrap());
        Frame::soup(rule, world, world.soup_area((11, 7)), 40.0, seed).unwrap()
    })
}

fn maps() -> impl Strategy<Value = Map> {
    btree_map((-70..70i64, -20..20i64), 1..4u8, 0..90)
}

fn ways() -> impl Strategy<Value = Orientation> {
    select(Vec::from_iter(Orientation::all()))
}

fn turned(mut frame: Frame, way: Orientation) -> Option<Frame> {
    frame.orient(way).ok().map(|_| frame)
}

fn stepped(frame: Frame) -> Frame {
    let mut engine = engine(&frame, settings(Choice::Dense, fearless_simd::Level::new()));
    engine.advance(1).unwrap();
    Frame { cells: cells(&engine).into(), ..frame }
}

/// Checks an edit of a list and of a tree. Equal patterns have equal trees.
fn check(
    map: &Map,
    edit: impl Fn(&mut Frame),
    expected: impl IntoIterator<Item = ((i64, i64), State)>,
) {
    let (cells, expected) =
        (Cells::from_map(map), Cells::from_map(&expected.into_iter().collect()));
    let forms = [Contents::Listed, |cells| Contents::Folded(Quadtree::of(&cells))];
    for form in forms {
        let mut frame = Frame::empty(Rule::life(), Topology::INFINITE);
        frame.cells = form(cells.clone());
        edit(&mut frame);
        assert_eq!(frame.cells, form(expected.clone()));
    }
}

proptest! {
    #![proptest_config(seeded(300))]
    #[test]
    fn four_turns_and_two_flips_change_nothing(frame in soups(&["Life", "StarWars"])) {
        let repeated = |way, times| (0..times).try_fold(frame.clone(), |frame, _| turned(frame, way));
        let ways = [(1, None, 4), (0, Some(Flip::Horizontal), 2), (0, Some(Flip::Vertical), 2)];
        for (turns, flip, times) in ways {
            let is_rigid = frame.world.edge == crate::automata::Edge::Sphere || frame.world.suffix().contains("*+");
            let again = repeated(Orientation::new(turns, flip), times);
            prop_assert_eq!(again.or_else(|| is_rigid.then(|| frame.clone())), Some(frame.clone()));
        }
    }

    #[test]
    fn a_turn_commutes_with_a_step(frame in soups(&["Life", "B3/S2-i34q", "StarWars"]), way in ways()) {
        prop_assert_eq!(turned(frame.clone(), way).map(stepped), turned(stepped(frame), way));
    }

    #[test]
    fn lists_and_trees_are_edited_as_maps_are(
        map in maps(), other in maps(), way in ways(),
        (dx, dy) in (-90..90i64, select(vec![0, 1, -5, 1 << 40, -(1 << 59) + 3])),
        (left, top, width, height) in (-80..9i64, -25..9i64, 1..150i64, select(vec![1, 9, 1 << 59])),
    ) {
        let cells = || map.clone().into_iter();
        check(&map, |frame| drop(frame.orient(way)), cells().map(|(at, state)| (way.apply(at), state)));
        check(&map, |frame| frame.translate(dx, dy).unwrap(), cells().map(|((x, y), state)| ((x + dx, y + dy), state)));
        let area = Rect { left, top, width, height };
        check(&map, |frame| frame.crop(area).unwrap(), cells().filter(|&(point, _)| area.holds(point)));
        let pattern = Cells::from_map(&other);
        let position = Position::Point { x: pattern.bounds().left, y: pattern.bounds().top };
        check(&map, |frame| _ = frame.place(&pattern.clone().into(), position).unwrap(), cells().chain(other));

        let tree = Quadtree::of(&Cells::from_map(&map).translated(dx, dy));
        let listed = Vec::from_iter(tree.points().unwrap().map(|at| (at, tree.state_at(at))));
        let expected = tree.cells().unwrap();
        prop_assert_eq!(listed, Vec::from_iter(expected.points().zip(expected.states())));
        prop_assert_eq!(tree.state_at((dx + 200, dy)), 0);
    }

    #[test]
    fn a_crop_goes_round_a_torus(seed: u64, (left, top, width, height) in (-30..30i64, -30..30i64, 1..15i64, 1..9i64)) {
        let world = Topology::parse("T9,6").unwrap();
        let mut frame = Frame::soup(Library::default().rule("StarWars").unwrap(), world, world.habitat(), 70.0, seed).unwrap();
        let mut expected = frame.cells.listed().unwrap().to_map();
        expected.retain(|(x, y), _| (x - 4 - left).rem_euclid(9) < width && (y - 3 - top).rem_euclid(6) < height);
        frame.crop(Rect { left, top, width, height }).unwrap();
        prop_assert_eq!(frame.cells.listed().unwrap().to_map(), expected);
    }
}

#[test]
fn a_giant_is_edited_without_being_listed() {
    let mut builder = Builder::new();
    let leaf = builder.leaf([[1, 0, 0, 0, 0, 0, 0, 0]; 8]);
    let root = (LEAF_LEVEL..200).fold(leaf, |id, _| builder.branch([id; 4]));
    let stripes = builder.finish(root, 200);
    let moved = stripes.translated(3, -(1i64 << 50)).unwrap();
    assert_eq!(moved.counts(2), stripes.counts(2));
    assert_eq!(moved.translated(-3, 1i64 << 50).unwrap(), stripes);
    let turned = moved.oriented(Orientation::new(1, None)).unwrap();
    let part = turned.cropped(Rect::at_origin(1 << 59, 16)).unwrap();
    assert_eq!(part.bounds(), Some(Rect { left: 0, top: 3, width: 1 << 59, height: 9 }));
    assert_eq!(Vec::from_iter(part.points().unwrap().take(2)), [(0, 3), (1, 3)]);
}
