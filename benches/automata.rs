//! Soups, streams of frames and Golly's own patterns, beside `bgolly`. Soups are also run beside
//! a second Golly, if that is on `PATH` as `bgolly5`.
//!
//! lifelib is a library, so its benchmark needs a small program on `PATH`: `lifelib hash FILE N`
//! runs a macrocell file for N generations on HashLife, and `lifelib stream FILE N` on StreamLife.
//! Each prints the population modulo 1,000,000,007.

use anyhow::{Result, ensure};

use crate::measure::{Bench, print_heading, print_rate, print_ratio};

const GOLLY: &str = "/usr/share/golly";

/// The flags of `ca-run random`, Golly's quickest algorithm for it, and the generations.
const SOUPS: [(&str, &str, u32); 13] = [
    ("--size 1024", "QuickLife", 1000),
    ("--size 4096", "QuickLife", 200),
    ("--size 1024 --edge infinite", "QuickLife", 1000),
    ("--size 1024 --rule 345/2/4", "Generations", 100),
    ("--size 1024 --rule B3/S2-i34q", "QuickLife", 1000),
    ("--size 1024 --rule B34kz5e7c8/S23-a4ityz5k", "QuickLife", 1000),
    ("--size 1024 --rule B013468/S023", "QuickLife", 1000),
    ("--rule B3/S23:T1024+100,1024", "QuickLife", 1000),
    ("--rule B3/S23:K1024*,1024", "QuickLife", 1000),
    ("--rule B3/S23:C1024,1024", "QuickLife", 1000),
    ("--rule B3/S23:S1024", "QuickLife", 1000),
    ("--size 1024 --rule R5,C0,M1,S34..58,B34..45,NM", "Larger␣than␣Life", 200),
    ("--size 1024 --rule R10,C0,M1,S98..170,B98..134,NC", "Larger␣than␣Life", 100),
];

/// A pattern, Golly's algorithm for it, and the power of two to run it to.
const PATTERNS: [(&str, &str, u32); 8] = [
    ("HashLife/metacatacryst.mc", "HashLife", 32),
    ("HashLife/unlimited-novelty.mc", "HashLife", 18),
    ("HashLife/metapixel-galaxy.mc.gz", "HashLife", 20),
    ("Life/Signal-Circuitry/Turing-Machine-3-state.rle", "HashLife", 30),
    ("WireWorld/primes.mc", "RuleLoader", 20),
    ("Loops/Langtons-Loops.rle", "RuleLoader", 16),
    ("Self-Rep/JvN/Hutton-replicator.rle", "JvN", 16),
    ("Self-Rep/JvN/N-compressed-replicator.rle", "JvN", 20),
];

/// A pattern of Life, and the power of two to run it to. The last is a stream of gliders.
const LEAPS: [(&str, u32); 6] = [
    ("HashLife/metacatacryst.mc", 32),
    ("HashLife/unlimited-novelty.mc", 18),
    ("HashLife/metapixel-galaxy.mc.gz", 20),
    ("Life/Signal-Circuitry/Turing-Machine-3-state.rle", 30),
    ("HashLife/demonoid-c512-hashlife-friendly.mc.gz", 21),
    ("HashLife/linear-propagator-p237228340.mc.gz", 24),
];

fn make_soup(bench: &Bench, flags: &str) -> Result<()> {
    print_heading(flags)?;
    bench.shell(&format!("ca-run random --density 50 {flags} >soup.rle")).map(drop)
}

fn compare_cells(bench: &Bench, golly: &str, ours: &str) -> Result<()> {
    bench.shell(&format!("cmp <(grep -v '^#' {golly}) <(grep -v '^#' {ours})")).map(drop)
}

pub fn soups(bench: &Bench) -> Result<()> {
    for (flags, algorithm, generations) in SOUPS {
        make_soup(bench, flags)?;
        let ours = format!("ca-run -j 1 -n {generations} --last -o ours.rle soup.rle");
        for golly in ["bgolly", "bgolly5"]
            .into_iter()
            .filter(|program| bench.shell(&format!("type {program}")).is_ok())
        {
            let peer =
                format!("{golly} -q -q -a {algorithm} -m {generations} -o golly.rle soup.rle");
            let [peer, ours] = bench.race(5, [&peer, &ours])?;
            compare_cells(bench, "golly.rle", "ours.rle")?;
            print_ratio(&format!("less CPU time than {golly}"), peer.cpu, ours.cpu)?;
        }
    }
    Ok(())
}

/// `bgolly` writes every frame only in a run without end, so it gets a time limit. Both write to
/// files.
pub fn frames(bench: &Bench) -> Result<()> {
    make_soup(bench, "--size 1024")?;
    let mut ratios = Vec::new();
    for _ in 0..5 {
        bench.shell("rm -f golly-*")?;
        let [peer] =
            bench.race(1, ["bgolly -q -q -a QuickLife -i 1 -T 3 -o golly.rle soup.rle"])?;
        let count: u32 = bench.shell("ls golly-* | wc -l")?.trim().parse()?;
        let [ours] = bench.race(5, [&format!("ca-run -j 1 -n {count} -o all.rle soup.rle")])?;
        bench.shell("ca-run -n 0 --last all.rle >ours.rle")?;
        compare_cells(bench, &format!("golly-{}.rle", count - 1), "ours.rle")?;
        ratios.push(peer.cpu / ours.cpu);
    }
    ratios.sort_by(f64::total_cmp);
    print_ratio("as many frames a second as bgolly", ratios[2], 1.0)
}

