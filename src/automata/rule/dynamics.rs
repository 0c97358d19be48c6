//! The kinds of rule that there are, and what each must tell the rest of the program.

use fearless_simd::Level;

use super::local::Local;
use super::ranged::Ranged;
use crate::automata::world::{Cells, Contents, Generation, State, Topology};
use crate::text::Fault;

/// How one generation leads to the next.
pub enum Dynamics {
    Local(Local),
    Ranged(Ranged),
    Stochastic(Box<dyn Stochastic>),
}

impl Dynamics {
    pub fn state_count(&self) -> usize {
        match self {
            Self::Local(local) => local.state_count,
            Self::Ranged(rule) => rule.state_count(),
            Self::Stochastic(rule) => rule.state_count(),
        }
    }

    /// How far a cell sees, at most.
    pub fn reach(&self) -> i64 {
        match self {
            Self::Local(_) => 1,
            Self::Ranged(rule) => rule.reach.0.max(rule.reach.1),
            Self::Stochastic(_) => super::traffic::MARGIN as i64,
        }
    }

    /// Whether a frame needs a seed.
    pub fn draws_lots(&self) -> bool {
        matches!(self, Self::Stochastic(_))
    }

    /// Equal cells have equal futures if this is the same for their generations and their places.
    pub fn phase(&self, generation: Generation, (x, y): (i64, i64)) -> (bool, bool) {
        let (alternates, is_triangular) = match self {
            Self::Local(rule) => (rule.alternates(), false),
            Self::Ranged(rule) => (rule.phases.len() > 1, rule.is_triangular),
            Self::Stochastic(_) => (false, false),
        };
        (alternates && generation % 2 == 1, is_triangular && (x + y) % 2 != 0)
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

/// What a rule sees of a frame.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub world: Topology,
    pub cells: &'a Contents,
    pub seed: u64,
    pub generation: Generation,
}

/// A rule that draws lots by seed, generation and position. No square has one future under it, so
/// it steps its own cells.
pub trait Stochastic: Send + Sync {
    fn state_count(&self) -> usize;

    /// The most bytes that a run in `world` takes, or why there can be none.
    fn memory(&self, world: Topology) -> Result<usize, Fault>;

    fn start(&self, scene: Scene, level: Level) -> Result<Box<dyn Process>, Fault>;
}

/// A run of a [`Stochastic`] rule.
pub trait Process {
    /// Runs one generation, and returns how many cells were born or died.
    fn step(&mut self) -> u64;

    fn cells(&self) -> Cells;
}

/// What is measured of a rule in which items travel east along channels.
pub trait Traffic: Send + Sync {
    fn role(&self, state: State) -> Role;

    /// For the cut east of each column, the net number of items that the next step takes across.
    fn crossings(&self, scene: Scene) -> Result<Vec<i32>, Fault>;
}

#[derive(Clone, Copy)]
pub struct Role {
    pub is_channel: bool,
    pub has_item: bool,
    pub is_barrier: bool,
}
