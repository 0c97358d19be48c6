//! The kernel for any rule of range 1: each cell is looked up by itself.

use super::Kernel;
use crate::automata::engine::memo::Memo;
use crate::automata::rule::Local;
use crate::automata::world::{Generation, State};

pub struct Lookup {
    /// One for each phase of the rule.
    memos: Vec<Memo>,
    phase: usize,
    /// The last three, each with room to read four bytes at its end.
    rows: [Vec<State>; 3],
}

impl Lookup {
    pub fn new(rule: &Local) -> Self {
        Self { memos: rule.phases().map(Memo::new).collect(), phase: 0, rows: Default::default() }
    }
}

impl Kernel for Lookup {
    fn reach(&self) -> (i64, i64) {
        (1, 1)
    }

    fn memory(&self, width: usize) -> usize {
        3 * width
    }

    fn begin(&mut self, width: usize, generation: Generation) {
        self.phase = (generation % self.memos.len() as Generation) as usize;
        self.rows.iter_mut().for_each(|row| row.resize(width + 3, 0));
    }

    #[inline(always)]
    fn take(&mut self, row: &[State]) {
        self.rows.rotate_left(1);
        self.rows[2][..row.len()].copy_from_slice(row);
    }

    #[inline(always)]
    fn step(&mut self, row: &mut [State], _: bool) {
        let memo = &mut self.memos[self.phase];
        let [north, middle, south] =
            self.rows.each_ref().map(|row| row.array_windows().map(|&it| u32::from_le_bytes(it)));
        for (((cell, north), middle), south) in row.iter_mut().zip(north).zip(middle).zip(south) {
            *cell = memo.next(north, middle, south);
        }
    }
}
