//! Asks for memory that the system may refuse.
//!
//! The binaries' allocator ends the run when it is refused memory. Code that can do better than to
//! stop asks through [`attempt`].

use std::cell::Cell;
use std::collections::TryReserveError;

thread_local! {
    static MAY_FAIL: Cell<bool> = const { Cell::new(false) };
}

/// Runs a `try_reserve`, which could otherwise never fail.
pub fn attempt(reserve: impl FnOnce() -> Result<(), TryReserveError>) -> bool {
    MAY_FAIL.set(true);
    let outcome = reserve();
    MAY_FAIL.set(false);
    outcome.is_ok()
}

/// Whether this thread is in an [`attempt`].
pub fn may_fail() -> bool {
    MAY_FAIL.get()
}

/// How many bytes of addresses the system allows, if it has a limit.
pub fn address_limit() -> Option<u64> {
    rustix::process::getrlimit(rustix::process::Resource::As).current
}
