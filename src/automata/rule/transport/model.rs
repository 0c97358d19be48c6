//! The rule once more, as a direct reading of pipelab-transport(7). It shares no code with
//! the rest of this folder.

use std::collections::BTreeMap;

use crate::automata::rule::Scene;
use crate::automata::world::{Cells, State};

type Point = (i64, i64);

const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
const BACKGROUND: State = 0;
const BARRIER: State = 1;
const LEE: State = 2;

/// Arrows are 0, 1 and 2, from north-east to south-east.
const EAST: i64 = 1;

pub fn step(scene: Scene) -> Cells {
    let parts = [scene.seed, scene.generation as u64, (scene.generation >> 64) as u64];
    let key = parts.iter().fold(0, |key, part| mix((key ^ part).wrapping_add(GOLDEN)));
    let old = Old { scene, key, states: scene.cells.listed().unwrap().to_map() };
    let (width, height) = scene.world.width.zip(scene.world.height).unwrap();
    let points = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    Cells::from_map(&points.map(|at| (at, old.next(at))).collect())
}

fn mix(z: u64) -> u64 {
    let z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ z >> 31
}

fn threshold(p: f64) -> u64 {
    (p * 2f64.powi(64)) as u64
}

fn ahead((x, y): Point, arrow: i64) -> Point {
    (x + 1, y + arrow - 1)
}

struct Old<'a> {
    scene: Scene<'a>,
    key: u64,
    states: BTreeMap<Point, State>,
}

impl Old<'_> {
    fn state(&self, (x, y): Point) -> State {
        let at = self.scene.world.resolve(x, y);
        at.map_or(BARRIER, |at| self.states.get(&at).copied().unwrap_or(BACKGROUND))
    }

    fn draw(&self, (x, y): Point, purpose: i64) -> u64 {
        let (x, y) = self.scene.world.resolve(x, y).unwrap();
        mix(self.key ^ ((y << 34 | x << 4 | purpose) as u64).wrapping_mul(GOLDEN))
    }

    fn happens(&self, at: Point, purpose: i64, p: f64) -> bool {
        self.draw(at, purpose) < threshold(p)
    }

    fn arrow(&self, at: Point) -> Option<i64> {
        (self.state(at) >= 4).then(|| i64::from(self.state(at)) / 2 - 2)
    }

    fn has_item(&self, at: Point) -> bool {
        [3, 5, 7, 9].contains(&self.state(at))
    }

    fn is_closed(&self, at: Point) -> bool {
        (1..=3).contains(&self.state(at))
    }

    /// The arrow of the feeder that wins, among all or among the loaded ones.
    fn winner(&self, (x, y): Point, is_loaded: bool) -> Option<i64> {
        let feeders = (0..3).map(|arrow| (arrow, (x - 1, y + 1 - arrow)));
        let feeders = feeders.filter(|&(arrow, at)| {
            self.arrow(at) == Some(arrow) && (!is_loaded || self.has_item(at))
        });
        feeders.max_by_key(|&(_, at)| self.draw(at, 2)).map(|(arrow, _)| arrow)
    }

    fn is_vacant(&self, at: Point) -> bool {
        self.state(at) != BARRIER && !self.has_item(at) && self.winner(at, true).is_none()
    }

    fn aim(&self, at: Point, old: i64) -> i64 {
        let rank = |arrow| match ahead(at, arrow) {
            it if self.is_vacant(it) && self.arrow(it).is_some() => 0,
            it if self.is_vacant(it) && self.state(it) == BACKGROUND => 1,
            it if !self.is_closed(it) => 2,
            _ => 3,
        };
        let best: Vec<_> =
            (0..3).filter(|&it| (0..3).all(|other| rank(it) <= rank(other))).collect();
        let is_kept = best.contains(&old) && self.happens(at, 6, 0.9);
        if is_kept { old } else { best[(self.draw(at, 7) % best.len() as u64) as usize] }
    }

    fn next(&self, at @ (x, y): Point) -> State {
        let (state, arrow) = (self.state(at), self.arrow(at));
        if state == BARRIER {
            return BARRIER;
        }
        let target = arrow.map(|arrow| ahead(at, arrow));
        let leads_to_channel = target.is_some_and(|it| self.arrow(it).is_some());
        let leaves = match target {
            None => self.is_vacant((x - 1, y)),
            Some(it) => leads_to_channel && !self.has_item(it) && self.winner(it, true) == arrow,
        };
        let is_born = self.draw((x - x % 64, y), 0) / threshold(3e-6) == (x % 64) as u64;
        let gains = arrow.is_some() && self.winner(at, true).is_some()
            || self.is_vacant(at) && self.state((x + 1, y)) == 3
            || arrow.is_none() && is_born;
        let has_item =
            if self.has_item(at) { !leaves } else { gains } && !self.happens(at, 1, 2e-4);

        let closed = (0..3).filter(|&arrow| self.is_closed(ahead(at, arrow))).count();
        let is_held_up = self.has_item(at) && leads_to_channel && !leaves;
        let turns = target.is_some_and(|it| self.is_closed(it))
            || is_held_up && self.happens(at, 5, if closed > 0 { 0.25 } else { 0.002 });
        let channel = |arrow: i64| 4 + 2 * arrow as State;
        let ground = match (arrow, self.winner(at, false)) {
            _ if closed == 3 && (self.is_closed(at) || self.happens(at, 3, 0.5)) => LEE,
            (Some(_), None) if !self.has_item(at) && !has_item && self.happens(at, 4, 0.9) => {
                BACKGROUND
            }
            (Some(arrow), _) => channel(if turns { self.aim(at, arrow) } else { arrow }),
            _ if has_item => channel(self.aim(at, EAST)),
            (_, Some(arrow)) if state == BACKGROUND => channel(self.aim(at, arrow)),
            _ => BACKGROUND,
        };
        ground + State::from(has_item)
    }
}
