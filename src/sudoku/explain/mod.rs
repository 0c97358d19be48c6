//! Solves a puzzle as a person would: always with the simplest technique that makes progress.
//!
//! A technique looks at the pencil marks and returns one step, or nothing. It changes nothing
//! itself. The same steps serve to explain, to grade and to generate.

mod fish;
mod locked;
mod singles;
mod subsets;
#[cfg(test)]
mod tests;
mod wing;

use super::digits::{Digit, Digits};
use super::geometry::{Cell, Geometry, Unit};
use super::{Board, Size, Symbols};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
    Expert,
}

impl Difficulty {
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard", "expert"][self as usize]
    }
}

type Technique = fn(&Marks) -> Option<Step>;

/// Simplest first.
const TECHNIQUES: [(Technique, Difficulty); 13] = [
    (singles::naked, Difficulty::Easy),
    (singles::hidden, Difficulty::Easy),
    (locked::find, Difficulty::Medium),
    (subsets::naked::<2>, Difficulty::Medium),
    (subsets::hidden::<2>, Difficulty::Medium),
    (subsets::naked::<3>, Difficulty::Medium),
    (subsets::hidden::<3>, Difficulty::Medium),
    (subsets::naked::<4>, Difficulty::Medium),
    (subsets::hidden::<4>, Difficulty::Medium),
    (fish::find::<2>, Difficulty::Hard),
    (fish::find::<3>, Difficulty::Hard),
    (fish::find::<4>, Difficulty::Hard),
    (wing::find, Difficulty::Hard),
];

pub const HEADER: &str = "step\ttechnique\tplaced\tremoved\treason\n";

/// Words a step. Grading never needs the words, so they are put off.
type Reason = Box<dyn Fn(&Symbols) -> String>;

pub struct Step {
    technique: &'static str,
    placed: Option<(Cell, Digit)>,
    removed: Vec<(Cell, Digit)>,
    reason: Reason,
}

impl Step {
    fn placing(
        technique: &'static str,
        cell: Cell,
        digit: Digit,
        reason: impl Fn(&Symbols) -> String + 'static,
    ) -> Self {
        Self {
            technique,
            placed: Some((cell, digit)),
            removed: Vec::new(),
            reason: Box::new(reason),
        }
    }

    /// None if there is nothing to remove.
    fn removing(
        technique: &'static str,
        removed: Vec<(Cell, Digit)>,
        reason: impl Fn(&Symbols) -> String + 'static,
    ) -> Option<Self> {
        (!removed.is_empty()).then(|| Self {
            technique,
            placed: None,
            removed,
            reason: Box::new(reason),
        })
    }

    /// A row under [`HEADER`].
    pub fn row(&self, number: usize, size: Size, symbols: &Symbols) -> String {
        let list = |marks: &[(Cell, Digit)], sign: &str| {
            let mark = |&(cell, digit): &(Cell, Digit)| {
                format!("{}{sign}{}", size.cell_name(cell), symbols.name(digit))
            };
            marks.iter().map(mark).collect::<Vec<_>>().join(" ")
        };
        let (placed, removed) = (list(self.placed.as_slice(), "="), list(&self.removed, "<>"));
        format!("{number}\t{}\t{placed}\t{removed}\t{}\n", self.technique, (self.reason)(symbols))
    }
}

/// Pencil marks: the digits that each empty cell may still hold.
struct Marks {
    size: Size,
    geometry: &'static Geometry,
    cells: Vec<Digits>,
}

impl Marks {
    fn new(board: &Board) -> Self {
        Self { size: board.size, geometry: board.size.geometry(), cells: board.candidates() }
    }

    /// A bit for each position in `unit` where `digit` may go.
    fn places(&self, unit: Unit, digit: Digit) -> u64 {
        let cells = self.geometry.cells(unit).iter().enumerate();
        cells.map(|(position, &cell)| u64::from(self.cells[cell].contains(digit)) << position).sum()
    }

