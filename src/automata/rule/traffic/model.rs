//! What the slow models of Transport and Slime share: the old generation and its draws, written as
//! the manual defines them. It is used only in tests.

use std::collections::BTreeMap;

use crate::automata::rule::Scene;
use crate::automata::world::{Cells, State};

pub type Point = (i64, i64);

const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

fn mix(z: u64) -> u64 {
    let z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ z >> 31
}

fn threshold(p: f64) -> u64 {
    (p * 2f64.powi(64)) as u64
}

pub struct Old<'a> {
    scene: Scene<'a>,
    key: u64,
    states: BTreeMap<Point, State>,
}

impl Old<'_> {
    pub fn step(scene: Scene, next: impl Fn(&Old, Point) -> State) -> Cells {
        let parts = [scene.seed, scene.generation as u64, (scene.generation >> 64) as u64];
        let key = parts.iter().fold(0, |key, part| mix((key ^ part).wrapping_add(GOLDEN)));
        let old = Old { scene, key, states: scene.cells.listed().unwrap().to_map() };
        let (width, height) = scene.world.width.zip(scene.world.height).unwrap();
        let points = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        Cells::from_map(&points.map(|at| (at, next(&old, at))).collect())
    }

    /// Beyond an edge lies barrier.
    pub fn state(&self, (x, y): Point) -> State {
        self.scene.world.resolve(x, y).map_or(1, |at| self.states.get(&at).copied().unwrap_or(0))
    }

    pub fn draw(&self, (x, y): Point, purpose: i64) -> u64 {
        let (x, y) = self.scene.world.resolve(x, y).unwrap();
        mix(self.key ^ ((y << 34 | x << 4 | purpose) as u64).wrapping_mul(GOLDEN))
    }

    pub fn happens(&self, at: Point, purpose: i64, p: f64) -> bool {
        self.draw(at, purpose) < threshold(p)
    }

    /// Whether the draw that 64 cells share picks this one.
    pub fn is_picked(&self, (x, y): Point, p: f64) -> bool {
        self.draw((x - x % 64, y), 0) / threshold(p) == (x % 64) as u64
    }
}
