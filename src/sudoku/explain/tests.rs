use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;

use super::{Difficulty, Marks, TECHNIQUES, grade, steps};
use crate::sudoku::generate::{Recipe, Symmetry};
use crate::sudoku::solve::Solver;
use crate::sudoku::{Board, Size};
use crate::testing::seeded;

fn solver() -> Solver {
    Solver { level: fearless_simd::Level::new(), timeout: None }
}

fn only_solution(puzzle: &Board) -> Board {
    let found = solver().search(puzzle, 2).unwrap();
    assert_eq!(found.count, 1);
    found.first.unwrap()
}

/// Asks every technique at every stage, also where a simpler one would have come first.
#[test]
fn no_step_ever_removes_a_value_of_the_solution() {
    let mut used = BTreeSet::new();
    for (size, count) in [(Size::FOUR, 20), (Size::NINE, 150), (Size::SIXTEEN, 1)] {
        for puzzle in
            Recipe::new(size, None, Symmetry::None).unwrap().puzzles(solver(), 1, 0..count)
        {
            let solution = only_solution(&puzzle);
            let (mut marks, mut board) = (Marks::new(&puzzle), puzzle.clone());
            for taken in steps(&puzzle, &solution) {
                let possible: Vec<_> =
                    TECHNIQUES.iter().filter_map(|(technique, _)| technique(&marks)).collect();
                for step in possible.iter().chain([&taken]) {
                    assert!(
                        step.removed
                            .iter()
                            .all(|&(cell, digit)| solution.cells[cell] != Some(digit)),
                        "{}",
                        step.technique
                    );
                    assert!(
                        step.placed.is_none_or(|(cell, digit)| solution.cells[cell] == Some(digit)),
                        "{}",
                        step.technique
                    );
                    used.insert(step.technique);
                }
                marks.apply(&taken);
                taken.placed.inspect(|&(cell, digit)| board.cells[cell] = Some(digit));
            }
            assert_eq!(board, solution);
        }
    }
    assert_eq!(used.len(), TECHNIQUES.len() + 1, "every technique, and a guess: {used:?}");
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
