//! Every solver beside a model that tries each digit in the first empty cell.

use std::time::Duration;

use fearless_simd::Level;
use proptest::prelude::*;

use super::{Deadline, Failure, Found, Program, Solver, TimeLimit, backtrack, clauses};
use crate::random::Random;
use crate::simd::levels;
use crate::sudoku::digits::Digit;
use crate::sudoku::{Board, Layout, Size};
use crate::testing::seeded;

fn solver(level: Level) -> Solver {
    Solver::new(level)
}

fn full(size: Size, random: &mut Random) -> Board {
    backtrack::random_solution(Layout::classic(size), random, 100).unwrap()
}

fn fits(board: &Board, cell: usize, digit: Digit) -> bool {
    let (side, box_side) = (board.size().side(), board.size().side().isqrt());
    let place = |cell: usize| {
        [cell / side, cell % side, cell / side / box_side * side + cell % side / box_side]
    };
    let shares_a_house = |other| place(other).iter().zip(place(cell)).any(|(a, b)| *a == b);
    !board.filled().any(|(other, held)| other != cell && held == digit && shares_a_house(other))
}

/// In reading order.
fn slow_solutions(board: &mut Board, limit: usize, solutions: &mut Vec<Board>) {
    let Some(cell) = board.cells.iter().position(Option::is_none) else {
        return solutions.push(board.clone());
    };
    for digit in board.size().digits() {
        if solutions.len() < limit && fits(board, cell, digit) {
            board.cells[cell] = Some(digit);
            slow_solutions(board, limit, solutions);
            board.cells[cell] = None;
        }
    }
}

fn assert_solves(solution: &Board, puzzle: &Board) {
    assert!(
        solution.is_full() && solution.filled().all(|(cell, digit)| fits(solution, cell, digit))
    );
    assert_eq!(puzzle.first_missing_from(solution), None);
}

/// A full board with holes, and perhaps a digit that fits but is wrong.
fn punctured(mut board: Board, percent: u64, is_spoiled: bool, random: &mut Random) -> Board {
    board.cells.iter_mut().for_each(|cell| *cell = cell.filter(|_| random.below(100) >= percent));
    let cell = random.below(board.cells.len() as u64) as usize;
    if is_spoiled && let Some(digit) = board.allowed(cell).iter().last() {
        board.cells[cell] = Some(digit);
    }
    board
}

