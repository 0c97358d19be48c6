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
//! A new technique is a file beside this one, and a line in [`Reasoner::TECHNIQUES`].

mod aligned;
mod cache;
mod chains;
mod conditions;
mod digit_links;
mod eureka;
mod fish;
mod graph;
mod locked;
mod marks;
mod rating;
mod rule_of_45;
mod singles;
mod small_union;
pub mod step;
mod strong_links;
mod subsets;
mod templates;
#[cfg(test)]
mod tests;
mod unique;
mod wings;
mod words;

use self::Difficulty::{Easy, Expert, Hard, Medium};
use self::cache::Cache;
use self::chains::{alternating, forcing};
use self::marks::{Changes, Marks};
pub use self::rating::{Difficulty, Rating};
use self::step::Evidence;
pub use self::step::Step;
pub use self::words::{Wording, columns};
use crate::sudoku::Board;
use crate::sudoku::cell_set::{LARGE, MEDIUM, SMALL};
use crate::sudoku::digits::Digits;
use crate::sudoku::size::Cell;
use crate::sudoku::solve::Solved;

/// With more marks than this, which takes a board above 16x16, the slow techniques are not tried.
const MOST_MARKS_FOR_CHAINS: usize = 2048;

/// The rating of a guess where chains were not tried. The true rating is at least this high.
const BEYOND_PATTERNS: Rating = Rating(65);
/// The rating of a guess where even chains found nothing.
const BEYOND_CHAINS: Rating = Rating(90);

/// A function that looks for one step. Only some techniques need the [`Cache`].
#[derive(Clone, Copy)]
enum Search<const W: usize> {
    Plain(PlainSearch<W>),
    Cached(CachedSearch<W>),
}

type PlainSearch<const W: usize> = fn(&Marks<W>, Changes<W>) -> Option<Step>;
type CachedSearch<const W: usize> = fn(&Marks<W>, &Cache<W>, Changes<W>) -> Option<Step>;

#[derive(Clone, Copy)]
struct Technique<const W: usize> {
    /// The lowest grade of puzzle that may need this technique.
    grade: Difficulty,
    needs: Needs,
    search: Search<W>,
}

/// What a board must have for a technique to be tried.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Needs {
    Nothing,
    Conditions,
    /// At most [`MOST_MARKS_FOR_CHAINS`] marks.
    FewMarks,
}

impl<const W: usize> Technique<W> {
    const fn new(grade: Difficulty, find: PlainSearch<W>) -> Self {
        Self { grade, needs: Needs::Nothing, search: Search::Plain(find) }
    }

    const fn cached(grade: Difficulty, find: CachedSearch<W>) -> Self {
        Self { grade, needs: Needs::Nothing, search: Search::Cached(find) }
    }

    /// Declares that the technique is too slow for a board with very many marks.
    const fn slow(self) -> Self {
        Self { needs: Needs::FewMarks, ..self }
    }

    const fn for_conditions(self) -> Self {
        Self { needs: Needs::Conditions, ..self }
    }

    #[inline]
    fn find(&self, marks: &Marks<W>, cache: &Cache<W>, changes: Changes<W>) -> Option<Step> {
        match self.search {
            Search::Plain(find) => find(marks, changes),
            Search::Cached(find) => find(marks, cache, changes),
        }
    }
}

const TECHNIQUE_COUNT: usize = 42;

/// A puzzle in the course of being solved. `W` is the number of words in a set of cells.
struct Reasoner<'a, const W: usize> {
    marks: Marks<'a, W>,
    cache: Cache<W>,
    /// For each technique, the time (see [`Marks::now`]) at which it last found nothing.
    last_failures: [Option<usize>; TECHNIQUE_COUNT],
}

