//! Solving and generating puzzles, beside `qqwing`, `tdoku` and any other solver.
//!
//! | variable | holds |
//! | --- | --- |
//! | `SUDOKU_PEER` | A command that reads a puzzle a line, and prints a solution a line. |
//! | `SUDOKU_COUNT_PEER` | One that prints the number of solutions, up to 2. |
//! | `SUDOKU_SETS` | Files of puzzles that have one solution, between spaces. They may be gzipped. |
//! | `SUDOKU_RATED` | A file with a puzzle and its rating on each line [default: the fixture]. |
//! | `SUDOKU_VARIANTS` | A file of boards with constraints, with a blank line between two. |
//! | `SUDOKU_VARIANT_PEER` | A command that reads those, and prints for each the verdict of `check`, a tab, and its milliseconds. |

use std::env::var;
use std::path::{Path, absolute};

use anyhow::{Context, Result, ensure};

use crate::measure::{Bench, print_heading, print_rate, print_ratio};

const QQWING: &str = "qqwing --solve --one-line";
const ROUNDS: usize = 15;

/// In seconds. A board that takes the peer less is timed in many copies.
const SLOW: f64 = 0.1;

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
        tdoku(bench, set)?;
        count(bench, set)?;
        threads(bench, set, 2 * ROUNDS)?;
    }
    print_heading("ambiguous: the minimal puzzles, less one given each")?;
    count(bench, "ambiguous")
}

