//! Random puzzles of every kind, beside the slow checker in `model.rs`.

use std::collections::BTreeSet;

use super::model::Model;
use super::{implied, kinds};
use crate::random::Random;
use crate::sudoku::digits::{Digit, Digits};
use crate::sudoku::format::{self, Hints, Reader, Shape};
use crate::sudoku::logic::{self, Difficulty, Style};
use crate::sudoku::setter::{Recipe, Wish, shuffle, true_marks};
use crate::sudoku::solve::{Failure, Solver};
use crate::sudoku::{Board, Layout, Rule, RuleSet, Size, Symbols, Variant};
use crate::testing::input;
use crate::text::{Silent, Wait};

fn solver() -> Solver {
    Solver::new(fearless_simd::Level::new())
}

pub fn read(text: &str) -> Board {
    let puzzle = Reader::new(input(text.as_bytes()), Hints::default()).next_puzzle(Wait::Yes);
    puzzle.unwrap_or_else(|fault| panic!("{fault}\n{text}")).unwrap().board
}

fn written(board: &Board, shape: Shape) -> String {
    let mut text = Vec::new();
    format::write(board, &Symbols::usual(board.size()), shape, &mut text);
    String::from_utf8(text).unwrap()
}

fn numbers(board: &Board) -> Vec<i32> {
    board.cells.iter().map(|cell| cell.map_or(0, |digit| digit.number() as i32)).collect()
}

/// A puzzle with `empty` cells and some constraints of the `kinds`, which hold on the board that
/// it was cut from. The lines of `head` need not.
pub fn puzzle(
    side: usize,
    head: &str,
    kinds: &[&str],
    empty: usize,
    random: &mut Random,
) -> String {
    let size = Size::with_side(side).unwrap();
    let layout = read(&format!("{head}{}", format!("{}\n", ".".repeat(side)).repeat(side))).layout;
    let full = solver().random_solution(layout, random, 3);
    let full =
        full.or_else(|| solver().random_solution(Layout::classic(size), random, 100)).unwrap();
    let mut board = Board::classic(size, full.cells);
    let model = Model::read(&written(&board, Shape::Grid));
    let comments =
        String::from_iter(kinds.iter().filter_map(|kind| model.true_comment(kind, random)));
    let mut cells = Vec::from_iter(0..size.cell_count());
    random.shuffle(&mut cells);
    cells[..empty].iter().for_each(|&cell| board.cells[cell] = None);
    format!("{head}{comments}{}", written(&board, Shape::Grid))
}

const HEADS: [&str; 9] = [
    "# variant: x\n",
    "# variant: anti-knight\n",
    "# variant: anti-king\n",
    "# variant: non-consecutive\n",
    "# variant: disjoint-groups\n",
    "# negative: white-dot\n# white-dot: r1c1 r1c2\n# black-dot: r3c3 r2c3\n",
    "# negative: black-dot\n# white-dot: r1c1 r1c2\n",
    "# negative: x\n# v: r1c1 r2c1\n",
    "# negative: v\n# v: r1c1 r2c1\n",
];

/// For each kind: boards with it alone, and boards that have other kinds and rules too.
fn puzzles(seed: u64) -> Vec<String> {
    let (mut random, mut all) = (Random::new(seed), Vec::new());
    let names = kinds::ALL.map(|kind| kind.name);
    for (number, name) in names.into_iter().enumerate() {
        for (side, empty) in [(4, 16), (6, 27), (9, 45), (16, 90)] {
            let [other, third] = [0; 2].map(|_| names[random.below(names.len() as u64) as usize]);
            let head = if side < 16 { HEADS[(number + side) % HEADS.len()] } else { "" };
            all.push(puzzle(side, "", &[name, name], empty, &mut random));
            all.push(puzzle(side, head, &[name, other, third, "cage", "cage"], empty, &mut random));
        }
    }
    all
}

/// Raises the first clue that is a number, so that the solutions are others, or none.
fn disturbed(text: &str) -> Option<String> {
    let (before, after) = text.split_once(" = ")?;
    let (start, clue) = before.rsplit_once(' ')?;
    let text = format!("{start} {} = {after}", clue.parse::<u32>().ok()? + 1);
    Reader::new(input(text.as_bytes()), Hints::default())
        .next_puzzle(Wait::Yes)
        .is_ok()
        .then_some(text)
}

