//! Transport and Slime: their speed, how they organise themselves, and how they recover.

use std::io::{Write, stdout};
use std::ops::RangeInclusive;

use anyhow::Result;
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::measure::Bench;
use crate::terrain::{BARRIER, HEIGHT, Terrain, WIDTH};

const RULES: [&str; 2] = ["Transport", "Slime"];
/// Neither rule was tuned on these.
const SEEDS: RangeInclusive<u64> = 1001..=1020;
const TIMED_GENERATIONS: f64 = 50_000.0;

/// The items that a lane carries in a generation, when each has an empty cell ahead.
const LANE_CAPACITY: f64 = 0.5;
/// A run with less throughput has found no way.
const GETS_THROUGH: f64 = 0.2;

pub fn speed(bench: &Bench) -> Result<()> {
    for (world, start) in [("from noise", "random"), ("in a maze", "new --start maze")] {
        for rule in RULES {
            bench
                .shell(&format!("ca-run {start} --rule {rule} | ca-run -n 2000 --last >{rule}"))?;
        }
        let commands = RULES.map(|rule| format!("ca-run -n {TIMED_GENERATIONS} --last {rule}"));
        for (rule, cost) in RULES.iter().zip(bench.race(7, [&commands[0], &commands[1]])?) {
            let speed = TIMED_GENERATIONS / cost.wall;
            writeln!(stdout(), "  {rule:10}{world:11}{speed:8.0} generations a second")?;
        }
    }
    Ok(())
}

#[derive(Clone, Copy)]
enum Disturbance {
    Rects(&'static [&'static str]),
    /// Taken away again after 1,000 generations.
    FullWall,
    DiscsOnChannels,
    Rubble,
    Start(&'static str),
}

const DISTURBANCES: [(&str, Disturbance); 11] = {
    use Disturbance::*;
    [
        ("one stone", Rects(&["0 0 0 0"])),
        ("a wall with a gap of 20", Rects(&["0 -60 1 40"])),
        ("six discs on the channels", DiscsOnChannels),
        ("a pocket 30 deep", Rects(&["0 -30 1 30", "-30 -30 0 -29", "-30 29 0 30"])),
        ("a pocket 60 deep", Rects(&["30 -30 31 30", "-30 -30 30 -29", "-30 29 30 30"])),
        ("5% rubble", Rubble),
        ("two walls 67 apart", Rects(&["-34 -60 -33 40", "33 1 34 101"])),
        ("two walls 30 apart", Rects(&["-15 -60 -14 40", "15 1 16 101"])),
        ("the serpentine", Start("serpentine")),
        ("a maze", Start("maze")),
        ("a full wall, later removed", FullWall),
    ]
};

const FULL_WALL: &str = "0 -60 1 60";

impl Disturbance {
    fn strike(self, bench: &Bench, world: &Terrain, seed: u64) -> Result<Terrain> {
        let mut random = Pcg64::seed_from_u64(seed);
        let painted = |kind: &str, shapes: &[&str]| {
            let paints =
                shapes.iter().map(|shape| format!("| ca-run paint barrier {kind} {shape}"));
            format!("ca-run new --rule Slime {}", String::from_iter(paints))
        };
        let script = match self {
            Self::Rects(rects) => painted("rect", rects),
            Self::FullWall => painted("rect", &[FULL_WALL]),
            Self::Start(name) => format!("ca-run new --rule Slime --start {name} --seed {seed}"),
            Self::DiscsOnChannels => {
                let channels = Vec::from_iter((0..world.0.len()).filter(|&at| world.0[at] >= 4));
                let discs = [(); 6].map(|()| {
                    let at = channels[random.next_u32() as usize % channels.len()];
                    format!("{} {} 8", (at % WIDTH) as i64 - 100, (at / WIDTH) as i64 - 60)
                });
                painted("disc", &discs.each_ref().map(String::as_str))
            }
            Self::Rubble => {
                let hit = |&state| if random.next_u32() % 20 == 0 { BARRIER } else { state };
                return Ok(Terrain(world.0.iter().map(hit).collect()));
            }
        };
        let barriers = Terrain::read(&bench.shell(&script)?)?;
        let overlay = |(&old, new)| if new == BARRIER { new } else { old };
        Ok(Terrain(world.0.iter().zip(barriers.0).map(overlay).collect()))
    }
}

/// The figures on each line that a script prints. NA is "never", and so the largest.
fn figures(bench: &Bench, script: &str) -> Result<Vec<Vec<f64>>> {
    let figure = |field: &str| field.parse().unwrap_or(f64::INFINITY);
    let row = |line: &str| line.split_whitespace().map(figure).collect();
    Ok(bench.shell(script)?.lines().map(row).collect())
}

