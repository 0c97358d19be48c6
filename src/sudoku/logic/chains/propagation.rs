//! Works out everything that follows from one assumption, for `forcing.rs`.
//!
//! A *statement* says that a mark is true, or that it is false. The search is breadth first, and
//! its queue holds the marks that have become false:
//!
//! ```text
//! while the queue has a false mark:
//!     for each unit of the mark:
//!         if the unit has one mark left:
//!             that mark is true                        (conclude)
//!             its rivals are false, and join the queue (refute_rivals)
//!     stop at a mark that is both true and false       (a conflict)
//! ```
//!
//! The rating of a chain depends on its length, so each statement also gets a *size*: the number of
//! statements in its proof. Along a plain chain, each size is one more than the last. Where a proof
//! branches, the branches may share statements, so there the proof is kept as a set of bits and the
//! bits are counted.

use std::hint::select_unpredictable;

use crate::sudoku::cell_set::CellSet;
use crate::sudoku::logic::graph::{Graph, Node, ONE_MARK, SETTLED, Unit};
use crate::sudoku::logic::step::{Branch, Claim, Link};

/// The size of a statement that does not follow. No proof as large as this is of use.
pub const UNREACHED: u8 = u8::MAX;

/// The cause of the statement that was assumed.
const ASSUMED: u16 = u16::MAX;

/// The statements in a proof. A statement gets its bit when a proof first uses it.
type ProofSet = CellSet<4>;
const MOST_PROOF_BITS: usize = 250;

/// Which units make strong links.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rules {
    /// Only units that have two marks on the board make strong links.
    Static,
    /// Any unit makes a strong link, once all its marks but one have become false.
    Dynamic,
    /// Like `Dynamic`, but the units of cells are ignored, so the search keeps to one digit.
    OneDigit,
}

/// `node` says that a mark is true, and `mark_count + node` says that it is false.
pub type Statement = usize;

/// The consequences of the latest assumption. The buffers are reused from one assumption to the
/// next.
pub struct Propagator<'a> {
    graph: &'a Graph,
    rules: Rules,
    mark_count: usize,
    /// For each statement, the number of statements in its proof, itself included.
    pub sizes: Vec<u8>,
    /// For each statement, its cause: the unit that made the mark true, or the node that made it
    /// false.
    causes: Vec<u16>,
    /// For each unit, its tally. See [`ONE_MARK`].
    tallies: Vec<u32>,
    initial_tallies: Vec<u32>,
    /// For each true mark, the statements in its proof.
    proofs: Vec<ProofSet>,
    /// For each false mark, its bit in a [`ProofSet`], or 0 if it has none yet.
    proof_bits: Vec<u8>,
    next_bit: usize,
    /// The false marks, in the order in which they are to be followed.
    queue: Vec<Node>,
    queued: usize,
}

/// The only mark of a unit that is not false.
#[derive(Clone, Copy)]
struct LastMark {
    node: Node,
    unit: Unit,
}

/// A mark that has come out both true and false.
#[derive(Clone, Copy)]
pub struct Conflict {
    pub node: Node,
    /// The sum of the sizes of the two opposite statements.
    pub size: usize,
}

impl<'a> Propagator<'a> {
    pub fn new(graph: &'a Graph, rules: Rules) -> Self {
        let count = graph.marks.len();
        let tally = |unit: &[Node]| unit.iter().map(|&node| ONE_MARK + u32::from(node)).sum();
        let initial_tallies =
            Vec::from_iter((0..graph.units.len() as Unit).map(|unit| tally(&graph.units[unit])));
        Self {
            graph,
            rules,
            mark_count: count,
            sizes: vec![UNREACHED; 2 * count],
            causes: vec![ASSUMED; 2 * count],
            tallies: initial_tallies.clone(),
            initial_tallies,
            proofs: vec![ProofSet::NONE; count],
            proof_bits: vec![0; count],
            next_bit: 0,
            queue: vec![0; count + 1],
            queued: 0,
        }
    }

    /// The statement that `node` is false.
    pub fn falsehood(&self, node: Node) -> Statement {
        self.mark_count + usize::from(node)
    }

    /// Assumes `start` and finds its consequences, up to the first conflict.
    pub fn follow(&mut self, start: Statement) -> Option<Conflict> {
        self.sizes.fill(UNREACHED);
        self.tallies.copy_from_slice(&self.initial_tallies);
        self.proof_bits.fill(0);
        (self.sizes[start], self.causes[start], self.next_bit, self.queued) = (1, ASSUMED, 1, 0);
        match start.checked_sub(self.mark_count) {
            Some(node) => (self.queue[0], self.queued) = (node as Node, 1),
            None => {
                self.proofs[start] = ProofSet::only(0);
                // No other mark is true yet, so there can be no conflict.
                self.refute_rivals(start as Node).ok()?;
            }
        }
        self.drain_queue().err()
    }

