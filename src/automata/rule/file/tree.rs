//! `@TREE`: a decision tree that asks for the state of one cell at each depth.
//!
//! Each line is a node: its depth, and then an answer for each state. At depth 1 an answer is the
//! cell's next state. At any other depth it is the number of the node to ask next, counted from 0.
//! The last node is the root.

use super::{Lines, state_count};
use crate::automata::rule::{Local, MOORE, Ring, State, VON_NEUMANN};
use crate::text::{Fault, excerpt, fault};

/// The positions in the ring that a tree asks for, in order. The centre comes after them, and a
/// tree of four neighbours leaves out the first four.
const QUESTIONS: [usize; 8] = [7, 1, 5, 3, 0, 6, 2, 4];

#[derive(Default)]
struct Tree {
    state_count: usize,
    neighbour_count: usize,
    node_count: usize,
    /// The depth of each node so far.
    depths: Vec<usize>,
    /// For each node and state, another node or, at depth 1, the outcome.
    answers: Vec<u32>,
}

pub fn read(start: u64, lines: &Lines) -> Result<Local, Fault> {
    let mut tree = Tree::default();
    for (number, text) in lines {
        match text.split_once('=') {
            Some((key, value)) if tree.depths.is_empty() => tree.set(key.trim(), value.trim()),
            _ => tree.add_node(text),
        }
        .map_err(|cause| Fault::at(*number, cause))?;
    }
    let end = lines.last().map_or(start, |line| line.0);
    let (found, promised) = (tree.depths.len(), tree.node_count);
    if found != promised {
        return Err(Fault::at(end, format!("num_nodes is {promised}, and the tree has {found}")));
    }
    if tree.depths.last() != Some(&(tree.neighbour_count + 1)) {
        return Err(Fault::at(end, "the last node must be the root, of depth num_neighbors + 1"));
    }
    let neighbourhood = if tree.neighbour_count == 4 { VON_NEUMANN } else { MOORE };
    Ok(Local::new(tree.state_count, neighbourhood, move |centre, ring| tree.next(centre, ring)))
}

impl Tree {
    fn set(&mut self, key: &str, value: &str) -> Result<(), Fault> {
        match (&*key.to_ascii_lowercase(), value.parse()) {
            ("num_states", _) => self.state_count = state_count(value)?,
            ("num_neighbors", Ok(count @ (4 | 8))) => self.neighbour_count = count,
            ("num_neighbors", _) => return Err("num_neighbors must be 4 or 8".into()),
            ("num_nodes", Ok(count)) => self.node_count = count,
            ("num_nodes", _) => return Err("num_nodes must be a whole number".into()),
            _ => {
                return Err(fault!(
                    "{} is not num_states, num_neighbors or num_nodes",
                    excerpt(key)
                ));
            }
        }
        Ok(())
    }

    fn add_node(&mut self, text: &str) -> Result<(), Fault> {
        if self.state_count == 0 || self.neighbour_count == 0 {
            return Err("num_states and num_neighbors must come before the nodes".into());
        }
        let numbers: Result<Vec<u32>, _> = text.split_whitespace().map(str::parse).collect();
        let numbers = numbers.ok().filter(|numbers| numbers.len() == 1 + self.state_count);
        let numbers =
            numbers.ok_or_else(|| fault!("a node is a depth and {} numbers", self.state_count))?;
        let depth = numbers[0] as usize;
        for &answer in &numbers[1..] {
            if depth == 1 && answer as usize >= self.state_count {
                return Err(fault!("there is no state {answer}"));
            }
            if depth != 1 && self.depths.get(answer as usize).is_none_or(|below| below + 1 != depth)
            {
                return Err(fault!("node {answer} is not an earlier node of the next lower depth"));
            }
        }
        self.depths.push(depth);
        self.answers.extend(&numbers[1..]);
        Ok(())
    }

    fn next(&self, centre: State, ring: Ring) -> State {
        let asked = QUESTIONS[8 - self.neighbour_count..].iter().map(|&position| ring[position]);
        let follow = |node: usize, state| {
            self.answers[node * self.state_count + usize::from(state)] as usize
        };
        asked.chain([centre]).fold(self.depths.len() - 1, follow) as State
    }
}
