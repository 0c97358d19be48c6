//! A [`Condition`] is a rule with a name, taken by itself. It answers what a person would ask of one
//! cage or one line: can it still be filled, and with which digits?
//!
//! The answers come from a small search over the condition's own cells. It respects that peers
//! among them differ, and knows nothing else of the board.

use smallvec::SmallVec;

use super::primitive::{Primitive, keep};
use crate::sudoku::Layout;
use crate::sudoku::digits::Digits;
use crate::sudoku::size::Cell;

/// A search that takes more guesses than this is given up, and rules nothing out. Only a sum over
/// many cells gets there.
const MOST_GUESSES: usize = 500;

#[derive(Clone, Debug)]
pub struct Condition {
    /// Such as `the cage of 15 at r1c1`.
    pub name: String,
    /// What it demands, as a clause that follows its name.
    pub rule: &'static str,
    pub cells: Vec<Cell>,
    pub primitives: Vec<Primitive>,
}

/// The candidates of a condition's cells, in the order of its cells.
type Saved = SmallVec<[Digits; 16]>;

enum Outcome {
    Filled(Saved),
    Impossible,
    GaveUp,
}

impl Condition {
    pub fn new(name: String, rule: &'static str, primitives: Vec<Primitive>) -> Self {
        let mut cells = Vec::from_iter(primitives.iter().flat_map(Primitive::cells));
        cells.sort_unstable();
        cells.dedup();
        Self { name, rule, cells, primitives }
    }

    /// Removes the candidates that the primitives rule out without a search. Returns false if the
    /// condition cannot hold.
    pub fn narrow(&self, layout: &Layout, candidates: &mut [Digits]) -> bool {
        loop {
            let before = self.save(candidates);
            if !self.keep_peers_apart(layout, candidates)
                || !self.primitives.iter().all(|primitive| primitive.narrow(candidates))
            {
                return false;
            }
            if self.cells.iter().zip(before).all(|(&cell, before)| candidates[cell] == before) {
                return true;
            }
        }
    }

    pub fn can_hold(&self, layout: &Layout, candidates: &mut [Digits]) -> bool {
        !matches!(self.fill(layout, candidates, &mut { MOST_GUESSES }), Outcome::Impossible)
    }

    /// For each of its cells, the candidates that it has in some way to fill them all.
    pub fn supported(&self, layout: &Layout, candidates: &[Digits]) -> Saved {
        let (mut candidates, mut supported) = (candidates.to_vec(), Saved::new());
        supported.resize(self.cells.len(), Digits::NONE);
        if !self.narrow(layout, &mut candidates) {
            return supported;
        }
        for (at, &cell) in self.cells.iter().enumerate() {
            for digit in (candidates[cell] - supported[at]).iter().map(Digits::only) {
                candidates[cell] = digit;
                match self.fill(layout, &mut candidates, &mut { MOST_GUESSES }) {
                    Outcome::Filled(filling) => {
                        supported.iter_mut().zip(filling).for_each(|(all, digit)| *all |= digit)
                    }
                    Outcome::GaveUp => supported[at] |= digit,
                    Outcome::Impossible => {}
                }
            }
            candidates[cell] = supported[at];
        }
        supported
    }

    /// Looks for one way to fill the cells, and leaves `candidates` as they were.
    fn fill(&self, layout: &Layout, candidates: &mut [Digits], guesses: &mut usize) -> Outcome {
        let before = self.save(candidates);
        let outcome = match self.narrow(layout, candidates) {
            true => self.guess(layout, candidates, guesses),
            false => Outcome::Impossible,
        };
        self.cells.iter().zip(before).for_each(|(&cell, digits)| candidates[cell] = digits);
        outcome
    }

    fn guess(&self, layout: &Layout, candidates: &mut [Digits], guesses: &mut usize) -> Outcome {
        let open = self.cells.iter().filter(|&&cell| candidates[cell].single().is_none());
        let Some(&cell) = open.min_by_key(|&&cell| candidates[cell].len()) else {
            return Outcome::Filled(self.save(candidates));
        };
        for digit in candidates[cell].iter() {
            let Some(left) = guesses.checked_sub(1) else { return Outcome::GaveUp };
            (*guesses, candidates[cell]) = (left, Digits::only(digit));
            match self.fill(layout, candidates, guesses) {
                Outcome::Impossible => {}
                outcome => return outcome,
            }
        }
        Outcome::Impossible
    }

    fn keep_peers_apart(&self, layout: &Layout, candidates: &mut [Digits]) -> bool {
        self.cells.iter().all(|&cell| {
            let digits = candidates[cell];
            let mut peers = self.cells.iter().filter(|&&other| layout.are_peers(cell, other));
            match digits.single() {
                Some(_) => peers.all(|&peer| keep(&mut candidates[peer], Digits(!digits.0))),
                None => !digits.is_empty(),
            }
        })
    }

    fn save(&self, candidates: &[Digits]) -> Saved {
        self.cells.iter().map(|&cell| candidates[cell]).collect()
    }
}
