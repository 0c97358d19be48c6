//! The kernel for two-state rules that depend on where their neighbours are, as a circuit.

use fearless_simd::prelude::*;

use super::kernel::{
    Block, Changes, FIRST, Kernel, Padded, Rows, SIDE, Shape, Square, load, overwrite, store,
};
use crate::automata::engine::circuit::{Circuit, Signals};

/// The rows that go through the circuit together. Their signals fit in the first-level cache.
const BATCH: usize = 32;

#[derive(Clone)]
pub struct Wired {
    circuit: Circuit,
    signals: Signals<BATCH>,
    /// Each cell's west neighbour, the cell itself, and its east neighbour.
    pub columns: [Padded; 3],
    pub next: Rows,
}

impl Wired {
    pub fn new(circuit: Circuit) -> Self {
        Self { circuit, signals: Signals::new(), columns: [Padded::EMPTY; 3], next: Rows::EMPTY }
    }

    /// Fills `columns`.
    #[inline(always)]
    pub fn gather<S: Simd>(&mut self, simd: S, block: Block<Rows>, shape: Shape) {
        for row in (0..SIDE).step_by(S::u64s::LEN) {
            for (column, rows) in
                self.columns.iter_mut().zip(shape.rows_and_sides(simd, block, row))
            {
                store::<S>(rows, &mut column.0, FIRST + row);
            }
        }
        for (first, row, place) in shape.outer_rows() {
            for (column, cells) in
                self.columns.iter_mut().zip(shape.row_and_sides(block, first, row))
            {
                column.0[place] = cells;
            }
        }
    }

    /// Fills `next` from them.
    #[inline(always)]
    pub fn switch<S: Simd>(&mut self, simd: S) {
        for (top, next) in (FIRST..).step_by(BATCH).zip(self.next.0.as_chunks_mut().0) {
            *next = *self.circuit.run(
                simd,
                &mut self.signals,
                #[inline(always)]
                |row, column| {
                    *self.columns[column].0[top + row - 1..]
                        .first_chunk()
                        .expect("the rows are padded")
                },
            );
        }
    }
}

impl Kernel for Wired {
    type Square = Rows;

    #[inline(always)]
    fn step<S: Simd>(
        &mut self,
        simd: S,
        block: Block<Rows>,
        shape: Shape,
        target: &mut Rows,
    ) -> Changes {
        self.gather(simd, block, shape);
        self.switch(simd);
        overwrite(
            simd,
            target,
            shape,
            #[inline(always)]
            |row| load(simd, &self.next.0, row),
        )
    }
}
