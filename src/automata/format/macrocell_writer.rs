//! Writes Golly's macrocell files, whose format `macrocell_reader` describes.

use std::borrow::Cow;
use std::io::{self, Write};

use foldhash::HashMap;

use super::comment_writer::{self, Marks};
use super::macrocell_reader::OWN_MARK;
use super::metadata;
use crate::automata::frame::Frame;
use crate::automata::world::Topology;
use crate::automata::world::quadtree::{EMPTY, Id, LEAF_LEVEL, Leaf, Quadtree};
use crate::text::Fault;

/// Appends `frame` to `text`.
pub fn write(frame: &Frame, text: &mut Vec<u8>) -> Result<(), Fault> {
    let Frame { generation, rule, world, .. } = frame;
    let (dx, dy) = world.corner();
    let tree = match *world {
        Topology::INFINITE => frame.cells.folded(),
        _ => Cow::Owned(Quadtree::of(&frame.cells.listed()?.translated(dx, dy))),
    };
    let mut lines = Lines {
        tree: &tree,
        // Golly takes drawn leaves only for two states in B/S notation.
        draws_leaves: rule.state_count == 2 && rule.name.contains("/S"),
        numbers: vec![0; tree.node_count()],
        small_numbers: HashMap::default(),
        count: 0,
        text: Vec::new(),
    };
    let (root, level) = tree.root();
    lines.node(root, level)?;

    writeln!(text, "{OWN_MARK}\n#R {rule}{}", world.suffix())?;
    if *generation > 0 {
        writeln!(text, "#G {generation}")?;
    }
    comment_writer::write(frame, Marks::Rle, text);
    metadata::write(frame, "#C", text)?;
    writeln!(text, "#C lines={}", lines.count)?;
    text.extend_from_slice(&lines.text);
    Ok(())
}

/// The lines of the nodes. Each method writes a node unless it has been written already, and
/// returns the node's number in the file.
struct Lines<'a> {
    tree: &'a Quadtree,
    draws_leaves: bool,
    /// The number in the file of each node of the tree, or 0 if it has not been written.
    numbers: Vec<u32>,
    /// The number in the file of each square within a leaf, by its level and its quarters.
    small_numbers: HashMap<(u32, [u32; 4]), u32>,
    count: u32,
    text: Vec<u8>,
}

impl Lines<'_> {
    fn node(&mut self, id: Id, level: u32) -> io::Result<u32> {
        if id != EMPTY && self.numbers[id as usize] == 0 {
            self.numbers[id as usize] = match level {
                LEAF_LEVEL if self.draws_leaves => self.drawing(self.tree.leaf(id)),
                LEAF_LEVEL => self.part(self.tree.leaf(id), (0, 0), level)?,
                _ => {
                    let mut quarters = self.tree.quarters(id);
                    for quarter in &mut quarters {
                        *quarter = self.node(*quarter, level - 1)?;
                    }
                    self.branch(level, quarters)?
                }
            };
        }
        Ok(self.numbers[id as usize])
    }

    fn drawing(&mut self, leaf: &Leaf) -> u32 {
        let height = leaf.iter().rposition(|row| *row != [0; 8]).map_or(0, |last| last + 1);
        for row in &leaf[..height] {
            let width = row.iter().rposition(|&state| state != 0).map_or(0, |last| last + 1);
            self.text
                .extend(row[..width].iter().map(|&state| if state == 0 { b'.' } else { b'*' }));
            self.text.push(b'$');
        }
        self.text.push(b'\n');
        self.count += 1;
        self.count
    }

    /// Writes a square within a leaf. A square of level 0 is a cell, whose number is its state.
    fn part(&mut self, leaf: &Leaf, (row, column): (usize, usize), level: u32) -> io::Result<u32> {
        if level == 0 {
            return Ok(leaf[row][column].into());
        }
        let (mut quarters, half) = ([0; 4], 1 << (level - 1));
        for (at, quarter) in quarters.iter_mut().enumerate() {
            *quarter = self.part(leaf, (row + at / 2 * half, column + at % 2 * half), level - 1)?;
        }
        if quarters != [0; 4] && !self.small_numbers.contains_key(&(level, quarters)) {
            let number = self.branch(level, quarters)?;
            self.small_numbers.insert((level, quarters), number);
        }
        Ok(self.small_numbers.get(&(level, quarters)).copied().unwrap_or(0))
    }

    fn branch(&mut self, level: u32, [nw, ne, sw, se]: [u32; 4]) -> io::Result<u32> {
        writeln!(self.text, "{level} {nw} {ne} {sw} {se}")?;
        self.count += 1;
        Ok(self.count)
    }
}
