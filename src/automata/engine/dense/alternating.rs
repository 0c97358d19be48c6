//! The kernel for a rule that differs between even and odd generations.
//!
//! Tiles sleep as under any rule, since that only compares generations which are two apart.

use fearless_simd::Simd;

use super::counting::Counting;
use super::kernel::{Block, Reach, Rows, Shape, TileKernel};
use super::rowwise::Rowwise;
use crate::automata::engine::gates::Table;
use crate::automata::engine::wiring::{self, Wiring};
use crate::automata::rule::Local;

#[derive(Clone)]
enum Phase {
    Counting(Box<Counting<Table>>),
    Rowwise(Box<Rowwise>),
}

/// The phase for the next generation comes first.
#[derive(Clone)]
pub struct Alternating([Phase; 2]);

impl Alternating {
    pub fn new(phases: [&Local; 2]) -> Self {
        Self(phases.map(|phase| match Wiring::of(phase) {
            Wiring::Conway => Phase::Counting(Counting::new(wiring::life()).into()),
            Wiring::Table(table) => Phase::Counting(Counting::new(table).into()),
            Wiring::Lookup(lookup) => Phase::Rowwise(Rowwise::new(lookup).into()),
        }))
    }
}

impl TileKernel for Alternating {
    type Square = Rows;

    #[inline(always)]
    fn step<S: Simd>(
        &mut self,
        simd: S,
        block: Block<Rows>,
        shape: Shape,
        target: &mut Rows,
    ) -> Reach {
        match &mut self.0[0] {
            Phase::Counting(kernel) => kernel.step(simd, block, shape, target),
            Phase::Rowwise(kernel) => kernel.step(simd, block, shape, target),
        }
    }

    fn end_generation(&mut self) {
        self.0.swap(0, 1);
    }
}
