//! Worlds to start from.

use super::cell::{Arrow, Cell};
use super::sides;
use crate::automata::rule::Start;
use crate::automata::world::{Cells, Shape, State, Topology};
use crate::random::Random;
use crate::text::Fault;

/// Noise has this many loaded channels for every 30 empty ones.
const LOADED_PER_30: f64 = 1.45;

const LANE_PITCH: i64 = 20;
const ITEM_PITCH: i64 = 3;

/// For noise in which `percent` of the cells are empty channel: the percentage of live cells, and
/// how to draw the state of one.
pub fn noise(percent: f64) -> (f64, fn(&mut Random) -> State) {
    let state = |random: &mut Random| {
        let is_loaded = (random.below(1 << 30) as f64)
            < LOADED_PER_30 / (30.0 + LOADED_PER_30) * f64::from(1 << 30);
        Cell::channel(Arrow::ALL[random.below(3) as usize]).loaded(is_loaded).state()
    };
    ((percent * (30.0 + LOADED_PER_30) / 30.0).min(100.0), state)
}

pub const STARTS: [Start; 3] = [
    Start { name: "lanes", draw: |world, _| lanes_with(world, |_, _| Vec::new()) },
    Start { name: "gap", draw: |world, _| lanes_with(world, wall_with_gap) },
    Start {
        name: "boulders",
        draw: |world, seed| lanes_with(world, |width, height| boulders(width, height, seed)),
    },
];

fn lane_rows(height: i64) -> impl Iterator<Item = i64> {
    let count = (height / LANE_PITCH).max(1);
    (0..count).map(move |lane| (2 * lane + 1) * height / (2 * count))
}

/// Straight channels with items on them, and what `barriers` gives for the width and the height.
fn lanes_with(world: Topology, barriers: impl Fn(i64, i64) -> Vec<Shape>) -> Result<Cells, Fault> {
    let (width, height) = sides(world)?;
    let (width, height) = (width as i64, height as i64);
    let mut places = (0..width).cycle();
    let state = || {
        Cell::channel(Arrow::East)
            .loaded(places.next().is_some_and(|x| x % ITEM_PITCH == 0))
            .state()
    };
    let lanes = Cells::from_points(lane_rows(height).flat_map(|y| (0..width).map(move |x| (x, y))));
    let rows = barriers(width, height).into_iter().flat_map(Shape::rows);
    let stencil = rows.flat_map(|row| (row.left..row.right()).map(move |x| (x, row.top)));
    Ok(lanes.with_states(state).painted(&Cells::from_points(stencil), Cell::BARRIER.state()))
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
