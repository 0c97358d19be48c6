//! The nodes of HashLife, which several threads may read and add to at once.
//!
//! Nearly all of HashLife's time goes to cache misses, so a node is only five words. A leaf has
//! eight words of cells, and takes the place of two nodes:
//!
//! ```text
//! branch   | nw | ne | sw | se | future |
//! leaf     |   upper half      | LEAF   |   lower half      | LEAF_END |
//! ```
//!
//! A node's id is its place in the list, which is in the order of their making. The store never
//! moves or frees a node while it is shared. When it is [`Full`], all threads stop, and `room` grows
//! it or collects its garbage.

mod room;

use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU8, AtomicU32, AtomicUsize};

use super::index::{Bucket, Index, Key};
use crate::automata::world::quadtree::{EMPTY, Id, Quarters};
use crate::memory::prefetch;

/// The cells of a leaf.
pub type Words = [u32; 8];

/// Tells apart the leaps that are shorter than a node allows.
pub type ShortLeap = u8;

/// Is added to a future that is not that of the node's full leap. So every id is less.
const SHORT: u32 = 1 << 31;

/// What the last word of a node holds if it is no future.
const UNKNOWN: u32 = u32::MAX;
const STARTED: u32 = UNKNOWN - 1;
const LEAF: u32 = UNKNOWN - 2;
const LEAF_END: u32 = UNKNOWN - 3;

/// A thread takes this many ids at a time.
const ALLOTMENT: usize = 256;

/// There is no room for another node.
#[derive(Debug)]
pub struct Full;

#[derive(Default)]
pub struct Node {
    words: [AtomicU32; 4],
    future: AtomicU32,
}

pub struct Store {
    /// Node 0 is all zero, which makes it the empty branch and its own future. With node 1, it is
    /// also the empty leaf. A node that is not in use yet is all zero too.
    nodes: Vec<Node>,
    /// For each node with a short future, the leap that it is for.
    short_leaps: Vec<AtomicU8>,
    buckets: Vec<Bucket>,
    /// How many nodes have been handed out in allotments.
    allotted: AtomicUsize,
    /// Whether several threads are adding nodes.
    pub is_shared: bool,
    max_memory: usize,
}

/// The ids that one thread may give to new nodes.
#[derive(Default)]
pub struct Allotment {
    ids: Range<Id>,
    /// Scratch space for the keys of the nodes that are being looked up.
    keys: Vec<Key>,
}

impl Node {
    #[inline(always)]
    fn words(&self) -> [u32; 4] {
        let [a, b, c, d] = &self.words;
        [a.load(Relaxed), b.load(Relaxed), c.load(Relaxed), d.load(Relaxed)]
    }

    /// Zero if the node has these words.
    #[inline(always)]
    fn differences(&self, words: [u32; 4]) -> u32 {
        let own = self.words();
        (0..4).fold(0, |differences, at| differences | own[at] ^ words[at])
    }

    #[inline(always)]
    fn set(&self, words: [u32; 4], future: u32) {
        self.words.iter().zip(words).for_each(|(own, word)| own.store(word, Relaxed));
        self.future.store(future, Relaxed);
    }
}

impl Store {
    #[inline(always)]
    fn node(&self, id: Id) -> &Node {
        &self.nodes[id as usize]
    }

    #[inline(always)]
    pub fn words(&self, leaf: Id) -> Words {
        let ([a, b, c, d], [e, f, g, h]) = (self.node(leaf).words(), self.node(leaf + 1).words());
        [a, b, c, d, e, f, g, h]
    }

    #[inline(always)]
    pub fn quarters(&self, id: Id) -> Quarters {
        self.node(id).words()
    }

    /// Starts loading a node that will soon be read.
    #[inline(always)]
    pub fn prefetch(&self, id: Id) {
        prefetch(&self.nodes, id as usize);
    }

    /// A node's future after `leap`, if that is the one that it has cached. No leap stands for the
    /// longest that the node allows.
    #[inline(always)]
    pub fn future(&self, id: Id, leap: Option<ShortLeap>) -> Option<Id> {
        let future = || self.node(id).future.load(Acquire);
        match leap {
            None => Some(future()).filter(|&future| future < SHORT),
            Some(_) if id == EMPTY => Some(EMPTY),
            Some(leap) if self.short_leaps[id as usize].load(Acquire) != leap => None,
            Some(_) => Some(future())
                .filter(|word| (SHORT..LEAF_END).contains(word))
                .map(|word| word - SHORT),
        }
    }

    #[inline(always)]
    pub fn set_future(&self, id: Id, leap: Option<ShortLeap>, future: Id) {
        self.node(id).future.store(if leap.is_some() { SHORT + future } else { future }, Release);
        if let Some(leap) = leap {
            self.short_leaps[id as usize].store(leap, Release);
        }
    }

