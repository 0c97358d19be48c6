//! Makes room in HashLife's store: by growing it while the memory allows, and then by collecting
//! its garbage.
//!
//! The collector marks the nodes that are still needed, and slides them to the front of the list.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use super::{ALLOTMENT, Content, LEAF, LEAF_END, Node, SHORT, Store, UNKNOWN};
use crate::automata::engine::hashlife::MOST_THREADS;
use crate::automata::engine::hashlife::index::{Bucket, Index, Key};
use crate::automata::engine::memory::{OutOfMemory, reserve};
use crate::automata::world::quadtree::{EMPTY, Id};
use crate::bits::ones;
use crate::text::batches::share_out;

/// The empty leaf takes the first two nodes.
const FIRST_FREE: usize = 2;
const MOST_NODES: usize = (LEAF_END - SHORT) as usize;

/// The list of nodes grows by its own length, within these limits. A collection must free at least
/// the lower one, which is enough for both threads to finish a batch.
const LEAST_GROWTH: usize = 4 * ALLOTMENT;
const MOST_GROWTH: usize = 1 << 16;

/// The index has at least one bucket for this many nodes, which leaves a third of its slots vacant.
const NODES_PER_BUCKET: usize = 4;

/// A node, its short leap, its share of the index, and a byte for the collector.
const BYTES_PER_NODE: usize = size_of::<Node>() + 1 + size_of::<Bucket>() / NODES_PER_BUCKET + 1;

/// The index is filled with this many nodes at a time, so that their cache misses overlap.
const NODES_PER_PASS: usize = 128;
const NODES_PER_JOB: usize = 64 * NODES_PER_PASS;

/// Whether the collector keeps the nodes that are reachable only as cached futures.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Futures {
    Keep,
    Forget,
}

impl Store {
    /// A store that is full, until it has grown.
    pub fn new(max_memory: usize) -> Self {
        Self {
            nodes: Vec::new(),
            short_leaps: Vec::new(),
            buckets: Vec::new(),
            allotted: FIRST_FREE.into(),
            is_shared: false,
            max_memory,
        }
    }

    /// Makes room for more nodes, if the memory allows that.
    pub fn grow(&mut self) -> Result<(), OutOfMemory> {
        let (length, most) = (self.nodes.len(), MOST_NODES.min(self.max_memory / BYTES_PER_NODE));
        let longer = most.min(length + length.clamp(LEAST_GROWTH, MOST_GROWTH));
        if longer < length + ALLOTMENT + FIRST_FREE {
            return Err(OutOfMemory);
        }
        if longer > NODES_PER_BUCKET * self.buckets.len() {
            let buckets = |nodes: usize| nodes.div_ceil(NODES_PER_BUCKET);
            let count = buckets(most.min(2 * longer));
            reserve(&mut self.buckets, count, buckets(most))?;
            self.refile(count);
        }
        extend(&mut self.short_leaps, longer, most)?;
        extend(&mut self.nodes, longer, most)
    }

    /// Files every node again, in an index of `bucket_count` buckets.
    fn refile(&mut self, bucket_count: usize) {
        self.buckets.clear();
        self.buckets.resize_with(bucket_count, Bucket::default);
        let (index, end) = (Index(&self.buckets), self.allotted.load(Relaxed));
        let threads = if self.is_shared { MOST_THREADS } else { 1 };
        share_out(threads, (FIRST_FREE..end).step_by(NODES_PER_JOB), |first| {
            let last = end.min(first + NODES_PER_JOB);
            for first in (first..last).step_by(NODES_PER_PASS) {
                self.file(first as Id..last.min(first + NODES_PER_PASS) as Id, index);
            }
        });
    }

    /// Puts at most [`NODES_PER_PASS`] nodes into an index that lacks them.
    fn file(&self, ids: Range<Id>, index: Index) {
        let mut keys = [None; NODES_PER_PASS];
        for (key, id) in keys.iter_mut().zip(ids.clone()) {
            *key = self.key(id, index);
        }
        for (key, id) in keys.into_iter().zip(ids) {
            let Some(key) = key else { continue };
            while let Err(vacancy) = index.find(key, |_| false) {
                if vacancy.claim(id, self.is_shared) {
                    vacancy.publish();
                    break;
                }
            }
        }
    }

