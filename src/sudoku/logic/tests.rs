use std::collections::{BTreeMap, BTreeSet};

use super::chains::alternating;
use super::checker::{check, is_unit, sees};
use super::step::{Evidence, Mark};
use super::*;
use crate::sudoku::digits::{Digit, Digits};
use crate::sudoku::setter::{Recipe, Wish};
use crate::sudoku::solve::{Solver, Want};
use crate::sudoku::{Rule, Size, Variant, constraint};
use crate::text::Silent;

fn solver() -> Solver {
    Solver::new(fearless_simd::Level::new())
}

pub fn solved(puzzle: &Board) -> Solved {
    Solved::unique(solver().solve_all(&[puzzle], Want::Unique).remove(0).unwrap())
}

fn generated(size: Size, count: u64) -> Vec<Board> {
    let recipe = Recipe::new(&Variant::of(size), Wish::default()).unwrap();
    recipe.puzzles(solver(), 2, 0..count, &Silent).into_iter().map(Result::unwrap).collect()
}

/// The puzzles of a fixture, each with the last rating on its line.
fn with_ratings(fixture: &'static str) -> impl Iterator<Item = (Board, Rating)> {
    fixture.lines().filter(|line| !line.starts_with('#')).map(|line| {
        let cells = line.bytes().take(81).map(|cell| Digit::new(cell - b'0')).collect();
        (Board::classic(Size::NINE, cells), line.rsplit(' ').next().unwrap().parse().unwrap())
    })
}

/// Their ratings are Sukaku Explainer's, or ours where we are known to disagree.
pub fn rated() -> impl Iterator<Item = (Board, Rating)> {
    with_ratings(include_str!("../../../fixtures/sudoku/rated.txt"))
}

pub fn hardest() -> impl Iterator<Item = (Board, Rating)> {
    with_ratings(include_str!("../../../fixtures/sudoku/hardest.txt"))
}

/// Checks each step of a puzzle in a style, and returns them.
fn checked_steps(puzzle: &Board, style: Style) -> Vec<Step> {
    let (solved, mut marks) = (solved(puzzle), Marks::<SMALL>::new(puzzle, true));
    let steps = Vec::from_iter(steps(puzzle, &solved, style, Some(solver())));
    for step in &steps {
        check(&marks, step, &solved.solution);
        marks.apply(step, drop);
    }
    steps
}

/// Asks every technique at many stages, also where a simpler one would have come first. Returns the
/// names of those that found something.
fn check_steps<const W: usize>(puzzle: &Board) -> BTreeSet<&'static str> {
    let (solved, mut used) = (solved(puzzle), BTreeSet::new());
    let (mut reasoner, mut board) =
        (Reasoner::<W>::new(puzzle, true, Style::Explainer, None), puzzle.clone());
    for (number, taken) in steps(puzzle, &solved, Style::Explainer, None).enumerate() {
        // A new cache has forgotten which conditions gave nothing.
        let (marks, cache) = (&reasoner.marks, &Cache::new(puzzle.size(), None));
        let is_checked = (taken.rating > Rating(23) || taken.rating == Rating::NONE)
            && (W == SMALL || number % 8 == 0);
        let all = Style::Explainer.order().iter().map(|&at| Technique::<W>::ALL[at]).filter(
            |technique| {
                is_checked
                    && (technique.needs != Needs::Conditions || puzzle.layout.has_conditions())
            },
        );
        let possible = Vec::from_iter(
            all.filter_map(|technique| technique.find(marks, cache, marks.changes_since(None))),
        );
        // Skipping what has not changed loses nothing.
        assert!(possible.first().is_none_or(|first| *first == taken), "{taken:?}");
        for step in possible.iter().chain([&taken]) {
            check(marks, step, &solved.solution);
            used.insert(step.technique);
        }
        reasoner.apply(&taken);
        taken.placed.inspect(|&(cell, digit)| board.cells[cell] = Some(digit));
    }
    assert_eq!(board, solved.solution);
    used
}

