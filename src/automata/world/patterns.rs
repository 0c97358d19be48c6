//! The patterns that can be placed by name.

use super::Cells;

pub struct Pattern {
    pub name: &'static str,
    pub description: &'static str,
    rows: &'static [&'static str],
}

impl Pattern {
    pub fn named(name: &str) -> Option<&'static Self> {
        PATTERNS.iter().find(|pattern| pattern.name.eq_ignore_ascii_case(name))
    }

    pub fn cells(&self) -> Cells {
        let rows = (0..).zip(self.rows);
        Cells::from_points(
            rows.flat_map(|(y, row)| row.match_indices('x').map(move |(x, _)| (x as i64, y))),
        )
    }
}

#[rustfmt::skip]
pub const PATTERNS: &[Pattern] = &[
    Pattern { name: "block", description: "still life", rows: &[
        "xx",
        "xx",
    ] },
    Pattern { name: "beehive", description: "still life", rows: &[
        ".xx.",
        "x..x",
        ".xx.",
    ] },
    Pattern { name: "blinker", description: "oscillator of period 2", rows: &[
        "xxx",
    ] },
    Pattern { name: "toad", description: "oscillator of period 2", rows: &[
        ".xxx",
        "xxx.",
    ] },
    Pattern { name: "beacon", description: "oscillator of period 2", rows: &[
        "xx..",
        "xx..",
        "..xx",
        "..xx",
    ] },
    Pattern { name: "pulsar", description: "oscillator of period 3", rows: &[
        "..xxx...xxx..",
        ".............",
        "x....x.x....x",
        "x....x.x....x",
        "x....x.x....x",
        "..xxx...xxx..",
        ".............",
        "..xxx...xxx..",
        "x....x.x....x",
        "x....x.x....x",
        "x....x.x....x",
        ".............",
        "..xxx...xxx..",
    ] },
    Pattern { name: "pentadecathlon", description: "oscillator of period 15", rows: &[
        "..x....x..",
        "xx.xxxx.xx",
        "..x....x..",
    ] },
    Pattern { name: "glider", description: "moves 1 up and 1 left every 4 generations", rows: &[
        "xx.",
        "x.x",
        "x..",
    ] },
    Pattern { name: "lwss", description: "moves 2 left every 4 generations", rows: &[
        ".x..x",
        "x....",
        "x...x",
        "xxxx.",
    ] },
    Pattern { name: "gosper-gun", description: "fires a glider every 30 generations", rows: &[
        "........................x...........",
        "......................x.x...........",
        "............xx......xx............xx",
        "...........x...x....xx............xx",
        "xx........x.....x...xx..............",
        "xx........x...x.xx....x.x...........",
        "..........x.....x.......x...........",
        "...........x...x....................",
        "............xx......................",
    ] },
    Pattern { name: "r-pentomino", description: "settles after 1103 generations", rows: &[
        ".xx",
        "xx.",
        ".x.",
    ] },
    Pattern { name: "acorn", description: "settles after 5206 generations", rows: &[
        ".x.....",
        "...x...",
        "xx..xxx",
    ] },
    Pattern { name: "diehard", description: "dies out after 130 generations", rows: &[
        "......x.",
        "xx......",
        ".x...xxx",
    ] },
];
