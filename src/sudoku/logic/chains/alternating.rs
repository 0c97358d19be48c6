//! Alternating chains: strong and weak links in turn, with a strong one at each end.
//!
//! ```text
//! (5)r1c2 = (5)r1c7 - (5=3)r4c7 - (3=5)r4c1
//! ```
//!
//! That is Eureka notation: `=` is a strong link, and `-` a weak one. If r1c2 is not 5, then r1c7 is,
//! so r4c7 is 3, so r4c1 is 5. One end or the other is true, and a mark that sees both is false.
//! If the ends see each other the chain is a *cycle*, in which every second mark is true.
//!
//! An X-chain keeps to one digit. In a Y-cycle each strong link is a cell with two marks.
//!
//! The search is breadth first from all marks at once. For each mark and each number of strong links,
//! a row of bits says which marks are true if it is false. That row is the union of a few in the level before.

use super::{Graph, Node};
use crate::sudoku::cell_set::CellSet;
use crate::sudoku::digits::Digits;
use crate::sudoku::logic::marks::{Changes, Marks};
use crate::sudoku::logic::rating::Rating;
use crate::sudoku::logic::step::{Evidence, Mark, Step};

/// A row is cut into blocks of 128 marks. Most boards need only one.
type Block = CellSet<2>;
const BLOCK: usize = 128;

/// A chain has at most so many strong links.
const LONGEST: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Links {
    OneDigit,
    Pairs,
    All,
}

/// Each has a name, its links, whether it is a cycle, and its rating before its length counts.
/// The first goes first, since without it there is none of the others.
const KINDS: [(&str, Links, bool, u8); 5] = [
    ("alternating chain", Links::All, false, 70),
    ("x-cycle", Links::OneDigit, true, 65),
    ("x-chain", Links::OneDigit, false, 66),
    ("y-cycle", Links::Pairs, true, 65),
    ("alternating cycle", Links::All, true, 70),
];

pub fn find<const W: usize>(marks: &Marks<W>, _: Changes<W>) -> Option<Step> {
    let web = Web::of(marks.graph());
    let (mut best, mut reaches, mut chain_goals) = (None, [None, None, None], None);
    for (technique, links, is_loop, base) in KINDS {
        let cost = |length: usize| {
            let statements = 2 * length + if is_loop { 0 } else { 2 };
            (Rating(base).for_chain(statements), statements)
        };
        let reach = reaches[links as usize].get_or_insert_with(|| Reach::new(&web, links));
        let goals = match is_loop {
            true => &web.cycle_goals(links),
            false => &*chain_goals.get_or_insert_with(|| web.chain_goals()),
        };
        let is_better =
            |&length: &usize| best.as_ref().is_none_or(|(best, _)| cost(length) < *best);
        // A shorter Y-cycle is a naked set.
        let shortest = if links == Links::Pairs { 4 } else { 2 };
        for length in (shortest..=LONGEST).take_while(is_better) {
            if !reach.grow_to(length) {
                break;
            }
            let use_it = |chain: Vec<Mark>| {
                let removed = Some(victims(marks, &chain, is_loop)).filter(|it| !it.is_empty())?;
                let links =
                    chain.as_chunks().0.iter().map(|link| link.map(|it| vec![it])).collect();
                Some(Step::removing(
                    technique,
                    cost(length).0,
                    removed,
                    Evidence::Chain { links, is_loop },
                ))
            };
            if let Some(step) = reach.chains(length, goals).find_map(use_it) {
                best = Some((cost(length), step));
                break;
            }
        }
        best.as_ref()?;
    }
    best.map(|best| best.1)
}

fn victims<const W: usize>(marks: &Marks<W>, chain: &[Mark], is_loop: bool) -> Vec<Mark> {
    let mut victims = Vec::new();
    if is_loop {
        // The scale counts only what a cycle removes from other cells.
        let (links, _) = chain.as_chunks::<2>();
        let across = links.iter().flat_map(|a| links.iter().map(|b| (a[0], b[1])));
        for ((a, digit), (b, _)) in across.filter(|(a, b)| a.1 == b.1) {
            let seeing = marks.peers(a) & marks.peers(b) & marks.plane(digit);
            victims.extend(seeing.iter().map(|cell| (cell, digit)));
        }
    } else {
        victims = seeing_both(marks, chain[0], chain[chain.len() - 1]);
    }
    victims.sort_unstable();
    victims.dedup();
    victims
}

