//! Works through a stream on several threads and keeps its order.
//!
//! Every thread runs the same loop: *fill* a batch, *work* on it, *deliver* it. Filling and
//! delivering take turns, in the same order; only the work overlaps. So a batch mostly stays in one
//! core's cache, and the first error in the stream is the one reported, whatever the number of
//! threads. A thread that finishes before its turn leaves its batch for another to deliver and goes
//! on with a spare one. There are only so many spares, so memory does not grow.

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

/// The C library reserves up to half of this for the heap of each thread, which `ulimit -v` counts.
const ADDRESSES_PER_THREAD: u64 = 256 << 20;

/// How many finished batches may wait for their turn before their threads wait too.
const MOST_EARLY: usize = 2;

/// An upper bound on the threads to use. None means one per core.
#[derive(Clone, Copy, Debug, Default)]
pub struct Threads(pub Option<NonZeroUsize>);

impl Threads {
    pub fn count(self) -> usize {
        // Asking reads several files, which is too slow for every generation.
        static CORES: LazyLock<Option<NonZeroUsize>> =
            LazyLock::new(|| thread::available_parallelism().ok());
        let chosen = self.0.or_else(|| *CORES);
        let affordable = memory::address_limit().map_or(u64::MAX, |it| it / ADDRESSES_PER_THREAD);
        chosen.map_or(1, usize::from).min(affordable.clamp(1, MOST_THREADS) as usize)
    }

    /// At least one. The system is asked only if more are wanted, since that takes longer than a small job.
    pub fn up_to(self, wanted: usize) -> usize {
        if wanted > 1 { wanted.min(self.count()) } else { 1 }
    }
}

thread_local! {
    /// Kept from one call to the next: starting a thread takes as long as stepping hundreds of tiles.
    static HELPERS: Cell<Option<ThreadPool>> = const { Cell::new(None) };
}

/// Gives the first hand to `work` on this thread, and the others to helpers. If those cannot be started
/// their hands are dropped, so each must go on for as long as there is anything to do.
pub fn on_threads<H: Send>(mut hands: impl ExactSizeIterator<Item = H>, work: impl Fn(H) + Sync) {
    let (Some(first), work) = (hands.next(), &work) else { return };
    if hands.len() == 0 {
        return work(first);
    }
    let kept = HELPERS.take().filter(|pool| pool.current_num_threads() >= hands.len());
    let start = || ThreadPoolBuilder::new().num_threads(hands.len()).build().ok();
    let Some(pool) = kept.or_else(start) else { return work(first) };
    pool.in_place_scope(|scope| {
        hands.for_each(|hand| scope.spawn(move |_| work(hand)));
        work(first);
    });
    HELPERS.set(Some(pool));
}

/// Does every job, on up to so many threads.
pub fn share_out<J>(threads: usize, jobs: impl Iterator<Item = J> + Send, work: impl Fn(J) + Sync) {
    let jobs = Mutex::new(jobs);
    let take = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
    on_threads(0..threads, |_| std::iter::from_fn(take).for_each(&work));
}

/// Runs until a step fails or `fill` returns false, which means that no more will come. What that
/// last `fill` put in its batch is still worked on and delivered, also if it then failed.
///
/// Threads start with the second batch, so a small job never pays for them.
///
/// `output` is the one that the input was opened with: through it, a failure wakes a thread that
/// is waiting on a pipe.
pub fn run<B: Default + Send>(
    threads: Threads,
    output: &Output,
    fill: impl FnMut(&mut B) -> Result<bool, Fault> + Send,
    work: impl Fn(&mut B) + Sync,
    deliver: impl FnMut(&mut B) -> Result<(), Fault> + Send,
) -> Result<(), Fault> {
    let line = Line {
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
        line.serve(|ticket| {
            if ticket == 1 {
                for _ in 1..threads.count() {
                    // A thread that cannot be started leaves its share to the others.
                    let _ = thread::Builder::new().spawn_scoped(scope, || line.serve(|_| ()));
                }
            }
        });
    });
    lock(&line.outlet).failure.take().map_or(Ok(()), Err)
}

struct Line<'a, B, F, W, D> {
    intake: Mutex<Intake<F>>,
    work: W,
    outlet: Mutex<Outlet<B, D>>,
    turn_changed: Condvar,
    output: &'a Output,
}

struct Intake<F> {
    fill: F,
    tickets: u64,
    closed: bool,
}

struct Outlet<B, D> {
    deliver: D,
    turn: u64,
    /// By ticket, each with the result of filling it.
    early: BTreeMap<u64, (B, Result<bool, Fault>)>,
    spares: Vec<B>,
    failure: Option<Fault>,
}

impl<B, D: FnMut(&mut B) -> Result<(), Fault>> Outlet<B, D> {
    fn must_wait(&self, ticket: u64) -> bool {
        self.turn != ticket && self.early.len() >= MOST_EARLY && self.failure.is_none()
    }

    /// Delivers every batch whose turn has come.
    fn catch_up(&mut self) {
        while self.failure.is_none()
            && let Some((mut batch, filled)) = self.early.remove(&self.turn)
        {
            self.failure = (self.deliver)(&mut batch).and(filled).err();
            self.spares.push(batch);
            self.turn += 1;
        }
    }
}

impl<B, F, W, D> Line<'_, B, F, W, D>
where
    B: Default,
    F: FnMut(&mut B) -> Result<bool, Fault>,
    W: Fn(&mut B),
    D: FnMut(&mut B) -> Result<(), Fault>,
{
    fn serve(&self, on_ticket: impl Fn(u64)) {
        let mut batch = B::default();
        while let Some((ticket, filled)) = self.take(&mut batch) {
            if matches!(filled, Ok(true)) {
                on_ticket(ticket);
            }
            (self.work)(&mut batch);
            let mut outlet = self
                .turn_changed
                .wait_while(lock(&self.outlet), |outlet| outlet.must_wait(ticket))
                .unwrap_or_else(PoisonError::into_inner);
            outlet.early.insert(ticket, (batch, filled));
            outlet.catch_up();
            self.turn_changed.notify_all();
            if outlet.failure.is_some() {
                return self.output.abandon();
            }
            batch = outlet.spares.pop().unwrap_or_default();
        }
    }

    /// Fills `batch` and gives it its place in the order.
    fn take(&self, batch: &mut B) -> Option<(u64, Result<bool, Fault>)> {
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
