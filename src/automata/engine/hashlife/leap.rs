//! Computes the futures that one leap of HashLife needs.
//!
//! A future is put together from the futures of smaller squares. Take the node as 4x4 squares of
//! side n:
//!
//! ```text
//! +--+--+--+--+
//! |  |  |  |  |    Nine overlapping       +--+--+--+    Four overlapping       +--+--+
//! +--+--+--+--+    squares of 2x2 each    |  |  |  |    squares of 2x2 each    |  |  |
//! |  |  |  |  |    give their future.     +--+--+--+    give their future.     +--+--+
//! +--+--+--+--+    ------------------>    |  |  |  |    ------------------>    |  |  |
//! |  |  |  |  |    n/2 generations        +--+--+--+    n/2 generations        +--+--+
//! +--+--+--+--+                           |  |  |  |
//! |  |  |  |  |                           +--+--+--+
//! +--+--+--+--+
//! ```
//!
//! So a future takes thirteen futures of the level below, most of which are already known. For a
//! leap of fewer than n generations, the second half takes the middles of the four squares without
//! advancing them. The recursion ends at a node of four leaves, which `leaves` steps directly.
//!
//! One future at a time would spend most of its time waiting for main memory. So the recursion
//! takes a *batch* of nodes of one level, and looks up the squares of all of them together:
//!
//! ```text
//! compute(batch):
//!     squares = the nine of each node in the batch
//!     compute(those of the squares whose future is unknown), a batch at a time
//!     squares = the four of each node, made of those futures
//!     compute(those of the squares whose future is unknown), a batch at a time
//!     each node's future is made of the futures of its four
//! ```
//!
//! Two threads share the work by making the same leap. Each marks the nodes that it has started, and
//! takes first those that the other has not. Only then does it follow the other into its batch,
//! where they share the smaller squares in the same way.

use std::time::Instant;

use super::leaves::Leaves;
use super::store::{Allotment, Full, ShortLeap, Store, Words};
use crate::automata::world::quadtree::{EMPTY, Id, Quarters, lone_middle, surrounded};

/// The most nodes in a batch.
const BATCH: usize = 32;

/// The deadline is checked once in this many new futures.
const CLOCK_INTERVAL: usize = 256;

/// A node and its level. Its side is `2^level` cells.
#[derive(Clone, Copy)]
pub struct Square {
    pub id: Id,
    pub level: u32,
}

/// Why a leap was broken off.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    Full,
    Deadline,
}

impl From<Full> for Stop {
    fn from(_: Full) -> Self {
        Self::Full
    }
}

/// What a thread keeps from one leap to the next. The alignment keeps two of them out of one cache
/// line.
#[repr(align(128))]
pub struct Worker {
    pub leaves: Box<dyn Leaves>,
    pub allotment: Allotment,
    /// Scratch space for the branches and the leaves that are about to be looked up.
    branches: Vec<Quarters>,
    new_leaves: Vec<Words>,
}

impl Worker {
    pub fn new(leaves: Box<dyn Leaves>) -> Self {
        Self {
            leaves,
            allotment: Allotment::default(),
            branches: Vec::new(),
            new_leaves: Vec::new(),
        }
    }
}

/// The work under way at one level.
#[derive(Default)]
struct Batch {
    nodes: Vec<Id>,
    /// The nine squares of each node, and later also the four of each.
    squares: Vec<Id>,
    futures: Vec<Id>,
}

/// One thread's try at a leap.
pub struct Leap<'a> {
    pub store: &'a Store,
    pub worker: &'a mut Worker,
    /// The level of a node of four leaves.
    pub lowest: u32,
    /// The leap is `2^exponent` generations long.
    pub exponent: u32,
    /// Names this leap in the nodes that would allow a longer one.
    pub short_leap: ShortLeap,
    pub deadline: Option<Instant>,
    /// How many futures it has begun to compute.
    pub begun: usize,
    /// If the leap was broken off: the nodes whose futures the unfinished ones were made of. While
    /// these are kept, another try goes on where this one stopped.
    pub held: Vec<Id>,
}

