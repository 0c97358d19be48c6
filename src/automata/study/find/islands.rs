//! Splits the cells of a world into *islands*, groups of cells that are near each other, by flood
//! fill.
//!
//! Live cells are numbered in reading order, and the lists here are indexed by that number.

use foldhash::HashMap;

use crate::automata::world::{Cells, State, Topology};
use crate::text::{Fault, require};

const MOST_CELLS: u64 = 1 << 27;

pub type Point = (i64, i64);

/// Cells in reading order, each as its offset (y, x) from the first cell, and its state.
pub type Shape = Vec<(Point, State)>;

/// An island is known by the number of its first cell.
pub type Island = u32;

const UNSEEN: Island = Island::MAX;

pub struct Islands {
    world: Topology,
    /// For the (x, y) of each word: its bits, and the number of its first live cell.
    words: HashMap<Point, (u64, u32)>,
    /// The state of each cell.
    states: Vec<State>,
    /// The island of each cell.
    islands: Vec<Island>,
    /// The number of cells in each island that is small enough to matter.
    sizes: HashMap<Island, usize>,
}

impl Islands {
    /// Two cells are in one island if they are at most `margin` apart in both x and y. `visit` is
    /// called for each island of up to `largest` cells, with its shape and the position of the
    /// shape's first cell. A shape continues unbroken across a joined edge, so the position may be
    /// outside the world.
    pub fn of(
        cells: &Cells,
        world: Topology,
        margin: i64,
        largest: usize,
        mut visit: impl FnMut(&Shape, Point),
    ) -> Result<Self, Fault> {
        require!(cells.population() <= MOST_CELLS, "a search is limited to 2^27 live cells");
        let (mut words, mut count) = (HashMap::default(), 0);
        for word in cells.words() {
            words.insert((word.x, word.y), (word.bits, count));
            count += word.bits.count_ones();
        }
        let (states, islands) = (cells.states().collect(), vec![UNSEEN; count as usize]);
        let mut this = Self { world, words, states, islands, sizes: HashMap::default() };
        let (mut due, mut shape) = (Vec::new(), Shape::new());
        for (island, start) in (0..).zip(cells.points()) {
            if this.islands[island as usize] != UNSEEN {
                continue;
            }
            this.islands[island as usize] = island;
            due.push((start, island as usize));
            shape.clear();
            while let Some(((x, y), number)) = due.pop() {
                if shape.len() <= largest {
                    shape.push(((y, x), this.states[number]));
                }
                for y in y - margin..=y + margin {
                    for x in x - margin..=x + margin {
                        if let Some(near) = this.number((x, y))
                            && this.islands[near] == UNSEEN
                        {
                            this.islands[near] = island;
                            due.push(((x, y), near));
                        }
                    }
                }
            }
            if shape.len() <= largest {
                this.sizes.insert(island, shape.len());
                let first = normalise(&mut shape);
                visit(&shape, first);
            }
        }
        Ok(this)
    }

    /// The number of the live cell at a point.
    fn number(&self, (x, y): Point) -> Option<usize> {
        let (x, y) = self.world.resolve(x, y)?;
        let (bits, first) = self.words.get(&(x & !63, y))?;
        let bit = 1 << (x & 63);
        (bits & bit != 0).then(|| (first + (bits & (bit - 1)).count_ones()) as usize)
    }

    /// The islands that consist of exactly these cells, in ascending order. None if one of the
    /// cells is missing or in another state, or if their islands have further cells.
    pub fn made_of(&self, cells: impl Iterator<Item = (Point, State)>) -> Option<Vec<Island>> {
        let number = |(point, state)| self.number(point).filter(|&cell| self.states[cell] == state);
        let mut numbers = cells.map(number).collect::<Option<Vec<_>>>()?;
        let wanted = numbers.len();
        // In a small world, two points may be one cell.
        numbers.sort_unstable();
        numbers.dedup();
        let mut islands = Vec::from_iter(numbers.iter().map(|&cell| self.islands[cell]));
        islands.sort_unstable();
        islands.dedup();
        let size: usize = islands.iter().map(|island| self.sizes.get(island)).sum::<Option<_>>()?;
        (size == wanted && numbers.len() == wanted).then_some(islands)
    }
}

/// Turns cells that are given as (y, x) into a shape, and returns the (x, y) of its first cell.
pub fn normalise(shape: &mut Shape) -> Point {
    shape.sort_unstable();
    let (top, left) = shape[0].0;
    shape.iter_mut().for_each(|((y, x), _)| (*y, *x) = (*y - top, *x - left));
    (left, top)
}
