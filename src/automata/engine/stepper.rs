//! What every way of stepping offers.

use std::time::Duration;

use super::memory::OutOfMemory;
use crate::automata::rule::Process;
use crate::automata::world::{Contents, Generation};

pub trait Stepper {
    /// Runs some of the generations that are left: at least one, unless it halts.
    fn run(&mut self, order: Order) -> Progress;

    fn contents(&self) -> Contents;

    /// About what the next generation costs, in cells of tiles. It is the same on every machine.
    fn effort(&self) -> u64;

    /// None if that takes as long as listing the cells.
    fn population(&self) -> Option<u64> {
        None
    }

    /// Runs one generation, and returns how many cells were born or died in it. None, with the
    /// cells as they were, if it cannot tell that.
    fn step_counting_flips(&mut self) -> Option<u64> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Order {
    pub left: Generation,
    /// The most to compute before there is progress to show, or a choice to make.
    pub longest: Generation,
    pub time_limit: Option<Duration>,
}

#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub done: Generation,
    /// Why the rest was given up. The cells are then those of the last generation that was done.
    pub halt: Option<Halt>,
    pub activity: Activity,
}

impl Progress {
    pub fn of(done: Generation) -> Self {
        Self { done, halt: None, activity: Activity::Unknown }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    OutOfMemory,
    Deadline,
}

impl From<OutOfMemory> for Halt {
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}

/// How much of the world still changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Unknown,
    /// The next generation will look at about so many cells.
    Cells(usize),
    /// Most of it is still, or of period 2.
    Calm,
    /// All of it is, so generations were skipped and not computed.
    Settled,
}

impl Stepper for Box<dyn Process> {
    fn run(&mut self, order: Order) -> Progress {
        let count = order.left.min(order.longest);
        (0..count).for_each(|_| _ = self.step());
        Progress::of(count)
    }

    fn contents(&self) -> Contents {
        self.cells().into()
    }

    /// Nothing is searched for under these rules, so nothing has to give up.
    fn effort(&self) -> u64 {
        0
    }

    fn step_counting_flips(&mut self) -> Option<u64> {
        Some(self.step())
    }
}
