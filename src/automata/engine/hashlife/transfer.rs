//! Copies a world between a [`Quadtree`] and HashLife's store. The two have leaves of different
//! sizes, so each square of 16x16 cells is unpacked into a [`Unpacked`] and packed again.

use foldhash::HashMap;

use super::leap::Worker;
use super::leaves::{Leaves, UNPACKED_LEVEL, Unpacked};
use super::store::{Full, Store};
use crate::automata::engine::memory::OutOfMemory;
use crate::automata::world::quadtree::{Builder, EMPTY, Id, Quadtree};

/// The top left corner of each quarter of a square of `level` at `(row, column)`.
fn corners((row, column): (usize, usize), level: u32) -> [(usize, usize); 4] {
    let half = 1 << (level - 1);
    [(row, column), (row, column + half), (row + half, column), (row + half, column + half)]
}

/// Copies `tree` into the store, and returns the id of its root there.
pub fn import(tree: &Quadtree, worker: &mut Worker, store: &mut Store) -> Result<Id, OutOfMemory> {
    let (root, level) = tree.root();
    let mut copies = vec![EMPTY; tree.node_count()];
    loop {
        store.grow()?;
        if let Ok(id) = (Import { tree, worker, store, copies: &mut copies }).node(root, level) {
            return Ok(id);
        }
    }
}

struct Import<'a> {
    tree: &'a Quadtree,
    worker: &'a mut Worker,
    store: &'a Store,
    /// For each node of the tree, its id in the store, or `EMPTY` if it has not been copied yet.
    copies: &'a mut [Id],
}

impl Import<'_> {
    fn node(&mut self, id: Id, level: u32) -> Result<Id, Full> {
        if id == EMPTY || self.copies[id as usize] != EMPTY {
            return Ok(self.copies[id as usize]);
        }
        let mut quarters = self.tree.quarters(id);
        self.copies[id as usize] = if level == UNPACKED_LEVEL {
            let mut unpacked = Unpacked::default();
            for (quarter, (top, left)) in quarters.into_iter().zip(corners((0, 0), level)) {
                for (row, cells) in unpacked[top..].iter_mut().zip(self.tree.leaf(quarter)) {
                    row[left..left + 8].copy_from_slice(cells);
                }
            }
            self.pack(&unpacked, (0, 0), level)?
        } else {
            for quarter in &mut quarters {
                *quarter = self.node(*quarter, level - 1)?;
            }
            self.store.id(quarters, &mut self.worker.allotment)?
        };
        Ok(self.copies[id as usize])
    }

    fn pack(
        &mut self,
        unpacked: &Unpacked,
        corner: (usize, usize),
        level: u32,
    ) -> Result<Id, Full> {
        let Worker { leaves, allotment, .. } = self.worker;
        if level == leaves.level() {
            return self.store.id(leaves.pack(unpacked, corner.0, corner.1), allotment);
        }
        let mut quarters = [EMPTY; 4];
        for (quarter, corner) in quarters.iter_mut().zip(corners(corner, level)) {
            *quarter = self.pack(unpacked, corner, level - 1)?;
        }
        self.store.id(quarters, &mut self.worker.allotment)
    }
}

/// Copies the node `root` of the store into a new tree.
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
        let quarters = if level == UNPACKED_LEVEL {
            let mut unpacked = Unpacked::default();
            self.unpack(id, &mut unpacked, (0, 0), level);
            corners((0, 0), level).map(|(top, left)| {
                self.builder
                    .leaf(std::array::from_fn(|row| unpacked[top + row].as_chunks().0[left / 8]))
            })
        } else {
            self.store.quarters(id).map(|quarter| self.node(quarter, level - 1))
        };
        let copy = self.builder.branch(quarters);
        self.copies.insert(id, copy);
        copy
    }

    fn unpack(&self, id: Id, unpacked: &mut Unpacked, corner: (usize, usize), level: u32) {
        if level == self.leaves.level() {
            return self.leaves.unpack(&self.store.words(id), unpacked, corner.0, corner.1);
        }
        for (quarter, corner) in self.store.quarters(id).into_iter().zip(corners(corner, level)) {
            self.unpack(quarter, unpacked, corner, level - 1);
        }
    }
}
