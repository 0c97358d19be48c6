//! Long work survives the signals that ask it to end.

use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use crate::shell::{Outcome, PATIENCE, Shell};

const SEARCH: &str = "ca-run search --prefix a -j 1";

/// Starts an endless search under `env` with these options, and waits until it catches SIGTERM.
#[cfg(target_os = "linux")]
fn start_search(shell: &Shell, options: &str) -> Child {
    let mut command = shell
        .command(&format!("exec env --default-signal {options} {SEARCH} --soups 1e12 -o first"));
    let child = command.stderr(Stdio::piped()).spawn().unwrap();
    let start = Instant::now();
    while !catches(&child, 15) {
        assert!(start.elapsed() < PATIENCE);
        std::thread::sleep(Duration::from_millis(10));
    }
    child
}

#[cfg(target_os = "linux")]
fn catches(child: &Child, signal: u32) -> bool {
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
    status.contains("ca-run")
        && u64::from_str_radix(caught.trim(), 16).unwrap() >> (signal - 1) & 1 == 1
}

#[cfg(target_os = "linux")]
#[test]
fn a_search_writes_its_table_and_says_how_to_go_on() {
    use std::os::unix::process::ExitStatusExt;

    for signal in [1, 2, 15] {
        let shell = Shell::new(".");
        let child = start_search(&shell, "");
        shell.output(&format!("kill -{signal} {}", child.id()));
        let outcome = child.wait_with_output().unwrap();
        let message = String::from_utf8(outcome.stderr).unwrap();
        assert_eq!(outcome.status.signal(), Some(signal));
        assert!(message.contains("into another file"), "{message}");
        let next = message.split_once("--first ").unwrap().1.split(' ').next().unwrap();
        shell.output(&format!(
            "{SEARCH} --first {next} --soups 5 -o second &&
             ca-run census first second | cmp - <({SEARCH} --soups $(({next} + 5)))"
        ));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_that_was_ignored_stays_ignored() {
    let shell = Shell::new(".");
    let mut child = start_search(&shell, "--ignore-signal=HUP,INT");
    let caught = [1, 2].map(|signal| catches(&child, signal));
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(caught, [false; 2]);
}

#[test]
fn a_search_spares_the_checkpoint_of_another() {
    let shell = Shell::new(".");
    let Outcome { stderr, status, .. } =
        shell.run(&format!("echo a >s.part; {SEARCH} --soups 1 -o s"));
    assert!(status == 2 && stderr.contains("s.part holds the table"), "{stderr}");
    assert_eq!(shell.output("cat s.part"), "a\n");
}

#[test]
fn a_limit_on_the_size_of_files_is_a_write_error() {
    let shell = Shell::new(".");
    for command in [
        "life random",
        "ca-run random",
        "sudoku generate -n 20",
        "birds --speed 9 --angle 9",
        "strategy $(yes fixtures/strategy/six.csv 2>&- | head -20)",
    ] {
        for output in ["-o kept", ">cut"] {
            let Outcome { stderr, status, .. } =
                shell.run(&format!("echo old >kept; ulimit -f 1; {command} {output}"));
            assert!(status == 2 && stderr.ends_with("file too large\n"), "{command}: {stderr}");
            assert_eq!(shell.output("cat kept"), "old\n");
        }
    }
}
