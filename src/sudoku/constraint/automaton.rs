//! A rule about a line of cells, as a graph with a layer of edges for each cell. An edge is labelled
//! with digits, and the rule holds if the digits of the line spell a path through all the layers.
//!
//! ```text
//!   o --1--> o --2,3--> o --4--> o        A between line of three cells on a 4x4 board:
//!   o --1--> o ---2---> o --3-->/         one of its ends is 1, and the other is 3 or 4.
//! ```
//!
//! A path may start at any state of the first layer. A pass forwards finds the states that the
//! candidates can reach, and a pass backwards keeps the digits on the paths that go on to the end.

use std::hash::Hash;
use std::ops::Range;

use foldhash::HashMap;

use super::primitive::keep;
use crate::sudoku::digits::Digits;
use crate::sudoku::size::Cell;

#[derive(Clone, Debug)]
pub struct Automaton {
    pub layers: Vec<Vec<Edge>>,
    /// The states are numbered from 0, layer by layer. These are the first and the last.
    pub starts: Range<usize>,
    pub ends: Range<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub from: usize,
    pub digits: Digits,
    pub to: usize,
}

impl Automaton {
    /// `next` gives the edges that leave a state at a position: their digits, and the state that
    /// each leads to. Every path of `length` edges is accepted.
    pub fn new<State: Clone + Eq + Hash>(
        length: usize,
        mut states: Vec<State>,
        next: impl Fn(&State, usize) -> Vec<(Digits, State)>,
    ) -> Self {
        let (starts, mut first, mut layers) = (0..states.len(), 0, Vec::new());
        for position in 0..length {
            let (mut numbers, mut edges) = (HashMap::default(), Vec::new());
            let first_after = first + states.len();
            let layer = std::mem::take(&mut states);
            for (from, state) in (first..).zip(&layer) {
                for (digits, after) in next(state, position) {
                    let to = *numbers.entry(after).or_insert_with_key(|after| {
                        states.push(after.clone());
                        first_after + states.len() - 1
                    });
                    edges.push(Edge { from, digits, to });
                }
            }
            layers.push(edges);
            first = first_after;
        }
        Self { layers, starts, ends: first..first + states.len() }
    }

    /// Accepts a line that fits one of `patterns`, which give the digits that each cell may hold.
    /// A state is the rest of a pattern, so patterns that end alike share their last states.
    pub fn of_patterns(length: usize, patterns: &[Vec<Digits>]) -> Self {
        let starts = patterns.iter().map(Vec::as_slice).collect();
        Self::new(length, starts, |rest, _| vec![(rest[0], &rest[1..])])
    }

    pub(super) fn narrow(&self, cells: &[Cell], candidates: &mut [Digits]) -> bool {
        let mut is_reached = vec![false; self.ends.end];
        is_reached[self.starts.clone()].fill(true);
        for (&cell, edges) in cells.iter().zip(&self.layers) {
            for edge in edges {
                is_reached[edge.to] |=
                    is_reached[edge.from] && !(edge.digits & candidates[cell]).is_empty();
            }
        }
        let mut goes_on = vec![false; self.ends.end];
        goes_on[self.ends.clone()].fill(true);
        cells.iter().zip(&self.layers).rev().all(|(&cell, edges)| {
            let mut used = Digits::NONE;
            for edge in edges {
                if is_reached[edge.from] && goes_on[edge.to] {
                    goes_on[edge.from] |= !(edge.digits & candidates[cell]).is_empty();
                    used |= edge.digits;
                }
            }
            keep(&mut candidates[cell], used)
        })
    }
}