impl Leap<'_> {
    /// The world `root` after the leap.
    pub fn run(&mut self, root: Square) -> Result<Square, Stop> {
        let store = self.store;
        let (mut quarters, mut level) = (store.quarters(root.id), root.level);
        // Trim empty space, so that the root does not grow with every leap.
        while level > self.lowest + 3
            && let Some(middle) = lone_middle(quarters.map(|quarter| store.quarters(quarter)))
        {
            (quarters, level) = (middle, level - 1);
        }
        // A future holds only the middle of its node, so add enough empty space that no live cell
        // can leave the middle during the leap.
        let wanted = (level + 2).max(self.exponent + 3);
        for _ in level..wanted {
            for (at, larger) in surrounded(quarters).into_iter().enumerate() {
                quarters[at] = store.id(larger, &mut self.worker.allotment)?;
            }
        }
        let root = store.id(quarters, &mut self.worker.allotment)?;
        // The batch of each level is at that index.
        let mut batches = Vec::from_iter((0..=wanted).map(|_| Batch::default()));
        let mut futures = Vec::new();
        let outcome = self.list_futures(&[root], &mut batches, &mut futures);
        if outcome.is_err() {
            self.held.extend(batches.iter().flat_map(|batch| &batch.squares).chain([&root]));
        }
        outcome.map(|()| Square { id: futures[0], level: wanted - 1 })
    }

    #[inline(always)]
    fn short_leap_at(&self, level: u32) -> Option<ShortLeap> {
        (self.exponent < level - 2).then_some(self.short_leap)
    }

    /// Fills `futures` with the middle of each node after the leap, or after as many generations as
    /// the nodes can decide if the leap is longer. `batches` ends with that of the nodes' level.
    fn list_futures(
        &mut self,
        ids: &[Id],
        batches: &mut [Batch],
        futures: &mut Vec<Id>,
    ) -> Result<(), Stop> {
        let (batch, below) = batches.split_last_mut().expect("the leaves are above level 0");
        let (store, leap) = (self.store, self.short_leap_at(below.len() as u32));
        // The first pass leaves out the nodes that have been started, as by the other thread.
        let mut is_first_pass = true;
        loop {
            for &id in ids {
                let is_taken =
                    || if is_first_pass { store.is_started(id) } else { batch.nodes.contains(&id) };
                if store.future(id, leap).is_none() && !is_taken() {
                    store.mark_started(id);
                    store.quarters(id).into_iter().for_each(|quarter| store.prefetch(quarter));
                    batch.nodes.push(id);
                    if batch.nodes.len() == BATCH {
                        self.compute(batch, below)?;
                    }
                }
            }
            if !batch.nodes.is_empty() {
                self.compute(batch, below)?;
            }
            let mut is_complete = true;
            futures.clear();
            futures.extend(ids.iter().map(|&id| {
                let future = store.future(id, leap);
                is_complete &= future.is_some();
                future.unwrap_or(EMPTY)
            }));
            if is_complete {
                return Ok(());
            }
            is_first_pass = false;
        }
    }

    /// Computes and caches the futures of the batch, and empties it.
    fn compute(&mut self, batch: &mut Batch, below: &mut [Batch]) -> Result<(), Stop> {
        self.begun += batch.nodes.len();
        if self.begun % CLOCK_INTERVAL < batch.nodes.len()
            && self.deadline.is_some_and(|deadline| Instant::now() > deadline)
        {
            return Err(Stop::Deadline);
        }
        let (store, level) = (self.store, below.len() as u32);
        let leap = self.short_leap_at(level);
        if level == self.lowest {
            self.worker.branches.clear();
            self.worker.branches.extend(batch.nodes.iter().map(|&id| store.quarters(id)));
            self.step_leaves(1 << self.exponent.min(level - 2), &mut batch.futures)?;
        } else {
            self.combine(batch, below, leap.is_none())?;
        }
        for (id, &future) in batch.nodes.drain(..).zip(&batch.futures) {
            store.set_future(id, leap, future);
        }
        batch.squares.clear();
        Ok(())
    }

    /// Puts the futures of the batch together from those of the level below.
    #[inline(always)]
    fn combine(
        &mut self,
        batch: &mut Batch,
        below: &mut [Batch],
        is_full_leap: bool,
    ) -> Result<(), Stop> {
        let (store, Batch { nodes, squares, futures }) = (self.store, batch);
        // Four of the nine squares are the node's quarters. The other five lie between them.
        self.worker.branches.clear();
        for &id in &*nodes {
            let quarters = store.quarters(id);
            let [nw, ne, sw, se] = map_four(quarters, |quarter| store.quarters(quarter));
            squares.extend_from_slice(&quarters);
            self.worker.branches.extend_from_slice(&[
                [nw[1], ne[0], nw[3], ne[2]],
                [nw[2], nw[3], sw[0], sw[1]],
                [nw[3], ne[2], sw[1], se[0]],
                [ne[2], ne[3], se[0], se[1]],
                [sw[1], se[0], sw[3], se[2]],
            ]);
        }
        self.look_up_branches(squares)?;
        self.list_futures(squares, below, futures)?;

        let (corners, between) = futures.split_at(4 * nodes.len());
        self.worker.branches.clear();
        for (&[nw, ne, sw, se], &[north, west, centre, east, south]) in
            corners.as_chunks().0.iter().zip(between.as_chunks().0)
        {
            self.worker.branches.extend_from_slice(&[
                [nw, north, west, centre],
                [north, ne, centre, east],
                [west, centre, sw, south],
                [centre, east, south, se],
            ]);
        }
        if is_full_leap {
            self.look_up_branches(squares)?;
            self.list_futures(&squares[9 * nodes.len()..], below, futures)?;
        } else {
            self.take_middles(below.len() as u32 - 1, futures)?;
        }

        self.worker.branches.clear();
        self.worker.branches.extend_from_slice(futures.as_chunks().0);
        futures.clear();
        Ok(self.look_up_branches(futures)?)
    }

    /// Appends the id of each of the worker's branches to `ids`.
    #[inline(always)]
    fn look_up_branches(&mut self, ids: &mut Vec<Id>) -> Result<(), Full> {
        self.store.list_ids(&self.worker.branches, &mut self.worker.allotment, ids)
    }

    /// Fills `middles` with the middle of each of the worker's branches, which are of `level`.
    fn take_middles(&mut self, level: u32, middles: &mut Vec<Id>) -> Result<(), Full> {
        if level == self.lowest {
            return self.step_leaves(0, middles);
        }
        for quarters in &mut self.worker.branches {
            *quarters = std::array::from_fn(|at| self.store.quarters(quarters[at])[3 - at]);
        }
        middles.clear();
        self.look_up_branches(middles)
    }

    /// Fills `middles` with the middle of each of the worker's branches after `generations`. Their
    /// quarters must be leaves.
    fn step_leaves(&mut self, generations: u32, middles: &mut Vec<Id>) -> Result<(), Full> {
        let (store, Worker { leaves, allotment, branches, new_leaves }) =
            (self.store, &mut *self.worker);
        new_leaves.clear();
        new_leaves.extend(branches.iter().map(|&quarters| {
            leaves.advance(map_four(quarters, |leaf| store.words(leaf)).each_ref(), generations)
        }));
        middles.clear();
        store.list_ids(new_leaves, allotment, middles)
    }
}

/// Like `array::map`, which the compiler does not always inline.
#[inline(always)]
fn map_four<T, U>([a, b, c, d]: [T; 4], mut each: impl FnMut(T) -> U) -> [U; 4] {
    [each(a), each(b), each(c), each(d)]
}
