//! Alternating chains: strong and weak links in turn, with a strong one at each end.
//!
//! ```text
//! (5)r1c2 = (5)r1c7 - (5=3)r4c7 - (3=5)r4c1
//! ```
//!
//! That is Eureka notation: `=` is a strong link, and `-` a weak one. If r1c2 is not 5, then r1c7
//! is, so r4c7 is 3, so r4c1 is 5. One end or the other is true, and a mark that sees both is
//! false. If the ends see each other the chain is a *cycle*, in which every second mark is true.
//!
//! An X-chain keeps to one digit. In a Y-cycle each strong link is a cell with two marks.
//!
//! The search is breadth first, from all marks at once. Level N has a row of bits for each mark:
//! the marks that it makes true within N strong links, if it is false itself.
//!
//! ```text
//! level 1:  row[a] = the marks b with a = b
//! level N:  row[a] = its row in level N - 1, and the rows there of all c with a = b - c
//! ```
//!
//! Each mark also has a row of *goals*: the marks at which a chain from it would remove something.
//! When a goal turns up in a level, the chain is traced back through the levels before.

use crate::sudoku::cell_set::CellSet;
use crate::sudoku::digits::Digits;
use crate::sudoku::layout::House;
use crate::sudoku::logic::cache::Cache;
use crate::sudoku::logic::graph::{Graph, Node};
use crate::sudoku::logic::marks::{Changes, Marks};
use crate::sudoku::logic::rating::Rating;
use crate::sudoku::logic::step::{Evidence, Mark, Step};

/// A row is cut into blocks of 128 marks. Most boards need only one.
type Block = CellSet<2>;
const BLOCK_BITS: usize = 128;

const MOST_STRONG_LINKS: usize = 64;

/// The links that a chain may use.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Links {
    /// All links lie within houses.
    OfOneDigit,
    /// Strong links lie within cells that have two marks, and weak links within houses.
    OfBivalueCells,
    All,
}

struct Kind {
    technique: &'static str,
    links: Links,
    is_loop: bool,
    /// The rating before the chain's length is added.
    base: Rating,
}

/// The most general kind comes first: if it finds nothing, the other kinds need not be tried.
const KINDS: [Kind; 5] = [
    Kind { technique: "alternating chain", links: Links::All, is_loop: false, base: Rating(70) },
    Kind { technique: "x-cycle", links: Links::OfOneDigit, is_loop: true, base: Rating(65) },
    Kind { technique: "x-chain", links: Links::OfOneDigit, is_loop: false, base: Rating(66) },
    Kind { technique: "y-cycle", links: Links::OfBivalueCells, is_loop: true, base: Rating(65) },
    Kind { technique: "alternating cycle", links: Links::All, is_loop: true, base: Rating(70) },
];

/// Orders chains, with the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    rating: Rating,
    statements: usize,
}

/// Finds the chain or cycle with the lowest [`Cost`].
pub fn find<const W: usize>(marks: &Marks<W>, cache: &Cache<W>, _: Changes<W>) -> Option<Step> {
    let link_graph = LinkGraph::of(cache.graph(marks));
    let (mut best, mut reaches, mut chain_goals) = (None, [None, None, None], None);
    for Kind { technique, links, is_loop, base } in KINDS {
        let cost = |length: usize| {
            let statements = 2 * length + if is_loop { 0 } else { 2 };
            Cost { rating: base.for_chain(statements), statements }
        };
        let reach = reaches[links as usize].get_or_insert_with(|| Reach::new(&link_graph, links));
        let goals = match is_loop {
            true => &link_graph.cycle_goals(links),
            false => &*chain_goals.get_or_insert_with(|| link_graph.chain_goals()),
        };
        let is_better =
            |&length: &usize| best.as_ref().is_none_or(|(best, _)| cost(length) < *best);
        // A shorter Y-cycle is a naked set.
        let shortest = if links == Links::OfBivalueCells { 4 } else { 2 };
        for length in (shortest..=MOST_STRONG_LINKS).take_while(is_better) {
            if !reach.grow_to(length) {
                break;
            }
            let make_step = |chain: Vec<Mark>| {
                let removed = Some(eliminations(marks, &chain, is_loop))
                    .filter(|removed| !removed.is_empty())?;
                let links =
                    chain.as_chunks().0.iter().map(|link| link.map(|mark| vec![mark])).collect();
                Some(Step::removing(
                    technique,
                    cost(length).rating,
                    removed,
                    Evidence::Chain { links, is_loop },
                ))
            };
            if let Some(step) = reach.chains(length, goals).find_map(make_step) {
                best = Some((cost(length), step));
                break;
            }
        }
        // Without a chain of the first and most general kind, there is none of any kind.
        best.as_ref()?;
    }
    best.map(|(_, step)| step)
}