    fn cells_at(&self, unit: Unit, places: u64) -> impl Iterator<Item = Cell> + use<> {
        let cells = self.geometry.cells(unit);
        crate::bits::ones(places).map(|position| cells[position])
    }

    /// The marks for any of `digits` in `cells`.
    fn among(&self, cells: impl Iterator<Item = Cell>, digits: Digits) -> Vec<(Cell, Digit)> {
        cells
            .flat_map(|cell| (self.cells[cell] & digits).iter().map(move |digit| (cell, digit)))
            .collect()
    }

    fn is_done(&self) -> bool {
        self.cells.iter().all(|digits| digits.is_empty())
    }

    fn deduce(&self) -> Option<(Step, Difficulty)> {
        TECHNIQUES.iter().find_map(|&(technique, difficulty)| Some((technique(self)?, difficulty)))
    }

    /// Takes from `solution` the digit of a cell with the fewest marks.
    fn guess(&self, solution: &Board) -> Option<Step> {
        let open = self.cells.iter().enumerate().filter(|(_, digits)| !digits.is_empty());
        let (cell, &digits) = open.min_by_key(|(_, digits)| digits.len())?;
        let (name, digit) = (self.size.cell_name(cell), solution.cells[cell]?);
        Some(Step::placing("guess", cell, digit, move |symbols| {
            format!(
                "no technique applies; of {} in {name}, {} leads to a solution",
                symbols.names(digits),
                symbols.name(digit)
            )
        }))
    }

    fn apply(&mut self, step: &Step) {
        let mut remove =
            |cell: Cell, digit| self.cells[cell] = self.cells[cell] - Digits::only(digit);
        step.removed.iter().for_each(|&(cell, digit)| remove(cell, digit));
        if let Some((cell, digit)) = step.placed {
            self.geometry.peers(cell).for_each(|peer| remove(peer, digit));
            self.cells[cell] = Digits::NONE;
        }
    }
}

/// The steps from `board` to `solution`, which is one of its solutions.
pub fn steps(board: &Board, solution: &Board) -> impl Iterator<Item = Step> {
    let mut marks = Marks::new(board);
    std::iter::from_fn(move || {
        let step = marks.deduce().map(|(step, _)| step).or_else(|| marks.guess(solution))?;
        marks.apply(&step);
        Some(step)
    })
}

/// The hardest technique that a board needs. It must have a solution.
pub fn grade(board: &Board) -> Difficulty {
    let (mut marks, mut hardest) = (Marks::new(board), Difficulty::Easy);
    while !marks.is_done() {
        let Some((step, difficulty)) = marks.deduce() else { return Difficulty::Expert };
        marks.apply(&step);
        hardest = hardest.max(difficulty);
    }
    hardest
}

/// Finds `count` of `sets` that have only `count` members between them, and that `use_them` makes
/// a step of. It is given a bit for each chosen set, and their union.
///
/// Naked subsets, hidden subsets and fish are all this one search, over different sets.
fn find_tight(
    sets: &[u64],
    count: usize,
    use_them: &impl Fn(u64, u64) -> Option<Step>,
) -> Option<Step> {
    fn extend(
        sets: &[u64],
        count: usize,
        (chosen, union): (u64, u64),
        use_them: &impl Fn(u64, u64) -> Option<Step>,
    ) -> Option<Step> {
        if chosen.count_ones() as usize == count {
            return use_them(chosen, union);
        }
        let next = (u64::BITS - chosen.leading_zeros()) as usize;
        let mut fitting = (next..sets.len()).filter(|&index| {
            sets[index] != 0 && (union | sets[index]).count_ones() as usize <= count
        });
        fitting.find_map(|index| {
            extend(sets, count, (chosen | 1 << index, union | sets[index]), use_them)
        })
    }
    extend(sets, count, (0, 0), use_them)
}

fn cell_names(size: Size, cells: &[Cell]) -> String {
    cells.iter().map(|&cell| size.cell_name(cell)).collect::<Vec<_>>().join(" ")
}
