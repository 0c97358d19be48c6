//! Moves a world between a [`Quadtree`] and the store. Their leaves differ in size, so both pass
//! through a [`Patch`].

use foldhash::HashMap;

use super::leaves::{Leaves, PATCH_LEVEL, Patch};
use super::store::Store;
use crate::automata::engine::memory::OutOfMemory;
use crate::automata::world::quadtree::{Builder, EMPTY, Id, Quadtree};

/// The top left corner of each quarter of a square of `level` at `(row, column)`.
fn corners((row, column): (usize, usize), level: u32) -> [(usize, usize); 4] {
    let half = 1 << (level - 1);
    [(row, column), (row, column + half), (row + half, column), (row + half, column + half)]
}

pub fn import(tree: &Quadtree, leaves: &dyn Leaves, store: &mut Store) -> Result<Id, OutOfMemory> {
    let (root, level) = tree.root();
    store.reserve()?;
    Import { tree, leaves, store, copies: vec![EMPTY; tree.node_count()] }.node(root, level)
}

struct Import<'a> {
    tree: &'a Quadtree,
    leaves: &'a dyn Leaves,
    store: &'a mut Store,
    copies: Vec<Id>,
}

impl Import<'_> {
    fn node(&mut self, id: Id, level: u32) -> Result<Id, OutOfMemory> {
        if id == EMPTY || self.copies[id as usize] != EMPTY {
            return Ok(self.copies[id as usize]);
        }
        let mut quarters = self.tree.quarters(id);
        self.copies[id as usize] = if level == PATCH_LEVEL {
            let mut patch = Patch::default();
            for (quarter, (top, left)) in quarters.into_iter().zip(corners((0, 0), level)) {
                for (row, cells) in patch[top..].iter_mut().zip(self.tree.leaf(quarter)) {
                    row[left..left + 8].copy_from_slice(cells);
                }
            }
            self.cut(&patch, (0, 0), level)
        } else {
            for quarter in &mut quarters {
                *quarter = self.node(*quarter, level - 1)?;
            }
            self.store.branch(quarters)
        };
        self.store.reserve()?;
        Ok(self.copies[id as usize])
    }

    fn cut(&mut self, patch: &Patch, corner: (usize, usize), level: u32) -> Id {
        if level == self.leaves.level() {
            return self.store.leaf(self.leaves.cut(patch, corner.0, corner.1));
        }
        let quarters = corners(corner, level).map(|corner| self.cut(patch, corner, level - 1));
        self.store.branch(quarters)
    }
}

pub fn export(store: &Store, leaves: &dyn Leaves, root: Id, level: u32) -> Quadtree {
    let mut export = Export { store, leaves, builder: Builder::new(), copies: HashMap::default() };
    let root = export.node(root, level);
    export.builder.finish(root, level)
}

struct Export<'a> {
    store: &'a Store,
    leaves: &'a dyn Leaves,
    builder: Builder,
    copies: HashMap<Id, Id>,
}

impl Export<'_> {
    fn node(&mut self, id: Id, level: u32) -> Id {
        if id == EMPTY {
            return EMPTY;
        }
        if let Some(&copy) = self.copies.get(&id) {
            return copy;
        }
        let quarters = if level == PATCH_LEVEL {
            let mut patch = Patch::default();
            self.draw(id, &mut patch, (0, 0), level);
            corners((0, 0), level).map(|(top, left)| {
                self.builder
                    .leaf(std::array::from_fn(|row| patch[top + row].as_chunks().0[left / 8]))
            })
        } else {
            self.store.quarters(id).map(|quarter| self.node(quarter, level - 1))
        };
        let copy = self.builder.branch(quarters);
        self.copies.insert(id, copy);
        copy
    }

    fn draw(&self, id: Id, patch: &mut Patch, corner: (usize, usize), level: u32) {
        if level == self.leaves.level() {
            return self.leaves.draw(self.store.words(id), patch, corner.0, corner.1);
        }
        for (quarter, corner) in self.store.quarters(id).into_iter().zip(corners(corner, level)) {
            self.draw(quarter, patch, corner, level - 1);
        }
    }
}
