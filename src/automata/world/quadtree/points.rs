//! Reads single cells of a quadtree that may be too large to list, for `diff` and `find`.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{CENTRE_Y, EMPTY, Id, LEAF_LEVEL, Node, Quadtree};
use crate::automata::world::State;

/// A row and a column, which compare in reading order.
type Place = (i64, i64);

impl Quadtree {
    pub fn state_at(&self, (x, y): (i64, i64)) -> State {
        let (y, top_level) = (y - CENTRE_Y, self.level - 1);
        let above = |at: i64, level: u32| at >> level.min(63);
        if [x, y].iter().any(|&at| !(-1..=0).contains(&above(at, top_level))) {
            return 0;
        }
        // The root is centred, so there a negative number is in the first half.
        let half = |at, level| ((above(at, level) & 1 == 1) != (level == top_level)) as usize;
        let leaf = (LEAF_LEVEL..self.level).rev().fold(self.root().0, |id, level| {
            self.quarters(id)[2 * half(y, level) + half(x, level)]
        });
        self.leaf(leaf)[(y & 7) as usize][(x & 7) as usize]
    }

    /// The live cells in reading order, each found only when it is asked for. None if the tree has
    /// no [`bounds`](Self::bounds).
    pub fn points(&self) -> Option<impl Iterator<Item = (i64, i64)>> {
        self.bounds()?;
        let firsts = self.first_cells();
        // A priority queue of the squares that are still to come, ordered by their next live cell.
        let mut due = BinaryHeap::new();
        let entry = move |id: Id, level: u32, (top, left): Place| {
            let (row, column) = firsts[id as usize];
            Reverse(((top + row, left + column), id, level, (top, left)))
        };
        let ((root, level), corner) = (self.root(), -(1 << (self.level - 1)));
        due.extend((root != EMPTY).then(|| entry(root, level, (corner + CENTRE_Y, corner))));
        Some(std::iter::from_fn(move || {
            loop {
                let Reverse(((y, x), id, level, (top, left))) = due.pop()?;
                if level == LEAF_LEVEL {
                    let next = self.live_in_leaf(id).find(|&cell| cell > (y - top, x - left));
                    let place = next.map(|(row, column)| (top + row, left + column));
                    due.extend(place.map(|place| Reverse((place, id, level, (top, left)))));
                    return Some((x, y));
                }
                let quarters = placed(self.quarters(id), level - 1, (top, left));
                due.extend(quarters.map(|(quarter, corner)| entry(quarter, level - 1, corner)));
            }
        }))
    }

    /// For each node, where its first live cell is.
    fn first_cells(&self) -> Vec<Place> {
        let mut firsts = vec![(0, 0); self.nodes.len()];
        let mut levels = vec![0; self.nodes.len()];
        for (id, node) in self.nodes.iter().enumerate().skip(1) {
            let (level, first) = match *node {
                Node::Leaf(_) => (LEAF_LEVEL, self.live_in_leaf(id as Id).next()),
                Node::Branch(quarters) => {
                    let below = quarters
                        .iter()
                        .fold(0, |level, &quarter| levels[quarter as usize].max(level));
                    let first_of = |(quarter, (top, left)): (Id, Place)| {
                        (top + firsts[quarter as usize].0, left + firsts[quarter as usize].1)
                    };
                    (below + 1, placed(quarters, below, (0, 0)).map(first_of).min())
                }
            };
            (levels[id], firsts[id]) = (level, first.unwrap_or_default());
        }
        firsts
    }

    fn live_in_leaf(&self, id: Id) -> impl Iterator<Item = Place> {
        let cells = (0..).zip(self.leaf(id).as_flattened());
        cells.filter(|cell| *cell.1 != 0).map(|(at, _)| (at / 8, at % 8))
    }
}

/// The quarters that hold life, which are of `level`, each with its top left corner.
fn placed(quarters: [Id; 4], level: u32, (top, left): Place) -> impl Iterator<Item = (Id, Place)> {
    let corners = (0..4).map(move |at| (top + ((at / 2) << level), left + ((at % 2) << level)));
    quarters.into_iter().zip(corners).filter(|&(quarter, _)| quarter != EMPTY)
}
