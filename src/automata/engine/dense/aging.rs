//! The kernel for Generations rules: a two-state kernel for the cells in state 1, and beside it a
//! bit-sliced counter of how long each of the others has been dying.

use fearless_simd::prelude::*;

use super::kernel::{Block, Reach, Rows, SIDE, Shape, Square, TileKernel, load, overwrite, store};
use crate::automata::world::cells::Word;
use crate::automata::world::{Cells, State};
use crate::bits::{nonzero_cells, ones};

#[derive(Clone, Copy)]
pub struct Ages {
    alive: Rows,
    dying: Rows,
    /// The binary digits of each dying cell's state minus 2, the lowest first.
    digits: [Rows; 8],
}

impl Square for Ages {
    const EMPTY: Self = Self { alive: Rows::EMPTY, dying: Rows::EMPTY, digits: [Rows::EMPTY; 8] };

    fn live(&self, row: usize) -> u64 {
        self.alive.0[row] | self.dying.0[row]
    }

    fn set_row(&mut self, row: usize, live: u64, states: &mut impl Iterator<Item = State>) {
        let (mut strip, mut highest) = ([0; SIDE], 0);
        for (bit, state) in ones(live).zip(states) {
            (strip[bit % SIDE], highest) = (state, highest | state.saturating_sub(2));
        }
        let dying = nonzero_cells(&strip.map(|state| state >> 1));
        (self.alive.0[row], self.dying.0[row]) = (live & !dying, dying);
        for digit in ones(highest.into()) {
            self.digits[digit].0[row] =
                nonzero_cells(&strip.map(|state| state.saturating_sub(2) & 1 << digit));
        }
    }

    fn list_row(&self, row: usize, word: Word, cells: &mut Cells) {
        let mut strip = [1; 64];
        ones(self.dying.0[row]).for_each(|bit| strip[bit] = 2);
        for (digit, rows) in self.digits.iter().enumerate() {
            ones(rows.0[row]).for_each(|bit| strip[bit] += 1 << digit);
        }
        cells.push_with_states(word, |bit| strip[bit]);
    }
}

#[derive(Clone)]
pub struct Aging<K> {
    inner: K,
    /// What the counter of a cell in the last state shows.
    oldest: usize,
    /// What the two-state rule makes of the cells that are alive.
    favoured: Rows,
    /// The dying cells that stay so, and the carry of their counters.
    lasting: Rows,
    carry: Rows,
}

impl<K> Aging<K> {
    pub fn new(inner: K, state_count: usize) -> Self {
        let [favoured, lasting, carry] = [Rows::EMPTY; 3];
        Self { inner, oldest: state_count - 3, favoured, lasting, carry }
    }
}

impl<K: TileKernel<Square = Rows>> TileKernel for Aging<K> {
    type Square = Ages;

    #[inline(always)]
    fn step<S: Simd>(
        &mut self,
        simd: S,
        block: Block<Ages>,
        shape: Shape,
        target: &mut Ages,
    ) -> Reach {
        let Self { inner, oldest, favoured, lasting, carry } = self;
        let Ages { alive, dying, digits } = block[4];
        inner.step(simd, std::array::from_fn(|at| &block[at].alive), shape, favoured);
        for row in (0..SIDE).step_by(S::u64s::LEN) {
            // No counter is higher than `oldest`, so its ones are enough to recognise it.
            let mut expired = S::u64s::splat(simd, u64::MAX);
            for digit in ones(*oldest as u64) {
                expired &= load(simd, &digits[digit].0, row);
            }
            store::<S>(load(simd, &dying.0, row) & !expired, &mut lasting.0, row);
        }
        let mut changes = overwrite(
            simd,
            &mut target.alive,
            shape,
            #[inline(always)]
            |row| load(simd, &favoured.0, row) & !load(simd, &dying.0, row),
        );
        changes |= overwrite(
            simd,
            &mut target.dying,
            shape,
            #[inline(always)]
            |row| {
                load(simd, &lasting.0, row)
                    | (load(simd, &alive.0, row) & !load(simd, &favoured.0, row))
            },
        );
        *carry = *lasting;
        let digit_count = (usize::BITS - oldest.leading_zeros()) as usize;
        for (old, new) in digits.iter().zip(&mut target.digits).take(digit_count) {
            changes |= overwrite(
                simd,
                new,
                shape,
                #[inline(always)]
                |row| {
                    let (digit, carried) = (load(simd, &old.0, row), load(simd, &carry.0, row));
                    store::<S>(digit & carried, &mut carry.0, row);
                    (digit ^ carried) & load(simd, &lasting.0, row)
                },
            );
        }
        changes.reach(shape)
    }
}
