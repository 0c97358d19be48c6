//! Lists the cells of a quadtree in reading order.

use super::{CENTRE_Y, EMPTY, Id, LEAF_LEVEL, Node, Quadtree};
use crate::automata::cells::{MOST_WORDS, Word};
use crate::automata::{Cells, State};

/// A square of this level is one word wide.
const WORD_LEVEL: u32 = 6;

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

    /// Gives `visit` the top left cell and the highest state of each square of `level` that is not
    /// empty; within a leaf, of each cell. The tree must have [`bounds`](Self::bounds).
    pub fn visit(&self, level: u32, visit: &mut impl FnMut((i64, i64), State)) {
        let mut highest = vec![0; self.nodes.len()];
        for (id, node) in self.nodes.iter().enumerate() {
            highest[id] = match *node {
                Node::Leaf(_) => self.leaf(id as Id).as_flattened().iter().copied().max(),
                Node::Branch(quarters) => {
                    quarters.map(|quarter| highest[quarter as usize]).into_iter().max()
                }
            }
            .unwrap_or(0);
        }
        let corner = -(1 << (self.level - 1));
        let mut due = vec![(self.root().0, self.level, corner, corner + CENTRE_Y)];
        while let Some((id, own_level, x, y)) = due.pop() {
            match own_level {
                _ if id == EMPTY => {}
                _ if own_level <= level => visit((x, y), highest[id as usize]),
                LEAF_LEVEL => {
                    let cells = (0..).zip(self.leaf(id).as_flattened()).filter(|cell| *cell.1 != 0);
                    cells.for_each(|(at, &state)| visit((x + at % 8, y + at / 8), state));
                }
                _ => due.extend((0..).zip(self.quarters(id)).map(|(at, quarter)| {
                    let below = own_level - 1;
                    (quarter, below, x + ((at % 2) << below), y + ((at / 2) << below))
                })),
            }
        }
    }

    /// About how many words [`cells`](Self::cells) gives. It is exact for all but tiny trees.
    pub fn word_count(&self) -> u64 {
        // For each node its level, and either a bit for each row with life or a number of words.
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

    /// Lists a band of squares of one level, each given with its x, whose top row is `top`.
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
