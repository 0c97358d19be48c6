//! What the user may say about how generations are computed.

use fearless_simd::Level;

use crate::text::batches::Threads;
use crate::text::{Monitor, Silent};

/// The engine that the user has asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Choice {
    #[default]
    Auto,
    Dense,
    HashLife,
}

#[derive(Clone, Copy)]
pub struct Settings {
    pub choice: Choice,
    /// The most memory that an engine may take, in bytes.
    pub max_memory: usize,
    /// The SIMD instruction set to use.
    pub level: Level,
    pub threads: Threads,
    pub monitor: &'static dyn Monitor,
}

impl Settings {
    /// The settings for one of many small runs: tiles, one thread, and no reports of progress.
    pub fn for_small_runs(self) -> Self {
        Self { choice: Choice::Dense, threads: Threads::ONE, monitor: &Silent, ..self }
    }
}
