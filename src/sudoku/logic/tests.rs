use std::collections::{BTreeMap, BTreeSet};

use super::step::{Branch, Evidence, Link, Mark, Premise};
use super::*;
use crate::sudoku::digits::{Digit, Digits};
use crate::sudoku::setter::{Recipe, Wish};
use crate::sudoku::solve::{Solver, Want};
use crate::sudoku::{Rule, Size, Variant, constraint};
use crate::text::Silent;

fn solver() -> Solver {
    Solver::new(fearless_simd::Level::new())
}

fn solved(puzzle: &Board) -> Solved {
    Solved::unique(solver().solve_all(&[puzzle], Want::Unique).remove(0).unwrap())
}

fn generated(size: Size, count: u64) -> Vec<Board> {
    let recipe = Recipe::new(&Variant::of(size), Wish::default()).unwrap();
    recipe.puzzles(solver(), 2, 0..count, &Silent).into_iter().map(Result::unwrap).collect()
}

/// The puzzles of rated.txt, each with the last rating on its line. That is Sukaku Explainer's, or
/// ours where we are known to disagree.
fn rated() -> impl Iterator<Item = (Board, Rating)> {
    let lines = include_str!("../../../fixtures/sudoku/rated.txt").lines();
    lines.filter(|line| !line.starts_with('#')).map(|line| {
        let cells = line.bytes().take(81).map(|cell| Digit::new(cell - b'0')).collect();
        (Board::classic(Size::NINE, cells), line.rsplit(' ').next().unwrap().parse().unwrap())
    })
}

/// Asks every technique at many stages, also where a simpler one would have come first. Returns the
/// names of those that found something.
fn check_steps<const W: usize>(puzzle: &Board) -> BTreeSet<&'static str> {
    let (solved, mut used) = (solved(puzzle), BTreeSet::new());
    let (mut reasoner, mut board) = (Reasoner::<W>::new(puzzle, true), puzzle.clone());
    let is_right = |&(cell, digit): &Mark| solved.solution.cells[cell] == Some(digit);
    for (number, taken) in steps(puzzle, &solved).enumerate() {
        // A new cache has forgotten which conditions gave nothing.
        let (marks, cache) = (&reasoner.marks, &Cache::new(puzzle.size()));
        let is_checked = (taken.rating > Rating(23) || taken.rating == Rating::NONE)
            && (W == SMALL || number % 8 == 0);
        let all = Reasoner::<W>::TECHNIQUES.into_iter().filter(|technique| {
            is_checked && (technique.needs != Needs::Conditions || puzzle.layout.has_conditions())
        });
        let possible = Vec::from_iter(
            all.filter_map(|technique| technique.find(marks, cache, marks.changes_since(None))),
        );
        // Skipping what has not changed loses nothing.
        assert!(possible.first().is_none_or(|first| *first == taken), "{taken:?}");
        for step in possible.iter().chain([&taken]) {
            assert!(
                !step.removed.iter().any(is_right) && step.placed.iter().all(is_right),
                "{step:?}"
            );
            assert!(step.placed.is_some() == step.removed.is_empty(), "{step:?}");
            assert!(
                step.removed.iter().all(|&(cell, digit)| marks.cells[cell].contains(digit)),
                "{step:?}"
            );
            check_chains(marks, step);
            used.insert(step.technique);
        }
        reasoner.apply(&taken);
        taken.placed.inspect(|&(cell, digit)| board.cells[cell] = Some(digit));
    }
    assert_eq!(board, solved.solution);
    used
}

fn sees<const W: usize>(marks: &Marks<W>, a: Mark, b: Mark) -> bool {
    a != b && (a.0 == b.0 || a.1 == b.1 && marks.layout.are_peers(a.0, b.0))
}

/// Whether these are all the marks of a cell, or of a digit in a house.
fn is_unit<const W: usize>(marks: &Marks<W>, mut unit: Vec<Mark>) -> bool {
    unit.sort();
    let (cell, digit) = unit[0];
    let in_house = |&house: &usize| marks.among(marks.house(house), Digits::only(digit)) == unit;
    marks.cells[cell].iter().map(|digit| (cell, digit)).eq(unit.iter().copied())
        || marks.layout.houses_of(cell).iter().any(in_house)
}

/// Follows the evidence of a chain on the board, as a reader would.
fn check_chains<const W: usize>(marks: &Marks<W>, step: &Step) {
    let all_see = |a: &[Mark], b: &[Mark]| a.iter().all(|&a| b.iter().all(|&b| sees(marks, a, b)));
    let is_strong = |link: &Link| is_unit(marks, link.concat());
    let truths = |Branch { start, links, end }: &Branch| {
        let mut truths = Vec::from_iter(start.is_true.then_some(start.mark));
        let is_false = |truths: &[Mark], mark: Mark| {
            !start.is_true && mark == start.mark
                || truths.iter().any(|&truth| sees(marks, truth, mark))
        };
        for link in links {
            assert!(
                is_strong(link) && link[0].iter().all(|&mark| is_false(&truths, mark)),
                "{step:?}"
            );
            truths.extend(&link[1]);
        }
        assert!(
            if end.is_true { truths.contains(&end.mark) } else { is_false(&truths, end.mark) },
            "{step:?}"
        );
        truths
    };
    let result = (step.placed.unwrap_or_else(|| step.removed[0]), step.placed.is_some());
    let holds = match &step.evidence {
        Evidence::Chain { links, is_loop } => {
            let (first, last) = (&links[0][0], &links[links.len() - 1][1]);
            links.iter().all(is_strong)
                && links.windows(2).all(|pair| all_see(&pair[0][1], &pair[1][0]))
                && match is_loop {
                    true => all_see(first, last),
                    false => all_see(first, &step.removed) && all_see(last, &step.removed),
                }
        }
        Evidence::Forcing { premise, branches } => {
            let starts = Vec::from_iter(branches.iter().map(|branch| branch.start.mark));
            branches.iter().for_each(|branch| drop(truths(branch)));
            branches.iter().all(|branch| (branch.end.mark, branch.end.is_true) == result)
                && if *premise == Premise::Either {
                    starts[0] == starts[1]
                } else {
                    is_unit(marks, starts)
                }
        }
        Evidence::Contradiction(branch) => {
            truths(branch).contains(&branch.end.mark)
                && (branch.start.mark, !branch.start.is_true) == result
        }
        _ => true,
    };
    assert!(holds, "{step:?}");
}

#[test]
fn ratings_are_those_of_sukaku_explainer_but_for_known_differences() {
    for (puzzle, rating) in rated() {
        let hardest = Hardest::of(steps(&puzzle, &solved(&puzzle)), None);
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
        let steps = Vec::from_iter(steps(&puzzle, &solved));
        assert!(steps.iter().any(Step::is_guess));
        assert!(!steps.iter().any(|step| matches!(step.evidence, Evidence::Deadly { .. })));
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
        let mut reasoner = Reasoner::<SMALL>::new(&puzzle, true);
        for (number, step) in steps(&puzzle, &solved(&puzzle)).enumerate() {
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
        }
    }
    assert!(used.len() > 25, "{used:?}");
}