    fn drain_queue(&mut self) -> Result<(), Conflict> {
        let (graph, skipped) = (self.graph, usize::from(self.rules == Rules::OneDigit));
        let dynamic_mask = if self.rules == Rules::Static { 0 } else { u32::MAX };
        let (mut at, mut found) = (0, [LastMark { node: 0, unit: 0 }; 9]);
        while at < self.queued {
            let (node, mut count) = (self.queue[at], 0);
            at += 1;
            // Which unit has one mark left cannot be predicted, so this loop has no branch on it.
            for &unit in &graph.units_of[node][skipped..] {
                let tally = &mut self.tallies[usize::from(unit)];
                let without = *tally - ONE_MARK - u32::from(node);
                // Under the static rules the mask is 0, so a unit forgets its false marks.
                *tally = *tally & !dynamic_mask | without & dynamic_mask;
                found[count.min(8)] = LastMark { node: without as Node, unit };
                count += usize::from(without / ONE_MARK == 1);
            }
            let mut fresh = 0;
            for at in 0..count.min(8) {
                let LastMark { node: truth, unit } = found[at];
                if self.sizes[usize::from(truth)] == UNREACHED
                    && self.conclude(truth, node, unit)?
                {
                    (found[fresh], fresh) = (found[at], fresh + 1);
                }
            }
            found[..fresh].iter().try_for_each(|last| self.refute_rivals(last.node))?;
        }
        Ok(())
    }

    /// Makes `node` true, because `last` was the last other mark of `unit` to become false. Returns
    /// false, and concludes nothing, if the proof would be too large to record.
    #[inline]
    fn conclude(&mut self, node: Node, last: Node, unit: Unit) -> Result<bool, Conflict> {
        let (members, mut size) =
            (&self.graph.units[unit], usize::from(self.sizes[self.falsehood(last)]) + 1);
        if self.next_bit + members.len() > MOST_PROOF_BITS || size + 1 >= UNREACHED.into() {
            return Ok(false);
        }
        if self.rules != Rules::Static {
            let mut proof = ProofSet::only(self.next_bit);
            self.next_bit += 1;
            for other in
                members.iter().filter(|&&member| member != node).map(|&member| usize::from(member))
            {
                if self.proof_bits[other] == 0 {
                    self.proof_bits[other] = self.next_bit as u8;
                    self.next_bit += 1;
                }
                proof.insert(self.proof_bits[other].into());
                proof |= self
                    .proofs
                    .get(usize::from(self.causes[self.mark_count + other]))
                    .copied()
                    .unwrap_or(ProofSet::NONE);
            }
            self.proofs[usize::from(node)] = proof;
            size = if members.len() == 2 { size } else { proof.len() };
        }
        (self.sizes[usize::from(node)], self.causes[usize::from(node)]) = (size as u8, unit);
        match self.sizes[self.falsehood(node)] {
            UNREACHED => Ok(true),
            other => Err(Conflict { node, size: size + usize::from(other) }),
        }
    }

    /// Makes the rivals of a true mark false.
    #[inline]
    fn refute_rivals(&mut self, truth: Node) -> Result<(), Conflict> {
        let (graph, size) = (self.graph, self.sizes[usize::from(truth)] + 1);
        // Nothing more can follow from the units of a true mark.
        graph.units_of[truth].iter().for_each(|&unit| self.tallies[usize::from(unit)] = SETTLED);
        let rivals = if self.rules == Rules::OneDigit {
            graph.rivals_elsewhere(truth)
        } else {
            &graph.rivals[truth]
        };
        let (truths, falsehoods) = self.sizes.split_at_mut(self.mark_count);
        let (causes, mut queued) = (&mut self.causes[self.mark_count..], self.queued);
        for &rival in rivals {
            let (at, is_new) = (usize::from(rival), falsehoods[usize::from(rival)] == UNREACHED);
            falsehoods[at] = select_unpredictable(is_new, size, falsehoods[at]);
            causes[at] = select_unpredictable(is_new, truth, causes[at]);
            self.queue[queued] = rival;
            queued += usize::from(is_new);
            if truths[at] != UNREACHED {
                return Err(Conflict {
                    node: rival,
                    size: usize::from(size) + usize::from(truths[at]),
                });
            }
        }
        self.queued = queued;
        Ok(())
    }

    pub fn claim(&self, statement: Statement) -> Claim {
        Claim {
            mark: self.graph.marks[statement % self.mark_count],
            is_true: statement < self.mark_count,
        }
    }

    /// The links by which each of `ends` follows from `start`, as evidence for a step.
    pub fn branch(&mut self, start: Statement, ends: &[Statement]) -> Branch {
        self.follow(start);
        let (mut links, mut is_collected) = (Vec::new(), vec![false; self.mark_count]);
        ends.iter().for_each(|&end| self.collect_links(end, &mut is_collected, &mut links));
        Branch {
            start: self.claim(start),
            links,
            lemmas: Vec::new(),
            end: self.claim(ends[ends.len() - 1]),
        }
    }

    /// Adds the links that prove `statement`. The longest branch comes last, so that the list reads
    /// as a chain.
    fn collect_links(
        &self,
        statement: Statement,
        is_collected: &mut [bool],
        links: &mut Vec<Link>,
    ) {
        let cause = self.causes[statement];
        if cause == ASSUMED {
            return;
        }
        if statement >= self.mark_count {
            self.collect_links(cause.into(), is_collected, links);
        } else if !std::mem::replace(&mut is_collected[statement], true) {
            let mut others = self.graph.units[cause].to_vec();
            others.retain(|&other| usize::from(other) != statement);
            let link = [
                others.iter().map(|&other| self.graph.mark(other)).collect(),
                vec![self.graph.marks[statement]],
            ];
            others.sort_by_key(|&other| self.sizes[self.falsehood(other)]);
            others
                .iter()
                .for_each(|&other| self.collect_links(self.falsehood(other), is_collected, links));
            links.push(link);
        }
    }
}
