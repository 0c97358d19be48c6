//! The outline of a cage, a little inside its cells.
//!
//! It is traced as one would walk round a room with the left hand on the wall. At the end of each
//! cell's wall the walk turns right, turns left, or goes straight on.

use std::collections::BTreeSet;

use kurbo::{BezPath, Vec2};

use super::grid::Grid;
use crate::figure::drawing::polygon;
use crate::sudoku::Size;
use crate::sudoku::size::Cell;

/// Up, right, down and left, in rows and columns. Each is a right turn from the one before.
const WAYS: [(isize, isize); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

/// `inset` is a share of a cell.
pub fn outline(cells: &[Cell], inset: f64, grid: Grid) -> BezPath {
    let inside =
        |cell, way: usize| grid.size.step(cell, WAYS[way]).filter(|next| cells.contains(next));
    let vector = |way: usize| grid.pitch * Vec2::new(WAYS[way].1 as f64, WAYS[way].0 as f64);
    let walls = cells.iter().flat_map(|&cell| (0..4).map(move |way| (cell, way)));
    let mut walls = BTreeSet::from_iter(walls.filter(|&(cell, way)| inside(cell, way).is_none()));
    let mut path = BezPath::new();
    while let Some(&(mut cell, mut wall)) = walls.first() {
        let mut corners = Vec::new();
        while walls.remove(&(cell, wall)) {
            let ahead = (wall + 1) % 4;
            let beside_wall = grid.centre(cell) + (0.5 - inset) * vector(wall);
            match inside(cell, ahead).map(|next| (next, inside(next, wall))) {
                None => {
                    corners.push(beside_wall + (0.5 - inset) * vector(ahead));
                    wall = ahead;
                }
                Some((_, Some(round_the_corner))) => {
                    corners.push(beside_wall + (0.5 + inset) * vector(ahead));
                    (cell, wall) = (round_the_corner, (wall + 3) % 4);
                }
                Some((next, None)) => cell = next,
            }
        }
        path.extend(polygon(corners));
    }
    path
}

/// The first cell of each connected piece of `cells`.
pub fn pieces(cells: &[Cell], size: Size) -> Vec<Cell> {
    let (mut left, mut firsts) = (BTreeSet::from_iter(cells.iter().copied()), Vec::new());
    while let Some(first) = left.pop_first() {
        let mut edge = vec![first];
        while let Some(cell) = edge.pop() {
            edge.extend(size.neighbours(cell).filter(|neighbour| left.remove(neighbour)));
        }
        firsts.push(first);
    }
    firsts
}
