//! The slow model of Slime for tests, written as a direct reading of pipelab-slime(7). It shares no
//! code with the rest of this folder.

use crate::automata::rule::Scene;
use crate::automata::rule::traffic::model::{Old, Point};
use crate::automata::world::{Cells, State};

#[derive(Clone, Copy)]
pub struct Odds {
    pub spore: f64,
    pub death: f64,
    pub birth: f64,
    pub root: f64,
    pub decay: f64,
}

pub const USUAL: Odds = Odds { spore: 4e-5, death: 3e-4, birth: 2.5e-3, root: 3e-4, decay: 0.05 };

const BACKGROUND: State = 0;
const BARRIER: State = 1;
const SPORE: State = 2;
const STRAY: State = 3;
const ANGLES: [i64; 9] = [1, 0, -1, 2, -2, 3, -3, 4, -4];

const EAST: i64 = 0;
const NORTH: i64 = 1;
const WEST: i64 = 2;
const SOUTH: i64 = 3;

pub fn step(scene: Scene, odds: Odds) -> Cells {
    Old::step(scene, |old, at| Slime(old, odds).next(at))
}

fn towards((x, y): Point, angle: i64) -> Point {
    [(x + 1, y), (x, y - 1), (x - 1, y), (x, y + 1)][angle.rem_euclid(4) as usize]
}

fn channel(angle: i64) -> State {
    4 + 2 * ANGLES.iter().position(|&known| known == angle).unwrap() as State
}

struct Slime<'a>(&'a Old<'a>, Odds);

impl Slime<'_> {
    fn angle(&self, at: Point) -> Option<i64> {
        self.0.state(at).checked_sub(4).map(|index| ANGLES[usize::from(index % 18 / 2)])
    }

    fn is_tip(&self, at: Point) -> bool {
        self.0.state(at) >= 22
    }

    fn has_item(&self, at: Point) -> bool {
        self.0.state(at) % 2 == 1 && self.0.state(at) != BARRIER
    }

    fn would_link(&self, at: Point, angle: i64) -> bool {
        self.angle(towards(at, angle)).is_some_and(|other| (other - angle).abs() <= 1)
    }

    /// The direction of the cell's link.
    fn link(&self, at: Point) -> Option<i64> {
        self.angle(at).filter(|&angle| self.would_link(at, angle)).map(|angle| angle.rem_euclid(4))
    }

    fn sees(&self, (x, y): Point, test: impl Fn(Point) -> bool) -> bool {
        (-2..=2).any(|dy| (-2..=2).any(|dx| test((x + dx, y + dy))))
    }

    fn drift(&self, at: Point) -> i64 {
        [EAST, WEST, NORTH, NORTH, NORTH][(self.0.draw(at, 2) % 5) as usize]
    }

    /// The direction in which the item in a cell moves, if it does.
    fn movement(&self, at: Point) -> Option<i64> {
        let onward = self.link(at).filter(|&way| !self.has_item(towards(at, way)));
        let wish = onward.unwrap_or_else(|| self.drift(at));
        let to = towards(at, wish);
        let claims = |is_fed| {
            (0..4).filter(move |&way| match towards(to, way + 2) {
                from if !self.has_item(from) => false,
                from if is_fed => self.link(from) == Some(way),
                from => self.drift(from) == way,
            })
        };
        let is_free = self.0.state(to) != BARRIER && !self.has_item(to);
        (is_free && claims(true).chain(claims(false)).next() == Some(wish)).then_some(wish)
    }

    fn next(&self, at: Point) -> State {
        let (Self(old, odds), state) = (self, self.0.state(at));
        if state == BARRIER {
            return BARRIER;
        }
        let comes = |way| {
            self.has_item(towards(at, way + 2)) && self.movement(towards(at, way + 2)) == Some(way)
        };
        let has_item = (self.has_item(at) && self.movement(at).is_none()
            || (0..4).any(comes)
            || state == SPORE && old.happens(at, 4, odds.birth))
            && !old.happens(at, 1, odds.death);

        let is_shore = self.sees(at, |near| old.state(near) == BARRIER);
        let is_fed = (0..4).any(|way| self.link(towards(at, way + 2)) == Some(way));
        let is_picked = old.is_picked(at, odds.spore);
        let withers = |angle| {
            !is_fed
                || angle != 0 && (!is_shore || self.link(at).is_none())
                || self.link(at).is_none() && old.happens(at, 3, 0.35)
                || is_picked
                    && old.happens(at, 6, odds.decay)
                    && !self.sees(at, |near| self.has_item(near))
        };
        let [east, north, south] = [EAST, NORTH, SOUTH].map(|way| towards(at, way));
        let is_old_channel = |near| self.angle(near).is_some() && !self.is_tip(near);
        let ground = match self.angle(at) {
            Some(angle) => (self.is_tip(at) || !withers(angle)).then(|| channel(angle)),
            None if is_shore => (-4..=4i64)
                .filter(|&angle| self.is_tip(towards(at, angle)) && self.would_link(at, angle))
                .min_by_key(|angle| (angle.abs(), -angle))
                .map(|angle| channel(angle) + 18),
            None => ([24, 25].contains(&old.state(east))
                && ![north, south].into_iter().any(is_old_channel)
                || state == STRAY && !self.has_item(north) && old.happens(at, 5, odds.root))
            .then_some(24),
        };
        let hops = self.angle(south).is_some() && !self.has_item(south);
        let spore_comes = old.state(if hops { towards(south, SOUTH) } else { south }) == SPORE;
        match ground {
            Some(ground) => ground + State::from(has_item),
            None if has_item => STRAY,
            None if [BACKGROUND, SPORE].contains(&state) && (spore_comes || is_picked) => SPORE,
            None => BACKGROUND,
        }
    }
}
