//! Every engine, at every SIMD level, beside the slow model.

use std::time::Instant;

use fearless_simd::Level;
use proptest::prelude::*;
use proptest::sample::select;

use super::hashlife::HashLife;
use super::stepper::{Activity, Halt, Request, Stepper};
use super::{Choice, Engine, Method, Settings, dense, model, whole_world};
use crate::automata::frame::Frame;
use crate::automata::rule::tests::rules;
use crate::automata::rule::{Library, Rule};
use crate::automata::world::patterns::Pattern;
use crate::automata::world::{Cells, Generation, Rect, Topology};
use crate::simd;
use crate::testing::seeded;
use crate::text::batches::Threads;

pub fn settings(choice: Choice, level: Level) -> Settings {
    Settings {
        choice,
        max_memory: 1 << 30,
        level,
        threads: Threads::default(),
        monitor: &crate::text::Silent,
    }
}

pub fn engine(frame: &Frame, settings: Settings) -> Engine {
    Engine::new(frame, settings, Generation::MAX, 1).unwrap()
}

pub fn cells(engine: &Engine) -> Cells {
    engine.contents().listed().unwrap().into_owned()
}

fn request(left: Generation) -> Request {
    Request { left, longest: left, time_limit: None }
}

fn run(stepper: &mut dyn Stepper, mut left: Generation) -> Cells {
    while left > 0 {
        let progress = stepper.run(request(left));
        assert_eq!(progress.halt, None);
        left -= progress.done;
    }
    stepper.contents().listed().unwrap().into_owned()
}

/// Compares after each of `stretches`.
fn assert_follows_model(frame: &Frame, stretches: &[Generation]) {
    let choices = [Choice::Dense, Choice::HashLife];
    let choices = &choices[..if frame.world == Topology::INFINITE { 2 } else { 1 }];
    let all =
        choices.iter().flat_map(|&choice| simd::levels().map(move |level| settings(choice, level)));
    let mut engines: Vec<_> = all.map(|settings| engine(frame, settings)).collect();
    let mut expected = frame.cells.listed().unwrap().into_owned();
    let mut rule = frame.rule.as_local().starting_at(frame.generation);
    for (number, &stretch) in stretches.iter().enumerate() {
        let mut before = Cells::default();
        for _ in 0..stretch {
            let next = model::step(&expected, &rule, frame.world);
            rule = rule.starting_at(1);
            before = std::mem::replace(&mut expected, next);
        }
        for engine in &mut engines {
            if stretch == 1 {
                assert_eq!(
                    engine.advance_counting_flips().unwrap(),
                    before.difference_count(&expected)
                );
            } else {
                engine.advance(stretch).unwrap();
            }
            assert!(cells(engine) == expected, "{:?}, stretch {number}", engine.settings.choice);
        }
    }
}

const SIDES: [i64; 18] =
    [0, 0, 1, 2, 3, 9, 63, 64, 65, 128, 129, 255, 256, 257, 511, 512, 513, 514];

fn worlds() -> impl Strategy<Value = Topology> {
    let bounded = (select(&["P", "T"][..]), select(&SIDES[..]), select(&SIDES[..])).prop_map(
        |(kind, width, height)| Topology::parse(&format!("{kind}{width},{height}")).unwrap(),
    );
    prop_oneof![1 => Just(Topology::INFINITE), 2 => bounded]
}

pub fn soup(rule: Rule, world: Topology, area: Rect, percent: f64, seed: u64) -> Frame {
    let habitat = world.habitat();
    let left = area.left.min(habitat.right() - area.width).max(habitat.left);
    let top = area.top.min(habitat.bottom() - area.height).max(habitat.top);
    Frame::soup(rule, world, Rect { left, top, ..area }.intersection(habitat), percent, seed)
        .unwrap()
}

