//! The pencil marks of a board: the state that every technique reads, and that a step changes.
//!
//! A *mark* is one candidate: a digit that an empty cell may still hold. The marks are stored three
//! times, because each technique looks at them in its own way:
//!
//! ```text
//! cells[cell]             which digits may this cell hold?         naked sets, wings
//! cells_with(digit)       which cells may hold this digit?         locked candidates, chains
//! places(house)[digit]    where in this house may the digit go?    hidden sets, fish
//! ```
//!
//! `Marks::remove` keeps the three views in step. It also logs each removal, so that a technique
//! can ask what has changed since it last looked.

use super::step::{Mark, Step};

use crate::bits::ones;
use crate::sudoku::cell_set::CellSet;
use crate::sudoku::digits::{Digit, Digits};
use crate::sudoku::layout::House;
use crate::sudoku::size::Cell;
use crate::sudoku::{Board, Layout};

/// The marks of one board. `W` is the number of words in a set of cells.
pub struct Marks<'a, const W: usize> {
    pub layout: &'a Layout,
    /// The digits that each empty cell may still hold.
    pub cells: Vec<Digits>,
    /// The marks of each empty cell, and the digit of each filled one. It is kept only for a board
    /// with conditions, since only they look at filled cells.
    pub possible: Vec<Digits>,
    /// The cells that have exactly one mark, and exactly two.
    pub singles: CellSet<W>,
    pub pairs: CellSet<W>,
    pub empty: CellSet<W>,
    /// Whether the puzzle is known to have only one solution, and nothing but its houses would tell
    /// two solutions apart.
    pub is_unique: bool,
    /// For each digit, the cells that have a mark for it.
    cells_by_digit: Vec<CellSet<W>>,
    side: usize,
    /// For each house and digit, a bit for each position in the house where the digit may go.
    places: Vec<u64>,
    /// For each house, the digits that have exactly one place in it.
    hidden_singles: Vec<Digits>,
    /// For each house, the digits that are not yet placed in it.
    missing: Vec<Digits>,
    /// Every mark that has been removed, in order. A position in this list serves as a time.
    history: Vec<Mark>,
}

/// The cells and digits that have lost marks since some time. Any pattern that has appeared since
/// then must involve them.
#[derive(Clone, Copy)]
pub struct Changes<const W: usize> {
    pub cells: CellSet<W>,
    pub digits: Digits,
}

impl<'a, const W: usize> Marks<'a, W> {
    pub fn new(board: &'a Board, is_unique: bool) -> Self {
        let (layout, cells, side) = (&*board.layout, board.candidates(), board.size().side());
        let mut cells_by_digit = vec![CellSet::NONE; side];
        let mut places = vec![0u64; layout.houses().len() * side];
        for (cell, digits) in cells.iter().enumerate() {
            for digit in digits.iter() {
                cells_by_digit[digit.index()].insert(cell);
                layout
                    .houses_and_positions(cell)
                    .for_each(|(house, at)| places[house * side + digit.index()] |= 1 << at);
            }
        }
        let hidden_singles = |places: &[u64]| {
            Digits(
                (0..).zip(places).map(|(at, bits)| u64::from(bits.is_power_of_two()) << at).sum(),
            )
        };
        let with =
            |test: fn(Digits) -> bool| (0..cells.len()).filter(|&cell| test(cells[cell])).collect();
        Self {
            layout,
            singles: with(|digits| digits.single().is_some()),
            pairs: with(Digits::is_pair),
            empty: with(|digits| !digits.is_empty()),
            is_unique: is_unique && !layout.has_conditions(),
            possible: (0..cells.len())
                .take_while(|_| layout.has_conditions())
                .map(|cell| board.cells[cell].map_or(cells[cell], Digits::only))
                .collect(),
            cells_by_digit,
            side,
            hidden_singles: places.chunks(side).map(hidden_singles).collect(),
            missing: board
                .taken()
                .into_iter()
                .map(|taken| board.size().all_digits() - taken)
                .collect(),
            places,
            history: Vec::with_capacity(4 * cells.len()),

            cells,
        }
    }

    /// The cells where `digit` may go.
    #[inline]
    pub fn cells_with(&self, digit: Digit) -> CellSet<W> {
        self.cells_by_digit[digit.index()]
    }

    /// For each digit, a bit for each position in `house` where it may go.
    #[inline]
    pub fn places(&self, house: House) -> &[u64] {
        &self.places[house * self.side..][..self.side]
    }

