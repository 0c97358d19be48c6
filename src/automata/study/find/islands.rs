//! Splits the cells of a world into islands: groups of cells that are near each other.

use foldhash::HashMap;

use crate::automata::world::{Cells, State, Topology};
use crate::text::{Fault, require};

const MOST_CELLS: u64 = 1 << 27;

pub type Point = (i64, i64);

/// Cells in reading order, as their offset (y, x) from the first, and their state.
pub type Shape = Vec<(Point, State)>;

/// The number of an island, which is that of its first cell.
pub type Island = u32;

const UNSEEN: Island = Island::MAX;

pub struct Islands {
    world: Topology,
    /// By the place of each word: its bits, and the number of its first cell.
    words: HashMap<Point, (u64, u32)>,
    /// By the number of each cell.
    states: Vec<State>,
    islands: Vec<Island>,
    sizes: HashMap<Island, usize>,
}

impl Islands {
    /// Cells belong together if they are at most `margin` apart, across and down. `visit` is told
    /// of each island of up to `largest` cells: its shape, and where the first cell of that is.
    /// Across a joined edge a shape goes on unbroken, so that may be outside the world.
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

    /// The islands that are just these cells, in rising order. None if some cell is not there, or
    /// is near one that is not among them.
    pub fn made_of(&self, cells: impl Iterator<Item = (Point, State)>) -> Option<Vec<Island>> {
        let number = |(point, state)| self.number(point).filter(|&it| self.states[it] == state);
        let mut numbers = cells.map(number).collect::<Option<Vec<_>>>()?;
        let wanted = numbers.len();
        // In a small world, two points may be one cell.
        numbers.sort_unstable();
        numbers.dedup();
        let mut islands = Vec::from_iter(numbers.iter().map(|&it| self.islands[it]));
        islands.sort_unstable();
        islands.dedup();
        let size: usize = islands.iter().map(|it| self.sizes.get(it)).sum::<Option<_>>()?;
        (size == wanted && numbers.len() == wanted).then_some(islands)
    }
}

/// Makes a shape of cells that are given as (y, x), and returns where its first cell was.
pub fn normalise(shape: &mut Shape) -> Point {
    shape.sort_unstable();
    let (top, left) = shape[0].0;
    shape.iter_mut().for_each(|((y, x), _)| (*y, *x) = (*y - top, *x - left));
    (left, top)
}
