//! What the rules share in which items travel east along channels.
//!
//! Such a rule sees two cells far and draws lots, so it steps its own cells, in `grid`. It gives
//! its [`Laws`], and gets the engine, the measures and the starting worlds from here.

mod dice;
mod grid;
mod maze;
#[cfg(test)]
pub mod model;
mod site;
mod start;
#[cfg(test)]
pub mod tests;

use fearless_simd::{Level, Simd};

pub use self::dice::{Chance, Purpose};
use self::grid::{Grid, sides};
pub use self::site::MARGIN;
pub use self::site::{Site, Strip};
use super::{Definition, Dynamics, Process, Role, Scene, Stochastic, Traffic};
use crate::automata::world::{State, Topology};
use crate::text::Fault;

// These states mean the same in each rule, so that one start serves all.
const BARRIER: State = 1;
/// The empty channels that bear left, run east and bear right. One more is the same with an item.
const CHANNELS: [State; 3] = [4, 6, 8];

/// A rule, over cells of one byte whose bits it chooses. The background is 0.
pub trait Laws: Copy + Send + Sync + 'static {
    const NAME: &str;
    const STATE_COUNT: usize;

    fn byte(state: State) -> u8;

    fn state(byte: u8) -> State;

    fn role(byte: u8) -> Role;

    /// The rare event that can change a cell although nothing is near it.
    fn anywhere(self) -> Chance;

    /// A bit for each cell that might change other than by that event.
    fn restless<S: Simd>(strip: Strip<S>) -> u64;

    /// What a cell becomes.
    fn next(site: Site<Self>) -> u8;

    /// How far east the item in a cell moves in this step: -1, 0 or 1.
    fn eastward(site: Site<Self>) -> isize;
}

/// All of a definition but the names and colours of the states.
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
        let items = cells.points().zip(cells.states()).filter(|it| self.role(it.1).has_item);
        Ok(grid.crossings(items.map(|((x, y), _)| (x as usize, y as usize))))
    }
}
