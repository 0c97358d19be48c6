//! Works through a stream on several threads, and keeps its order.
//!
//! Every thread runs the same loop: *fill* a batch from the input, *work* on it, and *deliver* the
//! result. Only one thread fills at a time, and batches are delivered in the order in which they
//! were filled. Only the work overlaps:
//!
//! ```text
//! thread 1   fill 0 | work 0 ......... | deliver 0 | fill 3 | work 3 ...
//! thread 2            fill 1 | work 1 ........... | deliver 1 | fill 4 ...
//! thread 3                     fill 2 | work 2 ............... | deliver 2 ...
//! ```
//!
//! So a batch mostly stays in one core's cache, and the error that is reported is the first in the
//! stream, whatever the number of threads. A thread that finishes before its turn leaves its batch
//! for another thread to deliver, and goes on with a spare batch. Only a few batches may wait like
//! that, so memory does not grow with the stream.
//!
//! [`on_threads`] and [`share_out`] are for work that comes in short bursts and has no order.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::{Condvar, LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::{Fault, Output};
use crate::memory;

/// More threads than this only add memory: one thread reads and one writes at a time.
const MOST_THREADS: u64 = 64;

/// The address space to allow for each thread. The C library reserves up to half of this for the
/// thread's heap, and `ulimit -v` counts it.
const ADDRESSES_PER_THREAD: u64 = 256 << 20;

/// How many finished batches may wait for their turn before their threads wait too.
const MOST_EARLY: usize = 2;

/// An upper bound on the threads to use. None means one per core.
#[derive(Clone, Copy, Debug, Default)]
pub struct Threads(pub Option<NonZeroUsize>);

impl Threads {
    pub const ONE: Self = Self(Some(NonZeroUsize::MIN));

    pub fn count(self) -> usize {
        // To ask the system means reading several files, which is too slow to do for every
        // generation.
        static CORES: LazyLock<Option<NonZeroUsize>> =
            LazyLock::new(|| thread::available_parallelism().ok());
        let chosen = self.0.or_else(|| *CORES);
        let affordable =
            memory::address_limit().map_or(u64::MAX, |limit| limit / ADDRESSES_PER_THREAD);
        chosen.map_or(1, usize::from).min(affordable.clamp(1, MOST_THREADS) as usize)
    }

    /// How many of the `wanted` threads to use, and at least one. The number of cores is looked up
    /// only if several are wanted, since the lookup takes longer than a small job.
    pub fn up_to(self, wanted: usize) -> usize {
        if wanted > 1 { wanted.min(self.count()) } else { 1 }
    }
}

thread_local! {
    /// The pool is kept from one call to the next, because starting a thread takes as long as
    /// stepping hundreds of tiles.
    static HELPERS: Cell<Option<ThreadPool>> = const { Cell::new(None) };
}

/// Calls `work` once for each of `workers`: for the first on this thread, and for the others on
/// threads of a pool.
///
/// If the pool cannot be started, only the first worker runs. So the workers must share their jobs,
/// and each must go on until none is left.
pub fn on_threads<W: Send>(mut workers: impl ExactSizeIterator<Item = W>, work: impl Fn(W) + Sync) {
    let (Some(first), work) = (workers.next(), &work) else { return };
    if workers.len() == 0 {
        return work(first);
    }
    let kept = HELPERS.take().filter(|pool| pool.current_num_threads() >= workers.len());
    let start = || ThreadPoolBuilder::new().num_threads(workers.len()).build().ok();
    let Some(pool) = kept.or_else(start) else { return work(first) };
    pool.in_place_scope(|scope| {
        workers.for_each(|worker| scope.spawn(move |_| work(worker)));
        work(first);
    });
    HELPERS.set(Some(pool));
}

/// Calls `work` for every job, on up to `threads` threads.
pub fn share_out<J>(threads: usize, jobs: impl Iterator<Item = J> + Send, work: impl Fn(J) + Sync) {
    let jobs = Mutex::new(jobs);
    let take = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
    on_threads(0..threads, |_| std::iter::from_fn(take).for_each(&work));
}

/// Runs until a step fails or `fill` returns false, which means that no more input will come.
/// Whatever the last `fill` put in its batch is still worked on and delivered, even if that `fill`
/// then failed.
///
/// Threads start with the second batch, so a small job never pays for them.
///
/// `output` must be the output that the input was opened with. Through it, a failure wakes a thread
/// that is waiting on a pipe.
pub fn run<B: Default + Send>(
    threads: Threads,
    output: &Output,
    fill: impl FnMut(&mut B) -> Result<bool, Fault> + Send,
    work: impl Fn(&mut B) + Sync,
    deliver: impl FnMut(&mut B) -> Result<(), Fault> + Send,
) -> Result<(), Fault> {
    let pipeline = Pipeline {
        intake: Mutex::new(Intake { fill, tickets: 0, closed: false }),
        work,
        outlet: Mutex::new(Outlet {
            deliver,
            turn: 0,
            early: BTreeMap::new(),
            spares: Vec::new(),
            failure: None,
        }),
        turn_changed: Condvar::new(),
        output,
    };
    thread::scope(|scope| {
        pipeline.run_worker(|ticket| {
            if ticket == 1 {
                for _ in 1..threads.count() {
                    // A thread that cannot be started leaves its share to the others.
                    let _ =
                        thread::Builder::new().spawn_scoped(scope, || pipeline.run_worker(|_| ()));
                }
            }
        });
    });
    lock(&pipeline.outlet).failure.take().map_or(Ok(()), Err)
}