proptest! {
    #![proptest_config(seeded(300))]
    #[test]
    fn all_solvers_count_as_the_model_does(
        (size, percent) in prop_oneof![
            (Just(Size::FOUR), 0..=100u64),
            (Just(Size::NINE), 45..68u64),
            (Just(Size::SIXTEEN), 25..40u64)
        ],
        is_spoiled: bool,
        seed: u64,
    ) {
        let mut random = Random::new(seed);
        let puzzle = punctured(full(size, &mut random), percent, is_spoiled, &mut random);
        let (mut expected, forever) = (Vec::new(), Deadline::default());
        slow_solutions(&mut puzzle.clone(), 30, &mut expected);

        let mut searches = vec![
            clauses::search(&puzzle, 30, forever),
            backtrack::search(&puzzle, 30, forever).map(Option::unwrap),
            solver(Level::new()).sweep(&Program::of(&puzzle.layout), u64::MAX).run(&puzzle, 30).map(Option::unwrap),
        ];
        searches.extend(levels().map(|level| solver(level).search(&puzzle, 30)));
        for Found { count, first, .. } in searches.into_iter().map(Result::unwrap) {
            prop_assert_eq!((count as usize, first.is_some()), (expected.len(), count > 0));
            first.inspect(|first| assert_solves(first, &puzzle));
        }
        prop_assert_eq!(
            solver(Level::new()).solve_by_brute_force(&puzzle).ok(),
            expected.into_iter().next()
        );
    }

    #[test]
    fn a_clash_is_found_exactly_when_there_is_one(
        digits in proptest::collection::vec(prop_oneof![9 => Just(0), 1 => 1..=9u8], 81),
    ) {
        let board = Board::classic(Size::NINE, digits.into_iter().map(Digit::new).collect());
        prop_assert_eq!(
            board.clash().is_none(),
            board.filled().all(|(cell, digit)| fits(&board, cell, digit))
        );
        for level in levels() {
            prop_assert_eq!(
                solver(level).search(&board, 1).err(),
                board.clash().map(Failure::Clash)
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]
    /// Lanes are handed on and shared differently in each of these ways to ask.
    #[test]
    fn an_answer_depends_on_neither_the_batch_nor_the_lanes_nor_the_limit(
        shapes in proptest::collection::vec((55..=100u64, any::<bool>()), 1..70),
        limit in 1..40u64,
        seed: u64,
    ) {
        let mut random = Random::new(seed);
        let puzzle = |(percent, is_spoiled)| {
            punctured(full(Size::NINE, &mut random), percent, is_spoiled, &mut random)
        };
        let puzzles: Vec<_> = shapes.into_iter().map(puzzle).collect();
        let puzzles: Vec<_> = puzzles.iter().collect();
        let alone: Vec<_> =
            puzzles.iter().map(|puzzle| solver(Level::new()).search(puzzle, limit)).collect();
        for level in levels() {
            prop_assert_eq!(&solver(level).search_all(&puzzles, limit), &alone);
        }
        let firsts = solver(Level::new()).search_all(&puzzles, 1);
        for ((puzzle, found), first) in puzzles.into_iter().zip(alone).zip(firsts) {
            let (found, expected) =
                (found.unwrap(), clauses::search(puzzle, limit, Deadline::default()).unwrap());
            prop_assert_eq!(found.count, expected.count);
            prop_assert_eq!(&found.first, &first.unwrap().first);
            found.first.inspect(|first| assert_solves(first, puzzle));
        }
    }
}

#[test]
fn lanes_that_share_a_puzzle_count_each_solution_once() {
    let mut puzzle = full(Size::NINE, &mut Random::new(1));
    puzzle.cells[..36].fill(None);
    let expected =
        backtrack::search(&puzzle, u64::MAX, Deadline::default()).unwrap().unwrap().count;
    assert!(expected > 1000, "{expected}");
    for level in levels() {
        assert_eq!(solver(level).search(&puzzle, u64::MAX).unwrap().count, expected);
    }
}

#[test]
fn a_timeout_spares_the_other_puzzles_of_its_batch() {
    let (empty, solved) =
        (Board::empty(Layout::classic(Size::NINE)), full(Size::NINE, &mut Random::new(1)));
    for level in levels() {
        let solver = Solver { level, time_limit: TimeLimit::EachSearch(Duration::ZERO) };
        let results = solver.search_all(&[&solved, &empty, &solved], u64::MAX);
        let counts: Vec<_> = results.into_iter().map(|found| Ok(found?.count)).collect();
        assert_eq!(counts, [Ok(1), Err(Failure::TimedOut), Ok(1)]);
    }
}

#[test]
fn large_boards_are_solved_from_empty_and_from_nearly_full() {
    let first = |board: &Board| solver(Level::new()).solve(board).unwrap();
    for side in [25, 36] {
        let empty = Board::empty(Layout::classic(Size::with_side(side).unwrap()));
        let puzzle = punctured(first(&empty), 40, false, &mut Random::new(1));
        assert_solves(&first(&puzzle), &puzzle);
    }
}

#[test]
fn a_started_solver_has_one_deadline_for_all_its_searches() {
    let timeout = Duration::from_millis(1);
    let each = Solver { level: Level::new(), time_limit: TimeLimit::EachSearch(timeout) };
    let started = each.started();
    std::thread::sleep(2 * timeout);
    let empty = Board::empty(Layout::classic(Size::SIXTEEN));
    assert_eq!(started.search(&empty, 2), Err(Failure::TimedOut));
    assert!(started.is_late() && !Solver::new(Level::new()).started().is_late());
}

#[test]
fn every_solver_stops_at_its_deadline() {
    let solver = Solver { level: Level::new(), time_limit: TimeLimit::EachSearch(Duration::ZERO) };
    for side in [9, 16, 25] {
        let found =
            solver.search(&Board::empty(Layout::classic(Size::with_side(side).unwrap())), u64::MAX);
        assert_eq!(found.err(), Some(Failure::TimedOut));
    }
}