#[test]
fn every_kind_has_the_solutions_that_the_model_finds() {
    let (mut telling, mut unsolvable) = (BTreeSet::new(), 0);
    for text in puzzles(1).into_iter().flat_map(|text| disturbed(&text).into_iter().chain([text])) {
        let (board, expected) = (read(&text), Model::read(&text).solutions());
        let mut firsts = Vec::new();
        for level in crate::simd::levels() {
            let (count, first) = match Solver::new(level).search(&board, u64::MAX) {
                Ok(found) => (found.count, found.first.as_ref().map(numbers)),
                Err(Failure::Clash(_)) => (0, None),
                Err(failure) => panic!("{failure:?}"),
            };
            assert_eq!(count, expected.len() as u64, "{text}");
            assert!(first.iter().all(|first| expected.contains(first)), "{text}");
            firsts.push(first);
        }
        assert!(firsts.iter().all(|first| *first == firsts[0]), "{text}");
        let mut all = Vec::new();
        let outcome = solver().each_solution(&board, &mut |solution| {
            all.push(numbers(solution));
            std::ops::ControlFlow::Continue(())
        });
        all.sort();
        assert!(all == expected && outcome.is_ok() != all.is_empty(), "{text}");
        if board.size() <= Size::NINE {
            let by_brute_force = solver().solve_by_brute_force(&board).ok();
            assert_eq!(by_brute_force.as_ref().map(numbers).as_ref(), expected.first(), "{text}");
        }
        let bare = Board::classic(board.size(), board.cells.clone());
        let stated =
            BTreeSet::from_iter(board.layout.variant().constraints.iter().map(|one| one.kind.name));
        if stated.len() == 1
            && solver().search(&bare, u64::MAX).unwrap().count > expected.len() as u64
        {
            telling.extend(stated);
        }
        unsolvable += usize::from(expected.is_empty());
    }
    assert_eq!(telling, kinds::ALL.iter().map(|kind| kind.name).collect());
    assert!(unsolvable > 10);
}

#[test]
fn a_full_board_clashes_exactly_if_the_model_rejects_it() {
    let (mut random, mut verdicts) = (Random::new(2), [0, 0]);
    for text in puzzles(2).iter().filter(|text| read(text).size() < Size::NINE) {
        let (mut board, mut model) = (read(text), Model::read(text));
        for _ in 0..8 {
            let full = solver().random_solution(Layout::classic(board.size()), &mut random, 100);
            board.cells = full.unwrap().cells;
            model.digits = numbers(&board);
            assert_eq!(board.clash().is_none(), model.solutions().len() == 1, "{text}");
            verdicts[usize::from(board.clash().is_none())] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 50), "{verdicts:?}");
}

#[test]
fn true_marks_are_those_of_the_solutions_and_all_are_allowed() {
    for text in puzzles(3).iter().filter(|text| read(text).size() <= Size::NINE) {
        let (board, solutions) = (read(text), Model::read(text).solutions());
        let Ok(marked) = true_marks(solver(), &board) else {
            assert!(solutions.is_empty(), "{text}");
            continue;
        };
        let expected = (0..board.cells.len()).map(|cell| {
            let digits = solutions.iter().filter(|_| board.cells[cell].is_none());
            Digits::from_iter(digits.filter_map(|solution| Digit::new(solution[cell] as u8)))
        });
        assert_eq!(marked.allowed_everywhere(), Vec::from_iter(expected), "{text}");
    }
}

#[test]
fn a_cell_allows_exactly_the_digits_that_make_no_clash() {
    for text in puzzles(4).iter().step_by(3).filter(|text| read(text).size() < Size::NINE) {
        let board = read(text);
        let allowed = board.allowed_everywhere();
        for cell in (0..board.cells.len())
            .filter(|&cell| board.cells[cell].is_none() && board.clash().is_none())
        {
            let fits = |&digit: &Digit| {
                let mut after = board.clone();
                after.cells[cell] = Some(digit);
                after.clash().is_none()
            };
            let expected = Digits::from_iter(board.size().digits().filter(fits));
            assert_eq!([allowed[cell], board.allowed(cell)], [expected; 2], "{cell} {text}");
        }
    }
}