fn seeing_both<const W: usize>(marks: &Marks<W>, a: Mark, b: Mark) -> Vec<Mark> {
    let sees =
        |it: &Mark| *it != b && (it.0 == b.0 || it.1 == b.1 && marks.peers(b.0).contains(it.0));
    let in_cell = marks.among(CellSet::only(a.0), Digits(!Digits::only(a.1).0));
    in_cell
        .into_iter()
        .chain(marks.among(marks.peers(a.0), Digits::only(a.1)))
        .filter(sees)
        .collect()
}

/// Two marks by their numbers in a [`Web`].
type Edge = [u16; 2];

/// The marks that have a strong link, since a chain has no others.
struct Web<'a> {
    graph: &'a Graph,
    nodes: Vec<Node>,
    /// The links within a cell, and those within a house. The weak ones start with the strong.
    strong: [Vec<Edge>; 2],
    weak: [Vec<Edge>; 2],
}

impl<'a> Web<'a> {
    fn of(graph: &'a Graph) -> Self {
        let (mut nodes, mut numbers) =
            (Vec::with_capacity(graph.marks.len()), vec![None; graph.marks.len()]);
        let units = || {
            (0..)
                .zip(&graph.houses)
                .map(|(unit, house)| (&graph.units[unit], usize::from(house.is_some())))
        };
        let pairs = Vec::from_iter(units().filter(|it| it.0.len() == 2));
        pairs.iter().flat_map(|it| it.0).for_each(|&node| numbers[usize::from(node)] = Some(0));
        for (node, number) in graph.nodes().zip(&mut numbers).filter(|it| it.1.is_some()) {
            *number = Some(nodes.len() as u16);
            nodes.push(node);
        }
        let [mut strong, mut weak] =
            [1, 4].map(|each| [(); 2].map(|()| Vec::with_capacity(each * nodes.len())));
        let number = |node: &Node| numbers[usize::from(*node)];
        for (pair, kind) in pairs {
            let edge = [0, 1].map(|at| number(&pair[at]).unwrap_or(0));
            strong[kind].push(edge);
            weak[kind].push(edge);
        }
        for (members, kind) in units().filter(|it| it.0.len() > 2) {
            let mut members = members.iter().filter_map(number);
            while let Some(first) = members.next() {
                members.clone().for_each(|second| weak[kind].push([first, second]));
            }
        }
        Self { graph, nodes, strong, weak }
    }

    /// An empty row for each mark: all of the first block, then all of the next.
    fn rows(&self) -> Vec<Block> {
        vec![Block::NONE; self.nodes.len() * self.nodes.len().div_ceil(BLOCK)]
    }

    /// Puts each end of the edges in the row of the other.
    fn joined(&self, edges: impl Iterator<Item = Edge>) -> Vec<Block> {
        let (mut rows, count) = (self.rows(), self.nodes.len());
        edges.map(|edge| edge.map(usize::from)).for_each(|[a, b]| {
            rows[a / BLOCK * count + b].insert(a % BLOCK);
            rows[b / BLOCK * count + a].insert(b % BLOCK);
        });
        rows
    }

    /// For each mark, those in which a chain from it must end to remove a third that sees both.
    fn chain_goals(&self) -> Vec<Block> {
        let (graph, mut goals) = (self.graph, self.rows());
        for (block, goals) in goals.chunks_mut(self.nodes.len().max(1)).enumerate() {
            let mut seen = vec![Block::NONE; graph.marks.len()];
            for (bit, &node) in self.nodes[block * BLOCK..].iter().take(BLOCK).enumerate() {
                graph.rivals[node].iter().for_each(|&it| seen[usize::from(it)].insert(bit));
            }
            for (goal, &node) in goals.iter_mut().zip(&self.nodes) {
                *goal = graph.rivals[node]
                    .iter()
                    .fold(Block::NONE, |all, &it| all | seen[usize::from(it)]);
            }
        }
        goals
    }

