//! Nested chains: the techniques beyond dynamic chains, which Sukaku Explainer rates from 9.0 up.
//!
//! A dynamic chain stalls when no unit is down to one mark. A nested chain goes on from there, with
//! any other reasoning that holds under its assumption, and even with further assumptions:
//!
//! ```text
//! if r1c1 is 4:
//!     r1c2 is 5, and r7c2 is 1
//!     if r3c3 were 7 too, r9c9 would be 2 and not 2; so r3c3 is not 7
//!     r3c5 is 7, and so on, until r5c5 is 3 and not 3
//! so r1c1 is not 4
//! ```
//!
//! Every mark is assumed in a [`Trial`], at the lowest [`Level`] at which that removes any mark. A
//! mark goes if its own trial ends in a conflict, or if the trials of all marks of some unit make it
//! false. The smallest proof becomes the step.

mod level;
mod parallel;
mod patterns;
mod proof;
#[cfg(test)]
mod tests;
mod trial;

use self::level::Level;
use self::proof::{Prover, Statement};
use self::trial::{Position, Trial};
use super::cache::Cache;
use super::chains::widened;
use super::graph::{Graph, Node, Unit};
use super::marks::{Changes, Marks};
use super::step::{Evidence, Premise, Step};

/// Why a mark is false. Of two proofs of one size, the earlier kind wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Proof {
    /// The trial of each mark of the unit makes it false.
    Unit(Unit, Node),
    Conflict(Node),
}

/// The puzzle must have exactly one solution, or else no level need ever find a step.
pub fn find<const W: usize>(marks: &Marks<W>, cache: &Cache<W>, _: Changes<W>) -> Option<Step> {
    let (graph, solver) = (cache.graph(marks), cache.solver?);
    let (position, mut trials) = (Position::of(graph), Vec::new());
    for level in Level::of_steps().take_while(|_| !solver.is_late()) {
        if !level.extends_the_last() {
            trials = graph.nodes().map(|node| Trial::new(graph, &position, node)).collect();
        }
        trials.iter_mut().for_each(|trial| trial.run(level, solver));
        if solver.is_late() {
            break;
        }
        let provers = Vec::from_iter(trials.iter().map(|trial| Prover::new(trial, solver)));
        if let Some((size, proof)) = smallest_proof(graph, &provers) {
            return Some(widened(step(graph, &provers, level, size, proof), marks));
        }
    }
    None
}

fn smallest_proof(graph: &Graph, provers: &[Prover]) -> Option<(usize, Proof)> {
    let refuted = provers.iter().filter(|prover| prover.trial.conflict.is_some());
    let conflicts =
        refuted.map(|prover| (prover.measure_conflict().size, Proof::Conflict(prover.trial.start)));
    let forced = graph.nodes().zip(quickest_units(graph, provers)).filter_map(|(node, unit)| {
        let size =
            |&start: &Node| provers[usize::from(start)].measure(&[Statement::falsehood(node)]).size;
        Some((graph.units[unit?].iter().map(size).sum(), Proof::Unit(unit?, node)))
    });
    conflicts.chain(forced).min()
}

/// For each mark, the unit whose trials all make it false the soonest, if there is any. To measure
/// the proof of every such unit would take far longer, and seldom changes a rating.
fn quickest_units(graph: &Graph, provers: &[Prover]) -> Vec<Option<Unit>> {
    const NEVER: u16 = u16::MAX;
    let count = graph.marks.len();
    let mut times = vec![NEVER; count * count];
    for (times, prover) in times.chunks_mut(count).zip(provers) {
        (0..)
            .zip(&prover.trial.falsified)
            .for_each(|(time, &node)| times[usize::from(node)] = time);
    }
    let (mut best, mut sums) = (vec![(NEVER, 0); count], vec![0u16; count]);
    for unit in 0..graph.units.len() as Unit {
        sums.fill(0);
        for &start in &graph.units[unit] {
            let times = &times[usize::from(start) * count..][..count];
            sums.iter_mut().zip(times).for_each(|(sum, &time)| *sum = sum.saturating_add(time));
        }
        best.iter_mut().zip(&sums).for_each(|(best, &sum)| *best = (sum, unit).min(*best));
    }
    best.into_iter().map(|(time, unit)| (time < NEVER).then_some(unit)).collect()
}

fn step(graph: &Graph, provers: &[Prover], level: Level, size: usize, proof: Proof) -> Step {
    let (node, evidence) = match proof {
        Proof::Conflict(node) => {
            (node, Evidence::Contradiction(provers[usize::from(node)].branch_to_conflict()))
        }
        Proof::Unit(unit, node) => {
            let branch =
                |&start: &Node| provers[usize::from(start)].branch(&[Statement::falsehood(node)]);
            let premise = graph.houses[usize::from(unit)].map_or(Premise::Cell, Premise::House);
            (
                node,
                Evidence::Forcing {
                    premise,
                    branches: graph.units[unit].iter().map(branch).collect(),
                },
            )
        }
    };
    let (technique, base) = level.technique();
    Step::removing(technique, base.for_chain(size), vec![graph.mark(node)], evidence)
}
