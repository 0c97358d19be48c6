//! The interface between the [`Engine`](super::Engine) and each method of computing generations.

use std::time::Duration;

use super::memory::OutOfMemory;
use crate::automata::rule::Process;
use crate::automata::world::{Contents, Generation};

/// Holds a world's cells in a form of its own, and advances them.
pub trait Stepper {
    /// Runs some of the generations that are left: at least one, unless it halts.
    fn run(&mut self, request: Request) -> Progress;

    /// The cells of the current generation.
    fn contents(&self) -> Contents;

    /// Roughly what the next generation costs. The unit is the cost of one cell in a tile of the
    /// dense engine. Unlike a time, it is the same on every machine, so a search that gives up at
    /// some effort gives reproducible results.
    fn effort(&self) -> u64;

    /// The number of live cells. None if counting them would take as long as listing them.
    fn population(&self) -> Option<u64> {
        None
    }

    /// Runs one generation, and returns how many cells were born or died in it. A stepper that
    /// cannot count them returns None, and does not step.
    fn step_counting_flips(&mut self) -> Option<u64> {
        None
    }
}

/// What the engine asks of one call of [`Stepper::run`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Request {
    /// The generations that are left of the stretch. No more than these may be run.
    pub left: Generation,
    /// How many generations to compute before returning, so that the engine can show progress or
    /// change its method. A stepper may go further if that is cheap.
    pub longest: Generation,
    /// When a trial of HashLife gives up. The other steppers ignore it.
    pub time_limit: Option<Duration>,
}

/// What one call of [`Stepper::run`] has achieved.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub done: Generation,
    /// Why the stepper stopped early. Its cells are then valid after `done` generations.
    pub halt: Option<Halt>,
    pub activity: Activity,
}

impl Progress {
    pub fn of(done: Generation) -> Self {
        Self { done, halt: None, activity: Activity::Unknown }
    }
}

/// Why a stepper could not go on.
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
    /// The next generation will compute about this many cells.
    Cells(usize),
    /// Most of the world is still, or has period 2.
    Calm,
    /// All of the world is still or has period 2, so generations were skipped and not computed.
    Settled,
}

/// A stochastic rule brings its own engine.
impl Stepper for Box<dyn Process> {
    fn run(&mut self, request: Request) -> Progress {
        let count = request.left.min(request.longest);
        (0..count).for_each(|_| _ = self.step());
        Progress::of(count)
    }

    fn contents(&self) -> Contents {
        self.cells().into()
    }

    /// Effort only limits searches, and no search runs under a stochastic rule.
    fn effort(&self) -> u64 {
        0
    }

    fn step_counting_flips(&mut self) -> Option<u64> {
        Some(self.step())
    }
}
