//! Runs each tool beside its peer: `cargo bench`, or `cargo bench -- NAME...` for some.
//!
//! A benchmark generates its input, checks that both programs give the same answer, and prints a
//! ratio from one run. docs/performance.md has the method and the figures.

mod automata;
mod measure;
mod startup;
mod strategy;
mod sudoku;

use std::io::{Write, stdout};

use anyhow::{Result, ensure};

use self::measure::Bench;

type Benchmark = fn(&Bench) -> Result<()>;

/// Each name, the programs that it needs, and the benchmark.
const BENCHMARKS: [(&str, &[&str], Benchmark); 4] = [
    ("startup", &[], startup::run),
    ("ca-run", &["bgolly"], automata::run),
    ("strategy", &["mawk"], strategy::run),
    ("sudoku", &["qqwing"], sudoku::run),
];

fn main() -> Result<()> {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let names = BENCHMARKS.map(|(name, ..)| name);
    ensure!(wanted.iter().all(|name| names.contains(&name.as_str())), "choose from {names:?}");
    for (name, peers, benchmark) in BENCHMARKS {
        if !wanted.is_empty() && !wanted.iter().any(|wanted| wanted == name) {
            continue;
        }
        let bench = Bench::new()?;
        writeln!(stdout(), "\n{name}")?;
        match peers.iter().find(|peer| bench.shell(&format!("command -v {peer}")).is_err()) {
            Some(peer) => writeln!(stdout(), "  skipped: {peer} is not installed")?,
            None => benchmark(&bench)?,
        }
    }
    Ok(())
}
