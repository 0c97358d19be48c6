//! Measures the traffic in consecutive frames of Transport or Slime. pipelab-transport(7) defines
//! the figures.
//!
//! A *cut* is the line between two neighbouring columns. The meter keeps the net crossings of every
//! cut over a sliding window of as many generations as the world is wide. The throughput is the
//! mean at the cut with the fewest.

use std::collections::VecDeque;

use crate::automata::frame::Frame;
use crate::automata::rule::{Role, Traffic};
use crate::automata::world::{Generation, Topology};
use crate::text::{Fault, fault};

pub const COLUMNS: [&str; 6] =
    ["channels", "items", "barriers", "flow", "throughput", "items_per_channel"];

/// The widest world that is measured. The window's memory grows with the square of the width.
const WIDEST: usize = 10_000;

/// The figures of one frame.
pub struct Reading {
    pub channels: usize,
    pub items: usize,
    pub barriers: usize,
    /// The net moves to the east in the step from this frame, divided by the width.
    pub flow: f64,
    /// The net crossings a generation at the weakest cut. None until the window is full.
    pub throughput: Option<f64>,
}

impl Reading {
    pub fn items_per_channel(&self) -> Option<f64> {
        (self.channels > 0).then(|| self.items as f64 / self.channels as f64)
    }
}

#[derive(Default)]
pub struct Meter {
    /// The generation and the world of the frame that was read last.
    latest: Option<(Generation, Topology)>,
    /// For each generation in the window, the crossings of each cut.
    window: VecDeque<Vec<i32>>,
    /// For each cut, the sum over the window.
    sums: Vec<i64>,
}

impl Meter {
    /// Measures a frame. The window starts afresh unless the frame directly follows the last one.
    pub fn read(&mut self, frame: &Frame, traffic: &dyn Traffic) -> Result<Reading, Fault> {
        let crossings = traffic.crossings(frame.scene())?;
        let width = crossings.len();
        if width > WIDEST {
            return Err(fault!("traffic is measured in worlds up to {WIDEST} wide"));
        }
        let before = self.latest.replace((frame.generation, frame.world));
        if before.is_none() || before != frame.generation.checked_sub(1).zip(Some(frame.world)) {
            (self.window, self.sums) = (VecDeque::new(), vec![0; width]);
        }
        let flow = f64::from(crossings.iter().sum::<i32>()) / width as f64;
        self.sums.iter_mut().zip(&crossings).for_each(|(sum, &new)| *sum += i64::from(new));
        self.window.push_back(crossings);
        if self.window.len() > width {
            let oldest = self.window.pop_front().unwrap_or_default();
            self.sums.iter_mut().zip(oldest).for_each(|(sum, old)| *sum -= i64::from(old));
        }
        // The east edge of a plane is no cut.
        let cuts = &self.sums[..width - usize::from(!frame.world.wraps_east())];
        let weakest = cuts.iter().min().map_or(0, |&sum| sum.max(0));
        let mut counts = vec![0; frame.rule.state_count];
        frame.cells.listed()?.states().for_each(|state| counts[usize::from(state)] += 1);
        let count = |has: fn(Role) -> bool| {
            let states = frame.rule.states().filter(|&state| has(traffic.role(state)));
            states.map(|state| counts[usize::from(state)]).sum()
        };
        Ok(Reading {
            channels: count(|role| role.is_channel),
            items: count(|role| role.has_item),
            barriers: count(|role| role.is_barrier),
            flow,
            throughput: (self.window.len() == width).then(|| weakest as f64 / width as f64),
        })
    }
}
