//! Runs each tool beside its peer: `cargo bench`, or `cargo bench -- NAME...` for some.
//!
//! A benchmark generates its input, checks that both programs give the same answer, and prints a
//! ratio from one run. docs/performance.md has the method and the figures.

mod automata;
mod birds;
mod charts;
mod diff;
mod measure;
mod scaling;
mod search;
mod startup;
mod strategy;
mod sudoku;
mod terrain;
mod transport;

use std::io::{Write, stdout};

use anyhow::{Result, ensure};

use self::measure::Bench;

type Benchmark = fn(&Bench) -> Result<()>;

/// Each name, the commands that succeed if its peers are installed, and the benchmark.
const BENCHMARKS: [(&str, &[&str], Benchmark); 29] = [
    ("startup", &[], startup::run),
    ("soups", &["type bgolly"], automata::soups),
    ("frames", &["type bgolly"], automata::frames),
    ("patterns", &["type bgolly", "test -d /usr/share/golly"], automata::patterns),
    ("leaps", &["type lifelib", "test -d /usr/share/golly"], automata::leaps),
    ("search", &["type apgluxe"], search::run),
    ("stepping", &[], automata::stepping),
    ("threads", &[], automata::threads),
    ("tiles", &[], automata::tiles),
    ("grids", &[], automata::grids),
    ("strategy", &["type mawk"], strategy::run),
    ("exports", &[], strategy::exports),
    ("quoted", &["python3 -c 'import duckdb'"], strategy::quoted),
    ("summary", &["python3 -c 'import polars'"], strategy::summary),
    ("solve", &["type qqwing"], sudoku::solve),
    ("rate", &[], sudoku::rate),
    ("generate", &["type qqwing"], sudoku::generate),
    ("variants", &[], sudoku::variants),
    ("constraints", &[], sudoku::constraints),
    ("puzzles", &[], sudoku::long_stream),
    ("birds", &["python3 -c 'import numpy, polars'"], birds::rows),
    ("winds", &["python3 -c 'import scipy'"], birds::winds),
    ("plot", &["type gnuplot", "type pdftotext"], birds::plot),
    ("charts", &[], charts::run),
    ("diff", &["diff --version"], diff::run),
    ("scaling", &[], scaling::run),
    ("transport", &[], transport::speed),
    ("organisation", &[], transport::organisation),
    ("adaptivity", &[], transport::adaptivity),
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
        match peers.iter().find(|peer| bench.shell(peer).is_err()) {
            Some(peer) => writeln!(stdout(), "  skipped, because this fails: {peer}")?,
            None => benchmark(&bench)?,
        }
    }
    Ok(())
}
