//! Pencil marks, kept by cell, by house and by digit, since each technique looks at them its own way.

use std::cell::OnceCell;

use super::chains::Graph;
use super::step::{Mark, Step};
use super::strong_links::Links;
use super::templates;
use crate::bits::ones;
use crate::sudoku::cell_set::CellSet;
use crate::sudoku::digits::{Digit, Digits};
use crate::sudoku::layout::House;
use crate::sudoku::size::Cell;
use crate::sudoku::{Board, Layout};

/// `W` is the number of words in a set of cells.
pub struct Marks<'a, const W: usize> {
    pub layout: &'a Layout,
    /// The digits that each empty cell may still hold.
    pub cells: Vec<Digits>,
    /// The cells that have exactly one mark, and exactly two.
    pub singles: CellSet<W>,
    pub pairs: CellSet<W>,
    pub empty: CellSet<W>,
    /// Whether the puzzle is known to have only one solution.
    pub is_unique: bool,
    /// The cells that have each digit.
    planes: Vec<CellSet<W>>,
    side: usize,
    /// For each house and digit, a bit for each position in the house where the digit may go.
    places: Vec<u64>,
    /// For each house, the digits that have one place in it, and those that have any.
    lone: Vec<Digits>,
    missing: Vec<Digits>,
    /// Every mark that has gone, in order.
    history: Vec<Mark>,
    /// These are made when they are first asked for, and kept until their marks change.
    graph: OnceCell<Graph>,
    views: Vec<DigitView<W>>,
}

#[derive(Default)]
struct DigitView<const W: usize> {
    is_covered: OnceCell<bool>,
    links: OnceCell<Links<W>>,
}

/// Where marks have gone since some time. A pattern that was not there then must involve these.
#[derive(Clone, Copy)]
pub struct Changes<const W: usize> {
    pub cells: CellSet<W>,
    pub digits: Digits,
}

impl<'a, const W: usize> Marks<'a, W> {
    pub fn new(board: &'a Board, is_unique: bool) -> Self {
        let (layout, cells, side) = (&*board.layout, board.candidates(), board.size().side());
        let mut planes = vec![CellSet::NONE; side];
        let mut places = vec![0u64; layout.houses().len() * side];
        for (cell, digits) in cells.iter().enumerate() {
            for digit in digits.iter() {
                planes[digit.index()].insert(cell);
                layout
                    .seats(cell)
                    .for_each(|(house, at)| places[house * side + digit.index()] |= 1 << at);
            }
        }
        let lone = |places: &[u64]| {
            Digits((0..).zip(places).map(|(at, it)| u64::from(it.is_power_of_two()) << at).sum())
        };
        let with =
            |test: fn(Digits) -> bool| (0..cells.len()).filter(|&it| test(cells[it])).collect();
        Self {
            layout,
            singles: with(|digits| digits.single().is_some()),
            pairs: with(Digits::is_pair),
            empty: with(|digits| !digits.is_empty()),
            is_unique,
            planes,
            side,
            lone: places.chunks(side).map(lone).collect(),
            missing: board
                .taken()
                .into_iter()
                .map(|taken| board.size().all_digits() - taken)
                .collect(),
            places,
            history: Vec::with_capacity(4 * cells.len()),
            graph: OnceCell::new(),
            views: (0..side).map(|_| DigitView::default()).collect(),
            cells,
        }
    }

    /// The cells where `digit` may go.
    #[inline]
    pub fn plane(&self, digit: Digit) -> CellSet<W> {
        self.planes[digit.index()]
    }

    /// For each digit, a bit for each position in `house` where it may go.
    #[inline]
    pub fn places(&self, house: House) -> &[u64] {
        &self.places[house * self.side..][..self.side]
    }

    /// The digits that have exactly one place in `house`.
    #[inline]
    pub fn lone(&self, house: House) -> Digits {
        self.lone[house]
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

    pub fn cells_at(&self, house: House, places: u64) -> CellSet<W> {
        ones(places).map(|position| self.layout.cells(house)[position]).collect()
    }

    /// The houses, in the order in which people search them, that have a changed cell.
    pub fn changed_houses(&self, changes: Changes<W>) -> impl Iterator<Item = House> {
        self.layout.boxes_first().filter(move |&house| self.house(house).meets(changes.cells))
    }

    /// The marks for any of `digits` in `cells`.
    pub fn among(&self, cells: CellSet<W>, digits: Digits) -> Vec<Mark> {
        let in_cell = |cell: Cell| (self.cells[cell] & digits).iter().map(move |it| (cell, it));
        cells.iter().flat_map(in_cell).collect()
    }

    pub fn count(&self) -> usize {
        self.planes.iter().map(|plane| plane.len()).sum()
    }

    pub fn graph(&self) -> &Graph {
        self.graph.get_or_init(|| Graph::of(self))
    }

    pub fn strong_links(&self, digit: Digit) -> &Links<W> {
        self.views[digit.index()].links.get_or_init(|| Links::of(self, digit))
    }

    /// Those of `digits` of which a technique for one digit may be able to remove a mark.
    pub fn doubtful(&self, digits: Digits) -> Digits {
        let is_covered = |digit: Digit| {
            *self.views[digit.index()].is_covered.get_or_init(|| templates::cover_all(self, digit))
        };
        digits.iter().filter(|&digit| !is_covered(digit)).collect()
    }

    /// The time for [`changes_since`](Self::changes_since).
    pub fn now(&self) -> usize {
        self.history.len()
    }

    /// With no time, everything counts as changed.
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

    pub fn apply(&mut self, step: &Step) {
        self.graph.take();
        step.removed.iter().for_each(|&mark| self.remove(mark));
        if let Some((cell, digit)) = step.placed {
            (self.peers(cell) & self.plane(digit))
                .iter()
                .for_each(|peer| self.remove((peer, digit)));
            self.cells[cell].iter().for_each(|digit| self.remove((cell, digit)));
            self.empty.remove(cell);
            for &house in self.layout.houses_of(cell) {
                self.missing[house] = self.missing[house] - Digits::only(digit);
            }
        }
    }

    #[inline]
    fn remove(&mut self, (cell, digit): Mark) {
        let left = self.cells[cell] - Digits::only(digit);
        self.cells[cell] = left;
        self.planes[digit.index()].remove(cell);
        self.singles.set(cell, left.single().is_some());
        self.pairs.set(cell, left.is_pair());
        self.views[digit.index()] = DigitView::default();
        for (house, position) in self.layout.seats(cell) {
            let places = &mut self.places[house * self.side + digit.index()];
            *places &= !(1 << position);
            let is_lone = u64::from(places.is_power_of_two()) << digit.index();
            self.lone[house] = (self.lone[house] - Digits::only(digit)) | Digits(is_lone);
        }
        self.history.push((cell, digit));
    }
}
