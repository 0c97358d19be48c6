//! Follows one claim to all its consequences, and counts the statements that each rests on.

use std::hint::select_unpredictable;

use super::{Graph, Node};
use crate::sudoku::cell_set::CellSet;
use crate::sudoku::logic::step::{Branch, Claim, Link};

/// Stands for the size of what does not follow. Nothing so large is of use.
pub const UNREACHED: u8 = u8::MAX;

/// The cause of the claim that a net starts from.
const ASSUMED: u16 = u16::MAX;

/// More than the numbers of a unit's marks can add up to.
const ONE_MARK: u32 = 1 << 24;
/// The sum of a unit that has its true mark. It never comes down to one mark.
const SETTLED: u32 = u32::MAX;

/// A set of statements, by the order in which they were first leaned on.
type Grounds = CellSet<4>;
const MOST_GROUNDS: usize = 250;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rules {
    /// Only units that have two marks on the board make strong links.
    Static,
    /// So does any unit, once the net has made all its marks but one false.
    Dynamic,
    /// The same, but cells are no units.
    OneDigit,
}

/// That a mark is true, or with the number of marks added, that it is false.
pub type Statement = usize;

pub struct Net<'a> {
    graph: &'a Graph,
    rules: Rules,
    /// The number of marks.
    count: usize,
    /// For each statement, how many it rests on, itself among them.
    pub sizes: Vec<u8>,
    /// The unit that has made a mark true, or the mark that has made it false.
    causes: Vec<u16>,
    /// For each unit, the sum of its marks that are not false yet, each with [`ONE_MARK`] added.
    left: Vec<u32>,
    untouched: Vec<u32>,
    /// Those of each true mark.
    grounds: Vec<Grounds>,
    /// The bit of each false mark in such a set, or 0 if it has none yet.
    bits: Vec<u8>,
    next_bit: usize,
    /// The false marks, in the order in which they are to be followed.
    queue: Vec<Node>,
    queued: usize,
}

/// A mark that has come out both true and false.
#[derive(Clone, Copy)]
pub struct Conflict {
    pub node: Node,
    /// Of both statements together.
    pub size: usize,
}

impl<'a> Net<'a> {
    pub fn new(graph: &'a Graph, rules: Rules) -> Self {
        let count = graph.marks.len();
        let summary = |unit: &[Node]| unit.iter().map(|&it| ONE_MARK + u32::from(it)).sum();
        let untouched =
            Vec::from_iter((0..graph.units.len() as u16).map(|it| summary(&graph.units[it])));
        Self {
            graph,
            rules,
            count,
            sizes: vec![UNREACHED; 2 * count],
            causes: vec![ASSUMED; 2 * count],
            left: untouched.clone(),
            untouched,
            grounds: vec![Grounds::NONE; count],
            bits: vec![0; count],
            next_bit: 0,
            queue: vec![0; count + 1],
            queued: 0,
        }
    }

    pub fn falsehood(&self, node: Node) -> Statement {
        self.count + usize::from(node)
    }

    /// Follows a statement breadth first, up to the first conflict.
    pub fn follow(&mut self, start: Statement) -> Option<Conflict> {
        self.sizes.fill(UNREACHED);
        self.left.copy_from_slice(&self.untouched);
        self.bits.fill(0);
        (self.sizes[start], self.causes[start], self.next_bit, self.queued) = (1, ASSUMED, 1, 0);
        match start.checked_sub(self.count) {
            Some(node) => (self.queue[0], self.queued) = (node as Node, 1),
            None => {
                self.grounds[start] = Grounds::only(0);
                // No other mark is true yet, so there can be no conflict.
                self.spread(start as Node).ok()?;
            }
        }
        self.work().err()
    }

