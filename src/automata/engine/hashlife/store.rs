//! The nodes of HashLife, the hash table that finds a node by its content, and the mark-and-sweep
//! garbage collector.
//!
//! Nearly all of HashLife's time goes to cache misses here. So a node is eight words, half a cache
//! line. A leaf fills them with cells, and a branch uses them like this:
//!
//! ```text
//! | nw | ne | sw | se | full future | short future | key of the short future | unused |
//! ```
//!
//! The table is probed linearly, and a slot is one word. The bits that a node's id does not need
//! hold a *tag*:
//!
//! ```text
//! | is a leaf | bits of the node's hash | id |
//!  \--------------- tag ---------------/
//! ```
//!
//! A slot with the wrong tag is passed over without reading its node, which would be another cache
//! miss.

use crate::automata::engine::memory::{OutOfMemory, reserve};
use crate::automata::world::quadtree::{EMPTY, Id, Quarters};
use crate::memory;

/// The content of a node. The module comment shows the layout.
pub type Words = [u32; 8];

/// The indices in a branch of its future after a full leap, its future after a shorter leap, and
/// the exponent of the shorter leap.
const FULL: usize = 4;
const SHORT: usize = 5;
const SHORT_EXPONENT: usize = 6;

/// Stands for a future that has not been computed.
const UNKNOWN: Id = Id::MAX;

/// No more nodes than this are made between two calls of [`Store::make_room`].
const HEADROOM: usize = 2048;

const FIRST_TABLE: usize = 4 * HEADROOM;
const LARGEST_TABLE: usize = 1 << 31;

/// The bit of a slot that marks a leaf.
const LEAF_BIT: u32 = 1 << 31;

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Node(Words);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Free,
    Leaf,
    Branch,
}

/// A place in the table for a node, and the tag that goes into the slot with the node's id.
#[derive(Clone, Copy)]
struct Probe {
    at: usize,
    tag: u32,
}

/// Whether the collector keeps the nodes that are reachable only as cached futures.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Futures {
    Keep,
    Forget,
}

pub struct Store {
    /// Node 0 is all zero, which makes it the empty leaf, the empty branch and its own future.
    nodes: Vec<Node>,
    kinds: Vec<Kind>,
    /// The first free node, whose first word is the next. The list ends with `EMPTY`.
    free: Id,
    /// The number of nodes in use.
    count: usize,
    /// How many nodes may be in use before the store must grow or collect garbage.
    capacity: usize,
    /// Open addressing. Its length is a power of two and above every id; zero is a vacant slot.
    table: Vec<u32>,
    max_memory: usize,
}

impl Store {
    pub fn new(max_memory: usize) -> Self {
        let (nodes, kinds) = (vec![Node([0; 8])], vec![Kind::Free]);
        Self { nodes, kinds, free: EMPTY, count: 1, capacity: 0, table: Vec::new(), max_memory }
    }

    #[inline(always)]
    pub fn words(&self, id: Id) -> &Words {
        &self.nodes[id as usize].0
    }

    #[inline(always)]
    pub fn quarters(&self, id: Id) -> Quarters {
        let [nw, ne, sw, se, ..] = *self.words(id);
        [nw, ne, sw, se]
    }

    /// A node's cached future. `shorter` is None for the node's full leap, and else the exponent of
    /// the leap.
    #[inline(always)]
    pub fn future(&self, id: Id, shorter: Option<u32>) -> Option<Id> {
        let words = self.words(id);
        let future = match shorter {
            None => words[FULL],
            Some(exponent) if words[SHORT_EXPONENT] == exponent || id == EMPTY => words[SHORT],
            Some(_) => UNKNOWN,
        };
        (future != UNKNOWN).then_some(future)
    }

    #[inline(always)]
    pub fn set_future(&mut self, id: Id, shorter: Option<u32>, future: Id) {
        let words = &mut self.nodes[id as usize].0;
        match shorter {
            None => words[FULL] = future,
            Some(exponent) => (words[SHORT], words[SHORT_EXPONENT]) = (future, exponent),
        }
    }