    /// Whether a thread has begun to compute the node's future. It is only a hint.
    #[inline(always)]
    pub fn is_started(&self, id: Id) -> bool {
        self.node(id).future.load(Relaxed) == STARTED
    }

    #[inline(always)]
    pub fn mark_started(&self, id: Id) {
        self.node(id).future.store(STARTED, Relaxed);
    }

    /// The id of one leaf or branch, which is created if it is new.
    pub fn id<C: Content>(&self, content: C, allotment: &mut Allotment) -> Result<Id, Full> {
        self.find_or_add(content.key(Index(&self.buckets)), &content, allotment)
    }

    /// Appends the [`id`](Self::id) of each of `contents` to `ids`.
    ///
    /// A lookup reads a bucket and then a node, and either may have to come from main memory. So
    /// each pass asks for what the next will read, and the cache misses of all lookups overlap.
    pub fn list_ids<C: Content>(
        &self,
        contents: &[C],
        allotment: &mut Allotment,
        ids: &mut Vec<Id>,
    ) -> Result<(), Full> {
        let (index, nodes, first) = (Index(&self.buckets), &self.nodes[..], ids.len());
        allotment.keys.clear();
        allotment.keys.extend(contents.iter().map(|content| content.key(index)));
        ids.extend(allotment.keys.iter().map(|&key| {
            let id = index.guess(key);
            prefetch(nodes, id as usize);
            id
        }));
        for (at, (id, content)) in ids[first..].iter_mut().zip(contents).enumerate() {
            if !content.is_at(nodes, *id) {
                *id = self.find_or_add(allotment.keys[at], content, allotment)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn find_or_add<C: Content>(
        &self,
        key: Key,
        content: &C,
        allotment: &mut Allotment,
    ) -> Result<Id, Full> {
        if content.is_at(&self.nodes, EMPTY) {
            return Ok(EMPTY);
        }
        loop {
            let vacancy = match Index(&self.buckets).find(key, |id| content.is_at(&self.nodes, id))
            {
                Ok(id) => return Ok(id),
                Err(vacancy) => vacancy,
            };
            if allotment.ids.len() < C::NODES {
                allotment.ids = self.allot()?;
            }
            let id = allotment.ids.start;
            // If another thread was quicker, it may be adding the same node, so search again.
            if vacancy.claim(id, self.is_shared) {
                allotment.ids.start += C::NODES as Id;
                content.put(&self.nodes[id as usize..]);
                vacancy.publish();
                return Ok(id);
            }
        }
    }

    #[cold]
    fn allot(&self) -> Result<Range<Id>, Full> {
        let take = |start| Some(start + ALLOTMENT).filter(|&end| end <= self.nodes.len());
        let start = self.allotted.fetch_update(Relaxed, Relaxed, take).map_err(|_| Full)?;
        Ok(start as Id..(start + ALLOTMENT) as Id)
    }
}

/// What a node is found by: the [`Quarters`] of a branch, or the [`Words`] of a leaf.
pub trait Content {
    /// How many nodes it takes.
    const NODES: usize;

    fn key(&self, index: Index) -> Key;

    /// Whether the node `id` has this content.
    fn is_at(&self, nodes: &[Node], id: Id) -> bool;

    /// Writes it into the first of `nodes`.
    fn put(&self, nodes: &[Node]);
}

impl Content for Quarters {
    const NODES: usize = 1;

    #[inline(always)]
    fn key(&self, index: Index) -> Key {
        index.branch_key(*self)
    }

    #[inline(always)]
    fn is_at(&self, nodes: &[Node], id: Id) -> bool {
        nodes[id as usize].differences(*self) == 0
    }

    #[inline(always)]
    fn put(&self, nodes: &[Node]) {
        nodes[0].set(*self, UNKNOWN);
    }
}

impl Content for Words {
    const NODES: usize = 2;

    #[inline(always)]
    fn key(&self, index: Index) -> Key {
        index.leaf_key(halves(*self))
    }

    #[inline(always)]
    fn is_at(&self, nodes: &[Node], id: Id) -> bool {
        let [upper, lower] = halves(*self);
        nodes[id as usize].differences(upper) | nodes[id as usize + 1].differences(lower) == 0
    }

    #[inline(always)]
    fn put(&self, nodes: &[Node]) {
        let [upper, lower] = halves(*self);
        nodes[0].set(upper, LEAF);
        nodes[1].set(lower, LEAF_END);
    }
}

#[inline(always)]
fn halves([a, b, c, d, e, f, g, h]: Words) -> [[u32; 4]; 2] {
    [[a, b, c, d], [e, f, g, h]]
}
