//! A thread that wakes up at short intervals during a run, so that no computation has to check the
//! clock itself.
//!
//! It flushes pending output, ends the process when the reader has left, and draws progress.

use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use super::console;
use crate::text::Output;

const TICK: Duration = Duration::from_millis(50);
const TICKS_BEFORE_PROGRESS: u32 = 20;

/// Held during a tick, so that the watcher and the main thread never both conclude the run.
static STOPPED: Mutex<bool> = Mutex::new(false);

pub fn start(output: Output) {
    // Without this thread the output is the same, only less prompt.
    let _ = thread::Builder::new().stack_size(256 << 10).spawn(move || watch(&output));
}

pub fn stop() {
    *STOPPED.lock().unwrap_or_else(PoisonError::into_inner) = true;
}

fn watch(output: &Output) {
    let mut busy_ticks = 0;
    loop {
        thread::sleep(TICK);
        let stopped = STOPPED.lock().unwrap_or_else(PoisonError::into_inner);
        if *stopped {
            return;
        }
        let is_streaming = output.take_activity() && output.is_terminal();
        if console::take_waiting() || is_streaming {
            busy_ticks = 0;
            console::hide_progress();
        } else if busy_ticks < TICKS_BEFORE_PROGRESS {
            busy_ticks += 1;
        } else {
            console::show_progress();
        }
        if let Err(error) = output.check() {
            output.discard();
            std::process::exit(super::conclude(Err(error.into())).into());
        }
    }
}
