//! A Life soup on a torus, beside Golly's `bgolly`.

use anyhow::Result;

use crate::measure::{Bench, print_ratio};

const PEER: &str = "bgolly -q -q -a QuickLife -m 1000 -o golly.rle soup.rle";
const OURS: &str = "ca-run -n 1000 --last -o ours.rle soup.rle";

pub fn run(bench: &Bench) -> Result<()> {
    bench.shell("ca-run random --size 1024 --density 50 >soup.rle")?;
    bench.shell(&format!(
        "{PEER}; {OURS}; cmp <(grep -v '^#' golly.rle) <(grep -v '^#' ours.rle)"
    ))?;
    let [peer, ours] = bench.race(7, [PEER, OURS])?;
    print_ratio("less CPU time than bgolly", peer.cpu, ours.cpu)
}
