//! Slime: traffic that finds its way through mazes. pipelab-slime(7) defines the rule, `laws` is
//! that definition as code, and `traffic` runs it.
//!
//! Items travel from west to east round a torus, along channels. A route is found by *worms*. The
//! tip of a worm creeps upstream, straight in the open and both ways along a barrier, and leaves
//! channel that points back the way it came:
//!
//! ```text
//!  tip          tail
//!   * > > > > > > >           The tip grows west by a cell in each generation.
//! * > > > > > > > >           The tail withers, but more slowly.
//! ```
//!
//! A branch that gets nowhere withers from its end. So a worm gets longer until it meets its own
//! tail, or another route, and then it stays for as long as items use it.
//!
//! A channel knows its *angle*: the quarter turns that lead from east to its direction, so that a
//! full turn differs from none. Neighbours are linked only if their angles differ by at most one:
//!
//! ```text
//! v <      3 2      A loop that stays in one place has to make a full turn,
//! > ^      0 1      so it has a broken link: here, from 3 to 0.
//! ```
//!
//! So the only loops that last are the ones that circle the world from west to east.

mod active;
mod cell;
mod laws;
#[cfg(test)]
mod model;
#[cfg(test)]
mod tests;

use self::cell::Cell;
use self::laws::Slime;
use super::{Definition, traffic};

/// The names of the states, from the endings that name the angles.
macro_rules! state_names {
    ($($angle:literal),*) => {
        &[
            "background", "barrier", "spore", "stray",
            $(concat!("channel", $angle), concat!("item", $angle),)*
            $(concat!("tip", $angle), concat!("tip_item", $angle),)*
        ]
    };
}

pub fn define() -> Definition {
    let color = |cell: Cell| match cell {
        Cell::BACKGROUND => [0, 0, 0],
        Cell::BARRIER => [167, 27, 106],
        Cell::SPORE => [96, 18, 14],
        Cell::STRAY => [44, 170, 59],
        _ if cell.has_item() => [84, 235, 215],
        _ if cell.is_tip() => [250, 215, 60],
        _ => [170, 80, 15],
    };
    Definition {
        state_names: super::names(state_names!(
            "_l1", "", "_r1", "_l2", "_r2", "_l3", "_r3", "_l4", "_r4"
        )),
        colors: Cell::ALL.map(color).to_vec(),
        ..traffic::define("Slime", Slime::USUAL)
    }
}
