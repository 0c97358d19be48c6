//! Bill Gosper's HashLife.
//!
//! The world is a quadtree in which equal squares are one node. Nothing travels faster than a cell
//! a generation, so a square of side 4n decides its own middle, of side 2n, for n generations. That
//! middle is the node's *future*, and it is computed once, wherever and whenever the square occurs.
//! The future of the root advances the whole world by a power of two, which is a *leap*.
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
//! `store` holds the nodes. When the memory is full, it frees every node that neither the world nor
//! a computation under way refers to. So each computation lists the nodes that it needs in `held`.

mod bit_leaves;
mod byte_leaves;
mod leaves;
mod store;
mod transfer;

use std::time::Instant;

use self::bit_leaves::BitLeaves;
use self::byte_leaves::ByteLeaves;
use self::leaves::Leaves;
use self::store::Store;
use super::Settings;
use super::memory::OutOfMemory;
use super::stepper::{Halt, Progress, Request, Stepper};
use crate::automata::rule::Local;
use crate::automata::world::Contents;
use crate::automata::world::quadtree::{EMPTY, Id, Quadtree, Quarters, lone_middle, surrounded};

/// The deadline is checked once in this many new futures.
const CLOCK_INTERVAL: u32 = 256;

const EFFORT_PER_FUTURE: u64 = 8192;

/// The key for a single generation that starts in the odd phase of an alternating rule. It must
/// differ from every exponent, because the even phase gives other futures.
const ODD_STEP: u32 = 1 << 16;

pub struct HashLife {
    store: Store,
    leaves: Box<dyn Leaves>,
    /// The level of a node of four leaves.
    lowest: u32,
    root: Id,
    /// The level of the root, whose side is `2^level` cells.
    level: u32,
    /// The leap under way is `2^exponent` generations long.
    exponent: u32,
    /// The key under which a node caches its future if the leap is shorter than the node allows. It
    /// is `exponent`, or [`ODD_STEP`].
    short_key: u32,
    /// Under a rule that alternates: whether an odd number of generations has passed.
    is_odd: Option<bool>,
    /// The roots for garbage collection: a stack of the nodes that are in use.
    held: Vec<Id>,
    deadline: Option<Instant>,
    /// How many new futures the last leap has computed.
    computed: u32,
}

impl Stepper for HashLife {
    fn run(&mut self, request: Request) -> Progress {
        // Under an alternating rule, every leap of more than one generation starts in the even
        // phase, so that the cached futures stay valid.
        let exponent =
            if self.is_odd == Some(true) { 0 } else { request.left.min(request.longest).ilog2() };
        let deadline = request.time_limit.and_then(|limit| Instant::now().checked_add(limit));
        self.computed = 0;
        match self.leap(exponent, deadline) {
            Ok(()) => Progress::of(1 << exponent),
            Err(halt) => Progress { halt: Some(halt), ..Progress::of(0) },
        }
    }

    fn effort(&self) -> u64 {
        (u64::from(self.computed) * EFFORT_PER_FUTURE).checked_shr(self.exponent).unwrap_or(0)
    }

    fn contents(&self) -> Contents {
        Contents::Folded(self.tree())
    }
}

impl HashLife {
    pub fn new(rule: &Local, tree: &Quadtree, settings: Settings) -> Result<Self, OutOfMemory> {
        let leaves: Box<dyn Leaves> = match rule.state_count {
            2 => Box::new(BitLeaves::new(rule, settings.level)),
            _ => Box::new(ByteLeaves::new(rule)),
        };
        let mut store = Store::new(settings.max_memory);
        let root = transfer::import(tree, &*leaves, &mut store)?;
        let (lowest, level) = (leaves.level() + 1, tree.root().1);
        Ok(Self {
            store,
            leaves,
            lowest,
            root,
            level,
            exponent: 0,
            short_key: 0,
            is_odd: rule.alternates().then_some(false),
            held: Vec::new(),
            deadline: None,
            computed: 0,
        })
    }

    pub fn tree(&self) -> Quadtree {
        transfer::export(&self.store, &*self.leaves, self.root, self.level)
    }

