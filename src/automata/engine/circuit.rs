//! Any two-state rule, as a circuit of switches that works on many cells at once.
//!
//! The 512 outcomes of a rule are the leaves of a tree that asks for each of nine cells in turn.
//! Sharing its equal branches, and dropping questions whose answer does not matter, leaves at most
//! 141 of them: a *binary decision diagram*. Each is a switch, "if this cell lives then that signal,
//! else the other", which is one bitwise operation however many cells the words hold.

use fearless_simd::prelude::*;

use super::gates::choose;
use crate::automata::rule::RING_OFFSETS;

/// Signals 0 and 1 are those constants, and the rest are the outputs of the switches.
type Signal = u8;

const MOST_SIGNALS: usize = 2 + 141;

/// The switches that one cell works.
#[derive(Clone)]
struct Stage {
    /// In the 3x3 block.
    row: usize,
    column: usize,
    /// The inputs for a dead and for a live cell.
    switches: Vec<[Signal; 2]>,
}

#[derive(Clone)]
pub struct Circuit {
    stages: Vec<Stage>,
    output: Signal,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Wire<const WORDS: usize>([u64; WORDS]);

/// Room for the signals of `64 * WORDS` cells.
#[derive(Clone)]
pub struct Signals<const WORDS: usize>(Vec<Wire<WORDS>>);

impl<const WORDS: usize> Signals<WORDS> {
    pub fn new() -> Self {
        let mut wires = vec![Wire([0; WORDS]); MOST_SIGNALS];
        wires[1] = Wire([u64::MAX; WORDS]);
        Self(wires)
    }
}

impl Circuit {
    /// `lives` is given a cell and a bit for each position of its ring. This takes the smallest
    /// circuit that a few orders of the questions give.
    pub fn new(lives: impl Fn(u8, u8) -> bool) -> Self {
        const CENTRE: usize = 8;
        let outcomes: Vec<bool> =
            (0..512).map(|cells| lives((cells >> CENTRE) as u8, cells as u8)).collect();
        let orders = [[0, 1, 2, 3, 4, 5, 6, 7], [0, 2, 4, 6, 1, 3, 5, 7], [1, 3, 5, 7, 0, 2, 4, 6]];
        let circuits = orders.iter().flat_map(|ring| {
            [[&[CENTRE], &ring[..]], [&ring[..], &[CENTRE]]]
                .map(|order| Self::in_order(&outcomes, &order.concat()))
        });
        circuits.min_by_key(|circuit| circuit.output).expect("there are several orders")
    }

    pub fn switch_count(&self) -> usize {
        self.stages.iter().map(|stage| stage.switches.len()).sum()
    }

    /// `order` has the bit of `outcomes`' index for each stage, starting at the leaves.
    fn in_order(outcomes: &[bool], order: &[usize]) -> Self {
        let index = |path: usize| {
            order.iter().enumerate().map(|(at, bit)| (path >> at & 1) << bit).sum::<usize>()
        };
        let mut branches: Vec<Signal> = (0..512).map(|path| outcomes[index(path)].into()).collect();
        let (mut stages, mut first) = (Vec::new(), 2);
        for &position in order {
            let mut switches = Vec::new();
            let join = |&pair: &[Signal; 2]| {
                if pair[0] == pair[1] {
                    return pair[0];
                }
                let number =
                    switches.iter().position(|known| *known == pair).unwrap_or_else(|| {
                        switches.push(pair);
                        switches.len() - 1
                    });
                first + number as Signal
            };
            branches = branches.as_chunks().0.iter().map(join).collect();
            first += switches.len() as Signal;
            let (dx, dy) = RING_OFFSETS.get(position).copied().unwrap_or_default();
            stages.push(Stage { row: (dy + 1) as usize, column: (dx + 1) as usize, switches });
        }
        stages.retain(|stage| !stage.switches.is_empty());
        Self { stages, output: branches[0] }
    }

    /// The next generation of the cells whose neighbours `input` gives by row and column.
    #[inline(always)]
    pub fn run<'a, S: Simd, const WORDS: usize>(
        &self,
        simd: S,
        Signals(wires): &'a mut Signals<WORDS>,
        input: impl Fn(usize, usize) -> [u64; WORDS],
    ) -> &'a [u64; WORDS] {
        let (lanes, mut next) = (S::u64s::LEN, 2);
        for stage in &self.stages {
            let cells = input(stage.row, stage.column);
            for &[if_dead, if_alive] in &stage.switches {
                let (earlier, later) = wires.split_at_mut(next);
                let (if_dead, if_alive) =
                    (&earlier[usize::from(if_dead)], &earlier[usize::from(if_alive)]);
                for at in (0..WORDS).step_by(lanes) {
                    let chosen = choose(
                        S::u64s::from_slice(simd, &cells[at..at + lanes]),
                        S::u64s::from_slice(simd, &if_dead.0[at..at + lanes]),
                        S::u64s::from_slice(simd, &if_alive.0[at..at + lanes]),
                    );
                    chosen.store_slice(&mut later[0].0[at..at + lanes]);
                }
                next += 1;
            }
        }
        &wires[usize::from(self.output)].0
    }
}
