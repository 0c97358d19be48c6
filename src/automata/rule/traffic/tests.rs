//! What must hold of every rule with traffic. The tests of each rule pass it their laws.

use std::collections::{BTreeMap, BTreeSet};

use fearless_simd::Level;
use proptest::prelude::*;
use proptest::sample::select;

use super::model::Point;
use super::{BARRIER, Grid, Laws, maze};
use crate::automata::frame::Frame;
use crate::automata::rule::{Library, Process, Role, Scene, Traffic};
use crate::automata::study::traffic::Meter;
use crate::automata::world::{Cells, Edge, Rect, Shape, State, Topology};
use crate::random::Random;
use crate::simd;
use crate::testing::seeded;

pub fn noise<L: Laws>(topology: &str, percent: f64, seed: u64) -> Frame {
    let (rule, world) =
        (Library::default().rule(L::NAME).unwrap(), Topology::parse(topology).unwrap());
    Frame::soup(rule, world, world.extent(Rect::default()), percent, seed).unwrap()
}

/// A start on the usual torus.
pub fn drawn<L: Laws>(name: &str, seed: u64) -> Frame {
    let frame = noise::<L>("T201,121", 0.0, seed);
    let start = frame.rule.starts.iter().find(|start| start.name == name).unwrap();
    Frame { cells: (start.draw)(frame.world, seed).unwrap().into(), ..frame }
}

/// Any states, in worlds of awkward sizes. Some have only the first states, so that more is linked.
fn jumbles<L: Laws>() -> impl Strategy<Value = Frame> {
    let sides = || select(vec![1, 2, 3, 7, 20, 63, 64, 65, 130]);
    let (world, count) = ((select(vec!['T', 'P']), sides(), sides()), L::STATE_COUNT as u64);
    (world, 1.0..95.0, select(vec![10, count]), any::<u64>(), any::<u64>()).prop_map(
        |((kind, width, height), percent, count, seed, generation)| {
            let frame = noise::<L>(&format!("{kind}{width},{}", height % 40), percent, seed);
            let (cells, mut random) = (frame.cells.listed().unwrap(), Random::new(seed));
            let cells = cells.into_owned().with_states(|| 1 + random.below(count - 1) as State);
            Frame { cells: cells.into(), generation: generation.into(), ..frame }
        },
    )
}

pub fn after(frame: &Frame, laws: impl Laws, generations: u32) -> Frame {
    let mut grid = Grid::new(frame.scene(), laws, Level::new()).unwrap();
    (0..generations).for_each(|_| _ = grid.step());
    Frame {
        cells: grid.cells().into(),
        generation: frame.generation + u128::from(generations),
        ..frame.clone()
    }
}

pub fn throughput(mut frame: Frame, laws: impl Laws) -> f64 {
    let mut meter = Meter::default();
    loop {
        if let Some(throughput) = meter.read(&frame, &laws).unwrap().throughput {
            return throughput;
        }
        frame = after(&frame, laws, 1);
    }
}

fn states(frame: &Frame) -> BTreeMap<Point, State> {
    frame.cells.listed().unwrap().to_map()
}

fn places<L: Laws>(frame: &Frame, test: fn(Role) -> bool) -> Vec<Point> {
    let passes = |&(_, state): &(Point, State)| test(L::role(L::byte(state)));
    states(frame).into_iter().filter(passes).map(|(point, _)| point).collect()
}

pub fn check_skipped_cells<L: Laws>(laws: L) {
    proptest!(seeded(70), |(frame in jumbles::<L>())| {
        let grid = |level| Grid::new(frame.scene(), laws, level).unwrap();
        let (mut slow, mut grids) = (grid(Level::new()), Vec::from_iter(simd::levels().map(grid)));
        for _ in 0..20 {
            slow.step_slowly();
            for grid in &mut grids {
                grid.step();
                prop_assert!(grid.cells() == slow.cells());
            }
        }
    });
    let asked = Grid::new(drawn::<L>("lanes", 1).scene(), laws, Level::new()).unwrap().workload();
    assert!(asked < 201 * 121 / 15, "{asked}");
}

pub fn check_model<L: Laws>(laws: L, model: impl Fn(Scene) -> Cells) {
    proptest!(seeded(150), |(frame in jumbles::<L>(), age in 0..4u32)| {
        let frame = after(&frame, laws, age);
        prop_assert!(*after(&frame, laws, 1).cells.listed().unwrap() == model(frame.scene()));
    });
}

