//! Works backwards from what a [`Trial`] has found, to the size of its proof and to its links.
//!
//! The size is counted as Sukaku Explainer counts it. Each end of a proof counts the statements that
//! it rests on, and each inner proof among them is added once.

use std::cell::OnceCell;

use smallvec::{SmallVec, smallvec};

use super::level::Level;
use super::trial::{Cause, Pattern, Trial};
use crate::sudoku::logic::graph::{Node, Unit};
use crate::sudoku::logic::step::{Branch, Claim, Lemma, Link, Reason};
use crate::sudoku::solve::Solver;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Statement {
    pub node: Node,
    pub is_true: bool,
}

/// The size of a proof, and the marks that it takes to be false from the start.
pub struct Measure {
    pub size: usize,
    given: Vec<Node>,
}

pub struct Prover<'a> {
    pub trial: &'a Trial<'a>,
    solver: Solver,
    /// For each mark that an inner assumption has refuted, the measure of that proof.
    inner: Vec<OnceCell<Measure>>,
}

impl Statement {
    pub fn falsehood(node: Node) -> Self {
        Self { node, is_true: false }
    }
}

impl<'a> Prover<'a> {
    pub fn new(trial: &'a Trial<'a>, solver: Solver) -> Self {
        let count = if trial.stages.is_empty() { 0 } else { trial.graph.marks.len() };
        Self {
            trial,
            solver: solver.without_time_limit(),
            inner: (0..count).map(|_| OnceCell::new()).collect(),
        }
    }

    fn cause(&self, Statement { node, is_true }: Statement) -> Cause {
        (if is_true { &self.trial.why_true } else { &self.trial.why_false })[usize::from(node)]
    }

    /// Runs the inner assumption of `node` again, to look at its proof.
    fn with_inner<T>(&self, node: Node, stage: u16, look: impl FnOnce(&Prover) -> T) -> T {
        let stage = &self.trial.stages[usize::from(stage)];
        let mut trial = Trial::new(self.trial.graph, &stage.position, node);
        trial.run(stage.level, self.solver);
        look(&Prover::new(&trial, self.solver))
    }

    fn inner_measure(&self, node: Node, stage: u16) -> &Measure {
        let measure = || self.with_inner(node, stage, |inner| inner.measure_conflict());
        self.inner[usize::from(node)].get_or_init(measure)
    }

    /// The statements that `statement` follows from directly.
    fn premises(&self, statement: Statement) -> SmallVec<[Statement; 16]> {
        let members = |unit: Unit| self.trial.graph.units[unit].iter().copied();
        match self.cause(statement) {
            Cause::None | Cause::Given | Cause::Assumed => SmallVec::new(),
            Cause::Rival(node) => smallvec![Statement { node, is_true: true }],
            Cause::Last(unit) => members(unit)
                .filter(|&node| node != statement.node)
                .map(Statement::falsehood)
                .collect(),
            Cause::Pattern(number) => {
                let Pattern { units, left } = &self.trial.patterns[usize::from(number)];
                units
                    .iter()
                    .copied()
                    .flat_map(members)
                    .filter(|node| !left.contains(node))
                    .map(Statement::falsehood)
                    .collect()
            }
            Cause::Refuted(stage) => self
                .inner_measure(statement.node, stage)
                .given
                .iter()
                .copied()
                .map(Statement::falsehood)
                .collect(),
        }
    }

    fn conflict(&self) -> [Statement; 2] {
        let node = self.trial.conflict.expect("the trial has ended in a conflict");
        [true, false].map(|is_true| Statement { node, is_true })
    }

    pub fn measure_conflict(&self) -> Measure {
        let [truth, falsehood] = self.conflict();
        match self.trial.level {
            // Read backwards, that is a chain from each mark of the unit that has lost them all.
            Level::MULTIPLE => self.measure(&[&self.premises(truth)[..], &[falsehood]].concat()),
            _ => self.measure(&[truth, falsehood]),
        }
    }

