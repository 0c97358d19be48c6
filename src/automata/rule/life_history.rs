//! Life, with a trace wherever a cell has lived. The odd states are the live ones.

use super::{Definition, Local, MOORE, Ring, State, those};

const ALIVE: State = 1;
const HISTORY: State = 2;
const MARKED_ALIVE: State = 3;
const MARKED_DEAD: State = 4;
/// Marked, and alive without a break since the start.
const START: State = 5;
/// Never changes, and kills what lives beside it.
const BOUNDARY: State = 6;

pub fn define() -> Definition {
    Definition {
        state_names: &[
            "empty",
            "alive",
            "history",
            "marked_alive",
            "marked_dead",
            "start",
            "boundary",
        ],
        colors: vec![
            [0, 0, 0],
            [60, 230, 90],
            [25, 35, 120],
            [235, 255, 235],
            [220, 45, 45],
            [250, 225, 50],
            [110, 110, 110],
        ],
        ..Definition::local("LifeHistory", Local::new(7, MOORE, next))
    }
}

fn next(centre: State, ring: Ring) -> State {
    let is_alive = |state: State| state % 2 == 1;
    let count = those(ring, is_alive).count_ones();
    let survives = matches!(count, 2 | 3) && !ring.contains(&BOUNDARY);
    match centre {
        ALIVE if !survives => HISTORY,
        MARKED_ALIVE | START if !survives => MARKED_DEAD,
        0 | HISTORY if count == 3 => ALIVE,
        MARKED_DEAD if count == 3 => MARKED_ALIVE,
        _ => centre,
    }
}
