//! The five edits on a million invented rows, beside an awk script under `mawk`.

use std::fs::File;
use std::io::{BufWriter, Write};

use anyhow::Result;
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::measure::{Bench, print_ratio};

const PEER: &str = "mawk -f edits.awk million.csv";
const OURS: &str = "strategy -j 1 million.csv";

pub fn run(bench: &Bench) -> Result<()> {
    std::fs::write(bench.path("edits.awk"), include_str!("edits.awk"))?;
    write_table(File::create(bench.path("million.csv"))?, 1_000_000)?;
    bench.shell(&format!("cmp <({PEER}) <({OURS})"))?;
    let [peer, one, two] = bench.race(11, [PEER, OURS, "strategy -j 2 million.csv"])?;
    print_ratio("less CPU time than mawk", peer.cpu, one.cpu)?;
    print_ratio("as fast on two threads as on one", one.wall, two.wall)?;

    write_table(File::create(bench.path("ten-million.csv"))?, 10_000_000)?;
    bench.race(3, ["strategy -j 2 ten-million.csv"]).map(drop)
}

/// Rows shaped like the App Store's: about 94 bytes, five in six free, over half unrated.
pub fn write_table(file: File, rows: usize) -> Result<()> {
    const WORDS: [&str; 12] = [
        "Castle",
        "War",
        "Idle",
        "Defense",
        "of",
        "Kingdom",
        "Tower",
        "Tactics",
        "2048",
        "Empire",
        "Lite",
        "Labyrinth",
    ];
    const GENRES: [&str; 8] = [
        "Strategy",
        "Puzzle",
        "Board",
        "Entertainment",
        "Action",
        "Role Playing",
        "Casual",
        "Card",
    ];
    const RATINGS: [&str; 9] = ["1.5", "2.5", "3", "3.5", "4", "4", "4.5", "4.5", "5"];

    let mut random = Pcg64::seed_from_u64(0);
    let mut below = |bound: usize| random.next_u32() as usize % bound;
    let mut table = BufWriter::new(file);
    writeln!(table, "Name,Average User Rating,Price,Developer,Size,Genres,Original Release Date")?;
    for _ in 0..rows {
        let mut some = |items: &[&'static str], most: usize, glue: &str| {
            (0..=below(most)).map(|_| items[below(items.len())]).collect::<Vec<_>>().join(glue)
        };
        let (name, developer, genres) =
            (some(&WORDS, 7, " "), some(&WORDS, 5, " "), some(&GENRES, 4, ","));
        let rating = RATINGS.get(below(20)).unwrap_or(&"");
        let price = if below(6) > 0 { "0".to_owned() } else { format!("{}.99", below(10)) };
        let size = 50_000 + below(200_000_000);
        let (day, month, year) = (1 + below(28), 1 + below(12), 2008 + below(12));
        writeln!(
            table,
            "{name},{rating},{price},{developer},{size},Games,{genres},{day}/{month:02}/{year}"
        )?;
    }
    Ok(table.flush()?)
}
