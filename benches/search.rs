//! Life soups beside apgsearch, whose program `apgluxe` must be built for B3/S23 and C1.

use anyhow::Result;

use crate::measure::{Bench, print_rate, print_ratio};

const SOUPS: u32 = 100_000;

pub fn run(bench: &Bench) -> Result<()> {
    // Without `-t 1 -v 0`, the peer would talk to Catagolue.
    let peer = format!("apgluxe -t 1 -v 0 -i 1 -L 1 -s bar_ -n {SOUPS} </dev/null");
    let ours = |threads| format!("ca-run search -j {threads} --prefix bar_ --soups {SOUPS}");
    // The peer takes a few boats for gliders, and also counts the debris of a switch engine.
    bench.shell(&format!(
        "{peer} >/dev/null; sed -n '/@CENSUS/,/@SAMPLE/p' log.* | grep '^x' >theirs
         {} | grep '^x' | cut -f 1,2 >ours
         awk '{{ gap[$1] += FILENAME == \"ours\" ? $2 : -$2; all += $2 / 2 }}
              END {{ for (code in gap) wrong += gap[code] < 0 ? -gap[code] : gap[code]
                     exit !(all > {SOUPS} && wrong < all / 500) }}' ours theirs",
        ours(2)
    ))?;
    let [peer, one, two] = bench.race(5, [&peer, &ours(1), &ours(2)])?;
    print_rate("soups a second on one thread", SOUPS.into(), one.cpu)?;
    print_ratio("less CPU time than apgsearch", peer.cpu, one.cpu)?;
    print_ratio("as fast on two threads as on one", one.wall, two.wall)
}