    /// The digits that have exactly one place in `house`.
    #[inline]
    pub fn hidden_singles(&self, house: House) -> Digits {
        self.hidden_singles[house]
    }

    /// The digits that `house` does not have yet.
    #[inline]
    pub fn missing(&self, house: House) -> Digits {
        self.missing[house]
    }

    #[inline]
    pub fn house(&self, house: House) -> CellSet<W> {
        self.layout.house_set(house)
    }

    #[inline]
    pub fn peers(&self, cell: Cell) -> CellSet<W> {
        self.layout.peer_set(cell)
    }

    /// The empty cells that see all of `cells`.
    #[inline]
    pub fn seeing(&self, cells: CellSet<W>) -> CellSet<W> {
        cells.iter().fold(self.empty, |seeing, cell| seeing & self.peers(cell))
    }

    /// The cells of `house` at the positions whose bits are set in `places`.
    pub fn cells_at(&self, house: House, places: u64) -> CellSet<W> {
        ones(places).map(|position| self.layout.cells(house)[position]).collect()
    }

    /// The houses that have a changed cell, in the order in which people search them.
    pub fn changed_houses(&self, changes: Changes<W>) -> impl Iterator<Item = House> {
        self.layout.boxes_first().filter(move |&house| self.house(house).meets(changes.cells))
    }

    /// The marks for any of `digits` in `cells`.
    pub fn among(&self, cells: CellSet<W>, digits: Digits) -> Vec<Mark> {
        let in_cell =
            |cell: Cell| (self.cells[cell] & digits).iter().map(move |digit| (cell, digit));
        cells.iter().flat_map(in_cell).collect()
    }

    pub fn count(&self) -> usize {
        self.cells_by_digit.iter().map(|cells| cells.len()).sum()
    }

    pub fn count_in(&self, cells: &[Cell]) -> usize {
        cells.iter().map(|&cell| self.cells[cell].len()).sum()
    }

    /// The present time, to be passed to [`changes_since`](Self::changes_since) later.
    pub fn now(&self) -> usize {
        self.history.len()
    }

    /// What has changed since `time`. If `time` is `None`, everything counts as changed.
    pub fn changes_since(&self, time: Option<usize>) -> Changes<W> {
        let Some(time) = time else {
            return Changes { cells: self.empty, digits: self.layout.size.all_digits() };
        };
        let mut changes = Changes { cells: CellSet::NONE, digits: Digits::NONE };
        for &(cell, digit) in &self.history[time..] {
            changes.cells.insert(cell);
            changes.digits |= Digits::only(digit);
        }
        changes
    }

    /// Carries out a step. Calls `on_removal` with the digit of each mark that goes.
    pub fn apply(&mut self, step: &Step, mut on_removal: impl FnMut(Digit)) {
        step.removed.iter().for_each(|&mark| self.remove(mark, &mut on_removal));
        if let Some((cell, digit)) = step.placed {
            (self.peers(cell) & self.cells_with(digit))
                .iter()
                .for_each(|peer| self.remove((peer, digit), &mut on_removal));
            self.cells[cell].iter().for_each(|digit| self.remove((cell, digit), &mut on_removal));
            self.empty.remove(cell);
            self.set_possible(cell, Digits::only(digit));
            for &house in self.layout.houses_of(cell) {
                self.missing[house] = self.missing[house] - Digits::only(digit);
            }
        }
    }

    #[inline]
    fn set_possible(&mut self, cell: Cell, digits: Digits) {
        self.possible.get_mut(cell).into_iter().for_each(|possible| *possible = digits);
    }

    #[inline]
    fn remove(&mut self, (cell, digit): Mark, on_removal: &mut impl FnMut(Digit)) {
        let left = self.cells[cell] - Digits::only(digit);
        self.cells[cell] = left;
        self.set_possible(cell, left);
        self.cells_by_digit[digit.index()].remove(cell);
        self.singles.set(cell, left.single().is_some());
        self.pairs.set(cell, left.is_pair());
        on_removal(digit);
        for (house, position) in self.layout.houses_and_positions(cell) {
            let places = &mut self.places[house * self.side + digit.index()];
            *places &= !(1 << position);
            let is_hidden_single = u64::from(places.is_power_of_two()) << digit.index();
            self.hidden_singles[house] =
                (self.hidden_singles[house] - Digits::only(digit)) | Digits(is_hidden_single);
        }
        self.history.push((cell, digit));
    }
}
