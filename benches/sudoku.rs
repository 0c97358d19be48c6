//! Solving and generating 9x9 puzzles, beside `qqwing` and any other solver.
//!
//! | variable | holds |
//! | --- | --- |
//! | `SUDOKU_PEER` | A command that reads a puzzle a line, and prints a solution a line. |
//! | `SUDOKU_COUNT_PEER` | One that prints the number of solutions, up to 2. |
//! | `SUDOKU_SETS` | Files of puzzles that have one solution, between spaces. They may be gzipped. |

use std::env::var;
use std::path::{Path, absolute};

use anyhow::{Context, Result, ensure};

use crate::measure::{Bench, print_heading, print_ratio};

const QQWING: &str = "qqwing --solve --one-line";
const ROUNDS: usize = 15;

pub fn solve(bench: &Bench) -> Result<()> {
    bench.shell(
        "sudoku generate -n 20000 --to line --difficulty easy >easy
         sudoku generate -n 20000 --to line >minimal
         sudoku generate -n 5000 --to line --difficulty expert >expert
         sed 's/[1-9]/./' minimal >ambiguous",
    )?;
    let mut sets = ["easy", "minimal", "expert"].map(String::from).to_vec();
    for path in var("SUDOKU_SETS").unwrap_or_default().split_whitespace() {
        let name = Path::new(path).file_prefix().context("a set is a file")?.display().to_string();
        bench.shell(&format!("gzip -dcf '{}' >{name}", absolute(path)?.display()))?;
        sets.push(name);
    }
    for set in &sets {
        print_heading(&format!(
            "{set}: {} puzzles",
            bench.shell(&format!("wc -l <{set}"))?.trim()
        ))?;
        bench.shell(&format!("head -1000 {set} >part"))?;
        beside(bench, QQWING, "sudoku", "part", 1)?;
        if let Ok(peer) = var("SUDOKU_PEER") {
            beside(bench, &peer, "sudoku", set, ROUNDS)?;
        }
        count(bench, set)?;
        threads(bench, set, 2 * ROUNDS)?;
    }
    print_heading("ambiguous: the minimal puzzles, less one given each")?;
    count(bench, "ambiguous")
}

fn count(bench: &Bench, set: &str) -> Result<()> {
    let Ok(peer) = var("SUDOKU_COUNT_PEER") else { return Ok(()) };
    beside(bench, &peer, "sudoku count --limit 2", set, ROUNDS)
}

fn beside(bench: &Bench, peer: &str, ours: &str, set: &str, rounds: usize) -> Result<()> {
    let (peer, best) = (format!("{peer} <{set}"), format!("{ours} -j 1 <{set}"));
    let avx2 = format!("PIPELAB_SIMD=avx2 {best}");
    bench.shell(&format!("{peer} >expected; {best} | cmp - expected; {avx2} | cmp - expected"))?;
    let [peer, best, avx2] = bench.race(rounds, [&peer, &best, &avx2])?;
    print_ratio("less CPU time than the peer", peer.cpu, best.cpu)?;
    print_ratio("with AVX2", peer.cpu, avx2.cpu)
}

fn threads(bench: &Bench, set: &str, rounds: usize) -> Result<()> {
    let [one, two] = [1, 2].map(|threads| format!("sudoku -j {threads} {set}"));
    bench.shell(&format!("cmp <({one}) <({two})"))?;
    let [one, two] = bench.race(rounds, [&one, &two])?;
    print_ratio("faster with two threads", one.wall, two.wall)
}

/// Five million puzzles, for the memory that they take.
pub fn long_stream(bench: &Bench) -> Result<()> {
    bench.shell(
        "sudoku generate -n 5000 --to line --difficulty expert >expert
         for _ in {1..1000}; do cat expert; done >stream",
    )?;
    threads(bench, "stream", 3)
}

pub fn generate(bench: &Bench) -> Result<()> {
    bench.shell("sudoku generate -n 1000 --to line >puzzles")?;
    let unique =
        bench.shell(&format!("{QQWING} --count-solutions <puzzles | grep -c 'is unique'"))?;
    ensure!(unique.trim() == "1000", "qqwing finds only {unique} puzzles unique");
    let [peer, ours] = bench.race(3, ["qqwing --generate 1000", "sudoku generate -j 1 -n 1000"])?;
    print_ratio("less CPU time than qqwing", peer.cpu, ours.cpu)
}
