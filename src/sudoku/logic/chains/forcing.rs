//! Forcing chains: several lines of reasoning that end alike, or one that ends in a conflict.
//!
//! ```text
//! (1)r1c1 - (1=4)r1c5 - (4)r2c5  ||  (2)r1c1 - (2=4)r2c2 - (4)r2c5  ||  (4)r1c1 - ...
//! ```
//!
//! Whichever digit r1c1 has, r2c5 is not 4. That is a *multiple* chain, and it may also start from
//! each place of a digit in a house. A *dynamic* chain remembers what it has made false, so that a
//! cell or house with more marks becomes a strong link too: `(12=7)r3c3`. It may also show that a
//! mark leads to a conflict, or that the mark and its opposite end alike. *Nishio* is a dynamic
//! chain of one digit that ends in a conflict.
//!
//! Each mark is assumed once, which gives a row with the size of the proof of every statement. A
//! statement follows from a whole unit if it follows from each of the unit's marks, and the size of
//! that proof is the sum of their rows. The smallest proof of all becomes the step.
//!
//! ```text
//! statement:          A    B    C
//! if r1c1 is 1:       4    -    6        A dash is a statement that does not follow.
//! if r1c1 is 2:       -    2    4
//! whatever r1c1 is:   -    -   10        So C holds.
//! ```

use super::propagation::{Conflict, Propagator, Rules, Statement, UNREACHED};
use super::widened;
use crate::sudoku::digits::Digits;
use crate::sudoku::logic::cache::Cache;
use crate::sudoku::logic::graph::{Graph, Node, Unit};
use crate::sudoku::logic::marks::{Changes, Marks};
use crate::sudoku::logic::rating::Rating;
use crate::sudoku::logic::step::{Evidence, Premise, Step};

pub fn nishio<const W: usize>(
    marks: &Marks<W>,
    cache: &Cache<W>,
    changes: Changes<W>,
) -> Option<Step> {
    let digits =
        Some(cache.uncovered_digits(marks, changes.digits)).filter(|digits| !digits.is_empty())?;
    Search::new(cache.graph(marks), Rules::OneDigit).run(digits).map(|step| widened(step, marks))
}

pub fn multiple<const W: usize>(marks: &Marks<W>, cache: &Cache<W>, _: Changes<W>) -> Option<Step> {
    let step =
        Search::new(cache.graph(marks), Rules::Static).run(marks.layout.size.all_digits())?;
    let mut step = widened(step, marks);
    // Sukaku Explainer removes marks in reading order, and can lose the chain once it has thinned
    // the cell where that starts. To rate as it does, the marks beyond that cell have to wait.
    if let (Evidence::Forcing { branches, .. }, Some(&(first, _))) =
        (&step.evidence, step.removed.first())
    {
        let start = branches[0].start.mark.0;
        step.removed.retain(|&(cell, _)| first >= start || cell <= start);
    }
    Some(step)
}

pub fn dynamic<const W: usize>(marks: &Marks<W>, cache: &Cache<W>, _: Changes<W>) -> Option<Step> {
    let step =
        Search::new(cache.graph(marks), Rules::Dynamic).run(marks.layout.size.all_digits())?;
    Some(widened(step, marks))
}

#[derive(Clone, Copy)]
enum Proof {
    /// The statement follows whether the mark is true or false.
    Either(Node, Statement),
    /// The statement follows from each mark of the unit.
    Unit(Unit, Statement),
    /// The statement makes the mark both true and false, so the statement is wrong.
    Contradiction(Statement, Node),
}

/// The kinds of proof. Of two proofs of one size, the earlier kind wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Either,
    Cell,
    House,
    Contradiction,
}

/// Orders proofs, with the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// The number of statements in the proof.
    size: usize,
    kind: Kind,
}

struct Search<'a> {
    graph: &'a Graph,
    rules: Rules,
    propagator: Propagator<'a>,
    best: Option<(Rank, Proof)>,
}

impl<'a> Search<'a> {
    fn new(graph: &'a Graph, rules: Rules) -> Self {
        Self { graph, rules, propagator: Propagator::new(graph, rules), best: None }
    }