fn medians<const N: usize>(runs: &[[f64; N]]) -> [f64; N] {
    std::array::from_fn(|column| {
        let mut values: Vec<f64> = runs.iter().map(|run| run[column]).collect();
        values.sort_by(f64::total_cmp);
        (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
    })
}

// Columns of `stats`.
const CHANNELS: usize = 4;
const ITEMS: usize = 5;
const THROUGHPUT: usize = 8;
const ITEMS_PER_CHANNEL: usize = 9;

pub fn organisation(bench: &Bench) -> Result<()> {
    writeln!(stdout(), "  {:32}at 1000  reaches 1.5  throughput  % channel  items a channel", "")?;
    for (name, start, run) in [
        ("noise", "random", "-n 2000 --every 200"),
        ("an empty world", "new", "-n 40000 --every 500"),
    ] {
        for rule in RULES {
            let organise = |seed| {
                let script = format!(
                    "ca-run {start} --rule {rule} --seed {seed} | ca-run stats {run} --no-header"
                );
                let rows = figures(bench, &script)?;
                let first = rows.iter().find(|row| (1.5..f64::INFINITY).contains(&row[THROUGHPUT]));
                let early = rows
                    .iter()
                    .find(|row| row[0] == 1000.0)
                    .map_or(f64::NAN, |row| row[THROUGHPUT]);
                let last = &rows[rows.len() - 1];
                let channels = 100.0 * last[CHANNELS] / (WIDTH * HEIGHT) as f64;
                let first = first.map_or(f64::INFINITY, |row| row[0]);
                Ok([early, first, last[THROUGHPUT], channels, last[ITEMS_PER_CHANNEL]])
            };
            let [early, first, last, channels, load] =
                medians(&SEEDS.map(organise).collect::<Result<Vec<_>>>()?);
            writeln!(
                stdout(),
                "  {name:20}{rule:10}{early:9.2}{first:13.0}{last:12.2}{channels:11.1}{load:17.2}"
            )?;
        }
    }
    Ok(())
}

/// The figures of one run, in the order in which [`adaptivity`] prints their medians.
fn recovery(bench: &Bench, rule: &str, disturbance: Disturbance, seed: u64) -> Result<[f64; 7]> {
    let start = format!("ca-run random --rule {rule} --seed {seed} | ca-run -n 1700 --last");
    let before = bench.shell(&format!("{start} | ca-run -n 299 | tee before | ca-run --last"))?;
    let terrain = disturbance.strike(bench, &Terrain::read(&before)?, seed)?;
    std::fs::write(bench.path("struck"), terrain.frame(rule, seed, 2000))?;

    // Nothing can recover while a full wall stands, so the time counts from its removal.
    let (relief, delay) = match disturbance {
        Disturbance::FullWall => {
            (format!("ca-run -n 1000 | ca-run paint background rect {FULL_WALL}"), 1000.0)
        }
        _ => ("cat".to_owned(), 0.0),
    };
    let watched =
        format!("cat before struck | {relief} | ca-run -n 3000 | ca-run adaptivity --no-header");
    let row = figures(bench, &watched)?.swap_remove(0);
    let later =
        figures(bench, &format!("<struck {relief} | ca-run stats --at 4000,6000 --no-header"))?;
    let (throughput, items) = (later[0][THROUGHPUT], later[0][ITEMS]);

    let terrain = if delay > 0.0 { Terrain::read(&before)? } else { terrain };
    let cut_used = throughput / (LANE_CAPACITY * terrain.narrowest_cut() as f64);
    let at_work = throughput * terrain.shortest_way().unwrap_or(0) as f64 / items;
    Ok([row[2], row[3], row[4] - delay, throughput, cut_used, at_work, later[1][THROUGHPUT]])
}

pub fn adaptivity(bench: &Bench) -> Result<()> {
    let header = "lowest  regained  recovery  throughput  cut used  items at work  gets through";
    writeln!(stdout(), "  {:38}{header}", "")?;
    for (name, disturbance) in DISTURBANCES {
        for rule in RULES {
            let runs = SEEDS.map(|seed| recovery(bench, rule, disturbance, seed));
            let runs = runs.collect::<Result<Vec<_>>>()?;
            let [lowest, regained, recovery, throughput, cut_used, at_work, _] = medians(&runs);
            let count = runs.iter().filter(|[.., last]| *last >= GETS_THROUGH).count();
            writeln!(
                stdout(),
                "  {name:28}{rule:10}{lowest:6.2}{regained:10.2}{recovery:10.0}{throughput:12.2}\
                 {cut_used:10.2}{at_work:15.2}{count:8} of {}",
                runs.len()
            )?;
        }
    }
    Ok(())
}
