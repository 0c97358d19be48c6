//! The marks of a board as a graph, on which the searches in `chains/` run.
//!
//! Each mark gets a number, its *node*. A *unit* is a set of marks of which exactly one is true:
//! the marks of a cell, or the marks of one digit in a house. Two marks in one unit are *rivals*,
//! since each makes the other false.
//!
//! ```text
//! a row's marks:    12     23     13
//! nodes:            0 1    2 3    4 5
//! units of cells:   {0,1}  {2,3}  {4,5}
//! units of the row: {0,4} for digit 1,  {1,2} for digit 2,  {3,5} for digit 3
//! rivals of node 0: 1 in its cell, and 4 in its row
//! ```

use std::ops::Index;

use super::marks::Marks;
use super::step::Mark;
use crate::sudoku::layout::House;

/// The number of a mark, in reading order.
pub type Node = u16;

/// The number of a unit. The units of cells come first, and then the units of houses.
pub type Unit = u16;

/// A unit's *tally* is the sum of `ONE_MARK + node` over its marks that are not false. The nodes of
/// a unit add up to less than `ONE_MARK`. So the high bits of a tally count the marks, and when one
/// mark is left, the low bits are its node.
pub const ONE_MARK: u32 = 1 << 24;
/// The tally of a unit that has its true mark. It is too large ever to come down to one mark.
pub const SETTLED: u32 = u32::MAX;

/// Many short lists, stored one after another in a single vector.
pub struct Lists<T> {
    items: Vec<T>,
    ends: Vec<u32>,
}

impl<T> Lists<T> {
    fn with_capacity(lists: usize, items: usize) -> Self {
        let mut ends = Vec::with_capacity(lists + 1);
        ends.push(0);
        Self { items: Vec::with_capacity(items), ends }
    }

    /// Makes a list of the items that have been pushed since the last call.
    #[inline]
    fn end_list(&mut self) {
        self.ends.push(self.items.len() as u32);
    }

    pub fn len(&self) -> usize {
        self.ends.len() - 1
    }

    /// The number of items in all the lists.
    pub fn total(&self) -> usize {
        self.items.len()
    }
}

impl<T> Index<u16> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: u16) -> &[T] {
        let ends = &self.ends[usize::from(list)..][..2];
        &self.items[ends[0] as usize..ends[1] as usize]
    }
}

/// The marks of a board, and the links between them.
pub struct Graph {
    /// The mark of each node.
    pub marks: Vec<Mark>,
    /// The members of each unit.
    pub units: Lists<Node>,
    /// The house of each unit, or `None` for the unit of a cell.
    pub houses: Vec<Option<House>>,
    /// For each node, the unit of its cell, then the units of its box and its other houses.
    pub units_of: Lists<Unit>,
    /// For each node, the nodes that it makes false: first in its cell, then in its peers.
    pub rivals: Lists<Node>,
}

impl Graph {
    pub fn of<const W: usize>(marks: &Marks<W>) -> Self {
        let (layout, side, count) = (marks.layout, marks.layout.size.side(), marks.count());
        let mut graph = Self {
            marks: Vec::with_capacity(count),
            units: Lists::with_capacity(2 * count, 4 * count),
            houses: Vec::with_capacity(2 * count),
            units_of: Lists::with_capacity(count, 4 * count),
            rivals: Lists::with_capacity(count, 12 * count),
        };
        let mut nodes = vec![0; marks.cells.len() * side];
        for cell in marks.empty.iter() {
            for digit in marks.cells[cell].iter() {
                nodes[cell * side + digit.index()] = graph.marks.len() as Node;
                graph.units.items.push(graph.marks.len() as Node);
                graph.marks.push((cell, digit));
            }
            graph.units.end_list();
            graph.houses.push(None);
        }
        let (cell_count, mut house_units) =
            (graph.units.len() as Unit, vec![0; layout.houses().len() * side]);
        for house in layout.houses() {
            for (digit, &places) in
                marks.places(house).iter().enumerate().filter(|&(_, &places)| places != 0)
            {
                let cells = crate::bits::ones(places).map(|at| layout.cells(house)[at]);
                house_units[house * side + digit] = graph.units.len() as Unit;
                graph.units.items.extend(cells.map(|cell| nodes[cell * side + digit]));
                graph.units.end_list();
                graph.houses.push(Some(house));
            }
        }
        for (unit, cell) in (0..cell_count).zip(marks.empty.iter()) {
            let (own, houses) = (&graph.units[unit], layout.houses_of(cell));
            for (&node, digit) in own.iter().zip(marks.cells[cell].iter()) {
                graph.units_of.items.push(unit);
                graph.rivals.items.extend(own.iter().filter(|&&other| other != node));
                let mut unseen = marks.cells_with(digit) & marks.peers(cell);
                for &house in [houses[2], houses[0], houses[1]].iter().chain(&houses[3..]) {
                    graph.units_of.items.push(house_units[house * side + digit.index()]);
                    for peer in (unseen & marks.house(house)).iter() {
                        graph.rivals.items.push(nodes[peer * side + digit.index()]);
                    }
                    unseen = unseen - marks.house(house);
                }
                // A cage or a knight's move may keep further cells apart.
                graph
                    .rivals
                    .items
                    .extend(unseen.iter().map(|peer| nodes[peer * side + digit.index()]));
                graph.units_of.end_list();
                graph.rivals.end_list();
            }
        }
        graph
    }

    pub fn nodes(&self) -> std::ops::Range<Node> {
        0..self.marks.len() as Node
    }

    pub fn mark(&self, node: Node) -> Mark {
        self.marks[usize::from(node)]
    }

    /// The rivals of `node` in other cells, which all have its digit.
    #[inline]
    pub fn rivals_elsewhere(&self, node: Node) -> &[Node] {
        &self.rivals[node][self.units[self.units_of[node][0]].len() - 1..]
    }
}
