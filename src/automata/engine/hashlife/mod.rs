//! Bill Gosper's HashLife.
//!
//! The world is a quadtree in which equal squares are one node. Nothing travels faster than a cell
//! a generation, so a square of side 4n decides its own middle, of side 2n, for n generations. That
//! middle is the node's *future*, and it is computed once, wherever and whenever the square occurs.
//! The future of the root advances the whole world by a power of two, which is a *leap*.
//!
//! ```text
//! repeat:
//!     try the leap, on one thread or two                        (leap)
//!     if it is finished: return
//!     the store is full, so grow it or collect its garbage      (store)
//! ```
//!
//! Trying again costs next to nothing, because the futures that were finished are still cached.

mod bit_leaves;
mod byte_leaves;
mod index;
mod leap;
mod leaves;
mod store;
mod transfer;

use std::sync::Mutex;
use std::time::Instant;

use self::bit_leaves::BitLeaves;
use self::byte_leaves::ByteLeaves;
use self::leap::{Leap, Square, Stop, Worker};
use self::leaves::Leaves;
use self::store::{Allotment, ShortLeap, Store};
use super::Settings;
use super::memory::OutOfMemory;
use super::stepper::{Halt, Progress, Request, Stepper};
use crate::automata::rule::Local;
use crate::automata::world::Contents;
use crate::automata::world::quadtree::{Id, Quadtree};
use crate::text::batches::{Threads, on_threads};

/// A future takes about as long as stepping this many cells of tiles.
const EFFORT_PER_FUTURE: u64 = 8192;

/// More threads have not been measured. Each one repeats some of the work of the others.
const MOST_THREADS: usize = 2;

/// A try gets a second thread if its leap and the one before have begun this many futures.
const FUTURES_PER_THREAD: usize = if cfg!(test) { 64 } else { 1 << 14 };

/// Stands for a single generation that starts in the odd phase of an alternating rule. It must
/// differ from every exponent, because the even phase gives other futures.
const ODD_STEP: ShortLeap = ShortLeap::MAX;

pub struct HashLife {
    store: Store,
    threads: Threads,
    /// One for each thread that has been used so far, and always at least one.
    workers: Vec<Worker>,
    root: Square,
    /// Under a rule that alternates: whether an odd number of generations has passed.
    is_odd: Option<bool>,
    /// The exponent of the last leap, and how many futures it began.
    last_leap: (u32, usize),
}

impl Stepper for HashLife {
    fn run(&mut self, request: Request) -> Progress {
        // Under an alternating rule, every leap of more than one generation starts in the even
        // phase, so that the cached futures stay valid.
        let exponent =
            if self.is_odd == Some(true) { 0 } else { request.left.min(request.longest).ilog2() };
        let deadline = request.time_limit.and_then(|limit| Instant::now().checked_add(limit));
        match self.leap(exponent, deadline) {
            Ok(()) => Progress::of(1 << exponent),
            Err(halt) => Progress { halt: Some(halt), ..Progress::of(0) },
        }
    }

    fn effort(&self) -> u64 {
        let (exponent, begun) = self.last_leap;
        (begun as u64 * EFFORT_PER_FUTURE).checked_shr(exponent).unwrap_or(0)
    }

    fn contents(&self) -> Contents {
        Contents::Folded(self.tree())
    }
}

/// What has come of one try at a leap.
struct Try {
    outcome: Result<Square, Stop>,
    /// How many futures all threads together have begun.
    begun: usize,
    /// The nodes that the next try will go on from.
    held: Vec<Id>,
}

impl HashLife {
    pub fn new(rule: &Local, tree: &Quadtree, settings: Settings) -> Result<Self, OutOfMemory> {
        let leaves: Box<dyn Leaves> = match rule.state_count {
            2 => Box::new(BitLeaves::new(rule, settings.level)),
            _ => Box::new(ByteLeaves::new(rule)),
        };
        let mut store = Store::new(settings.max_memory);
        let mut worker = Worker::new(leaves);
        let id = transfer::import(tree, &mut worker, &mut store)?;
        Ok(Self {
            store,
            threads: settings.threads,
            workers: vec![worker],
            root: Square { id, level: tree.root().1 },
            is_odd: rule.alternates().then_some(false),
            last_leap: (0, 0),
        })
    }

    #[cfg(test)]
    pub fn threads_used(&self) -> usize {
        self.workers.len()
    }

    pub fn tree(&self) -> Quadtree {
        transfer::export(&self.store, &*self.workers[0].leaves, self.root.id, self.root.level)
    }

    /// Runs 2^`exponent` generations. After an error the cells are as they were.
    pub fn leap(&mut self, exponent: u32, deadline: Option<Instant>) -> Result<(), Halt> {
        let mut all_begun = 0;
        self.root = loop {
            let wanted = 1 + (self.last_leap.1 + all_begun) / FUTURES_PER_THREAD;
            let threads = self.threads.up_to(wanted.min(MOST_THREADS));
            let Try { outcome, begun, held } = self.try_leap(exponent, deadline, threads);
            all_begun += begun;
            match outcome {
                Ok(root) => break root,
                Err(Stop::Deadline) => return Err(Halt::Deadline),
                Err(Stop::Full) => self.make_room(&held)?,
            }
        };
        self.last_leap = (exponent, all_begun);
        if let Some(is_odd) = self.is_odd.as_mut().filter(|_| exponent == 0) {
            *is_odd = !*is_odd;
            self.workers.iter_mut().for_each(|worker| worker.leaves.change_phase());
        }
        Ok(())
    }

    /// The leap is finished as soon as one of the threads has finished it.
    fn try_leap(&mut self, exponent: u32, deadline: Option<Instant>, threads: usize) -> Try {
        while self.workers.len() < threads {
            let leaves = self.workers[0].leaves.duplicate();
            self.workers.push(Worker::new(leaves));
        }
        self.store.is_shared = threads > 1;
        let (store, root, lowest) = (&self.store, self.root, self.workers[0].leaves.level() + 1);
        let short_leap = if self.is_odd == Some(true) { ODD_STEP } else { exponent as ShortLeap };
        let all = Mutex::new(Try { outcome: Err(Stop::Full), begun: 0, held: Vec::new() });
        on_threads(self.workers[..threads].iter_mut(), |worker| {
            let mut leap = Leap {
                store,
                worker,
                lowest,
                exponent,
                short_leap,
                deadline,
                begun: 0,
                held: Vec::new(),
            };
            let outcome = leap.run(root);
            let mut all = all.lock().expect("adding a try cannot panic");
            if outcome.is_ok() || all.outcome.is_err_and(|stop| stop == Stop::Full) {
                all.outcome = outcome;
            }
            all.begun += leap.begun;
            all.held.append(&mut leap.held);
        });
        all.into_inner().expect("adding a try cannot panic")
    }

    fn make_room(&mut self, held: &[Id]) -> Result<(), OutOfMemory> {
        if self.store.grow().is_ok() {
            return Ok(());
        }
        self.workers.iter_mut().for_each(|worker| worker.allotment = Allotment::default());
        let collected = self.store.collect(&mut self.root.id, held);
        if collected.is_err() && self.store.is_shared {
            // Two threads hold more unfinished work than one, so one starts the leap afresh.
            self.threads = Threads::ONE;
            return self.store.collect(&mut self.root.id, &[]);
        }
        collected
    }
}
