//! The patterns that a trial may use from [`Level::PLUS`](super::level::Level::PLUS) on. In terms of
//! units there are only two:
//!
//! ```text
//! locked candidates     a b          What is left of one unit lies in a second unit too.
//!
//! a pair or an X-wing   a - c        Two units have two marks each: a b, and c d. Further units
//!                       b - d        hold a with c, and b with d.
//! ```
//!
//! In both, the further units have their true mark in the pattern, and lose all their other marks.
//! A new pattern must have a unit that has lost a mark since the last look.

use smallvec::SmallVec;

use super::trial::{Cause, Pattern, Trial};
use crate::sudoku::logic::graph::{Node, Unit};

impl Trial<'_> {
    /// Applies all locked candidates or, if they remove nothing, all pairs and X-wings.
    pub fn find_patterns(&mut self) {
        let count = self.falsified.len();
        for (kind, find) in [Self::find_locked, Self::find_pair].into_iter().enumerate() {
            if self.falsified.len() == count {
                let mut is_seen = vec![false; self.graph.units.len()];
                for at in std::mem::replace(&mut self.seen_for_patterns[kind], count)..count {
                    for &unit in &self.graph.units_of[self.falsified[at]] {
                        if self.now.count(unit) <= 3
                            && !std::mem::replace(&mut is_seen[usize::from(unit)], true)
                        {
                            find(self, unit, count);
                        }
                    }
                }
            }
        }
    }

    /// The marks of a unit that were open when the first `count` marks were false.
    fn left(&self, unit: Unit, count: usize) -> SmallVec<[Node; 4]> {
        let was_open = |&node: &Node| {
            self.now.is_open[usize::from(node)] || self.falsified[count..].contains(&node)
        };
        self.graph.units[unit].iter().copied().filter(was_open).collect()
    }

    fn find_locked(&mut self, unit: Unit, count: usize) {
        let (graph, left) = (self.graph, self.left(unit, count));
        for &other in graph.units_of[left[0]].iter().filter(|&&other| other != unit) {
            if left[1..].iter().all(|&node| graph.units_of[node].contains(&other)) {
                let left = std::array::from_fn(|at| left[at % left.len()]);
                self.apply(Pattern { units: [unit; 2], left }, &[other]);
            }
        }
    }

    fn find_pair(&mut self, unit: Unit, count: usize) {
        let (graph, &[a, b]) = (self.graph, &self.left(unit, count)[..]) else { return };
        for &across in graph.units_of[a].iter().filter(|&&across| across != unit) {
            for &c in graph.units[across].iter().filter(|&&c| c != a && c != b) {
                for &other in &graph.units_of[c] {
                    if self.now.count(other) == 2
                        && other != across
                        && self.now.is_open[usize::from(c)]
                    {
                        let d = self.now.partner(other, c);
                        let shared =
                            graph.units_of[b].iter().find(|unit| graph.units_of[d].contains(unit));
                        if let Some(&back) = shared.filter(|_| d != a && d != b) {
                            self.apply(
                                Pattern { units: [unit, other], left: [a, b, c, d] },
                                &[across, back],
                            );
                        }
                    }
                }
            }
        }
    }

    fn apply(&mut self, pattern: Pattern, covers: &[Unit]) {
        let (count, cause) = (self.falsified.len(), Cause::Pattern(self.patterns.len() as u16));
        for &node in covers.iter().flat_map(|&unit| &self.graph.units[unit]) {
            if !pattern.left.contains(&node) {
                self.make_false(node, cause);
            }
        }
        if self.falsified.len() > count {
            self.patterns.push(pattern);
        }
    }
}