/// The marks that a chain removes. `chain` lists the two ends of each strong link in turn.
fn eliminations<const W: usize>(marks: &Marks<W>, chain: &[Mark], is_loop: bool) -> Vec<Mark> {
    let mut eliminations = Vec::new();
    if is_loop {
        // Sukaku Explainer counts only the marks that a cycle removes from other cells.
        let (links, _) = chain.as_chunks::<2>();
        let across = links.iter().flat_map(|a| links.iter().map(|b| (a[0], b[1])));
        for ((a, digit), (b, _)) in across.filter(|((_, first), (_, second))| first == second) {
            let seeing = marks.peers(a) & marks.peers(b) & marks.cells_with(digit);
            eliminations.extend(seeing.iter().map(|cell| (cell, digit)));
        }
    } else {
        eliminations = seeing_both(marks, chain[0], chain[chain.len() - 1]);
    }
    eliminations.sort_unstable();
    eliminations.dedup();
    eliminations
}

/// The marks that are false if either of two marks is true.
fn seeing_both<const W: usize>(
    marks: &Marks<W>,
    (first_cell, first_digit): Mark,
    last: Mark,
) -> Vec<Mark> {
    let (last_cell, last_digit) = last;
    let sees = |&(cell, digit): &Mark| {
        (cell, digit) != last
            && (cell == last_cell || digit == last_digit && marks.peers(last_cell).contains(cell))
    };
    let in_cell = marks.among(CellSet::only(first_cell), Digits(!Digits::only(first_digit).0));
    in_cell
        .into_iter()
        .chain(marks.among(marks.peers(first_cell), Digits::only(first_digit)))
        .filter(sees)
        .collect()
}

/// A link between two marks, which are given by their positions in [`LinkGraph::nodes`].
type Edge = [u16; 2];

/// The part of the [`Graph`] that a chain can use: the marks that have a strong link, and the links
/// between them.
struct LinkGraph<'a> {
    graph: &'a Graph,
    nodes: Vec<Node>,
    strong: Edges,
    /// A strong link is a weak link too, so each of these lists starts with the strong links.
    weak: Edges,
}

/// Links, sorted by the kind of unit that they lie in.
struct Edges {
    in_cells: Vec<Edge>,
    in_houses: Vec<Edge>,
}

impl Edges {
    fn with_capacity(capacity: usize) -> Self {
        Self { in_cells: Vec::with_capacity(capacity), in_houses: Vec::with_capacity(capacity) }
    }

    /// The list for the links of a unit, given the unit's house.
    #[inline]
    fn list_for(&mut self, house: Option<House>) -> &mut Vec<Edge> {
        if house.is_some() { &mut self.in_houses } else { &mut self.in_cells }
    }
}

/// The links of an [`Edges`] that a search may use.
#[derive(Clone, Copy)]
struct UsableEdges<'a> {
    in_cells: &'a [Edge],
    in_houses: &'a [Edge],
}

impl<'a> UsableEdges<'a> {
    fn all(edges: &'a Edges) -> Self {
        Self { in_cells: &edges.in_cells, in_houses: &edges.in_houses }
    }

    fn only_in_cells(edges: &'a Edges) -> Self {
        Self { in_cells: &edges.in_cells, in_houses: &[] }
    }

    fn only_in_houses(edges: &'a Edges) -> Self {
        Self { in_cells: &[], in_houses: &edges.in_houses }
    }