    /// Runs 2^`exponent` generations.
    pub fn leap(&mut self, exponent: u32, deadline: Option<Instant>) -> Result<(), Halt> {
        (self.exponent, self.deadline) = (exponent, deadline);
        self.short_key = if self.is_odd == Some(true) { ODD_STEP } else { exponent };
        self.held.clear();
        self.held.push(self.root);
        self.store.make_room(&self.held)?;
        let (mut quarters, mut level) = (self.store.quarters(self.root), self.level);
        // Trim empty space, so that the root does not grow with every leap.
        while level > self.lowest + 3
            && let Some(middle) = lone_middle(quarters.map(|quarter| self.store.quarters(quarter)))
        {
            (quarters, level) = (middle, level - 1);
        }
        // A future holds only the middle of its node, so add enough empty space that no live cell
        // can leave the middle during the leap.
        let wanted = (level + 2).max(exponent + 3);
        for _ in level..wanted {
            quarters = surrounded(quarters).map(|quarter| self.store.branch(quarter));
        }
        let root = self.store.branch(quarters);
        self.held.push(root);
        (self.root, self.level) = (self.future(root, wanted)?, wanted - 1);
        if let Some(is_odd) = self.is_odd.as_mut().filter(|_| exponent == 0) {
            *is_odd = !*is_odd;
            self.leaves.change_phase();
        }
        Ok(())
    }

    /// The middle of a node after the leap, or after as many generations as the node can decide if
    /// the leap is longer. The node must be in `held`.
    #[inline(always)]
    fn future(&mut self, id: Id, level: u32) -> Result<Id, Halt> {
        let shorter = (self.exponent < level - 2).then_some(self.short_key);
        match self.store.future(id, shorter) {
            Some(future) => Ok(future),
            None => self.compute(id, level, shorter),
        }
    }

    /// Computes a future that is not in the cache, and caches it.
    fn compute(&mut self, id: Id, level: u32, shorter: Option<u32>) -> Result<Id, Halt> {
        self.store.make_room(&self.held)?;
        self.computed = self.computed.wrapping_add(1);
        if self.computed.is_multiple_of(CLOCK_INTERVAL)
            && self.deadline.is_some_and(|deadline| Instant::now() > deadline)
        {
            return Err(Halt::Deadline);
        }
        let quarters = self.store.quarters(id);
        let future = if level == self.lowest {
            self.step_leaves(quarters, 1 << self.exponent.min(level - 2))
        } else {
            let height = self.held.len();
            let future = self.combine(quarters, level - 1, shorter.is_none())?;
            self.held.truncate(height);
            future
        };
        self.store.set_future(id, shorter, future);
        Ok(future)
    }

    /// The future of a node with these quarters, which are of `level`.
    #[inline(always)]
    fn combine(&mut self, quarters: Quarters, level: u32, is_full_leap: bool) -> Result<Id, Halt> {
        let [nw, ne, sw, se] = map_four(quarters, |quarter| self.store.quarters(quarter));
        let [north, west, centre, east, south] = self.store.branches([
            [nw[1], ne[0], nw[3], ne[2]],
            [nw[2], nw[3], sw[0], sw[1]],
            [nw[3], ne[2], sw[1], se[0]],
            [ne[2], ne[3], se[0], se[1]],
            [sw[1], se[0], sw[3], se[2]],
        ]);
        let nine =
            [quarters[0], north, quarters[1], west, centre, east, quarters[2], south, quarters[3]];
        let halfway = self.futures(nine, level)?;
        let fours = map_four([0, 1, 3, 4], |at| {
            [halfway[at], halfway[at + 1], halfway[at + 3], halfway[at + 4]]
        });
        let quarters = if is_full_leap {
            let fours = self.store.branches(fours);
            self.futures(fours, level)?
        } else {
            map_four(fours, |four| self.middle(four, level))
        };
        Ok(self.store.branch(quarters))
    }

    /// The futures of `ids`. The nodes and their futures are added to `held`.
    #[inline(always)]
    fn futures<const N: usize>(&mut self, mut ids: [Id; N], level: u32) -> Result<[Id; N], Halt> {
        self.held.extend_from_slice(&ids);
        for id in &mut ids {
            *id = self.future(*id, level)?;
            self.held.push(*id);
        }
        Ok(ids)
    }

    /// The middle of a node of `level` with these quarters.
    fn middle(&mut self, quarters: Quarters, level: u32) -> Id {
        if level == self.lowest {
            return self.step_leaves(quarters, 0);
        }
        self.store.branch(std::array::from_fn(|at| self.store.quarters(quarters[at])[3 - at]))
    }

    fn step_leaves(&mut self, quarters: Quarters, generations: u32) -> Id {
        if quarters == [EMPTY; 4] {
            return EMPTY;
        }
        let leaf = self
            .leaves
            .advance(map_four(quarters, |quarter| self.store.words(quarter)), generations);
        self.store.leaf(leaf)
    }
}

/// Like `array::map`, which the compiler does not always inline.
#[inline(always)]
fn map_four<T, U>([a, b, c, d]: [T; 4], mut each: impl FnMut(T) -> U) -> [U; 4] {
    [each(a), each(b), each(c), each(d)]
}
