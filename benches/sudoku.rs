//! Generating and solving 9x9 puzzles, beside `qqwing`.

use anyhow::{Result, ensure};

use crate::measure::{Bench, print_ratio};

pub fn run(bench: &Bench) -> Result<()> {
    bench.shell("sudoku generate -n 1000 --to line >puzzles")?;
    let unique = bench
        .shell("qqwing --solve --count-solutions --one-line <puzzles | grep -c 'is unique'")?;
    ensure!(unique.trim() == "1000", "qqwing finds only {unique} puzzles unique");
    bench.shell("cmp <(qqwing --solve --one-line <puzzles) <(sudoku puzzles)")?;
    let [peer, ours] = bench.race(3, ["qqwing --generate 1000", "sudoku generate -j 1 -n 1000"])?;
    print_ratio("less CPU time than qqwing", peer.cpu, ours.cpu)
}
