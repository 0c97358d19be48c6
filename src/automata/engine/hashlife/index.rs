//! The hash table that finds a node of HashLife by its content.
//!
//! A *bucket* is half a cache line. Beside the ids of its six nodes it has a *tag* for each, which
//! is a few bits of the node's hash:
//!
//! ```text
//! | tag tag tag tag tag tag | id | id | id | id | id | id |
//!  \------- one word ------/
//! ```
//!
//! A few integer operations compare all tags at once. So without a branch, and without reading any
//! node, the table can nearly always say which node is the one. A node whose bucket is full goes
//! into the next.

use std::hint::select_unpredictable;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64};

use crate::automata::world::quadtree::{EMPTY, Id, Quarters};
use crate::bits::ones;
use crate::memory::prefetch;

pub const SLOTS: usize = 6;
const TAG_BITS: usize = 10;

/// The lowest bit of each tag in a bucket's word, and the highest, which marks a slot as taken.
const LOWEST: u64 = ((1 << (SLOTS * TAG_BITS)) - 1) / ((1 << TAG_BITS) - 1);
const TAKEN: u64 = LOWEST << (TAG_BITS - 1);

/// Its slots are filled in order, and never emptied.
#[derive(Default)]
#[repr(align(32))]
pub struct Bucket {
    tags: AtomicU64,
    ids: [AtomicU32; SLOTS],
}

/// It must always have a vacant slot.
#[derive(Clone, Copy)]
pub struct Index<'a>(pub &'a [Bucket]);

/// Where the search for a node begins, and the node's tag.
#[derive(Clone, Copy, Default)]
pub struct Key {
    home: u32,
    /// Its lowest bit keeps leaves and branches apart.
    tag: u32,
}

/// The slot in which a node belongs that is not in the index.
pub struct Vacancy<'a> {
    bucket: &'a Bucket,
    /// The bucket's tags when it was searched.
    tags: u64,
    key: Key,
}

impl Key {
    /// The key's tag, in the place of every slot.
    #[inline(always)]
    fn tags(self) -> u64 {
        (u64::from(self.tag) * LOWEST) | TAKEN
    }

    /// The highest bit of each of `tags` that equals the key's.
    #[inline(always)]
    fn matches(self, tags: u64) -> u64 {
        let differences = tags ^ self.tags();
        // The sum carries into the highest bit of a tag if any lower bit differs.
        !(((differences & !TAKEN) + (TAKEN - LOWEST)) | differences) & TAKEN
    }
}

#[inline(always)]
fn hash(words: [u32; 4], seed: u64) -> u64 {
    let pair = |at: usize| u64::from(words[at]) | u64::from(words[at + 1]) << 32;
    let product = u128::from(pair(0) ^ seed) * u128::from(pair(2) ^ 0xc2b2_ae3d_27d4_eb4f);
    (product as u64 ^ (product >> 64) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

impl<'a> Index<'a> {
    #[inline(always)]
    pub fn branch_key(self, quarters: Quarters) -> Key {
        self.key(hash(quarters, 0x1656_67b1_9e37_79f9), 0)
    }

    #[inline(always)]
    pub fn leaf_key(self, [upper, lower]: [[u32; 4]; 2]) -> Key {
        self.key(hash(lower, hash(upper, 0x85eb_ca77_c2b2_ae63)), 1)
    }

    /// Also starts loading the key's bucket.
    #[inline(always)]
    fn key(self, hash: u64, kind: u32) -> Key {
        let home = (((hash >> 32) * self.0.len() as u64) >> 32) as u32;
        prefetch(self.0, home as usize);
        Key { home, tag: (hash as u32) >> (33 - TAG_BITS) & !1 | kind }
    }

    /// The first node in the key's bucket that has its tag, or else `EMPTY`.
    #[inline(always)]
    pub fn guess(self, key: Key) -> Id {
        let bucket = &self.0[key.home as usize];
        let found = key.matches(bucket.tags.load(Acquire));
        let slot = (found | 1 << (SLOTS * TAG_BITS - 1)).trailing_zeros() as usize / TAG_BITS;
        select_unpredictable(found == 0, EMPTY, bucket.ids[slot].load(Relaxed))
    }

    /// The node with this key that `is_match` accepts, or else the slot where it belongs.
    #[inline(always)]
    pub fn find(self, key: Key, is_match: impl Fn(Id) -> bool) -> Result<Id, Vacancy<'a>> {
        let mut at = key.home as usize;
        loop {
            let bucket = &self.0[at];
            let tags = bucket.tags.load(Acquire);
            for bit in ones(key.matches(tags)) {
                let id = bucket.ids[bit / TAG_BITS].load(Relaxed);
                if is_match(id) {
                    return Ok(id);
                }
            }
            if tags & TAKEN != TAKEN {
                return Err(Vacancy { bucket, tags, key });
            }
            at = if at + 1 == self.0.len() { 0 } else { at + 1 };
        }
    }
}

impl Vacancy<'_> {
    /// Takes the slot for `id`. Returns false if another thread has taken it first.
    #[inline(always)]
    pub fn claim(&self, id: Id, is_shared: bool) -> bool {
        let slot = &self.bucket.ids[self.slot()];
        if is_shared {
            slot.compare_exchange(EMPTY, id, Relaxed, Relaxed).is_ok()
        } else {
            slot.store(id, Relaxed);
            true
        }
    }

    /// Lets all threads find the node that has claimed the slot.
    #[inline(always)]
    pub fn publish(self) {
        // No thread claims the next slot before it has seen this tag, so none writes the tags now.
        let place = ((1 << TAG_BITS) - 1) << (self.slot() * TAG_BITS);
        self.bucket.tags.store(self.tags | self.key.tags() & place, Release);
    }

    #[inline(always)]
    fn slot(&self) -> usize {
        (!self.tags & TAKEN).trailing_zeros() as usize / TAG_BITS
    }
}
