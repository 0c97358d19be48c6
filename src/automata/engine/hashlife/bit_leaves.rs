//! Leaves of 16x16 cells in two states: a word holds an even row, and the odd one in its high half.
//!
//! Four leaves are 32 rows of 32 bits, which fit in two vectors: the even rows and the odd rows. The
//! neighbours of a row are then in the other vector, in the same lane and in the next one. Each
//! generation spoils one more cell along the sides, and after eight the middle is still right.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x8, u32x16, u64x8};

use super::leaves::{Leaves, Patch};
use super::store::Words;
use crate::automata::engine::gates::{Conway, Logic, Total, add};
use crate::automata::engine::lookup::{Lookup, halves};
use crate::automata::engine::wiring::Wiring;
use crate::automata::rule::Local;
use crate::bits::nonzero;

pub struct BitLeaves {
    simd: Level,
    /// For each phase of the rule, with that of the next generation first.
    wirings: Vec<Wiring>,
}

/// The even and the odd rows. They are two to a lane, since only spoiled cells cross over.
type Rows<S> = [u64x8<S>; 2];

impl BitLeaves {
    pub fn new(rule: &Local, simd: Level) -> Self {
        Self { simd, wirings: rule.phases().map(Wiring::of).collect() }
    }

    #[inline(always)]
    fn advance_with<S: Simd>(&self, simd: S, quarters: [&Words; 4], generations: u32) -> Words {
        let west =
            u32x8::from_slice(simd, quarters[0]).combine(u32x8::from_slice(simd, quarters[2]));
        let east =
            u32x8::from_slice(simd, quarters[1]).combine(u32x8::from_slice(simd, quarters[3]));
        let (even, odd) = ((west & 0xffff) | (east << 16), (west >> 16) | (east & 0xffff_0000));
        let mut rows: Rows<S> = [even.bitcast(), odd.bitcast()];
        for generation in 0..generations as usize {
            rows = match &self.wirings[generation & (self.wirings.len() - 1)] {
                Wiring::Conway => count(simd, Conway, rows),
                Wiring::Table(table) => count(simd, *table, rows),
                Wiring::Lookup(lookup) => look_up(simd, lookup, rows),
            };
        }
        let (even, odd): (u32x16<S>, u32x16<S>) = (rows[0].bitcast(), rows[1].bitcast());
        let middle = ((even >> 8) & 0xffff) | ((odd << 8) & 0xffff_0000);
        middle.slide::<4>(middle).split().0.into()
    }
}

/// For the even rows and then for the odd rows: those above, themselves, and those below.
#[inline(always)]
fn stacked<S: Simd>(even: u64x8<S>, odd: u64x8<S>) -> [[u64x8<S>; 3]; 2] {
    let (even_rows, odd_rows): (u32x16<S>, u32x16<S>) = (even.bitcast(), odd.bitcast());
    let (above, below) = (odd_rows.slide::<15>(odd_rows), even_rows.slide::<1>(even_rows));
    [[above.bitcast(), even, odd], [even, odd, below.bitcast()]]
}

#[inline(always)]
fn count<S: Simd>(simd: S, logic: impl Logic, [even, odd]: Rows<S>) -> Rows<S> {
    let (even_sums, odd_sums) = (add(even << 1, even, even >> 1), add(odd << 1, odd, odd >> 1));
    let (ones, twos) = (stacked(even_sums.0, odd_sums.0), stacked(even_sums.1, odd_sums.1));
    [
        logic.next(simd, even, Total::of(ones[0], twos[0])),
        logic.next(simd, odd, Total::of(ones[1], twos[1])),
    ]
}

#[inline(always)]
fn look_up<S: Simd>(simd: S, lookup: &Lookup, [even, odd]: Rows<S>) -> Rows<S> {
    let [[above, even, odd], [_, _, below]] = stacked(even, odd);
    let (above, even, odd, below) = (halves(above), halves(even), halves(odd), halves(below));
    [lookup.next(simd, [above, even, odd]), lookup.next(simd, [even, odd, below])]
}

impl Leaves for BitLeaves {
    fn level(&self) -> u32 {
        4
    }

    fn advance(&mut self, quarters: [&Words; 4], generations: u32) -> Words {
        dispatch!(self.simd, simd => self.advance_with(simd, quarters, generations))
    }

    fn change_phase(&mut self) {
        self.wirings.reverse();
    }

    fn cut(&self, patch: &Patch, _: usize, _: usize) -> Words {
        let eights = patch.as_flattened().as_chunks().0;
        std::array::from_fn(|word| {
            u32::from_le_bytes(std::array::from_fn(|byte| nonzero(eights[4 * word + byte])))
        })
    }

    fn draw(&self, leaf: &Words, patch: &mut Patch, _: usize, _: usize) {
        for (cells, word) in patch.as_flattened_mut().chunks_mut(32).zip(leaf) {
            cells.iter_mut().enumerate().for_each(|(bit, cell)| *cell = (word >> bit & 1) as u8);
        }
    }
}
