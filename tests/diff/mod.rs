//! The `diff` commands. Small programs that share no code with the tools make each mistake, and `diff`
//! must name it. For random damage it must name none, and spelling must not count.

mod birds;
mod life;
mod strategy;
mod sudoku;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::shell::{Outcome, Shell};

/// Runs `test` on the same random cases every time.
fn for_random<S: Strategy>(cases: u32, values: S, test: impl Fn(&Shell, S::Value)) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    };
    let shell = Shell::new(".");
    let check = |value| {
        test(&shell, value);
        Ok(())
    };
    TestRunner::new(config).run(&values, check).unwrap();
}

/// The rows of a `diff` that must find differences, without the header and the column `file`.
fn rows(shell: &Shell, command: &str) -> Vec<Vec<String>> {
    let outcome @ Outcome { stdout, status, .. } = &shell.run(command);
    assert_eq!(*status, 1, "{command}: {outcome:?}");
    stdout.lines().skip(1).map(|row| row.split('\t').skip(1).map(str::to_owned).collect()).collect()
}

/// The different causes of those rows, in the order in which they first come.
fn causes(shell: &Shell, command: &str) -> Vec<String> {
    let mut causes = Vec::new();
    for cause in rows(shell, command).into_iter().filter_map(|mut row| row.pop()) {
        causes.extend((!causes.contains(&cause)).then_some(cause));
    }
    causes
}

#[test]
fn an_unreadable_file_does_not_stop_the_batch_but_a_bad_fixture_does() {
    let shell = Shell::new(".");
    shell.output("sudoku generate | tee puzzle | sudoku >right; echo nonsense >bad");
    let batch = shell.run(
        "cat right | sudoku diff --brief - bad absent right puzzle -o table; cut -f 1,2 table",
    );
    let results =
        "file\tresult\nbad\tunreadable\nabsent\tunreadable\nright\tsame\npuzzle\tdifferent\n";
    assert_eq!((batch.stdout.as_str(), batch.stderr.lines().count()), (results, 2));
    assert_eq!(shell.run("sudoku diff right bad puzzle").status, 2);
    for files in ["bad", "right bad"] {
        assert_eq!(shell.run(&format!("sudoku diff right {files} -o table")).status, 2);
        assert_eq!(shell.output("cut -f 1,2 table"), results);
    }
    let stopped = shell.run("sudoku diff --brief bad right right");
    assert_eq!(
        (stopped.status, stopped.stdout.as_str(), stopped.stderr.lines().count()),
        (2, "", 1)
    );
}

#[test]
fn the_output_never_replaces_a_file_that_is_compared() {
    let shell = Shell::new(".");
    let before = shell.output("life random | tee a b c");
    for command in ["life diff a b c -o b", "life diff --brief a c - <b -o b", "life diff b a -o b"]
    {
        assert_eq!(shell.run(command).status, 2, "{command}");
        assert_eq!(shell.output("cat b"), before, "{command}");
    }
}
