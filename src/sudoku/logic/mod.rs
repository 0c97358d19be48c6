//! Solves a puzzle as a person would: always with the simplest technique that makes progress.
//!
//! ```text
//! until the board is full:
//!     for each technique, from the easiest to the hardest:
//!         if it finds a step: apply the step, and start again from the easiest
//!     if none finds a step: guess, by looking at the solution
//! ```
//!
//! A technique looks at the pencil marks and returns one [`Step`], or nothing. It changes nothing
//! itself. It is told which marks have changed since it last found nothing, and may skip the rest
//! of the board. The same steps serve to explain, to rate and to generate. Ratings follow Sukaku
//! Explainer, a program whose scale of difficulty is the usual one among setters.
//!
//! A new technique is a file beside this one, and a line in `technique.rs`.

mod aligned;
mod almost_locked;
mod cache;
mod chains;
#[cfg(test)]
mod checker;
mod conditions;
mod digit_links;
mod eureka;
mod fish;
mod graph;
mod locked;
mod marks;
mod nested;
#[cfg(test)]
mod plain;
mod rating;
mod rule_of_45;
mod singles;
mod small_union;
pub mod step;
mod strong_links;
mod subsets;
mod technique;
mod templates;
#[cfg(test)]
mod tests;
mod unique;
mod w_wing;
mod wings;
mod words;

use self::Difficulty::{Easy, Expert, Hard};
use self::cache::Cache;
use self::marks::Marks;
pub use self::rating::{Difficulty, Rating};
use self::step::Evidence;
pub use self::step::Step;
use self::technique::Technique;
pub use self::technique::{Needs, Style, technique_names};
pub use self::words::{Wording, columns};
use crate::sudoku::Board;
use crate::sudoku::cell_set::{LARGE, MEDIUM, SMALL};
use crate::sudoku::digits::Digits;
use crate::sudoku::size::Cell;
use crate::sudoku::solve::{Solved, Solver};

/// With more marks than this, which takes a board above 16x16, the slow techniques are not tried.
const MOST_MARKS_FOR_CHAINS: usize = 2048;

/// With more marks, nested chains could take hours. A classic 9x9 puzzle has about 300 at most.
const MOST_MARKS_FOR_NESTING: usize = 400;

/// The rating of a guess where chains were not tried. The true rating is at least this high.
const BEYOND_PATTERNS: Rating = Rating(65);
/// The rating of a guess where chains found nothing, and nested ones were not tried.
const BEYOND_CHAINS: Rating = Rating(90);

/// A puzzle in the course of being solved. `W` is the number of words in a set of cells.
struct Reasoner<'a, const W: usize> {
    marks: Marks<'a, W>,
    cache: Cache<W>,
    /// The techniques of the style.
    order: &'static [usize],
    /// For each technique, the time (see [`Marks::now`]) at which it last found nothing.
    last_failures: [Option<usize>; technique::COUNT],
}

impl<'a, const W: usize> Reasoner<'a, W> {
    fn new(board: &'a Board, is_unique: bool, style: Style, solver: Option<Solver>) -> Self {
        Self {
            marks: Marks::new(board, is_unique),
            cache: Cache::new(board.size(), solver),
            order: style.order(),
            last_failures: [None; _],
        }
    }

    /// Carries out a step, and drops the cached data that the step makes stale.
    fn apply(&mut self, step: &Step) {
        self.cache.forget_whole_board();
        self.marks.apply(step, |digit| self.cache.forget_digit(digit));
    }

    #[inline]
    fn has(&self, needs: Needs) -> bool {
        match needs {
            Needs::Nothing => true,
            Needs::Conditions => self.marks.layout.has_conditions(),
            Needs::FewMarks => W == SMALL || self.marks.count() <= MOST_MARKS_FOR_CHAINS,
            Needs::Nesting => self.marks.is_unique && self.marks.count() <= MOST_MARKS_FOR_NESTING,
        }
    }
}

/// A [`Reasoner`] for a board of any size.
trait Reason {
    fn is_done(&self) -> bool;

    fn empty_cells(&self) -> Vec<Cell>;

    /// Finds and applies the easiest step among the techniques that `grade` allows.
    fn deduce(&mut self, grade: Difficulty) -> Option<Step>;

    /// Fills a cell that has the fewest marks with its digit in `solution`.
    fn guess(&mut self, solution: &Board) -> Option<Step>;
}

