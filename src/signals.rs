//! The signals that ask a process to end. One that was inherited as ignored, as under `nohup` or in
//! the background of a script, is left ignored.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering::Relaxed};
use std::thread;

use signal_hook::consts::SIGXFSZ;
pub use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;

/// Calls `handle` on a thread of its own for each of these signals, in place of ending the process.
pub fn watch(signals: &[i32], handle: impl FnMut(i32) + Send + 'static) -> io::Result<()> {
    let mut signals = Signals::new(signals.iter().filter(|&&signal| !is_ignored(signal)))?;
    let thread = thread::Builder::new().stack_size(256 << 10);
    thread.spawn(move || signals.forever().for_each(handle)).map(drop)
}

/// Records a signal instead of ending the process, for work that checks now and then whether it
/// should stop.
pub struct Interruption(Arc<AtomicI32>);

impl Interruption {
    pub fn catch() -> io::Result<Self> {
        let caught = Arc::new(AtomicI32::new(0));
        let shared = caught.clone();
        watch(&[SIGHUP, SIGINT, SIGTERM], move |signal| shared.store(signal, Relaxed))?;
        Ok(Self(caught))
    }

    pub fn signal(&self) -> Option<i32> {
        Some(self.0.load(Relaxed)).filter(|&signal| signal != 0)
    }
}

/// Ends the process as if `signal` had not been caught. Only then does a shell or make stop too.
pub fn die_of(signal: i32) {
    let _ = signal_hook::low_level::emulate_default_handler(signal);
}

/// Makes a write beyond `ulimit -f` fail like any other, where it would kill the process.
pub fn survive_file_size_limit() -> io::Result<()> {
    signal_hook::flag::register(SIGXFSZ, Arc::new(AtomicBool::new(false))).map(drop)
}

#[expect(unsafe_code, reason = "no safe interface tells what a signal does")]
pub fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with a null pointer the call changes nothing.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