pub fn patterns(bench: &Bench) -> Result<()> {
    for (name, algorithm, exponent) in PATTERNS {
        print_heading(name)?;
        let (file, count) = (format!("{GOLLY}/Patterns/{name}"), 1u64 << exponent);
        let peer = format!("bgolly -a {algorithm} -s {GOLLY}/Rules/ -m {count} -i {count} {file}");
        let ours = format!("ca-run stats -j 1 --rules {GOLLY}/Rules -n {count} --last {file}");
        let expected = bench.shell(&format!("{peer} | tail -1 | tr -d , | cut -d ' ' -f 2"))?;
        let found = bench.shell(&format!("{ours} | tail -1 | cut -f 2"))?;
        ensure!(found == expected, "the population is {found}, and bgolly has {expected}");
        let [peer, ours] = bench.race(5, [&peer, &ours])?;
        print_ratio("less CPU time than bgolly", peer.cpu, ours.cpu)?;
        print_ratio("less memory", peer.megabytes, ours.megabytes)?;
    }
    Ok(())
}

/// HashLife beside lifelib's, and on a second thread.
pub fn leaps(bench: &Bench) -> Result<()> {
    let mut product = 1.0;
    for (name, exponent) in LEAPS {
        print_heading(name)?;
        bench.shell(&format!("ca-run -n 0 -o start.mc {GOLLY}/Patterns/{name}"))?;
        let count = 1u64 << exponent;
        let [hash, stream] =
            ["hash", "stream"].map(|how| format!("lifelib {how} start.mc {count}"));
        let [one, two] = [1, 2].map(|n| format!("ca-run stats -j {n} -n {count} --last start.mc"));
        bench.shell(&format!(
            "{one} >one; {two} | cmp - one
             test $({hash} | tail -1) = $(($(tail -1 one | cut -f 2) % 1000000007))"
        ))?;
        let [peer, ours, both] = bench.race(5, [&hash, &one, &two])?;
        print_ratio("less CPU time than lifelib", peer.cpu, ours.cpu)?;
        print_ratio("less memory", peer.megabytes, ours.megabytes)?;
        print_ratio("faster with two threads", ours.wall, both.wall)?;
        product *= peer.cpu / ours.cpu;
        if name == LEAPS[5].0 {
            let [peer, ours] = bench.race(5, [&stream, &one])?;
            print_ratio("less CPU time than StreamLife", peer.cpu, ours.cpu)?;
        }
    }
    print_ratio("in the geometric mean", f64::powf(product, 1.0 / LEAPS.len() as f64), 1.0)
}

/// The difference between a long run, in which the soup stays busy, and a short one. A level that
/// the processor lacks gives the figure of its best.
pub fn stepping(bench: &Bench) -> Result<()> {
    make_soup(bench, "--size 1024")?;
    for level in ["avx512", "avx2", "baseline"] {
        let [short, long] = [20, 2020].map(|count| {
            format!("PIPELAB_SIMD={level} ca-run stats -j 1 -n {count} --last soup.rle")
        });
        let [short, long] = bench.race(21, [&short, &long])?;
        print_rate("billion cells a second", 2000.0 * 1024.0 * 1024.0 / 1e9, long.cpu - short.cpu)?;
    }
    Ok(())
}

pub fn threads(bench: &Bench) -> Result<()> {
    for (side, generations, rounds) in [(256, 1000, 31), (3000, 1000, 11), (16384, 3000, 3)] {
        make_soup(bench, &format!("--size {side}"))?;
        let runs = [(1, generations), (2, generations), (1, 16), (2, 16)]
            .map(|(threads, count)| format!("ca-run -j {threads} -n {count} --last soup.rle"));
        bench.shell(&format!("cmp <({}) <({})", runs[0], runs[1]))?;
        let [one, two, short_one, short_two] =
            bench.race(rounds, runs.each_ref().map(String::as_str))?.map(|cost| cost.wall);
        print_ratio("faster with two threads", one, two)?;
        print_ratio("without reading and writing", one - short_one, two - short_two)?;
    }
    Ok(())
}

/// The second core for tiles, and for text.
pub fn tiles(bench: &Bench) -> Result<()> {
    for (flags, generations) in [
        ("--size 4096 --edge infinite", 1000),
        ("--size 4096 --rule 345/2/4", 1000),
        ("--size 4096 --rule B3/S2-i34q", 500),
        ("--size 1024 --rule WireWorld", 200),
        ("--size 8192", 0),
    ] {
        make_soup(bench, flags)?;
        let [one, two] =
            [1, 2].map(|count| format!("ca-run -j {count} -n {generations} --last soup.rle"));
        bench.shell(&format!("cmp <({one}) <({two})"))?;
        let [one, two] = bench.race(3, [&one, &two])?;
        print_ratio("faster with two threads", one.wall, two.wall)?;
    }
    Ok(())
}

pub fn grids(bench: &Bench) -> Result<()> {
    const RUN: &str = "life -n 1000000 soup.txt";
    let bytes: f64 =
        bench.shell(&format!("life random >soup.txt; {RUN} | wc -c"))?.trim().parse()?;
    let [run] = bench.race(5, [RUN])?;
    print_rate("GB of frames a second", bytes / 1e9, run.wall)
}
