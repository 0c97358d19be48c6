//! Chains: what follows if a mark is taken to be true or false.
//!
//! A *unit* is a set of marks of which exactly one is true: those of a cell, or of one digit in a
//! house. Two rules follow. A true mark makes the others in its units false: a *weak link*. And when
//! all marks of a unit but one are false, that one is true: a *strong link*.

pub mod alternating;
pub mod forcing;
mod net;

use std::ops::Index;

use super::marks::Marks;
use super::step::Mark;
use crate::sudoku::layout::House;

/// The number of a mark, in reading order.
type Node = u16;

/// Many short lists in one.
struct Lists<T> {
    items: Vec<T>,
    ends: Vec<u32>,
}

impl<T> Lists<T> {
    fn with_room(lists: usize, items: usize) -> Self {
        let mut ends = Vec::with_capacity(lists + 1);
        ends.push(0);
        Self { items: Vec::with_capacity(items), ends }
    }

    /// What has been pushed on `items` since the last call becomes a list.
    #[inline]
    fn close(&mut self) {
        self.ends.push(self.items.len() as u32);
    }

    fn len(&self) -> usize {
        self.ends.len() - 1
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
    marks: Vec<Mark>,
    /// The members of each unit, and its house unless it is a cell.
    units: Lists<Node>,
    houses: Vec<Option<House>>,
    /// For each mark: the unit of its cell, and then those of its box and its other houses.
    units_of: Lists<u16>,
    /// The marks that it makes false: first in its cell, and then in its houses.
    rivals: Lists<Node>,
}

impl Graph {
    pub fn of<const W: usize>(marks: &Marks<W>) -> Self {
        let (layout, side, count) = (marks.layout, marks.layout.size.side(), marks.count());
        let mut graph = Self {
            marks: Vec::with_capacity(count),
            units: Lists::with_room(2 * count, 4 * count),
            houses: Vec::with_capacity(2 * count),
            units_of: Lists::with_room(count, 4 * count),
            rivals: Lists::with_room(count, 12 * count),
        };
        let mut nodes = vec![0; marks.cells.len() * side];
        for cell in marks.empty.iter() {
            for digit in marks.cells[cell].iter() {
                nodes[cell * side + digit.index()] = graph.marks.len() as Node;
                graph.units.items.push(graph.marks.len() as Node);
                graph.marks.push((cell, digit));
            }
            graph.units.close();
            graph.houses.push(None);
        }
        let (cell_count, mut house_units) =
            (graph.units.len() as u16, vec![0; layout.houses().len() * side]);
        for house in layout.houses() {
            for (digit, &places) in marks.places(house).iter().enumerate().filter(|it| *it.1 != 0) {
                let cells = crate::bits::ones(places).map(|at| layout.cells(house)[at]);
                house_units[house * side + digit] = graph.units.len() as u16;
                graph.units.items.extend(cells.map(|cell| nodes[cell * side + digit]));
                graph.units.close();
                graph.houses.push(Some(house));
            }
        }
        for (unit, cell) in (0..cell_count).zip(marks.empty.iter()) {
            let (own, houses) = (&graph.units[unit], layout.houses_of(cell));
            for (&node, digit) in own.iter().zip(marks.cells[cell].iter()) {
                graph.units_of.items.push(unit);
                graph.rivals.items.extend(own.iter().filter(|&&other| other != node));
                let mut unseen = marks.plane(digit) & marks.peers(cell);
                for &house in [houses[2], houses[0], houses[1]].iter().chain(&houses[3..]) {
                    graph.units_of.items.push(house_units[house * side + digit.index()]);
                    for peer in (unseen & marks.house(house)).iter() {
                        graph.rivals.items.push(nodes[peer * side + digit.index()]);
                    }
                    unseen = unseen - marks.house(house);
                }
                graph.units_of.close();
                graph.rivals.close();
            }
        }
        graph
    }

    fn nodes(&self) -> std::ops::Range<Node> {
        0..self.marks.len() as Node
    }

    fn mark(&self, node: Node) -> Mark {
        self.marks[usize::from(node)]
    }

    /// The [`rivals`](Self::rivals) that have its digit.
    #[inline]
    fn rivals_elsewhere(&self, node: Node) -> &[Node] {
        &self.rivals[node][self.units[self.units_of[node][0]].len() - 1..]
    }
}
