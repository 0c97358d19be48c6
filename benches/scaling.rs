//! Each tool on the work of its own benchmark, and on ten times as much.

use std::fs::File;

use anyhow::Result;

use crate::measure::{Bench, print_heading, print_ratio};
use crate::strategy::write_table;

/// What grows, a script that makes the input for the factor `$X`, and the command. In the command,
/// `{N}` is N times the factor.
const JOBS: [(&str, &str, &str); 7] = [
    ("grids written", "life random >in$X", "life -n {1000000} in{1}"),
    ("grids read", "life random | life -n ${X}0000 >in$X", "life -n 0 in{1}"),
    ("RLE written", "ca-run random --size 1024 >in$X", "ca-run -n {1000} in{1}"),
    ("RLE read", "ca-run random --size 1024 | ca-run -n ${X}00 >in$X", "ca-run stats in{1}"),
    ("cells", "ca-run random --size 4096x$((4096 * X)) >in$X", "ca-run -j 1 -n 200 --last in{1}"),
    (
        "puzzles",
        "sudoku generate -n 20000 --to line >set; for _ in $(seq $X); do cat set; done >in$X",
        "sudoku -j 1 in{1}",
    ),
    ("flights", "seq -f 'bird%.0f,50,45' ${X}0000 >in$X", "birds -j 1 in{1}"),
];

pub fn run(bench: &Bench) -> Result<()> {
    for (name, script, command) in JOBS {
        bench.shell(&format!("for X in 1 10; do {script}; done"))?;
        compare(bench, name, command)?;
    }
    for factor in [1, 10] {
        write_table(File::create(bench.path(&format!("in{factor}")))?, factor * 1_000_000)?;
    }
    compare(bench, "rows", "strategy -j 1 in{1}")
}

fn compare(bench: &Bench, name: &str, command: &str) -> Result<()> {
    print_heading(name)?;
    let [once, tenfold] = ["", "0"].map(|zero| command.replace('{', "").replace('}', zero));
    let [once, tenfold] = bench.race(3, [&once, &tenfold])?;
    print_ratio("the CPU time", tenfold.cpu, once.cpu)?;
    print_ratio("the memory", tenfold.megabytes, once.megabytes)
}
