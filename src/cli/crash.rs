//! Ends the process with one line and status 2 when it cannot go on: after a panic on any thread,
//! and when memory runs out.
//!
//! Nothing unwinds. Threads that share out work wait for each other, and would wait for ever for
//! one that has panicked.

use std::panic::{self, PanicHookInfo};

use super::{STATUS_TROUBLE, console};
use crate::text;
use crate::tui;

pub fn catch_panics() {
    panic::set_hook(Box::new(|panic: &PanicHookInfo| {
        let cause = panic.payload_as_str().unwrap_or("no cause is known");
        let place = panic.location().map(ToString::to_string).unwrap_or_default();
        end(&text::printable(&format!("internal error at {place}: {cause}")))
    }));
}

/// This takes no memory, and no lock that the failing thread may hold.
pub fn end(cause: &str) -> ! {
    tui::viewer::restore_terminal();
    text::remove_drafts();
    console::report_at_once(cause);
    signal_hook::low_level::exit(STATUS_TROUBLE.into())
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;
    use crate::text::batches::{self, Threads};
    use crate::text::{Fault, Output};

    /// This runs in a process of its own, started by the test below.
    #[test]
    #[ignore = "it ends the process"]
    fn worker() {
        catch_panics();
        let folder = std::path::PathBuf::from(std::env::var_os("FOLDER").unwrap());
        let output = Output::create_with_named_draft(&folder.join("out"));
        let mut next = 0;
        let fill = |number: &mut u32| {
            (next, *number) = (next + 1, next);
            Ok::<_, Fault>(true)
        };
        let work = |number: &mut u32| assert!(*number != 40, "batch 40 is cursed");
        let _ =
            batches::run(Threads(3.try_into().ok()), &output, fill, work, |_| output.write("x"));
    }

    #[test]
    fn a_panic_in_a_worker_ends_the_run_and_leaves_no_file() {
        let folder = tempfile::tempdir().unwrap();
        let mut command = Command::new(std::env::current_exe().unwrap());
        command
            .args(["--ignored", "--exact", "cli::crash::tests::worker"])
            .env("FOLDER", folder.path());
        let outcome = assert_cmd::Command::from_std(command)
            .timeout(std::time::Duration::from_secs(60))
            .output()
            .unwrap();
        let message = String::from_utf8_lossy(&outcome.stderr);
        assert_eq!((outcome.status.code(), message.lines().count()), (Some(2), 1), "{message}");
        assert!(message.contains("internal error") && message.contains("cursed"), "{message}");
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }
}
