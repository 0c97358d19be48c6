use super::level::Level;
use super::parallel;
use super::trial::{Position, Trial};
use crate::sudoku::cell_set::SMALL;
use crate::sudoku::logic::graph::Graph;
use crate::sudoku::logic::marks::Marks;
use crate::sudoku::logic::tests::{hardest, solved};
use crate::sudoku::logic::{Style, steps};
use crate::sudoku::solve::Solver;

#[test]
fn all_assumptions_at_once_are_refuted_as_one_by_one() {
    let (solver, mut totals) = (Solver::new(fearless_simd::Level::new()), [0; 3]);
    for (puzzle, _) in hardest() {
        // Nested chains are tried only where no unit has a single mark.
        let mut marks = Marks::<SMALL>::new(&puzzle, true);
        let solved = solved(&puzzle);
        let simple =
            steps(&puzzle, &solved, Style::Explainer, None).take_while(|step| !step.is_guess());
        simple.for_each(|step| marks.apply(&step, drop));
        let graph = Graph::of(&marks);
        let position = Position::of(&graph);
        for start in graph.nodes().step_by(23) {
            let mut outer = Trial::new(&graph, &position, start);
            outer.run(Level::PLUS, solver);
            let levels =
                [Level::CHAIN, Level::MULTIPLE, Level::DYNAMIC].into_iter().zip(&mut totals);
            for (level, total) in levels.filter(|_| outer.conflict.is_none()) {
                let is_refuted = |&node: &u16| {
                    let mut inner = Trial::new(&graph, &outer.now, node);
                    inner.run(level, solver);
                    outer.now.is_open[usize::from(node)] && inner.conflict.is_some()
                };
                let expected = Vec::from_iter(graph.nodes().filter(is_refuted));
                for simd in crate::simd::levels() {
                    let mut found = parallel::refuted_marks(simd, &graph, &outer.now, level);
                    found.sort_unstable();
                    assert_eq!(found, expected, "{level:?}");
                }
                *total += expected.len();
            }
        }
    }
    assert!(0 < totals[0] && totals[0] < totals[1] && totals[1] < totals[2], "{totals:?}");
}
