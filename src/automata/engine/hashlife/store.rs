//! The nodes of HashLife, the table that finds a node by its content, and the garbage collector.
//!
//! Nearly all the time goes to cache misses here. So a node is half a cache line, whether leaf or
//! branch, and a slot of the table holds beside the node's id as many bits of its hash as fit: a
//! slot that is not the one is nearly always passed over without a look at its node.

use crate::automata::engine::memory::{OutOfMemory, reserve};
use crate::automata::world::quadtree::{EMPTY, Id, Quarters};
use crate::memory;

/// The cells of a leaf. In a branch: four quarters, and then the fields below.
pub type Words = [u32; 8];

/// The future after a full leap, that after a shorter one, and the exponent of the latter.
const FULL: usize = 4;
const SHORT: usize = 5;
const SHORT_EXPONENT: usize = 6;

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
    /// The nodes that are not free, and how many there may be before room must be made.
    count: usize,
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

    /// `shorter` is the exponent of a leap that is not the node's full one.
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

    pub fn leaf(&mut self, words: Words) -> Id {
        if words == [0; 8] {
            return EMPTY;
        }
        match self.find(self.home(Kind::Leaf, &words), |known| *known == words) {
            Ok(id) => id,
            Err(vacancy) => self.insert(vacancy, Kind::Leaf, words),
        }
    }

    #[inline(always)]
    pub fn branch(&mut self, quarters: Quarters) -> Id {
        self.branches([quarters])[0]
    }

    /// Several at once, so that their cache misses overlap.
    #[inline(always)]
    pub fn branches<const N: usize>(&mut self, all: [Quarters; N]) -> [Id; N] {
        let mut homes = [(0, 0); N];
        let mut first_slots = 0;
        for (home, quarters) in homes.iter_mut().zip(&all) {
            *home = self.home(Kind::Branch, quarters);
            first_slots |= self.table[home.0];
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

    /// The slot where the search for a node begins, and the bits that go with its id.
    #[inline(always)]
    fn home(&self, kind: Kind, words: &[u32]) -> (usize, u32) {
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
        ((hash >> 32) as usize & mask, hash as u32 & !(mask as u32 | LEAF_BIT) | mark)
    }

    /// The id of a node, or else the vacant slot for it with its bits.
    #[inline(always)]
    fn find(
        &self,
        (mut at, tag): (usize, u32),
        is_it: impl Fn(&Words) -> bool,
    ) -> Result<Id, (usize, u32)> {
        let mask = self.table.len() - 1;
        loop {
            let slot = self.table[at];
            if slot == 0 {
                return Err((at, tag));
            }
            let id = slot ^ tag;
            if id as usize <= mask && is_it(self.words(id)) {
                return Ok(id);
            }
            at = (at + 1) & mask;
        }
    }

    #[inline(always)]
    fn insert(&mut self, (at, tag): (usize, u32), kind: Kind, words: Words) -> Id {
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

    /// Makes sure that some more nodes fit, if need be by freeing those that `held` does not lead to.
    #[inline(always)]
    pub fn make_room(&mut self, held: &[Id]) -> Result<(), OutOfMemory> {
        if self.has_room() || self.grow() { Ok(()) } else { self.collect(held) }
    }

    /// The same, without freeing anything.
    pub fn reserve(&mut self) -> Result<(), OutOfMemory> {
        if self.has_room() || self.grow() { Ok(()) } else { Err(OutOfMemory) }
    }

    #[inline(always)]
    fn has_room(&self) -> bool {
        self.count + HEADROOM <= self.capacity
    }

    /// Doubles the table, if the memory allows that and more nodes.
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
                && let Err((at, tag)) = self.find(self.home(kind, &node.0), |_| false)
            {
                self.table[at] = id as Id | tag;
            }
        }
    }

    /// The futures of what is held are worth keeping, unless they would take most of the memory.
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
