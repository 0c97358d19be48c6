use std::borrow::Cow;
use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;

use super::{Difficulty, Marks, TECHNIQUES, grade, steps};
use crate::random::Random;
use crate::sudoku::generate::{Recipe, Symmetry};
use crate::sudoku::solve::{Solver, random_solution};
use crate::sudoku::{Board, Layout, Size};
use crate::testing::seeded;

fn solver() -> Solver {
    Solver { level: fearless_simd::Level::new(), timeout: None }
}

fn only_solution(puzzle: &Board) -> Board {
    let found = solver().search(puzzle, 2).unwrap();
    assert_eq!(found.count, 1);
    found.first.unwrap()
}

/// Asks every technique at every stage, also where a simpler one would have come first. Returns
/// the names of those that found something.
fn check_steps(puzzle: &Board) -> BTreeSet<&'static str> {
    let (solution, mut used) = (only_solution(puzzle), BTreeSet::new());
    let (mut marks, mut board) = (Marks::new(puzzle), puzzle.clone());
    let is_right = |&(cell, digit): &(usize, _)| solution.cells[cell] == Some(digit);
    for taken in steps(puzzle, &solution) {
        let possible = TECHNIQUES.iter().filter_map(|(name, _, find)| Some((*name, find(&marks)?)));
        for (name, finding) in possible.chain([(taken.technique, taken.finding.clone())]) {
            assert!(!finding.removed.iter().any(is_right), "{name}: {finding:?}");
            assert!(finding.placed.iter().all(is_right), "{name}: {finding:?}");
            used.insert(name);
        }
        marks.apply(&taken.finding);
        taken.finding.placed.inspect(|&(cell, digit)| board.cells[cell] = Some(digit));
    }
    assert_eq!(board, solution);
    used
}

#[test]
fn no_step_ever_removes_a_value_of_the_solution() {
    let mut used = BTreeSet::new();
    for (size, count) in [(Size::FOUR, 20), (Size::NINE, 150), (Size::SIXTEEN, 1)] {
        let recipe = Recipe::new(size, None, Symmetry::None).unwrap();
        used.extend(recipe.puzzles(solver(), 1, 0..count).iter().flat_map(check_steps));
    }
    assert_eq!(used.len(), TECHNIQUES.len() + 1, "every technique, and a guess: {used:?}");
}

#[test]
fn solvers_and_techniques_serve_any_layout() {
    let diagonal =
        |first: usize, step: usize| ("diagonal", (0..9).map(|at| first + at * step).collect());
    let others = [diagonal(0, 10), diagonal(8, 8)];
    let layout = Layout::new(Size::NINE, |cell| cell / 27 * 3 + cell % 9 / 3, &others);
    assert_eq!([layout.house_name(26), layout.house_name(28)], ["box 9", "diagonal 2"]);
    let solution = random_solution(Cow::Owned(layout), &mut Random::new(1));
    for (_, cells) in &others {
        assert_eq!(
            cells
                .iter()
                .map(|&cell| solution.cells[cell].unwrap().index())
                .collect::<BTreeSet<_>>()
                .len(),
            9
        );
    }
    let mut puzzle = solution.clone();
    for cell in (0..81).map(|at| at * 7 % 81) {
        puzzle.cells[cell] = None;
        if solver().search(&puzzle, 2).unwrap().count > 1 {
            puzzle.cells[cell] = solution.cells[cell];
        }
    }
    assert!(
        solver().search(&Board::classic(Size::NINE, puzzle.cells.clone()), 2).unwrap().count > 1
    );
    assert_eq!(solver().solve_by_brute_force(&puzzle), Ok(solution));
    assert!(check_steps(&puzzle).contains("hidden single"));
}

proptest! {
    #![proptest_config(seeded(60))]
    #[test]
    fn generated_puzzles_are_as_asked(
        difficulty in select(Difficulty::ALL.to_vec()), symmetry in select(vec![Symmetry::None, Symmetry::Rotate, Symmetry::Mirror]), seed: u64,
    ) {
        let recipe = Recipe::new(Size::NINE, Some(difficulty), symmetry).unwrap();
        let puzzle = recipe.puzzles(solver(), seed, 0..3).remove(1);
        prop_assert_eq!(&recipe.puzzles(solver(), seed, 1..2)[0], &puzzle);
        prop_assert_eq!(grade(&puzzle), difficulty);
        let has_guess = steps(&puzzle, &only_solution(&puzzle)).any(|step| step.technique == "guess");
        prop_assert_eq!(has_guess, difficulty == Difficulty::Expert);
        let givens: Vec<_> = puzzle.cells.iter().map(Option::is_some).collect();
        let reads_both_ways = |cells: &[bool]| cells.iter().eq(cells.iter().rev());
        prop_assert_eq!(reads_both_ways(&givens), matches!(symmetry, Symmetry::Rotate));
        prop_assert_eq!(givens.chunks(9).all(reads_both_ways), matches!(symmetry, Symmetry::Mirror));
    }
}
