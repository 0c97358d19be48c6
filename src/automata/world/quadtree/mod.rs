//! A pattern as a tree of squares in which equal squares are shared, so that a few thousand nodes
//! can hold more cells than any memory could list.
//!
//! A node of *level* `n` is a square of side 2^n. The root is centred as in Golly's macrocell
//! files: the top left cell of its south-east quarter is (0, 1).

mod build;
mod edit;
mod list;
mod measure;
mod points;
#[cfg(test)]
mod tests;

pub use self::build::Builder;
pub use self::list::Unlistable;
use super::State;

/// A node's position in its tree.
pub type Id = u32;

/// The empty square of any level.
pub const EMPTY: Id = 0;

pub const LEAF_LEVEL: u32 = 3;
pub const HIGHEST_LEVEL: u32 = 250;
pub const MOST_NODES: usize = 1 << 24;

/// A root of this level holds every cell that has coordinates.
const COORDINATE_LEVEL: u32 = 62;

/// A root is never smaller, so that its quarters hold the largest leaves of HashLife.
const LOWEST_ROOT: u32 = 5;

/// The y of the first row below the centre.
const CENTRE_Y: i64 = 1;

/// Rows of cells.
pub type Leaf = [[State; 8]; 8];

/// North-west, north-east, south-west, south-east.
pub type Quarters = [Id; 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    /// A position in the list of leaves.
    Leaf(u32),
    Branch(Quarters),
}

/// Every node comes after its quarters, and the root is the last. Equal patterns have equal trees.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quadtree {
    nodes: Vec<Node>,
    leaves: Vec<Leaf>,
    level: u32,
}

impl Quadtree {
    /// The root and its level.
    pub fn root(&self) -> (Id, u32) {
        (self.nodes.len() as Id - 1, self.level)
    }

    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// The quarters of a node above the level of leaves.
    pub fn quarters(&self, id: Id) -> Quarters {
        match self.nodes[id as usize] {
            Node::Branch(quarters) => quarters,
            Node::Leaf(_) => unreachable!("a leaf has no quarters"),
        }
    }

    /// The cells of a node at the level of leaves.
    pub fn leaf(&self, id: Id) -> &Leaf {
        match self.nodes[id as usize] {
            Node::Leaf(number) => &self.leaves[number as usize],
            Node::Branch(_) => &[[0; 8]; 8],
        }
    }

    pub fn highest_state(&self) -> State {
        self.leaves.as_flattened().as_flattened().iter().copied().max().unwrap_or(0)
    }
}

/// Given the quarters of a node's quarters, returns the four that form its middle. None if anything
/// lives outside the middle.
pub fn lone_middle(grandchildren: [Quarters; 4]) -> Option<Quarters> {
    match grandchildren {
        [
            [EMPTY, EMPTY, EMPTY, nw],
            [EMPTY, EMPTY, ne, EMPTY],
            [EMPTY, sw, EMPTY, EMPTY],
            [se, EMPTY, EMPTY, EMPTY],
        ] => Some([nw, ne, sw, se]),
        _ => None,
    }
}

/// The inverse of [`lone_middle`]: surrounds four squares with twelve empty ones.
pub fn surrounded(middle: Quarters) -> [Quarters; 4] {
    std::array::from_fn(|quarter| {
        let mut quarters = [EMPTY; 4];
        quarters[3 - quarter] = middle[quarter];
        quarters
    })
}
