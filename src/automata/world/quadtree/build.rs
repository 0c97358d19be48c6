//! Builds quadtrees, either node by node or from a list of cells.
//!
//! A list is first cut into leaves. Then the squares of each level are joined in fours, until only
//! the four squares round the centre are left.

use foldhash::HashMap;

use super::{
    CENTRE_Y, EMPTY, Id, LEAF_LEVEL, LOWEST_ROOT, Leaf, Node, Quadtree, Quarters, lone_middle,
    surrounded,
};
use crate::automata::world::Cells;

/// Collects the nodes of a tree, and gives equal squares the same id.
pub struct Builder {
    tree: Quadtree,
    leaves: HashMap<Leaf, Id>,
    branches: HashMap<Quarters, Id>,
}

impl Builder {
    pub fn new() -> Self {
        Self {
            tree: Quadtree::empty(),
            leaves: [(Leaf::default(), EMPTY)].into_iter().collect(),
            branches: [([EMPTY; 4], EMPTY)].into_iter().collect(),
        }
    }

    pub fn leaf(&mut self, leaf: Leaf) -> Id {
        *self.leaves.entry(leaf).or_insert_with(|| self.tree.push_leaf(leaf))
    }

    pub fn branch(&mut self, quarters: Quarters) -> Id {
        *self.branches.entry(quarters).or_insert_with(|| self.tree.push(Node::Branch(quarters)))
    }

    /// The quarters of a node above the level of leaves.
    pub fn quarters(&self, id: Id) -> Quarters {
        self.tree.quarters(id)
    }

    /// The cells of a node at the level of leaves.
    pub fn cells(&self, id: Id) -> &Leaf {
        self.tree.leaf(id)
    }

    /// Returns the tree under `root`, which is a branch of `level`. Empty space round the pattern
    /// is trimmed and unused nodes are dropped, so equal patterns give equal trees.
    pub fn finish(mut self, root: Id, mut level: u32) -> Quadtree {
        let mut quarters = self.tree.quarters(root);
        while level < LOWEST_ROOT {
            (quarters, level) =
                (surrounded(quarters).map(|quarter| self.branch(quarter)), level + 1);
        }
        while level > LOWEST_ROOT
            && let Some(middle) = lone_middle(quarters.map(|quarter| self.tree.quarters(quarter)))
        {
            (quarters, level) = (middle, level - 1);
        }
        let root = self.branch(quarters);
        let mut tree = Quadtree { level, ..Quadtree::empty() };
        tree.copy(&self.tree, root, &mut vec![EMPTY; self.tree.nodes.len()]);
        tree
    }
}

impl Quadtree {
    fn empty() -> Self {
        Self { nodes: vec![Node::Branch([EMPTY; 4])], leaves: Vec::new(), level: LOWEST_ROOT }
    }

    fn push(&mut self, node: Node) -> Id {
        self.nodes.push(node);
        self.nodes.len() as Id - 1
    }

    fn push_leaf(&mut self, leaf: Leaf) -> Id {
        self.leaves.push(leaf);
        self.push(Node::Leaf(self.leaves.len() as u32 - 1))
    }

    /// Copies depth first, which fixes the order of the nodes and leaves out unused ones.
    fn copy(&mut self, source: &Self, id: Id, copies: &mut [Id]) -> Id {
        if id != EMPTY && copies[id as usize] == EMPTY {
            copies[id as usize] = match source.nodes[id as usize] {
                Node::Leaf(_) => self.push_leaf(*source.leaf(id)),
                Node::Branch(quarters) => {
                    let quarters = quarters.map(|quarter| self.copy(source, quarter, copies));
                    self.push(Node::Branch(quarters))
                }
            };
        }
        copies[id as usize]
    }

    pub fn of(cells: &Cells) -> Self {
        let mut builder = Builder::new();
        // The row and column of each square of one level that is not empty, and its node.
        let mut squares = leaves_of(cells, &mut builder);
        let mut level = LEAF_LEVEL;
        let touches_centre =
            |&(y, x, _): &(i64, i64, Id)| (-1..=0).contains(&y) && (-1..=0).contains(&x);
        while !squares.iter().all(touches_centre) {
            let parent = |&(y, x, _): &(i64, i64, Id)| (y >> 1, x >> 1);
            squares.sort_unstable_by_key(parent);
            let join = |siblings: &[(i64, i64, Id)]| {
                let (y, x) = parent(&siblings[0]);
                (y, x, builder.branch(arrange(siblings, 0)))
            };
            squares = squares.chunk_by(|a, b| parent(a) == parent(b)).map(join).collect();
            level += 1;
        }
        let root = builder.branch(arrange(&squares, 1));
        builder.finish(root, level + 1)
    }
}

/// Makes the quarters of a node from up to four squares, each given as row, column and id. A square
/// goes to the south or east if its row or column plus `shift` is odd.
fn arrange(squares: &[(i64, i64, Id)], shift: i64) -> Quarters {
    let mut quarters = [EMPTY; 4];
    for &(y, x, id) in squares {
        quarters[((y + shift) & 1) as usize * 2 + ((x + shift) & 1) as usize] = id;
    }
    quarters
}

/// The row, column and id of each leaf that has a live cell.
fn leaves_of(cells: &Cells, builder: &mut Builder) -> Vec<(i64, i64, Id)> {
    let (mut squares, mut band) = (Vec::new(), HashMap::<i64, Leaf>::default());
    let mut words_with_states = cells.words_with_states().peekable();
    while let Some(row) = words_with_states.peek().map(|(word, _)| (word.y - CENTRE_Y) >> 3) {
        while let Some((word, word_states)) =
            words_with_states.next_if(|(word, _)| (word.y - CENTRE_Y) >> 3 == row)
        {
            for (column, &states) in (word.x >> 3..).zip(word_states.as_chunks().0) {
                if states != [0; 8] {
                    band.entry(column).or_default()[((word.y - CENTRE_Y) & 7) as usize] = states;
                }
            }
        }
        squares.extend(band.drain().map(|(column, leaf)| (row, column, builder.leaf(leaf))));
    }
    squares
}