    /// The id of the leaf with these cells, which is created if it is new.
    pub fn leaf(&mut self, words: Words) -> Id {
        if words == [0; 8] {
            return EMPTY;
        }
        match self.find(self.home(Kind::Leaf, &words), |known| *known == words) {
            Ok(id) => id,
            Err(vacancy) => self.insert(vacancy, Kind::Leaf, words),
        }
    }

    /// The id of the branch with these quarters, which is created if it is new.
    #[inline(always)]
    pub fn branch(&mut self, quarters: Quarters) -> Id {
        self.branches([quarters])[0]
    }

    /// Like [`branch`](Self::branch) for several nodes. It touches all their slots first, so that
    /// the cache misses overlap.
    #[inline(always)]
    pub fn branches<const N: usize>(&mut self, all: [Quarters; N]) -> [Id; N] {
        let mut homes = [Probe { at: 0, tag: 0 }; N];
        let mut first_slots = 0;
        for (home, quarters) in homes.iter_mut().zip(&all) {
            *home = self.home(Kind::Branch, quarters);
            first_slots |= self.table[home.at];
        }
        std::hint::black_box(first_slots);
        let mut ids = [EMPTY; N];
        for ((id, home), quarters @ [nw, ne, sw, se]) in ids.iter_mut().zip(homes).zip(all) {
            if quarters != [EMPTY; 4] {
                *id = match self.find(home, |known| known[..4] == quarters) {
                    Ok(id) => id,
                    Err(vacancy) => {
                        self.insert(vacancy, Kind::Branch, [nw, ne, sw, se, UNKNOWN, UNKNOWN, 0, 0])
                    }
                };
            }
        }
        ids
    }

