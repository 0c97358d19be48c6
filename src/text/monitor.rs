//! Whoever hears of a job's notes and progress.

use super::Fault;

/// A domain is handed one of these, and so knows no terminal.
pub trait Monitor: Sync {
    /// Something that the user should know, although the work goes on.
    fn note(&self, _note: Fault) {}

    /// Something on a line that says nothing of the data, and that the output will not have:
    /// "this comment", say. That matters only if the output replaces the input.
    fn pass_over(&self, _line: u64, _what: &str) {}

    /// Starts counting `unit`s of work, of which there may be a known total.
    fn begin(&self, _unit: &'static str, _total: Option<u64>) {}

    fn advance(&self, _units: u64) {}
}

/// Tells nobody.
pub struct Silent;

impl Monitor for Silent {}