    fn work(&mut self) -> Result<(), Conflict> {
        let (graph, skipped) = (self.graph, usize::from(self.rules == Rules::OneDigit));
        let remembers = if self.rules == Rules::Static { 0 } else { u32::MAX };
        let (mut at, mut found) = (0, [(0, 0); 8]);
        while at < self.queued {
            let (node, mut count) = (self.queue[at], 0);
            at += 1;
            // Which unit has one mark left cannot be predicted, so this loop has no branch on it.
            for &unit in &graph.units_of[node][skipped..] {
                let left = &mut self.left[usize::from(unit)];
                let without = *left - ONE_MARK - u32::from(node);
                *left = *left & !remembers | without & remembers;
                found[count % 8] = (without as Node, unit);
                count += usize::from(without / ONE_MARK == 1);
            }
            let mut fresh = 0;
            for at in 0..count.min(8) {
                let (truth, unit) = found[at];
                if self.sizes[usize::from(truth)] == UNREACHED
                    && self.conclude(truth, node, unit)?
                {
                    (found[fresh], fresh) = (found[at], fresh + 1);
                }
            }
            found[..fresh].iter().try_for_each(|&(truth, _)| self.spread(truth))?;
        }
        Ok(())
    }

    /// Makes `node` true, now that `last` has left it alone in `unit`. False if the net is too large.
    #[inline]
    fn conclude(&mut self, node: Node, last: Node, unit: u16) -> Result<bool, Conflict> {
        let (members, mut size) =
            (&self.graph.units[unit], usize::from(self.sizes[self.falsehood(last)]) + 1);
        if self.next_bit + members.len() > MOST_GROUNDS || size + 1 >= UNREACHED.into() {
            return Ok(false);
        }
        if self.rules != Rules::Static {
            let mut grounds = Grounds::only(self.next_bit);
            self.next_bit += 1;
            for other in members.iter().filter(|&&it| it != node).map(|&it| usize::from(it)) {
                if self.bits[other] == 0 {
                    self.bits[other] = self.next_bit as u8;
                    self.next_bit += 1;
                }
                grounds.insert(self.bits[other].into());
                grounds |= self
                    .grounds
                    .get(usize::from(self.causes[self.count + other]))
                    .copied()
                    .unwrap_or(Grounds::NONE);
            }
            self.grounds[usize::from(node)] = grounds;
            size = if members.len() == 2 { size } else { grounds.len() };
        }
        (self.sizes[usize::from(node)], self.causes[usize::from(node)]) = (size as u8, unit);
        match self.sizes[self.falsehood(node)] {
            UNREACHED => Ok(true),
            other => Err(Conflict { node, size: size + usize::from(other) }),
        }
    }

    /// Makes the rivals of a true mark false.
    #[inline]
    fn spread(&mut self, truth: Node) -> Result<(), Conflict> {
        let (graph, size) = (self.graph, self.sizes[usize::from(truth)] + 1);
        // Its units have no more to tell.
        graph.units_of[truth].iter().for_each(|&unit| self.left[usize::from(unit)] = SETTLED);
        let rivals = if self.rules == Rules::OneDigit {
            graph.rivals_elsewhere(truth)
        } else {
            &graph.rivals[truth]
        };
        let (truths, falsehoods) = self.sizes.split_at_mut(self.count);
        let (causes, mut queued) = (&mut self.causes[self.count..], self.queued);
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
        Claim { mark: self.graph.marks[statement % self.count], is_true: statement < self.count }
    }

    /// How `ends`, in turn, follow from `start`.
    pub fn branch(&mut self, start: Statement, ends: &[Statement]) -> Branch {
        self.follow(start);
        let (mut links, mut is_told) = (Vec::new(), vec![false; self.count]);
        ends.iter().for_each(|&end| self.tell(end, &mut is_told, &mut links));
        Branch { start: self.claim(start), links, end: self.claim(ends[ends.len() - 1]) }
    }

    /// Adds the links that lead to a statement. The longest way comes last, so it reads as a chain.
    fn tell(&self, statement: Statement, is_told: &mut [bool], links: &mut Vec<Link>) {
        let cause = self.causes[statement];
        if cause == ASSUMED {
            return;
        }
        if statement >= self.count {
            self.tell(cause.into(), is_told, links);
        } else if !std::mem::replace(&mut is_told[statement], true) {
            let mut others = self.graph.units[cause].to_vec();
            others.retain(|&it| usize::from(it) != statement);
            let link = [
                others.iter().map(|&it| self.graph.mark(it)).collect(),
                vec![self.graph.marks[statement]],
            ];
            others.sort_by_key(|&it| self.sizes[self.falsehood(it)]);
            others.iter().for_each(|&it| self.tell(self.falsehood(it), is_told, links));
            links.push(link);
        }
    }
}