    pub fn measure(&self, ends: &[Statement]) -> Measure {
        let mut measure = Measure { size: 0, given: Vec::new() };
        // For each statement, the last end that was found to rest on it, from 1.
        let mut seen = vec![[0u8; 2]; self.trial.graph.marks.len()];
        let mut stack = SmallVec::<[Statement; 64]>::new();
        for (number, &end) in (1..).zip(ends) {
            stack.push(end);
            while let Some(statement @ Statement { node, is_true }) = stack.pop() {
                let earlier =
                    std::mem::replace(&mut seen[usize::from(node)][usize::from(is_true)], number);
                match self.cause(statement) {
                    _ if earlier == number => {}
                    Cause::Given => measure.given.extend((earlier == 0).then_some(node)),
                    cause => {
                        if let (Cause::Refuted(stage), 0) = (cause, earlier) {
                            measure.size += self.inner_measure(node, stage).size;
                        }
                        measure.size += 1;
                        stack.extend(self.premises(statement));
                    }
                }
            }
        }
        measure
    }

    pub fn branch_to_conflict(&self) -> Branch {
        self.branch(&self.conflict())
    }

    /// The links and lemmas by which each of `ends` follows from the assumption.
    pub fn branch(&self, ends: &[Statement]) -> Branch {
        let claim =
            |Statement { node, is_true }| Claim { mark: self.trial.graph.mark(node), is_true };
        let start = claim(Statement { node: self.trial.start, is_true: true });
        let mut branch = Branch {
            start,
            links: Vec::new(),
            lemmas: Vec::new(),
            end: claim(ends[ends.len() - 1]),
        };
        let mut is_collected = vec![[false; 2]; self.trial.graph.marks.len()];
        ends.iter().for_each(|&end| self.collect(end, &mut is_collected, &mut branch));
        branch
    }

    fn collect(&self, statement: Statement, is_collected: &mut [[bool; 2]], branch: &mut Branch) {
        let (Statement { node, is_true }, graph) = (statement, self.trial.graph);
        if std::mem::replace(&mut is_collected[usize::from(node)][usize::from(is_true)], true) {
            return;
        }
        // In the order in which they were found, the links read as a chain as far as they can.
        let mut premises = self.premises(statement);
        premises.sort_by_cached_key(|premise| {
            self.trial.falsified.iter().position(|&node| node == premise.node)
        });
        premises.into_iter().for_each(|premise| self.collect(premise, is_collected, branch));
        let link = |unit: Unit, left: &[Node]| -> Link {
            let side = |is_left| {
                graph.units[unit].iter().filter(move |node| left.contains(node) == is_left)
            };
            [false, true].map(|is_left| side(is_left).map(|&node| graph.mark(node)).collect())
        };
        let reason = match self.cause(statement) {
            Cause::Last(unit) => return branch.links.push(link(unit, &[node])),
            Cause::Pattern(number) => {
                let Pattern { units, left } = &self.trial.patterns[usize::from(number)];
                let mut links = Vec::from_iter(units.iter().map(|&unit| link(unit, left)));
                links.dedup();
                Reason::Pattern(links)
            }
            Cause::Refuted(stage) => {
                Reason::Conflict(self.with_inner(node, stage, |inner| inner.branch_to_conflict()))
            }
            _ => return,
        };
        // One pattern, or one chain from several starts, is given once.
        let (links_before, last) = (branch.links.len(), branch.lemmas.len().saturating_sub(1));
        let is_same = |(at, lemma): &(usize, &mut Lemma)| match (&lemma.reason, &reason) {
            (Reason::Conflict(old), Reason::Conflict(new)) => {
                (*at, lemma.links_before) == (last, links_before)
                    && *old == Branch { start: old.start, ..new.clone() }
            }
            (old, new) => old == new,
        };
        match branch.lemmas.iter_mut().enumerate().find(is_same).map(|(_, lemma)| lemma) {
            Some(lemma) => lemma.removed.push(graph.mark(node)),
            None => {
                branch.lemmas.push(Lemma { links_before, removed: vec![graph.mark(node)], reason })
            }
        }
    }
}
