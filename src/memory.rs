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

/// Asks the processor to start loading an item that will soon be read.
#[inline(always)]
#[allow(unsafe_code, unused_variables)]
pub fn prefetch<T>(list: &[T], at: usize) {
    // SAFETY: every x86-64 has SSE, and a prefetch of any address has no effect but on the cache.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(list.as_ptr().wrapping_add(at).cast());
    }
}
