use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::sudoku::Size;
use crate::sudoku::logic::{Difficulty, Hardest, Rating, Style, grade, steps};
use crate::sudoku::solve::{Solved, Solver, Want};
use crate::sudoku::{Board, Variant};
use crate::testing::seeded;
use crate::text::Silent;

fn solver() -> Solver {
    Solver::new(fearless_simd::Level::new())
}

/// The second of a seed's puzzles, which is the same alone as among others.
fn generated(wish: Wish, seed: u64) -> (Board, Board) {
    let recipe = Recipe::new(&Variant::default(), wish).unwrap();
    let puzzle = recipe.puzzles(solver(), seed, 0..3, &Silent).remove(1).unwrap();
    assert_eq!(recipe.puzzles(solver(), seed, 1..2, &Silent), [Ok(puzzle.clone())]);
    let solution = solver().solve_all(&[&puzzle], Want::Unique).remove(0).unwrap();
    (puzzle, solution)
}

fn symmetries() -> impl Strategy<Value = Symmetry> {
    select(vec![Symmetry::None, Symmetry::Rotate, Symmetry::Mirror])
}

proptest! {
    #![proptest_config(seeded(40))]
    #[test]
    fn generated_puzzles_have_their_grade_and_symmetry(
        difficulty in select(Difficulty::ALL.to_vec()),
        symmetry in symmetries(),
        seed: u64,
    ) {
        let (puzzle, _) =
            generated(Wish { difficulty: Some(difficulty), symmetry, ..Wish::default() }, seed);
        prop_assert_eq!(grade(&puzzle), difficulty);
        let givens: Vec<_> = puzzle.cells.iter().map(Option::is_some).collect();
        let reads_both_ways = |cells: &[bool]| cells.iter().eq(cells.iter().rev());
        prop_assert_eq!(reads_both_ways(&givens), matches!(symmetry, Symmetry::Rotate));
        prop_assert_eq!(
            givens.chunks(9).all(reads_both_ways),
            matches!(symmetry, Symmetry::Mirror)
        );
    }

    #[test]
    fn generated_puzzles_have_their_rating_and_clues(
        lowest in select(vec![12, 20, 40, 70]),
        fewest in 23..28usize,
        seed: u64,
    ) {
        let (rating, clues) = (Rating(lowest)..=Rating(lowest + 4), fewest..=fewest + 1);
        let (puzzle, solution) = generated(
            Wish { rating: Some(rating.clone()), clues: Some(clues.clone()), ..Wish::default() },
            seed,
        );
        prop_assert!(clues.contains(&puzzle.filled().count()));
        prop_assert!(
            rating.contains(&Hardest::of(steps(&puzzle, &Solved::unique(solution), Style::Explainer, None), None).rating)
        );
    }

    #[test]
    fn a_minimal_puzzle_needs_every_given(seed: u64) {
        let (puzzle, solution) = generated(Wish { clues: Some(40..=60), ..Wish::default() }, seed);
        let minimal = minimize(solver(), &[&puzzle], Symmetry::None, seed).remove(0).unwrap();
        prop_assert_eq!(minimal.first_missing_from(&puzzle), None);
        prop_assert_eq!(solver().solve_all(&[&minimal], Want::Unique), [Ok(solution)]);
        for (cell, _) in minimal.filled() {
            let mut fewer = minimal.clone();
            fewer.cells[cell] = None;
            prop_assert_eq!(solver().search(&fewer, 2).unwrap().count, 2);
        }
    }

    #[test]
    fn all_shuffles_have_one_form_and_none_is_less(seed: u64, kept in select(vec![2, 9, 20, 81])) {
        let (mut puzzle, solution) = generated(Wish::default(), seed);
        prop_assert_eq!(solver().solve(&shuffle(&puzzle, seed)), Ok(shuffle(&solution, seed)));
        puzzle.cells[kept..].fill(None);
        for board in [puzzle, solution] {
            let form = canonical(&board);
            prop_assert_eq!(form.filled().count(), board.filled().count());
            for other in (0..8).map(|seed| shuffle(&board, seed)) {
                prop_assert!(canonical(&other) == form && form.cells <= other.cells);
            }
        }
    }
}

#[test]
fn the_canonical_form_is_the_least_of_all_ways_to_move_the_cells() {
    let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let lines = |way: usize| -> [usize; 9] {
        let [bands, within @ ..] = [216, 36, 6, 1].map(|unit| orders[way / unit % 6]);
        std::array::from_fn(|at| 3 * bands[at / 3] + within[at / 3][at % 3])
    };
    let (ways, (puzzle, _)) = (Vec::from_iter((0..1296).map(lines)), generated(Wish::default(), 5));
    let (form, mut is_met) = (canonical(&puzzle), false);
    for [down, across] in [[9, 1], [1, 9]] {
        for (rows, columns) in
            ways.iter().flat_map(|rows| ways.iter().map(move |columns| (rows, columns)))
        {
            let (mut names, mut count) = ([None; 9], 0..);
            let cells = (0..81).map(|at| {
                let digit = puzzle.cells[rows[at / 9] * down + columns[at % 9] * across]?;
                Some(*names[digit.index()].get_or_insert_with(|| count.next().unwrap()))
            });
            let order = cells.cmp(form.cells.iter().map(|cell| cell.map(|digit| digit.index())));
            assert!(order.is_ge());
            is_met |= order.is_eq();
        }
    }
    assert!(is_met);
}

#[test]
fn one_seed_gives_another_solution_at_each_grade() {
    let solution =
        |difficulty| generated(Wish { difficulty: Some(difficulty), ..Wish::default() }, 0).1.cells;
    assert_eq!(BTreeSet::from(Difficulty::ALL.map(solution)).len(), 4);
}

#[test]
fn a_pattern_has_exactly_its_givens_and_one_solution() {
    let rows =
        "x..x....x .x..x..x. ..x...x.. x....x... .x.x.x.x. ...x....x ..x...x.. .x..x..x. x....x..x";
    let cells = Vec::from_iter(rows.replace(' ', "").match_indices('x').map(|(cell, _)| cell));
    let wish = Wish {
        pattern: Some(Pattern { size: Size::NINE, cells: cells.clone() }),
        ..Wish::default()
    };
    let solver = Solver::new(fearless_simd::Level::new());
    for puzzle in Recipe::new(&Variant::default(), wish).unwrap().puzzles(solver, 1, 0..2, &Silent)
    {
        let puzzle = puzzle.unwrap();
        assert_eq!(Vec::from_iter(puzzle.filled().map(|(cell, _)| cell)), cells);
        assert_eq!(solver.search(&puzzle, 2).unwrap().count, 1);
    }
}
