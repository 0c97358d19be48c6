//! The tile kernel for rules with any number of states: a byte per cell, looked up one cell at a
//! time in a [`Memo`].
//!
//! Cells sleep here as tiles do in the engine: a cell is looked up only if it or a neighbour
//! differs from two generations ago. In a circuit of wires, only the cells near a signal do.

use fearless_simd::prelude::*;

use super::kernel::{
    Block, Changes, NORTH_WEST, Run, SIDE, SOUTH_WEST, Shape, TileCells, TileKernel, WEST, WakeSet,
    last,
};
use super::rows::Rows;
use crate::automata::engine::memo::Memo;
use crate::automata::rule::Local;
use crate::automata::world::cells::{Word, WordStates};
use crate::automata::world::{Cells, State};
use crate::bits::{nonzero_cells, ones};

/// The cells of a tile, a byte each.
#[derive(Clone, Copy)]
pub struct States {
    /// The cells that differ from two generations before. It may include others.
    changed: Rows,
    rows: [WordStates; SIDE],
}

impl TileCells for States {
    const EMPTY: Self = Self { changed: Rows::EMPTY, rows: [[0; SIDE]; SIDE] };

    fn live(&self, row: usize) -> u64 {
        nonzero_cells(&self.rows[row])
    }

    fn set_row(&mut self, row: usize, live: u64, states: &mut impl Iterator<Item = State>) {
        self.changed[row] = live;
        ones(live).zip(states).for_each(|(column, state)| self.rows[row][column] = state);
    }

    fn list_row(&self, row: usize, word: Word, cells: &mut Cells) {
        cells.push_with_states(word, |column| self.rows[row][column]);
    }

    #[inline(always)]
    fn copy_run(&mut self, to: Run, source: &Self, from: Run) {
        for number in 0..to.length {
            let ((row, column), (from_row, from_column)) = (to.cell(number), from.cell(number));
            self.rows[row][column] = source.rows[from_row][from_column];
        }
        self.changed.copy_run(to, &source.changed, from);
    }

    fn after_first_step(&mut self, start: &Self) {
        self.changed.0.iter_mut().zip(start.changed.0).for_each(|(changed, live)| *changed |= live);
    }
}

/// A row with a cell from each side, and room to read four bytes anywhere in it.
type Line = [State; SIDE + 4];

#[derive(Clone)]
pub struct Bytes {
    memo: Memo,
    /// For each of the `lines`: the changed cells, and their west and east neighbours.
    near_change: [u64; SIDE + 2],
    /// The rows of the tile, with the row above and the row below.
    lines: [Line; SIDE + 2],
}

impl Bytes {
    pub fn new(rule: &Local) -> Self {
        Self { memo: Memo::new(rule), near_change: [0; _], lines: [[0; SIDE + 4]; SIDE + 2] }
    }

    /// Copies `row` of the three tiles from position `first` on to `place` in `near_change` and
    /// `lines`.
    #[inline(always)]
    fn gather(
        &mut self,
        block: Block<States>,
        shape: Shape,
        (first, row): (usize, usize),
        place: usize,
    ) {
        let changed = std::array::from_fn(|at| &block[at].changed);
        let [west, cells, east] = shape.row_and_sides(changed, first, |tile| tile[row]);
        self.near_change[place] = west | cells | east;
        let line = &mut self.lines[place];
        line[0] = block[first].rows[row][last(shape.west_width)];
        line[1..=SIDE].copy_from_slice(&block[first + 1].rows[row]);
        line[last(shape.width) + 2] = block[first + 2].rows[row][0];
    }
}

impl TileKernel for Bytes {
    type TileCells = States;

    #[inline(always)]
    fn step<S: Simd>(
        &mut self,
        _: S,
        block: Block<States>,
        shape: Shape,
        target: &mut States,
    ) -> WakeSet {
        let last_row = last(shape.height);
        (0..=last_row).for_each(|row| self.gather(block, shape, (WEST, row), row + 1));
        self.gather(block, shape, (NORTH_WEST, last(shape.north_height)), 0);
        self.gather(block, shape, (SOUTH_WEST, 0), last_row + 2);

        let (columns, mut any_row) = (u64::MAX >> (SIDE - 1 - last(shape.width)), 0);
        for row in 0..=last_row {
            let due = self.near_change[row..row + 3].iter().fold(0, |due, row| due | row);
            let mut changed = 0;
            for column in ones(due & columns).map(|column| column % SIDE) {
                let three = |line: &Line| {
                    u32::from_le_bytes(*line[column..].first_chunk().expect("lines are padded"))
                };
                let lines = &self.lines[row..row + 3];
                let next = self.memo.next(three(&lines[0]), three(&lines[1]), three(&lines[2]));
                changed |=
                    u64::from(std::mem::replace(&mut target.rows[row][column], next) != next)
                        << column;
            }
            target.changed[row] = changed;
            any_row |= changed;
        }
        Changes { top_row: target.changed[0], bottom_row: target.changed[last_row], any_row }
            .wake_set(shape)
    }
}