    /// Hashes a node, to get its tag and the slot where the search for it begins.
    #[inline(always)]
    fn home(&self, kind: Kind, words: &[u32]) -> Probe {
        let hash = |words: &[u32], seed: u64| {
            let pair = |at: usize| u64::from(words[at]) | u64::from(words[at + 1]) << 32;
            let product = u128::from(pair(0) ^ seed) * u128::from(pair(2) ^ 0xc2b2_ae3d_27d4_eb4f);
            (product as u64 ^ (product >> 64) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let first = hash(words, 0x1656_67b1_9e37_79f9);
        let (hash, mark) = match kind {
            Kind::Leaf => (first ^ hash(&words[4..], 0x85eb_ca77_c2b2_ae63), LEAF_BIT),
            _ => (first, 0),
        };
        let mask = self.table.len() - 1;
        Probe {
            at: (hash >> 32) as usize & mask,
            tag: hash as u32 & !(mask as u32 | LEAF_BIT) | mark,
        }
    }

    /// The id of the node that `is_match` accepts, or else the vacant slot where it belongs.
    #[inline(always)]
    fn find(
        &self,
        Probe { mut at, tag }: Probe,
        is_match: impl Fn(&Words) -> bool,
    ) -> Result<Id, Probe> {
        let mask = self.table.len() - 1;
        loop {
            let slot = self.table[at];
            if slot == 0 {
                return Err(Probe { at, tag });
            }
            // If the tags are equal they cancel, and only the bits of the id are left.
            let id = slot ^ tag;
            if id as usize <= mask && is_match(self.words(id)) {
                return Ok(id);
            }
            at = (at + 1) & mask;
        }
    }

    #[inline(always)]
    fn insert(&mut self, Probe { at, tag }: Probe, kind: Kind, words: Words) -> Id {
        let mut id = self.free;
        if id == EMPTY {
            id = self.nodes.len() as Id;
            self.nodes.push(Node(words));
            self.kinds.push(kind);
        } else {
            self.free = self.words(id)[0];
            (self.nodes[id as usize], self.kinds[id as usize]) = (Node(words), kind);
        }
        self.count += 1;
        self.table[at] = id | tag;
        id
    }

    /// Makes sure that [`HEADROOM`] more nodes fit. If the store cannot grow, this frees the nodes
    /// that are not reachable from `held`.
    #[inline(always)]
    pub fn make_room(&mut self, held: &[Id]) -> Result<(), OutOfMemory> {
        if self.has_room() || self.grow() { Ok(()) } else { self.collect(held) }
    }

    /// Like [`make_room`](Self::make_room), but never frees a node.
    pub fn reserve(&mut self) -> Result<(), OutOfMemory> {
        if self.has_room() || self.grow() { Ok(()) } else { Err(OutOfMemory) }
    }

    #[inline(always)]
    fn has_room(&self) -> bool {
        self.count + HEADROOM <= self.capacity
    }

    /// Doubles the table and makes room for more nodes. Returns false if the memory does not allow
    /// it.
    #[cold]
    fn grow(&mut self) -> bool {
        let length = (2 * self.table.len()).clamp(FIRST_TABLE, LARGEST_TABLE);
        // The collector takes a byte for each node too.
        let affordable =
            self.max_memory.saturating_sub(length * size_of::<u32>()) / (size_of::<Node>() + 2);
        let capacity = (length / 8 * 5).min(affordable);
        let most = (self.max_memory / size_of::<Node>()).min(LARGEST_TABLE);
        if capacity < self.count + 2 * HEADROOM
            || reserve(&mut self.nodes, capacity, most).is_err()
            || reserve(&mut self.kinds, capacity, most).is_err()
            || !memory::attempt(|| self.table.try_reserve_exact(length - self.table.len()))
        {
            return false;
        }
        self.capacity = capacity;
        self.fill_table(length);
        true
    }

    fn fill_table(&mut self, length: usize) {
        self.table.clear();
        self.table.resize(length, 0);
        for (id, (node, &kind)) in self.nodes.iter().zip(&self.kinds).enumerate() {
            if kind != Kind::Free
                && let Err(Probe { at, tag }) = self.find(self.home(kind, &node.0), |_| false)
            {
                self.table[at] = id as Id | tag;
            }
        }
    }

    /// Frees the nodes that are not reachable from `held`. Cached futures are kept too, unless they
    /// would leave too little room.
    #[cold]
    fn collect(&mut self, held: &[Id]) -> Result<(), OutOfMemory> {
        let count = |marks: &[bool]| marks.iter().filter(|&&is_marked| is_marked).count();
        let mut marks = vec![false; self.nodes.len()];
        self.mark(held, Futures::Keep, &mut marks);
        if count(&marks) + HEADROOM > self.capacity * 3 / 4 {
            self.mark(held, Futures::Forget, &mut marks);
        }
        if count(&marks) + HEADROOM > self.capacity * 7 / 8 {
            return Err(OutOfMemory);
        }
        (self.count, self.free) = (count(&marks), EMPTY);
        for (id, (Node(words), kind)) in
            self.nodes.iter_mut().zip(&mut self.kinds).enumerate().skip(1).rev()
        {
            if !marks[id] {
                (*kind, words[0], self.free) = (Kind::Free, self.free, id as Id);
            } else if *kind == Kind::Branch {
                for future in &mut words[FULL..=SHORT] {
                    if *future != UNKNOWN && !marks[*future as usize] {
                        *future = UNKNOWN;
                    }
                }
            }
        }
        self.fill_table(self.table.len());
        Ok(())
    }

    fn mark(&self, held: &[Id], futures: Futures, marks: &mut [bool]) {
        marks.fill(false);
        marks[EMPTY as usize] = true;
        let followed = if futures == Futures::Keep { SHORT + 1 } else { FULL };
        let mut due = held.to_vec();
        while let Some(id) = due.pop() {
            if !std::mem::replace(&mut marks[id as usize], true)
                && self.kinds[id as usize] == Kind::Branch
            {
                due.extend(self.words(id)[..followed].iter().filter(|&&next| next != UNKNOWN));
            }
        }
    }
}