/// What the threads of one [`run`] share.
struct Pipeline<'a, B, F, W, D> {
    intake: Mutex<Intake<F>>,
    work: W,
    outlet: Mutex<Outlet<B, D>>,
    turn_changed: Condvar,
    output: &'a Output,
}

/// The input side. Each batch gets a *ticket* here, which is its position in the stream.
struct Intake<F> {
    fill: F,
    tickets: u64,
    closed: bool,
}

/// The output side, which delivers the batches in the order of their tickets.
struct Outlet<B, D> {
    deliver: D,
    /// The ticket of the next batch to deliver.
    turn: u64,
    /// The finished batches that wait for their turn, by ticket, each with the result of its
    /// `fill`.
    early: BTreeMap<u64, (B, Result<bool, Fault>)>,
    spares: Vec<B>,
    failure: Option<Fault>,
}

impl<B, D: FnMut(&mut B) -> Result<(), Fault>> Outlet<B, D> {
    fn must_wait(&self, ticket: u64) -> bool {
        self.turn != ticket && self.early.len() >= MOST_EARLY && self.failure.is_none()
    }

    /// Delivers every batch whose turn has come.
    fn deliver_due(&mut self) {
        while self.failure.is_none()
            && let Some((mut batch, filled)) = self.early.remove(&self.turn)
        {
            self.failure = (self.deliver)(&mut batch).and(filled).err();
            self.spares.push(batch);
            self.turn += 1;
        }
    }
}

impl<B, F, W, D> Pipeline<'_, B, F, W, D>
where
    B: Default,
    F: FnMut(&mut B) -> Result<bool, Fault>,
    W: Fn(&mut B),
    D: FnMut(&mut B) -> Result<(), Fault>,
{
    /// The loop of one thread. `on_ticket` is called for each batch after which more may follow.
    fn run_worker(&self, on_ticket: impl Fn(u64)) {
        let mut batch = B::default();
        while let Some((ticket, filled)) = self.fill_next(&mut batch) {
            if matches!(filled, Ok(true)) {
                on_ticket(ticket);
            }
            (self.work)(&mut batch);
            let mut outlet = self
                .turn_changed
                .wait_while(lock(&self.outlet), |outlet| outlet.must_wait(ticket))
                .unwrap_or_else(PoisonError::into_inner);
            outlet.early.insert(ticket, (batch, filled));
            outlet.deliver_due();
            self.turn_changed.notify_all();
            if outlet.failure.is_some() {
                return self.output.abandon();
            }
            batch = outlet.spares.pop().unwrap_or_default();
        }
    }

    /// Fills `batch`, and returns its ticket and the result of `fill`. Returns `None` once the
    /// input has ended.
    fn fill_next(&self, batch: &mut B) -> Option<(u64, Result<bool, Fault>)> {
        let mut intake = lock(&self.intake);
        if intake.closed {
            return None;
        }
        let filled = (intake.fill)(batch);
        intake.closed = !matches!(filled, Ok(true));
        intake.tickets += 1;
        Some((intake.tickets - 1, filled))
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::null_output;
    use crate::text::require;

    /// Squares 1 to 200, with uneven work; filling or delivering may fail at a number.
    fn squares(threads: usize, bad_fill: u64, bad_delivery: u64) -> (Vec<u64>, Option<String>) {
        let (mut next, mut delivered) = (0, Vec::new());
        let result = run(
            Threads(NonZeroUsize::new(threads)),
            &null_output(),
            |number: &mut u64| {
                next += 1;
                *number = next;
                require!(next != bad_fill, "fill");
                Ok(next < 200)
            },
            |number| {
                thread::sleep(std::time::Duration::from_micros(*number % 3 * 100));
                *number *= *number;
            },
            |square| {
                require!(*square != bad_delivery * bad_delivery, "deliver");
                delivered.push(*square);
                Ok(())
            },
        );
        (delivered, result.err().map(|error| error.to_string()))
    }

    #[test]
    fn order_is_kept_and_the_earliest_failure_wins() {
        let up_to = |last: u64| (1..=last).map(|number| number * number).collect::<Vec<_>>();
        for threads in [1, 2, 7] {
            assert_eq!(squares(threads, 0, 0), (up_to(200), None));
            assert_eq!(squares(threads, 50, 0), (up_to(50), Some("fill".into())));
            assert_eq!(squares(threads, 51, 50), (up_to(49), Some("deliver".into())));
        }
    }
}
