//! Bill Gosper's HashLife.
//!
//! The world is a quadtree in which equal squares are one node. Nothing travels faster than a cell
//! a generation, so a square of side 4n decides its own middle, of side 2n, for n generations. That
//! middle is the node's *future*, and it is computed once, wherever and whenever the square occurs.
//!
//! ```text
//!   the node          nine squares         their futures,       the futures of those:
//!                     that overlap         joined in fours      the node's own
//!   +-------+         0 1 2                  +-----+
//!   |       |         3 4 5       ->         | a b |      ->        +---+
//!   |       |         6 7 8                  | c d |                +---+
//!   +-------+                                +-----+
//!                                n/2 generations          n/2 generations
//! ```
//!
//! So a future takes thirteen futures of the level below, most of which are known. For a shorter
//! leap, the second half takes the middles of a, b, c and d as they are. At the bottom, a node of
//! four leaves is stepped cell by cell, or all cells at once, by `leaves`.
//!
//! When the memory is full, every node is freed that neither the world nor a computation under way
//! refers to. For this, each computation keeps its nodes in `held`.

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
use super::stepper::{Halt, Order, Progress, Stepper};
use crate::automata::rule::Local;
use crate::automata::world::Contents;
use crate::automata::world::quadtree::{EMPTY, Id, Quadtree, Quarters, lone_middle, surrounded};

/// The clock is read once in so many new futures.
const CLOCK_INTERVAL: u32 = 256;

const EFFORT_PER_FUTURE: u64 = 8192;

/// The key of one generation from the second phase of a rule. No leap has this exponent.
const ODD_STEP: u32 = 1 << 16;

pub struct HashLife {
    store: Store,
    leaves: Box<dyn Leaves>,
    /// The level of a node of four leaves.
    lowest: u32,
    root: Id,
    level: u32,
    /// The leap under way is of 2^this generations.
    exponent: u32,
    /// What the futures of that leap are kept under, where it is shorter than a node allows.
    short_key: u32,
    /// Under a rule that alternates: whether an odd number of generations has passed.
    is_odd: Option<bool>,
    held: Vec<Id>,
    deadline: Option<Instant>,
    /// How many futures the last leap has taken.
    computed: u32,
}

impl Stepper for HashLife {
    fn run(&mut self, order: Order) -> Progress {
        // All longer leaps start in the same phase, so that their futures hold.
        let exponent =
            if self.is_odd == Some(true) { 0 } else { order.left.min(order.longest).ilog2() };
        let deadline = order.time_limit.and_then(|limit| Instant::now().checked_add(limit));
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
        while level > self.lowest + 3
            && let Some(middle) = lone_middle(quarters.map(|quarter| self.store.quarters(quarter)))
        {
            (quarters, level) = (middle, level - 1);
        }
        // All that lives must stay within the middle, which is what the future holds.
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

    /// The middle of a held node after the leap, or after as much of it as the node can tell.
    #[inline(always)]
    fn future(&mut self, id: Id, level: u32) -> Result<Id, Halt> {
        let shorter = (self.exponent < level - 2).then_some(self.short_key);
        match self.store.future(id, shorter) {
            Some(future) => Ok(future),
            None => self.compute(id, level, shorter),
        }
    }

    fn compute(&mut self, id: Id, level: u32, shorter: Option<u32>) -> Result<Id, Halt> {
        self.store.make_room(&self.held)?;
        self.computed = self.computed.wrapping_add(1);
        if self.computed.is_multiple_of(CLOCK_INTERVAL)
            && self.deadline.is_some_and(|it| Instant::now() > it)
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

    /// Holds the nodes, and their futures too.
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

/// Like `map`, which the compiler does not always inline.
#[inline(always)]
fn map_four<T, U>([a, b, c, d]: [T; 4], mut each: impl FnMut(T) -> U) -> [U; 4] {
    [each(a), each(b), each(c), each(d)]
}
