//! Lists the cells of a quadtree in reading order, or plots them at a reduced scale.
//!
//! To list them, a row of squares is split into the row of its upper quarters and the row of its
//! lower quarters, without the empty ones, and so on down to the leaves.

use super::{CENTRE_Y, COORDINATE_LEVEL, EMPTY, Id, LEAF_LEVEL, Node, Quadtree};
use crate::automata::world::cells::{MOST_WORDS, Word};
use crate::automata::world::{Cells, Rect, State};

/// A square of this level is one word wide.
const WORD_LEVEL: u32 = 6;

/// Why a quadtree cannot become a list of cells.
#[derive(Debug, PartialEq, Eq)]
pub enum Unlistable {
    TooManyCells,
    TooFar,
}

impl Quadtree {
    pub fn cells(&self) -> Result<Cells, Unlistable> {
        if self.word_count() > MOST_WORDS as u64 {
            return Err(Unlistable::TooManyCells);
        }
        self.bounds().ok_or(Unlistable::TooFar)?;
        let (mut cells, corner) = (Cells::default(), -(1 << (self.level - 1)));
        self.list(&[(corner, self.root().0)], self.level, corner + CENTRE_Y, &mut cells);
        Ok(cells)
    }

    /// Reports the live cells for a picture in which each dot is a square of side `2^shift`. `area`
    /// is measured in dots. For each dot with life, `plot` is called one or more times with a point
    /// in the dot and a state. The highest state that it gets is the highest in the dot.
    pub fn plot(&self, area: Rect, shift: u32, plot: &mut impl FnMut((i64, i64), State)) {
        if self.level > COORDINATE_LEVEL {
            return self.middle().plot(area, shift, plot);
        }
        let highest = self.highest_states();
        let corner = -(1 << (self.level - 1));
        let mut due = vec![(self.root().0, self.level, corner, corner + CENTRE_Y)];
        while let Some((id, level, x, y)) = due.pop() {
            let square = Rect { left: x, top: y, width: 1 << level, height: 1 << level };
            match level {
                _ if id == EMPTY || square.shrunk(shift).intersection(area).is_empty() => {}
                // The tree's centre is one row off the origin, so a node's last row may fall in the
                // next dot.
                _ if level <= shift && level < self.level => {
                    let [upper_rows, last_row] = highest[id as usize];
                    plot((x, y), upper_rows);
                    plot((x, square.bottom() - 1), last_row);
                }
                LEAF_LEVEL => {
                    let cells = (0..).zip(self.leaf(id).as_flattened());
                    cells.for_each(|(at, &state)| plot((x + at % 8, y + at / 8), state));
                }
                _ => due.extend((0..).zip(self.quarters(id)).map(|(at, quarter)| {
                    let below = level - 1;
                    (quarter, below, x + ((at % 2) << below), y + ((at / 2) << below))
                })),
            }
        }
    }

    /// For each node: the highest state in all its rows but the last, and the highest in its last
    /// row.
    fn highest_states(&self) -> Vec<[State; 2]> {
        let highest_of = |states: &[State]| states.iter().copied().max().unwrap_or(0);
        let mut highest = vec![[0; 2]; self.nodes.len()];
        for (id, node) in self.nodes.iter().enumerate() {
            highest[id] = match *node {
                Node::Leaf(_) => {
                    let [upper_rows @ .., last_row] = self.leaf(id as Id);
                    [highest_of(upper_rows.as_flattened()), highest_of(last_row)]
                }
                Node::Branch(quarters) => {
                    let [nw, ne, sw, se] = quarters.map(|quarter| highest[quarter as usize]);
                    [highest_of(&[nw[0], nw[1], ne[0], ne[1], sw[0], se[0]]), sw[1].max(se[1])]
                }
            };
        }
        highest
    }

    /// About how many words [`cells`](Self::cells) gives. It is exact for all but tiny trees.
    pub fn word_count(&self) -> u64 {
        // For each node, its level and its size. Below `WORD_LEVEL` the size has a bit for each row
        // with life, and from there up it is the number of words.
        let mut sizes = vec![(0, 0u64); self.nodes.len()];
        for (id, node) in self.nodes.iter().enumerate().skip(1) {
            let (level, size) = match *node {
                Node::Leaf(_) => {
                    let rows = self.leaf(id as Id).iter().rev();
                    (LEAF_LEVEL, rows.fold(0, |rows, row| rows << 1 | u64::from(*row != [0; 8])))
                }
                Node::Branch(quarters) => {
                    let quarters = quarters.map(|quarter| sizes[quarter as usize]);
                    let below = quarters.iter().fold(0, |level, quarter| level.max(quarter.0));
                    let [nw, ne, sw, se] = quarters.map(|quarter| quarter.1);
                    if below < WORD_LEVEL {
                        (below + 1, nw | ne | (sw | se) << (1 << below))
                    } else {
                        (below + 1, [nw, ne, sw, se].into_iter().fold(0, u64::saturating_add))
                    }
                }
            };
            sizes[id] = (level, if level == WORD_LEVEL { size.count_ones().into() } else { size });
        }
        let (level, size) = sizes[sizes.len() - 1];
        if level < WORD_LEVEL { size.count_ones().into() } else { size }
    }

    /// Lists a row of squares of one level, each given with its x. Their top row of cells is `top`.
    fn list(&self, band: &[(i64, Id)], level: u32, top: i64, cells: &mut Cells) {
        if level == LEAF_LEVEL {
            for row in 0..8 {
                for &(x, id) in band {
                    let (states, shift) = (self.leaf(id)[row], (x & 63) as usize);
                    let bits = u64::from(crate::bits::nonzero(states));
                    let word = Word { y: top + row as i64, x: x & !63, bits: bits << shift };
                    cells.push_with_states(word, |bit| states[bit - shift]);
                }
            }
            return;
        }
        let half = 1 << (level - 1);
        for (west, top) in [(0, top), (2, top + half)] {
            let halves = band.iter().flat_map(|&(x, id)| {
                let quarters = self.quarters(id);
                [(x, quarters[west]), (x + half, quarters[west + 1])]
            });
            let band: Vec<_> = halves.filter(|square| square.1 != EMPTY).collect();
            if !band.is_empty() {
                self.list(&band, level - 1, top, cells);
            }
        }
    }
}
