//! Exact figures of a quadtree, in time that grows with its nodes and not with its cells.

use num_bigint::{BigInt, BigUint};

use super::{CENTRE_Y, EMPTY, LEAF_LEVEL, Node, Quadtree};
use crate::automata::world::Rect;
use crate::automata::world::cells::FARTHEST;

/// A side of a square.
#[derive(Clone, Copy)]
struct Side {
    /// The indices of the two quarters along this side, and of the other two.
    halves: [[usize; 2]; 2],
    /// How far a cell of a leaf is from this side, given the cell's row and column.
    distance: fn(usize, usize) -> usize,
}

/// Left, top, right and bottom.
const SIDES: [Side; 4] = [
    Side { halves: [[0, 2], [1, 3]], distance: |_, column| column },
    Side { halves: [[0, 1], [2, 3]], distance: |row, _| row },
    Side { halves: [[1, 3], [0, 2]], distance: |_, column| 7 - column },
    Side { halves: [[2, 3], [0, 1]], distance: |row, _| 7 - row },
];

impl Quadtree {
    /// The number of cells in each state from 1 up to `state_count`.
    pub fn counts(&self, state_count: usize) -> Vec<BigUint> {
        let mut counts = vec![BigUint::ZERO; state_count];
        // Going from the root down, each node passes on how often it occurs.
        let mut occurrences = vec![BigUint::ZERO; self.nodes.len()];
        occurrences[self.nodes.len() - 1] = 1u8.into();
        for (id, node) in self.nodes.iter().enumerate().skip(1).rev() {
            let times = std::mem::take(&mut occurrences[id]);
            match *node {
                Node::Branch(quarters) => {
                    quarters.iter().for_each(|&quarter| occurrences[quarter as usize] += &times);
                }
                Node::Leaf(number) => {
                    let mut in_leaf = [0u8; 256];
                    let states = self.leaves[number as usize].as_flattened();
                    states.iter().for_each(|&state| in_leaf[usize::from(state)] += 1);
                    for (count, &cells) in
                        counts.iter_mut().zip(&in_leaf).filter(|&(_, &cells)| cells > 0)
                    {
                        *count += &times * cells;
                    }
                }
            }
        }
        counts.split_off(1)
    }

    /// The left, top, width and height of the bounding box.
    pub fn extent(&self) -> [BigInt; 4] {
        if self.root().0 == EMPTY {
            return Default::default();
        }
        let [left, top, right, bottom] = SIDES.map(|side| self.margin(side));
        let half = BigInt::from(1) << (self.level - 1);
        let (width, height) = (&half * 2 - &left - right, &half * 2 - &top - bottom);
        [left - &half, top - &half + CENTRE_Y, width, height]
    }

    /// The bounding box, if it is within reach of ordinary coordinates.
    pub fn bounds(&self) -> Option<Rect> {
        let [left, top, width, height] = self.extent().map(|number| i64::try_from(number).ok());
        let is_near = |start: i64, length: i64| {
            (-FARTHEST..=FARTHEST).contains(&start) && length <= FARTHEST - start
        };
        let bounds = Rect { left: left?, top: top?, width: width?, height: height? };
        (is_near(bounds.left, bounds.width) && is_near(bounds.top, bounds.height)).then_some(bounds)
    }

    /// The number of empty rows or columns along a side of the root. It descends level by level,
    /// keeping only the distinct nodes with life that are nearest to the side.
    fn margin(&self, side: Side) -> BigInt {
        let (mut nearest, mut margin) = (vec![self.root().0], BigInt::ZERO);
        for level in (LEAF_LEVEL..self.level).rev() {
            let [near, far] = side.halves.map(|half| {
                let quarters = nearest.iter().flat_map(|&id| half.map(|at| self.quarters(id)[at]));
                quarters.filter(|&quarter| quarter != EMPTY).collect::<Vec<_>>()
            });
            if near.is_empty() {
                margin += BigInt::from(1) << level;
            }
            nearest = if near.is_empty() { far } else { near };
            nearest.sort_unstable();
            nearest.dedup();
        }
        let cells = nearest.iter().flat_map(|&id| self.leaf(id).as_flattened().iter().enumerate());
        let distances =
            cells.filter(|cell| *cell.1 != 0).map(|(at, _)| (side.distance)(at / 8, at % 8));
        margin + distances.min().unwrap_or(0)
    }
}
