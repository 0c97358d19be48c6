//! HashLife's leaves for two-state rules: 16x16 cells, a bit each. Each of a leaf's eight words
//! holds an even row in its low half, and the next odd row in its high half.
//!
//! Four leaves are 32 rows of 32 bits, which fit in two vectors: the even rows and the odd rows.
//! The rows above and below a row are then in the other vector, in the same lane and in an adjacent
//! one. The cells beyond the square are unknown, so each generation leaves one more cell wrong
//! along each side. After eight generations the middle 16x16 cells are still right.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x8, u32x16, u64x8};

use super::leaves::{Leaves, Unpacked};
use super::store::Words;
use crate::automata::engine::compiled::CompiledRule;
use crate::automata::engine::gates::{Conway, Logic, RowSum};
use crate::automata::engine::lookup::{Lookup, halves};
use crate::automata::rule::Local;
use crate::bits::nonzero;

#[derive(Clone)]
pub struct BitLeaves {
    simd: Level,
    /// The phases of the rule. The one for the next generation comes first.
    phases: Vec<CompiledRule>,
}

/// The even and the odd rows, two to a 64-bit lane. A shift lets bits cross from one row to the
/// other, but only at the sides, where the cells are wrong anyway.
type Rows<S> = [u64x8<S>; 2];

impl BitLeaves {
    pub fn new(rule: &Local, simd: Level) -> Self {
        Self { simd, phases: rule.phases().map(CompiledRule::of).collect() }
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
            rows = match &self.phases[generation & (self.phases.len() - 1)] {
                CompiledRule::Conway => count(simd, Conway, rows),
                CompiledRule::Table(table) => count(simd, *table, rows),
                CompiledRule::Lookup(lookup) => look_up(simd, lookup, rows),
            };
        }
        let (even, odd): (u32x16<S>, u32x16<S>) = (rows[0].bitcast(), rows[1].bitcast());
        let middle = ((even >> 8) & 0xffff) | ((odd << 8) & 0xffff_0000);
        middle.slide::<4>(middle).split().0.into()
    }
}

/// The rows above the even rows, given the odd ones.
#[inline(always)]
fn above<S: Simd>(odd: u64x8<S>) -> u64x8<S> {
    odd.bitcast::<u32x16<S>>().rotate_elements_right::<1>().bitcast()
}

/// The rows below the odd rows, given the even ones.
#[inline(always)]
fn below<S: Simd>(even: u64x8<S>) -> u64x8<S> {
    even.bitcast::<u32x16<S>>().rotate_elements_left::<1>().bitcast()
}

#[inline(always)]
fn count<S: Simd>(simd: S, logic: impl Logic, [even, odd]: Rows<S>) -> Rows<S> {
    let (upper, lower) = (RowSum::within(even), RowSum::within(odd));
    let above = RowSum { ones: above(lower.ones), other: above(lower.other) };
    let below = RowSum { ones: below(upper.ones), other: below(upper.other) };
    [logic.next(simd, even, [upper, lower, above]), logic.next(simd, odd, [upper, lower, below])]
}

#[inline(always)]
fn look_up<S: Simd>(simd: S, lookup: &Lookup, [even, odd]: Rows<S>) -> Rows<S> {
    let (above, below) = (halves(above(odd)), halves(below(even)));
    let (even, odd) = (halves(even), halves(odd));
    [lookup.next(simd, [above, even, odd]), lookup.next(simd, [even, odd, below])]
}

impl Leaves for BitLeaves {
    fn duplicate(&self) -> Box<dyn Leaves> {
        Box::new(self.clone())
    }

    fn level(&self) -> u32 {
        4
    }

    fn advance(&mut self, quarters: [&Words; 4], generations: u32) -> Words {
        dispatch!(self.simd, simd => self.advance_with(simd, quarters, generations))
    }

    fn change_phase(&mut self) {
        self.phases.reverse();
    }

    fn pack(&self, unpacked: &Unpacked, _: usize, _: usize) -> Words {
        let eights = unpacked.as_flattened().as_chunks().0;
        std::array::from_fn(|word| {
            u32::from_le_bytes(std::array::from_fn(|byte| nonzero(eights[4 * word + byte])))
        })
    }

    fn unpack(&self, leaf: &Words, unpacked: &mut Unpacked, _: usize, _: usize) {
        for (cells, word) in unpacked.as_flattened_mut().chunks_mut(32).zip(leaf) {
            cells.iter_mut().enumerate().for_each(|(bit, cell)| *cell = (word >> bit & 1) as u8);
        }
    }
}
