//! Solves a puzzle as a person would: always with the simplest technique that makes progress.
//!
//! A technique looks at the pencil marks and returns one finding, or nothing. It changes nothing
//! itself. The same steps serve to explain, to grade and to generate. A new technique is a file
//! beside this one, and a line in [`TECHNIQUES`].

mod fish;
mod locked;
mod marks;
mod singles;
mod step;
mod subsets;
#[cfg(test)]
mod tests;
mod tight;
mod wing;
mod words;

use self::marks::Marks;
pub use self::step::{Difficulty, Step};
use self::step::{Evidence, Finding};
pub use self::words::columns;
use crate::sudoku::Board;

type Search = fn(&Marks) -> Option<Finding>;

/// Simplest first.
const TECHNIQUES: [(&str, Difficulty, Search); 13] = [
    ("naked single", Difficulty::Easy, singles::naked),
    ("hidden single", Difficulty::Easy, singles::hidden),
    ("locked candidates", Difficulty::Medium, locked::find),
    ("naked pair", Difficulty::Medium, subsets::naked::<2>),
    ("hidden pair", Difficulty::Medium, subsets::hidden::<2>),
    ("naked triple", Difficulty::Medium, subsets::naked::<3>),
    ("hidden triple", Difficulty::Medium, subsets::hidden::<3>),
    ("naked quad", Difficulty::Medium, subsets::naked::<4>),
    ("hidden quad", Difficulty::Medium, subsets::hidden::<4>),
    ("x-wing", Difficulty::Hard, fish::find::<2>),
    ("swordfish", Difficulty::Hard, fish::find::<3>),
    ("jellyfish", Difficulty::Hard, fish::find::<4>),
    ("xy-wing", Difficulty::Hard, wing::find),
];

fn deduce(marks: &Marks) -> Option<Step> {
    TECHNIQUES.iter().find_map(|&(technique, rating, find)| {
        Some(Step { technique, rating, finding: find(marks)? })
    })
}

/// Takes from `solution` the digit of a cell with the fewest marks.
fn guess(marks: &Marks, solution: &Board) -> Option<Step> {
    let open = marks.cells.iter().enumerate().filter(|(_, digits)| !digits.is_empty());
    let (cell, &choice) = open.min_by_key(|(_, digits)| digits.len())?;
    let digit = solution.cells[cell]?;
    let finding = Finding::placing(cell, digit, Evidence::Guess { cell, choice, digit });
    Some(Step { technique: "guess", rating: Difficulty::Expert, finding })
}

/// The steps from `board` to `solution`, which is one of its solutions.
pub fn steps(board: &Board, solution: &Board) -> impl Iterator<Item = Step> {
    let mut marks = Marks::new(board);
    std::iter::from_fn(move || {
        let step = deduce(&marks).or_else(|| guess(&marks, solution))?;
        marks.apply(&step.finding);
        Some(step)
    })
}

/// The hardest technique that a board needs. It must have a solution.
pub fn grade(board: &Board) -> Difficulty {
    let (mut marks, mut hardest) = (Marks::new(board), Difficulty::Easy);
    while !marks.is_done() {
        let Some(step) = deduce(&marks) else { return Difficulty::Expert };
        marks.apply(&step.finding);
        hardest = hardest.max(step.rating);
    }
    hardest
}
