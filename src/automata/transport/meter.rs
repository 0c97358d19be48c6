//! Measures the traffic in a run of frames.

use std::collections::VecDeque;

use fearless_simd::Level;

use super::cell::Cell;
use super::{Grid, Laws, sides};
use crate::automata::{Edge, Frame, Generation, World};
use crate::text::{Fault, fault};

pub const COLUMNS: [&str; 5] = ["channels", "items", "barriers", "flow", "throughput"];

/// The window takes memory as the square of the width.
const WIDEST: usize = 10_000;

pub struct Reading {
    pub channels: usize,
    pub items: usize,
    pub barriers: usize,
    /// The net moves to the east in the step from this frame, for each column.
    pub flow: f64,
    /// The net crossings a generation at the weakest cut. None until the window is full.
    pub throughput: Option<f64>,
}

#[derive(Default)]
pub struct Meter {
    /// Of the frame that was read last.
    latest: Option<(Generation, World)>,
    /// The crossings of each cut in the last generations, as many as the world is wide; their sums.
    window: VecDeque<Vec<i32>>,
    sums: Vec<i64>,
}

impl Meter {
    pub fn read(&mut self, frame: &Frame, laws: Laws) -> Result<Reading, Fault> {
        let (width, _) = sides(frame.world)?;
        if width > WIDEST {
            return Err(fault!("traffic is measured in worlds up to {WIDEST} wide"));
        }
        let before = self.latest.replace((frame.generation, frame.world));
        if before.is_none() || before != frame.generation.checked_sub(1).zip(Some(frame.world)) {
            (self.window, self.sums) = (VecDeque::new(), vec![0; width]);
        }
        let (listed, mut crossings) = (frame.cells.listed()?, vec![0; width]);
        let cells = || listed.states().map(Cell::of);
        let items = listed.points().zip(cells()).filter(|(_, cell)| cell.has_item());
        let grid = Grid::new(frame, laws, Level::baseline())?;
        grid.count_crossings(items.map(|((x, y), _)| (x as usize, y as usize)), &mut crossings);

        let flow = f64::from(crossings.iter().sum::<i32>()) / width as f64;
        self.sums.iter_mut().zip(&crossings).for_each(|(sum, &new)| *sum += i64::from(new));
        self.window.push_back(crossings);
        if self.window.len() > width {
            let oldest = self.window.pop_front().unwrap_or_default();
            self.sums.iter_mut().zip(oldest).for_each(|(sum, old)| *sum -= i64::from(old));
        }
        // The east edge of a plane is no cut.
        let cuts = &self.sums[..width - usize::from(frame.world.edge != Edge::Torus)];
        let weakest = cuts.iter().min().map_or(0, |&sum| sum.max(0));
        Ok(Reading {
            channels: cells().filter(|cell| cell.is_channel()).count(),
            items: cells().filter(|cell| cell.has_item()).count(),
            barriers: cells().filter(|&cell| cell == Cell::BARRIER).count(),
            flow,
            throughput: (self.window.len() == width).then(|| weakest as f64 / width as f64),
        })
    }
}