impl<'a, const W: usize> Reasoner<'a, W> {
    /// In the order of Sukaku Explainer, which is nearly that of their ratings. Those for conditions
    /// stand among the others of their grade.
    const TECHNIQUES: [Technique<W>; TECHNIQUE_COUNT] = [
        Technique::new(Easy, singles::hidden),
        Technique::new(Expert, locked::direct),
        Technique::new(Expert, subsets::direct::<W, 2>),
        Technique::new(Easy, singles::naked),
        Technique::cached(Easy, conditions::combination).for_conditions(),
        Technique::cached(Easy, conditions::bounds).for_conditions(),
        Technique::cached(Easy, conditions::simple).for_conditions(),
        Technique::cached(Easy, rule_of_45::find::<W, 1, 1>).for_conditions(),
        Technique::new(Expert, subsets::direct::<W, 3>),
        Technique::new(Medium, locked::find),
        Technique::new(Medium, subsets::naked::<W, 2>),
        Technique::cached(Medium, conditions::any).for_conditions(),
        Technique::cached(Medium, conditions::needed_by_condition).for_conditions(),
        Technique::new(Medium, conditions::needed_by_house).for_conditions(),
        Technique::cached(Medium, rule_of_45::find::<W, 2, 2>).for_conditions(),
        Technique::new(Hard, conditions::forced_combination).for_conditions(),
        Technique::cached(Hard, rule_of_45::find::<W, 3, 5>).for_conditions(),
        Technique::cached(Hard, fish::find::<W, 2>),
        Technique::new(Medium, subsets::hidden::<W, 2>),
        Technique::new(Medium, subsets::naked::<W, 3>),
        Technique::cached(Hard, fish::find::<W, 3>),
        Technique::new(Medium, subsets::hidden::<W, 3>),
        Technique::cached(Expert, strong_links::find::<W, 2>),
        Technique::new(Hard, wings::xy),
        Technique::new(Expert, wings::xyz),
        Technique::new(Expert, unique::loops::find),
        Technique::new(Medium, subsets::naked::<W, 4>),
        Technique::cached(Hard, fish::find::<W, 4>),
        Technique::new(Medium, subsets::hidden::<W, 4>),
        Technique::cached(Expert, strong_links::find::<W, 3>),
        Technique::new(Expert, wings::larger::<W, 4>),
        Technique::new(Expert, unique::bug::find),
        Technique::cached(Expert, strong_links::find::<W, 4>),
        Technique::new(Expert, wings::larger::<W, 5>),
        Technique::new(Expert, aligned::pair),
        Technique::new(Expert, wings::larger::<W, 6>),
        Technique::cached(Expert, alternating::find).slow(),
        Technique::new(Expert, wings::larger::<W, 7>).slow(),
        Technique::new(Expert, aligned::triple).slow(),
        Technique::cached(Expert, forcing::nishio).slow(),
        Technique::cached(Expert, forcing::multiple).slow(),
        Technique::cached(Expert, forcing::dynamic).slow(),
    ];

    fn new(board: &'a Board, is_unique: bool) -> Self {
        Self {
            marks: Marks::new(board, is_unique),
            cache: Cache::new(board.size()),
            last_failures: [None; _],
        }
    }

    /// Carries out a step, and drops the cached data that the step makes stale.
    fn apply(&mut self, step: &Step) {
        self.cache.forget_graph();
        self.marks.apply(step, |digit| self.cache.forget_digit(digit));
    }

    #[inline]
    fn has(&self, needs: Needs) -> bool {
        match needs {
            Needs::Nothing => true,
            Needs::Conditions => self.marks.layout.has_conditions(),
            Needs::FewMarks => W == SMALL || self.marks.count() <= MOST_MARKS_FOR_CHAINS,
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
        for (at, technique) in Self::TECHNIQUES.iter().enumerate() {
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

fn reasoner(board: &Board, is_unique: bool) -> Box<dyn Reason + '_> {
    match board.layout.set_length() {
        SMALL => Box::new(Reasoner::<SMALL>::new(board, is_unique)),
        MEDIUM => Box::new(Reasoner::<MEDIUM>::new(board, is_unique)),
        _ => Box::new(Reasoner::<LARGE>::new(board, is_unique)),
    }
}

/// The steps from `board` to its solution. The solution is consulted only for a guess.
pub fn steps<'a>(board: &'a Board, solved: &'a Solved) -> impl Iterator<Item = Step> + 'a {
    let mut reasoner = reasoner(board, solved.is_unique);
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
    let mut reasoner = reasoner(board, false);
    let is_enough = |&grade: &Difficulty| {
        while !reasoner.is_done() && reasoner.deduce(grade).is_some() {}
        reasoner.is_done()
    };
    let grade = Difficulty::ALL.into_iter().filter(|&grade| grade <= highest).find(is_enough);
    grade.ok_or_else(|| reasoner.empty_cells())
}
