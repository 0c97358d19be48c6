//! The five edits beside an awk script under `mawk` and beside DuckDB, and a summary beside polars.
//!
//! The games are invented, unless `STRATEGY_TABLES` names a folder of real ones. For each [`Form`],
//! that must hold a table such as `quoted.csv.gz`.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::absolute;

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

/// Writes a table of 100 MB that repeats the rows of a smaller one, and returns its size. The file
/// has the name of the form.
fn write_large(bench: &Bench, form: Form) -> Result<f64> {
    let name = form.name();
    match std::env::var("STRATEGY_TABLES") {
        Ok(folder) => {
            let path = absolute(folder)?.join(format!("{name}.csv.gz"));
            bench.shell(&format!("gzip -dc '{}' | awk 1 >small", path.display()))?;
        }
        Err(_) => write_in(form, File::create(bench.path("small"))?, 17_000)?,
    }
    bench.shell(&format!(
        "{{ head -1 small; for _ in $(seq $((100000000 / $(wc -c <small) + 1))); do tail -n +2 small; done; }} >{name}"
    ))?;
    Ok(bench.path(name).metadata()?.len() as f64)
}

/// The median of five times that a peer in Python prints for its query.
fn query_time(bench: &Bench, peer: &str) -> Result<f64> {
    let script =
        format!("for _ in 1 2 3 4 5; do {peer} 2>&1 >/dev/null; done | sort -g | sed -n 3p");
    Ok(bench.shell(&script)?.trim().parse()?)
}

/// The same games as real tables have them, beside the classic one.
pub fn exports(bench: &Bench) -> Result<()> {
    let forms = [Form::Classic, Form::Quoted, Form::Unquoted, Form::Export];
    let sizes =
        forms.map(|form| write_large(bench, form)).into_iter().collect::<Result<Vec<_>>>()?;
    // The unquoted rows are shorter, so they may be repeated more often.
    bench.shell(
        "strategy quoted >expected; strategy unquoted >found
         cmp -n $(wc -c <expected) expected found",
    )?;
    let commands = forms.map(|form| format!("strategy -j 1 {}", form.name()));
    let costs = bench.race(21, commands.each_ref().map(String::as_str))?;
    for ((form, cost), size) in forms.iter().zip(&costs).zip(&sizes).skip(1) {
        print_ratio(
            &format!("the classic table's bytes a second: {}", form.name()),
            size / cost.cpu,
            sizes[0] / costs[0].cpu,
        )?;
    }
    Ok(())
}

pub fn quoted(bench: &Bench) -> Result<()> {
    std::fs::write(bench.path("edits.py"), include_str!("edits.py"))?;
    write_large(bench, Form::Quoted)?;
    let (peer, ours) = ("python3 edits.py quoted", "strategy -j 1 quoted");
    // DuckDB puts quotes round more fields.
    bench.shell(&format!("cmp <({peer} | tr -d '\"') <({ours} --raw | tr -d '\"')"))?;
    let [_, ours] = bench.race(5, [peer, ours])?;
    print_ratio("as fast as DuckDB, without its start", query_time(bench, peer)?, ours.cpu)
}

pub fn summary(bench: &Bench) -> Result<()> {
    std::fs::write(bench.path("summary.py"), include_str!("summary.py"))?;
    write_large(bench, Form::Quoted)?;
    let (peer, ours) = (
        "POLARS_MAX_THREADS=1 python3 summary.py quoted",
        "strategy summary -j 1 --by developer quoted",
    );
    // The last columns may differ in how a half is rounded.
    bench.shell(&format!(
        "counts() {{ rev | cut -d , -f 5- | rev | tr -d '\"' | sort; }}
         cmp <({peer} | counts) <({ours} --to csv --raw | counts)"
    ))?;
    let [edits, summary, _] = bench.race(21, ["strategy -j 1 quoted", ours, peer])?;
    print_ratio("as fast as the five edits", edits.cpu, summary.cpu)?;
    print_ratio("as fast as polars, without its start", query_time(bench, peer)?, summary.cpu)
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Classic,
    /// One developer in twelve has a comma, as in the other two.
    Quoted,
    Unquoted,
    /// Fourteen columns, with more lists, and short dates.
    Export,
}

impl Form {
    fn name(self) -> &'static str {
        ["classic", "quoted", "unquoted", "export"][self as usize]
    }
}

pub fn write_table(file: File, rows: usize) -> Result<()> {
    write_in(Form::Classic, file, rows)
}

/// Rows shaped like the App Store's: about 94 bytes, five in six free, over half unrated.
fn write_in(form: Form, file: File, rows: usize) -> Result<()> {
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
    let header = match form {
        Form::Export => {
            "ID,Name,Average User Rating,User Rating Count,Price,In-app Purchases,Developer,Age Rating,Languages,Size,Primary Genre,Genres,Original Release Date,Current Version Release Date"
        }
        _ => "Name,Average User Rating,Price,Developer,Size,Genres,Original Release Date",
    };
    writeln!(table, "{header}")?;
    for row in 0..rows {
        let mut some = |items: &[&'static str], most: usize, glue: &str| {
            (0..=below(most)).map(|_| items[below(items.len())]).collect::<Vec<_>>().join(glue)
        };
        let (name, developer, genres) =
            (some(&WORDS, 7, " "), some(&WORDS, 5, " "), some(&GENRES, 4, ","));
        let rating = RATINGS.get(below(20)).unwrap_or(&"");
        let price = if below(6) > 0 { "0".to_owned() } else { format!("{}.99", below(10)) };
        let size = 50_000 + below(200_000_000);
        let (day, month, year) = (1 + below(28), 1 + below(12), 2008 + below(12));
        let quote = if matches!(form, Form::Quoted | Form::Export) { "\"" } else { "" };
        let has_comma = form != Form::Classic && size % 12 == 0 && developer != "2048";
        let developer =
            if has_comma { format!("{quote}{developer}, Inc.{quote}") } else { developer };
        let (genres, date) =
            (format!("{quote}Games,{genres}{quote}"), format!("{day}/{month:02}/{year}"));
        if form != Form::Export {
            writeln!(table, "{name},{rating},{price},{developer},{size},{genres},{date}")?;
            continue;
        }
        // A spreadsheet has rewritten the dates that it could take for American ones.
        let date = if day <= 12 { format!("{day}/{month}/{:02}", year % 100) } else { date };
        let purchases = if below(10) < 3 { "\"0.99, 4.99, 9.99\"" } else { "" };
        let languages = if below(4) == 0 { "\"EN, FR, DE, IT, JA, KO, RU, ZH\"" } else { "EN" };
        let (id, votes, genres) = (284_921_427 + row, below(5000), genres.replace(',', ", "));
        writeln!(
            table,
            "{id},{name},{rating},{votes},{price},{purchases},{developer},4+,{languages},{size},Games,{genres},{date},{date}"
        )?;
    }
    Ok(table.flush()?)
}