proptest! {
    #![proptest_config(seeded(300))]
    #[test]
    fn soups_across_seams_and_edges_follow_the_model(
        world in worlds(), rule in rules(), percent in 1.0..90.0, seed: u64, side in 1..20i64,
        (left, top) in (select(vec![-70, -3, 0, 50, 60, 999]), select(vec![-70, -3, 0, 50, 60, 999])),
        last_stretch in select(vec![4, 7, 8, 16, 19]),
    ) {
        let area = Rect { left, top, width: side, height: side };
        let frame = Frame { generation: (seed % 2).into(), ..soup(rule, world, area, percent, seed) };
        assert_follows_model(&frame, &[1, 1, 1, 2, 1, last_stretch]);
    }
}

proptest! {
    #![proptest_config(seeded(100))]
    #[test]
    fn shifted_and_twisted_worlds_follow_the_model(
        rule in rules(), seed: u64, generation in 0..2u128, (left, top) in (0..140i64, 0..140i64),
        world in select(vec!["T9+2,7", "T130,19-3", "K1*,2", "K20*+1,13", "K21,20*", "C3,1", "C20,21", "S2", "S21"]),
    ) {
        let frame = soup(rule, Topology::parse(world).unwrap(), Rect { left, top, width: 9, height: 9 }, 50.0, seed);
        assert_follows_model(&Frame { generation, ..frame }, &[1, 2, 5]);
    }
}

proptest! {
    #![proptest_config(seeded(40))]
    /// These have several tiles along each seam, and the last one is not full.
    #[test]
    fn seams_between_many_tiles_follow_the_model(
        rule in rules(), seed: u64, generation in 0..2u128,
        world in select(vec!["T200+70,66", "T65,130-1", "K130*,70", "K70,130*+1", "C65,131", "S129"]),
    ) {
        let frame = Frame { generation, ..bounded_soup(rule, world, seed) };
        prop_assert_eq!(engine(&frame, settings(Choice::Auto, Level::new())).policy.method, Method::Tiles);
        assert_follows_model(&frame, &[1, 2]);
    }
}

proptest! {
    #![proptest_config(seeded(60))]
    #[test]
    fn soups_of_full_width_follow_the_model(world in worlds(), rule in rules(), seed: u64) {
        let area = Rect::at_origin(world.width.unwrap_or(300), 5);
        assert_follows_model(&soup(rule, world, area, 40.0, seed), &[1, 3]);
    }

    #[test]
    fn long_leaps_and_changes_of_engine_give_what_steps_give(rule in rules(), seed: u64, stretch in 17..70u128) {
        let frame = soup(rule, Topology::INFINITE, Rect::at_origin(9, 9), 50.0, seed);
        let mut steady = engine(&frame, settings(Choice::Dense, Level::new()));
        let mut fickle = engine(&frame, settings(Choice::Auto, Level::new()));
        fickle.change_to(Method::HashLife);
        prop_assert_eq!(fickle.policy.method, Method::HashLife);
        fickle.advance(stretch).unwrap();
        fickle.change_to(Method::Tiles);
        fickle.advance(3).unwrap();
        steady.advance(stretch + 3).unwrap();
        prop_assert!(cells(&fickle) == cells(&steady));
    }
}

fn pattern(name: &str) -> Cells {
    Pattern::named(name).unwrap().cells()
}

fn infinite(cells: Cells) -> Frame {
    Frame { cells: cells.into(), ..Frame::empty(Rule::life(), Topology::INFINITE) }
}

#[test]
fn gliders_wake_sleeping_ash() {
    for world in ["T150,131", "T150+77,131", "K150*,131", "C150,131", "S131"] {
        let world = Topology::parse(world).unwrap();
        assert_follows_model(&Frame { world, ..infinite(pattern("acorn")) }, &[100; 12]);
    }
}