    /// The same for a cycle. Only a Y-cycle is worth a look if its ends have no third in their house.
    fn cycle_goals(&self, links: Links) -> Vec<Block> {
        let weak = &self.weak[1][if links == Links::Pairs { 0 } else { self.strong[1].len() }..];
        self.joined(weak.iter().copied())
    }
}

struct Reach<'a> {
    web: &'a Web<'a>,
    strong: &'a [Vec<Edge>],
    weak: &'a [Vec<Edge>],
    /// The rows of what is true if a mark is false: within one strong link, two, and so on.
    levels: Vec<Vec<Block>>,
}

impl<'a> Reach<'a> {
    fn new(web: &'a Web<'a>, links: Links) -> Self {
        let (strong, weak) = match links {
            Links::OneDigit => (&web.strong[1..], &web.weak[1..]),
            Links::Pairs => (&web.strong[..1], &web.weak[1..]),
            Links::All => (&web.strong[..], &web.weak[..]),
        };
        Self { web, strong, weak, levels: vec![web.joined(strong.iter().flatten().copied())] }
    }

    /// False if so many links would add nothing to one fewer.
    fn grow_to(&mut self, length: usize) -> bool {
        let count = self.web.nodes.len().max(1);
        while self.levels.len() < length {
            let old = &self.levels[self.levels.len() - 1];
            let (mut if_true, mut new) = (self.web.rows(), old.clone());
            for ((old, if_true), new) in
                old.chunks(count).zip(if_true.chunks_mut(count)).zip(new.chunks_mut(count))
            {
                self.weak.iter().for_each(|edges| carry(edges, old, if_true));
                self.strong.iter().for_each(|edges| carry(edges, if_true, new));
            }
            if new == *old {
                return false;
            }
            self.levels.push(new);
        }
        true
    }

    /// A chain from each mark to each of its goals that takes just so many strong links.
    fn chains(&self, length: usize, goals: &[Block]) -> impl Iterator<Item = Vec<Mark>> {
        let rows = self.levels[length - 1].iter().zip(&self.levels[length - 2]).zip(goals);
        let ends = rows.map(|((&row, &shorter), &goal)| (row - shorter) & goal).enumerate();
        let ends = ends.flat_map(|(at, ends)| ends.iter().map(move |bit| (at, bit)));
        ends.filter_map(move |(at, bit)| self.path(at, bit, length))
    }

    /// From the mark of a row to that of one of its bits. None if they are in the wrong order, since
    /// the same chain is also met from its other end.
    fn path(&self, row: usize, bit: usize, length: usize) -> Option<Vec<Mark>> {
        let (block, start) = (row / self.web.nodes.len(), row % self.web.nodes.len());
        let (mut chain, end) =
            (vec![start as u16], Some(block * BLOCK + bit).filter(|&end| end >= start)?);
        let next = |edges: &'a [Vec<Edge>], from: u16| {
            edges
                .iter()
                .flatten()
                .filter(move |it| it.contains(&from))
                .map(move |it| it[0] ^ it[1] ^ from)
        };
        for rows in self.levels[..length - 1].iter().rev() {
            let leads_there = |&it: &u16| rows[row - start + usize::from(it)].contains(bit);
            let onward = |truth| Some([truth, next(self.weak, truth).find(leads_there)?]);
            chain.extend(next(self.strong, chain[chain.len() - 1]).find_map(onward)?);
        }
        chain.push(end as u16);
        Some(
            chain
                .into_iter()
                .map(|it| self.web.graph.mark(self.web.nodes[usize::from(it)]))
                .collect(),
        )
    }
}

/// Adds to the row of each end of an edge that of the other.
fn carry(edges: &[Edge], from: &[Block], to: &mut [Block]) {
    let to = &mut to[..from.len()];
    for [a, b] in edges.iter().map(|edge| edge.map(usize::from)) {
        to[a] |= from[b];
        to[b] |= from[a];
    }
}
