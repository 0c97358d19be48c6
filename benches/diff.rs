//! The `diff` commands on large tables, beside GNU `diff`, and on long streams.

use std::fs::File;

use anyhow::{Result, ensure};

use crate::measure::{Bench, print_ratio};
use crate::strategy::write_table;

pub fn run(bench: &Bench) -> Result<()> {
    write_table(File::create(bench.path("games.csv"))?, 1_250_000)?;
    // Each copy has ten differences: five rows are lost, and five have a wrong last character.
    bench.shell(
        "strategy games.csv | sed -n 1,1000001p >games
         birds --speed 1:100:1 --angle 1:10:1 --gravity 1:10:1 >flights
         for table in games flights; do
             sed '150050~200000d; 50050~200000s/.$/&x/' $table >$table.wrong
         done",
    )?;
    for (tool, table) in [("strategy", "games"), ("birds", "flights")] {
        let (peer, ours) =
            (format!("diff {table} {table}.wrong"), format!("{tool} diff {table} {table}.wrong"));
        let count = bench.shell(&format!("({ours} || true) | wc -l"))?;
        ensure!(count.trim() == "11", "{ours} prints {count} lines, not a header and ten rows");
        let [peer, ours] = bench.race_to_status(1, 11, [&peer, &ours])?;
        print_ratio("the CPU time of GNU diff", ours.cpu, peer.cpu)?;
    }
    bench.shell(
        "life new --size 16x8 --edge torus | life place glider 1 1 | life -n 999999 >run
         sed 's/^! generation=\\([0-9]*\\).*/Generation \\1/' run >transcript",
    )?;
    bench.race(1, ["life diff run run", "life diff run transcript"]).map(drop)
}