#[test]
fn ratings_are_those_of_sukaku_explainer_but_for_known_differences() {
    for (puzzle, rating) in rated() {
        let hardest = Hardest::of(steps(&puzzle, &solved(&puzzle), Style::Explainer, None), None);
        assert_eq!((hardest.rating, hardest.is_bound), (rating, false), "{:?}", hardest.technique);
    }
}

#[test]
fn every_technique_is_sound_and_is_in_the_manual() {
    let puzzles = rated()
        .map(|(puzzle, _)| puzzle)
        .chain(generated(Size::FOUR, 20))
        .chain(generated(Size::NINE, 100));
    let mut used = BTreeSet::from_iter(puzzles.flat_map(|puzzle| check_steps::<SMALL>(&puzzle)));
    let larger =
        BTreeSet::from_iter(generated(Size::SIXTEEN, 3).iter().flat_map(check_steps::<MEDIUM>));
    let wanted = ["pointing", "skyscraper", "vwxyz-wing", "alternating chain", "dynamic chains"];
    assert!(wanted.iter().all(|name| larger.contains(name)), "{larger:?}");
    used.extend(larger);
    let rules = [Rule::Killer, Rule::AntiKnight, Rule::NonConsecutive];
    for puzzle in
        rules.into_iter().flat_map(|rule| constraint::tests::generated(&[rule], 9, None, 2))
    {
        used.extend(check_steps::<SMALL>(&puzzle));
    }
    used.remove("guess");
    let in_human_style = rated().flat_map(|(puzzle, _)| checked_steps(&puzzle, Style::Human));
    used.extend(in_human_style.map(|step| step.technique));
    for (puzzle, published) in hardest() {
        let steps = checked_steps(&puzzle, Style::Explainer);
        let hardest = Hardest::of(steps.iter().cloned(), None);
        assert!(!hardest.is_bound && hardest.rating.0.abs_diff(published.0) <= 1, "{hardest:?}");
        used.extend(steps.iter().map(|step| step.technique));
    }
    assert_eq!(used, technique_names().map(|(name, _)| name).collect());
    let page = include_str!("../../../man/pipelab-techniques.7").replace("\\-", "-");
    let headings = page.split(".TP\n").skip(1).filter_map(|entry| entry.lines().next());
    let names = headings
        .flat_map(|line| line.split("\\fB").skip(1).filter_map(|rest| rest.split_once("\\fR")));
    assert_eq!(used, names.map(|(name, _)| name).collect());
}

#[test]
fn the_largest_boards_are_reasoned_about_too() {
    let side = 36;
    let digit = |cell: usize| Digit::from_index((cell / side * 6 + cell / side / 6 + cell) % side);
    let cells = (0..side * side).map(|cell| (cell % 37 != 0).then(|| digit(cell))).collect();
    assert!(
        check_steps::<LARGE>(&Board::classic(Size::with_side(side).unwrap(), cells))
            .contains("last value")
    );
}

#[test]
fn uniqueness_is_not_assumed_of_a_puzzle_with_several_solutions() {
    for mut puzzle in generated(Size::NINE, 60) {
        let (cell, _) = puzzle.filled().next().unwrap();
        puzzle.cells[cell] = None;
        let solved = solver().solve_for_reasoning(&[&puzzle]).remove(0).unwrap();
        for style in [Style::Explainer, Style::Human] {
            let steps = Vec::from_iter(steps(&puzzle, &solved, style, Some(solver())));
            let assumes_it = |step: &Step| {
                matches!(step.evidence, Evidence::Deadly { .. } | Evidence::HiddenRectangle { .. })
            };
            assert!(steps.iter().any(Step::is_guess) && !steps.iter().any(assumes_it));
        }
    }
}