    /// Assumes each mark of `digits` in turn, and returns the step with the best proof.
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
                rows.extend_from_slice(&self.propagator.sizes);
            }
            // Without a strong link, nothing follows from a false mark.
            if self.rules != Rules::Static
                && graph.units_of[node].iter().any(|&unit| graph.units[unit].len() == 2)
            {
                self.follow(self.propagator.falsehood(node));
                if self.rules == Rules::Dynamic && choices(node) > 2 {
                    sums.copy_from_slice(&self.propagator.sizes);
                    add(&mut sums, &rows[rows.len() - width..]);
                    self.offer_smallest(&sums, Kind::Either, |end| Proof::Either(node, end));
                }
            }
        }
        let row = |node: Node| &rows[usize::from(node) * width..][..width];
        for unit in (0..graph.units.len() as Unit).filter(|_| !rows.is_empty()) {
            let members = &graph.units[unit];
            // Sukaku Explainer starts no multiple chain in a cell with two marks.
            if self.rules == Rules::Dynamic || choices(members[0]) > 2 {
                sums.copy_from_slice(row(members[0]));
                members[1..].iter().for_each(|&member| add(&mut sums, row(member)));
                let kind = if graph.houses[usize::from(unit)].is_none() {
                    Kind::Cell
                } else {
                    Kind::House
                };
                self.offer_smallest(&sums, kind, |end| Proof::Unit(unit, end));
            }
        }
        self.best.map(|(rank, proof)| self.step(rank.size, proof))
    }

    /// Finds the consequences of `start`. If the rules allow it, a conflict is offered as a proof.
    fn follow(&mut self, start: Statement) {
        if let Some(Conflict { node, size }) =
            self.propagator.follow(start).filter(|_| self.rules != Rules::Static)
            && self.is_better(Rank { size, kind: Kind::Contradiction })
        {
            self.best =
                Some((Rank { size, kind: Kind::Contradiction }, Proof::Contradiction(start, node)));
        }
    }

    fn is_better(&self, rank: Rank) -> bool {
        self.best.is_none_or(|(best, _)| rank < best)
    }

    /// Takes the statement with the smallest of `sizes`, and keeps its proof if that is the best so
    /// far.
    fn offer_smallest(&mut self, sizes: &[u8], kind: Kind, proof: impl Fn(Statement) -> Proof) {
        let least = sizes.iter().fold(UNREACHED, |least, &size| least.min(size));
        if least < UNREACHED && self.is_better(Rank { size: least.into(), kind }) {
            let end = sizes.iter().position(|&size| size == least);
            self.best = end.map(|end| (Rank { size: least.into(), kind }, proof(end)));
        }
    }

    /// Runs the propagation again for the winning proof, this time to collect its links.
    fn step(&mut self, size: usize, proof: Proof) -> Step {
        let (graph, propagator) = (self.graph, &mut self.propagator);
        let (claim, evidence) = match proof {
            Proof::Contradiction(start, node) => {
                let branch = propagator.branch(start, &[node.into(), propagator.falsehood(node)]);
                let opposite = (start + graph.marks.len()) % (2 * graph.marks.len());
                (propagator.claim(opposite), Evidence::Contradiction(branch))
            }
            Proof::Either(node, end) => {
                let branches = [node.into(), propagator.falsehood(node)]
                    .map(|start| propagator.branch(start, &[end]));
                (
                    propagator.claim(end),
                    Evidence::Forcing { premise: Premise::Either, branches: branches.into() },
                )
            }
            Proof::Unit(unit, end) => {
                let branches = graph.units[unit]
                    .iter()
                    .map(|&member| propagator.branch(member.into(), &[end]))
                    .collect();
                let premise = graph.houses[usize::from(unit)].map_or(Premise::Cell, Premise::House);
                (propagator.claim(end), Evidence::Forcing { premise, branches })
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

/// Adds a row of sizes. The addition saturates, so a sum is `UNREACHED` if either term is.
fn add(sums: &mut [u8], sizes: &[u8]) {
    sums.iter_mut().zip(sizes).for_each(|(sum, &size)| *sum = sum.saturating_add(size));
}
