//! Compares the soup runner with a model that shares none of its ideas. The model runs each soup
//! for a long time, and then tries every way to split what is there.

use std::collections::{BTreeMap, BTreeSet};

use super::soup_runner::{SoupRunner, TALLY};
use super::{Search, Symmetry};
use crate::automata::engine::Settings;
use crate::automata::study::objects::{Isotropic, Orbits};
use crate::automata::study::testing::{rule, settings};
use crate::automata::world::Cells;
use crate::simd;
use crate::testing::null_output;

type Point = (i64, i64);

/// Longer than any of these soups takes to settle, and for its ships to get clear.
const AGE: i64 = 30_000;
/// All that they leave repeats within this.
const PERIOD: i64 = 120;

fn symmetry(name: &str) -> Symmetry {
    Symmetry::ALL.into_iter().find(|symmetry| symmetry.name == name).unwrap()
}

/// The sets of points that are at most `distance` apart.
fn flood(mut points: BTreeSet<Point>, distance: i64) -> Vec<Vec<Point>> {
    let mut sets = Vec::new();
    while let Some(first) = points.pop_first() {
        let (mut set, mut done) = (vec![first], 0);
        while let Some(&(x, y)) = set.get(done) {
            let around = (-distance..=distance)
                .flat_map(|dx| (-distance..=distance).map(move |dy| (x + dx, y + dy)));
            set.extend(around.filter_map(|point| points.take(&point)));
            done += 1;
        }
        sets.push(set);
    }
    sets
}

fn history(cells: Cells, orbits: &Orbits) -> Vec<Cells> {
    let mut run = orbits.run_alone(cells, 0).unwrap();
    Vec::from_iter((0..PERIOD).map(|_| run.advance(1).unwrap().clone()))
}

/// Splits off any set of islands that goes its own way, as long as there is one.
fn split(points: Vec<Point>, orbits: &mut Orbits, codes: &mut Vec<String>) {
    let (whole, islands) =
        (Cells::from_points(points.clone()), flood(points.into_iter().collect(), 1));
    let future = if islands.len() > 1 { history(whole.clone(), orbits) } else { Vec::new() };
    for chosen in 1..1u32 << (islands.len() - 1) {
        let side = |side| {
            islands
                .iter()
                .enumerate()
                .filter(move |(at, _)| chosen >> at & 1 == side)
                .flat_map(|(_, island)| island.clone())
        };
        let parts = [0, 1].map(|which| Vec::from_iter(side(which)));
        let [a, b] = parts.clone().map(|part| history(Cells::from_points(part), orbits));
        let is_apart = |((a, b), whole): ((Cells, Cells), &Cells)| {
            a.population() > 0 && b.population() > 0 && Cells::union([a, b]) == *whole
        };
        if a.into_iter().zip(b).zip(&future).all(is_apart) {
            return parts.into_iter().for_each(|part| split(part, orbits, codes));
        }
    }
    codes.push(orbits.cluster(&whole, 0, PERIOD).unwrap().unwrap().orbit.apgcode());
}

fn model(soup: Cells, orbits: &mut Orbits) -> Vec<String> {
    let (ash, mut codes) =
        (orbits.run_alone(soup, 0).unwrap().advance(AGE).unwrap().clone(), Vec::new());
    let (live, envelope) =
        (BTreeSet::from_iter(ash.points()), Cells::union(history(ash.clone(), orbits)));
    for group in flood(envelope.points().chain(ash.points()).collect(), 2) {
        split(group.into_iter().filter(|point| live.contains(point)).collect(), orbits, &mut codes);
    }
    codes.sort();
    codes
}

fn soups_with_a_ship_put_back() -> Vec<u64> {
    let mut orbits = Orbits::new(&rule("Life"), settings());
    let mut runner = SoupRunner::new(&Isotropic::of(&rule("Life")).unwrap(), settings().level);
    let puts_back = |number: &u64| {
        TALLY.take();
        runner.settle(&symmetry("C1").soup(&format!("bar_{number}")), &mut orbits).unwrap();
        TALLY.take().ships_put_back > 0
    };
    (0..10_000).filter(puts_back).take(4).collect()
}

#[test]
fn the_runner_finds_what_the_model_does() {
    let cases: [(&str, &str, &[u64]); 5] = [
        ("Life", "C1", &[0, 1, 2, 3, 4, 5, 6, 7, 148, 473, 1415, 26742, 42795]),
        ("Life", "D4_+1", &[0, 1, 2, 3, 4, 5, 6, 7]),
        ("Life", "1x256", &[0, 1]),
        ("HighLife", "C1", &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]),
        ("B3/S2-i34q", "C2_4", &[0, 1, 2, 3, 4, 5]),
    ];
    let close_calls = soups_with_a_ship_put_back();
    // Only the soups that are compared with the model may count.
    TALLY.take();
    for (name, kind, numbers) in cases.into_iter().chain([("Life", "C1", &close_calls[..])]) {
        let (mut orbits, rule) =
            (Orbits::new(&rule(name), settings()), Isotropic::of(&rule(name)).unwrap());
        let mut runners = Vec::from_iter(simd::levels().map(|level| SoupRunner::new(&rule, level)));
        for number in numbers {
            let soup = symmetry(kind).soup(&format!("bar_{number}"));
            let expected = model(soup.clone(), &mut orbits);
            for runner in &mut runners {
                let ash =
                    runner.settle(&soup, &mut orbits).unwrap().expect("it stays on the field");
                let objects = ash.iter().flat_map(|orbit| orbits.objects(orbit, &rule).unwrap());
                let mut codes = Vec::from_iter(objects.map(ToString::to_string));
                codes.sort();
                assert_eq!(codes, expected, "{name} {kind} {number}");
            }
        }
    }
    let tally = TALLY.take();
    let counts =
        [tally.ships_taken_off, tally.ships_put_back, tally.long_periods, tally.large_clumps];
    assert!(counts.iter().all(|&count| count > 0), "a path was never taken: {tally:?}");
}

#[test]
fn a_search_that_is_interrupted_covers_just_the_soups_that_it_says() {
    let search = |end, threads: usize, is_interrupted: &(dyn Fn() -> bool + Sync)| {
        let settings = Settings {
            threads: crate::text::batches::Threads(threads.try_into().ok()),
            ..settings()
        };
        let search = Search {
            rule: rule("Life"),
            symmetry: symmetry("C1"),
            prefix: "a",
            numbers: 5..end,
            settings,
            is_interrupted,
        };
        let (census, done) = search.run(&null_output(), |_, _| {}).unwrap();
        (BTreeMap::from_iter(census.rows().map(|[code, rest @ ..]| (code, rest))), done)
    };
    let asked = std::sync::atomic::AtomicU32::new(0);
    let (census, done) =
        search(1000, 3, &|| asked.fetch_add(1, std::sync::atomic::Ordering::Relaxed) > 100);
    assert!((1..=101).contains(&done));
    assert_eq!((census, done), search(5 + done, 1, &|| false));
}
