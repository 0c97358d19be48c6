//! The Transport rule: its speed, how it organises itself, and how it recovers from disturbances.

use std::io::{Write, stdout};

use anyhow::Result;
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::measure::Bench;

const FULL_WALL: &str = "a full wall, later removed";
const SEEDS: u64 = 20;
const TIMED_GENERATIONS: f64 = 50_000.0;

pub fn speed(bench: &Bench) -> Result<()> {
    bench.shell("ca-run random --rule Transport | ca-run -n 2000 --last >organised.rle")?;
    let [cost] = bench.race(7, [&format!("ca-run -n {TIMED_GENERATIONS} --last organised.rle")])?;
    Ok(writeln!(stdout(), "  {:8.0} generations a second", TIMED_GENERATIONS / cost.wall)?)
}

/// A name, and the pipeline that disturbs a stream.
fn disturbances(bench: &Bench, seed: u64) -> Result<[(&'static str, String); 7]> {
    let walls = |shapes: &[&str]| {
        shapes.iter().map(|it| format!("ca-run paint barrier {it}")).collect::<Vec<_>>().join(" | ")
    };
    let cells = bench.shell("ca-run -n 0 --last organised.rle | tail -n +4")?;
    let (mut cells, mut random) = (read_cells(bench, &cells)?, Pcg64::seed_from_u64(seed));
    let channels: Vec<usize> = (0..cells.len()).filter(|&at| cells[at] >= b'D').collect();
    let mut disc = |_| {
        let at = channels[random.next_u32() as usize % channels.len()] as i64;
        format!("disc {} {} 8", at % 201 - 100, at / 201 - 60)
    };
    let discs: Vec<String> = (0..6).map(&mut disc).collect();

    cells.iter_mut().filter(|_| random.next_u32() % 20 == 0).for_each(|cell| *cell = b'A');
    let rows: Vec<_> = cells.chunks(201).map(String::from_utf8_lossy).collect();
    let header = format!(
        "#CXRLE Pos=-100,-60 Gen=2000\n#C seed={seed}\nx = 201, y = 121, rule = Transport:T201,121"
    );
    std::fs::write(bench.path("rubble.rle"), format!("{header}\n{}!\n", rows.join("$\n")))?;
    Ok([
        ("a wall with a 20-cell gap", walls(&["rect 0 -60 1 40"])),
        ("six discs on the channels", walls(&Vec::from_iter(discs.iter().map(String::as_str)))),
        (
            "a pocket facing the flow",
            walls(&["rect 0 -30 1 30", "rect -30 -30 0 -29", "rect -30 29 0 30"]),
        ),
        ("5% rubble", "{ sed '/Gen=2000/,$d'; cat rubble.rle; }".to_owned()),
        ("two walls with offset gaps", walls(&["rect -34 -60 -33 40", "rect 33 1 34 101"])),
        (
            FULL_WALL,
            walls(&["rect 0 -60 1 60"])
                + " | ca-run -n 1000 $RULE | ca-run paint background rect 0 -60 1 60",
        ),
        ("none but one stone", walls(&["cell 0 0"])),
    ])
}

/// The letter of each cell of the organised world, whose runs are `runs`.
fn read_cells(bench: &Bench, runs: &str) -> Result<Vec<u8>> {
    let position =
        bench.shell("ca-run -n 0 --last organised.rle | grep -o 'Pos=[^ ]*' | tr -c 0-9- ' '")?;
    let corner: Vec<i64> = position.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
    let (left, mut y) = ((corner[0] + 100) as usize, (corner[1] + 60) as usize);
    let (mut cells, mut x, mut count) = (vec![b'.'; 201 * 121], left, 0);
    for symbol in runs.bytes().filter(|byte| !b"\n!".contains(byte)) {
        if symbol.is_ascii_digit() {
            count = 10 * count + usize::from(symbol - b'0');
            continue;
        }
        let length = std::mem::take(&mut count).max(1);
        if symbol == b'$' {
            (x, y) = (left, y + length);
        } else {
            cells[201 * y + x..][..length].fill(symbol);
            x += length;
        }
    }
    Ok(cells)
}

/// The figures on the first line that a script prints. NA is "never", and so the largest.
fn figures(bench: &Bench, script: &str) -> Result<Vec<f64>> {
    let output = bench.shell(script)?;
    let fields = output.lines().next().unwrap_or_default().split_whitespace();
    Ok(fields.map(|field| field.parse().unwrap_or(f64::INFINITY)).collect())
}

fn median(runs: &[Vec<f64>], column: usize) -> f64 {
    let mut values: Vec<f64> = runs.iter().map(|run| run[column]).collect();
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}

pub fn experiment(bench: &Bench) -> Result<()> {
    // The first generation with a throughput of 1.5, and at the end the throughput, channels and load.
    let organisation = "awk '!first && $9 != \"NA\" && $9 >= 1.5 { first = $1 }
        END { print (first ? first : \"NA\"), $9, 100 * $5 / 201 / 121, $6 / $5 }'";
    let (mut starts, mut rows) = ([Vec::new(), Vec::new()], Vec::<(&str, Vec<Vec<f64>>)>::new());
    for seed in 1..=SEEDS {
        for (runs, start) in starts
            .iter_mut()
            .zip(["random | ca-run stats -n 2000", "new | ca-run stats -n 40000 --every 1000"])
        {
            let start = start.replace(" |", &format!(" --rule Transport --seed {seed} |"));
            runs.push(figures(bench, &format!("ca-run {start} --no-header | {organisation}"))?);
        }
        bench.shell(&format!("ca-run random --rule Transport --seed {seed} | ca-run -n 1700 --last | ca-run -n 300 >organised.rle"))?;
        for (at, (name, disturb)) in disturbances(bench, seed)?.into_iter().enumerate() {
            let run = |rule: &str| {
                let script = format!(
                    "RULE='--rule {rule}'; <organised.rle cat | {disturb} | ca-run -n 3000 $RULE | ca-run adaptivity --no-header"
                );
                figures(bench, &script)
            };
            let mut both = [run("Transport")?, run("FrozenTransport")?].concat();
            // Nothing can recover while the full wall stands, so that counts from its removal.
            both[4] -= if name == FULL_WALL { 1000.0 } else { 0.0 };
            match rows.get_mut(at) {
                Some((_, runs)) => runs.push(both),
                None => rows.push((name, vec![both])),
            }
        }
    }
    writeln!(
        stdout(),
        "  medians of {SEEDS} seeds     reaches 1.5  throughput  % channel  items a channel"
    )?;
    for (name, runs) in ["from noise", "from an empty world"].iter().zip(&starts) {
        let [first, throughput, channels, load] = [0, 1, 2, 3].map(|column| median(runs, column));
        writeln!(stdout(), "  {name:26}{first:9.0}{throughput:12.2}{channels:11.1}{load:17.2}")?;
    }
    writeln!(
        stdout(),
        "  disturbance                  lowest    regained   recovery  frozen, regained"
    )?;
    for (name, runs) in &rows {
        let [lowest, regained, recovery, frozen] = [2, 3, 4, 8].map(|column| median(runs, column));
        writeln!(stdout(), "  {name:26}{lowest:9.2}{regained:12.2}{recovery:11.0}{frozen:18.2}")?;
    }
    Ok(())
}
