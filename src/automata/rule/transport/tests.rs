use std::collections::BTreeMap;

use fearless_simd::Level;
use proptest::prelude::*;
use proptest::sample::select;

use super::cell::Cell;
use super::dice::{Chance, Dice};
use super::{Grid, Laws, Process, Traffic, model};
use crate::automata::frame::Frame;
use crate::automata::rule::Library;
use crate::automata::study::stats::Table;
use crate::automata::world::{Cells, Rect, Shape, State, Topology};
use crate::random::Random;
use crate::simd;
use crate::testing::seeded;

const BUSY: Laws = Laws { birth: Chance::of(0.01), death: Chance::of(0.05), ..Laws::USUAL };
const CLOSED_SYSTEM: Laws = Laws { birth: Chance::NEVER, death: Chance::NEVER, ..Laws::USUAL };

fn noise(topology: &str, percent: f64, seed: u64) -> Frame {
    let (rule, world) =
        (Library::default().rule("Transport").unwrap(), Topology::parse(topology).unwrap());
    Frame::soup(rule, world, world.extent(Rect::default()), percent, seed).unwrap()
}

/// Any states, in worlds of awkward sizes.
fn jumbles() -> impl Strategy<Value = Frame> {
    let sides = || select(vec![1, 2, 3, 7, 20, 63, 64, 65, 130]);
    (select(vec!['T', 'P']), sides(), sides(), 1.0..95.0, any::<u64>(), any::<u64>()).prop_map(
        |(kind, width, height, percent, seed, generation)| {
            let (frame, mut random) = (
                noise(&format!("{kind}{width},{}", height % 40), percent, seed),
                Random::new(seed),
            );
            let cells = frame
                .cells
                .listed()
                .unwrap()
                .into_owned()
                .with_states(|| 1 + random.below(9) as State);
            Frame { cells: cells.into(), generation: generation.into(), ..frame }
        },
    )
}

fn after(frame: &Frame, laws: Laws, generations: u32) -> Frame {
    let mut grid = Grid::new(frame.scene(), laws, Level::new()).unwrap();
    (0..generations).for_each(|_| _ = grid.step());
    Frame {
        cells: grid.cells().into(),
        generation: frame.generation + u128::from(generations),
        ..frame.clone()
    }
}

fn states(frame: &Frame) -> BTreeMap<(i64, i64), State> {
    frame.cells.listed().unwrap().to_map()
}

fn places(frame: &Frame, test: impl Fn(Cell) -> bool) -> Vec<(i64, i64)> {
    states(frame)
        .into_iter()
        .filter(|&(_, state)| test(Cell::of(state)))
        .map(|(point, _)| point)
        .collect()
}

proptest! {
    #![proptest_config(seeded(200))]
    #[test]
    fn the_cells_that_are_skipped_would_not_have_changed(frame in jumbles(), laws in select(vec![BUSY, Laws::USUAL, Laws::FROZEN])) {
        let mut slow = Grid::new(frame.scene(), laws, Level::new()).unwrap();
        let mut grids: Vec<_> = simd::levels().map(|level| Grid::new(frame.scene(), laws, level).unwrap()).collect();
        for _ in 0..20 {
            slow.step_slowly();
            for grid in &mut grids {
                grid.step();
                prop_assert!(grid.cells() == slow.cells());
            }
        }
    }

    #[test]
    fn the_rule_is_the_one_in_the_manual(frame in jumbles()) {
        prop_assert!(*after(&frame, Laws::USUAL, 1).cells.listed().unwrap() == model::step(frame.scene()));
    }

    #[test]
    fn a_cell_affects_nothing_beyond_distance_two(frame in jumbles(), (x, y, state) in (0..200i64, 0..200i64, 0..10u8)) {
        let (width, height) = frame.world.width.zip(frame.world.height).unwrap();
        let (x, y, mut changed) = (x % width, y % height, states(&frame));
        changed.insert((x, y), state);
        let other = Frame { cells: Cells::from_map(&changed).into(), ..frame.clone() };
        let distance = |a: i64, b: i64, side: i64| (a - b).rem_euclid(side).min((b - a).rem_euclid(side));
        let [first, second] = [frame, other].map(|frame| {
            let mut far = states(&after(&frame, BUSY, 1));
            far.retain(|at, _| distance(at.0, x, width).max(distance(at.1, y, height)) > 2);
            far
        });
        prop_assert_eq!(first, second);
    }

    #[test]
    fn items_are_conserved_and_barriers_stay(frame in jumbles(), laws in select(vec![CLOSED_SYSTEM, Laws::FROZEN])) {
        let is_barrier = |cell| cell == Cell::BARRIER;
        for generations in [1, 2, 30] {
            prop_assert_eq!(places(&after(&frame, laws, generations), Cell::has_item).len(), places(&frame, Cell::has_item).len());
            prop_assert_eq!(places(&after(&frame, BUSY, generations), is_barrier), places(&frame, is_barrier));
        }
    }

    #[test]
    fn the_flow_is_how_far_the_items_move(frame in jumbles()) {
        prop_assume!(frame.world.edge != crate::automata::Edge::Torus);
        let moment = |frame: &Frame| places(frame, Cell::has_item).iter().map(|point| point.0).sum::<i64>();
        let moved = moment(&after(&frame, CLOSED_SYSTEM, 1)) - moment(&frame);
        let crossings = CLOSED_SYSTEM.crossings(frame.scene()).unwrap();
        prop_assert_eq!(i64::from(crossings.iter().sum::<i32>()), moved);
    }

    #[test]
    fn stopping_and_resuming_changes_nothing(frame in jumbles(), first in 0..9u32) {
        prop_assert!(after(&after(&frame, BUSY, first), BUSY, 9 - first) == after(&frame, BUSY, 9));
    }
}

#[test]
fn the_recorded_run_follows_the_manual() {
    let mut frame = noise("T30,12", 30.0, 7);
    frame.paint(Shape::Line((0, -6), (2, 1)), Cell::BARRIER.state()).unwrap();
    let expected = after(&frame, Laws::USUAL, 400);
    for _ in 0..400 {
        (frame.cells, frame.generation) = (model::step(frame.scene()).into(), frame.generation + 1);
    }
    assert!(frame == expected);
}

#[test]
fn every_state_is_its_own_cell() {
    assert!((0..10).all(|state| Cell::of(state).state() == state));
}

#[test]
fn each_of_the_cells_that_share_a_draw_gets_its_chance() {
    let mut births = [0; 64];
    for generation in 0..200_000 {
        Dice::new(1, generation)
            .birth((64, 3), Chance::of(0.005))
            .into_iter()
            .for_each(|x| births[x - 64] += 1);
    }
    assert!(births.iter().all(|count| (870..1130).contains(count)), "{births:?}");
}

fn throughput(mut frame: Frame) -> f64 {
    let mut table = Table::default();
    loop {
        if let Ok(throughput) =
            table.row(&frame).unwrap().trim_end().rsplit('\t').next().unwrap().parse()
        {
            return throughput;
        }
        frame = after(&frame, Laws::USUAL, 1);
    }
}

#[test]
fn noise_organises_itself_and_a_full_wall_stops_it() {
    let mut frame = after(&noise("T201,121", 30.0, 1), Laws::USUAL, 500);
    assert!(throughput(frame.clone()) > 1.2);
    frame.paint(Shape::Line((0, -60), (0, 60)), Cell::BARRIER.state()).unwrap();
    assert_eq!(throughput(frame), 0.0);
}