/// The fewest strong links by which a mark makes itself false.
fn shortest_chain(marks: &Marks<SMALL>) -> Option<usize> {
    let all = marks.among(marks.empty, Digits(u64::MAX));
    let rivals =
        |mark: Mark| Vec::from_iter(all.iter().copied().filter(|&other| sees(marks, mark, other)));
    let partners = |mark: Mark| {
        rivals(mark).into_iter().filter(move |&rival| is_unit(marks, vec![mark, rival]))
    };
    let partners =
        BTreeMap::from_iter(all.iter().map(|&mark| (mark, Vec::from_iter(partners(mark)))));
    let next = BTreeMap::from_iter(all.iter().map(|&mark| {
        (mark, Vec::from_iter(rivals(mark).iter().flat_map(|rival| &partners[rival])))
    }));
    let length = |&start: &Mark| {
        let mut truths = BTreeSet::from([start]);
        (1..20).find(|_| {
            truths = truths.iter().flat_map(|truth| &next[truth]).map(|&&mark| mark).collect();
            truths.iter().any(|&truth| sees(marks, truth, start))
        })
    };
    all.iter().filter_map(length).min()
}

/// The cells that are part of some way to give each row one of `free`.
fn templates(
    marks: &Marks<SMALL>,
    free: crate::sudoku::cell_set::CellSet<SMALL>,
    rows: &[usize],
) -> Option<BTreeSet<usize>> {
    let Some((&row, rest)) = rows.split_first() else { return Some(BTreeSet::new()) };
    let with =
        |cell| Some(&templates(marks, free - marks.peers(cell), rest)? | &BTreeSet::from([cell]));
    (free & marks.house(row)).iter().filter_map(with).reduce(|a, b| &a | &b)
}

#[test]
fn quick_searches_agree_with_plain_ones() {
    let mut outcomes = BTreeSet::new();
    for (puzzle, _) in rated().filter(|&(_, rating)| rating >= Rating(62)) {
        let mut reasoner = Reasoner::<SMALL>::new(&puzzle, true, Style::Explainer, None);
        for (number, step) in steps(&puzzle, &solved(&puzzle), Style::Explainer, None).enumerate() {
            if step.rating >= Rating(62)
                && (number % 12 == 0 || step.technique.starts_with("aligned"))
            {
                let Reasoner { marks, cache, .. } = &reasoner;
                let everything = marks.changes_since(None);
                let quick =
                    [aligned::pair, aligned::triple].map(|find| find(marks, everything).is_some());
                assert_eq!(quick, [2, 3].map(|count| aligned::model(marks, count)));
                let (chain, shortest) =
                    (alternating::find(marks, cache, everything), shortest_chain(marks));
                assert_eq!(chain.is_some(), shortest.is_some());
                if let Some(Step {
                    technique: "alternating chain",
                    evidence: Evidence::Chain { links, .. },
                    ..
                }) = &chain
                {
                    assert_eq!(Some(links.len()), shortest);
                }
                outcomes.extend([(0, quick[0]), (1, quick[1]), (2, chain.is_some())]);
                for digit in Size::NINE.digits() {
                    let (places, is_covered) =
                        (marks.cells_with(digit), templates::cover_all(marks, digit));
                    let rows = Vec::from_iter((0..9).filter(|&row| marks.house(row).meets(places)));
                    assert!(
                        !is_covered
                            || templates(marks, places, &rows) == Some(places.iter().collect())
                    );
                    outcomes.insert((3, is_covered));
                }
            }
            reasoner.apply(&step);
        }
    }
    assert_eq!(outcomes.len(), 8, "each has said yes and no: {outcomes:?}");
}

#[test]
fn every_step_is_true_on_every_layout() {
    let mut used = BTreeSet::new();
    for variant in crate::sudoku::tests::variants() {
        let count = if variant.size > Some(Size::NINE) { 1 } else { 6 };
        for puzzle in
            Recipe::new(&variant, Wish::default()).unwrap().puzzles(solver(), 3, 0..count, &Silent)
        {
            let puzzle = puzzle.unwrap();
            let check = if puzzle.layout.set_length() == SMALL {
                check_steps::<SMALL>
            } else {
                check_steps::<MEDIUM>
            };
            used.extend(check(&puzzle));
            if puzzle.layout.set_length() == SMALL {
                checked_steps(&puzzle, Style::Human);
            }
        }
    }
    assert!(used.len() > 25, "{used:?}");
}