impl<const W: usize> Reason for Reasoner<'_, W> {
    fn is_done(&self) -> bool {
        self.marks.empty.is_empty()
    }

    fn empty_cells(&self) -> Vec<Cell> {
        self.marks.empty.iter().collect()
    }

    fn deduce(&mut self, grade: Difficulty) -> Option<Step> {
        for &at in self.order {
            let technique = &const { &Technique::<W>::ALL }[at];
            if technique.grade > grade || !self.has(technique.needs) {
                continue;
            }
            // Singles are kept up to date, and need no list of changes.
            let since = self.last_failures[at].filter(|_| technique.grade > Easy);
            match technique.find(&self.marks, &self.cache, self.marks.changes_since(since)) {
                Some(step) => {
                    self.apply(&step);
                    return Some(step);
                }
                None => self.last_failures[at] = Some(self.marks.now()),
            }
        }
        None
    }

    fn guess(&mut self, solution: &Board) -> Option<Step> {
        let cell = self.marks.empty.iter().min_by_key(|&cell| self.marks.cells[cell].len())?;
        let rating = if self.has(Needs::FewMarks) { BEYOND_CHAINS } else { BEYOND_PATTERNS };
        let evidence = Evidence::Guess { choice: self.marks.cells[cell] };
        let step = Step::placing("guess", rating, (cell, solution.cells[cell]?), evidence);
        self.apply(&step);
        Some(step)
    }
}

fn reasoner(
    board: &Board,
    is_unique: bool,
    style: Style,
    solver: Option<Solver>,
) -> Box<dyn Reason + '_> {
    match board.layout.set_length() {
        SMALL => Box::new(Reasoner::<SMALL>::new(board, is_unique, style, solver)),
        MEDIUM => Box::new(Reasoner::<MEDIUM>::new(board, is_unique, style, solver)),
        _ => Box::new(Reasoner::<LARGE>::new(board, is_unique, style, solver)),
    }
}

/// The steps from `board` to its solution. The solution is consulted only for a guess. Nested chains
/// are tried only if there is a `solver`, and until its time is up.
pub fn steps<'a>(
    board: &'a Board,
    solved: &'a Solved,
    style: Style,
    solver: Option<Solver>,
) -> impl Iterator<Item = Step> + 'a {
    let mut reasoner = reasoner(board, solved.is_unique, style, solver);
    std::iter::from_fn(move || match reasoner.is_done() {
        true => None,
        false => reasoner.deduce(Expert).or_else(|| reasoner.guess(&solved.solution)),
    })
}

/// The board and its pencil marks once `steps` are taken.
pub fn after(board: &Board, steps: &[Step]) -> Board {
    let (mut board, mut marks) = (board.clone(), board.candidates());
    for step in steps {
        step.removed
            .iter()
            .for_each(|&(cell, digit)| marks[cell] = marks[cell] - Digits::only(digit));
        step.placed.into_iter().for_each(|(cell, digit)| board.cells[cell] = Some(digit));
    }
    board.keep_only(&marks);
    board
}

/// The rating of a puzzle, which is that of its hardest step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hardest {
    pub rating: Rating,
    /// The name of the hardest technique. It is `None` for a board that is already full.
    pub technique: Option<&'static str>,
    /// Whether the techniques ran out, so that the true rating may be higher.
    pub is_bound: bool,
}

impl Hardest {
    /// Looks no further than the first guess, or the first step above `ceiling`.
    pub fn of(steps: impl Iterator<Item = Step>, ceiling: Option<Rating>) -> Self {
        let mut hardest = Self::default();
        for step in steps {
            if step.rating > hardest.rating {
                (hardest.rating, hardest.technique) = (step.rating, Some(step.technique));
            }
            hardest.is_bound = step.is_guess();
            if hardest.is_bound || ceiling.is_some_and(|ceiling| step.rating > ceiling) {
                break;
            }
        }
        hardest
    }
}

/// The lowest grade whose techniques are enough to solve `board`, which must have a solution.
pub fn grade(board: &Board) -> Difficulty {
    grade_up_to(board, Hard).unwrap_or(Expert)
}

/// The grade of `board`, or else the cells that the techniques up to `highest` leave empty.
pub fn grade_up_to(board: &Board, highest: Difficulty) -> Result<Difficulty, Vec<Cell>> {
    let mut reasoner = reasoner(board, false, Style::Explainer, None);
    let is_enough = |&grade: &Difficulty| {
        while !reasoner.is_done() && reasoner.deduce(grade).is_some() {}
        reasoner.is_done()
    };
    let grade = Difficulty::ALL.into_iter().filter(|&grade| grade <= highest).find(is_enough);
    grade.ok_or_else(|| reasoner.empty_cells())
}
