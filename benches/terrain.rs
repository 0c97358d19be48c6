//! The cells of the usual torus, and what its barriers allow at best.

use std::collections::VecDeque;

use anyhow::{Context, Result};

pub const WIDTH: usize = 201;
pub const HEIGHT: usize = 121;
pub const BARRIER: u8 = 1;

/// The states, row by row.
#[derive(Clone)]
pub struct Terrain(pub Vec<u8>);

impl Terrain {
    /// Reads one RLE frame of a rule with up to 48 states, as `ca-run` writes it.
    pub fn read(frame: &str) -> Result<Self> {
        let position = frame.split([' ', '\n']).find_map(|word| word.strip_prefix("Pos="));
        let (x, y) = position.and_then(|pair| pair.split_once(',')).context("no position")?;
        let left = (WIDTH / 2).wrapping_add_signed(x.parse()?);
        let (mut x, mut y) = (left, (HEIGHT / 2).wrapping_add_signed(y.parse()?));
        let (mut states, mut count, mut base) = (vec![0; WIDTH * HEIGHT], 0, 0);
        for symbol in frame.lines().skip(3).flat_map(str::bytes) {
            let length = count.max(1);
            match symbol {
                b'0'..=b'9' => count = 10 * count + usize::from(symbol - b'0'),
                b'p' => base = 24,
                b'$' => (x, y, count) = (left, y + length, 0),
                b'A'..=b'X' => {
                    states[WIDTH * y + x..][..length].fill(base + symbol - b'A' + 1);
                    (x, count, base) = (x + length, 0, 0);
                }
                _ => (x, count) = (x + length, 0),
            }
        }
        Ok(Self(states))
    }

    pub fn frame(&self, rule: &str, seed: u64, generation: u32) -> String {
        let symbol = |&state: &u8| match state {
            0 => ".".to_owned(),
            1..=24 => char::from(b'A' + state - 1).to_string(),
            _ => format!("p{}", char::from(b'A' + state - 25)),
        };
        let rows = Vec::from_iter(
            self.0.chunks(WIDTH).map(|row| String::from_iter(row.iter().map(symbol))),
        );
        format!(
            "#CXRLE Pos=-100,-60 Gen={generation}\n#C seed={seed}\n\
             x = {WIDTH}, y = {HEIGHT}, rule = {rule}:T{WIDTH},{HEIGHT}\n{}!\n",
            rows.join("$\n")
        )
    }

    fn is_open(&self, (x, y): (usize, usize)) -> bool {
        self.0[WIDTH * (y % HEIGHT) + x] != BARRIER
    }

    /// The open cells in the narrowest cut, which is a line of side steps round the world's height.
    pub fn narrowest_cut(&self) -> usize {
        let steps = |(x, y): (usize, usize)| {
            vec![(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)]
        };
        let cost = |at| Some(usize::from(self.is_open(at)));
        let cut = |x| cheapest([(x, 0)], |at| at == (x, HEIGHT), steps, cost);
        (0..WIDTH).filter_map(cut).min().unwrap_or(0)
    }

    /// The steps in the shortest way from west to east, if diagonal steps are allowed.
    pub fn shortest_way(&self) -> Option<usize> {
        let steps = |(x, y): (usize, usize)| {
            let rows = [y + HEIGHT - 1, y, y + 1].map(|y| y % HEIGHT);
            [x.wrapping_sub(1), x, x + 1].into_iter().flat_map(|x| rows.map(|y| (x, y))).collect()
        };
        let starts = (0..HEIGHT).map(|y| (0, y));
        let cost = |at| self.is_open(at).then_some(1);
        cheapest(starts, |(x, _)| x == WIDTH - 1, steps, cost).map(|length| length + 1)
    }
}

type Point = (usize, usize);

/// The least cost of a way to a goal, if entering a cell costs 0 or 1, or is forbidden. The row
/// below the last is there too.
fn cheapest(
    starts: impl IntoIterator<Item = Point>,
    is_goal: impl Fn(Point) -> bool,
    steps: impl Fn(Point) -> Vec<Point>,
    cost: impl Fn(Point) -> Option<usize>,
) -> Option<usize> {
    let mut is_done = vec![false; WIDTH * (HEIGHT + 1)];
    let mut pending = VecDeque::from_iter(starts.into_iter().map(|at| (at, 0)));
    while let Some((at, sum)) = pending.pop_front() {
        if is_goal(at) {
            return Some(sum);
        }
        if std::mem::replace(&mut is_done[WIDTH * at.1 + at.0], true) {
            continue;
        }
        for next in steps(at).into_iter().filter(|&(x, y)| x < WIDTH && y <= HEIGHT) {
            match cost(next) {
                Some(0) => pending.push_front((next, sum)),
                Some(_) => pending.push_back((next, sum + 1)),
                None => {}
            }
        }
    }
    None
}
