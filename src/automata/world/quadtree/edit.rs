//! Moves, turns, crops and combines quadtrees, without listing their cells.
//!
//! Moving, cropping and combining are one memoised recursion from the root down:
//!
//! ```text
//! answer(question):
//!     if the question has been answered before, return that node
//!     for a leaf, compute its 64 cells
//!     for a branch, ask the question that belongs to each of its four quarters
//! ```
//!
//! The question is a node and a rectangle for cropping, and a pair of nodes for combining. For
//! moving it is four nodes, because a moved square is a window that lies across four old ones:
//!
//! ```text
//! +-----+-----+
//! |  +--|--+  |     Each quarter of the window again lies across four squares
//! +--|--+--|--+     of the level below. The offset is the same for all windows of
//! |  +--|--+  |     a level, so it need not be part of the question.
//! +-----+-----+
//! ```
//!
//! So the time grows with the number of different squares, however often each occurs. Turning needs
//! no questions: it rearranges each node once.

use std::hash::Hash;

use foldhash::HashMap;
use num_bigint::BigInt;

use super::{
    Builder, CENTRE_Y, COORDINATE_LEVEL, EMPTY, HIGHEST_LEVEL, Id, LEAF_LEVEL, Leaf, MOST_NODES,
    Node, Quadtree, Quarters, surrounded,
};
use crate::automata::world::{Orientation, Rect, State};
use crate::text::{Fault, require};

/// A tree that is being built, and the node that answers each question so far.
struct Editor<Question> {
    builder: Builder,
    answers: HashMap<Question, Id>,
}

impl<Question: Eq + Hash> Editor<Question> {
    fn new() -> Self {
        Self { builder: Builder::new(), answers: HashMap::default() }
    }

    /// The root of a copy of `tree`, with empty space round it up to `level`.
    fn import(&mut self, tree: &Quadtree, level: u32) -> Id {
        let root = self.builder.import(tree, Orientation::default());
        (tree.level..level).fold(root, |root, _| {
            let quarters =
                surrounded(self.builder.quarters(root)).map(|quarter| self.builder.branch(quarter));
            self.builder.branch(quarters)
        })
    }

    /// The node of `level` that answers `question`, which is worked out only once. A leaf is filled
    /// by calling `cell` with each column and row, and a branch by calling `quarter` with each
    /// index from 0 to 3.
    fn answer(
        &mut self,
        question: Question,
        level: u32,
        cell: impl Fn(&Builder, usize, usize) -> State,
        mut quarter: impl FnMut(&mut Self, usize) -> Result<Id, Fault>,
    ) -> Result<Id, Fault> {
        if let Some(&id) = self.answers.get(&question) {
            return Ok(id);
        }
        require!(self.answers.len() < MOST_NODES, "this would take a tree of over 2^24 nodes");
        let id = if level == LEAF_LEVEL {
            let row = |y| std::array::from_fn(|x| cell(&self.builder, x, y));
            self.builder.leaf(std::array::from_fn(row))
        } else {
            let [nw, ne] = [quarter(self, 0)?, quarter(self, 1)?];
            let [sw, se] = [quarter(self, 2)?, quarter(self, 3)?];
            self.builder.branch([nw, ne, sw, se])
        };
        self.answers.insert(question, id);
        Ok(id)
    }
}

impl Editor<Quarters> {
    /// The square of `level` that lies across `four` squares of that level. The lowest `level` bits
    /// of `offset` give its distance in x and y from their top left corner.
    fn window(&mut self, four: Quarters, level: u32, offset: &[BigInt; 2]) -> Result<Id, Fault> {
        if four == [EMPTY; 4] {
            return Ok(EMPTY);
        }
        let bit = |axis: usize, at: u32| usize::from(offset[axis].bit(at.into()));
        let [right, down] = [0, 1].map(|axis| match level {
            LEAF_LEVEL => (0..level).map(|at| bit(axis, at) << at).sum(),
            _ => bit(axis, level - 1),
        });
        let cell = |builder: &Builder, x: usize, y: usize| {
            let (x, y) = (x + right, y + down);
            builder.cells(four[y / 8 * 2 + x / 8])[y % 8][x % 8]
        };
        self.answer(four, level, cell, |editor, quarter| {
            let smaller = std::array::from_fn(|at| {
                let (x, y) = (right + quarter % 2 + at % 2, down + quarter / 2 + at / 2);
                editor.builder.quarters(four[y / 2 * 2 + x / 2])[y % 2 * 2 + x % 2]
            });
            editor.window(smaller, level - 1, offset)
        })
    }
}

impl Editor<(Id, Rect)> {
    /// The part of a node that is inside `area`, which counts from the node's top left corner.
    fn crop(&mut self, id: Id, level: u32, area: Rect) -> Result<Id, Fault> {
        let square = Rect::at_origin(1 << level, 1 << level);
        let area = area.intersection(square);
        if id == EMPTY || area.is_empty() || area == square {
            return Ok(if area.is_empty() { EMPTY } else { id });
        }
        let cell = |builder: &Builder, x: usize, y: usize| {
            if area.holds((x as i64, y as i64)) { builder.cells(id)[y][x] } else { 0 }
        };
        self.answer((id, area), level, cell, |editor, at| {
            let [dx, dy] = [at % 2, at / 2].map(|half| -((half as i64) << (level - 1)));
            editor.crop(editor.builder.quarters(id)[at], level - 1, area.translated(dx, dy))
        })
    }
}

