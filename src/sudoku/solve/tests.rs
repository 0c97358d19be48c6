//! Every solver beside a model that tries each digit in the first empty cell.

use proptest::prelude::*;

use super::{
    Deadline, Failure, Found, Method, Want, backtrack, bands, clauses, random_solution, search,
    solve,
};
use crate::random::Random;
use crate::sudoku::digits::Digit;
use crate::sudoku::{Board, Size};
use crate::testing::seeded;

fn fits(board: &Board, cell: usize, digit: Digit) -> bool {
    let (side, box_side) = (board.size.side(), board.size.box_side());
    let place = |cell: usize| {
        [cell / side, cell % side, cell / side / box_side * side + cell % side / box_side]
    };
    let shares_a_unit = |other| place(other).iter().zip(place(cell)).any(|(a, b)| *a == b);
    !board.filled().any(|(other, held)| other != cell && held == digit && shares_a_unit(other))
}

/// In reading order.
fn slow_solutions(board: &mut Board, limit: usize, solutions: &mut Vec<Board>) {
    let Some(cell) = board.cells.iter().position(Option::is_none) else {
        return solutions.push(board.clone());
    };
    for digit in board.size.digits() {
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
        (size, percent) in prop_oneof![(Just(Size::FOUR), 0..=100u64), (Just(Size::NINE), 45..68u64), (Just(Size::SIXTEEN), 25..40u64)],
        is_spoiled: bool, seed: u64,
    ) {
        let mut random = Random::new(seed);
        let puzzle = punctured(random_solution(size, &mut random), percent, is_spoiled, &mut random);
        let (mut expected, forever) = (Vec::new(), Deadline::default());
        slow_solutions(&mut puzzle.clone(), 30, &mut expected);

        let mut searches = vec![clauses::search(&puzzle, 30, forever), backtrack::search(&puzzle, 30, forever).map(Option::unwrap)];
        searches.extend((size == Size::NINE).then(|| bands::search(&puzzle, 30, forever)));
        for Found { count, first, .. } in searches.into_iter().map(Result::unwrap) {
            prop_assert_eq!((count as usize, first.is_some()), (expected.len(), count > 0));
            first.inspect(|first| assert_solves(first, &puzzle));
        }
        let mut board = puzzle.clone();
        prop_assert_eq!(solve(&mut board, Method::Brute, Want::Any, forever).is_ok(), !expected.is_empty());
        prop_assert_eq!(&board, expected.first().unwrap_or(&puzzle));
    }

    #[test]
    fn a_clash_is_found_exactly_when_there_is_one(digits in proptest::collection::vec(prop_oneof![9 => Just(0), 1 => 1..=9u8], 81)) {
        let board = Board { size: Size::NINE, cells: digits.into_iter().map(Digit::new).collect() };
        prop_assert_eq!(board.clash().is_none(), board.filled().all(|(cell, digit)| fits(&board, cell, digit)));
    }
}

#[test]
fn large_boards_are_solved_from_empty_and_from_nearly_full() {
    let first = |board: &Board| search(board, 1, Deadline::default()).unwrap().first.unwrap();
    for side in [25, 36] {
        let empty = Board::empty(Size::with_side(side).unwrap());
        let puzzle = punctured(first(&empty), 40, false, &mut Random::new(1));
        assert_solves(&first(&puzzle), &puzzle);
    }
}

#[test]
fn every_solver_stops_at_its_deadline() {
    let passed = Deadline::after(Some(std::time::Duration::ZERO));
    for side in [9, 16, 25] {
        let found = search(&Board::empty(Size::with_side(side).unwrap()), u64::MAX, passed);
        assert_eq!(found.err(), Some(Failure::TimedOut));
    }
}