/// Its example solver, which prints `puzzle:count:solution`.
fn tdoku(bench: &Bench, set: &str) -> Result<()> {
    if bench.shell("type tdoku").is_err() {
        return Ok(());
    }
    let (peer, ours) = (format!("tdoku 1 <{set}"), format!("sudoku -j 1 <{set}"));
    bench.shell(&format!("cmp <({peer} | cut -d : -f 3) <({ours})"))?;
    let [peer, ours] = bench.race(ROUNDS, [&peer, &ours])?;
    print_ratio("less CPU time than tdoku", peer.cpu, ours.cpu)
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

/// How near the ratings are to a file's, and how fast they come: also beside `skfr`, if it is there.
pub fn rate(bench: &Bench) -> Result<()> {
    let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/sudoku/rated.txt");
    let path = absolute(var("SUDOKU_RATED").unwrap_or(fixture.into()))?;
    let pairs = bench.shell(&format!(
        "gzip -dcf '{}' | grep -v '^#' >rated
         awk -v n=$(wc -l <rated) 'NR % int(1 + n / 520) == 0' rated | cut -c -81 | tr 0 . >sample.txt
         sudoku generate -n 10000 --to line >generated
         paste <(cut -d ' ' -f 2 rated) <(sudoku rate --no-header rated | cut -f 2) | tr -d .",
        path.display()
    ))?;
    let tenths = pairs.split_whitespace().map(str::parse).collect::<Result<Vec<u32>, _>>()?;
    let (low, high): (Vec<[u32; 2]>, Vec<_>) =
        tenths.as_chunks().0.iter().partition(|pair| pair[0] < 65);
    for (what, pairs, slack) in [
        ("% equal below 6.5", &low, 0),
        ("% equal above", &high, 0),
        ("% within 0.2 above", &high, 2),
    ] {
        let near = pairs.iter().filter(|[theirs, ours]| theirs.abs_diff(*ours) <= slack).count();
        print_rate(what, 100.0 * near as f64, pairs.len() as f64)?;
    }
    let forcing = "$2 ~ /nishio|chains/ && !seen[$6]++";
    let counts = bench.shell(&format!(
        "awk '$2 >= 7.8 && $2 <= 8.3' rated | tee middling | wc -l
         test ! -s middling || sudoku explain --style human middling | awk -F '\t' '{forcing}' | wc -l"
    ))?;
    if let [all, forced] =
        counts.split_whitespace().map(str::parse).collect::<Result<Vec<f64>, _>>()?[..]
    {
        print_rate(
            "% of those from 7.8 to 8.3 need forcing chains in the human style",
            100.0 * forced,
            all,
        )?;
    }
    let [ours] = bench.race(5, ["sudoku rate -j 1 generated"])?;
    print_rate("generated puzzles a second", 10_000.0, ours.cpu)?;
    if bench.shell("type skfr").is_ok() {
        let rounds = if tenths.iter().any(|&rating| rating > 95) { 1 } else { 3 };
        let [peer, ours] =
            bench.race(rounds, ["skfr --input=sample", "sudoku rate -j 1 sample.txt"])?;
        print_ratio("less CPU time than skfr", peer.cpu, ours.cpu)?;
    }
    Ok(())
}

pub fn generate(bench: &Bench) -> Result<()> {
    bench.shell("sudoku generate -n 1000 --to line >puzzles")?;
    let unique =
        bench.shell(&format!("{QQWING} --count-solutions <puzzles | grep -c 'is unique'"))?;
    ensure!(unique.trim() == "1000", "qqwing finds only {unique} puzzles unique");
    let [peer, ours] = bench.race(3, ["qqwing --generate 1000", "sudoku generate -j 1 -n 1000"])?;
    print_ratio("less CPU time than qqwing", peer.cpu, ours.cpu)
}

/// Generating other boards, and drawing a booklet. Nothing else does either, so there is no peer.
pub fn variants(bench: &Bench) -> Result<()> {
    let kinds = ["--variant x", "--variant windoku", "--variant jigsaw", "--size 12"];
    for (kind, count) in kinds.map(|kind| (kind, 100)).into_iter().chain([("--size 25", 3)]) {
        let command = format!("sudoku generate -j 1 -n {count} {kind}");
        bench.shell(&format!("{command} | sudoku check"))?;
        let [ours] = bench.race(3, [&command])?;
        print_rate("puzzles a second", count.into(), ours.cpu)?;
    }
    // Each pattern has a puzzle, since it is taken from one.
    bench.shell(
        "sudoku generate -n 21 --clues 24 --symmetry rotate --to line | split -l 1 -d - pattern",
    )?;
    let mut times = Vec::new();
    for number in 0..21 {
        let [ours] =
            bench.race(1, [&format!("sudoku generate -j 1 --pattern pattern{number:02}")])?;
        times.push(1000.0 * ours.cpu);
    }
    times.sort_by(f64::total_cmp);
    print_rate("ms for a symmetric pattern of 24 givens, in the median", times[10], 1.0)?;
    bench.shell("sudoku generate -n 1000 >puzzles")?;
    let [ours] = bench.race(5, ["sudoku render --solutions -o book.pdf puzzles"])?;
    print_rate("puzzles a second, with their solutions", 1000.0, ours.cpu)
}

/// Making killers, and checking boards with constraints beside a peer that times itself. The peer
/// may warm up, while our time for a board includes reading it and a share of the process.
pub fn constraints(bench: &Bench) -> Result<()> {
    for grade in ["easy", "medium", "hard", "expert"] {
        let command = format!("sudoku generate -j 1 -n 100 --variant killer --difficulty {grade}");
        bench.shell(&format!("{command} | tee -a set | sudoku check; echo >>set"))?;
        let [ours] = bench.race(1, [&command])?;
        print_rate(&format!("ms to make a killer that is {grade}"), 1000.0 * ours.cpu, 100.0)?;
    }
    let Ok(peer) = var("SUDOKU_VARIANT_PEER") else { return Ok(()) };
    if let Ok(path) = var("SUDOKU_VARIANTS") {
        std::fs::copy(path, bench.path("set"))?;
    }
    let (set, answers) =
        (std::fs::read_to_string(bench.path("set"))?, bench.shell(&format!("{peer} <set"))?);
    let mut times = Vec::new();
    for (board, answer) in set.split("\n\n").zip(answers.lines()) {
        let (verdict, time) = answer.split_once('\t').context("the peer prints two fields")?;
        let theirs = time.parse::<f64>()? / 1000.0;
        let copies = if theirs < SLOW { 20 } else { 1 };
        std::fs::write(bench.path("board"), format!("{board}\n\n").repeat(copies))?;
        let [ours] = bench.race_to_status(
            (verdict != "unique").into(),
            1,
            ["sudoku check -j 1 board -o verdicts"],
        )?;
        ensure!(
            bench.shell("uniq verdicts")?.trim() == verdict,
            "the verdicts differ on:\n{board}"
        );
        times.push((theirs, ours.cpu / copies as f64));
    }
    let (theirs, ours) =
        times.iter().fold((0.0, 0.0), |sums, time| (sums.0 + time.0, sums.1 + time.1));
    print_rate(&format!("seconds for {} boards", times.len()), ours, 1.0)?;
    print_ratio("less time than the peer", theirs, ours)?;
    let (quick, slow): (Vec<_>, Vec<_>) = times.into_iter().partition(|&(theirs, _)| theirs < SLOW);
    let worst = slow.iter().map(|(theirs, ours)| theirs / ours).fold(f64::INFINITY, f64::min);
    print_ratio(&format!("at worst, of the {} that take it over 0.1 s", slow.len()), worst, 1.0)?;
    let (theirs, ours): (Vec<_>, Vec<_>) = quick.into_iter().unzip();
    for (whose, mut times) in [("the peer", theirs), ("sudoku", ours)] {
        times.sort_by(f64::total_cmp);
        let median = times.get(times.len() / 2).context("no board is quick")?;
        print_rate(&format!("ms for {whose} in the median of the others"), 1000.0 * median, 1.0)?;
    }
    Ok(())
}