#[test]
fn constraints_travel_in_every_shape_and_through_a_shuffle() {
    let count = |board: &Board| solver().search(board, u64::MAX).map_or(0, |found| found.count);
    for (number, text) in (0..).zip(puzzles(5)) {
        let board = read(&text);
        for shape in [Shape::Grid, Shape::Boxed] {
            assert_eq!(read(&written(&board, shape)), board, "{text}");
        }
        assert!(
            !board.layout.has_conditions() || read(&written(&board, Shape::Line)) == board,
            "{text}"
        );
        let linked = read(&written(&board, Shape::Link));
        assert_eq!((count(&linked), &linked.cells), (count(&board), &board.cells), "{text}");
        if board.size() <= Size::NINE {
            let turned = written(&shuffle(&board, number), Shape::Grid);
            assert_eq!(Model::read(&turned).solutions().len() as u64, count(&board), "{text}");
        }
    }
}

#[test]
fn no_step_contradicts_any_solution() {
    for text in puzzles(6).iter().filter(|text| read(text).size() <= Size::NINE) {
        let (board, solutions) = (read(text), Model::read(text).solutions());
        let Ok(solved) = solver().solve_for_reasoning(&[&board]).swap_remove(0) else { continue };
        for step in logic::steps(&board, &solved, Style::Explainer, None)
            .take_while(|step| !step.is_guess())
        {
            for solution in &solutions {
                let is_right =
                    |&(cell, digit): &(usize, Digit)| solution[cell] == digit.number() as i32;
                assert!(
                    !step.removed.iter().any(is_right) && step.placed.iter().all(is_right),
                    "{step:?} {text}"
                );
            }
        }
    }
}

pub fn generated(
    rules: &[Rule],
    side: usize,
    difficulty: Option<Difficulty>,
    count: u64,
) -> Vec<Board> {
    let rules = rules.iter().fold(RuleSet::CLASSIC, |all, &rule| all | rule.into());
    let variant = Variant { rules: Some(rules), ..Variant::of(Size::with_side(side).unwrap()) };
    let recipe = Recipe::new(&variant, Wish { difficulty, ..Wish::default() }).unwrap();
    recipe.puzzles(solver(), 1, 0..count, &Silent).into_iter().map(Result::unwrap).collect()
}

#[test]
fn generated_puzzles_have_one_solution_in_the_model() {
    let all = [
        &[Rule::Killer][..],
        &[Rule::Killer, Rule::X],
        &[Rule::AntiKnight],
        &[Rule::AntiKing],
        &[Rule::NonConsecutive],
        &[Rule::DisjointGroups],
    ];
    for puzzle in all.into_iter().flat_map(|rules| generated(rules, 6, None, 2)) {
        assert_eq!(Model::read(&written(&puzzle, Shape::Grid)).solutions().len(), 1);
    }
}

#[test]
fn a_killer_has_no_givens_and_the_grade_that_was_asked_for() {
    for wanted in Difficulty::ALL {
        for killer in generated(&[Rule::Killer], 9, Some(wanted), 2) {
            let solved = solver().solve_for_reasoning(&[&killer]).swap_remove(0).unwrap();
            assert!(solved.is_unique && killer.filled().next().is_none());
            assert_eq!(logic::grade(&killer), wanted);
            assert!(
                wanted == Difficulty::Expert
                    || !logic::steps(&killer, &solved, Style::Explainer, None)
                        .any(|step| step.is_guess())
            );
        }
    }
}

#[test]
fn the_implied_sums_hold_and_have_innies_and_outies() {
    let mut signs = BTreeSet::new();
    for killer in generated(&[Rule::Killer, Rule::Jigsaw], 7, None, 3) {
        let solution = numbers(&solver().solve(&killer).unwrap());
        for implied::Implied { sum, .. } in implied::sums(&killer.layout, 20) {
            assert_eq!(
                sum.terms.iter().map(|&(cell, weight)| weight * solution[cell]).sum::<i32>(),
                sum.total
            );
            signs.insert(BTreeSet::from_iter(sum.terms.iter().map(|&(_, weight)| weight.signum())));
        }
    }
    assert_eq!(signs.len(), 3);
}

#[test]
fn the_manual_describes_every_kind_and_rule() {
    let page = include_str!("../../../man/pipelab-variants.7").replace("\\-", "-");
    let names = kinds::ALL.map(|kind| format!("# {}:", kind.name));
    for name in names.into_iter().chain(Rule::ALL.map(|rule| rule.name().to_owned())) {
        assert!(page.contains(&name), "{name}");
    }
}
