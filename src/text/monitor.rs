//! The interface through which a domain reports notes and progress. The command line implements it,
//! so that no domain has to know about terminals.

use super::Fault;

/// A receiver of notes and progress. By default, each method does nothing.
pub trait Monitor: Sync {
    /// Something that the user should know, although the work goes on.
    fn note(&self, _note: Fault) {}

    /// Reports text that is no data and that the output will not have, such as "this comment". That
    /// matters only if the output replaces the input.
    fn pass_over(&self, _line: u64, _what: &str) {}

    /// Starts counting `unit`s of work, of which there may be a known total.
    fn begin(&self, _unit: &'static str, _total: Option<u64>) {}

    fn advance(&self, _units: u64) {}
}

/// A monitor that ignores everything.
pub struct Silent;

impl Monitor for Silent {}
