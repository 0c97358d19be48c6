//! Forcing chains: several lines of reasoning that end alike, or one that ends in a conflict.
//!
//! ```text
//! (1)r1c1 - (1=4)r1c5 - (4)r2c5  ||  (2)r1c1 - (2=4)r2c2 - (4)r2c5  ||  (4)r1c1 - ...
//! ```
//!
//! Whichever digit r1c1 has, r2c5 is not 4. That is a *multiple* chain, and it may also start from each
//! place of a digit in a house. A *dynamic* chain remembers what it has made false, so that a cell
//! or house with more marks becomes a strong link too: `(12=7)r3c3`. It may also show that a mark
//! leads to a conflict, or that the mark and its opposite end alike. *Nishio* is a dynamic chain of
//! one digit that ends in a conflict.
//!
//! Each mark is followed once, which gives a row with the size of the proof of every statement.
//! The proof for a unit is the sum of its marks' rows.

use super::net::{Conflict, Net, Rules, Statement, UNREACHED};
use super::{Graph, Node};
use crate::sudoku::digits::Digits;
use crate::sudoku::logic::marks::{Changes, Marks};
use crate::sudoku::logic::rating::Rating;
use crate::sudoku::logic::step::{Evidence, Premise, Step};

pub fn nishio<const W: usize>(marks: &Marks<W>, changes: Changes<W>) -> Option<Step> {
    let digits = Some(marks.doubtful(changes.digits)).filter(|it| !it.is_empty())?;
    Search::new(marks.graph(), Rules::OneDigit).run(digits)
}

pub fn multiple<const W: usize>(marks: &Marks<W>, _: Changes<W>) -> Option<Step> {
    Search::new(marks.graph(), Rules::Static).run(marks.layout.size.all_digits())
}

pub fn dynamic<const W: usize>(marks: &Marks<W>, _: Changes<W>) -> Option<Step> {
    Search::new(marks.graph(), Rules::Dynamic).run(marks.layout.size.all_digits())
}

#[derive(Clone, Copy)]
enum Proof {
    /// The statement follows whether the mark is true or false.
    Either(Node, Statement),
    /// It follows from each mark of the unit.
    Unit(u16, Statement),
    /// It leads to a conflict.
    Absurd(Statement, Node),
}

struct Search<'a> {
    graph: &'a Graph,
    rules: Rules,
    net: Net<'a>,
    /// With its size and then, to choose among equals, its kind.
    best: Option<((usize, u8), Proof)>,
}

impl<'a> Search<'a> {
    fn new(graph: &'a Graph, rules: Rules) -> Self {
        Self { graph, rules, net: Net::new(graph, rules), best: None }
    }

    fn run(mut self, digits: Digits) -> Option<Step> {
        let (graph, width) = (self.graph, 2 * self.graph.marks.len());
        let (mut rows, mut sums) = (Vec::new(), vec![0; width]);
        let choices = |node: Node| graph.units[graph.units_of[node][0]].len();
        if self.rules != Rules::OneDigit {
            rows.reserve(width * width / 2);
        }
        for node in graph.nodes().filter(|&node| digits.contains(graph.mark(node).1)) {
            self.follow(node.into());
            if self.rules != Rules::OneDigit {
                rows.extend_from_slice(&self.net.sizes);
            }
            // Without a strong link, nothing follows from a false mark.
            if self.rules != Rules::Static
                && graph.units_of[node].iter().any(|&it| graph.units[it].len() == 2)
            {
                self.follow(self.net.falsehood(node));
                if self.rules == Rules::Dynamic && choices(node) > 2 {
                    sums.copy_from_slice(&self.net.sizes);
                    add(&mut sums, &rows[rows.len() - width..]);
                    self.offer_least(&sums, 0, |end| Proof::Either(node, end));
                }
            }
        }
        let row = |node: Node| &rows[usize::from(node) * width..][..width];
        for unit in (0..graph.units.len() as u16).filter(|_| !rows.is_empty()) {
            let members = &graph.units[unit];
            // The scale starts no multiple chain in a cell with two marks.
            if self.rules == Rules::Dynamic || choices(members[0]) > 2 {
                sums.copy_from_slice(row(members[0]));
                members[1..].iter().for_each(|&member| add(&mut sums, row(member)));
                let kind = if graph.houses[usize::from(unit)].is_none() { 1 } else { 2 };
                self.offer_least(&sums, kind, |end| Proof::Unit(unit, end));
            }
        }
        self.best.map(|((size, _), proof)| self.step(size, proof))
    }

    fn follow(&mut self, start: Statement) {
        if let Some(Conflict { node, size }) =
            self.net.follow(start).filter(|_| self.rules != Rules::Static)
            && self.is_better((size, 3))
        {
            self.best = Some(((size, 3), Proof::Absurd(start, node)));
        }
    }

    fn is_better(&self, rank: (usize, u8)) -> bool {
        self.best.is_none_or(|(best, _)| rank < best)
    }

    fn offer_least(&mut self, sizes: &[u8], kind: u8, proof: impl Fn(Statement) -> Proof) {
        let least = sizes.iter().fold(UNREACHED, |least, &size| least.min(size));
        if least < UNREACHED && self.is_better((least.into(), kind)) {
            let end = sizes.iter().position(|&size| size == least);
            self.best = end.map(|end| ((least.into(), kind), proof(end)));
        }
    }

    fn step(&mut self, size: usize, proof: Proof) -> Step {
        let (graph, net) = (self.graph, &mut self.net);
        let (claim, evidence) = match proof {
            Proof::Absurd(start, node) => {
                let branch = net.branch(start, &[node.into(), net.falsehood(node)]);
                let opposite = (start + graph.marks.len()) % (2 * graph.marks.len());
                (net.claim(opposite), Evidence::Contradiction(branch))
            }
            Proof::Either(node, end) => {
                let branches =
                    [node.into(), net.falsehood(node)].map(|start| net.branch(start, &[end]));
                (
                    net.claim(end),
                    Evidence::Forcing { premise: Premise::Either, branches: branches.into() },
                )
            }
            Proof::Unit(unit, end) => {
                let branches =
                    graph.units[unit].iter().map(|&it| net.branch(it.into(), &[end])).collect();
                let premise = graph.houses[usize::from(unit)].map_or(Premise::Cell, Premise::House);
                (net.claim(end), Evidence::Forcing { premise, branches })
            }
        };
        let (technique, base) = match self.rules {
            Rules::OneDigit => ("nishio", 75),
            Rules::Static => ("multiple chains", 80),
            Rules::Dynamic => ("dynamic chains", 85),
        };
        match (claim.is_true, Rating(base).for_chain(size)) {
            (true, rating) => Step::placing(technique, rating, claim.mark, evidence),
            (false, rating) => Step::removing(technique, rating, vec![claim.mark], evidence),
        }
    }
}

fn add(sums: &mut [u8], sizes: &[u8]) {
    sums.iter_mut().zip(sizes).for_each(|(sum, &size)| *sum = sum.saturating_add(size));
}