impl Editor<[Id; 2]> {
    fn combine(&mut self, pair: [Id; 2], level: u32, mix: Mix) -> Result<Id, Fault> {
        if pair == [EMPTY; 2] {
            return Ok(EMPTY);
        }
        let cell = |builder: &Builder, x: usize, y: usize| {
            mix(builder.cells(pair[0])[y][x], builder.cells(pair[1])[y][x])
        };
        self.answer(pair, level, cell, |editor, at| {
            editor.combine(pair.map(|id| editor.builder.quarters(id)[at]), level - 1, mix)
        })
    }
}

type Mix = fn(State, State) -> State;

impl Builder {
    /// Adds the nodes of `tree`, each turned about its own middle, and returns the root.
    fn import(&mut self, tree: &Quadtree, orientation: Orientation) -> Id {
        let mut copies = vec![EMPTY; tree.nodes.len()];
        for (id, node) in tree.nodes.iter().enumerate().skip(1) {
            copies[id] = match node {
                Node::Leaf(_) => {
                    let mut leaf = Leaf::default();
                    for (at, &state) in tree.leaf(id as Id).as_flattened().iter().enumerate() {
                        let (x, y) = orientation.within(8, (at % 8, at / 8));
                        leaf[y][x] = state;
                    }
                    self.leaf(leaf)
                }
                Node::Branch(old) => {
                    let mut quarters = [EMPTY; 4];
                    for (at, &quarter) in old.iter().enumerate() {
                        let (x, y) = orientation.within(2, (at % 2, at / 2));
                        quarters[2 * y + x] = copies[quarter as usize];
                    }
                    self.branch(quarters)
                }
            };
        }
        copies[tree.root().0 as usize]
    }
}

impl Quadtree {
    pub fn translated(&self, dx: impl Into<BigInt>, dy: impl Into<BigInt>) -> Result<Self, Fault> {
        let offset = [-dx.into(), -dy.into()];
        let level =
            offset.iter().fold(self.level, |level, distance| level.max(distance.bits() as u32)) + 2;
        let (mut editor, mut four) = (Editor::new(), [EMPTY; 4]);
        // A negative offset counts from the square before the root.
        let [east, south] = offset.each_ref().map(|distance| usize::from(*distance < BigInt::ZERO));
        four[2 * south + east] = editor.import(self, level);
        let root = editor.window(four, level, &offset)?;
        let tree = editor.builder.finish(root, level);
        require!(tree.level <= HIGHEST_LEVEL, "a pattern's side is limited to 2^{HIGHEST_LEVEL}");
        Ok(tree)
    }

    /// The tree, turned and flipped about the cell (0, 0).
    pub fn oriented(&self, orientation: Orientation) -> Result<Self, Fault> {
        let mut builder = Builder::new();
        let root = builder.import(self, orientation);
        // The import has turned the tree about its own centre, which lies between cells, and not
        // about (0, 0). A move makes up the difference. `centre` is doubled, to keep it whole.
        let centre = (-1, 2 * CENTRE_Y - 1);
        let (x, y) = orientation.apply(centre);
        builder.finish(root, self.level).translated((x - centre.0) / 2, (y - centre.1) / 2)
    }

    /// The middle of the tree, cut down to a root of at most [`COORDINATE_LEVEL`].
    pub(super) fn middle(&self) -> Self {
        let mut builder = Builder::new();
        let root = builder.import(self, Orientation::default());
        let root = (COORDINATE_LEVEL..self.level).fold(root, |root, _| {
            let quarters = builder.quarters(root);
            builder.branch(std::array::from_fn(|at| builder.quarters(quarters[at])[3 - at]))
        });
        builder.finish(root, self.level.min(COORDINATE_LEVEL))
    }

    pub fn cropped(&self, area: Rect) -> Result<Self, Fault> {
        let mut editor = Editor::new();
        let root = editor.import(&self.middle(), COORDINATE_LEVEL);
        let half = 1 << (COORDINATE_LEVEL - 1);
        let root = editor.crop(root, COORDINATE_LEVEL, area.translated(half, half - CENTRE_Y))?;
        Ok(editor.builder.finish(root, COORDINATE_LEVEL))
    }

    /// Each cell is what `mix` makes of its states here and in `other`. Two dead cells stay dead.
    pub fn combined(&self, other: &Self, mix: Mix) -> Result<Self, Fault> {
        let (mut editor, level) = (Editor::new(), self.level.max(other.level));
        let roots = [self, other].map(|tree| editor.import(tree, level));
        let root = editor.combine(roots, level, mix)?;
        Ok(editor.builder.finish(root, level))
    }
}
