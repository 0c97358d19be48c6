//! What the user may say about how generations are computed.

use fearless_simd::Level;

use crate::text::Monitor;
use crate::text::batches::Threads;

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
    /// In bytes.
    pub max_memory: usize,
    pub level: Level,
    pub threads: Threads,
    pub monitor: &'static dyn Monitor,
}
