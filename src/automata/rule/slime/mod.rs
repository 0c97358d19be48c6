//! Traffic that finds its way through mazes. pipelab-slime(7) defines it, and `laws` is that
//! definition as code.
//!
//! A route is found by *worms*. The tip of one creeps upstream, straight in the open and on all
//! sides along a barrier, and leaves channel that points back the way it came. A branch that gets
//! nowhere withers from its end, and the tail withers more slowly than the tip grows. So a worm
//! gets longer until it meets its own tail, or another route, and then it stays.
//!
//! A channel knows its *angle*: the quarter turns that lead from east to its direction, so that a
//! full turn is not the same as none. Neighbours are linked only if their angles differ by at most
//! one. A loop that stays in one place has to make a full turn, and so cannot be linked all the way
//! round. The only loops that last are those that circle the world from west to east.

mod cell;
mod laws;
#[cfg(test)]
mod model;
mod restless;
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
