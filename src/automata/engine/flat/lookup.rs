//! The flat engine's kernel for any rule of range 1: each cell is looked up by itself in a
//! [`Memo`].

use fearless_simd::Simd;

use super::RowKernel;
use super::canvas::{View, padded};
use crate::automata::engine::memo::Memo;
use crate::automata::rule::Local;
use crate::automata::world::{Generation, State};

pub struct Lookup {
    /// One for each phase of the rule.
    memos: Vec<Memo>,
    phase: usize,
    /// The last three rows taken, each with room to read four bytes at its end.
    rows: [Vec<State>; 3],
}

impl Lookup {
    pub fn new(rule: &Local) -> Self {
        Self { memos: rule.phases().map(Memo::new).collect(), phase: 0, rows: Default::default() }
    }
}

impl RowKernel for Lookup {
    fn reach(&self) -> (i64, i64) {
        (1, 1)
    }

    fn effort_per_cell(&self) -> u64 {
        64
    }

    fn memory(&self, width: i64) -> usize {
        3 * padded(width)
    }

    fn begin(&mut self, _: i64, generation: Generation) {
        self.phase = (generation % self.memos.len() as Generation) as usize;
    }

    #[inline(always)]
    fn take<S: Simd>(&mut self, _: S, view: View, y: i64) {
        self.rows.rotate_left(1);
        view.line(y, 1, &mut self.rows[2]);
        self.rows[2].push(0);
    }

    #[inline(always)]
    fn step<S: Simd>(&mut self, _: S, _: &[State], row: &mut [State], _: bool) {
        let memo = &mut self.memos[self.phase];
        let [north, middle, south] = self
            .rows
            .each_ref()
            .map(|row| row.array_windows().map(|&bytes| u32::from_le_bytes(bytes)));
        for (((cell, north), middle), south) in row.iter_mut().zip(north).zip(middle).zip(south) {
            *cell = memo.next(north, middle, south);
        }
    }
}