    #[inline]
    fn lists(self) -> [&'a [Edge]; 2] {
        [self.in_cells, self.in_houses]
    }

    #[inline]
    fn iter(self) -> impl Iterator<Item = &'a Edge> {
        self.in_cells.iter().chain(self.in_houses)
    }
}

impl<'a> LinkGraph<'a> {
    fn of(graph: &'a Graph) -> Self {
        let (mut nodes, mut numbers) =
            (Vec::with_capacity(graph.marks.len()), vec![None; graph.marks.len()]);
        let units = || (0..).zip(&graph.houses).map(|(unit, &house)| (&graph.units[unit], house));
        let pairs = Vec::from_iter(units().filter(|(members, _)| members.len() == 2));
        pairs
            .iter()
            .flat_map(|&(pair, _)| pair)
            .for_each(|&node| numbers[usize::from(node)] = Some(0));
        for (node, number) in graph.nodes().zip(&mut numbers).filter(|(_, number)| number.is_some())
        {
            *number = Some(nodes.len() as u16);
            nodes.push(node);
        }
        let mut strong = Edges::with_capacity(nodes.len());
        let mut weak = Edges::with_capacity(4 * nodes.len());
        let number = |node: &Node| numbers[usize::from(*node)];
        for (pair, house) in pairs {
            let edge = [0, 1].map(|at| number(&pair[at]).unwrap_or(0));
            strong.list_for(house).push(edge);
            weak.list_for(house).push(edge);
        }
        for (members, house) in units().filter(|(members, _)| members.len() > 2) {
            let (mut members, list) = (members.iter().filter_map(number), weak.list_for(house));
            while let Some(first) = members.next() {
                members.clone().for_each(|second| list.push([first, second]));
            }
        }
        Self { graph, nodes, strong, weak }
    }

    /// An empty row for each mark. The first blocks of all rows come first, then all second blocks,
    /// and so on.
    fn rows(&self) -> Vec<Block> {
        vec![Block::NONE; self.nodes.len() * self.nodes.len().div_ceil(BLOCK_BITS)]
    }

    /// A row for each mark, which holds the marks that `edges` join it to.
    fn adjacency_rows(&self, edges: impl Iterator<Item = Edge>) -> Vec<Block> {
        let (mut rows, count) = (self.rows(), self.nodes.len());
        edges.map(|edge| edge.map(usize::from)).for_each(|[a, b]| {
            rows[a / BLOCK_BITS * count + b].insert(a % BLOCK_BITS);
            rows[b / BLOCK_BITS * count + a].insert(b % BLOCK_BITS);
        });
        rows
    }

    /// For each mark, the marks that share a rival with it. A chain between the two removes that
    /// rival.
    fn chain_goals(&self) -> Vec<Block> {
        let (graph, mut goals) = (self.graph, self.rows());
        for (block, goals) in goals.chunks_mut(self.nodes.len().max(1)).enumerate() {
            let mut seen = vec![Block::NONE; graph.marks.len()];
            for (bit, &node) in self.nodes[block * BLOCK_BITS..].iter().take(BLOCK_BITS).enumerate()
            {
                graph.rivals[node].iter().for_each(|&rival| seen[usize::from(rival)].insert(bit));
            }
            for (goal, &node) in goals.iter_mut().zip(&self.nodes) {
                *goal = graph.rivals[node]
                    .iter()
                    .fold(Block::NONE, |all, &rival| all | seen[usize::from(rival)]);
            }
        }
        goals
    }

    /// For each mark, the marks that close a cycle with it by a weak link in a house. If the house
    /// has no third place for the digit, the link removes nothing, and only a Y-cycle is still
    /// worth a look.
    fn cycle_goals(&self, links: Links) -> Vec<Block> {
        let skipped = if links == Links::OfBivalueCells { 0 } else { self.strong.in_houses.len() };
        self.adjacency_rows(self.weak.in_houses[skipped..].iter().copied())
    }
}

