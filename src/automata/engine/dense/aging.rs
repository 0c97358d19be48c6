//! The tile kernel for Generations rules, in which a cell that fails to survive passes through a
//! series of *dying* states before it is dead.
//!
//! Only cells in state 1 count as neighbours, so a two-state kernel can compute the births and
//! survivals. Each dying cell also has a counter of its age. The counters are bit-sliced: one
//! bitmap holds the lowest digit of all of them, the next bitmap the next digit, and so on. One
//! generation is:
//!
//! ```text
//! inner_next  = the two-state rule, applied to alive
//! still_dying = dying & (age != oldest)
//! alive'      = inner_next & !dying                   nothing is born on a dying cell
//! dying'      = still_dying | (alive & !inner_next)
//! age'        = age + 1 where still_dying, and else 0
//! ```

use fearless_simd::prelude::*;

use super::kernel::{Block, CENTRE, Run, SIDE, Shape, TileCells, TileKernel, WakeSet};
use super::rows::{Rows, load, overwrite, store};
use crate::automata::world::cells::Word;
use crate::automata::world::{Cells, State};
use crate::bits::{nonzero_cells, ones};

/// The cells of a tile under a Generations rule.
#[derive(Clone, Copy)]
pub struct Ages {
    alive: Rows,
    dying: Rows,
    /// The binary digits of each dying cell's state minus 2, the lowest first.
    digits: [Rows; 8],
}

impl TileCells for Ages {
    const EMPTY: Self = Self { alive: Rows::EMPTY, dying: Rows::EMPTY, digits: [Rows::EMPTY; 8] };

    fn live(&self, row: usize) -> u64 {
        self.alive[row] | self.dying[row]
    }

    fn set_row(&mut self, row: usize, live: u64, states: &mut impl Iterator<Item = State>) {
        let (mut row_states, mut highest) = ([0; SIDE], 0);
        for (bit, state) in ones(live).zip(states) {
            (row_states[bit % SIDE], highest) = (state, highest | state.saturating_sub(2));
        }
        let dying = nonzero_cells(&row_states.map(|state| state >> 1));
        (self.alive[row], self.dying[row]) = (live & !dying, dying);
        for digit in ones(highest.into()) {
            self.digits[digit][row] =
                nonzero_cells(&row_states.map(|state| state.saturating_sub(2) & 1 << digit));
        }
    }

    fn list_row(&self, row: usize, word: Word, cells: &mut Cells) {
        let mut row_states = [1; 64];
        ones(self.dying[row]).for_each(|bit| row_states[bit] = 2);
        for (digit, rows) in self.digits.iter().enumerate() {
            ones(rows[row]).for_each(|bit| row_states[bit] += 1 << digit);
        }
        cells.push_with_states(word, |bit| row_states[bit]);
    }

    #[inline(always)]
    fn copy_run(&mut self, to: Run, source: &Self, from: Run) {
        self.alive.copy_run(to, &source.alive, from);
    }
}

/// Wraps the two-state kernel `K`. The bitmaps are scratch space for one step.
#[derive(Clone)]
pub struct Aging<K> {
    inner: K,
    /// What the counter of a cell in the last state shows.
    oldest: usize,
    /// The next generation under the two-state rule alone.
    inner_next: Rows,
    /// The dying cells that are not yet in the last state.
    still_dying: Rows,
    /// The carry from one digit to the next, as the counters are incremented.
    carry: Rows,
}

impl<K> Aging<K> {
    pub fn new(inner: K, state_count: usize) -> Self {
        let [inner_next, still_dying, carry] = [Rows::EMPTY; 3];
        Self { inner, oldest: state_count - 3, inner_next, still_dying, carry }
    }
}

impl<K: TileKernel<TileCells = Rows>> TileKernel for Aging<K> {
    type TileCells = Ages;

    #[inline(always)]
    fn step<S: Simd>(
        &mut self,
        simd: S,
        block: Block<Ages>,
        shape: Shape,
        target: &mut Ages,
    ) -> WakeSet {
        let Self { inner, oldest, inner_next, still_dying, carry } = self;
        let Ages { alive, dying, digits } = block[CENTRE];
        inner.step(simd, std::array::from_fn(|at| &block[at].alive), shape, inner_next);
        for at in (0..SIDE).step_by(S::u64s::LEN) {
            // No counter exceeds `oldest`, so a counter that has all of its one bits equals it.
            let mut expired = S::u64s::splat(simd, u64::MAX);
            for digit in ones(*oldest as u64) {
                expired &= load(simd, &digits[digit].0, at);
            }
            store::<S>(load(simd, &dying.0, at) & !expired, &mut still_dying.0, at);
        }
        let mut changes = overwrite(
            simd,
            &mut target.alive,
            shape,
            #[inline(always)]
            |at| load(simd, &inner_next.0, at) & !load(simd, &dying.0, at),
        );
        changes |= overwrite(
            simd,
            &mut target.dying,
            shape,
            #[inline(always)]
            |at| {
                load(simd, &still_dying.0, at)
                    | (load(simd, &alive.0, at) & !load(simd, &inner_next.0, at))
            },
        );
        *carry = *still_dying;
        let digit_count = (usize::BITS - oldest.leading_zeros()) as usize;
        for (old, new) in digits.iter().zip(&mut target.digits).take(digit_count) {
            changes |= overwrite(
                simd,
                new,
                shape,
                #[inline(always)]
                |at| {
                    let (digit, carried) = (load(simd, &old.0, at), load(simd, &carry.0, at));
                    store::<S>(digit & carried, &mut carry.0, at);
                    (digit ^ carried) & load(simd, &still_dying.0, at)
                },
            );
        }
        changes.wake_set(shape)
    }
}
