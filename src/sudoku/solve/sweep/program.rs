//! The rules of a layout as flat lists, which a sweep runs through. All that can be worked out
//! ahead is in them, so the kernels have no decisions to make. `compile.rs` makes the lists.

use crate::sudoku::constraint::Automaton;

/// A cell's number. As a byte, it indexes the 256 vectors of a board without a bounds check.
pub type Slot = u8;

#[derive(Default)]
pub struct Program<'a> {
    pub side: usize,
    /// The digits that each cell may hold at all.
    pub allowed: Vec<u16>,
    /// The first of the groups are the houses.
    pub house_count: usize,
    pub groups: Vec<Group>,
    pub links: Vec<Link>,
    pub repels: Vec<Repel>,
    pub limits: Vec<Limit>,
    pub lines: Vec<Line<'a>>,
}

/// Cells that differ.
pub struct Group {
    pub cells: Vec<Slot>,
    /// The sets of digits that they may hold together. If this is `None`, any set will do.
    pub combinations: Option<Vec<u16>>,
    pub overlaps: Vec<Overlap>,
}

/// A digit that a group needs, and has no place for in `rest`, lies in its other cells. So it is in
/// none of `seeing`, which are peers of them all, and it is in each of `groups`, which hold them.
pub struct Overlap {
    pub rest: Vec<Slot>,
    pub seeing: Vec<Slot>,
    pub groups: Vec<usize>,
}

/// What the candidates of the first cell leave to each of the others.
pub struct Link {
    pub cells: Vec<Slot>,
    /// If the first cell has any of the first digits, the others may have the second.
    pub cases: Vec<[u16; 2]>,
}

/// The peers of a cell that share no group with it.
pub struct Repel {
    pub from: Slot,
    pub targets: Vec<Slot>,
}

pub struct Line<'a> {
    pub cells: Vec<Slot>,
    pub automaton: &'a Automaton,
}

/// Some parts add up to at most `most`. A sum is two limits: one on its digits, and one on their
/// *mirror images*, in which 1 counts as 16 and 16 as 1.
pub struct Limit {
    pub cells: Vec<Slot>,
    pub parts: Vec<Part>,
    /// The kernel counts digits from 0, and so does this.
    pub most: u16,
}

/// Cells of a sum that have one weight, and that differ.
#[derive(Clone)]
pub struct Part {
    pub cells: Vec<Slot>,
    pub weight: u16,
    pub is_mirrored: bool,
}

/// A rule that can fail, by its place in its list.
#[derive(Clone, Copy)]
pub enum Culprit {
    Group(usize),
    Link(usize),
    Line(usize),
    Limit(usize),
}

impl Program<'_> {
    pub fn cell_count(&self) -> usize {
        self.allowed.len()
    }

    pub fn cells_of(&self, culprit: Culprit) -> &[Slot] {
        match culprit {
            Culprit::Group(at) => &self.groups[at].cells,
            Culprit::Link(at) => &self.links[at].cells,
            Culprit::Line(at) => &self.lines[at].cells,
            Culprit::Limit(at) => &self.limits[at].cells,
        }
    }
}