#[test]
fn tiles_behind_a_glider_are_given_back() {
    let small = Settings { max_memory: 200 << 10, ..settings(Choice::Dense, Level::new()) };
    let mut engine = engine(&infinite(pattern("glider")), small);
    engine.advance(100_000).unwrap();
    assert_eq!(cells(&engine), pattern("glider").translated(-25_000, -25_000));
}

#[test]
fn only_periods_one_and_two_settle() {
    let settings = settings(Choice::Dense, Level::new());
    for (name, settles) in [("block", true), ("blinker", true), ("pulsar", false)] {
        let mut dense =
            dense::start(Rule::life().as_local(), Topology::INFINITE, &pattern(name), settings)
                .unwrap();
        run(&mut *dense, 4);
        assert_eq!(dense.run(request(9)).activity == Activity::Settled, settles, "{name}");
    }
}

#[test]
fn collecting_garbage_changes_nothing() {
    let frame = soup(Rule::life(), Topology::INFINITE, Rect::at_origin(200, 200), 40.0, 1);
    let run = |choice, max_memory| {
        let mut engine = Engine::new(
            &frame,
            Settings { max_memory, ..settings(choice, Level::new()) },
            1500,
            1500,
        )?;
        engine.advance(1500).map(|()| cells(&engine))
    };
    assert!(run(Choice::HashLife, 300 << 10).unwrap() == run(Choice::Dense, 1 << 30).unwrap());
    assert!(run(Choice::HashLife, 100 << 10).is_err());
}

#[test]
fn two_threads_leap_as_tiles_step() {
    let roomy = 1 << 30;
    for (rule, side, exponent, max_memory) in [
        ("Life", 200, 10, roomy),
        ("Life", 200, 10, 600 << 10),
        ("Life", 900, 3, roomy),
        ("B013468/S023", 200, 6, roomy),
        ("345/2/4", 60, 6, 600 << 10),
    ] {
        let rule = Library::default().rule(rule).unwrap();
        let frame = soup(rule, Topology::INFINITE, Rect::at_origin(side, side), 40.0, 1);
        let threads = Threads(2.try_into().ok());
        let settings = Settings { threads, max_memory, ..settings(Choice::HashLife, Level::new()) };
        let mut hashed =
            HashLife::new(frame.rule.as_local(), &frame.cells.folded(), settings).unwrap();
        // The odd generation changes the phase of a rule that alternates.
        let leapt = [1 << exponent, 1, 8].map(|stretch| run(&mut hashed, stretch));
        assert!(leapt[2] == on_tiles(&frame, (1 << exponent) + 9), "{}", frame.rule);
        assert_eq!(hashed.threads_used(), 2);
    }
}

#[test]
fn two_threads_need_little_more_memory_than_one() {
    let frame = soup(Rule::life(), Topology::INFINITE, Rect::at_origin(500, 500), 40.0, 1);
    let fits = |threads: usize, kilobytes: usize| {
        let (threads, max_memory) = (Threads(threads.try_into().ok()), kilobytes << 10);
        let settings = Settings { threads, max_memory, ..settings(Choice::HashLife, Level::new()) };
        Engine::new(&frame, settings, 16, 16).and_then(|mut engine| engine.advance(16)).is_ok()
    };
    let least = (100..1000).step_by(4).find(|&kilobytes| fits(1, kilobytes)).unwrap();
    assert!(least > 100);
    for kilobytes in (least + least / 8..least + least / 2).step_by(4) {
        assert!(fits(2, kilobytes), "{kilobytes} KB, where one thread needs {least}");
    }
}

#[test]
fn a_twisted_world_takes_little_more_memory_than_a_torus() {
    let frame = bounded_soup(Rule::life(), "K2000*,2000", 1);
    let fits = |max_memory| {
        let settings = Settings { max_memory, ..settings(Choice::Dense, Level::new()) };
        Engine::new(&frame, settings, 2, 2).and_then(|mut engine| engine.advance(2)).is_ok()
    };
    // The tiles alone take 1,184 KB.
    assert!(fits(1400 << 10) && !fits(1200 << 10));
}

