//! The starting worlds of the traffic rules: random noise, and straight lanes with a choice of
//! obstacles. pipelab-transport(7) describes them.

use super::{BARRIER, CHANNELS, maze, sides};
use crate::automata::rule::Start;
use crate::automata::world::{Cells, Shape, State, Topology};
use crate::random::Random;
use crate::text::{Fault, require};

/// Noise has this many loaded channels for every 30 empty ones.
const LOADED_PER_30: f64 = 1.45;

/// The rows from one lane to the next, roughly.
const LANE_PITCH: i64 = 20;
/// The columns from one item on a lane to the next.
const ITEM_PITCH: i64 = 3;

/// The shortest side of a world with room for a maze or a serpentine.
const SMALLEST: i64 = 16;

/// For noise in which `percent` of the cells are empty channel: the percentage of live cells, and
/// how to draw the state of one.
pub fn noise(percent: f64) -> (f64, fn(&mut Random) -> State) {
    let state = |random: &mut Random| {
        let is_loaded = (random.below(1 << 30) as f64)
            < LOADED_PER_30 / (30.0 + LOADED_PER_30) * f64::from(1 << 30);
        CHANNELS[random.below(3) as usize] + State::from(is_loaded)
    };
    ((percent * (30.0 + LOADED_PER_30) / 30.0).min(100.0), state)
}

pub const STARTS: [Start; 5] = [
    Start { name: "lanes", draw: |world, _| lanes_with(world, |_, _| Ok(Vec::new())) },
    Start {
        name: "gap",
        draw: |world, _| lanes_with(world, |width, height| Ok(wall_with_gap(width, height))),
    },
    Start {
        name: "boulders",
        draw: |world, seed| lanes_with(world, |width, height| Ok(boulders(width, height, seed))),
    },
    Start { name: "serpentine", draw: |world, _| lanes_with(world, serpentine) },
    Start {
        name: "maze",
        draw: |world, seed| {
            lanes_with(world, |width, height| {
                check_room("maze", width, height).map(|()| maze::walls(width, height, seed))
            })
        },
    },
];

fn lane_rows(height: i64) -> impl Iterator<Item = i64> {
    let count = (height / LANE_PITCH).max(1);
    (0..count).map(move |lane| (2 * lane + 1) * height / (2 * count))
}

/// Straight channels with items on them, and what `barriers` gives for the width and the height.
fn lanes_with(
    world: Topology,
    barriers: impl Fn(i64, i64) -> Result<Vec<Shape>, Fault>,
) -> Result<Cells, Fault> {
    let (width, height) = sides(world, "traffic")?;
    let (width, height) = (width as i64, height as i64);
    let rows = barriers(width, height)?.into_iter().flat_map(Shape::rows);
    let stencil = rows.flat_map(|row| (row.left..row.right()).map(move |x| (x, row.top)));
    let mut places = (0..width).cycle();
    let state = || CHANNELS[1] + State::from(places.next().is_some_and(|x| x % ITEM_PITCH == 0));
    let lanes = Cells::from_points(lane_rows(height).flat_map(|y| (0..width).map(move |x| (x, y))));
    Ok(lanes.with_states(state).painted(&Cells::from_points(stencil), BARRIER))
}

fn check_room(what: &str, width: i64, height: i64) -> Result<(), Fault> {
    require!(
        width.min(height) >= SMALLEST,
        "a {what} needs a world of at least {SMALLEST}x{SMALLEST}, not {width}x{height}"
    );
    Ok(())
}

/// A wall across the lanes, with a gap in its middle.
fn wall_with_gap(width: i64, height: i64) -> Vec<Shape> {
    let (gap, thickness, middle) = ((height / 6).max(1), width.min(2), width / 2);
    let parts = [(0, (height - gap) / 2), ((height + gap) / 2, height)].into_iter();
    let wall =
        |(from, to): (i64, i64)| Shape::Rect((middle + 1 - thickness, from), (middle, to - 1));
    parts.filter(|(from, to)| from < to).map(wall).collect()
}

/// A disc on each lane.
fn boulders(width: i64, height: i64, seed: u64) -> Vec<Shape> {
    let (radius, mut random) = ((width.min(height) / 15).min(8), Random::new(seed));
    let mut x = || radius + random.below((width - 2 * radius) as u64) as i64;
    lane_rows(height).map(|y| Shape::Disc((x(), y), radius)).collect()
}

/// Three halls, one above the other: the top one leads east, the middle one back west, and the
/// bottom one east again.
fn serpentine(width: i64, height: i64) -> Result<Vec<Shape>, Fault> {
    check_room("serpentine", width, height)?;
    let (band, hall) = ((width * 2 / 3).min(60), height / 3);
    let (west, door) = ((width - band) / 2, band / 4 + 1);
    let east = west + band - 1;
    let floor = |y, from, to| Shape::Rect((from, y), (to, y + 1));
    let wall = |x, from, to| Shape::Rect((x, from), (x + 1, to));
    Ok(vec![
        floor(0, west, east),
        floor(hall, west, east - 2 - door),
        floor(2 * hall, west + 2 + door, east),
        wall(west, hall, height - 1),
        wall(east - 1, 0, 2 * hall),
    ])
}