/// The breadth-first search over one choice of [`Links`].
struct Reach<'a> {
    link_graph: &'a LinkGraph<'a>,
    strong: UsableEdges<'a>,
    weak: UsableEdges<'a>,
    /// `levels[n]` has a row for each mark: the marks that it makes true within `n + 1` strong
    /// links, if it is false.
    levels: Vec<Vec<Block>>,
}

impl<'a> Reach<'a> {
    fn new(link_graph: &'a LinkGraph<'a>, links: Links) -> Self {
        let LinkGraph { strong, weak, .. } = link_graph;
        let (strong, weak) = match links {
            Links::OfOneDigit => {
                (UsableEdges::only_in_houses(strong), UsableEdges::only_in_houses(weak))
            }
            Links::OfBivalueCells => {
                (UsableEdges::only_in_cells(strong), UsableEdges::only_in_houses(weak))
            }
            Links::All => (UsableEdges::all(strong), UsableEdges::all(weak)),
        };
        Self {
            link_graph,
            strong,
            weak,
            levels: vec![link_graph.adjacency_rows(strong.iter().copied())],
        }
    }

    /// Adds levels until there are `length` of them. Returns false if a new level reaches nothing
    /// new, since no longer chain can then be of use.
    fn grow_to(&mut self, length: usize) -> bool {
        let count = self.link_graph.nodes.len().max(1);
        while self.levels.len() < length {
            let old = &self.levels[self.levels.len() - 1];
            let (mut if_true, mut new) = (self.link_graph.rows(), old.clone());
            for ((old, if_true), new) in
                old.chunks(count).zip(if_true.chunks_mut(count)).zip(new.chunks_mut(count))
            {
                self.weak.lists().iter().for_each(|edges| merge_rows(edges, old, if_true));
                self.strong.lists().iter().for_each(|edges| merge_rows(edges, if_true, new));
            }
            if new == *old {
                return false;
            }
            self.levels.push(new);
        }
        true
    }

    /// A chain from each mark to each of its goals that is first reached after exactly `length`
    /// strong links.
    fn chains(&self, length: usize, goals: &[Block]) -> impl Iterator<Item = Vec<Mark>> {
        let rows = self.levels[length - 1].iter().zip(&self.levels[length - 2]).zip(goals);
        let ends = rows.map(|((&row, &shorter), &goal)| (row - shorter) & goal).enumerate();
        let ends = ends.flat_map(|(at, ends)| ends.iter().map(move |bit| (at, bit)));
        ends.filter_map(move |(at, bit)| self.path(at, bit, length))
    }

    /// Traces the chain from the mark of `row` to the mark of `bit`. Every chain is met from both
    /// of its ends, so this returns `None` for one of the two directions.
    fn path(&self, row: usize, bit: usize, length: usize) -> Option<Vec<Mark>> {
        let (block, start) = (row / self.link_graph.nodes.len(), row % self.link_graph.nodes.len());
        let (mut chain, end) =
            (vec![start as u16], Some(block * BLOCK_BITS + bit).filter(|&end| end >= start)?);
        let next = |edges: UsableEdges<'a>, from: u16| {
            edges
                .iter()
                .filter(move |edge| edge.contains(&from))
                .map(move |edge| edge[0] ^ edge[1] ^ from)
        };
        for rows in self.levels[..length - 1].iter().rev() {
            let leads_there = |&number: &u16| rows[row - start + usize::from(number)].contains(bit);
            let onward = |truth| Some([truth, next(self.weak, truth).find(leads_there)?]);
            chain.extend(next(self.strong, chain[chain.len() - 1]).find_map(onward)?);
        }
        chain.push(end as u16);
        Some(
            chain
                .into_iter()
                .map(|number| {
                    self.link_graph.graph.mark(self.link_graph.nodes[usize::from(number)])
                })
                .collect(),
        )
    }
}

/// For each edge, adds the row of either end in `from` to the row of the other end in `to`.
fn merge_rows(edges: &[Edge], from: &[Block], to: &mut [Block]) {
    let to = &mut to[..from.len()];
    for [a, b] in edges.iter().map(|edge| edge.map(usize::from)) {
        to[a] |= from[b];
        to[b] |= from[a];
    }
}
