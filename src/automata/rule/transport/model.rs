//! The slow model of Transport for tests, written as a direct reading of pipelab-transport(7). It
//! shares no code with the rest of this folder.

use crate::automata::rule::Scene;
use crate::automata::rule::traffic::model::{Old, Point};
use crate::automata::world::{Cells, State};

const BACKGROUND: State = 0;
const BARRIER: State = 1;
const LEE: State = 2;

/// Arrows are 0, 1 and 2, from north-east to south-east.
const EAST: i64 = 1;

pub fn step(scene: Scene) -> Cells {
    Old::step(scene, |old, at| Transport(old).next(at))
}

fn ahead((x, y): Point, arrow: i64) -> Point {
    (x + 1, y + arrow - 1)
}

struct Transport<'a>(&'a Old<'a>);

impl Transport<'_> {
    fn arrow(&self, at: Point) -> Option<i64> {
        (self.0.state(at) >= 4).then(|| i64::from(self.0.state(at)) / 2 - 2)
    }

    fn has_item(&self, at: Point) -> bool {
        [3, 5, 7, 9].contains(&self.0.state(at))
    }

    fn is_closed(&self, at: Point) -> bool {
        (1..=3).contains(&self.0.state(at))
    }

    /// The arrow of the feeder that wins, among all or among the loaded ones.
    fn winner(&self, (x, y): Point, is_loaded: bool) -> Option<i64> {
        let feeders = (0..3).map(|arrow| (arrow, (x - 1, y + 1 - arrow)));
        let feeders = feeders.filter(|&(arrow, at)| {
            self.arrow(at) == Some(arrow) && (!is_loaded || self.has_item(at))
        });
        feeders.max_by_key(|&(_, at)| self.0.draw(at, 2)).map(|(arrow, _)| arrow)
    }

    fn is_vacant(&self, at: Point) -> bool {
        self.0.state(at) != BARRIER && !self.has_item(at) && self.winner(at, true).is_none()
    }

    fn aim(&self, at: Point, old: i64) -> i64 {
        let rank = |arrow| match ahead(at, arrow) {
            target if self.is_vacant(target) && self.arrow(target).is_some() => 0,
            target if self.is_vacant(target) && self.0.state(target) == BACKGROUND => 1,
            target if !self.is_closed(target) => 2,
            _ => 3,
        };
        let best: Vec<_> =
            (0..3).filter(|&arrow| (0..3).all(|other| rank(arrow) <= rank(other))).collect();
        let is_kept = best.contains(&old) && self.0.happens(at, 6, 0.9);
        if is_kept { old } else { best[(self.0.draw(at, 7) % best.len() as u64) as usize] }
    }

    fn next(&self, at @ (x, y): Point) -> State {
        let (state, arrow) = (self.0.state(at), self.arrow(at));
        if state == BARRIER {
            return BARRIER;
        }
        let target = arrow.map(|arrow| ahead(at, arrow));
        let leads_to_channel = target.is_some_and(|target| self.arrow(target).is_some());
        let leaves = match target {
            None => self.is_vacant((x - 1, y)),
            Some(target) => {
                leads_to_channel && !self.has_item(target) && self.winner(target, true) == arrow
            }
        };
        let is_born = self.0.is_picked(at, 3e-6);
        let gains = arrow.is_some() && self.winner(at, true).is_some()
            || self.is_vacant(at) && self.0.state((x + 1, y)) == 3
            || arrow.is_none() && is_born;
        let has_item =
            if self.has_item(at) { !leaves } else { gains } && !self.0.happens(at, 1, 2e-4);

        let closed = (0..3).filter(|&arrow| self.is_closed(ahead(at, arrow))).count();
        let is_held_up = self.has_item(at) && leads_to_channel && !leaves;
        let turns = target.is_some_and(|target| self.is_closed(target))
            || is_held_up && self.0.happens(at, 5, if closed > 0 { 0.25 } else { 0.002 });
        let channel = |arrow: i64| 4 + 2 * arrow as State;
        let ground = match (arrow, self.winner(at, false)) {
            _ if closed == 3 && (self.is_closed(at) || self.0.happens(at, 3, 0.5)) => LEE,
            (Some(_), None) if !self.has_item(at) && !has_item && self.0.happens(at, 4, 0.9) => {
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
