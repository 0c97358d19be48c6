//! A program for Life as a beginner would write it, with two arrays and two loops. `mistakes` changes
//! its rule, its edge or its order of work, to see whether it then prints the actual output.

use std::cell::Cell;
use std::rc::Rc;

use crate::automata::rule::{Dynamics, RING_OFFSETS, Rule};
use crate::automata::world::{Cells, Generation, Topology};

/// A program and all its copies together give up after this many updates of a cell.
const MOST_UPDATES: u64 = 50_000_000;

/// Whether a cell lives next, by whether it lives now and by the set of its live neighbours.
pub type Outcomes = [[bool; 256]; 2];

/// What a program does at the sides of its array, besides what its world says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sides {
    Right,
    /// Its loops leave out the outer cells. Those are dead in the new array.
    OuterCellsDie,
    /// The same, but the new array is a copy of the old.
    OuterCellsStay,
    /// The index -1 is the last, as in Python, but nothing lies beyond the last.
    WrapBackwards,
}

#[derive(Clone)]
pub struct Program {
    pub outcomes: Outcomes,
    pub world: Topology,
    pub sides: Sides,
    /// Whether it has only one array, so that a cell sees the new states of the cells before it.
    pub is_in_place: bool,
    updates_left: Rc<Cell<u64>>,
}

impl Program {
    /// The right program. None if the rule looks beyond the eight neighbours, or alternates.
    pub fn of(rule: &Rule, world: Topology) -> Option<Self> {
        let Dynamics::Local(local) = &rule.dynamics else { return None };
        let outcomes = *local.outcomes();
        (!local.alternates()).then_some(Self {
            outcomes,
            world,
            sides: Sides::Right,
            is_in_place: false,
            updates_left: Rc::new(Cell::new(MOST_UPDATES)),
        })
    }

    /// Runs `cells`, which are counted from the corner of the grid. None if that is too much work.
    pub fn run(&self, cells: &Cells, generations: Generation) -> Option<Cells> {
        let rim = self.world.edge.rim();
        let last = (0..generations)
            .try_fold(cells.translated(-rim, -rim), |cells, _| self.step(&cells))?;
        Some(last.into_translated(rim, rim))
    }

    fn step(&self, cells: &Cells) -> Option<Cells> {
        let area = self.world.extent(cells.bounds().grown(1)).intersection(self.world.habitat());
        let updates = area.width.checked_mul(area.height)?;
        // A step on the smallest grid also takes its time.
        self.updates_left.set(self.updates_left.get().checked_sub(updates as u64 + 20)?);
        let index = |point @ (x, y): (i64, i64)| {
            area.holds(point).then(|| ((y - area.top) * area.width + x - area.left) as usize)
        };
        let mut old = vec![false; updates as usize];
        cells.points().filter_map(index).for_each(|at| old[at] = true);
        let wrap = |index: i64, length: i64| if index < 0 { length - 1 } else { index };
        let mut live = Vec::new();
        let points =
            (area.top..area.bottom()).flat_map(|y| (area.left..area.right()).map(move |x| (x, y)));
        for (at, (x, y)) in points.enumerate() {
            let is_alive = |&(dx, dy): &(i64, i64)| {
                let place = match (self.sides, x + dx, y + dy) {
                    (Sides::WrapBackwards, x, y) => {
                        Some((wrap(x, area.width), wrap(y, area.height)))
                    }
                    (_, x, y) => self.world.resolve(x, y),
                };
                place.and_then(index).is_some_and(|at| old[at])
            };
            let neighbours = RING_OFFSETS
                .iter()
                .rev()
                .fold(0, |set, offset| set << 1 | usize::from(is_alive(offset)));
            let is_outer = !area.grown(-1).holds((x, y));
            let lives = match self.sides {
                Sides::OuterCellsDie if is_outer => false,
                Sides::OuterCellsStay if is_outer => old[at],
                _ => self.outcomes[usize::from(old[at])][neighbours],
            };
            live.extend(lives.then_some((x, y)));
            if self.is_in_place {
                old[at] = lives;
            }
        }
        Some(Cells::from_points(live))
    }
}