    /// The key of the leaf or the branch that starts at `id`, if one does.
    #[inline(always)]
    fn key(&self, id: Id, index: Index) -> Option<Key> {
        match self.node(id).future.load(Relaxed) {
            LEAF => Some(self.words(id).key(index)),
            LEAF_END => None,
            _ => Some(self.quarters(id)).filter(|&all| all != [EMPTY; 4]).map(|all| all.key(index)),
        }
    }

    /// Frees all nodes but `root`, the nodes in `held`, their futures, and the parts of these.
    /// Other cached futures are kept too, unless they would leave too little room. All ids change,
    /// so every [`Allotment`](super::Allotment) must be dropped.
    pub fn collect(&mut self, root: &mut Id, held: &[Id]) -> Result<(), OutOfMemory> {
        let futures = held.iter().filter_map(|&id| any_future(self.node(id).future.load(Relaxed)));
        let needed = Vec::from_iter(held.iter().copied().chain(futures).chain([*root]));
        let before = self.allotted.load(Relaxed);
        for (futures, eighths) in [(Futures::Keep, 6), (Futures::Forget, 7)] {
            let marks = self.mark(&needed, futures);
            if marks.count + LEAST_GROWTH <= before / 8 * eighths {
                *root = marks.new_id(*root);
                self.compact(&marks);
                self.refile(self.buckets.len());
                return Ok(());
            }
        }
        Err(OutOfMemory)
    }

    fn mark(&self, needed: &[Id], futures: Futures) -> Marks {
        let mut words = vec![0u64; self.nodes.len().div_ceil(64)];
        words[0] = (1 << FIRST_FREE) - 1;
        let mut due = needed.to_vec();
        while let Some(id) = due.pop() {
            let (word, bit) = (&mut words[id as usize / 64], 1 << (id % 64));
            if *word & bit != 0 {
                continue;
            }
            *word |= bit;
            match self.node(id).future.load(Relaxed) {
                LEAF => due.push(id + 1),
                LEAF_END => {}
                future => {
                    due.extend(self.quarters(id));
                    due.extend(any_future(future).filter(|_| futures == Futures::Keep));
                }
            }
        }
        Marks::new(words)
    }

    fn compact(&mut self, marks: &Marks) {
        for (new, old) in marks.ids().enumerate() {
            let node = self.node(old);
            let (mut words, mut last) = (node.words(), node.future.load(Relaxed));
            if !matches!(last, LEAF | LEAF_END) {
                words = words.map(|quarter| marks.new_id(quarter));
                let future = any_future(last).filter(|&future| marks.contains(future));
                last = future.map_or(UNKNOWN, |future| last & SHORT | marks.new_id(future));
            }
            self.nodes[new].set(words, last);
            self.short_leaps.swap(new, old as usize);
        }
        self.nodes[marks.count..].fill_with(Node::default);
        *self.allotted.get_mut() = marks.count;
    }
}

/// The future in the last word of a node, whatever leap it is for.
fn any_future(word: u32) -> Option<Id> {
    (word < LEAF_END).then_some(word & !SHORT)
}

/// Lengthens a list that will never be longer than `most`.
fn extend<T: Default>(list: &mut Vec<T>, length: usize, most: usize) -> Result<(), OutOfMemory> {
    reserve(list, length, most).map(|()| list.resize_with(length, T::default))
}

/// The nodes that a collection keeps. The new id of each is the number of those before it.
struct Marks {
    /// A bit for each node.
    words: Vec<u64>,
    /// For each word, how many bits are set in the words before it.
    before: Vec<Id>,
    count: usize,
}

impl Marks {
    fn new(words: Vec<u64>) -> Self {
        let (mut before, mut count) = (Vec::with_capacity(words.len()), 0);
        for word in &words {
            before.push(count);
            count += word.count_ones();
        }
        Self { words, before, count: count as usize }
    }

    fn contains(&self, id: Id) -> bool {
        self.words[id as usize / 64] >> (id % 64) & 1 != 0
    }

    fn new_id(&self, id: Id) -> Id {
        let at = id as usize / 64;
        self.before[at] + (self.words[at] & ((1 << (id % 64)) - 1)).count_ones()
    }

    fn ids(&self) -> impl Iterator<Item = Id> {
        let words = (0..).step_by(64).zip(&self.words);
        words.flat_map(|(first, &word): (Id, _)| ones(word).map(move |bit| first + bit as Id))
    }
}
