//! What Transport and Slime share. In both, *items* travel east along *channels*, round *barriers*.
//!
//! Such a rule has a range of 2 and is stochastic, so the usual engines cannot run it. A rule
//! implements [`Laws`], and gets all else from here:
//!
//! - `grid` is the engine, and `site` is what the rule sees of it.
//! - `draws` makes the random numbers.
//! - `start` and `maze` draw the starting worlds.
//! - [`Traffic`] lets `study` measure the flow.

mod draws;
mod grid;
mod maze;
#[cfg(test)]
pub mod model;
mod site;
mod start;
#[cfg(test)]
pub mod tests;

use fearless_simd::{Level, Simd};

pub use self::draws::{Chance, Purpose};
use self::grid::{Grid, sides};
pub use self::site::{Chunk, MARGIN, Site};
use super::{Definition, Dynamics, Process, Role, Scene, Stochastic, Traffic};
use crate::automata::world::{State, Topology};
use crate::text::Fault;

// These states mean the same in both rules, so that a starting world serves both.
const BARRIER: State = 1;
/// The empty channels that bear left, run east and bear right. The state after each is that channel
/// with an item.
const CHANNELS: [State; 3] = [4, 6, 8];

/// A traffic rule. The engine keeps each cell as a byte, whose bits the rule lays out as suits its
/// tests. Background must be the byte 0.
pub trait Laws: Copy + Send + Sync + 'static {
    const NAME: &str;
    const STATE_COUNT: usize;

    /// The byte for a state.
    fn byte(state: State) -> u8;

    /// The state for a byte.
    fn state(byte: u8) -> State;

    fn role(byte: u8) -> Role;

    /// The rare event that can change a cell although nothing is near it.
    fn spontaneous_event(self) -> Chance;

    /// A bit for each of 64 cells that may change other than by the
    /// [`spontaneous_event`](Self::spontaneous_event). Extra bits only cost time.
    fn active_cells<S: Simd>(chunk: Chunk<S>) -> u64;

    /// What a cell becomes.
    fn next(site: Site<Self>) -> u8;

    /// How far east the item in a cell moves in this step: -1, 0 or 1.
    fn eastward(site: Site<Self>) -> isize;
}

/// A traffic rule's definition, without the names and colours of its states.
pub fn define(name: &str, laws: impl Laws) -> Definition {
    Definition {
        noise: Some(start::noise),
        starts: &start::STARTS,
        pace: 120,
        traffic: Some(Box::new(laws)),
        ..Definition::new(name, Dynamics::Stochastic(Box::new(laws)))
    }
}

impl<L: Laws> Stochastic for L {
    fn state_count(&self) -> usize {
        L::STATE_COUNT
    }

    fn memory(&self, world: Topology) -> Result<usize, Fault> {
        sides(world, L::NAME).map(Grid::<L>::memory)
    }

    fn start(&self, scene: Scene, level: Level) -> Result<Box<dyn Process>, Fault> {
        Ok(Box::new(Grid::new(scene, *self, level)?))
    }
}

impl<L: Laws> Traffic for L {
    fn role(&self, state: State) -> Role {
        L::role(L::byte(state))
    }

    fn crossings(&self, scene: Scene) -> Result<Vec<i32>, Fault> {
        let (grid, cells) = (Grid::new(scene, *self, Level::baseline())?, scene.cells.listed()?);
        let items =
            cells.points().zip(cells.states()).filter(|&(_, state)| self.role(state).has_item);
        Ok(grid.crossings(items.map(|((x, y), _)| (x as usize, y as usize))))
    }
}