#[test]
fn a_leap_that_is_given_up_leaves_the_world_as_it_was() {
    let tree = infinite(pattern("acorn")).cells.folded().into_owned();
    let mut hashed =
        HashLife::new(Rule::life().as_local(), &tree, settings(Choice::HashLife, Level::new()))
            .unwrap();
    assert_eq!(hashed.leap(12, Some(Instant::now())), Err(Halt::Deadline));
    assert_eq!(hashed.tree(), tree);
}

#[test]
fn what_the_dense_engine_cannot_hold_goes_to_hashlife() {
    let row = |cells: Cells| {
        (0..1000).fold(Cells::default(), |all, at| all.painted(&cells.translated(at * 256, 0), 1))
    };
    let frame = infinite(row(pattern("glider").translated(2, 2)));
    let small = |choice| Settings { max_memory: 2 << 20, ..settings(choice, Level::new()) };
    assert!(engine(&frame, small(Choice::Dense)).advance(12).is_err());
    let mut engine = engine(&frame, small(Choice::Auto));
    engine.advance(12).unwrap();
    assert_eq!(engine.policy.method, Method::HashLife);
    assert!(cells(&engine) == row(pattern("glider").translated(-1, -1)));
}

fn bounded_soup(rule: Rule, topology: &str, seed: u64) -> Frame {
    let world = Topology::parse(topology).unwrap();
    Frame::soup(rule, world, world.habitat(), 40.0, seed).unwrap()
}

/// The cells after `generations` on tiles, which other tests hold to the model.
fn on_tiles(frame: &Frame, generations: Generation) -> Cells {
    let settings = settings(Choice::Dense, Level::new());
    let mut tiles =
        dense::start(frame.rule.as_local(), frame.world, &frame.cells.listed().unwrap(), settings)
            .unwrap();
    run(&mut *tiles, generations)
}

fn stepped_whole(frame: &Frame, settings: Settings, stretches: &[Generation]) -> Cells {
    let mut stepper = whole_world::start(
        frame.rule.as_local(),
        frame.world,
        &frame.cells.listed().unwrap(),
        settings,
    )
    .unwrap();
    stretches.iter().fold(Cells::default(), |_, &stretch| run(&mut *stepper, stretch))
}

proptest! {
    #![proptest_config(seeded(150))]
    #[test]
    fn the_whole_world_gives_what_tiles_give(
        kind in select(vec!["P", "T"]), width in select(vec![1, 2, 63, 64, 65, 128, 191, 300]),
        height in prop_oneof![1..40, 500..530, 2040..2060], seed: u64, stretches in [1..20u128, 1..20],
        rule in select(vec!["B3/S23", "B3/S23", "B36/S23", "B1357/S1357", "B2/S", "B3678/S34678"]),
    ) {
        let frame = bounded_soup(Library::default().rule(rule).unwrap(), &format!("{kind}{width},{height}"), seed);
        let expected = on_tiles(&frame, stretches.iter().sum());
        for level in simd::levels() {
            prop_assert!(stepped_whole(&frame, settings(Choice::Dense, level), &stretches) == expected);
        }
    }
}

#[test]
fn threads_change_nothing() {
    for world in ["T4100,3100", "T640,20001", "P640,20001"] {
        let frame = bounded_soup(Rule::life(), world, 1);
        let expected = on_tiles(&frame, 70);
        for count in [1, 2, 3] {
            let threads = Threads(count.try_into().ok());
            let settings = Settings { threads, ..settings(Choice::Dense, Level::new()) };
            assert!(
                stepped_whole(&frame, settings, &[67, 3]) == expected,
                "{world}, {count} threads"
            );
        }
    }
}

