//! Ends the process with a message and status 2 when memory runs out, where Rust would abort.
//!
//! Every limit of ours keeps one thing in bounds, but a system may allow less than that. Code that
//! can do better than to stop asks through [`attempt`].

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::collections::TryReserveError;
use std::sync::OnceLock;

use crate::text::console;

thread_local! {
    static MAY_FAIL: Cell<bool> = const { Cell::new(false) };
}

static LAST_DUTY: OnceLock<fn()> = OnceLock::new();

/// Has `duty` run before the process ends for want of memory.
pub fn on_exhaustion(duty: fn()) {
    LAST_DUTY.get_or_init(|| duty);
}

/// Runs a `try_reserve`, which could otherwise never fail.
pub fn attempt(reserve: impl FnOnce() -> Result<(), TryReserveError>) -> bool {
    MAY_FAIL.set(true);
    let outcome = reserve();
    MAY_FAIL.set(false);
    outcome.is_ok()
}

/// How many bytes of addresses the system allows, if it has a limit.
pub fn address_limit() -> Option<u64> {
    rustix::process::getrlimit(rustix::process::Resource::As).current
}

struct Reporting;

#[global_allocator]
static ALLOCATOR: Reporting = Reporting;

#[inline]
fn checked(memory: *mut u8) -> *mut u8 {
    if memory.is_null() && !MAY_FAIL.replace(true) {
        LAST_DUTY.get().inspect(|duty| duty());
        console::report_without_allocating("this needs more memory than the system allows");
        // An ordinary exit may allocate. A file that `-o` names is still as it was.
        signal_hook::low_level::exit(2);
    }
    memory
}

// SAFETY: each method passes its arguments, and so its contract, to the system's allocator, and
// returns what that gives or does not return. `checked` does not unwind, nor call itself twice.
unsafe impl GlobalAlloc for Reporting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        checked(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        checked(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        checked(unsafe { System.realloc(memory, layout, size) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        unsafe { System.dealloc(memory, layout) }
    }
}