/// The run that the fixtures record.
pub fn check_recorded_run<L: Laws>(laws: L, model: impl Fn(Scene) -> Cells) {
    let mut frame = noise::<L>("T30,12", 30.0, 7);
    frame.paint(Shape::Line((0, -6), (2, 1)), BARRIER).unwrap();
    let expected = after(&frame, laws, 400);
    for _ in 0..400 {
        (frame.cells, frame.generation) = (model(frame.scene()).into(), frame.generation + 1);
    }
    assert!(frame == expected);
}

pub fn check_radius<L: Laws>(laws: L) {
    let change = (0..200i64, 0..200i64, 0..L::STATE_COUNT as State);
    proptest!(seeded(200), |(frame in jumbles::<L>(), (x, y, state) in change)| {
        let (width, height) = frame.world.width.zip(frame.world.height).unwrap();
        let (x, y, mut changed) = (x % width, y % height, states(&frame));
        changed.insert((x, y), state);
        let other = Frame { cells: Cells::from_map(&changed).into(), ..frame.clone() };
        let distance = |a: i64, b: i64, side| (a - b).rem_euclid(side).min((b - a).rem_euclid(side));
        let [first, second] = [frame, other].map(|frame| {
            let mut far = states(&after(&frame, laws, 1));
            far.retain(|at, _| distance(at.0, x, width).max(distance(at.1, y, height)) > 2);
            far
        });
        prop_assert_eq!(first, second);
    });
}

/// `laws` have no birth and no death.
pub fn check_conservation<L: Laws>(laws: L) {
    let items = |frame: &Frame| places::<L>(frame, |role| role.has_item);
    let barriers = |frame: &Frame| places::<L>(frame, |role| role.is_barrier);
    proptest!(seeded(100), |(frame in jumbles::<L>())| {
        for later in [1, 2, 30].map(|generations| after(&frame, laws, generations)) {
            prop_assert_eq!(items(&later).len(), items(&frame).len());
            prop_assert_eq!(barriers(&later), barriers(&frame));
        }
        if frame.world.edge != Edge::Torus {
            let moment = |frame: &Frame| items(frame).iter().map(|point| point.0).sum::<i64>();
            let crossings = laws.crossings(frame.scene()).unwrap().into_iter().sum::<i32>();
            prop_assert_eq!(i64::from(crossings), moment(&after(&frame, laws, 1)) - moment(&frame));
        }
    });
}

pub fn check_resuming<L: Laws>(laws: L) {
    assert!((0..L::STATE_COUNT as State).all(|state| L::state(L::byte(state)) == state));
    proptest!(seeded(100), |(frame in jumbles::<L>(), first in 0..9u32)| {
        let resumed = after(&after(&frame, laws, first), laws, 9 - first);
        prop_assert!(resumed == after(&frame, laws, 9));
    });
}

/// The cells that side steps lead to from the west edge, without going round the east or west edge.
fn reached(walls: &BTreeSet<Point>, (width, height): Point) -> BTreeSet<Point> {
    let (mut reached, mut pending) = (BTreeSet::new(), vec![(0, 0)]);
    while let Some(at @ (x, y)) = pending.pop() {
        if (0..width).contains(&x) && !walls.contains(&at) && reached.insert(at) {
            let [up, down] = [y - 1, y + 1].map(|y| (x, y.rem_euclid(height)));
            pending.extend([(x - 1, y), (x + 1, y), up, down]);
        }
    }
    reached
}

proptest! {
    #![proptest_config(seeded(30))]
    #[test]
    fn a_maze_is_perfect(width in 16..130i64, height in 16..60i64, seed: u64) {
        let rows = maze::walls(width, height, seed).into_iter().flat_map(Shape::rows);
        let walls = rows.flat_map(|row| (row.left..row.right()).map(move |x| (x, row.top)));
        let walls = BTreeSet::from_iter(walls);
        prop_assert!(Rect::at_origin(width, height).contains(Cells::from_points(walls.clone()).bounds()));
        prop_assert_eq!(reached(&walls, (width, height)).len() + walls.len(), (width * height) as usize);

        // All rooms are reached, so they are a tree if they have just enough doors.
        let (west, east) = (walls.first().unwrap().0, walls.last().unwrap().0);
        let (columns, rows) = ((east - west) / 7, (height - 1) / 7);
        let corners = (0..=columns).flat_map(|column| (0..rows).map(move |row| (west + 7 * column, 7 * row)));
        let sides = corners.flat_map(|(x, y)| [(x, y + 3), ((x + 3).min(east), y)]);
        prop_assert_eq!(sides.filter(|side| !walls.contains(side)).count() as i64, columns * rows - 1 + 2);
    }
}