#[test]
fn tiles_on_threads_give_what_one_thread_gives() {
    for rule in ["Life", "345/2/4", "B3/S2-i34q", "B013468/S023", "WireWorld"] {
        let rule = Library::default().rule(rule).unwrap();
        let frame = soup(rule, Topology::INFINITE, Rect::at_origin(900, 700), 40.0, 1);
        let [one, three] = [1, 3].map(|count| {
            let threads = Threads(count.try_into().ok());
            let mut engine =
                engine(&frame, Settings { threads, ..settings(Choice::Dense, Level::new()) });
            engine.advance(41).map(|()| cells(&engine)).unwrap()
        });
        assert!(one == three, "{}", frame.rule);
    }
}

#[test]
fn patches_that_sleep_follow_the_model() {
    for (seed, world) in (0..).zip(["T130,70", "P67,129", "T0,0", "T3,66", "T77,13", "T0,21"]) {
        for rule in ["B3/S2-i34q", "B34kz5e7c8/S23-a4ityz5k", "B2-a/S12"] {
            let (rule, world) =
                (Library::default().rule(rule).unwrap(), Topology::parse(world).unwrap());
            let area = world.habitat().intersection(Rect::at_origin(130, 70));
            assert_follows_model(&soup(rule, world, area, 40.0, seed), &[30, 40]);
        }
    }
    assert!(dense::patchwise::PATCHES_SKIPPED.get() > 100_000);
}

#[test]
fn a_world_is_stepped_whole_for_as_long_as_it_is_busy() {
    let world = Topology::parse("T200,150").unwrap();
    let frame = Frame { world, ..infinite(pattern("acorn").translated(90, 70)) };
    let mut engine =
        Engine::new(&frame, settings(Choice::Auto, Level::new()), 20_000, 100).unwrap();
    let mut was_whole = Vec::new();
    for _ in 0..200 {
        engine.advance(100).unwrap();
        was_whole.push(engine.policy.method == Method::WholeWorld);
    }
    was_whole.dedup();
    assert_eq!(was_whole[..3], [false, true, false]);
    assert!(cells(&engine) == on_tiles(&frame, 20_000));
}

#[test]
fn a_trial_that_hashlife_has_no_room_for_is_left_out() {
    let rule = Library::default().rule("WireWorld").unwrap();
    let frame = soup(rule, Topology::INFINITE, Rect::at_origin(1024, 1024), 75.0, 1);
    let small = Settings { max_memory: 3500 << 10, ..settings(Choice::Auto, Level::new()) };
    assert!(HashLife::new(frame.rule.as_local(), &frame.cells.folded(), small).is_err());
    let mut engine = Engine::new(&frame, small, 1 << 40, 1 << 40).unwrap();
    engine.advance(20).unwrap();
    assert!(!engine.policy.may_try_hashlife() && cells(&engine) == on_tiles(&frame, 20));
}

/// What is searched for under a rule gives up by this measure.
#[test]
fn every_engine_reports_its_effort() {
    for (name, world, choice, stretch) in [
        ("Life", "P0,0", Choice::Dense, 1),
        ("Life", "P0,0", Choice::HashLife, 64),
        ("Life", "T64,64", Choice::Auto, 64),
        ("B2-a/S12", "K64*,64", Choice::Auto, 1),
        ("Life", "K100000*,100000", Choice::Auto, 1),
        ("R2,C0,S5-9,B7-8", "P0,0", Choice::Auto, 1),
        ("R2,C0,S5-9,B7-8", "T64,64", Choice::Auto, 1),
    ] {
        let (rule, world) =
            (Library::default().rule(name).unwrap(), Topology::parse(world).unwrap());
        let frame = Frame::soup(rule, world, Rect::at_origin(64, 64), 30.0, 0).unwrap();
        let settings = settings(choice, Level::new());
        let mut engine = Engine::new(&frame, settings, stretch, stretch).unwrap();
        engine.advance(stretch).unwrap();
        assert!(engine.effort >= 500 * stretch as u64, "{name} in {world}: {}", engine.effort);
    }
}
