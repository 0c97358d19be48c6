//! The tile kernel for a rule that differs between even and odd generations, as B0 rules do.
//!
//! Tiles can sleep as under any other rule, because the engine only compares generations that are
//! two apart, and so in the same phase.

use fearless_simd::Simd;

use super::counting::Counting;
use super::kernel::{Block, Shape, TileKernel, WakeSet};
use super::rows::Rows;
use super::rowwise::Rowwise;
use crate::automata::engine::compiled::{self, CompiledRule};
use crate::automata::engine::gates::Table;
use crate::automata::rule::Local;

#[derive(Clone)]
enum Phase {
    Counting(Box<Counting<Table>>),
    Rowwise(Box<Rowwise>),
}

/// A kernel for each phase of the rule. The one for the next generation comes first.
#[derive(Clone)]
pub struct Alternating([Phase; 2]);

impl Alternating {
    pub fn new(phases: [&Local; 2]) -> Self {
        Self(phases.map(|phase| match CompiledRule::of(phase) {
            CompiledRule::Conway => Phase::Counting(Counting::new(compiled::life()).into()),
            CompiledRule::Table(table) => Phase::Counting(Counting::new(table).into()),
            CompiledRule::Lookup(lookup) => Phase::Rowwise(Rowwise::new(lookup).into()),
        }))
    }
}

impl TileKernel for Alternating {
    type TileCells = Rows;

    #[inline(always)]
    fn step<S: Simd>(
        &mut self,
        simd: S,
        block: Block<Rows>,
        shape: Shape,
        target: &mut Rows,
    ) -> WakeSet {
        match &mut self.0[0] {
            Phase::Counting(kernel) => kernel.step(simd, block, shape, target),
            Phase::Rowwise(kernel) => kernel.step(simd, block, shape, target),
        }
    }

    fn end_generation(&mut self) {
        self.0.swap(0, 1);
    }
}
