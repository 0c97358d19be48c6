//! A [`Condition`] is a rule with a name, taken by itself. It answers what a person would ask of one
//! cage or one line: can it still be filled, and with which digits?
//!
//! The answers come from a small search over the condition's own cells. It respects that peers
//! among them differ, and knows nothing else of the board.

use smallvec::SmallVec;

use super::primitive::{Primitive, keep};
use crate::sudoku::Layout;
use crate::sudoku::cell_set::CellSet;
use crate::sudoku::digits::Digits;
use crate::sudoku::size::Cell;

/// A question that takes more guesses than this is given up, and rules out nothing more. Only a sum
/// or a line over many cells gets there.
const MOST_GUESSES: usize = 1500;

#[derive(Clone, Debug)]
pub struct Condition {
    /// Such as `the cage of 15 at r1c1`.
    pub name: String,
    /// What it demands, as a clause that follows its name.
    pub rule: &'static str,
    pub cells: Vec<Cell>,
    pub primitives: Vec<Primitive>,
}

/// Digits for each of a condition's cells, in the order of its cells.
type ForEachCell = SmallVec<[Digits; 16]>;

impl Condition {
    pub fn new(name: String, rule: &'static str, primitives: Vec<Primitive>) -> Self {
        let mut cells = Vec::from_iter(primitives.iter().flat_map(Primitive::cells));
        cells.sort_unstable();
        cells.dedup();
        Self { name, rule, cells, primitives }
    }

    /// Whether its cells can be filled from `candidates`, which has digits for the whole board.
    pub fn can_hold(&self, layout: &Layout, candidates: &[Digits]) -> bool {
        Search::new(self, layout, candidates).fill(CellSet::NONE) != Outcome::Impossible
    }

    /// Whether it can be seen without any search that no digits fit.
    pub fn is_plainly_impossible(&self, layout: &Layout) -> bool {
        let anything = vec![layout.size.all_digits(); layout.size.cell_count()];
        !Search::new(self, layout, &anything).narrow(&mut { CellSet::NONE })
    }

    /// For each of its cells, the candidates that it has in some way to fill them all.
    pub fn supported(&self, layout: &Layout, candidates: &[Digits]) -> ForEachCell {
        let (mut search, mut settled) = (Search::new(self, layout, candidates), CellSet::NONE);
        if search.narrow(&mut settled) {
            for (at, &cell) in self.cells.iter().enumerate() {
                for digit in (search.candidates[cell] - search.supported[at]).iter() {
                    search.candidates[cell] = Digits::only(digit);
                    if search.fill(settled) == Outcome::GaveUp {
                        search.supported[at] |= Digits::only(digit);
                    }
                }
                search.candidates[cell] = search.supported[at];
            }
        }
        search.supported
    }
}

#[derive(PartialEq, Eq)]
enum Outcome {
    Filled,
    Impossible,
    GaveUp,
}

/// The cells whose one digit has been taken from their peers.
type Settled = CellSet<4>;

struct Search<'a> {
    condition: &'a Condition,
    layout: &'a Layout,
    candidates: Vec<Digits>,
    /// The digits of all the fillings so far.
    supported: ForEachCell,
    guesses_left: usize,
}

impl<'a> Search<'a> {
    fn new(condition: &'a Condition, layout: &'a Layout, candidates: &[Digits]) -> Self {
        let supported = condition.cells.iter().map(|_| Digits::NONE).collect();
        Self {
            condition,
            layout,
            candidates: candidates.to_vec(),
            supported,
            guesses_left: MOST_GUESSES,
        }
    }

    /// Looks for one way to fill the cells, and leaves the candidates as they were.
    fn fill(&mut self, mut settled: Settled) -> Outcome {
        let cells = &self.condition.cells;
        let before = ForEachCell::from_iter(cells.iter().map(|&cell| self.candidates[cell]));
        let outcome =
            if self.narrow(&mut settled) { self.guess(settled) } else { Outcome::Impossible };
        cells.iter().zip(before).for_each(|(&cell, digits)| self.candidates[cell] = digits);
        outcome
    }

    /// Digits that no filling has had are tried first, so that few fillings show them all.
    fn guess(&mut self, settled: Settled) -> Outcome {
        let cells = &self.condition.cells;
        let open = cells.iter().enumerate().filter(|&(_, &cell)| !settled.contains(cell));
        let Some((at, &cell)) = open.min_by_key(|&(_, &cell)| self.candidates[cell].len()) else {
            cells
                .iter()
                .zip(&mut self.supported)
                .for_each(|(&cell, all)| *all |= self.candidates[cell]);
            return Outcome::Filled;
        };
        let (digits, known) = (self.candidates[cell], self.supported[at]);
        for digit in (digits - known).iter().chain((digits & known).iter()) {
            let Some(left) = self.guesses_left.checked_sub(1) else { return Outcome::GaveUp };
            (self.guesses_left, self.candidates[cell]) = (left, Digits::only(digit));
            match self.fill(settled) {
                Outcome::Impossible => {}
                outcome => return outcome,
            }
        }
        Outcome::Impossible
    }

    /// Applies the primitives until they fill no further cell. Returns false if one fails.
    fn narrow(&mut self, settled: &mut Settled) -> bool {
        let (Condition { cells, primitives, .. }, candidates) =
            (self.condition, &mut self.candidates);
        let mut are_applied = false;
        loop {
            let is_new = |&&cell: &&Cell| candidates[cell].len() <= 1 && !settled.contains(cell);
            match cells.iter().find(is_new) {
                Some(&cell) => {
                    let others = Digits(!candidates[cell].0);
                    let mut peers =
                        cells.iter().filter(|&&other| self.layout.are_peers(cell, other));
                    if candidates[cell].is_empty()
                        || !peers.all(|&peer| keep(&mut candidates[peer], others))
                    {
                        return false;
                    }
                    settled.insert(cell);
                    are_applied = false;
                }
                None if are_applied => return true,
                None if primitives.iter().all(|rule| rule.narrow(candidates)) => are_applied = true,
                None => return false,
            }
        }
    }
}
