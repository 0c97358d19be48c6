//! Output arrives, and runs end, while the input is still open or the work goes on.
//!
//! Nothing is timed here: a tool that waits when it should not waits for ever.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc;

use crate::shell::{PATIENCE, Shell};

/// Kills the command when the test is over.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Running {
    /// Gives `command` the output of `feeder`, and keeps its input open.
    fn start(shell: &Shell, feeder: &str, command: &str) -> Self {
        let mut command = shell.command(&format!("exec {command} 2>&1"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(shell.output(feeder).as_bytes()).unwrap();
        Self(child)
    }

    /// Reads up to a line that holds `text`, and then closes the pipe.
    fn expect(&mut self, text: &'static str) {
        let (sender, receiver) = mpsc::channel();
        let lines = BufReader::new(self.0.stdout.take().unwrap()).lines();
        std::thread::spawn(move || {
            sender.send(lines.map_while(Result::ok).any(|line| line.contains(text)))
        });
        assert_eq!(receiver.recv_timeout(PATIENCE), Ok(true), "no '{text}'");
    }

    fn status(&mut self) -> Option<i32> {
        let started = std::time::Instant::now();
        while self.0.try_wait().unwrap().is_none() && started.elapsed() < PATIENCE {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        self.0.try_wait().unwrap()?.code()
    }
}

#[test]
fn what_has_been_read_is_answered_before_more_comes() {
    let shell = Shell::new("fixtures");
    for (feeder, command, text) in [
        ("life new", "life", "generation=0"),
        ("ca-run new", "ca-run", "Gen=0"),
        ("echo '3o!' | ca-run -n 0 --to mc", "ca-run stats", "0\t3\t3\t1"),
        ("echo 'o!' | ca-run --last --to mc", "ca-run stats", "1\t0\t0\t0"),
        ("echo '3o!' | ca-run --last --to life106", "ca-run stats", "1\t3\t1\t3"),
        ("echo 'A!' | ca-run -n 0 --rule WireWorld", "ca-run", "Gen=0"),
        ("cat sudoku/known.msk; echo", "sudoku", "978645312"),
        ("echo Hen,40,45; echo; echo '# more to come'", "birds", "Pluto\tHen\t30.000"),
        ("cat strategy/six.csv", "strategy", "Bad Apples"),
    ] {
        let mut running = Running::start(&shell, feeder, command);
        running.expect(text);
        assert_eq!(running.status(), Some(0), "{command} goes on after its reader has left");
    }
}

#[test]
fn a_long_computation_flushes_and_notices_that_its_reader_has_left() {
    let shell = Shell::new(".");
    shell.output("life new | life place pulsar 3 3 >pulsar");
    let mut running = Running::start(&shell, "", "life --at 1,1e18 pulsar");
    running.expect("generation=1 ");
    assert_eq!(running.status(), Some(0));
}

#[test]
fn a_bad_row_ends_the_run_although_the_pipe_stays_open() {
    let shell = Shell::new(".");
    let feeder = "echo Name,Price; seq -f Go,%g 20000; echo Go,free";
    let mut running = Running::start(&shell, feeder, "strategy --steps 2 -j 4");
    running.expect("stdin:20002: ");
    assert_eq!(running.status(), Some(2));
}

#[test]
fn rows_that_keep_reopening_a_quote_are_not_read_again_and_again() {
    // Read to the limit of a record from each line on, these would take many minutes.
    let rows = r#"echo Name,Price,Size; yes 'a","b' 2>&- | head -150000 || true"#;
    let script = format!("({rows}) | strategy --steps 2 -q --rejects bad | wc -l; wc -l <bad");
    assert_eq!(Shell::new(".").output(&script), "1\n150001\n");
}

#[cfg(target_os = "linux")]
#[test]
fn a_killed_run_leaves_the_old_file_whole() {
    let shell = Shell::new(".");
    shell.write("out", "old\n");
    // This is more than a pipe holds, so once it is written the tool is well under way.
    drop(Running::start(&shell, "life random | life -n 200", "life -o out"));
    assert_eq!(shell.output("cat out"), "old\n");
}

#[test]
fn a_killed_save_leaves_the_old_file_whole() {
    let shell = Shell::new(".");
    // The easy puzzles fill the draft, and brute force would take an hour over the others.
    let script = "yes $(sudoku generate --to line) | head -9000 >many.msk
                  tr -d '\\n' <fixtures/sudoku/awkward/anti_brute.msk >slow
                  for _ in {1..3000}; do cat slow; echo; done >>many.msk; echo old >many.sol
                  timeout -s KILL 1 sudoku --method brute --save many.msk; echo $?; cat many.sol";
    assert_eq!(shell.run(script).stdout, "137\nold\n");
}
