//! Adaptive transport: items travel east along channels, and the channels find a way round
//! barriers. pipelab-transport(7) defines it, and `laws` is that definition as code.
//!
//! It sees two cells far and draws lots, so it steps its own cells, in `grid`.

mod cell;
mod dice;
mod grid;
mod laws;
#[cfg(test)]
mod model;
mod start;
#[cfg(test)]
mod tests;

use fearless_simd::Level;

use self::cell::Cell;
use self::grid::{Grid, sides};
use self::laws::Laws;
use super::{Definition, Dynamics, Process, Role, Scene, Stochastic, Traffic};
use crate::automata::world::{State, Topology};
use crate::text::Fault;

const FROZEN: &str = "FrozenTransport";

pub fn define() -> Definition {
    with_laws("Transport", Laws::USUAL)
}

fn with_laws(name: &str, laws: Laws) -> Definition {
    let (channel, item) = ([170, 80, 15], [84, 235, 215]);
    Definition {
        state_names: &[
            "background",
            "barrier",
            "lee",
            "returning",
            "channel_ne",
            "item_ne",
            "channel",
            "item",
            "channel_se",
            "item_se",
        ],
        colors: vec![
            [0, 0, 0],
            [167, 27, 106],
            [48, 11, 9],
            [44, 170, 59],
            channel,
            item,
            channel,
            item,
            channel,
            item,
        ],
        noise: Some(start::noise),
        starts: &start::STARTS,
        pace: 120,
        traffic: Some(Box::new(laws)),
        ..Definition::new(name, Dynamics::Stochastic(Box::new(laws)))
    }
}

/// The control for experiments is known by name, but is not listed among the rules.
pub fn parse(name: &str) -> Result<Option<Definition>, Fault> {
    Ok(name.eq_ignore_ascii_case(FROZEN).then(|| with_laws(FROZEN, Laws::FROZEN)))
}

impl Stochastic for Laws {
    fn state_count(&self) -> usize {
        10
    }

    fn memory(&self, world: Topology) -> Result<usize, Fault> {
        sides(world).map(Grid::memory)
    }

    fn start(&self, scene: Scene, level: Level) -> Result<Box<dyn Process>, Fault> {
        Ok(Box::new(Grid::new(scene, *self, level)?))
    }
}

impl Traffic for Laws {
    fn role(&self, state: State) -> Role {
        let cell = Cell::of(state);
        Role {
            is_channel: cell.is_channel(),
            has_item: cell.has_item(),
            is_barrier: cell == Cell::BARRIER,
        }
    }

    fn crossings(&self, scene: Scene) -> Result<Vec<i32>, Fault> {
        let (grid, cells) = (Grid::new(scene, *self, Level::baseline())?, scene.cells.listed()?);
        let items = cells.points().zip(cells.states()).filter(|it| Cell::of(it.1).has_item());
        Ok(grid.crossings(items.map(|((x, y), _)| (x as usize, y as usize))))
    }
}
