//! Tries the assumptions of all open marks at once, with a bit for each in a vector.
//!
//! Each mark has two vectors: the assumptions under which it is true, and those under which it is
//! false. A pass over the units applies both links to all of them:
//!
//! ```text
//! where some mark of the unit is true:       its other marks are false
//! where all its marks but one are false:     that one is true
//! where two are true, or all are false:      the assumption is refuted
//! ```

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u64x4};

use super::level::Level;
use super::trial::Position;
use crate::bits::ones;
use crate::sudoku::logic::graph::{Graph, Node, Unit};

const LANES: usize = 256;

/// The open marks whose assumption leads to a conflict under `level`, which has no patterns. Those
/// that take the fewest passes come first, since their proofs are likely the shortest.
pub fn refuted_marks(
    simd: fearless_simd::Level,
    graph: &Graph,
    position: &Position,
    level: Level,
) -> Vec<Node> {
    let is_open = |node: &Node| position.is_open[usize::from(*node)];
    let (mut members, mut ends) =
        (vec![0; graph.units.total() + 1], Vec::with_capacity(graph.units.len()));
    let mut count = 0;
    for unit in (0..graph.units.len() as Unit).filter(|&unit| position.count(unit) < 64) {
        for node in &graph.units[unit] {
            members[count] = *node;
            count += usize::from(is_open(node));
        }
        ends.push(count);
    }
    let (open, mut refuted) = (Vec::from_iter(graph.nodes().filter(is_open)), Vec::new());
    for assumed in open.chunks(LANES) {
        let units = Units { members: &members, ends: &ends, level };
        dispatch!(simd, simd => units.refute(simd, graph.marks.len(), assumed, &mut refuted));
    }
    refuted
}

/// The open marks of each unit, one unit after another.
struct Units<'a> {
    members: &'a [Node],
    ends: &'a [usize],
    level: Level,
}

#[derive(Clone, Copy)]
struct Mark<S: Simd> {
    is_true: u64x4<S>,
    is_false: u64x4<S>,
}

impl Units<'_> {
    #[inline(always)]
    fn refute<S: Simd>(
        &self,
        simd: S,
        mark_count: usize,
        assumed: &[Node],
        refuted: &mut Vec<Node>,
    ) {
        let none = u64x4::splat(simd, 0);
        let (mut marks, mut ended) =
            (vec![Mark { is_true: none, is_false: none }; mark_count], none);
        for (lane, &node) in assumed.iter().enumerate() {
            marks[usize::from(node)].is_true[lane / 64] = 1 << (lane % 64);
        }
        loop {
            let (mut conflicts, mut changes, mut start) = (none, none, 0);
            for &end in self.ends {
                let unit = &self.members[std::mem::replace(&mut start, end)..end];
                let [mut any_true, mut once, mut twice] = [none; 3];
                for &node in unit {
                    let mark = marks[usize::from(node)];
                    conflicts |= any_true & mark.is_true;
                    any_true |= mark.is_true;
                    twice |= once & !mark.is_false;
                    once |= !mark.is_false;
                }
                let is_link = self.level == Level::DYNAMIC || unit.len() == 2;
                if is_link || self.level == Level::MULTIPLE {
                    conflicts |= !once;
                }
                let has_one_left = if is_link { !twice } else { none };
                for &node in unit {
                    let mark = &mut marks[usize::from(node)];
                    let (falsehood, truth) =
                        (any_true & !mark.is_true, has_one_left & !mark.is_false);
                    changes |= (falsehood & !mark.is_false) | (truth & !mark.is_true);
                    (mark.is_false, mark.is_true) =
                        (mark.is_false | falsehood, mark.is_true | truth);
                }
            }
            let fresh = conflicts & !ended;
            refuted.extend(
                (0..4).flat_map(|word| ones(fresh[word]).map(move |bit| assumed[64 * word + bit])),
            );
            ended |= conflicts;
            if (changes & !ended).simd_eq(0).all_true() {
                return;
            }
        }
    }
}
