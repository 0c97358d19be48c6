//! The three kinds of rule, and the traits through which the rest of the program runs and measures
//! a stochastic one.

use fearless_simd::Level;

use super::local::Local;
use super::ranged::Ranged;
use crate::automata::world::{Cells, Contents, Generation, State, Topology};
use crate::text::Fault;

/// How one generation leads to the next.
pub enum Dynamics {
    /// A function of a cell and its eight neighbours.
    Local(Local),
    /// A weighted count over a larger neighbourhood.
    Ranged(Ranged),
    /// A rule that uses random numbers.
    Stochastic(Box<dyn Stochastic>),
}

/// All that a rule can tell about when and where a pattern is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Parity {
    /// False unless the rule differs between even and odd generations.
    pub is_odd_generation: bool,
    /// Whether x + y is odd. False unless the grid is triangular.
    pub is_odd_place: bool,
}

impl Dynamics {
    pub fn state_count(&self) -> usize {
        match self {
            Self::Local(local) => local.state_count,
            Self::Ranged(rule) => rule.state_count(),
            Self::Stochastic(rule) => rule.state_count(),
        }
    }

    /// The range: how far a cell's neighbourhood extends.
    pub fn reach(&self) -> i64 {
        match self {
            Self::Local(_) => 1,
            Self::Ranged(rule) => rule.reach.0.max(rule.reach.1),
            Self::Stochastic(_) => super::traffic::MARGIN as i64,
        }
    }

    /// Whether the rule uses random numbers, so that a frame needs a seed.
    pub fn is_stochastic(&self) -> bool {
        matches!(self, Self::Stochastic(_))
    }

    /// Equal patterns evolve alike if their generations and places have the same parity.
    pub fn parity(&self, generation: Generation, (x, y): (i64, i64)) -> Parity {
        let (alternates, is_triangular) = match self {
            Self::Local(rule) => (rule.alternates(), false),
            Self::Ranged(rule) => (rule.phases.len() > 1, rule.is_triangular),
            Self::Stochastic(_) => (false, false),
        };
        Parity {
            is_odd_generation: alternates && generation % 2 == 1,
            is_odd_place: is_triangular && (x + y) % 2 != 0,
        }
    }

    /// Why the rule cannot run in `world`, if it cannot.
    pub(super) fn check(&self, world: Topology) -> Result<(), Fault> {
        match self {
            Self::Local(_) => Ok(()),
            Self::Ranged(rule) => rule.check(world),
            Self::Stochastic(rule) => rule.memory(world).map(drop),
        }
    }
}

/// The parts of a frame that a rule needs. Rules cannot name `Frame`, which is in a higher layer.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub world: Topology,
    pub cells: &'a Contents,
    pub seed: u64,
    pub generation: Generation,
}

/// A rule whose random numbers depend on the seed, the generation and the position. Equal squares
/// do not have equal futures under it, so the usual engines cannot run it, and it brings its own.
pub trait Stochastic: Send + Sync {
    fn state_count(&self) -> usize;

    /// The most bytes that a run in `world` takes. It is an error if the rule cannot run there.
    fn memory(&self, world: Topology) -> Result<usize, Fault>;

    fn start(&self, scene: Scene, level: Level) -> Result<Box<dyn Process>, Fault>;
}

/// A run of a [`Stochastic`] rule.
pub trait Process {
    /// Runs one generation, and returns how many cells were born or died.
    fn step(&mut self) -> u64;

    fn cells(&self) -> Cells;
}

/// The measurements of a rule in which items travel east along channels.
pub trait Traffic: Send + Sync {
    fn role(&self, state: State) -> Role;

    /// For each column, the net number of items that the next step takes from it to the column east
    /// of it.
    fn crossings(&self, scene: Scene) -> Result<Vec<i32>, Fault>;
}

/// What a state counts as in the figures of a traffic rule.
#[derive(Clone, Copy)]
pub struct Role {
    pub is_channel: bool,
    pub has_item: bool,
    pub is_barrier: bool,
}
